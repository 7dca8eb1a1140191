//! The lines above a batch's first position: titles, and then a header.
//!
//! A line that is no row is passed over only if a header follows it, so a mistyped heap is never
//! lost.

use super::header::{Header, Wanted};
use super::lines::is_filler;
use super::number;
use super::room::{self, Item};
use super::row::{Row, read_commented, read_heaps};
use super::table::Table;
use super::text::quoted;
use crate::failure::{Failure, Result};

pub const MAX_LINES: usize = 20;

pub struct Top<'a> {
    wanted: &'a Wanted,
    /// Each line so far, with its number.
    lines: Vec<(u64, String)>,
    /// Which of them is the header, unless a later one is.
    header: Option<usize>,
    is_after_gap: bool,
    /// Why the first line after the header is no row.
    fault: Option<Failure>,
}

/// How the rows are read, now that the first has come.
pub struct Start {
    pub table: Option<Table>,
    pub notes: Vec<String>,
}

impl<'a> Top<'a> {
    pub fn new(wanted: &'a Wanted) -> Self {
        Self {
            wanted,
            lines: Vec::new(),
            header: None,
            is_after_gap: false,
            fault: None,
        }
    }

    /// Reads `line` into `row` if it is the first position.
    pub fn read(&mut self, number: u64, line: &str, row: &mut Row) -> Result<Option<Start>> {
        if is_filler(line)
            || line
                .chars()
                .all(|c| c.is_whitespace() || ",;\"".contains(c))
        {
            self.is_after_gap = true;
            return Ok(None);
        }
        if line.contains(char::is_alphabetic) || !self.wanted.columns.is_empty() {
            row.room.hold(Item::Column, room::fields(line))?;
        }
        let is_after_gap = std::mem::take(&mut self.is_after_gap);
        if self.is_header(line, is_after_gap) {
            (self.header, self.fault) = (Some(self.lines.len()), None);
        } else {
            match read_commented(line, row, |line, row| self.first_row(line, row)) {
                Ok(None | Some(None)) if row.is_empty() => return Ok(None),
                Ok(table) => {
                    let table = table.flatten();
                    return self
                        .fault
                        .take()
                        .map_or_else(|| Ok(Some(self.start(table))), Err);
                }
                Err(failure) => {
                    row.clear();
                    let may_be_title = failure.is_bad_input() && may_be_title(line.trim());
                    let fault = self.fault.take().unwrap_or(failure.on_line(number));
                    if !may_be_title {
                        return Err(fault);
                    }
                    self.fault = Some(fault);
                }
            }
        }
        let kept: usize = self.lines.iter().map(|(_, line)| line.len()).sum();
        row.room.hold(Item::KeptByte, kept + line.len())?;
        self.lines.push((number, line.into()));
        if self.lines.len() > MAX_LINES {
            self.end()?;
        }
        Ok(None)
    }

    /// There are no more lines, or too many.
    pub fn end(&mut self) -> Result<()> {
        match (self.fault.take(), self.lines.last()) {
            (Some(fault), _) => Err(fault),
            (None, Some((number, line))) => {
                let cause = format!(
                    "{} is not a number, and no heap follows it",
                    quoted(line.trim())
                );
                Err(Failure::bad_input(cause).on_line(*number))
            }
            (None, None) => Ok(()),
        }
    }

    fn header(&self) -> Option<Header> {
        Header::split(&self.lines[self.header?].1)
    }

    fn is_header(&self, line: &str, is_after_gap: bool) -> bool {
        // The look at its letters spares a line of a million heaps from being split.
        let Some(header) = line
            .contains(char::is_alphabetic)
            .then(|| Header::split(line))
            .flatten()
        else {
            return false;
        };
        let is_wanted = |header: &Header| {
            self.wanted
                .columns
                .iter()
                .any(|name| !number::is_digits(name) && header.has(name))
        };
        match self.header() {
            _ if is_wanted(&header) => true,
            Some(above) if is_wanted(&above) && above.names.len() > 1 => false,
            Some(above) => header.is_names() && header.outranks(&above, is_after_gap),
            None => header.is_names(),
        }
    }

    fn first_row(&self, line: &str, row: &mut Row) -> Result<Option<Table>> {
        let header = match (
            self.header(),
            self.wanted
                .columns
                .iter()
                .find(|name| !number::is_digits(name)),
        ) {
            (Some(header), _) => {
                let picks = self.wanted.picks(&header);
                header.fit(line, picks)
            }
            (None, Some(name)) => {
                let cause = format!("there is no header to name a column {}", quoted(name));
                return Err(Failure::bad_input(cause).hint("--column also takes a number from 1"));
            }
            (None, None) if !self.wanted.columns.is_empty() => Header::numbered(line),
            (None, None) => {
                return read_heaps(line.trim(), row).map(|()| None);
            }
        };
        let at_header = |failure: Failure| match self.header {
            Some(at) => failure.on_line(self.lines[at].0),
            None => failure,
        };
        let mut table = Table::new(header, self.wanted).map_err(at_header)?;
        table.read(line, row)?;
        Ok(Some(table))
    }

    fn start(&self, table: Option<Table>) -> Start {
        let passed = self.lines.iter().enumerate().map(|(at, (number, line))| {
            let kind = if Some(at) == self.header {
                "header"
            } else {
                "title"
            };
            format!(
                "line {number}: {} was passed over as a {kind}",
                quoted(line.trim())
            )
        });
        let columns = table
            .as_ref()
            .filter(|_| self.wanted.columns.is_empty())
            .and_then(|table| table.note(self.wanted));
        Start {
            notes: passed.chain(columns).collect(),
            table,
        }
    }
}

/// A lone mistyped number is refused at once, without waiting for the next line.
fn may_be_title(line: &str) -> bool {
    !line.starts_with(char::is_numeric)
        || line.contains(char::is_whitespace)
        || number::is_date(line.trim_end_matches([',', ';']))
}
