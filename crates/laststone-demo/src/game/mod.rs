//! A game as the toy knows it: its words, where it may start, and a player that says which moves
//! are legal and which one wins.

mod built_in;
mod change;

pub(crate) use built_in::BUILT_IN;
pub(crate) use change::{Change, Figures};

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

    pub(crate) fn figures(&self, position: Position) -> Figures {
        Figures(position, self.letters.len())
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

    /// The start nearest to `wanted` that has the same numbers up to `number`.
    pub(crate) fn start_near(
        &self,
        display: Display,
        wanted: Position,
        number: usize,
    ) -> Option<Position> {
        let distance = |start: &Position| -> u32 {
            let apart = start.iter().zip(wanted).map(|(a, b)| a.abs_diff(b));
            apart.map(u32::from).sum()
        };
        self.starts_like(display, wanted, number)
            .min_by_key(distance)
    }

    /// What `number` can be, after the numbers of `start` that come before it.
    pub(crate) fn values(
        &self,
        display: Display,
        mut start: Position,
        number: usize,
    ) -> impl Iterator<Item = u8> {
        let most = display.largest_start(self.heaps, self.letters.len());
        (0..=most[number]).filter(move |&value| {
            start[number] = value;
            self.starts_like(display, start, number).next().is_some()
        })
    }

    fn starts_like(
        &self,
        display: Display,
        start: Position,
        number: usize,
    ) -> impl Iterator<Item = Position> {
        let (mut low, mut high) = (start, start);
        low[number + 1..].fill(0);
        high[number + 1..].fill(u8::MAX);
        self.starts(display, low, high)
    }
}
