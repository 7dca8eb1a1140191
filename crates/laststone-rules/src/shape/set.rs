//! The set of moves of a written game whose every move is a take.

use std::sync::Arc;

use laststone::Moves;

use super::meter;
use crate::expression::{Binary, Expr, Unary};
use crate::game::gather;
use crate::{Game, Kind, Move, Ruleset, Run, Series, Set, Shape, Unknown, Written};

const HEAP: Expr = Expr::Variable(0);
const UNKNOWN: Expr = Expr::Variable(1);
/// The most moves that are tried where the form shows a set, and where one is only suspected.
const LISTED: u64 = 30_000;
const SAMPLED: u64 = 2_000;

/// The set, if the form of the moves shows that no take depends on the heap.
pub fn by_form(game: &Arc<Written>) -> Option<Game> {
    let (mut runs, mut series, mut finite) = (Vec::new(), Vec::new(), Vec::new());
    for rule in &game.moves {
        let (take, rule) = as_take(rule)?;
        let is_bounded = |unknown: &Unknown| !unknown.high.uses(0);
        if rule.unknowns.iter().all(is_bounded) {
            finite.push(rule);
            continue;
        }
        let [Unknown { low, high, .. }] = &rule.unknowns[..] else {
            return None;
        };
        let low = low.constant()?;
        let test = Expr::join(Binary::And, rule.stated().to_vec());
        if take != UNKNOWN {
            let named = named_series(&take, low).filter(|_| test.is_none())?;
            let is_root = named == Series::SQUARES && *high == Expr::unary(Unary::Isqrt, HEAP);
            series.push((is_root || reaches_heap(high)).then_some(named)?);
        } else if !reaches_heap(high) {
            return None;
        } else if let Some(test) =
            test.filter(|test| low == 1 && test.nodes().any(|node| node.series_of(1).is_some()))
        {
            gather(&test, &mut runs, &mut series).then_some(())?;
        } else {
            finite.push(rule);
        }
    }
    for rule in finite {
        let alone = Arc::new(game.with_moves(vec![rule]));
        runs.extend(takes(&alone, i64::MAX as u64, LISTED)?);
    }
    of_runs(runs, series, i64::MAX as u64)
}

/// The set that the moves of one large heap suggest.
pub fn by_sample(game: &Arc<Written>) -> Option<Game> {
    const FAR: u64 = 1 << 40;
    of_runs(takes(game, FAR, SAMPLED)?, Vec::new(), FAR)
}

/// The takes from `heap`, if all its moves are takes that begin far below it.
fn takes(game: &Arc<Written>, heap: u64, tries: u64) -> Option<Vec<(u64, u64)>> {
    let runs = game.moves(&[heap]).metered(meter(tries));
    let ends = |Run {
                    first,
                    largest_take,
                    ..
                }| {
        (first.shape == Shape::Take && first.take <= heap / 4).then_some((first.take, largest_take))
    };
    runs.map(|run| ends(run.ok()?)).collect()
}

/// The game whose takes from `heap` are these. Only Nim's may come near the heap itself.
fn of_runs(runs: Vec<(u64, u64)>, series: Vec<Series>, heap: u64) -> Option<Game> {
    let set = Set::new(runs, series).ok()?;
    match set.as_interval() == Some((1, heap)) {
        true => Some(Game(Kind::Nim)),
        false => (!set.has_run_above(heap / 4)).then(|| set.into()),
    }
}

/// What `rule` takes, if neither that nor its tests depend on the heap; and the move without a test
/// that only says that the take fits.
fn as_take(rule: &Move) -> Option<(Expr, Move)> {
    let (Binary::Subtract, &HEAP, take) = rule.only_part()?.numbers[0].as_binary()? else {
        return None;
    };
    let fits = [
        Expr::binary(Binary::AtMost, take, HEAP),
        Expr::binary(Binary::AtLeast, HEAP, take),
    ];
    let mut tests = rule.stated().to_vec();
    tests.retain(|test| !fits.contains(test));
    let lows = rule.unknowns.iter().map(|unknown| &unknown.low);
    let is_free = tests.iter().chain(lows).chain([take]).all(|it| !it.uses(0));
    is_free.then(|| (take.clone(), rule.with_tests(tests)))
}

/// Whether it is never below the heap.
fn reaches_heap(high: &Expr) -> bool {
    match high {
        Expr::Binary(Binary::Max, both) => both.iter().any(reaches_heap),
        _ => *high == HEAP,
    }
}

/// The infinite set of the values of `take`, as its unknown counts up from `low`.
fn named_series(take: &Expr, low: i64) -> Option<Series> {
    match (take.as_binary(), low) {
        (Some((Binary::Power, &Expr::Number(base @ 2..), &UNKNOWN)), 0) => {
            return Series::powers_of(base as u64);
        }
        (Some((Binary::ShiftLeft, Expr::Number(1), &UNKNOWN)), 0) => return Series::powers_of(2),
        _ => {}
    }
    // Half of a polynomial is one on the odd numbers, and one on the even. If those have a degree
    // below 8, they are known by 8 values each.
    let whole = match take {
        Expr::Binary(Binary::Divide, both) if both[1] == Expr::Number(2) => &both[0],
        _ => take,
    };
    let value = |unknown: i64| u64::try_from(take.value(&[0, unknown]).ok()?).ok();
    degree(whole)
        .filter(|&degree| degree < 8 && (low == 1 || (low == 0 && value(0) == Some(0))))?;
    let first = |moves: Moves<'static>| moves.up_to(u64::MAX).take(16).map(Some);
    let mut known = [Moves::Squares, Moves::Cubes, Moves::Triangular].into_iter();
    let same = known.find(|&moves| (1..=16).map(value).eq(first(moves)));
    same.map(Series::Named)
}

/// A bound on its degree, if it is a polynomial.
fn degree(expr: &Expr) -> Option<i64> {
    let (operator, a, b) = match expr {
        Expr::Number(_) => return Some(0),
        Expr::Variable(_) => return Some(1),
        _ => expr.as_binary()?,
    };
    match operator {
        Binary::Add | Binary::Subtract => Some(degree(a)?.max(degree(b)?)),
        Binary::Multiply => degree(a)?.checked_add(degree(b)?),
        Binary::Power => degree(a)?.checked_mul(b.constant()?.max(0)),
        _ => None,
    }
}
