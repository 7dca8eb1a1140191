//! The cells of a row of CSV, a line at a time, so that a row is read as soon as it has arrived.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::lines::MAX_LINE_BYTES;
use super::room::{Item, Room};
use crate::failure::{Failure, Result};

/// The first that a header has is its delimiter: a name may well have a comma in it.
const DELIMITERS: [char; 7] = ['\t', ';', ',', '|', '；', '，', '、'];

#[derive(Default)]
pub struct Cells {
    /// `None` if white space parts the cells.
    pub delimiter: Option<char>,
    /// Whether a quoted cell goes on in the next line.
    pub is_open: bool,
    reader: Box<Reader>,
    /// The cells end to end, and where each ends. Both are longer than what is in use.
    text: Vec<u8>,
    ends: Vec<usize>,
    len: usize,
    pub count: usize,
}

impl Cells {
    pub fn new(delimiter: Option<char>) -> Self {
        let byte = u8::try_from(delimiter.unwrap_or(' ')).unwrap_or(b',');
        Self {
            delimiter,
            reader: Box::new(ReaderBuilder::new().delimiter(byte).build()),
            ..Self::default()
        }
    }

    /// Reads `line`, which is not empty unless a cell is open, and tells whether it ends a row.
    pub fn split(&mut self, line: &str) -> bool {
        if !self.is_open {
            (self.len, self.count) = (0, 0);
        }
        match self.delimiter {
            None => self.feed(&itertools::join(line.split_whitespace(), " ")),
            Some(wide) if !wide.is_ascii() => self.feed(&line.replace(wide, ",")),
            Some(_) => self.feed(line),
        }
        self.feed("\n");
        !self.is_open
    }

    fn feed(&mut self, text: &str) {
        let mut bytes = text.as_bytes();
        // The reader takes no bytes for the end of the input.
        while !bytes.is_empty() {
            let (text, ends) = (&mut self.text[self.len..], &mut self.ends[self.count..]);
            let (result, read, len, count) = self.reader.read_record(bytes, text, ends);
            (bytes, self.len, self.count) = (&bytes[read..], self.len + len, self.count + count);
            match result {
                ReadRecordResult::OutputFull => self.text.resize(2 * self.len + 64, 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.count + 8, 0),
                result => self.is_open = result != ReadRecordResult::Record,
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.ends[..self.count].iter().scan(0, |start, &end| {
            let cell = &self.text[std::mem::replace(start, end)..end];
            str::from_utf8(cell).ok().map(bare)
        })
    }

    /// Bounds a quoted cell that goes on from line to line.
    pub fn check_open(&self, room: &Room) -> Result<()> {
        match self.len + self.count {
            bytes @ ..=MAX_LINE_BYTES => room.hold(Item::KeptByte, bytes),
            _ => self.end(),
        }
    }

    /// There are no more lines.
    pub fn end(&self) -> Result<()> {
        match self.is_open {
            true => Err(Failure::bad_input("a quote is not closed")),
            false => Ok(()),
        }
    }
}

pub fn delimiter(line: &str) -> Option<char> {
    let is_unquoted = |c: &char| line.split('"').step_by(2).any(|part| part.contains(*c));
    DELIMITERS.into_iter().find(is_unquoted)
}

/// `cell` without what people put around one.
pub fn bare(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || "\"',“”".contains(c));
    // A row may be in brackets as a whole, but `size (n)` keeps its own.
    let is_bracket = |c| "()[]{}".contains(c);
    match cell.trim_matches(is_bracket) {
        inside if inside.contains(is_bracket) => cell,
        inside => inside.trim(),
    }
}
