//! Counts the losses of a theorem with parameters, for one value of those at a time. The ends of a
//! heap's range then have digits of their own.

use itertools::{Itertools, chain};
use laststone_base::{Meter, Result};
use laststone_check::Logic;
use laststone_check::family::{Digits, Piece, tracks};
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::Expr;
use num_bigint::BigUint;

use super::rule::{FamilyRule, Units};
use crate::algebra::all;
use crate::rule::{DIGIT, bounded};
use crate::{ProvedRule, Read};

impl FamilyRule {
    /// The range of each number, and what else a position must pass to exist and to be asked about.
    pub(super) fn narrowed(
        &self,
        ends: [&BigUint; 2],
        test: Option<&Expr>,
    ) -> (Vec<[BigUint; 2]>, Vec<Expr>) {
        let mut ranges = vec![ends.map(BigUint::clone); self.game().names.len()];
        let mut tests = Vec::from_iter(self.tests(test));
        tests.retain(|test| narrow(&mut ranges, test).is_none());
        (ranges, tests)
    }

    fn tests<'a>(&'a self, asked: Option<&'a Expr>) -> impl Iterator<Item = Expr> {
        chain(&self.game().region, asked).flat_map(|it| it.clone().conjuncts())
    }

    pub(super) fn count_by_members(
        &self,
        ends: [&BigUint; 2],
        test: Option<&Expr>,
        meter: &Meter,
    ) -> Result<BigUint> {
        let (numbers, parameters) = (self.numbers(), self.game().parameters());
        let logic = Logic::binary(meter);
        let is_fixed = |it: &Expr| {
            numbers
                .iter()
                .all(|at| !it.uses(*at) || parameters.contains(at))
        };
        let (mut ranges, mut of_heaps) = self.narrowed(ends, test);
        of_heaps.retain(|test| !is_fixed(test));
        of_heaps.push(self.loses());
        let of_heaps = all(of_heaps);
        let of_parameters = Vec::from_iter(self.tests(test).filter(is_fixed));

        let losses = |(piece, _): &(Piece, _)| {
            let changes = &piece.changes;
            let digits = Digits { logic, changes };
            let positions = digits.every(&logic.constant(Vec::new(), true)?, &numbers)?;
            let losses = digits.truth(&digits.truth(&positions, &piece.domain)?, &of_heaps)?;
            logic.over(tracks(&piece.changes, &numbers), &losses)
        };
        let losses: Vec<_> = self.proof.pieces().iter().map(losses).try_collect()?;
        let mut count_one = |values: &[BigUint]| {
            for (&at, value) in parameters.iter().zip(values) {
                ranges[at] = [value.clone(), value.clone()];
            }
            let position = Vec::from_iter(ranges.iter().map(|[low, _]| low.clone()));
            let at = self.piece(&position)?;
            let units = Units::new(&self.proof.pieces()[at].0, &position);
            let digits = (0..)
                .zip(&ranges)
                .map(|(at, ends)| ends.each_ref().map(|end| units.digits(at, end)));
            losses[at].count_between(&Vec::from_iter(digits), meter)
        };

        let members = logic.over(parameters.clone(), &logic.all(&of_parameters)?)?;
        let least_steps = members.count(ends[0], ends[1], meter)? * ends[1].bits() * DIGIT;
        meter.afford(least_steps.try_into().unwrap_or(u64::MAX))?;
        let mut count = Ok(BigUint::ZERO);
        bounded(logic, members, ends)?.completions(&[], &mut |values| {
            count = count
                .clone()
                .and_then(|count| Ok(count + count_one(values)?));
            count.is_ok()
        });
        count
    }
}

/// Takes `test` into the `ranges`, if it compares a number with a constant.
fn narrow(ranges: &mut [[BigUint; 2]], test: &Expr) -> Option<()> {
    let (smaller, larger, gap) = match test.as_binary()? {
        (relation @ (Less | AtMost), a, b) => (a, b, relation == Less),
        (relation @ (Greater | AtLeast), a, b) => (b, a, relation == Greater),
        _ => return None,
    };
    let natural = |end: &Expr, shift| BigUint::try_from(end.constant()?.checked_add(shift)?).ok();
    match (smaller, larger) {
        (Expr::Variable(at), end) => {
            ranges[*at][1] = natural(end, -i64::from(gap))?.min(ranges[*at][1].clone())
        }
        (end, Expr::Variable(at)) => {
            ranges[*at][0] = natural(end, gap.into())?.max(ranges[*at][0].clone())
        }
        _ => return None,
    }
    Some(())
}
