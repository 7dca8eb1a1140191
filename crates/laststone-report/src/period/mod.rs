//! A game's period: proved, only observed, or undecided.

mod cases;
mod progress;
mod row;

use laststone_base::Remedy;
use laststone_host::{Engine, Error, ErrorKind, Game, Resources, Sequence, Span};

pub(crate) use self::cases::is_family;
use self::progress::Progress;
pub use self::row::{Length, Row, Status};
use crate::record::outcome_name;

/// The most values that JSON lists as `prefix` and `cycle`.
const LISTED: u64 = 10_000;

/// What is asked of each game.
pub struct Question {
    pub sequence: Sequence,
    pub misere: bool,
    pub explain: bool,
    /// It pins or bounds the numbers besides the heap.
    pub condition: Option<String>,
    /// Whether a row has the values up to the end of the first period, if they are few.
    pub lists_values: bool,
}

impl Question {
    /// The CSV header.
    pub fn columns(&self) -> String {
        let explanation = if self.explain { ",explanation" } else { "" };
        format!("of,preperiod,period,rule,game,status,observed{explanation},searched,reason")
    }

    /// A game that is past a limit gives a row too.
    pub fn row(&self, game: &Game, resources: &Resources) -> Result<Row, Error> {
        let sequence = self.sequence;
        let mut engine = Engine::new(resources.clone()).with_misere(self.misere);
        let mut row = Row::new(game, sequence, self.misere);
        row.has_explanation_cell = self.explain;
        let mut span = Span::new(game.clone(), 0, 0);
        if let Some(condition) = &self.condition {
            if game.for_condition(condition).names().len() < 2 {
                return Err(Error::bad_input(
                    "a condition pins the numbers besides the heap, and this game has none",
                ));
            }
            span = span.only(condition)?;
            row.restrict(condition);
        }
        let found = match engine.period_in(&span, sequence) {
            Ok(found) => found,
            Err(_) if is_family(game) => return self.by_cases(row, game, &mut engine),
            Err(error) if error == Error::Unsaved || error.kind() == ErrorKind::BadInput => {
                return Err(error);
            }
            Err(error) => {
                row.progress = Some(Progress::new(&error, engine.findings(game, sequence)));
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
        row.preperiod = found
            .period
            .map(|period| Length::Number(period.preperiod().into()));
        row.period = found
            .period
            .map(|period| Length::Number(period.length().into()));
        row.rule = found.rule;
        // Values that never repeat may yet grow by periods, or follow some other rule.
        if found.period.is_none() && game.is_written() && self.condition.is_none() && span.is_line()
        {
            let finding = engine.prove(&laststone_host::Question::new(game, sequence)?)?;
            row.rule = finding.rule.filter(|_| {
                finding.status == laststone_host::Status::Proved && finding.formula.is_some()
            });
        }
        if game.splits() && sequence == Sequence::Outcomes && !self.misere {
            row.of_nimbers = engine.period_in(&span, Sequence::Nimbers)?.period;
        }
        if self.explain {
            row.explanation = Some(engine.explain_period_in(&span, sequence)?);
        }
        let is_short = |period: &laststone::Period| {
            period.preperiod().saturating_add(period.length()) <= LISTED
        };
        if let (true, Some(period)) = (
            self.lists_values && span.is_line(),
            found.period.filter(is_short),
        ) {
            let mut values = Vec::new();
            let span = span.between(0, period.preperiod() + period.length() - 1);
            engine.table(&span, sequence == Sequence::Nimbers, |entry| {
                let outcome = outcome_name(entry.outcome).into();
                values.push(entry.nimber.map_or(outcome, Into::into));
                Ok::<_, Error>(())
            })?;
            // A list with gaps, where the game has no such heaps, could not be indexed.
            if values.len() as u64 == period.preperiod() + period.length() {
                row.cycle = Some(values.split_off(period.preperiod() as usize));
                row.prefix = Some(values);
            }
        }
        Ok(row)
    }
}

/// Names a budget that goes further, or what else to try.
pub fn with_remedy(error: Error) -> Error {
    let tried = match error {
        Error::Undecided { searched } => searched,
        Error::Unsearched { least, .. } => least,
        Error::NoPeriodYet {
            steps,
            is_out_of_memory: false,
            ..
        } => steps,
        Error::Unproved { budget, .. } => budget,
        Error::NoProof(_) => return error.with(Remedy::ListValues),
        _ => return error,
    };
    let exponent = (tried.max(1_000).ilog10() + 2).min(19);
    error.with(Remedy::Budget(exponent))
}
