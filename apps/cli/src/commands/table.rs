//! `laststone table`

use std::io::{self, Write};

use clap::Args;
use laststone_host::{Entry, Resources, Sequence};
use serde::Serialize;

use crate::args::{FormatArg, GameArgs, Of, Range};
use crate::failure::{Failure, Kind, Result};
use crate::output::progress::RangeProgress;
use crate::output::records::{Exact, Extra, Leaves, Record, Records, outcome_name};
use crate::output::{self, Plain};

/// A row for each heap: its outcome, its nim-value and the first winning move
#[derive(Args)]
#[command(after_help = "\
Examples:
  laststone table squares --to 20
  laststone table 1,3,7,8 --from 1e18 --to 1e18+14
  laststone table squares --to 1e6 --records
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
    #[command(flatten)]
    output: FormatArg,
}

#[derive(Serialize)]
struct Row {
    heap: Exact,
    outcome: &'static str,
    nimber: Option<Exact>,
    take: Option<Exact>,
    /// Only a game that splits heaps has this column.
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<Option<Leaves>>,
    #[serde(skip)]
    width: usize,
}

impl Table {
    pub fn run(&self, resources: &Resources) -> Result<()> {
        let (setup, (from, to)) = (self.game.parse()?, self.range.parse()?);
        let with_nimbers = match self.of {
            Some(of) => of.sequence(setup.misere)? == Sequence::Nimbers,
            None => !setup.misere,
        };
        if self.records && !with_nimbers {
            return Err(Failure::bad_input(
                "--records is about nim-values, so it does not go with --of outcomes",
            ));
        }
        // Longer heaps go unaligned: there is a limit to padding.
        let width = to.to_string().len().clamp("heap".len(), 1_000);
        let splits = setup.game.splits();
        let (column, title) = if splits {
            (",leaves", "  leaves")
        } else {
            ("", "")
        };
        let mut records = Records::new(
            self.output.format,
            &format!("heap,outcome,nimber,take{column}"),
        )
        .with_title(format!("{:>width$}  outcome  nimber  take{title}", "heap"));

        let mut progress = RangeProgress::new(resources, &from, &to).unless_on_screen();
        let (span, mut is_valued) = (setup.span(from.clone(), to.clone())?, with_nimbers);
        let write = |entry: Entry| {
            progress.reach(entry.offset);
            if is_valued && entry.nimber.is_none() {
                is_valued = false;
                output::note("this game's nim-values stop at heap 30000");
            }
            let heap = from.plus(entry.offset);
            records.write(&Row {
                outcome: outcome_name(entry.outcome),
                nimber: entry.nimber.map(Exact::from),
                take: entry.best.map(|best| best.take.into()),
                leaves: splits.then(|| entry.best.map(|best| Leaves(best.leaves(&heap)))),
                heap: heap.into(),
                width,
            })
        };
        let listed = match self.records {
            true => setup.engine(resources).records(&span, write),
            false => setup.engine(resources).table(&span, with_nimbers, write),
        };
        listed.map_err(|failure: Failure| {
            match with_nimbers && !self.records && !splits && failure.kind == Kind::Limit {
                true => failure.and_hint("--of outcomes needs less"),
                false => failure,
            }
        })?;
        records.flush()
    }
}

impl Record for Row {
    fn write_text(&self, out: &mut Plain) -> io::Result<()> {
        write!(out, "{:>1$}  {2:7}", self.heap.0, self.width, self.outcome)?;
        for (cell, width) in [(&self.nimber, "nimber".len()), (&self.take, "take".len())] {
            match cell {
                Some(number) => write!(out, "  {:>width$}", number.0)?,
                None => write!(out, "  {:>width$}", "-")?,
            }
        }
        match &self.leaves {
            None => writeln!(out),
            Some(None) => writeln!(out, "  -"),
            Some(Some(leaves)) if leaves.0.is_empty() => writeln!(out, "  nothing"),
            Some(Some(leaves)) => writeln!(out, "  {}", leaves.cell()),
        }
    }

    fn csv_cells(&self) -> impl Serialize {
        let leaves = self
            .leaves
            .as_ref()
            .map(|leaves| leaves.as_ref().map(Leaves::cell));
        (
            &self.heap,
            self.outcome,
            &self.nimber,
            &self.take,
            Extra(leaves),
        )
    }
}
