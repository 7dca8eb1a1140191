//! Games whose heaps are played independently. By the theorem of Sprague and Grundy, the nim-value
//! of a position is then the nim-sum of those of its heaps, so no machine need read them together.

use std::sync::Arc;

use itertools::Itertools;
use laststone_base::{Error, Meter, Of, Result};
use laststone_rules::Written;
use laststone_rules::expression::{Binary, Expr, Unary};

use crate::proof::Basis;
use crate::reading::rewritten;
use crate::{Checker, Logic, Proof, Summand};

pub const NO_SUM: Error = Error::NoProof("the heaps are not played independently");

impl Checker {
    /// The proof of a game in which each move reads and changes the numbers of only one of the
    /// `groups`. A group's own game has `others` for all other numbers, and `prove` proves that.
    pub fn sum(
        &self,
        logic: Logic,
        groups: &[Vec<usize>],
        others: &[i64],
        mut prove: impl FnMut(&Arc<Written>) -> Result<Proof>,
    ) -> Result<Proof> {
        let (moves, mut rules) = (self.moves(), vec![Vec::new(); groups.len()]);
        require(groups.iter().flatten().all_unique() && others.iter().all(|&other| other >= 0))?;
        for rule in 0..moves.legal().len() {
            let changed = self.changed(rule).ok_or(NO_SUM)?;
            let is_own = |group: &Vec<usize>| changed.iter().all(|place| group.contains(place));
            let own = groups.iter().position(is_own).ok_or(NO_SUM)?;
            require(self.reads_only(logic, rule, &groups[own], others)?)?;
            rules[own].push(rule);
        }
        let mut summands = Vec::new();
        for (places, rules) in groups.iter().cloned().zip(rules) {
            if rules.is_empty() {
                continue;
            }
            let in_place = variables(others, &places, |at| places[at], others.len());
            let region = Vec::from_iter(moves.region().map(|region| region.with(&in_place)));
            let outside = logic.and_not(moves.inside(), &logic.all(&region)?)?;
            require(outside.is_empty())?;
            let game = Arc::new(self.game_of(&places, &rules, others));
            let proof = prove(&game)?;
            let own = proof.checker.moves();
            require(Arc::ptr_eq(own.game(), &game) && own.region() == game.region.as_ref())?;
            require(proof.of == Of::Nimbers)?;
            summands.push(Summand {
                places,
                rules,
                proof,
            });
        }
        require(!summands.is_empty())?;
        Ok(Proof {
            checker: self.clone(),
            of: Of::Nimbers,
            basis: Basis::Sum(summands),
        })
    }

    /// The places of the numbers that a move may change, unless it may leave several positions.
    pub fn changed(&self, rule: usize) -> Option<Vec<usize>> {
        let numbers = &self.moves().game().moves[rule].only_part()?.numbers;
        let is_changed = |&place: &usize| numbers[place] != Expr::Variable(place);
        Some((0..numbers.len()).filter(is_changed).collect())
    }

    /// Whether, all over the region, a move does the same to the numbers at `places` as it would if
    /// the rest were `others`.
    pub fn reads_only(
        &self,
        logic: Logic,
        rule: usize,
        places: &[usize],
        others: &[i64],
    ) -> Result<bool> {
        let (moves, legal) = (self.moves(), &self.moves().legal()[rule]);
        let in_place = variables(others, places, |at| places[at], moves.width());
        let alone = legal.reading.map(|expr| expr.with(&in_place));
        let when = logic.and(moves.inside(), &logic.all(&alone.tests)?)?;
        let pairs = legal.reading.parts.iter().zip(&alone.parts);
        let results =
            pairs.flat_map(|(a, b)| places.iter().map(|&at| (&a.numbers[at], &b.numbers[at])));
        let pairs = results.chain(legal.reading.unknowns.iter().zip(&alone.unknowns));
        let are_same = pairs.map(|(a, b)| Expr::binary(Binary::Equal, a, b));
        let unlike = logic.and_not(&when, &logic.all(&Vec::from_iter(are_same))?)?;
        Ok(unlike.is_empty() && logic.differences(&when, &legal.when)?.is_empty())
    }

    /// The game of some `rules` on the numbers at `places`.
    fn game_of(&self, places: &[usize], rules: &[usize], others: &[i64]) -> Written {
        let whole = self.moves().game();
        let variables = variables(others, places, |at| at, places.len());
        let own = |expr: &Expr| expr.with(&variables);
        let leaves = |left: Vec<Expr>| places.iter().map(|&at| left[at].clone()).collect();
        let rule = |&rule: &usize| rewritten(&whole.moves[rule], &variables, leaves);
        let names = Vec::from_iter(places.iter().map(|&place| whole.names[place].clone()));
        let moves = whole.with_moves(rules.iter().map(rule).collect());
        let mut game = moves.named(format_args!("{} of {whole}", names.join(",")));
        (game.names, game.region) = (names, self.moves().region().map(own));
        game
    }
}

impl Proof {
    /// Whether `claim` is the nim-sum, or says that it is 0, with the right terms for each summand.
    pub(crate) fn is_sum_of_terms(&self, of: Of, claim: &Expr, meter: &Meter) -> Option<bool> {
        let mut rest = match (of, claim) {
            _ if self.summands().is_empty() => return None,
            (Of::Nimbers, _) => terms(claim),
            (Of::Outcomes, Expr::Unary(Unary::Not, sum)) => terms(sum),
            (Of::Outcomes, Expr::Binary(Binary::Equal, both)) => {
                both.iter().flat_map(terms).collect()
            }
            _ => return None,
        };
        let zeros = vec![0; self.checker.moves().width()];
        for Summand { places, proof, .. } in self.summands() {
            let is_own =
                |term: &&Expr| (0..zeros.len()).all(|at| places.contains(&at) || !term.uses(at));
            let own: Vec<_>;
            (own, rest) = rest.into_iter().partition(is_own);
            let value =
                Expr::join(Binary::Xor, own.into_iter().cloned()).unwrap_or(Expr::Number(0));
            let value = value.with(&variables(&zeros, places, |at| at, places.len()));
            let wrong = proof.differences(Of::Nimbers, &value, meter).ok()?;
            if !wrong.is_empty() {
                return Some(false);
            }
        }
        Some(rest.is_empty())
    }
}

/// What stands for each variable of a move: for the numbers at `places`, the variable that `name`
/// gives; for the rest, `others`; and for the unknowns, the variables from `width` on.
fn variables(
    others: &[i64],
    places: &[usize],
    name: impl Fn(usize) -> usize,
    width: usize,
) -> Vec<Expr> {
    let number = |(place, &other)| match places.iter().position(|&own| own == place) {
        Some(at) => Expr::Variable(name(at)),
        None => Expr::Number(other),
    };
    let unknowns = (width..width + laststone_rules::MAX_UNKNOWNS).map(Expr::Variable);
    (0..).zip(others).map(number).chain(unknowns).collect()
}

/// The parts that xor joins, but for zeros.
fn terms(sum: &Expr) -> Vec<&Expr> {
    match sum {
        Expr::Binary(Binary::Xor, both) => both.iter().flat_map(terms).collect(),
        Expr::Number(0) => Vec::new(),
        _ => vec![sum],
    }
}

fn require(is_so: bool) -> Result<()> {
    is_so.then_some(()).ok_or(NO_SUM)
}
