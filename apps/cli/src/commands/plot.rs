//! `laststone plot`

use std::path::PathBuf;

use clap::Args;
use laststone_host::Resources;
use laststone_report::plot::{self, MAX_FOLD};

use crate::args::{GameArgs, Of, optional};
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
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to: String,
    /// Pin or bound the other numbers of a position, as in 'z == 1'
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// What to draw
    #[arg(long, value_enum, default_value_t = Of::Outcomes, ignore_case = true)]
    of: Of,
    /// The heaps in a row, up to 240 [default: whole periods, if a short one is proved]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    fold: Option<String>,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE.svg")]
    output: PathBuf,
}

impl Plot {
    pub fn run(&self, input: &Input, resources: &Resources) -> Result<()> {
        let setup = self.game.parse(input)?;
        let last = number::word(&self.to).map_err(|error| Failure::from(error).at("--to"))?;
        let has_pairs = setup.game.has_pairs() && self.condition.is_none();
        let (sequence, fold) = (self.of.sequence(setup.misere)?, self.fold(has_pairs)?);
        let to_stdout = self.output.as_os_str() == "-";
        if self
            .output
            .extension()
            .is_some_and(|extension| !extension.eq_ignore_ascii_case("svg"))
        {
            return Err(Failure::bad_input(
                "the picture is an SVG, so its name should end in .svg",
            ));
        }
        if !to_stdout {
            file::check(&self.output)?;
        }

        let svg = plot::svg(
            setup,
            last,
            self.condition.clone(),
            sequence,
            fold,
            resources,
        )?;
        if !to_stdout {
            return file::replace(&self.output, svg.as_bytes());
        }
        Ok(output::write(svg.as_bytes())?)
    }

    fn fold(&self, has_pairs: bool) -> Result<Option<u64>> {
        match optional("--fold", &self.fold, number::word)? {
            Some(_) if has_pairs => Err(Failure::bad_input(
                "--fold applies to single heaps, and this game has two",
            )),
            Some(fold) if !(1..=MAX_FOLD).contains(&fold) => Err(Failure::bad_input(format_args!(
                "--fold must be from 1 to {MAX_FOLD}"
            ))),
            fold => Ok(fold),
        }
    }
}
