//! `laststone period`

use std::io::{self, Write};

use clap::Args;
use laststone_host::{Engine, Resources, Sequence};
use serde::Serialize;

use crate::args::{self, FormatArg, Of, Values};
use crate::failure::Result;
use crate::output::Plain;
use crate::output::records::{Exact, Record, write_one};

/// The proved, minimal period and preperiod of a game of one heap
#[derive(Args)]
#[command(after_help = "\
It never guesses: past --budget it says how far it looked, and exits with status 3.

Examples:
  laststone period 1,3,7,8
  laststone period kayles --of nimbers
  laststone period 3,24,91,112,115 --budget 1e12")]
pub struct Period {
    /// The game, such as 1,3,7,8 or 0.77
    #[arg(allow_negative_numbers = true)]
    game: String,
    #[command(flatten)]
    values: Values,
    #[command(flatten)]
    output: FormatArg,
}

#[derive(Serialize)]
struct Proved {
    of: Of,
    preperiod: Option<Exact>,
    period: Option<Exact>,
    rule: Option<String>,
    #[serde(skip)]
    subject: String,
    /// An octal game is known by the period of its nim-values, which text gives as well.
    #[serde(skip)]
    of_nimbers: Option<laststone::Period>,
}

impl Period {
    pub fn run(&self, resources: &Resources) -> Result<()> {
        let (game, sequence) = (args::game(&self.game)?, self.values.sequence()?);
        let mut engine = Engine::new(resources.clone()).with_misere(self.values.misere);
        let found = engine.period(&game, sequence)?;
        let of_nimbers = (game.splits() && sequence == Sequence::Outcomes)
            .then(|| engine.period(&game, Sequence::Nimbers));
        let proved = Proved {
            of: self.values.of,
            preperiod: found.period.map(|period| period.preperiod().into()),
            period: found.period.map(|period| period.length().into()),
            rule: found.rule,
            subject: format!("The {} of {}", self.values.noun(), game.brief()),
            of_nimbers: of_nimbers.transpose()?.and_then(|found| found.period),
        };
        write_one(self.output.format, "of,preperiod,period,rule", &proved)
    }
}

impl Record for Proved {
    fn write_text(&self, out: &mut Plain) -> io::Result<()> {
        let (Some(Exact(period)), Some(Exact(preperiod))) = (&self.period, &self.preperiod) else {
            return writeln!(out, "{} are proved to have no period.", self.subject);
        };
        writeln!(
            out,
            "{} have period {period} and preperiod {preperiod}, both proved and minimal.",
            self.subject
        )?;
        match &self.rule {
            Some(rule) => writeln!(out, "Rule: {rule}.")?,
            None => writeln!(
                out,
                "The rule is too long to put in words; `table` and `losing` list it."
            )?,
        }
        self.of_nimbers.iter().try_for_each(|period| {
            let (length, preperiod) = (period.length(), period.preperiod());
            writeln!(
                out,
                "Its nim-values (--of nimbers) have period {length} and preperiod {preperiod}."
            )
        })
    }
}
