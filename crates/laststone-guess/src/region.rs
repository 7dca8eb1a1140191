//! Widens the positions that are asked about to a region that no move leaves.

use itertools::chain;
use laststone_base::Result;
use laststone_check::{Automaton, Logic, Moves};
use laststone_rules::expression::{Binary, Expr};

use crate::Read;

/// How often the bounds may rise, before those that still do are given up.
const RISES: usize = 6;

/// The tests of a closed region around `asked`: those of its parts that moves keep true, and the
/// bounds that the numbers keep to from there. So `z == 1` may become `z <= 1`.
pub fn closed(logic: Logic, moves: &Moves, asked: &Expr) -> Result<Vec<Expr>> {
    let mut tests = Vec::new();
    for test in asked.clone().conjuncts() {
        let meter = logic.meter;
        match meter.within(meter.left() / 16, || logic.truth(&test)) {
            Ok(_) => tests.push(test),
            Err(_) => meter.afford(1)?,
        }
    }
    let mut from = moves.within(logic, &tests)?;
    let (mut bounds, mut limits) = (self::bounds(logic, from.inside())?, Vec::new());
    for round in 0.. {
        let mut kept = Vec::new();
        for test in &tests {
            if from.failing(logic, |left| test.with(left))?.is_none() {
                kept.push(test.clone());
            }
        }
        // At first the tests imply the bounds.
        let before = bounds.clone();
        if round > 0 || kept.len() < tests.len() {
            for (place, bound) in bounds.iter_mut().enumerate() {
                let raised = raised(logic, &from, place, *bound)?;
                *bound = raised.filter(|_| round < RISES || raised == *bound);
            }
        }
        if kept.len() == tests.len() && bounds == before {
            break;
        }
        let limit = |(place, bound): (usize, &Option<i64>)| {
            let bound = Expr::Number((*bound)?);
            Some(Expr::binary(Binary::AtMost, Expr::Variable(place), bound))
        };
        limits = Vec::from_iter(bounds.iter().enumerate().filter_map(limit));
        limits.retain(|limit| !kept.contains(limit));
        tests = kept;
        from = moves.within(logic, &[&tests[..], &limits].concat())?;
    }
    Ok(chain(tests, limits).collect())
}

/// The most that each number of some `positions` is, where it has a most.
pub fn bounds(logic: Logic, positions: &Automaton) -> Result<Vec<Option<i64>>> {
    let places = 0..positions.tracks().len();
    places
        .map(|place| most(logic, positions, &Expr::Variable(place)))
        .collect()
}

/// The `bound` of the number at `place`, after one more move.
fn raised(
    logic: Logic,
    moves: &Moves,
    place: usize,
    mut bound: Option<i64>,
) -> Result<Option<i64>> {
    for rule in moves.legal() {
        for part in &rule.reading.parts {
            if let Some(before) = bound {
                let left = most(logic, &rule.leaving(logic, part)?, &part.numbers[place])?;
                bound = left.map(|left| left.max(before));
            }
        }
    }
    Ok(bound)
}

/// The least natural number that `value` is never above in `set`.
fn most(logic: Logic, set: &Automaton, value: &Expr) -> Result<Option<i64>> {
    let (track, other) = (logic.new_track(), logic.new_track());
    let values = logic.only(vec![other], &logic.and(set, &logic.equals(other, value)?)?)?;
    let is_below = Expr::binary(Binary::Less, Expr::Variable(track), Expr::Variable(other));
    let below = logic.and(&values, &logic.truth(&is_below)?)?;
    let bounds = logic.not(&logic.exists(&[other], &below)?)?;
    Ok(bounds
        .shortest()
        .and_then(|least| least.first()?.try_into().ok()))
}
