//! `laststone survey`

use std::io::{self, IsTerminal, Write};

use clap::Args;
use laststone::{Period, SubtractionSet};
use laststone_host::{Error, Resources};
use laststone_kernels::survey_shard;
use serde::Serialize;

use crate::args::{FormatArg, Values, optional, shard};
use crate::failure::{BUDGET_HINT, Failure, Result};
use crate::input::number;
use crate::output::records::{Exact, Format, Record, Records};
use crate::output::{self, joined, progress};

/// The heaps that each set is given by default.
const BUDGET: u64 = 100_000_000;
/// The steps of the whole survey, unless `--budget` is more.
const TOTAL_BUDGET: u64 = 2_000_000_000_000;
const MAX_SIZE: u64 = 1_000_000;
/// How many sets each record names in text.
const PODIUM: usize = 5;

/// The periods of all the sets that have one largest move
#[derive(Args)]
#[command(after_help = "\
Text shows the records. CSV and JSON give every set, by size and then in dictionary order.
Here --budget is for each set, and 1e8 by default. If any is undecided, the exit status is 3.

Examples:
  laststone survey --max-move 16
  laststone survey --max-move 40 --size 3 --of nimbers --format csv
  laststone survey --max-move 30 --shard 7/64 --format json")]
pub struct Survey {
    /// The largest move of every set
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    max_move: String,
    /// Only the sets of K moves
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    size: Option<String>,
    /// Only sets I, I+N, I+2N and so on, so that N machines can share the survey
    #[arg(long, value_name = "I/N", allow_hyphen_values = true)]
    shard: Option<String>,
    #[command(flatten)]
    values: Values,
    #[command(flatten)]
    output: FormatArg,
}

impl Survey {
    pub fn run(&self, resources: Resources, budget: Option<u64>) -> Result<()> {
        let too_large = |_| Failure::limit("a move of a survey is at most 2^32-1");
        let max_move = number::word(&self.max_move).map_err(Failure::from);
        let max_move = max_move.and_then(|take| u32::try_from(take).map_err(too_large));
        let max_move = max_move.map_err(|failure| failure.at("--max-move"))?;
        let size = optional("--size", &self.size, number::word)?;
        if size.is_some_and(|size| !(1..=max_move.into()).contains(&size)) {
            return Err(Failure::bad_input("--size must be from 1 to --max-move"));
        }
        if size.is_some_and(|size| size > MAX_SIZE) {
            return Err(Failure::limit(
                "a set of a survey has at most 1,000,000 moves",
            ));
        }
        let shard = shard(&self.shard)?;
        let (sequence, budget) = (self.values.sequence()?, budget.unwrap_or(BUDGET));
        let resources = resources.with_budget(budget.max(TOTAL_BUDGET));
        let is_text = self.output.format == Format::Text;
        // Rows on a terminal are their own progress.
        let resources = if is_text || !io::stdout().is_terminal() {
            progress::watched(resources)
        } else {
            resources
        };

        let mut records = Records::new(self.output.format, "set,preperiod,period,status");
        let mut summary = Summary::default();
        let size = size.map(|size| size as u32);
        survey_shard(
            max_move,
            size,
            shard,
            sequence,
            budget,
            &resources,
            |set, period| {
                let period = period.map(|period| {
                    if self.values.misere {
                        period.misere(set)
                    } else {
                        period
                    }
                });
                summary.add(set, period);
                if is_text {
                    Ok(())
                } else {
                    records.write(&Row::new(set.as_slice(), period))
                }
            },
        )
        .map_err(|failure: Failure| match failure.error() {
            Some(Error::OverBudget { .. }) => failure.and_hint("--size picks fewer sets"),
            _ => failure,
        })?;
        records.flush()?;
        if is_text {
            self.write_summary(max_move, &summary)?;
        }
        match summary.undecided {
            0 => Ok(()),
            count => Err(Failure::limit(format_args!(
                "undecided within {budget} heaps: {count} of {} sets",
                summary.sets
            ))
            .hint(BUDGET_HINT)),
        }
    }

    fn write_summary(&self, max_move: u32, summary: &Summary) -> io::Result<()> {
        let mut out = output::plain();
        let sets = summary.sets;
        let plural = if sets == 1 { "" } else { "s" };
        let shard = self
            .shard
            .as_ref()
            .map(|shard| format!(", in shard {shard}"));
        let shard = shard.unwrap_or_default();
        writeln!(
            out,
            "The {} of {sets} set{plural} with largest move {max_move}{shard}.",
            self.values.noun()
        )?;
        for (title, podium) in [
            ("Longest periods", &summary.periods),
            ("Longest preperiods", &summary.preperiods),
            ("First undecided", &summary.first_undecided),
        ] {
            if !podium.0.is_empty() {
                writeln!(out, "\n{title}:\n{:>12}{:>12}  set", "period", "preperiod")?;
            }
            for (_, moves, period) in &podium.0 {
                Row::new(moves, *period).write_text(&mut out)?;
            }
        }
        out.flush()
    }
}

#[derive(Default)]
struct Summary {
    sets: u64,
    undecided: u64,
    periods: Podium,
    preperiods: Podium,
    first_undecided: Podium,
}

impl Summary {
    fn add(&mut self, set: SubtractionSet, period: Option<Period>) {
        self.sets += 1;
        if let Some(proved) = period {
            self.periods.offer(proved.length(), set, period);
            self.preperiods.offer(proved.preperiod(), set, period);
        } else {
            self.undecided += 1;
            self.first_undecided.offer(1, set, period);
        }
    }
}

/// The sets with the highest scores above zero; of equals, the earliest.
#[derive(Default)]
struct Podium(Vec<(u64, Vec<u32>, Option<Period>)>);

impl Podium {
    fn offer(&mut self, score: u64, set: SubtractionSet, period: Option<Period>) {
        let place = self.0.partition_point(|(other, ..)| *other >= score);
        if score > 0 && place < PODIUM {
            self.0
                .insert(place, (score, set.as_slice().to_vec(), period));
            self.0.truncate(PODIUM);
        }
    }
}

#[derive(Serialize)]
struct Row<'a> {
    set: &'a [u32],
    preperiod: Option<Exact>,
    period: Option<Exact>,
    status: &'static str,
}

impl<'a> Row<'a> {
    fn new(set: &'a [u32], period: Option<Period>) -> Self {
        Self {
            set,
            preperiod: period.map(|period| period.preperiod().into()),
            period: period.map(|period| period.length().into()),
            status: if period.is_some() {
                "proved"
            } else {
                "undecided"
            },
        }
    }

    /// In braces, so that a spreadsheet does not read 1,100 as a number.
    fn braced(&self) -> String {
        format!("{{{}}}", joined(self.set, ","))
    }
}

impl Record for Row<'_> {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let cell = |number: &Option<Exact>| {
            number
                .as_ref()
                .map_or("?".into(), |number| number.0.to_string())
        };
        writeln!(
            out,
            "{:>12}{:>12}  {}",
            cell(&self.period),
            cell(&self.preperiod),
            self.braced()
        )
    }

    fn csv_cells(&self) -> impl Serialize {
        (self.braced(), &self.preperiod, &self.period, self.status)
    }
}
