//! `laststone quotient`

use clap::Args;
use laststone_host::{Heap, Resources};
use laststone_report::quotient;

use crate::args::FormatArg;
use crate::failure::{Failure, Result};
use crate::input::{Input, number};

/// The misère quotient of a game of one heap: the monoid that solves all its misère sums
#[derive(Args)]
#[command(after_help = "\
If it does not close, the quotient of the heaps that were reached is shown, and the exit status is 3.

Examples:
  laststone quotient kayles
  laststone quotient 0.123 --explain
  laststone quotient dawsons-kayles --to 33 --format json")]
pub struct Quotient {
    /// The game, such as kayles or 0.123
    game: String,
    /// Only the heaps up to N
    #[arg(long, value_name = "N", value_parser = number::whole)]
    to: Option<Heap>,
    /// Say why it is right
    #[arg(long)]
    explain: bool,
    /// A quotient is always of misère play.
    #[arg(long, alias = "misère", hide = true)]
    misere: bool,
    #[command(flatten)]
    output: FormatArg,
}

impl Quotient {
    pub fn run(&self, input: &Input, resources: &Resources) -> Result<()> {
        let game = input.game(&self.game)?;
        let last = self.to.as_ref().map(Heap::saturated);
        let found = quotient::Quotient::new(&game, last, self.explain, resources)?;
        self.output.format.write_one(&found.columns(), &found)?;
        found.undecided.map_or(Ok(()), |error| {
            Err(Failure::from(error).and_hint("--to N asks only about the heaps up to N"))
        })
    }
}
