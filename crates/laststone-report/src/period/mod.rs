//! A game's period: proved, only observed, or undecided.

mod progress;
mod row;

use itertools::join;
use laststone::Period;
use laststone_base::units::Grouped;
use laststone_base::{Remedy, Result};
use laststone_host::{Engine, Error, ErrorKind, Game, Resources, Sequence, Span, Status};
use serde_json::json;

use self::progress::Progress;
pub use self::row::Row;
use crate::record::{Exact, outcome_name};
use crate::words::noun;

/// The most values that JSON lists as `prefix` and `cycle`.
const LISTED: u64 = 10_000;
const NO_PERIOD: Error = Error::NoProof("no period was proved for every value of the parameters");
const MINIMAL: &str = "6. That the formula repeats with this period from the preperiod on, but not \
    from one heap earlier, nor with any shorter period, was checked in the same way.";

/// What is asked of each game.
pub struct Question<'a> {
    pub sequence: Sequence,
    pub misere: bool,
    pub explain: bool,
    /// It pins or bounds the numbers besides the heap.
    pub condition: Option<&'a str>,
    /// Whether a row has the values up to the end of the first period, if they are few.
    pub lists_values: bool,
}

impl Question<'_> {
    /// The CSV header.
    pub fn columns(&self) -> String {
        let explanation = if self.explain { ",explanation" } else { "" };
        format!("of,preperiod,period,rule,game,status,observed{explanation},searched,reason")
    }

    /// A game that is past a limit gives a row too.
    pub fn row(&self, game: &Game, resources: &Resources) -> Result<Row> {
        let (sequence, of_nimbers) = (self.sequence, self.sequence == Sequence::Nimbers);
        let mut engine = Engine::new(resources.clone()).with_misere(self.misere);
        let mut row = Row {
            of: if of_nimbers { "nimbers" } else { "outcomes" },
            game: game.to_string(),
            status: "proved",
            noun: noun(sequence, self.misere),
            brief: game.brief(),
            has_explanation_cell: self.explain,
            ..Row::default()
        };
        let mut span = Span::new(game.clone(), 0, 0);
        if let Some(condition) = self.condition {
            if game.for_condition(condition).names().len() < 2 {
                let cause = "a condition pins the numbers besides the heap, and this game has none";
                return Err(Error::bad_input(cause));
            }
            span = span.only(condition)?;
            let condition = join(condition.split_whitespace(), " ");
            row.brief += &format!(", where {condition},");
            row.condition = Some(condition);
        }
        let found = match engine.period_in(&span, sequence) {
            Ok(found) => found,
            Err(_) if is_family(game) => return self.by_cases(row, game, &mut engine),
            Err(error) if error == Error::Unsaved || error.kind() == ErrorKind::BadInput => {
                return Err(error);
            }
            Err(error) => {
                let progress = Progress::new(&error, engine.findings(game, sequence));
                if matches!(error, Error::NoProof(_) | Error::Unproved { .. }) {
                    row.observed = match engine.observe(game, sequence) {
                        Err(fault @ Error::Condition { .. }) => return Err(fault),
                        observed => observed.ok().flatten(),
                    };
                }
                return Ok(row.undecided(error, progress));
            }
        };
        row.rule = found.rule;
        if let Some(period) = found.period {
            let (start, length) = (period.preperiod(), period.length());
            [row.preperiod, row.period] = [start, length].map(|it| Some(json!(Exact::from(it))));
            row.repeat = Some(in_words(period));
            if self.lists_values && span.is_line() && start.saturating_add(length) <= LISTED {
                let mut values = Vec::new();
                engine.table(&span.between(0, start + length - 1), of_nimbers, |entry| {
                    let outcome = outcome_name(entry.outcome).into();
                    values.push(entry.nimber.map_or(outcome, Into::into));
                    Ok::<_, Error>(())
                })?;
                // A list with gaps, where the game has no such heaps, could not be indexed.
                if values.len() as u64 == start + length {
                    row.cycle = Some(values.split_off(start as usize));
                    row.prefix = Some(values);
                }
            }
        } else if game.is_written() && self.condition.is_none() && span.is_line() {
            // Values that never repeat may yet grow by periods, or follow some other rule.
            let finding = engine.prove(&laststone_host::Question::new(game, sequence)?)?;
            let has_formula = finding.status == Status::Proved && finding.formula.is_some();
            row.rule = finding.rule.filter(|_| has_formula);
        }
        if game.splits() && !of_nimbers && !self.misere {
            row.of_nimbers = (engine.period_in(&span, Sequence::Nimbers)?.period).map(in_words);
        }
        if self.explain {
            row.explanation = Some(engine.explain_period_in(&span, sequence)?);
        }
        Ok(row)
    }

    /// The period of a game with parameters, by cases of those.
    fn by_cases(&self, mut row: Row, game: &Game, engine: &mut Engine) -> Result<Row> {
        let mut question = laststone_host::Question::new(game, self.sequence)?;
        if let Some(condition) = self.condition {
            question = question.only(condition)?;
        }
        let mut finding = engine.prove(&question)?;
        if let Some(periods) = finding.periods.take_if(|it| it.is_proved) {
            [row.preperiod, row.period] = [periods.start, periods.length].map(|it| Some(it.into()));
            (row.repeat, row.rule) = (Some(periods.words), finding.rule);
            finding.explanation.push(MINIMAL.into());
            row.explanation = self.explain.then_some(finding.explanation);
            return Ok(row);
        }
        row.observed = (finding.periods)
            .map(|it| format!("for parameters up to {}: {}", Grouped(it.last), it.words));
        let obstacle = finding.obstacle.unwrap_or(NO_PERIOD);
        let progress = Progress::new(&obstacle, None);
        Ok(row.undecided(obstacle, progress))
    }
}

fn in_words(period: Period) -> String {
    let (length, start) = (period.length(), period.preperiod());
    format!("period {length} and preperiod {start}")
}

/// Whether `game` has one heap, and some parameters.
pub(crate) fn is_family(game: &Game) -> bool {
    let parameters = game.written().map_or(0, |game| game.parameters().len());
    parameters > 0 && parameters + 1 == game.names().len()
}

/// Names a budget that goes further, or what else to try.
pub fn with_remedy(error: Error) -> Error {
    let tried = match error {
        Error::Undecided { searched } => searched,
        Error::Unsearched { least, .. } => least,
        Error::NoPeriodYet { steps, .. } if error.kind() == ErrorKind::Budget => steps,
        Error::Unproved { budget, .. } => budget,
        Error::NoProof(_) => return error.with(Remedy::ListValues),
        _ => return error,
    };
    let exponent = (tried.max(1_000).ilog10() + 2).min(19);
    error.with(Remedy::Budget(exponent))
}
