//! The heaps of one position as they are read, and the limits on them.

use std::ops::Range;

use laststone_host::Heap;

use super::cells::bare;
use super::fields::{self, Commas};
use super::lines::uncommented;
use super::number;
use super::room::{Item, Room};
use super::text::fold;
use crate::failure::{Failure, Result};

const MAX_HEAPS: u64 = 1_000_000;

/// The position that is being read, at the end of the chunk's heaps.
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

    /// Where its heaps are among the chunk's.
    #[inline]
    pub fn places(&self) -> Range<usize> {
        self.start..self.heaps.len()
    }

    #[inline]
    pub fn push(&mut self, heap: Heap) -> Result<()> {
        self.words += heap.words();
        self.heaps.push(heap);
        fields::check_size(self.words - self.len() as u64)?;
        check_count(self.len() as u64, self.room)
    }

    pub fn set_last_take(&mut self, cell: &str) -> Result<()> {
        let take = number::word(cell)?;
        laststone::Position::after_take(0, take)
            .map_err(|error| Failure::from(error).hint("leave the cell empty for an opening"))?;
        self.last_take = Some(take);
        Ok(())
    }

    /// Puts the heap `order[i]` in place `i`.
    pub fn reorder(&mut self, order: &[usize]) {
        let read = self.heaps.split_off(self.start);
        self.heaps.extend(order.iter().map(|&at| read[at].clone()));
    }

    pub fn clear(&mut self) {
        self.heaps.truncate(self.start);
        (self.words, self.last_take) = (0, None);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.heaps.len() - self.start
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// Reads `line`, and if that fails, the part before its comment. So a cell of words may have a `#`.
#[inline]
pub fn read_commented<T>(
    line: &str,
    row: &mut Row,
    mut read: impl FnMut(&str, &mut Row) -> Result<T>,
) -> Result<Option<T>> {
    read(line, row).map(Some).or_else(|failure| {
        let before = uncommented(line);
        if before.len() == line.len() {
            return Err(failure);
        }
        row.clear();
        (!before.is_empty()).then(|| read(before, row)).transpose()
    })
}

#[inline]
pub fn read_heaps(text: &str, row: &mut Row) -> Result<()> {
    fields::each_number(text, Commas::MayGroup, number::cell, |heap| row.push(heap))
}

/// An empty cell is no heap, so the heaps after it would each move down one place.
pub fn refuse_gaps(line: &str) -> Result<()> {
    let line = fold(uncommented(line));
    let cells = line
        .trim_matches([' ', '|'])
        .split([',', ';', '\t', '|'])
        .map(bare);
    let mut after_gap = cells.skip_while(|cell| !cell.is_empty());
    match after_gap.any(|cell| cell.starts_with(char::is_numeric)) {
        true => Err(Failure::bad_input(
            "a cell is empty, and in this game every heap has its place",
        )
        .hint("write 0 for an empty heap")),
        false => Ok(()),
    }
}

#[inline]
pub fn check_count(heaps: u64, room: &Room) -> Result<()> {
    if heaps > MAX_HEAPS {
        return Err(Failure::limit("a position has at most 1,000,000 heaps"));
    }
    room.hold(Item::Heap, heaps as usize)
}
