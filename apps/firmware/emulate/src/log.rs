//! Reads the RTT ring out of the board's memory, as a debug probe does, and decodes it.

use crate::link::Link;
use defmt_decoder::{DecodeError, StreamDecoder, Table};
use object::{Object, ObjectSymbol};
use std::fs;

/// The control block, in words: a 16-byte mark, two counts, and the first channel's name, ring,
/// size, write index, read index and mode.
const BLOCK_WORDS: u32 = 12;
const READ_INDEX_WORD: u32 = 10;

/// The lines that the firmware has logged.
pub struct Log {
    block: u32,
    decoder: Box<dyn StreamDecoder>,
    lines: Vec<String>,
    /// How many of `lines` [`Log::expect`] has passed.
    passed: usize,
    /// While set, the ring fills up, and is marked as a probe leaves it: "block when full".
    pub is_abandoned: bool,
}

impl Log {
    pub(crate) fn new(elf: &str) -> Self {
        let elf = fs::read(crate::dist(elf)).expect("the image's ELF file");
        let file = object::File::parse(&*elf).expect("a valid ELF file");
        let block = file.symbol_by_name("_SEGGER_RTT").expect("an RTT block");
        let table = Table::parse(&elf).ok().flatten().expect("a defmt table");
        Self {
            block: block.address() as u32,
            decoder: Box::leak(Box::new(table)).new_stream_decoder(),
            lines: Vec::new(),
            passed: 0,
            is_abandoned: false,
        }
    }

    pub(crate) fn drain(&mut self, link: &mut Link) {
        let block = link.read(self.block, 4 * BLOCK_WORDS);
        let has_started = block.starts_with(b"SEGGER RTT");
        assert!(has_started, "the firmware has not started");
        let word = |place: usize| u32::from_le_bytes(block.as_chunks().0[place]);
        let [ring, size, written, mut read] = [7, 8, 9, READ_INDEX_WORD as usize].map(word);
        let read_index = self.block + 4 * READ_INDEX_WORD;
        if self.is_abandoned {
            link.ask(&format!("writel {} 2", read_index + 4));
            return;
        }
        while read != written {
            let end = if written > read { written } else { size };
            self.decoder.received(&link.read(ring + read, end - read));
            read = end % size;
            link.ask(&format!("writel {read_index} {read}"));
        }
        loop {
            match self.decoder.decode() {
                Ok(frame) => self.lines.push(frame.display_message().to_string()),
                Err(DecodeError::UnexpectedEof) => return,
                Err(DecodeError::Malformed) => panic!("the log is garbled"),
            }
        }
    }

    /// The rest of the latest line that starts with `prefix`.
    #[track_caller]
    pub fn latest(&self, prefix: &str) -> String {
        let mut lines = self.lines.iter().rev();
        let line = lines.find_map(|line| line.strip_prefix(prefix).map(String::from));
        line.unwrap_or_else(|| panic!("no line starts with `{prefix}`"))
    }

    /// Checks that `line` comes after the line expected before it.
    #[track_caller]
    pub fn expect(&mut self, line: &str) {
        let mut later = self.lines[self.passed..].iter();
        let found = later.position(|logged| logged == line);
        self.passed += 1 + found.unwrap_or_else(|| panic!("`{line}` was not logged"));
    }

    /// How many lines start with `prefix`.
    pub fn count(&self, prefix: &str) -> usize {
        let lines = self.lines.iter();
        lines.filter(|line| line.starts_with(prefix)).count()
    }
}

/// Shows what led up to a failure.
impl Drop for Log {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let last = &self.lines[self.lines.len().saturating_sub(15)..];
            eprintln!("the log ends:\n  {}", last.join("\n  "));
        }
    }
}
