//! Counts the losses of a theorem with parameters, for one value of those at a time. The ends of a
//! heap's range then have digits of their own.

use itertools::{Itertools, chain};
use laststone_base::{Error, Meter};
use laststone_check::Logic;
use laststone_check::family::{Digits, Piece, tracks};
use laststone_rules::expression::{Binary, Expr};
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
        let tests = chain(&self.game().region, test)
            .cloned()
            .flat_map(Expr::conjuncts);
        let tests = tests
            .filter(|test| narrow(&mut ranges, test).is_none())
            .collect();
        (ranges, tests)
    }

    pub(super) fn count_by_members(
        &self,
        ends: [&BigUint; 2],
        test: Option<&Expr>,
        meter: &Meter,
    ) -> Result<BigUint, Error> {
        let (logic, numbers, parameters) = (
            Logic::binary(meter),
            self.numbers(),
            self.game().parameters(),
        );
        let reads_heap = |test: &Expr| {
            numbers
                .iter()
                .any(|at| test.uses(*at) && !parameters.contains(at))
        };
        let (mut ranges, tests) = self.narrowed(ends, test);
        let mut of_heaps = Vec::from_iter(tests.into_iter().filter(reads_heap));
        let tests = chain(&self.game().region, test)
            .cloned()
            .flat_map(Expr::conjuncts);
        let of_parameters = Vec::from_iter(tests.filter(|test| !reads_heap(test)));
        of_heaps.push(self.loses());

        let losses = |(piece, _): &(Piece, _)| {
            let digits = Digits {
                logic,
                changes: &piece.changes,
            };
            let positions = digits.every(&logic.constant(Vec::new(), true)?, &numbers)?;
            let losses = digits.truth(
                &digits.truth(&positions, &piece.domain)?,
                &all(of_heaps.clone()),
            )?;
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
    let (smaller, larger, gap) = match test {
        Expr::Binary(relation @ (Binary::Less | Binary::AtMost), both) => {
            (&both[0], &both[1], *relation == Binary::Less)
        }
        Expr::Binary(relation @ (Binary::Greater | Binary::AtLeast), both) => {
            (&both[1], &both[0], *relation == Binary::Greater)
        }
        _ => return None,
    };
    let natural = |end: &Expr, shift: i64| {
        u64::try_from(end.constant()?.checked_add(shift)?)
            .ok()
            .map(BigUint::from)
    };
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
