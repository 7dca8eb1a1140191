//! `laststone export`

use clap::{Args, ValueEnum};
use laststone_host::Resources;
use laststone_report::export;

use crate::args::Values;
use crate::failure::Result;
use crate::input::{Input, number};
use crate::output;

/// A player as source code, a sketch for a board, or a proof for Lean
#[derive(Args)]
#[command(after_help = "\
The code has wins, moves and best_move, with an argument for each number of a position. With
nim-values, or where a game splits, it has grundy and best_sum_move. It needs no library.

Examples:
  laststone export 1,3,7,8 --lang c
  laststone export wythoff --lang python --prefix queen
  laststone export kayles --lang arduino
  laststone export 1,3,7,8 --misere --lang lean
  laststone export squares --to 10000 --lang rust")]
pub struct Export {
    /// The game, such as 1,3,7,8, wythoff or 'where t <= n/2'
    game: String,
    /// The language
    #[arg(long, value_enum)]
    lang: Language,
    /// The last heap of the table, for a game with no short proved rule
    #[arg(long, value_name = "N", value_parser = number::word)]
    to: Option<u64>,
    /// Begin every name with NAME, so that two exports can share a program
    #[arg(long, value_name = "NAME")]
    prefix: Option<String>,
    /// Where nothing is proved, use a formula that was only observed
    #[arg(long, conflicts_with = "to")]
    observed: bool,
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
    /// A whole sketch, which plays over the serial port
    #[value(alias = "ino")]
    Arduino,
    /// A proof of the formula, which Lean 4 checks
    #[value(alias = "lean4")]
    Lean,
}

impl Export {
    pub fn run(&self, input: &Input, resources: &Resources) -> Result<()> {
        let game = input.game(&self.game)?;
        let export = export::Export {
            lang: match self.lang {
                Language::C => export::Language::C,
                Language::Rust => export::Language::Rust,
                Language::Python => export::Language::Python,
                Language::Arduino => export::Language::Arduino,
                Language::Lean => export::Language::Lean,
            },
            last: self.to,
            of: self.values.sequence()?,
            misere: self.values.misere,
            prefix: self.prefix.clone(),
            observed: self.observed,
        };
        Ok(output::write(export.code(&game, resources)?)?)
    }
}
