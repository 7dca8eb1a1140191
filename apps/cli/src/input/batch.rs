//! Positions, one a line, read in chunks so that they can share a table.

use std::ops::Range;

use laststone_host::Heap;

use super::lines::Lines;
use super::roles::Wanted;
use super::row::Row;
use super::table::Table;
use super::top;
use crate::failure::Result;

/// A chunk ends once its heaps take this many words, which bounds its memory.
const CHUNK_WORDS: u64 = 1 << 13;

#[derive(Default)]
pub struct Chunk {
    /// What was passed over or picked.
    pub notes: Vec<String>,
    heaps: Vec<Heap>,
    rows: Vec<(u64, Range<usize>, Option<u64>)>,
}

/// Gives `each` the positions of `lines`, as many at a time as have arrived. Those before a bad
/// line come before its failure.
pub fn read(
    mut lines: Lines,
    wanted: &Wanted,
    mut each: impl FnMut(&Chunk) -> Result<()>,
) -> Result<()> {
    let (mut chunk, mut table) = (Chunk::default(), None);
    loop {
        let has_more = chunk.fill(&mut lines, &mut table, wanted);
        each(&chunk)?;
        if !has_more.map_err(|failure| failure.on_line(lines.number))? {
            return Ok(());
        }
    }
}

impl Chunk {
    /// Each line's number, its heaps, and its last take.
    pub fn positions(&self) -> impl Iterator<Item = (u64, &[Heap], Option<u64>)> + Clone {
        (self.rows.iter()).map(|(line, heaps, take)| (*line, &self.heaps[heaps.clone()], *take))
    }

    /// Reads what has arrived, and tells whether more may follow.
    fn fill(
        &mut self,
        lines: &mut Lines,
        table: &mut Option<Table>,
        wanted: &Wanted,
    ) -> Result<bool> {
        self.notes.clear();
        self.heaps.clear();
        self.rows.clear();
        let (mut words, room) = (0, &lines.input.room);
        while words < CHUNK_WORDS {
            let mut row = Row::after(&mut self.heaps, room);
            if table.as_ref().is_some_and(Table::takes_lone_numbers)
                && let Some(heap) = lines.next_digits()
            {
                row.push(heap.into())?;
            } else if !self.rows.is_empty() && !lines.has_line() {
                break;
            } else if let Some(table) = table {
                match lines.next()? {
                    Some((_, line)) => table.read(line, &mut row)?,
                    None => return table.cells.end().map(|()| false),
                }
            } else {
                *table = Some(top::read(lines, wanted, &mut row, &mut self.notes)?);
            }
            if row.len() > 0 {
                words += row.words;
                self.rows.push((lines.number, row.places(), row.last_take));
            }
        }
        Ok(true)
    }
}
