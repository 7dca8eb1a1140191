//! All that people type or save. The library reads the numbers and the games.
//!
//! Bytes become `lines`. A `batch` reads a position from each into a `row`. `top` finds the
//! `header`, which gives each column its role, and `table` checks each line's `cells` against it.

pub mod batch;
mod cells;
mod column;
pub mod games;
mod header;
pub mod lines;
pub mod moves;
pub mod room;
pub mod row;
mod table;
mod top;

use std::cell::Cell;

use encoding_rs::Encoding;
pub use laststone_base::notation::{fields, number, text};
use laststone_host::{Game, Resources};

use self::room::Room;
use crate::failure::{Failure, Result};
use crate::usage;

/// How a command reads its files and pipes.
#[derive(Default)]
pub struct Input {
    /// Of text that has no byte order mark, if it is not UTF-8.
    encoding: Option<&'static Encoding>,
    /// The names or numbers that `--column` gave.
    pub columns: Vec<String>,
    pub room: Room,
    /// Whether some of what was read seems to be in another encoding.
    is_garbled: Cell<bool>,
}

impl Input {
    pub fn new(
        encoding: Option<&'static Encoding>,
        columns: Vec<String>,
        resources: &Resources,
    ) -> Self {
        Self {
            encoding,
            columns,
            room: Room::new(resources),
            ..Self::default()
        }
    }

    /// A GAME argument.
    pub fn game(&self, text: &str) -> Result<Game> {
        match file(text)? {
            Some(path) => moves::read(self, path.as_ref()),
            None => (text.parse()).map_err(|error| usage::for_misere(Failure::from(error), text)),
        }
    }

    /// An argument as it stands, or for `@FILE` the file's text on one line.
    pub fn text(&self, argument: &str) -> Result<String> {
        let Some(path) = file(argument)? else {
            return Ok(argument.into());
        };
        let text = self.open(path.as_ref())?.rest();
        let text = text.map_err(|failure| failure.in_file(path.as_ref()))?;
        let lines = text.lines().filter_map(|line| line.split('#').next());
        let words = lines.flat_map(|line| line.split([' ', '\t', '"', '\'']));
        Ok(crate::output::joined(
            words.filter(|word| !word.is_empty()),
            " ",
        ))
    }

    /// Names `--encoding`, if that may be what `failure` needs.
    pub fn advise(&self, failure: Failure) -> Failure {
        match self.is_garbled.get() && failure.is_bad_input() {
            true => failure.and_hint(
                "some bytes are not text in this encoding; save it as UTF-8, or name its own with \
                 --encoding, such as windows-1252, gbk, shift_jis or utf-16le",
            ),
            false => failure,
        }
    }
}

/// The value of `--encoding`.
pub fn encoding(label: &str) -> std::result::Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("a label looks like utf-8, utf-16le, windows-1252, gbk or shift_jis")
}

/// The path, if `argument` is `@FILE`.
fn file(argument: &str) -> Result<Option<&str>> {
    match argument.strip_prefix(['@', '＠']) {
        Some("") => Err(Failure::bad_input("@ is followed by the name of a file")),
        path => Ok(path),
    }
}
