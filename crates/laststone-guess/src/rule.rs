//! A rule that is proved, and the questions that it answers about numbers of any size.

use std::sync::Arc;

use itertools::{Itertools, chain};
use laststone::Period;
use laststone_base::{Error, Meter, Of, Result};
use laststone_check::{Automaton, Logic, Proof, Reading, VALUE};
use laststone_rules::Written;
use laststone_rules::expression::{Binary, Expr};
use num_bigint::{BigInt, BigUint};

use crate::Read;
use crate::algebra::TRUE;

/// Positions, each with how often a move leaves it.
pub type Left = Vec<(Vec<BigUint>, BigUint)>;

/// The steps of reading one digit of an answer.
pub(crate) const DIGIT: u64 = 300;

pub(crate) const ONLY_SOME: Error =
    Error::NoProof("the rule is proved for only some of these positions");

/// Its answers are right only for the positions that it covers. A `test` picks some of those.
pub trait ProvedRule: Send + Sync {
    fn game(&self) -> &Arc<Written>;

    /// The positions that it covers, if not all. No move leaves them.
    fn region(&self) -> Option<&Expr>;

    /// The nim-value; for outcomes, 0 for a loss and 1 for a win.
    fn value(&self, position: &[BigUint]) -> BigUint;

    /// Gives `each` the ways to make the move `rule` that leave `value`, in dictionary order, while
    /// it wants more. A way is the values of the move's unknowns. For outcomes, `value` is 0.
    fn ways(
        &self,
        rule: usize,
        position: &[BigUint],
        value: &BigUint,
        meter: &Meter,
        each: &mut dyn FnMut(&[BigInt]) -> bool,
    ) -> Result<()>;

    /// The losses that pass `test`, or the positions with their nim-values. It fails if one of the
    /// game's positions passes and is not covered.
    fn machine(&self, of: Of, test: Option<&Expr>, meter: &Meter) -> Result<Automaton>;

    /// Why it is right, a paragraph at a time.
    fn grounds(&self) -> Vec<String>;

    /// What the checker passed, if that was one machine or a sum of them.
    fn proof(&self) -> Option<&Proof> {
        None
    }

    fn covers(&self, position: &[BigUint]) -> bool {
        let holds = |region: &Expr| region.holds_exactly(&signed(position)) == Ok(true);
        self.region().is_none_or(holds)
    }

    /// Why its answer about some position is right.
    fn reason(&self) -> Vec<String> {
        let only = self
            .region()
            .map(|region| format!(" where {}", region.text(&self.game().names)));
        let lead = format!(
            "This follows from a rule that is proved for every position{}:",
            only.unwrap_or_default()
        );
        [vec![lead], self.grounds()].concat()
    }

    /// What one of the [`ProvedRule::ways`] leaves.
    fn left(&self, rule: usize, position: &[BigUint], way: &[BigInt]) -> Result<Left> {
        let variables = [&signed(position), way].concat();
        let natural = |expr: &Expr| expr.exact(&variables).ok()?.to_biguint();
        let value = |expr: &Expr| natural(expr).ok_or(Error::NumberTooLarge);
        let mut left = Vec::new();
        for part in &self.game().moves[rule].parts {
            let count = part.count.as_ref().map_or(Ok(1u8.into()), value)?;
            if count != BigUint::ZERO {
                left.push((part.numbers.iter().map(value).try_collect()?, count));
            }
        }
        Ok(left)
    }

    /// How many losses pass `test`, and have every number from `from` to `to`.
    fn count(
        &self,
        of: Of,
        [from, to]: [&BigUint; 2],
        test: Option<&Expr>,
        meter: &Meter,
    ) -> Result<BigUint> {
        self.machine(outcomes(of), test, meter)?
            .count(from, to, meter)
    }

    /// Gives `each` those losses in dictionary order, while it wants more.
    fn losses(
        &self,
        of: Of,
        ends: [&BigUint; 2],
        test: Option<&Expr>,
        meter: &Meter,
        each: &mut dyn FnMut(&[BigUint]) -> bool,
    ) -> Result<()> {
        let losses = self.machine(outcomes(of), test, meter)?;
        let logic = losses.logic(meter);
        // A list may be as long as its reader likes, so each loss need only be affordable.
        meter.afford(2 * DIGIT * ends[1].bits() * losses.tracks().len() as u64)?;
        bounded(logic, losses, ends)?.completions(&[], each);
        Ok(())
    }

    /// The minimal period in the number at `place`, or `None` if there is none. `test` must leave
    /// only one value to each other number.
    fn period(
        &self,
        of: Of,
        place: usize,
        test: Option<&Expr>,
        meter: &Meter,
    ) -> Result<Option<Period>> {
        let machine = self.machine(of, test, meter)?;
        let logic = machine.logic(meter);
        let value = (of == Of::Nimbers).then_some(VALUE);
        let line = logic.only(chain([place], value).collect(), &machine)?;
        crate::period::period(logic, &line.renamed(laststone_check::tracks(of, 1)))
    }
}

pub(crate) fn signed(numbers: &[BigUint]) -> Vec<BigInt> {
    numbers.iter().cloned().map(BigInt::from).collect()
}

/// The values of a move's unknowns, given the `numbers` of a position and of the move's tracks.
pub(crate) fn way(reading: &Reading, numbers: [&[BigUint]; 2]) -> Result<Vec<BigInt>> {
    let variables = signed(&numbers.concat());
    let value = |unknown: &Expr| unknown.exact(&variables).or(Err(Error::NumberTooLarge));
    reading.unknowns.iter().map(value).collect()
}

/// The game's positions that pass `test`. It fails unless `rule` covers them all.
pub(crate) fn asked(rule: &dyn ProvedRule, logic: Logic, test: Option<&Expr>) -> Result<Automaton> {
    let asked = logic.all(&Vec::from_iter(chain(&rule.game().region, test).cloned()))?;
    let beyond = logic.and_not(&asked, &logic.truth(rule.region().unwrap_or(&TRUE))?)?;
    beyond.is_empty().then_some(asked).ok_or(ONLY_SOME)
}

/// The values that tell which positions lose.
fn outcomes(of: Of) -> Of {
    if of == Of::Misere { of } else { Of::Outcomes }
}

/// The tuples of `set` that have every number within the `ends`.
pub(crate) fn bounded(logic: Logic, mut set: Automaton, ends: [&BigUint; 2]) -> Result<Automaton> {
    for track in set.tracks().to_vec() {
        for (relation, end) in [Binary::AtLeast, Binary::AtMost].into_iter().zip(ends) {
            let compared = Expr::binary(relation, Expr::Variable(track), Expr::Variable(VALUE));
            let beyond = logic.and(&logic.truth(&compared)?, &only(logic, end)?)?;
            set = logic.and(&set, &logic.exists(&[VALUE], &beyond)?)?;
        }
    }
    Ok(set)
}

/// Where [`VALUE`] is `number`.
fn only(logic: Logic, number: &BigUint) -> Result<Automaton> {
    let digits = logic.system.digits(number);
    let follow = |&[read]: &[usize; 1], digit| match (read, digit) {
        (0, 0) => Some([0]),
        _ => (digits.get(read) == Some(&(digit as u8))).then_some([read + 1]),
    };
    logic.build(vec![VALUE], [0], follow, |&[read]| read == digits.len())
}
