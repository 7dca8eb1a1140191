//! `laststone prove`

use clap::Args;
use laststone_host::Resources;
use laststone_report::prove::Question;

use crate::args::{FormatArg, Values};
use crate::failure::Result;
use crate::input::Input;
use crate::output::{self, records::Format};

/// Find a game's formula and its winning move, and prove them; or decide your own claim
#[derive(Args)]
#[command(after_help = "\
The exit status is 0 if a rule is proved or a claim is refuted. A pattern that is not proved is
called observed, and the exit status is then 3.

Examples:
  laststone prove 'where t <= n/2'
  laststone prove laskers-nim --of nimbers
  laststone prove empty-and-divide --where 'a > 0 && b > 0' --explain
  laststone prove 'a,b,c -> a-t,b,c; a,b-t,c; a,b,c-t' 'a ^ b ^ c == 0'")]
pub struct Prove {
    /// The game, such as 'a,b -> a-t,b; a,b-t', wythoff or 1,3,4
    game: String,
    /// Your guess: the condition for losing, or with --of nimbers the value; or @FILE
    claim: Option<String>,
    /// Only the positions in which this holds
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// Give the proof
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    values: Values,
    #[command(flatten)]
    output: FormatArg,
}

impl Prove {
    pub fn run(&self, input: &Input, resources: &Resources) -> Result<()> {
        let claim = self.claim.as_deref().map(|claim| input.text(claim));
        let claim = claim.transpose()?;
        let question = Question {
            game: &input.game(&self.game)?,
            sequence: self.values.sequence()?,
            misere: self.values.misere,
            claim: claim.as_deref(),
            condition: self.condition.as_deref(),
            explain: self.explain,
        };
        let row = question.row(resources)?;
        if self.output.format == Format::Text {
            let mut out = output::styled();
            for line in &row.sentences {
                output::say(&mut out, line)?;
            }
            row.write_details(&mut out)?;
        } else {
            self.output.format.write_one(&question.columns(), &row)?;
        }
        row.undecided.map_or(Ok(()), |refusal| Err(refusal.into()))
    }
}
