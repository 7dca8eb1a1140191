//! `laststone period`

use std::num::NonZeroUsize;

use clap::Args;
use laststone_host::{Error, ErrorKind, Game, Resources};
use laststone_kernels::Shard;
use laststone_report::period::{Question, Row, with_remedy};
use rayon::prelude::*;

use crate::args::{FormatArg, Values, shard};
use crate::checkpoint::CheckpointArgs;
use crate::failure::{BUDGET_HINT, Failure, Result};
use crate::input::{Input, games::Games};
use crate::output::records::Format;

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
    game: String,
    /// Pin or bound the other numbers of a position, as in 'z == 1'
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// Give the proof
    #[arg(long)]
    explain: bool,
    /// With -: only games I, I+N, I+2N and so on, so that N machines can share a list
    #[arg(long, value_name = "I/N", allow_hyphen_values = true, value_parser = shard)]
    shard: Option<Shard>,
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
            condition: self.condition.as_deref(),
            lists_values: self.output.format == Format::Json,
        };
        if self.game == "-" {
            return self.list(&question, input, resources, quiet);
        } else if self.shard.is_some() {
            let cause = "--shard deals out a list of games, so it goes with -";
            return Err(Failure::bad_input(cause));
        }
        let game = input.game(&self.game)?;
        self.checkpoint.with(resources, |resources| {
            let row = question.row(&game, resources)?;
            self.output.format.write_one(&question.columns(), &row)?;
            (row.undecided).map_or(Ok(()), |error| Err(with_remedy(error).into()))
        })
    }

    fn list(
        &self,
        ask: &Question,
        input: &Input,
        resources: &Resources,
        quiet: Resources,
    ) -> Result<()> {
        if self.checkpoint.checkpoint.is_some() {
            let failure = Failure::bad_input("a checkpoint holds the search of one game");
            return Err(failure.hint("run `period GAME` for each, with a file of its own"));
        }
        let mut records = self.output.format.records(&ask.columns(), Some(Row::TITLE));
        let (mut lines, mut list) = (input.stdin(), Games::default());
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let quiet = quiet.with_threads(NonZeroUsize::MIN);
        let (mut games, mut undecided, mut places, mut has_more) = (0, 0, 0.., true);
        while has_more {
            let mut chunk = Vec::new();
            let read = list.read(&mut lines, &mut chunk);
            chunk.retain(|_| places.next().is_some_and(|place| shard.has(place)));
            let solve = |(_, game): &(u64, Game)| ask.row(game, &quiet).ok();
            let rows = match resources.pool().filter(|_| chunk.len() > 1) {
                Some(pool) => {
                    pool.install(|| chunk.par_iter().with_max_len(1).map(solve).collect())
                }
                None => Vec::from_iter(chunk.iter().map(|_| None)),
            };
            for ((line, game), row) in chunk.iter().zip(rows) {
                // What lacked memory beside other games is tried alone, so threads change no row.
                let had_room =
                    |row: &Row| row.undecided.as_ref().map(Error::kind) != Some(ErrorKind::Memory);
                let row = (row.filter(had_room)).map_or_else(|| ask.row(game, resources), Ok);
                let mut row = row.map_err(|error| Failure::from(error).on_line(*line))?;
                row.is_listed = true;
                records.write(&row)?;
                games += 1;
                undecided += u64::from(row.undecided.is_some());
            }
            if games > 0 || matches!(read, Ok(false)) {
                records.flush()?;
            }
            has_more = read?;
        }
        let failure = Failure::limit(format_args!("undecided: {undecided} of {games} games"));
        match undecided {
            0 => Ok(()),
            _ => Err(failure.hint(BUDGET_HINT)),
        }
    }
}
