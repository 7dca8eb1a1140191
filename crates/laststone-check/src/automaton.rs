//! Finite automata that read several numbers side by side, highest digit first.

use std::sync::Arc;

use laststone_base::memory::Buffer;

use crate::System;

/// The name of one of the numbers that an automaton reads.
pub type Track = usize;

/// The state from which nothing is accepted. Every automaton has it.
pub const DEAD: u32 = 0;

/// A set of tuples of natural numbers, as the minimal automaton that accepts their spellings.
///
/// A *letter* is one digit of every track, read as a number in which the first track counts most.
/// Leading zeros change nothing, and what spells no number is never accepted.
#[derive(Clone)]
pub struct Automaton {
    pub(super) system: System,
    pub(super) tracks: Vec<Track>,
    pub(super) start: u32,
    pub(super) table: Arc<Table>,
}

pub(super) struct Table {
    pub letters: usize,
    /// A row for each state.
    pub next: Buffer<u32>,
    pub accepts: Buffer<bool>,
}

/// States are numbered in the order in which they are reached, so equal sets have equal tables.
impl PartialEq for Automaton {
    fn eq(&self, other: &Self) -> bool {
        let (own, other_table) = (&self.table, &other.table);
        (self.system, &self.tracks) == (other.system, &other.tracks)
            && own.next[..] == other_table.next[..]
            && own.accepts[..] == other_table.accepts[..]
    }
}

impl Automaton {
    pub fn system(&self) -> System {
        self.system
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn start(&self) -> u32 {
        self.start
    }

    /// How many states there are, with the dead one.
    pub fn states(&self) -> usize {
        self.table.accepts.len()
    }

    /// The state that each letter leads to.
    #[inline]
    pub fn row(&self, state: u32) -> &[u32] {
        let letters = self.table.letters;
        &self.table.next[state as usize * letters..][..letters]
    }

    pub fn letters(&self) -> usize {
        self.table.letters
    }

    pub fn accepts(&self, state: u32) -> bool {
        self.table.accepts[state as usize]
    }

    pub fn is_empty(&self) -> bool {
        self.start == DEAD
    }

    /// The same set, with other names for its tracks. They must all differ.
    pub fn renamed(&self, tracks: Vec<Track>) -> Self {
        assert_eq!(tracks.len(), self.tracks.len());
        Self {
            tracks,
            ..self.clone()
        }
    }

    /// What a digit of `track` counts in a letter; 0 if it does not read that track.
    pub fn weight(&self, track: Track) -> usize {
        let place = self.tracks.iter().rev().position(|&own| own == track);
        place.map_or(0, |place| self.system.radix().pow(place as u32))
    }

    /// Its own letter for each letter of `tracks`, with 0 on any other track.
    pub fn letters_of(&self, tracks: &[Track]) -> Vec<usize> {
        let weights = tracks.iter().map(|&track| self.weight(track));
        per_letter(self.system, weights, |weight, digit| weight * digit)
    }
}

/// For each letter, the sum of what `worth` gives for each of the `tracks` and its digit.
pub fn per_letter<T: Copy, N: Copy + Default + std::ops::Add<Output = N>>(
    system: System,
    tracks: impl IntoIterator<Item = T>,
    worth: impl Fn(T, usize) -> N,
) -> Vec<N> {
    let worth = &worth;
    tracks.into_iter().fold(vec![N::default()], |sums, track| {
        let longer = |sum: N| (0..system.radix()).map(move |digit| sum + worth(track, digit));
        sums.into_iter().flat_map(longer).collect()
    })
}
