//! Lines of text from a file or a pipe, with any line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Decoder, UTF_8};

use super::Input;
use super::room::{self, Item};
use crate::failure::{Failure, Result};

/// Room for a million heaps of 20 digits.
pub const MAX_LINE_BYTES: usize = 32_000_000;
pub const TITLE_HINT: &str = "a title needs a # before it";
const BUFFER_BYTES: usize = 1 << 17;
/// Ctrl-Z, with which DOS programs end a file.
const END_MARK: char = '\u{1a}';

pub struct Lines<'a> {
    pub input: &'a Input,
    reader: BufReader<Box<dyn Read + 'a>>,
    /// Its name in errors.
    source: String,
    /// It takes what has arrived, however little, so a typed line never waits for the next. `None`
    /// at the end.
    decoder: Option<Decoder>,
    /// What is decoded. The next line begins at `start`.
    text: String,
    start: usize,
    /// Of the line that was read last, from 1.
    pub number: u64,
    after_return: bool,
}

impl Input {
    pub fn lines<'a>(&'a self, reader: impl Read + 'a, source: &str) -> Lines<'a> {
        Lines {
            input: self,
            reader: BufReader::with_capacity(BUFFER_BYTES, Box::new(reader)),
            source: source.into(),
            // A byte order mark overrules the encoding.
            decoder: Some(self.encoding.unwrap_or(UTF_8).new_decoder()),
            text: String::new(),
            start: 0,
            number: 0,
            after_return: false,
        }
    }

    pub fn stdin(&self) -> Lines<'_> {
        self.lines(io::stdin().lock(), "standard input")
    }

    /// The file at `path`, or standard input for `-`.
    pub fn open(&self, path: &Path) -> Result<Lines<'_>> {
        if path.as_os_str() == "-" {
            return Ok(self.stdin());
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Failure::io("read", &name, error))?;
        Ok(self.lines(file, &name))
    }
}

impl Lines<'_> {
    /// Whether the next line has arrived already, so that reading it will not wait.
    #[inline]
    pub fn has_line(&self) -> bool {
        self.arrived().iter().any(is_line_end)
    }

    /// Reads the next line only if it has arrived and is up to 19 digits, as most lines of a large
    /// file are.
    #[inline]
    pub fn next_digits(&mut self) -> Option<u64> {
        let mut value = 0u64;
        for (digits, &byte) in self.arrived().iter().take(20).enumerate() {
            if byte.is_ascii_digit() {
                value = value.wrapping_mul(10).wrapping_add((byte - b'0').into());
            } else if digits > 0 && is_line_end(&byte) {
                self.end_line(digits);
                return Some(value);
            } else {
                break;
            }
        }
        None
    }

    /// The next line's number, and the line with its white space, since a tab may stand beside an empty cell.
    #[inline]
    pub fn next(&mut self) -> Result<Option<(u64, &str)>> {
        let mut len = 0;
        loop {
            let end = self.arrived()[len..].iter().position(is_line_end);
            len = end.map_or(self.arrived().len(), |end| len + end);
            let fits = match len {
                ..=MAX_LINE_BYTES => self.input.room.hold(Item::LineByte, len),
                _ => Err(Failure::limit("a line is at most 32 MB long")),
            };
            fits.map_err(|failure| failure.on_line(self.number + 1))?;
            if end.is_some() || !self.decode_more()? {
                break;
            }
        }
        if self.arrived().is_empty() {
            return Ok(None);
        }
        let start = self.text.len() - self.arrived().len();
        self.end_line(len);
        let line = self.text[start..][..len].trim_matches(['\u{feff}', END_MARK]);
        Ok(Some((self.number, line)))
    }

    /// All the lines that are left. Blank ones stand in for comments, so that the rest keep their
    /// numbers.
    pub fn rest(&mut self) -> Result<String> {
        let (mut text, mut fields, room) = (String::new(), 0, &self.input.room);
        while let Some((_, line)) = self.next()? {
            text.extend([if is_filler(line) { "" } else { line }, "\n"]);
            if text.len() > MAX_LINE_BYTES {
                return Err(Failure::limit("a file is at most 32 MB long"));
            }
            fields += room::fields(line);
            room.hold(Item::Move, fields)?;
            room.hold(Item::KeptByte, text.len())?;
        }
        Ok(text)
    }

    /// What is decoded and not yet read.
    #[inline]
    fn arrived(&self) -> &[u8] {
        match &self.text.as_bytes()[self.start..] {
            [b'\n', rest @ ..] if self.after_return => rest,
            rest => rest,
        }
    }

    /// Passes over a line of `len` bytes, and its end if it has one.
    #[inline]
    fn end_line(&mut self, len: usize) {
        let rest = &self.arrived()[len..];
        let start = self.text.len() - rest.len().saturating_sub(1);
        (self.after_return, self.start) = (rest.first() == Some(&b'\r'), start);
        self.number += 1;
    }

    /// Waits for more bytes, and tells whether the input was still open.
    fn decode_more(&mut self) -> Result<bool> {
        let Some(decoder) = &mut self.decoder else {
            return Ok(false);
        };
        let bytes = self.reader.fill_buf();
        let bytes = bytes.map_err(|error| Failure::io("read", &self.source, error))?;
        self.text.drain(..std::mem::take(&mut self.start));
        let (old, most) = (self.text.len(), decoder.max_utf8_buffer_length(bytes.len()));
        self.text.reserve(most.unwrap_or_default());
        let is_end = bytes.is_empty();
        let (_, read, has_errors) = decoder.decode_to_string(bytes, &mut self.text, is_end);
        self.reader.consume(read);
        // UTF-16 that is read as UTF-8 has no error, but is full of zeros.
        if has_errors || self.text[old..].contains('\0') {
            self.input.is_garbled.set(true);
        }
        self.decoder.take_if(|_| is_end);
        Ok(true)
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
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
    let starts = ["# ", "```", "sep="];
    matches!(line, "" | "#") || is_rule || starts.iter().any(|start| line.starts_with(start))
}

/// `line` up to its comment. `#5`, and an error cell such as `#N/A` or `####`, are none.
pub fn uncommented(line: &str) -> &str {
    let Some((before, comment)) = line.split_once('#') else {
        return line;
    };
    let words = comment.trim_start_matches('#');
    let first = words.split(char::is_whitespace).next().unwrap_or_default();
    let is_small = |c: char| c.is_alphabetic() && !c.is_uppercase();
    let is_comment = match first.chars().next() {
        None => words == comment || !words.trim().is_empty(),
        Some(c) => c.is_alphabetic() && first.contains(is_small),
    };
    if is_comment { before.trim_end() } else { line }
}

/// Each line of `text` up to its comment.
pub fn without_comments(text: &str) -> String {
    itertools::join(text.lines().map(uncommented), "\n")
}
