//! `laststone losing`

use std::io::{self, Write};

use clap::Args;
use laststone_host::Resources;
use serde::Serialize;

use crate::args::{FormatArg, GameArgs, Range};
use crate::failure::Result;
use crate::output::Plain;
use crate::output::progress::RangeProgress;
use crate::output::records::{Exact, Record, Records, write_one};

/// The heaps that lose for the player to move, one a line
///
/// For Wythoff's game, the losing pairs that have both heaps in the range.
#[derive(Args)]
#[command(after_help = "\
Examples:
  laststone losing squares --to 100
  laststone losing squares --to 1e8 --count
  laststone losing wythoff --to 30
  laststone losing k=5/2 --from 1e6 --to 1e9 --format csv")]
pub struct Losing {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    range: Range,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    output: FormatArg,
}

#[derive(Serialize)]
struct Listed {
    heap: Exact,
}

#[derive(Serialize)]
struct Paired {
    heap: Exact,
    other: Exact,
}

#[derive(Serialize)]
struct Counted {
    count: Exact,
}

impl Losing {
    pub fn run(&self, resources: &Resources) -> Result<()> {
        let (setup, (from, to)) = (self.game.parse()?, self.range.parse()?);
        let (mut engine, span) = (
            setup.engine(resources),
            setup.span(from.clone(), to.clone())?,
        );
        if self.count {
            let count = engine.count_losing(&span)?.into();
            return write_one(self.output.format, "count", &Counted { count });
        }
        if setup.game.has_pairs() {
            let mut records = Records::new(self.output.format, "heap,other");
            engine.losing_pairs(&span, |pair| {
                let [heap, other] = pair.map(Exact::from);
                records.write(&Paired { heap, other })
            })?;
            return records.flush();
        }
        let mut records = Records::new(self.output.format, "heap");
        let mut progress = RangeProgress::new(resources, &from, &to).unless_on_screen();
        engine.losing(&span, |offset| {
            progress.reach(offset);
            records.write(&Listed {
                heap: from.plus(offset).into(),
            })
        })?;
        records.flush()
    }
}

impl Record for Listed {
    fn write_text(&self, out: &mut Plain) -> io::Result<()> {
        writeln!(out, "{}", self.heap.0)
    }
}

impl Record for Paired {
    fn write_text(&self, out: &mut Plain) -> io::Result<()> {
        writeln!(out, "{} {}", self.heap.0, self.other.0)
    }
}

impl Record for Counted {
    fn write_text(&self, out: &mut Plain) -> io::Result<()> {
        writeln!(out, "{}", self.count.0)
    }
}
