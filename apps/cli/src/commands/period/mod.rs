//! `laststone period`

mod batch;

use clap::Args;
use laststone_host::Resources;
use laststone_report::period::{Question, with_remedy};

use crate::args::{FormatArg, Values, shard};
use crate::checkpoint::CheckpointArgs;
use crate::failure::{Failure, Result};
use crate::input::{Input, games::Games};
use crate::output::records::{Format, Records, write_one};

/// The proved, minimal period and preperiod of a game of one heap, or a proof that it has none
#[derive(Args)]
#[command(after_help = "\
A pattern that is not proved is called observed, and the exit status is then 3.

Examples:
  laststone period 1,3,7,8
  laststone period powers-of-2 --explain
  laststone period kayles --of nimbers
  laststone period 3,24,91,112,115 --budget 1e12 --checkpoint search.ckpt
  seq -f '1,2,%g' 3 100 | laststone period - --format csv")]
pub struct Period {
    /// The game, such as 1,3,7,8 or 0.77; or - to read a game a line from standard input
    #[arg(allow_negative_numbers = true)]
    game: String,
    /// Pin or bound the other numbers of a position, as in 'z == 1'
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// Give the proof
    #[arg(long)]
    explain: bool,
    /// With -: only games I, I+N, I+2N and so on, so that N machines can share a list
    #[arg(long, value_name = "I/N", allow_hyphen_values = true)]
    shard: Option<String>,
    #[command(flatten)]
    values: Values,
    #[command(flatten)]
    output: FormatArg,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
}

impl Period {
    /// `quiet` is `resources` without a progress bar, for games that are solved side by side.
    pub fn run(&self, input: &Input, resources: &Resources, quiet: Resources) -> Result<()> {
        let question = Question {
            sequence: self.values.sequence()?,
            misere: self.values.misere,
            explain: self.explain,
            condition: self.condition.clone(),
            lists_values: self.output.format == Format::Json,
        };
        if self.game == "-" {
            if self.checkpoint.is_given() {
                let failure = Failure::bad_input("a checkpoint holds the search of one game");
                return Err(failure.hint("run `period GAME` for each, with a file of its own"));
            }
            let records = Records::new(self.output.format, &question.columns());
            let (games, shard) = (Games::new(input.stdin()), shard(&self.shard)?);
            return batch::run(&question, games, shard, records, resources, quiet);
        } else if self.shard.is_some() {
            return Err(Failure::bad_input(
                "--shard deals out a list of games, so it goes with -",
            ));
        }
        let game = input.game(&self.game)?;
        self.checkpoint.with(resources, |resources| {
            let row = question.row(&game, resources)?;
            write_one(self.output.format, &question.columns(), &row)?;
            row.undecided
                .map_or(Ok(()), |error| Err(with_remedy(error).into()))
        })
    }
}
