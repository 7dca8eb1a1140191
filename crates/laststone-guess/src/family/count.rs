//! Counts the losses of a theorem with parameters, for one value of those at a time. The ends of a
//! heap's range then have digits of their own.

use std::cmp::Ordering;

use itertools::{Itertools, chain, izip};
use laststone_base::{Error, Meter};
use laststone_check::family::{Digits, Piece, tracks};
use laststone_check::{Automaton, DEAD, Track};
use laststone_rules::expression::{Binary, Expr};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::rule::{FamilyRule, Units, binary};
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
        let (logic, numbers, parameters) =
            (binary(meter), self.numbers(), self.game().parameters());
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
        let length = ranges
            .iter()
            .flatten()
            .map(BigUint::bits)
            .max()
            .unwrap_or(0)
            .max(ends[1].bits());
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
            between(&losses[at], &Vec::from_iter(digits), length, meter)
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

/// How many tuples of `set` have each number within its `ends`, which are given as digits of at most
/// `length` bits.
fn between(
    set: &Automaton,
    ends: &[[Vec<BigUint>; 2]],
    length: u64,
    meter: &Meter,
) -> Result<BigUint, Error> {
    let limits = Vec::from_iter(ends.iter().flat_map(|[low, high]| izip!(low, high)));
    // Beside the state: how each track compares so far with its digit of either end.
    let first = (set.start(), vec![[Ordering::Equal; 2]; limits.len()]);
    let mut paths = FxHashMap::from_iter([(first, BigUint::from(1u8))]);
    for place in (0..length).rev() {
        meter.spend((paths.len() * set.letters()) as u64 * 40)?;
        let mut longer = FxHashMap::<_, BigUint>::default();
        for ((state, orders), count) in &paths {
            for (letter, &target) in set
                .row(*state)
                .iter()
                .enumerate()
                .filter(|it| *it.1 != DEAD)
            {
                let order = |(track, orders, (low, high)): (
                    &Track,
                    &[Ordering; 2],
                    &(&BigUint, &BigUint),
                )| {
                    let bit = letter & set.weight(*track) != 0;
                    [
                        orders[0].then(bit.cmp(&low.bit(place))),
                        orders[1].then(bit.cmp(&high.bit(place))),
                    ]
                };
                let orders = Vec::from_iter(izip!(set.tracks(), orders, &limits).map(order));
                if verdict(ends, &orders, true) {
                    *longer.entry((target, orders)).or_default() += count;
                }
            }
        }
        paths = longer;
    }
    let is_counted =
        |(state, orders): &(u32, Vec<_>)| set.accepts(*state) && verdict(ends, orders, false);
    Ok(paths
        .into_iter()
        .filter(|(end, _)| is_counted(end))
        .map(|(_, count)| count)
        .sum())
}

/// Whether digits that compare so are within the `ends`; or, if `is_early`, may yet be.
fn verdict(ends: &[[Vec<BigUint>; 2]], mut orders: &[[Ordering; 2]], is_early: bool) -> bool {
    ends.iter().all(|[low, _]| {
        let own = orders.split_off(..low.len()).unwrap_or_default();
        let own = own.iter().take(if is_early { 1 } else { low.len() });
        let [low, high] = own.fold([Ordering::Equal; 2], |all, it| {
            [all[0].then(it[0]), all[1].then(it[1])]
        });
        low.is_ge() && high.is_le()
    })
}
