//! `laststone table`

use std::io::Write;

use clap::Args;
use laststone_base::Work;
use laststone_host::{Error, ErrorKind, Resources, Sequence};
use laststone_report::{counts, table};

use crate::args::{FormatArg, Of, RangeArgs};
use crate::checkpoint::CheckpointArgs;
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::output::{self, records::Format};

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
    range: RangeArgs,
    /// outcomes leaves the nim-values out, which is much quicker for large heaps [default: nimbers]
    #[arg(long, value_enum)]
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
        self.checkpoint.with(resources, |it| self.list(input, it))
    }

    fn list(&self, input: &Input, resources: &Resources) -> Result<()> {
        let (range, format) = (self.range.parse(input)?, self.output.format);
        let with_nimbers = match self.of {
            Some(of) => of.sequence(range.setup.misere)? == Sequence::Nimbers,
            None => !range.setup.misere,
        };
        if (self.records || self.counts) && !with_nimbers {
            let flag = if self.counts { "--counts" } else { "--records" };
            let cause = format!("{flag} is about nim-values, so it does not go with --of outcomes");
            return Err(Failure::bad_input(cause));
        }
        if self.counts {
            let mut records = format.records(counts::COLUMNS, Some(counts::TITLE));
            for count in range.setup.engine(resources).counts(&range.span)?.iter() {
                records.write(&counts::row(count, &range.span))?;
            }
            return records.flush();
        }
        let table = table::Table {
            range,
            with_nimbers,
            records: self.records,
        };
        if format == Format::Text && table.is_grid() && self.checkpoint.checkpoint.is_none() {
            let mut out = output::plain();
            table.grid(resources, |line| Ok::<_, Failure>(writeln!(out, "{line}")?))?;
            return Ok(out.flush()?);
        }
        let [columns, title] = table.headers();
        let (mut records, mut is_valued) = (format.records(&columns, Some(&title)), with_nimbers);
        let listed = table.rows(resources, |row| {
            if row.nimber.is_none() && std::mem::take(&mut is_valued) {
                output::note("this game's nim-values stop at heap 30000");
            }
            records.write(row)
        });
        listed.map_err(|failure| {
            let kind = failure.error.as_deref().map(Error::kind);
            let is_costly = matches!(kind, Some(ErrorKind::Memory | ErrorKind::Budget));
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
    if !table.with_nimbers || table.records || table.range.setup.game.splits() {
        return false;
    }
    table.with_nimbers = false;
    match table.rows(&resources.within(TRIED), |_| Err(None)) {
        // What needs much more than was tried is an estimate of the whole.
        Err(Some(Error::OverBudget { needed, .. })) => {
            (TRIED + TRIED / 8..=Work::Table.budget(resources)).contains(&needed)
        }
        refusal => !matches!(refusal, Err(Some(_))),
    }
}
