//! `laststone losing`

use clap::Args;
use laststone_host::Resources;
use laststone_report::losing::{self, Counted};

use crate::args::{FormatArg, RangeArgs};
use crate::failure::Result;
use crate::input::{Input, number};

/// The positions that lose for the player to move, one a line
///
/// Every number of a position is in the range. Wythoff's pairs come once, smaller heap first.
#[derive(Args)]
#[command(after_help = "\
Examples:
  laststone losing squares --to 100
  laststone losing squares --to 1e8 --count
  laststone losing squares --to 1e5 --count --heaps 3 --unordered
  laststone losing wythoff --to 30
  laststone losing euclid --from 1 --to 9 --where 'a < b'
  laststone losing k=5/2 --from 1e6 --to 1e9 --format csv")]
pub struct Losing {
    #[command(flatten)]
    range: RangeArgs,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
    /// Count the losing sums of K heaps, each in the range
    #[arg(long, value_name = "K", requires = "count", value_parser = number::word)]
    heaps: Option<u64>,
    /// Count sums that differ only in the order of their heaps once
    #[arg(long, requires = "heaps")]
    unordered: bool,
    #[command(flatten)]
    output: FormatArg,
}

impl Losing {
    pub fn run(&self, input: &Input, resources: &Resources) -> Result<()> {
        let (range, format) = (self.range.parse(input)?, self.output.format);
        if self.count {
            let (mut engine, span) = (range.setup.engine(resources), &range.span);
            let count = match self.heaps {
                Some(heaps) => engine
                    .count_losing_sums(span, heaps, !self.unordered)?
                    .into(),
                None => engine.count_losing(span)?.into(),
            };
            return format.write_one("count", &Counted { count });
        }
        let mut records = format.records(&losing::columns(&range).join(","), None);
        losing::rows(&range, resources, |row| records.write(row))?;
        records.flush()
    }
}
