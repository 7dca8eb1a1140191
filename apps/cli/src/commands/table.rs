//! `laststone table`

use std::io::Write;

use clap::Args;
use laststone_base::Work;
use laststone_host::{Error, ErrorKind, Resources, Sequence};
use laststone_report::{counts, table};

use crate::args::{FormatArg, GameArgs, Of, Range};
use crate::checkpoint::CheckpointArgs;
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::output;
use crate::output::progress::RangeProgress;
use crate::output::records::{Format, Records};

/// A row for each heap: its outcome, its nim-value and the first winning move
///
/// The text of a game of two numbers is a grid of nim-values, or of outcomes with L for a loss.
#[derive(Args)]
#[command(after_help = "\
Examples:
  laststone table squares --to 20
  laststone table 1,3,7,8 --from 1e18 --to 1e18+14
  laststone table squares --to 1e6 --records
  laststone table 0.167 --to 2^32 --counts --checkpoint run.ckpt
  laststone table euclid --to 12
  laststone table k=3 --to 1000 --format csv")]
pub struct Table {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    range: Range,
    /// outcomes leaves the nim-values out, which is much quicker for large heaps [default: nimbers]
    #[arg(long, value_enum, ignore_case = true)]
    of: Option<Of>,
    /// Only the first heap of each nim-value
    #[arg(long, conflicts_with = "misere")]
    records: bool,
    /// How often each nim-value comes, and where first
    #[arg(long, conflicts_with_all = ["misere", "records"])]
    counts: bool,
    #[command(flatten)]
    output: FormatArg,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
}

impl Table {
    pub fn run(&self, input: &Input, resources: &Resources) -> Result<()> {
        self.checkpoint
            .with(resources, |resources| self.list(input, resources))
    }

    fn list(&self, input: &Input, resources: &Resources) -> Result<()> {
        let (setup, range) = (self.game.parse(input)?, self.range.parse()?);
        let setup = range.setup(setup);
        let with_nimbers = match self.of {
            Some(of) => of.sequence(setup.misere)? == Sequence::Nimbers,
            None => !setup.misere,
        };
        if (self.records || self.counts) && !with_nimbers {
            let flag = if self.counts { "--counts" } else { "--records" };
            return Err(Failure::bad_input(format_args!(
                "{flag} is about nim-values, so it does not go with --of outcomes"
            )));
        }
        if self.counts {
            let (mut engine, span) = (setup.engine(resources), range.span(&setup)?);
            let records = Records::new(self.output.format, counts::COLUMNS);
            let mut records = records.with_title(counts::title());
            counts::rows(&mut engine, &span, |row| records.write(row))?;
            return records.flush();
        }
        let mut progress = RangeProgress::new(resources, &range.from, &range.to).unless_on_screen();
        let table = table::Table {
            setup: &setup,
            range,
            with_nimbers,
            records: self.records,
        };
        if self.output.format == Format::Text && table.is_grid() && !self.checkpoint.is_given() {
            let mut out = output::plain();
            table.grid(resources, |line| Ok::<_, Failure>(writeln!(out, "{line}")?))?;
            return Ok(out.flush()?);
        }
        let mut records =
            Records::new(self.output.format, &table.columns()).with_title(table.title());
        let mut is_valued = with_nimbers;
        let listed = table.rows(resources, |offset, row| {
            progress.reach(offset);
            if is_valued && row.nimber.is_none() {
                is_valued = false;
                output::note("this game's nim-values stop at heap 30000");
            }
            records.write(row)
        });
        listed.map_err(|failure: Failure| {
            let is_costly = matches!(
                failure.error().map(Error::kind),
                Some(ErrorKind::Memory | ErrorKind::Budget)
            );
            match is_costly && fits_as_outcomes(table, resources) {
                true => failure.and_hint("--of outcomes needs less"),
                false => failure,
            }
        })?;
        records.flush()
    }
}

/// Whether it would begin without its nim-values, as far as a brief try shows.
fn fits_as_outcomes(mut table: table::Table, resources: &Resources) -> bool {
    const TRIED: u64 = 1_000_000;
    if !table.with_nimbers || table.records || table.setup.game.splits() {
        return false;
    }
    table.with_nimbers = false;
    let briefly = resources.clone().with_budget(TRIED);
    match table.rows(&briefly, |_, _| Err(None)) {
        // What needs much more than was tried is an estimate of the whole.
        Err(Some(Error::OverBudget { needed, .. })) => {
            (TRIED + TRIED / 8..=Work::Table.budget(resources)).contains(&needed)
        }
        refusal => !matches!(refusal, Err(Some(_))),
    }
}
