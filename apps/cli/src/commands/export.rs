//! `laststone export`

use std::io::Write;

use clap::{Args, ValueEnum};
use laststone_host::Resources;
use laststone_report::export;

use crate::args::{Values, optional};
use crate::failure::Result;
use crate::input::{Input, number};
use crate::output;

/// Source code for wins(n) or grundy(n): the proved rule, or else a table
#[derive(Args)]
#[command(after_help = "\
wins has an argument for each number of a position. Where a move is one take, best_take(n) is the
smallest that wins, or 0 if there is none. The code needs no library.

Examples:
  laststone export 1,3,7,8 --lang c
  laststone export powers-of-4 --misere --lang python
  laststone export empty-and-divide --lang c
  laststone export kayles --of nimbers --lang python
  laststone export squares --to 10000 --lang rust")]
pub struct Export {
    /// The game, such as 1,3,7,8, wythoff or 'where t <= n/2'
    #[arg(allow_negative_numbers = true)]
    game: String,
    /// The language
    #[arg(long, value_enum, ignore_case = true)]
    lang: Language,
    /// The last heap of the table, for a game with no short proved rule
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to: Option<String>,
    #[command(flatten)]
    values: Values,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    /// C99, which is also C++
    #[value(alias = "c++", alias = "cpp")]
    C,
    #[value(alias = "rs")]
    Rust,
    #[value(alias = "py")]
    Python,
}

impl Export {
    pub fn run(&self, input: &Input, resources: &Resources) -> Result<()> {
        let game = input.game(&self.game)?;
        let export = export::Export {
            lang: match self.lang {
                Language::C => export::Language::C,
                Language::Rust => export::Language::Rust,
                Language::Python => export::Language::Python,
            },
            last: optional("--to", &self.to, number::word)?,
            of: self.values.sequence()?,
            misere: self.values.misere,
        };
        let mut out = output::plain();
        write!(out, "{}", export.code(&game, resources)?)?;
        Ok(out.flush()?)
    }
}
