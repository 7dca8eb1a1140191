//! A module for each kind of game.

mod conditional;
pub(crate) mod infinite;
mod interval;
mod multiple;
mod octal;
mod subtraction;
mod wythoff;

pub(crate) use multiple::LAST_NIMBER as LAST_MULTIPLE_NIMBER;
pub(crate) use octal::can_split;
pub use subtraction::{Method, search_budget};

use crate::Game;
use crate::family::{Family, Form};
use crate::game::Kind;

impl Game {
    /// The game's family, with no tables yet.
    #[inline]
    pub(crate) fn family(&self, method: Method) -> Box<dyn Family> {
        match &self.0 {
            Kind::Subtraction(set) => {
                if let Some(interval) = interval::Interval::of(set) {
                    Box::new(interval)
                } else if let Some(infinite) = infinite::Infinite::of(set, method) {
                    Box::new(infinite)
                } else {
                    Box::new(subtraction::Subtraction::new(set, method))
                }
            }
            Kind::Conditional(condition) => conditional::family(condition, method),
            Kind::Nim => Box::new(interval::Interval::NIM),
            Kind::Multiple(k) => Box::new(multiple::Multiple::new(*k)),
            Kind::Octal(code) => Box::new(octal::Octal::new(*code)),
            Kind::Wythoff => Box::new(wythoff::Wythoff::default()),
        }
    }

    /// What a move is, in a sentence, unless the game is a set whose name says it.
    pub fn rules(&self) -> Option<String> {
        self.family(Method::Auto).rules()
    }

    pub(crate) fn form(&self) -> Form {
        self.family(Method::Auto).form()
    }
}
