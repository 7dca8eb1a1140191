//! Tables and theorems. A game that has none of its own gets the general solver.

mod general;
pub(crate) mod infinite;
mod interval;
mod listed;
mod losses;
mod multiple;
mod octal;
mod period;
mod proved;
mod proving;
mod shifted;
mod solver;
mod subtraction;
mod theorems;
mod wythoff;

use std::sync::Arc;

use laststone_base::Of;
use laststone_base::Sequence;
use laststone_general::General;
use laststone_rules::{Game, Kind, Set, Written, can_split};

pub(crate) use self::period::{Argument, Proof};
pub(crate) use self::proving::{Proofs, Proving, with_tables};
use self::shifted::Shifted;
pub(crate) use self::solver::Solver;
pub use self::subtraction::Method;
use crate::misere::{Misere, Unsplit};
pub(crate) use laststone_kernels::minimal::minimal_period;

/// The best solver for these values of `game`, with no tables yet. Where a game splits, the
/// outcomes of normal play come from the solver of its nim-values.
#[inline]
pub(crate) fn of(game: &Game, of: Of, method: Method) -> Box<dyn Solver> {
    if let Some(takes) = game.ruleset().interval()
        && let Ok(interval) = interval::Interval::new(takes, of.sequence())
    {
        return Shifted::for_play(Box::new(interval), of, takes.0);
    }
    match (&game.0, of) {
        (Kind::Multiple(k), Of::Nimbers) => Box::new(multiple::Nimbers::new(*k)),
        (Kind::Multiple(k), _) => Box::new(multiple::Multiple::new(*k, of == Of::Misere)),
        (Kind::Octal(code), Of::Misere) if !can_split(*code) => Box::new(Unsplit::new(*code)),
        (_, Of::Misere) if game.splits() => Box::new(Misere::new(vec![game.clone()], method)),
        (Kind::Subtraction(set), _) => of_set(set, of, method),
        (Kind::Octal(code), _) => Box::new(octal::Octal::new(*code)),
        (Kind::Wythoff, Of::Outcomes | Of::Misere) => {
            Box::new(wythoff::Wythoff::new(of == Of::Misere))
        }
        (Kind::Staircase, Of::Outcomes | Of::Nimbers) => Box::new(theorems::Staircase),
        (Kind::Moore(moore), Of::Outcomes) => Box::new(*moore),
        (Kind::Written(written), _) => of_written(game, written, of, method),
        _ => Box::new(General::new(game, of)),
    }
}

/// The rules of `game`, if its solvers know nothing but those, so that a proof may do better.
#[inline]
pub(crate) fn lacking_theory(game: &Game) -> Option<&Arc<Written>> {
    let Kind::Written(written) = &game.0 else {
        return None;
    };
    (game.ruleset().interval().is_none() && finite_set(written).is_none()).then_some(written)
}

fn finite_set(written: &Written) -> Option<Set> {
    let runs = written.subtraction_runs()?;
    let is_finite = runs.last()?.1 < i64::MAX as u64;
    Set::new(runs, Vec::new()).ok().filter(|_| is_finite)
}

fn of_set(set: &Arc<Set>, of: Of, method: Method) -> Box<dyn Solver> {
    let table = match of.sequence() {
        Sequence::Outcomes => subtraction::outcomes(set, method),
        Sequence::Nimbers => subtraction::nimbers(set, method),
    };
    let may_have_rule =
        set.has_named_series() && set.multiple_of_any().is_none() && method != Method::Window;
    let normal = match may_have_rule {
        true => Box::new(infinite::Infinite::new(set, of.sequence(), table)),
        false => table,
    };
    Shifted::for_play(normal, of, set.smallest())
}

fn of_written(game: &Game, written: &Arc<Written>, of: Of, method: Method) -> Box<dyn Solver> {
    match finite_set(written) {
        Some(set) => of_set(&Arc::new(set), of, method),
        None if written.subtraction().is_some() && written.subtraction_runs().is_none() => {
            Box::new(listed::Listed::new(written, move |set| {
                of_set(set, of, method)
            }))
        }
        None if written.take().is_some() && of != Of::Nimbers => {
            Box::new(losses::Losses::new(game, written, of))
        }
        None => Box::new(General::new(game, of)),
    }
}
