//! A game as the toy knows it: its words, where it may start, and a player that says which moves
//! are legal and which one wins.

mod built_in;
mod change;

pub(crate) use built_in::BUILT_IN;
pub(crate) use change::Change;

use crate::display::Display;
use core::{array, iter};

/// The game of `--game`, around its exported player.
pub(crate) static OWN: Option<&Game> = include!(concat!(env!("OUT_DIR"), "/own.rs"));

/// A game's numbers, and then zeros. Its heaps come first. Any others, such as a parameter or a
/// limit that the last take has set, are its *notes*.
pub type Position = [u8; 3];

/// The most moves that a position may have.
pub const MOST_MOVES: usize = 128;

#[derive(Debug)]
pub(crate) struct Game {
    /// The 5x5 LEDs rest on its first letter, so those differ.
    pub(crate) name: &'static str,
    pub(crate) rule: &'static str,
    pub(crate) goal: &'static str,
    pub(crate) is_misere: bool,
    /// One for each number that is shown. The rest start at zero.
    pub(crate) letters: &'static [&'static str],
    pub(crate) heaps: usize,
    /// Until another is chosen.
    pub(crate) start: Position,
    /// Asked only within [`Display::largest_start`].
    pub(crate) can_start: fn(Position) -> bool,
    /// `Iterator::any` over the positions that a move may leave.
    pub(crate) any_move: fn(Position, &mut dyn FnMut(Position) -> bool) -> bool,
    pub(crate) best_move: fn(Position) -> Option<Position>,
}

impl Game {
    pub(crate) fn is_over(&self, position: Position) -> bool {
        !(self.any_move)(position, &mut |_| true)
    }

    pub(crate) fn shown<'a>(&self, position: &'a Position) -> &'a [u8] {
        &position[..self.letters.len()]
    }

    /// The starts that lie, number by number, from `low` to `high`.
    pub(crate) fn starts(
        &self,
        display: Display,
        low: Position,
        high: Position,
    ) -> impl Iterator<Item = Position> {
        let most = display.largest_start(self.heaps, self.letters.len());
        let high: Position = array::from_fn(|number| high[number].min(most[number]));
        let first = Some(low).filter(|_| (0..3).all(|number| low[number] <= high[number]));
        // An odometer takes far less flash than nested iterators.
        let all = iter::successors(first, move |&(mut next)| {
            let number = (0..3).rfind(|&number| next[number] < high[number])?;
            next[number] += 1;
            next[number + 1..].copy_from_slice(&low[number + 1..]);
            Some(next)
        });
        all.filter(|&start| (self.can_start)(start))
    }
}
