//! Positions, one a line, read in chunks so that they can share a table.

use std::ops::Range;

use laststone_host::Heap;

pub use super::header::Wanted;
use super::lines::{Lines, is_filler};
use super::row::{Row, read_commented, read_heaps, refuse_gaps};
use super::table::{self, Table};
use super::top::{self, Top};
use crate::failure::Result;

/// A chunk ends once its heaps take this many words, which bounds its memory.
const CHUNK_WORDS: u64 = 1 << 13;

pub struct Batch<'a> {
    lines: Lines<'a>,
    layout: Layout<'a>,
    is_one_position: bool,
    heaps: Vec<Heap>,
    rows: Vec<(u64, Range<usize>, Option<u64>)>,
    notes: Vec<String>,
}

enum Layout<'a> {
    /// No row has come yet.
    Top(Top<'a>),
    Table(Table),
    /// There is no header, and a line has any number of heaps.
    Plain,
}

impl Layout<'_> {
    #[inline]
    fn takes_lone_numbers(&self) -> bool {
        match self {
            Self::Top(_) => false,
            Self::Table(table) => table.is_sum() && !table.is_in_cell(),
            Self::Plain => true,
        }
    }
}

/// What a line of a batch asks about.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub line: u64,
    pub heaps: &'a [Heap],
    pub last_take: Option<u64>,
}

impl<'a> Batch<'a> {
    pub fn new(lines: Lines<'a>, wanted: &'a Wanted) -> Self {
        Self {
            lines,
            layout: Layout::Top(Top::new(wanted)),
            is_one_position: wanted.is_one_position,
            heaps: Vec::new(),
            rows: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The positions of the chunk.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> + Clone {
        self.rows.iter().map(|(line, heaps, last_take)| Entry {
            line: *line,
            heaps: &self.heaps[heaps.clone()],
            last_take: *last_take,
        })
    }

    /// What was passed over or picked, once.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Reads what has arrived, and tells whether more may follow.
    ///
    /// After a failure the chunk holds the positions before the bad line.
    pub fn read_chunk(&mut self) -> Result<bool> {
        self.fill().map_err(|failure| self.lines.locate(failure))
    }

    fn fill(&mut self) -> Result<bool> {
        self.heaps.clear();
        self.rows.clear();
        let (mut words, room) = (0, &self.lines.input.room);
        while words < CHUNK_WORDS {
            let number = self.lines.number() + 1;
            if self.layout.takes_lone_numbers()
                && let Some(heap) = self.lines.next_digits()
            {
                self.rows
                    .push((number, self.heaps.len()..self.heaps.len() + 1, None));
                self.heaps.push(heap.into());
                words += 1;
                continue;
            }
            if !self.rows.is_empty() && !self.lines.has_line() {
                break;
            }
            let Some(line) = self.lines.next_row()? else {
                return match &mut self.layout {
                    Layout::Top(top) => top.end().map(|()| false),
                    Layout::Table(table) if table.is_in_cell() => Err(table::unclosed()),
                    _ => Ok(false),
                };
            };
            let mut row = Row::after(&mut self.heaps, room);
            match &mut self.layout {
                Layout::Table(table) if table.is_in_cell() => table.read(line, &mut row)?,
                Layout::Table(table) if !is_filler(line) => {
                    read_commented(line, &mut row, |line, row| table.read(line, row))?;
                }
                Layout::Plain if !is_filler(line) => {
                    read_commented(line.trim(), &mut row, read_heaps)?;
                }
                Layout::Top(top) => {
                    if let Some(top::Start { table, notes }) = top.read(number, line, &mut row)? {
                        self.layout = table.map_or(Layout::Plain, Layout::Table);
                        self.notes = notes;
                    }
                }
                _ => {}
            }
            if !row.is_empty() {
                if self.is_one_position {
                    refuse_gaps(line)?;
                }
                words += row.words;
                self.rows.push((number, row.places(), row.last_take));
            }
        }
        Ok(true)
    }
}
