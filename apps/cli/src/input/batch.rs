//! Positions, one a line, read in chunks so that they can share a table.

use std::ops::Range;

use laststone_host::Heap;

use super::fields::{self, Commas};
use super::lines::Lines;
use super::text::{fold, quoted};
use crate::failure::{Failure, Result};

const MAX_HEAPS: u64 = 1_000_000;
/// A chunk ends once its heaps take this many words, which bounds its memory.
const CHUNK_WORDS: u64 = 1 << 16;

pub struct Batch<'a> {
    lines: Lines<'a>,
    heaps: Vec<Heap>,
    /// The number of each line of the chunk, and where its heaps are.
    rows: Vec<(u64, Range<usize>)>,
    header: Option<String>,
    commas: Commas,
    has_rows: bool,
}

impl<'a> Batch<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self {
            lines,
            heaps: Vec::new(),
            rows: Vec::new(),
            header: None,
            commas: Commas::MayGroup,
            has_rows: false,
        }
    }

    /// The positions of the chunk, each with the number of its line.
    pub fn positions(&self) -> impl Iterator<Item = (u64, &[Heap])> {
        self.rows
            .iter()
            .map(|(line, heaps)| (*line, &self.heaps[heaps.clone()]))
    }

    /// The first line, if it was passed over as a header.
    pub fn header(&self) -> Option<&str> {
        self.header.as_deref()
    }

    /// Reads what has arrived, and tells whether more may follow.
    ///
    /// After a failure the chunk holds the positions before the bad line.
    pub fn read_chunk(&mut self) -> Result<bool> {
        self.heaps.clear();
        self.rows.clear();
        let mut words = 0;
        while self.rows.is_empty() || (words < CHUNK_WORDS && self.lines.has_line()) {
            let number = self.lines.number() + 1;
            let Some(line) = self.lines.next()? else {
                return match &self.header {
                    Some(header) if !self.has_rows => Err(Failure::bad_input(format_args!(
                        "{header} is not a number, and no heap follows it"
                    ))),
                    _ => Ok(false),
                };
            };
            let at_line = |failure: Failure| failure.on_line(number);
            if is_remark(line) {
                continue;
            }
            if !self.has_rows && is_header(line).map_err(at_line)? {
                if self.header.is_some() {
                    let failure = Failure::bad_input(format_args!(
                        "{} is a second line of text above the heaps",
                        quoted(line)
                    ));
                    return Err(at_line(
                        failure.hint("keep one header line, or begin the others with '# '"),
                    ));
                }
                if line.contains(',') {
                    self.commas = Commas::Separate;
                }
                self.header = Some(format!("line {number}: {}", quoted(line)));
                continue;
            }
            let start = self.heaps.len();
            fields::numbers(line, self.commas, &mut self.heaps)
                .map_err(|error| at_line(error.into()))?;
            let heaps = &self.heaps[start..];
            if !heaps.is_empty() {
                check_count(heaps.len() as u64).map_err(at_line)?;
                words += heaps.iter().map(Heap::words).sum::<u64>();
                self.rows.push((number, start..self.heaps.len()));
                self.has_rows = true;
            }
        }
        Ok(true)
    }
}

pub fn check_count(heaps: u64) -> Result<()> {
    if heaps > MAX_HEAPS {
        return Err(Failure::limit("a position has at most 1,000,000 heaps"));
    }
    Ok(())
}

/// A comment, a Markdown fence, or Excel's note of the separator; but not an error cell such as `#N/A`.
#[inline]
fn is_remark(line: &str) -> bool {
    line == "#"
        || ["# ", "```", "sep="]
            .iter()
            .any(|start| line.starts_with(start))
}

/// Whether `line` names columns. One that begins with a digit, or is mostly digits, is a mistyped heap.
fn is_header(line: &str) -> Result<bool> {
    let line = fold(line).to_lowercase();
    let count = |kind: fn(char) -> bool| line.chars().filter(|&c| kind(c)).count();
    let first = line.chars().find(|&c| c.is_alphanumeric() || c == '#');
    if !first.is_some_and(char::is_alphabetic)
        || count(char::is_alphabetic) < count(char::is_numeric)
    {
        return Ok(false);
    }
    let cells: Vec<_> = line
        .split([',', ';', '\t'])
        .map(|cell| cell.trim_matches(['"', ' ']))
        .collect();
    let labels = ["id", "index", "no", "no.", "row", "case", "序号", "编号"];
    if cells.len() > 1 && (cells[0].is_empty() || cells.iter().any(|cell| labels.contains(cell))) {
        return Err(Failure::bad_input(
            "one column seems to number the rows, but every column would be read as a heap",
        )
        .hint("keep only the columns of heaps"));
    }
    Ok(true)
}
