//! `laststone period`

mod batch;
mod row;

use clap::Args;
use laststone_host::{Engine, Error, Game, Resources, Sequence, Span};

use self::row::{Row, Status};
use crate::args::{self, FormatArg, Values};
use crate::failure::{Failure, Result};
use crate::output::records::{Format, Records, outcome_name, write_one};

/// The most values that JSON lists as `prefix` and `cycle`.
const LISTED: u64 = 10_000;

/// The proved, minimal period and preperiod of a game of one heap, or a proof that it has none
#[derive(Args)]
#[command(after_help = "\
A pattern that is not proved is called observed, and the exit status is then 3.

Examples:
  laststone period 1,3,7,8
  laststone period powers-of-2 --explain
  laststone period kayles --of nimbers
  laststone period 3,24,91,112,115 --budget 1e12
  seq -f '1,2,%g' 3 100 | laststone period - --format csv")]
pub struct Period {
    /// The game, such as 1,3,7,8 or 0.77; or - to read a game a line from standard input
    #[arg(allow_negative_numbers = true)]
    game: String,
    /// Give the proof
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    values: Values,
    #[command(flatten)]
    output: FormatArg,
}

impl Period {
    /// `quiet` is `resources` without a progress bar, for games that are solved side by side.
    pub fn run(&self, resources: &Resources, quiet: Resources) -> Result<()> {
        let sequence = self.values.sequence()?;
        if self.game == "-" {
            let row_of = |game: &Game, resources: &Resources| self.row(game, sequence, resources);
            let records = Records::new(self.output.format, &self.columns());
            return batch::run(row_of, records, resources, quiet);
        }
        let row = self.row(&args::game(&self.game)?, sequence, resources)?;
        if row.undecided.is_none() || row.observed.is_some() {
            write_one(self.output.format, &self.columns(), &row)?;
        }
        row.undecided
            .map_or(Ok(()), |error| Err(with_advice(error)))
    }

    fn columns(&self) -> String {
        let explanation = if self.explain { ",explanation" } else { "" };
        format!("of,preperiod,period,rule,game,status,observed{explanation}")
    }

    /// A game that is past a limit gives a row too.
    fn row(
        &self,
        game: &Game,
        sequence: Sequence,
        resources: &Resources,
    ) -> std::result::Result<Row, Error> {
        let mut engine = Engine::new(resources.clone()).with_misere(self.values.misere);
        let mut row = Row::new(game, &self.values);
        row.has_explanation_cell = self.explain;
        let found = match engine.period(game, sequence) {
            Ok(found) => found,
            Err(error @ (Error::Inapplicable(_) | Error::Condition { .. })) => return Err(error),
            Err(error) => {
                if matches!(error, Error::NoProof(_) | Error::Unproved { .. }) {
                    row.observed = match engine.observe(game, sequence) {
                        Err(fault @ Error::Condition { .. }) => return Err(fault),
                        observed => observed.ok().flatten(),
                    };
                }
                row.undecided = Some(error);
                return Ok(row);
            }
        };
        row.status = Status::Proved;
        row.preperiod = found.period.map(|period| period.preperiod().into());
        row.period = found.period.map(|period| period.length().into());
        row.rule = found.rule;
        if game.splits() && sequence == Sequence::Outcomes {
            row.of_nimbers = engine.period(game, Sequence::Nimbers)?.period;
        }
        if self.explain {
            row.explanation = Some(engine.explain_period(game, sequence)?);
        }
        let is_short = |period: &laststone::Period| {
            period.preperiod().saturating_add(period.length()) <= LISTED
        };
        if let (Format::Json, Some(period)) = (self.output.format, found.period.filter(is_short)) {
            let mut values = Vec::new();
            let span = Span::new(game.clone(), 0, period.preperiod() + period.length() - 1);
            engine.table(&span, sequence == Sequence::Nimbers, |entry| {
                let outcome = outcome_name(entry.outcome).into();
                values.push(entry.nimber.map_or(outcome, Into::into));
                Ok::<_, Error>(())
            })?;
            row.cycle = Some(values.split_off(period.preperiod() as usize));
            row.prefix = Some(values);
        }
        Ok(row)
    }
}

/// Names a budget that goes further, or what else to try.
fn with_advice(error: Error) -> Failure {
    let tried = match error {
        Error::Undecided { searched } => searched,
        Error::Unsearched { least, .. } => least,
        Error::NoPeriodYet {
            steps,
            is_out_of_memory: false,
            ..
        } => steps,
        Error::Unproved { budget, .. } => budget,
        Error::NoProof(_) => {
            return Failure::from(error)
                .hint("`table GAME --to N` lists the values, and --records the first of each");
        }
        _ => return error.into(),
    };
    let exponent = (tried.max(1_000).ilog10() + 2).min(19);
    Failure::from(error).hint(format_args!(
        "--budget allows more steps; try --budget 1e{exponent}"
    ))
}
