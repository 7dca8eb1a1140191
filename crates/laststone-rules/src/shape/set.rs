//! The set of moves of a written game whose every move is a take.

use std::sync::Arc;

use laststone::Moves;

use super::meter;
use crate::expression::{Binary, Expr, Unary};
use crate::game::gather;
use crate::{Game, Kind, Move, Part, Ruleset, Series, Set, Shape, Unknown, Written};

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
        let (low, test) = (
            low.constant()?,
            Expr::join(Binary::And, rule.stated().to_vec()),
        );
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
        runs.extend(takes(
            &Arc::new(game.with_moves(vec![rule])),
            i64::MAX as u64,
            LISTED,
        )?);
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
    runs.map(|run| {
        run.ok()
            .filter(|run| run.first.shape == Shape::Take && run.first.take <= heap / 4)
    })
    .map(|run| run.map(|run| (run.first.take, run.largest_take)))
    .collect()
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
    let [
        Part {
            count: None,
            numbers,
        },
    ] = &rule.parts[..]
    else {
        return None;
    };
    let Expr::Binary(Binary::Subtract, both) = &numbers[0] else {
        return None;
    };
    let [heap, take] = (**both).clone();
    let fits = [
        (Binary::AtMost, &take, &HEAP),
        (Binary::AtLeast, &HEAP, &take),
    ];
    let fits = fits.map(|(relation, a, b)| Expr::binary(relation, a.clone(), b.clone()));
    let tests = Vec::from_iter(
        rule.stated()
            .iter()
            .filter(|test| !fits.contains(test))
            .cloned(),
    );
    let lows = rule.unknowns.iter().map(|unknown| &unknown.low);
    if heap != HEAP
        || tests
            .iter()
            .chain(lows)
            .chain([&take])
            .any(|expr| expr.uses(0))
    {
        return None;
    }
    Some((
        take,
        Move::new(
            rule.text.clone(),
            rule.parts.clone(),
            rule.unknowns.clone(),
            tests,
        ),
    ))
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
    if let Expr::Binary(operator, both) = take
        && low == 0
    {
        match (operator, &**both) {
            (Binary::Power, &[Expr::Number(base @ 2..), UNKNOWN]) => {
                return Series::powers_of(base as u64);
            }
            (Binary::ShiftLeft, [Expr::Number(1), UNKNOWN]) => return Series::powers_of(2),
            _ => {}
        }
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
    let is_same = |moves: &Moves| {
        (1..=16)
            .map(value)
            .eq(moves.up_to(u64::MAX).take(16).map(Some))
    };
    [Moves::Squares, Moves::Cubes, Moves::Triangular]
        .into_iter()
        .find(is_same)
        .map(Series::Named)
}

/// A bound on its degree, if it is a polynomial.
fn degree(expr: &Expr) -> Option<i64> {
    match expr {
        Expr::Number(_) => Some(0),
        Expr::Variable(_) => Some(1),
        Expr::Binary(operator, both) => match (operator, degree(&both[0])?) {
            (Binary::Add | Binary::Subtract, left) => Some(left.max(degree(&both[1])?)),
            (Binary::Multiply, left) => left.checked_add(degree(&both[1])?),
            (Binary::Power, left) => left.checked_mul(both[1].constant()?.max(0)),
            _ => None,
        },
        _ => None,
    }
}
