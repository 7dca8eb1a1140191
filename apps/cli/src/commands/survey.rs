//! `laststone survey`

use std::io::{self, IsTerminal, Write};

use clap::Args;
use laststone::{Period, SubtractionSet};
use laststone_host::{Error, Resources};
use laststone_kernels::{Shard, survey_shard};
use laststone_report::record::{Exact, Record};
use laststone_report::words::noun;
use serde::Serialize;

use crate::args::{FormatArg, Values, shard};
use crate::failure::{BUDGET_HINT, Failure, Result};
use crate::input::number;
use crate::output::{self, progress, records::Format};

/// The heaps that each set is given by default.
const BUDGET: u64 = 100_000_000;
/// The steps of the whole survey, unless `--budget` is more.
const TOTAL_BUDGET: u64 = 2_000_000_000_000;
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
    #[arg(long, value_name = "M", value_parser = number::word)]
    max_move: u64,
    /// Only the sets of K moves
    #[arg(long, value_name = "K", value_parser = number::word)]
    size: Option<u64>,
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
        let too_large = |_| Failure::limit("a move of a survey is at most 2^32-1").at("--max-move");
        let most = u32::try_from(self.max_move).map_err(too_large)?;
        if (self.size).is_some_and(|size| !(1..=self.max_move).contains(&size)) {
            return Err(Failure::bad_input("--size must be from 1 to --max-move"));
        } else if self.size > Some(1_000_000) {
            let cause = "a set of a survey has at most 1,000,000 moves";
            return Err(Failure::limit(cause));
        }
        let shard = self.shard.as_deref().map_or(Ok(Shard::WHOLE), shard);
        let shard = shard.map_err(|slip| Failure::from(slip).at("--shard"))?;
        let of = self.values.sequence()?;
        let misere = self.values.misere;
        let format = self.output.format;
        let (size, budget) = (self.size.map(|size| size as u32), budget.unwrap_or(BUDGET));
        let mut resources = resources.with_budget(budget.max(TOTAL_BUDGET));
        // Rows on a terminal are their own progress.
        if format == Format::Text || !io::stdout().is_terminal() {
            resources = progress::watched(resources);
        }

        let mut records = format.records("set,preperiod,period,status", None);
        let (mut sets, mut undecided, mut podiums) = (0u64, 0, <[Podium; 3]>::default());
        let surveyed = survey_shard(most, size, shard, of, budget, &resources, |set, period| {
            let period = period.map(|it| if misere { it.misere(set) } else { it });
            let scores = period.map_or([0, 0, 1], |it| [it.length(), it.preperiod(), 0]);
            for (podium, score) in podiums.iter_mut().zip(scores) {
                podium.offer(score, set, period);
            }
            (sets, undecided) = (sets + 1, undecided + u64::from(period.is_none()));
            match format {
                Format::Text => Ok(()),
                _ => records.write(&Row::new(set.as_slice(), period)),
            }
        });
        surveyed.map_err(|failure| match failure.error.as_deref() {
            Some(Error::OverBudget { .. }) => failure.and_hint("--size picks fewer sets"),
            _ => failure,
        })?;
        records.flush()?;
        if format == Format::Text {
            let (noun, plural) = (noun(of, misere), if sets == 1 { "" } else { "s" });
            let shard = String::from_iter(self.shard.iter().map(|it| format!(", in shard {it}")));
            let title =
                format!("The {noun} of {sets} set{plural} with largest move {most}{shard}.");
            write_podiums(&title, &podiums)?;
        }
        let cause = format!("undecided within {budget} heaps: {undecided} of {sets} sets");
        match undecided {
            0 => Ok(()),
            _ => Err(Failure::limit(cause).hint(BUDGET_HINT)),
        }
    }
}

fn write_podiums(title: &str, podiums: &[Podium]) -> io::Result<()> {
    let mut out = output::plain();
    writeln!(out, "{title}")?;
    let titles = ["Longest periods", "Longest preperiods", "First undecided"];
    for (title, Podium(sets)) in titles.iter().zip(podiums).filter(|it| !it.1.0.is_empty()) {
        writeln!(out, "\n{title}:\n{:>12}{:>12}  set", "period", "preperiod")?;
        for (_, moves, period) in sets {
            Row::new(moves, *period).write_text(&mut out)?;
        }
    }
    out.flush()
}

/// The sets with the highest scores above zero; of equals, the earliest.
#[derive(Default)]
struct Podium(Vec<(u64, Vec<u32>, Option<Period>)>);

impl Podium {
    fn offer(&mut self, score: u64, set: SubtractionSet, period: Option<Period>) {
        if score > self.0.get(PODIUM - 1).map_or(0, |last| last.0) {
            let place = self.0.partition_point(|other| other.0 >= score);
            self.0.insert(place, (score, set.as_slice().into(), period));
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
            status: period.map_or("undecided", |_| "proved"),
        }
    }

    /// In braces, so that a spreadsheet does not read 1,100 as a number.
    fn braced(&self) -> String {
        format!("{{{}}}", itertools::join(self.set, ","))
    }
}

impl Record for Row<'_> {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let cell = |it: &Option<Exact>| it.as_ref().map_or("?".into(), |it| it.0.to_string());
        let (period, preperiod) = (cell(&self.period), cell(&self.preperiod));
        writeln!(out, "{period:>12}{preperiod:>12}  {}", self.braced())
    }

    fn csv_cells(&self) -> impl Serialize {
        (self.braced(), &self.preperiod, &self.period, self.status)
    }
}
