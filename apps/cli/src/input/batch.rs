//! Positions, one a line, read in chunks so that they can share a table.

use std::ops::Range;

use laststone_host::Heap;

use super::fields::{self, Commas};
use super::lines::Lines;
use super::room::{self, Item};
use super::table::{self, Table};
use super::top::{self, Top};
use super::{number, warnings};
use crate::failure::{Failure, Result};

const MAX_HEAPS: u64 = 1_000_000;
/// A chunk ends once its heaps take this many words, which bounds its memory.
const CHUNK_WORDS: u64 = 1 << 13;

pub struct Batch<'a> {
    lines: Lines<'a>,
    layout: Layout<'a>,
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
    /// `columns` are those of `--column`.
    pub fn new(lines: Lines<'a>, columns: &'a [String]) -> Self {
        Self {
            lines,
            layout: Layout::Top(Top::new(columns)),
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
        let mut words = 0;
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
            let mut row = Row {
                start: self.heaps.len(),
                heaps: &mut self.heaps,
                words: 0,
                last_take: None,
            };
            match &mut self.layout {
                Layout::Table(table) if table.is_in_cell() || !is_filler(line) => {
                    table.read(line, &mut row)?
                }
                Layout::Plain if !is_filler(line) => read_heaps(line.trim(), &mut row)?,
                Layout::Top(top) => {
                    if let Some(top::Start { table, notes }) = top.read(number, line, &mut row)? {
                        self.layout = table.map_or(Layout::Plain, Layout::Table);
                        self.notes = notes;
                    }
                }
                _ => {}
            }
            if !row.is_empty() {
                words += row.words;
                self.rows
                    .push((number, row.start..row.heaps.len(), row.last_take));
            }
        }
        Ok(true)
    }
}

/// The position that is being read, at the end of the chunk's heaps.
pub struct Row<'a> {
    heaps: &'a mut Vec<Heap>,
    start: usize,
    words: u64,
    last_take: Option<u64>,
}

impl Row<'_> {
    #[inline]
    pub fn push(&mut self, heap: Heap) -> Result<()> {
        self.words += heap.words();
        self.heaps.push(heap);
        fields::check_size(self.words - self.len() as u64)?;
        check_count(self.len() as u64)
    }

    pub fn set_last_take(&mut self, cell: &str) -> Result<()> {
        let take = number::word(cell)?;
        laststone::Position::after_take(0, take)
            .map_err(|error| Failure::from(error).hint("leave the cell empty for an opening"))?;
        self.last_take = Some(take);
        Ok(())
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

#[inline]
pub fn read_heaps(text: &str, row: &mut Row) -> Result<()> {
    warnings::of_addition(text);
    fields::each_number(text, Commas::MayGroup, number::cell, |heap| row.push(heap))
}

#[inline]
pub fn check_count(heaps: u64) -> Result<()> {
    if heaps > MAX_HEAPS {
        return Err(Failure::limit("a position has at most 1,000,000 heaps"));
    }
    room::hold(Item::Heap, heaps as usize)
}

/// A blank line, a comment, a Markdown fence or rule, or Excel's note of the separator; but not an
/// error cell such as `#N/A`.
#[inline]
pub fn is_filler(line: &str) -> bool {
    if line.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let line = line.trim();
    let is_rule = line.contains("---") && line.chars().all(|c| "-|:+ ".contains(c));
    matches!(line, "" | "#")
        || is_rule
        || ["# ", "```", "sep="]
            .iter()
            .any(|start| line.starts_with(start))
}
