//! A game that is written down as its moves, such as `a,b -> a-t,b; a,b-t; a-t,b-t`.

mod code;
mod condition;
mod given;
mod parameters;
mod parse;
mod rule;
mod words;

use std::fmt;

pub use self::code::Code;
pub use self::condition::gather;
pub use self::given::substitutes;
pub use self::rule::{Move, Part, Pending, Unknown};
use super::expression::Expr;

pub const MAX_NUMBERS: usize = 8;
pub const MAX_UNKNOWNS: usize = 4;

/// The values of a position's numbers, and then of a move's unknowns.
pub type Variables = [i64; MAX_NUMBERS + MAX_UNKNOWNS];

#[derive(Debug)]
pub struct Written {
    /// How it is spelt: on one line and with single spaces, or by its short name.
    spelling: String,
    /// Of a position's numbers, as they were typed.
    pub names: Vec<String>,
    pub moves: Vec<Move>,
    /// Which positions exist, if not all do. No move leaves any other.
    pub region: Option<Expr>,
    /// The region as it was typed, after " where ". It is empty if there is none.
    clause: String,
    /// Whether it was given as `where C`, which is `n -> n-t if C`.
    pub is_condition: bool,
}

impl Written {
    /// The same game under a short name.
    pub fn named(self, name: impl ToString) -> Self {
        Self {
            spelling: name.to_string(),
            ..self
        }
    }

    /// The same position with other moves.
    pub fn with_moves(&self, moves: Vec<Move>) -> Self {
        Self {
            spelling: self.spelling.clone(),
            names: self.names.clone(),
            clause: self.clause.clone(),
            region: self.region.clone(),
            moves,
            ..*self
        }
    }

    /// Its only move, if that is `n -> n-t` for some positive `t`.
    pub fn take(&self) -> Option<&Move> {
        let [only] = &self.moves[..] else {
            return None;
        };
        let is_take = only.width() == 1 && only.unknowns.len() == 1 && only.only_part()?.takes(1);
        (is_take && only.floors[1] > Some(0)).then_some(only)
    }

    /// Its only move, if that takes a member of a set that does not depend on the heap.
    pub fn subtraction(&self) -> Option<&Move> {
        self.take().filter(|take| {
            let Unknown { low, high, .. } = &take.unknowns[0];
            let high = Some(high).filter(|&high| *high != Expr::Variable(0));
            let mut all = take.stated().iter().chain([low]).chain(high);
            !all.any(|expr| expr.uses(0))
        })
    }

    /// The takes of `n -> n-t` from `heap` as runs, if narrowing finds them all.
    pub(crate) fn take_runs(&self, heap: i64) -> Option<impl Iterator<Item = (u64, u64)> + use<>> {
        let take = self.take()?;
        let mut pending = take.all_conditions();
        let runs = take.candidates(0, &mut [heap, 0], &mut pending).ok()?;
        (pending == 0).then(|| runs.joined().map(|(a, b)| (a as u64, b as u64)))
    }

    /// The set of a subtraction as runs, if narrowing finds them all. The last ends at 2^63-1 if the
    /// set has no end.
    pub fn subtraction_runs(&self) -> Option<Vec<(u64, u64)>> {
        let mut tests = self.subtraction()?.stated().iter().flat_map(Expr::nodes);
        if tests.any(|test| test.series_of(1).is_some()) {
            return None;
        }
        Some(self.take_runs(i64::MAX)?.collect())
    }
}

impl PartialEq for Written {
    fn eq(&self, other: &Self) -> bool {
        self.spelling == other.spelling
    }
}

impl Eq for Written {}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}
