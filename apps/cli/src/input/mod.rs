//! All that people type or save. The library reads the numbers and the games.
//!
//! Bytes become `lines`. A `batch` reads a position from each into a `row`. `top` finds the
//! `header`, whose columns get their `roles`, and `table` checks each line's `cells` against those.

pub mod batch;
mod cells;
mod column;
pub mod games;
mod header;
pub mod lines;
pub mod moves;
pub mod roles;
pub mod room;
pub mod row;
mod table;
mod top;

use std::cell::Cell;

use clap::Args;
use encoding_rs::Encoding;
use itertools::Itertools;
pub use laststone_base::notation::{fields, number, text};
use laststone_host::Game;

use self::room::Room;
use crate::failure::{Failure, Result};
use crate::{output, usage};

// How a command reads its files and pipes.
#[derive(Args, Default)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// The encoding of text that is read, such as windows-1252 or gbk [default: UTF-8]
    #[arg(long, global = true, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// The column to read of a batch, or else of @FILE, by name or number; repeat it for a sum
    #[arg(long = "column", global = true, value_name = "NAME")]
    pub columns: Vec<String>,
    #[arg(skip)]
    pub room: Room,
    /// Whether some of what was read seems to be in another encoding.
    #[arg(skip)]
    is_garbled: Cell<bool>,
}

impl Input {
    /// A GAME argument.
    pub fn game(&self, text: &str) -> Result<Game> {
        let Some(path) = file(text)? else {
            return (text.parse()).map_err(|error| usage::for_misere(Failure::from(error), text));
        };
        let read = moves::read(self.open(path.as_ref())?);
        self.room.release();
        let (game, note) = read.map_err(|failure| failure.in_file(path))?;
        note.into_iter().for_each(output::note);
        Ok(game)
    }

    /// An argument as it stands, or for `@FILE` the file's text on one line.
    pub fn text(&self, argument: &str) -> Result<String> {
        let Some(path) = file(argument)? else {
            return Ok(argument.into());
        };
        let text = self.open(path.as_ref())?.rest();
        let text = text.map_err(|failure| failure.in_file(path))?;
        let lines = text.lines().filter_map(|line| line.split('#').next());
        let words = lines.flat_map(|line| line.split([' ', '\t', '"', '\'']));
        Ok(words.filter(|word| !word.is_empty()).join(" "))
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

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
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
