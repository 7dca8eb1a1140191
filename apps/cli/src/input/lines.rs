//! Lines of text from a file or a pipe, in any usual encoding and with any line ends.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::{Failure, Result};

const MAX_LINE_BYTES: usize = 16_000_000;
const BUFFER_BYTES: usize = 1 << 18;
/// Ctrl-Z, with which DOS programs end a file.
const END_MARK: char = '\u{1a}';

pub struct Lines<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    source: String,
    bytes: Vec<u8>,
    decoded: String,
    number: u64,
    after_return: bool,
}

impl<'a> Lines<'a> {
    /// Waits for the first bytes, which tell the encoding. `source` names it in errors.
    pub fn new(reader: impl Read + 'a, source: &str) -> Result<Self> {
        let mut reader = BufReader::new(reader);
        let utf16 = match reader
            .fill_buf()
            .map_err(|error| unreadable(source, error))?
        {
            [0xFF] | [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(UTF_16LE),
            [0xFE] | [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(UTF_16BE),
            _ => None,
        };
        let reader: Box<dyn Read> = match utf16 {
            Some(_) => Box::new(
                DecodeReaderBytesBuilder::new()
                    .encoding(utf16)
                    .build(reader),
            ),
            None => Box::new(reader),
        };
        Ok(Self {
            reader: BufReader::with_capacity(BUFFER_BYTES, reader),
            source: source.into(),
            bytes: Vec::new(),
            decoded: String::new(),
            number: 0,
            after_return: false,
        })
    }

    pub fn stdin() -> Result<Self> {
        Self::new(io::stdin().lock(), "standard input")
    }

    /// The number of the line that was read last, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Whether the next line has arrived already, so that reading it will not wait.
    #[inline]
    pub fn has_line(&self) -> bool {
        let buffer = self.reader.buffer();
        let buffer = buffer
            .strip_prefix(b"\n")
            .filter(|_| self.after_return)
            .unwrap_or(buffer);
        buffer.iter().any(is_line_end)
    }

    /// The next line, trimmed.
    #[inline]
    pub fn next(&mut self) -> Result<Option<&str>> {
        if !self.read_line()? {
            return Ok(None);
        }
        self.number += 1;
        let line = str::from_utf8(&self.bytes).unwrap_or_else(|_| {
            // What Windows calls ANSI: GBK where people type Chinese, and most often 1252 elsewhere.
            let chinese = GBK.decode_without_bom_handling_and_without_replacement(&self.bytes);
            // Two no-break spaces of 1252 would pass for a character of GBK.
            let chinese = chinese.filter(|_| self.bytes.iter().any(|&byte| byte > 0xA0));
            let western = || WINDOWS_1252.decode_without_bom_handling(&self.bytes).0;
            self.decoded = chinese.unwrap_or_else(western).into_owned();
            &self.decoded
        });
        super::spreadsheet::warn_of_rounding(line);
        Ok(Some(line.trim_matches(|c: char| {
            c.is_whitespace() || c == '\u{feff}' || c == END_MARK
        })))
    }

    #[inline]
    fn read_line(&mut self) -> Result<bool> {
        self.bytes.clear();
        loop {
            let buffer = self
                .reader
                .fill_buf()
                .map_err(|error| unreadable(&self.source, error))?;
            if buffer.is_empty() {
                return Ok(!self.bytes.is_empty());
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(is_line_end);
            let len = end.unwrap_or(buffer.len());
            self.bytes.extend_from_slice(&buffer[..len]);
            self.after_return = buffer.get(len) == Some(&b'\r');
            self.reader.consume(len + usize::from(end.is_some()));
            if self.bytes.len() > MAX_LINE_BYTES {
                return Err(Failure::limit("a line is at most 16 MB long").on_line(self.number + 1));
            }
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub fn unreadable(source: &str, error: io::Error) -> Failure {
    Failure::io(format_args!("cannot read {source}: {error}"))
}
