//! Every choice of method. A question goes through three steps:
//!
//! 1. `reduce` gives a game's parameters their values, and replaces a written game by the built-in
//!    one that it is.
//! 2. `plan` names the solver of what remains: a theorem, a kernel, or the general one.
//! 3. Where that is slow or refuses, `race` looks for a proof to answer in its place.
//!
//! A `Slot` keeps what has been worked out of one game.

mod plan;
mod proofs;
mod race;
mod reduce;
mod slot;

use laststone_rules::Game;
use smallvec::SmallVec;

pub use self::plan::{Plan, misere};
pub use self::proofs::with_tables;
pub use self::race::race;
pub use self::reduce::{Positions, Reduced};
pub use self::slot::{Located, SEVERAL_HEAPS, Slot};
use crate::misere::Misere;
use crate::solvers::Method;

/// The most games whose tables are kept. Each value of a parameter makes another.
const MOST_SLOTS: usize = 64;

#[derive(Default)]
pub struct Planner {
    pub method: Method,
    /// The game that was asked about last comes first.
    slots: SmallVec<[Slot; 1]>,
    /// Misère play of the games of the last sum, unless a slot has that.
    sums: Option<Box<Misere>>,
}

impl Planner {
    /// The slot of `game`, which is added at its first question.
    #[inline(always)]
    pub fn slot(&mut self, game: &Game) -> &mut Slot {
        if self.slots.first().is_none_or(|slot| slot.game != *game) {
            self.bring_first(game);
        }
        &mut self.slots[0]
    }

    fn bring_first(&mut self, game: &Game) {
        let found = self.slots.iter().position(|slot| slot.game == *game);
        let place = found.unwrap_or_else(|| {
            self.slots.truncate(MOST_SLOTS - 1);
            self.slots.push(Slot::new(game.clone(), self.method));
            self.slots.len() - 1
        });
        if place > 0 {
            self.slots[..=place].rotate_right(1);
        }
    }

    pub fn games(&self) -> impl ExactSizeIterator<Item = &Game> {
        self.slots.iter().map(|slot| &slot.game)
    }

    /// The solver of misère sums of `games`. Each set of games has a quotient of its own, and that
    /// of one game alone is shared with its single heaps.
    pub fn misere(&mut self, games: &[&Game]) -> &mut Misere {
        if let [game] = games
            && self.slot(game).misere().is_some()
        {
            return self.slots[0].misere().expect("it has just been made");
        }
        let games = || games.iter().copied();
        self.sums.take_if(|old| !old.games.iter().eq(games()));
        let new = || Box::new(misere(games().cloned().collect(), self.method));
        self.sums.get_or_insert_with(new)
    }

    /// Gives up every table.
    pub fn drop_tables(&mut self) {
        self.slots.iter_mut().for_each(Slot::drop_tables);
        self.sums = None;
    }
}
