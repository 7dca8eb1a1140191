//! Each game's rules, apart from any way to solve it. They hold no state.

mod moore;
mod multiple;
mod octal;
mod ruleset;
mod staircase;
mod subtraction;
mod written;
mod wythoff;

use std::sync::Arc;

pub use self::moore::BY_THEOREM;
pub use self::multiple::position;
pub use self::octal::{can_split, ply_of, splitting_takes};
pub use self::ruleset::{
    EachOption, Leaves, Left, LegalMoves, Pile, Ruleset, STEPS_A_TRY, position_in_words,
};
pub use self::written::{ply as written_ply, variables};
use crate::expression::Expr;
use crate::{Game, Kind, Written};

impl Game {
    #[inline]
    #[doc(hidden)]
    pub fn ruleset(&self) -> &dyn Ruleset {
        match &self.0 {
            Kind::Subtraction(set) => set,
            Kind::Nim => &subtraction::Nim,
            Kind::Multiple(k) => k,
            Kind::Octal(code) => code,
            Kind::Wythoff => &wythoff::Wythoff,
            Kind::Staircase => &staircase::Staircase,
            Kind::Moore(moore) => moore,
            Kind::Written(game) => game,
        }
    }

    /// The same game in the notation, if it fits there.
    #[doc(hidden)]
    pub fn written(&self) -> Option<Arc<Written>> {
        match &self.0 {
            Kind::Written(game) => Some(Arc::clone(game)),
            _ => Some(Arc::new(Written::parse(&self.ruleset().notation()?).ok()?)),
        }
    }

    /// Itself, or the k-multiple game written out if `condition` names its second number.
    #[doc(hidden)]
    pub fn for_condition(&self, condition: &str) -> Self {
        let names_more = |game: &Arc<Written>| {
            Expr::parse(condition, &game.names).is_ok_and(|expr| expr.uses(1))
        };
        match self.multiplier().and_then(|_| self.written()) {
            Some(game) if names_more(&game) => Self(Kind::Written(game)),
            _ => self.clone(),
        }
    }

    /// What a move is, in a sentence, unless the game is a set whose name says it.
    pub fn rules(&self) -> Option<String> {
        self.ruleset().description()
    }

    /// The names of a position's numbers: `n` for one heap. There are none if all the heaps that
    /// are given make one position, as in the staircase.
    ///
    /// ```
    /// # use laststone_rules as laststone_host;
    /// let game: laststone_host::Game = "a,b -> a-t,b; a,b-t".parse()?;
    /// assert_eq!(game.names(), ["a", "b"]);
    /// # Ok::<(), laststone_base::ParseError>(())
    /// ```
    pub fn names(&self) -> Vec<&str> {
        self.ruleset().names()
    }

    /// Whether a move may split a position into several, or the game has an octal code.
    pub fn splits(&self) -> bool {
        self.ruleset().splits()
    }

    /// Whether it is played on a pair of heaps, as Wythoff's game is.
    pub fn has_pairs(&self) -> bool {
        self.ruleset().width() == Some(2)
    }

    /// Whether it is written as its moves, which are then told by what they leave.
    #[doc(hidden)]
    pub fn is_written(&self) -> bool {
        matches!(&self.0, Kind::Written(game) if !game.is_condition)
    }

    /// Whether each losing pair is listed once, with its smaller heap first.
    #[doc(hidden)]
    pub fn lists_pairs_once(&self) -> bool {
        self.0 == Kind::Wythoff
    }
}
