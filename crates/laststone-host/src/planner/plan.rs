//! Which solver serves a game.

use std::sync::Arc;

use laststone::{Moore, Multiplier, Octal, Wythoff};
use laststone_base::Of;
use laststone_general::General;
use laststone_rules::{Game, Kind, Set, Written, can_split};

use crate::misere::{Misere, Unsplit};
use crate::solvers::infinite::Infinite;
use crate::solvers::multiple::{Multiple, Nimbers};
use crate::solvers::{self, Condition, Interval, Method, Scaled, Solver, subtraction};

/// A way to find one kind of value of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    Interval(Interval),
    Set(Arc<Set>),
    /// A set that only its condition describes.
    Condition(Arc<Written>),
    Multiple(Multiplier),
    Octal(Octal),
    /// Misère play of an octal game whose heaps stay whole.
    Unsplit(Octal),
    /// Misère play of a game that splits.
    Quotient,
    Wythoff(Wythoff),
    Staircase,
    Moore(Moore),
    General,
}

impl Plan {
    #[inline]
    pub fn new(game: &Game, of: Of) -> Self {
        if let Some((smallest, largest)) = game.ruleset().interval()
            && let Ok(takes) = laststone::Interval::new(smallest, largest.unwrap_or(u64::MAX))
        {
            return Self::Interval(Interval { takes, largest, of });
        }
        match (&game.0, of) {
            (Kind::Multiple(k), _) => Self::Multiple(*k),
            (Kind::Subtraction(set), _) => Self::Set(Arc::clone(set)),
            (Kind::Octal(code), Of::Misere) if !can_split(*code) => Self::Unsplit(*code),
            (_, Of::Misere) if game.splits() => Self::Quotient,
            (Kind::Octal(code), _) => Self::Octal(*code),
            (Kind::Wythoff, Of::Outcomes) => Self::Wythoff(Wythoff::NORMAL),
            (Kind::Wythoff, Of::Misere) => Self::Wythoff(Wythoff::MISERE),
            (Kind::Staircase, Of::Outcomes | Of::Nimbers) => Self::Staircase,
            (Kind::Moore(moore), Of::Outcomes) => Self::Moore(*moore),
            (Kind::Written(game), _)
                if game.subtraction().is_some() && game.subtraction_runs().is_none() =>
            {
                Self::Condition(Arc::clone(game))
            }
            _ => Self::General,
        }
    }

    /// Whether its solver knows nothing but the rules, so that a proof may do better.
    pub fn lacks_theory(&self) -> bool {
        matches!(self, Self::Condition(_) | Self::General)
    }

    /// To follow "by".
    pub fn in_words(&self) -> &'static str {
        match self {
            Self::Interval(_) => "the formula for a range of takes",
            Self::Set(_) | Self::Condition(_) => "the table or the period of a set of takes",
            Self::Multiple(_) => "the theory of the k-multiple game",
            Self::Octal(_) | Self::Unsplit(_) => "the table or the period of an octal game",
            Self::Quotient => "a misère quotient, or a search",
            Self::Wythoff(_) | Self::Staircase | Self::Moore(_) => "that game's theorem",
            Self::General => "a table or a search of its positions",
        }
    }
}

/// The solver that the plan names, with no tables yet.
pub fn solver(game: &Game, of: Of, method: Method) -> Box<dyn Solver> {
    match Plan::new(game, of) {
        Plan::Interval(it) => Scaled::boxed(Box::new(it), aside(of, it.takes.smallest()), 1),
        Plan::Set(set) => of_set(&set, of, method),
        Plan::Condition(game) => Box::new(Condition {
            game,
            solver_of: move |set: &_| of_set(set, of, method),
            prefix: None,
        }),
        Plan::Multiple(k) if of == Of::Nimbers => Box::new(Nimbers::new(k)),
        Plan::Multiple(k) => Box::new(Multiple::new(k, of == Of::Misere)),
        Plan::Octal(code) => Box::new(solvers::Octal::new(code)),
        Plan::Unsplit(code) => Box::new(Unsplit::new(code)),
        Plan::Quotient => Box::new(misere(vec![game.clone()], method)),
        Plan::Wythoff(game) => Box::new(game),
        Plan::Staircase => Box::new(solvers::Staircase),
        Plan::Moore(moore) => Box::new(moore),
        Plan::General => Box::new(General::new(game, of)),
    }
}

fn of_set(set: &Arc<Set>, of: Of, method: Method) -> Box<dyn Solver> {
    let (unit, divided) = set.divided();
    let mut solver = subtraction::solver(divided, of.sequence(), method);
    if set.has_named_series() && set.multiple_of_any().is_none() && method != Method::Window {
        solver = Box::new(Infinite::new(set, of.sequence(), solver));
    }
    Scaled::boxed(solver, aside(of, set.smallest()), unit)
}

/// The stones that are set aside, to play as in normal play.
fn aside(of: Of, smallest_move: u64) -> u64 {
    if of == Of::Misere { smallest_move } else { 0 }
}

pub fn misere(games: Vec<Game>, method: Method) -> Misere {
    Misere::new(games, |game| solver(game, Of::Nimbers, method))
}
