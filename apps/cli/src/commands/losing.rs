//! `laststone losing`

use clap::Args;
use laststone_host::Resources;
use laststone_report::losing;

use crate::args::{FormatArg, GameArgs, Range, optional};
use crate::failure::Result;
use crate::input::{Input, number};
use crate::output::progress::RangeProgress;
use crate::output::records::{Records, write_one};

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
    game: GameArgs,
    #[command(flatten)]
    range: Range,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
    /// Count the losing sums of K heaps, each in the range
    #[arg(
        long,
        value_name = "K",
        requires = "count",
        allow_negative_numbers = true
    )]
    heaps: Option<String>,
    /// Count sums that differ only in the order of their heaps once
    #[arg(long, requires = "heaps")]
    unordered: bool,
    #[command(flatten)]
    output: FormatArg,
}

impl Losing {
    pub fn run(&self, input: &Input, resources: &Resources) -> Result<()> {
        let (setup, range) = (self.game.parse(input)?, self.range.parse()?);
        let setup = range.setup(setup);
        let mut progress = RangeProgress::new(resources, &range.from, &range.to).unless_on_screen();
        let losing = losing::Losing {
            setup: &setup,
            range,
        };
        if self.count {
            let counted = match optional("--heaps", &self.heaps, number::word)? {
                Some(heaps) => losing.count_sums(heaps, !self.unordered, resources)?,
                None => losing.count(resources)?,
            };
            return write_one(self.output.format, "count", &counted);
        }
        let mut records = Records::new(self.output.format, &losing.columns());
        losing.rows(resources, |offset, row| {
            progress.reach(offset);
            records.write(row)
        })?;
        records.flush()
    }
}
