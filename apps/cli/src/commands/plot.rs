//! `laststone plot`

use std::path::PathBuf;

use clap::Args;
use laststone_host::Resources;
use laststone_report::plot::{self, MAX_FOLD};

use crate::args::{GameArgs, Of, up_to};
use crate::failure::{Failure, Result};
use crate::input::{Input, number};
use crate::output::{self, file};

/// Draw the losing heaps, or the nim-values, as an SVG picture
#[derive(Args)]
#[command(after_help = "\
A small range is a numbered grid, in rows of whole periods, so that a pattern shows as columns.
A longer one is a chart. A game of two numbers has the first across and the second up.

Examples:
  laststone plot 1,3,4 --to 60 -o stones.svg
  laststone plot squares --to 1e6 --fold 5 -o losing.svg
  laststone plot grundy --to 1e4 --of nimbers -o grundy.svg
  laststone plot wythoff --to 20 -o wythoff.svg")]
pub struct Plot {
    #[command(flatten)]
    game: GameArgs,
    /// The last heap, which is included
    #[arg(long, value_name = "N", value_parser = number::word)]
    to: u64,
    /// Pin or bound the other numbers of a position, as in 'z == 1'
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// What to draw
    #[arg(long, value_enum, default_value_t = Of::Outcomes)]
    of: Of,
    /// The heaps in a row, up to 240 [default: whole periods, if a short one is proved]
    #[arg(long, value_name = "M", value_parser = up_to::<MAX_FOLD>)]
    fold: Option<u64>,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE.svg")]
    output: PathBuf,
}

impl Plot {
    pub fn run(&self, input: &Input, resources: &Resources) -> Result<()> {
        let setup = self.game.parse(input)?;
        let (of, condition) = (self.of.sequence(setup.misere)?, self.condition.as_deref());
        if self.fold.is_some() && setup.game.has_pairs() && condition.is_none() {
            let cause = "--fold applies to single heaps, and this game has two";
            return Err(Failure::bad_input(cause));
        } else if (self.output.extension()).is_some_and(|it| !it.eq_ignore_ascii_case("svg")) {
            let cause = "the picture is an SVG, so its name should end in .svg";
            return Err(Failure::bad_input(cause));
        }
        let draw = || plot::svg(&setup, self.to, condition, of, self.fold, resources);
        if self.output.as_os_str() == "-" {
            return Ok(output::write(draw()?)?);
        }
        file::check(&self.output)?;
        file::replace(&self.output, draw()?.as_bytes())
    }
}
