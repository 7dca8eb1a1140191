//! Which solver serves a game.

use std::sync::Arc;

use laststone::{Moore, Multiplier, Octal};
use laststone_base::{Of, Sequence};
use laststone_general::General;
use laststone_rules::{Game, Kind, Set, Written, can_split};

use crate::misere::{Misere, Unsplit};
use crate::solvers::{self, Method, Shifted, Solver};

/// A way to find one kind of value of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Plan {
    Interval(laststone::Interval, Option<u64>),
    Set(Arc<Set>),
    /// A set that only its condition describes.
    Condition(Arc<Written>),
    Multiple(Multiplier),
    Octal(Octal),
    /// Misère play of an octal game whose heaps stay whole.
    Unsplit(Octal),
    /// Misère play of a game that splits.
    Quotient,
    Wythoff,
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
            return Self::Interval(takes, largest);
        }
        match (&game.0, of) {
            (Kind::Multiple(k), _) => Self::Multiple(*k),
            (Kind::Subtraction(set), _) => Self::Set(Arc::clone(set)),
            (Kind::Octal(code), Of::Misere) if !can_split(*code) => Self::Unsplit(*code),
            (_, Of::Misere) if game.splits() => Self::Quotient,
            (Kind::Octal(code), _) => Self::Octal(*code),
            (Kind::Wythoff, Of::Outcomes | Of::Misere) => Self::Wythoff,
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

    /// Its solver, with no tables yet.
    #[inline]
    pub fn solver(&self, game: &Game, of: Of, method: Method) -> Box<dyn Solver> {
        match self {
            Self::Interval(takes, largest) => {
                let interval = solvers::Interval::new(*takes, *largest, of.sequence());
                Shifted::for_play(Box::new(interval), of, takes.smallest())
            }
            Self::Set(set) => of_set(set, of, method),
            Self::Condition(game) => Box::new(solvers::ConditionSolver::new(game, move |set| {
                of_set(set, of, method)
            })),
            Self::Multiple(k) if of == Of::Nimbers => Box::new(solvers::Nimbers::new(*k)),
            Self::Multiple(k) => Box::new(solvers::Multiple::new(*k, of == Of::Misere)),
            Self::Octal(code) => Box::new(solvers::Octal::new(*code)),
            Self::Unsplit(code) => Box::new(Unsplit::new(*code)),
            Self::Quotient => Box::new(misere(vec![game.clone()], method)),
            Self::Wythoff => Box::new(solvers::Wythoff::new(of == Of::Misere)),
            Self::Staircase => Box::new(solvers::Staircase),
            Self::Moore(moore) => Box::new(*moore),
            Self::General => Box::new(General::new(game, of)),
        }
    }

    /// To follow "by".
    pub fn in_words(&self) -> &'static str {
        match self {
            Self::Interval(..) => "the formula for a range of takes",
            Self::Set(_) | Self::Condition(_) => "the table or the period of a set of takes",
            Self::Multiple(_) => "the theory of the k-multiple game",
            Self::Octal(_) | Self::Unsplit(_) => "the table or the period of an octal game",
            Self::Quotient => "a misère quotient, or a search",
            Self::Wythoff | Self::Staircase | Self::Moore(_) => "that game's theorem",
            Self::General => "a table or a search of its positions",
        }
    }
}

fn of_set(set: &Arc<Set>, of: Of, method: Method) -> Box<dyn Solver> {
    let table = match of.sequence() {
        Sequence::Outcomes => solvers::outcomes(set, method),
        Sequence::Nimbers => solvers::nimbers(set, method),
    };
    let may_have_rule =
        set.has_named_series() && set.multiple_of_any().is_none() && method != Method::Window;
    let normal = match may_have_rule {
        true => Box::new(solvers::Infinite::new(set, of.sequence(), table)),
        false => table,
    };
    Shifted::for_play(normal, of, set.smallest())
}

pub fn misere(games: Vec<Game>, method: Method) -> Misere {
    Misere::new(games, |game| {
        Plan::new(game, Of::Nimbers).solver(game, Of::Nimbers, method)
    })
}
