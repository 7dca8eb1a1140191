//! A sliding stretch of a sequence, packed into words, whose windows compare a word at a time.

use std::marker::PhantomData;

use laststone::SubtractionSet;
use laststone_base::memory::filled;
use laststone_base::{Resources, Result};
use serde::{Deserialize, Serialize};

use super::streams::Stream;

/// The sizes of a [`Frame`].
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The words of a window: enough heaps to decide all later ones.
    pub(super) window: usize,
    /// The heaps by which a frame slides, a whole number of words.
    pub(super) stride: usize,
}

/// Two strides and a window of heaps. Offsets count heaps from `first`.
pub(super) struct Frame<S> {
    pub(super) first: u64,
    pub(super) layout: Layout,
    words: Vec<u64>,
    source: PhantomData<S>,
}

/// The start of a frame, which decides the rest of it and all later heaps. This is a stored format.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Seed {
    first: u64,
    words: Vec<u64>,
}

impl<S: Stream> Frame<S> {
    pub(super) fn bytes(layout: Layout) -> u64 {
        8 * Self::words(layout) as u64
    }

    fn words(layout: Layout) -> usize {
        2 * layout.stride / S::LANES + layout.window
    }

    pub(super) fn blank(layout: Layout) -> Result<Self> {
        Ok(Self {
            first: 0,
            layout,
            words: filled(Self::words(layout), 0)?,
            source: PhantomData,
        })
    }

    /// The frame that grows from `seed`, by default that at heap 0, and the source that feeds it.
    pub(super) fn start(
        set: SubtractionSet,
        layout: Layout,
        seed: &Seed,
        resources: &Resources,
    ) -> Result<(Self, S)> {
        let (mut frame, mut source) = (Self::blank(layout)?, S::new(set, resources)?);
        let (known, rest) = frame.words.split_at_mut(seed.words.len());
        known.copy_from_slice(&seed.words);
        source.follow(set, known);
        source.fill_words(rest);
        frame.first = seed.first;
        Ok((frame, source))
    }

    pub(super) fn seed(&self) -> Seed {
        Seed {
            first: self.first,
            words: self.words[..self.layout.window.next_multiple_of(S::BITS)].to_vec(),
        }
    }

    pub(super) fn slide(&mut self, source: &mut S) {
        let step = self.layout.stride / S::LANES;
        self.words.copy_within(step.., 0);
        source.fill_words(&mut self.words[step + self.layout.window..]);
        self.first += self.layout.stride as u64;
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.first = other.first;
        self.words.copy_from_slice(&other.words);
    }

    /// The word of heaps that starts at `offset`.
    pub(super) fn word(&self, offset: usize) -> u64 {
        let (index, shift) = (offset / S::LANES, offset % S::LANES * S::BITS);
        let above = self.words.get(index + 1).copied().unwrap_or(0);
        ((u128::from(above) << 64 | u128::from(self.words[index])) >> shift) as u64
    }

    /// The words of the window at `offset`.
    pub(super) fn window(&self, offset: usize) -> impl Iterator<Item = u64> {
        (0..self.layout.window).map(move |word| self.word(offset + word * S::LANES))
    }

    /// If the window at `offset` equals `other`'s at `other_offset`, which is no smaller: the least
    /// offset from which the two frames agree all the way up to those windows.
    pub(super) fn agrees_from(
        &self,
        offset: usize,
        other: &Self,
        other_offset: usize,
    ) -> Option<usize> {
        if !self.window(offset).eq(other.window(other_offset)) {
            return None;
        }
        let (lead, mut from) = (other_offset - offset, offset);
        while from > 0 {
            from = from.saturating_sub(S::LANES);
            let difference = self.word(from) ^ other.word(from + lead);
            if difference != 0 {
                return Some(from + difference.ilog2() as usize / S::BITS + 1);
            }
        }
        Some(0)
    }
}
