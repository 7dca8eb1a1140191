//! The heaps of one position as they are read, and the limits on them.

use std::ops::Range;

use laststone_host::Heap;

use super::fields::{self, Commas};
use super::lines::uncommented;
use super::number;
use super::room::{Item, Room};
use crate::failure::{Failure, Result};

const MAX_HEAPS: u64 = 1_000_000;

/// The position that is being read, at the end of a list of heaps.
pub struct Row<'a> {
    heaps: &'a mut Vec<Heap>,
    start: usize,
    pub room: &'a Room,
    /// The memory that its heaps take.
    pub words: u64,
    pub last_take: Option<u64>,
}

impl<'a> Row<'a> {
    #[inline]
    pub fn after(heaps: &'a mut Vec<Heap>, room: &'a Room) -> Self {
        Self {
            start: heaps.len(),
            heaps,
            room,
            words: 0,
            last_take: None,
        }
    }

    /// Where its heaps are in the list.
    #[inline]
    pub fn places(&self) -> Range<usize> {
        self.start..self.heaps.len()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.heaps.len() - self.start
    }

    #[inline]
    pub fn push(&mut self, heap: Heap) -> Result<()> {
        self.words += heap.words();
        self.heaps.push(heap);
        fields::check_size(self.words - self.len() as u64)?;
        check_count(self.len() as u64, self.room)
    }

    /// Adds all the numbers of `text`.
    #[inline]
    pub fn read(&mut self, text: &str) -> Result<()> {
        fields::each_number(text, Commas::MayGroup, number::cell, |heap| self.push(heap))
    }

    /// Reads `line`, and if that fails, the part before its comment. So a cell of words may have a
    /// `#`. It gives `None` for a line that is all comment.
    #[inline]
    pub fn read_commented<T>(
        &mut self,
        line: &str,
        mut read: impl FnMut(&str, &mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        read(line, self).map(Some).or_else(|failure| {
            self.heaps.truncate(self.start);
            (self.words, self.last_take) = (0, None);
            match uncommented(line) {
                before if before.len() == line.len() => Err(failure),
                "" => Ok(None),
                before => read(before, self).map(Some),
            }
        })
    }

    /// Puts the heap `order[i]` in place `i`.
    pub fn reorder(&mut self, order: &[usize]) {
        let read = self.heaps.split_off(self.start);
        self.heaps.extend(order.iter().map(|&at| read[at].clone()));
    }
}

#[inline]
pub fn check_count(heaps: u64, room: &Room) -> Result<()> {
    if heaps > MAX_HEAPS {
        return Err(Failure::limit("a position has at most 1,000,000 heaps"));
    }
    room.hold(Item::Heap, heaps as usize)
}
