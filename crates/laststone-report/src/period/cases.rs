//! The period of a game with parameters, by cases of those.

use laststone_host::{Engine, Error, Game};

use super::{Length, Progress, Question, Row, Status};
use crate::words::grouped;

const NO_PERIOD: Error = Error::NoProof("no period was proved for every value of the parameters");
const MINIMAL: &str = "6. That the formula repeats with this period from the preperiod on, but not \
    from one heap earlier, nor with any shorter period, was checked in the same way.";

/// Whether `game` has one heap, and some parameters.
pub fn is_family(game: &Game) -> bool {
    let parameters = game.written().map_or(0, |game| game.parameters().len());
    parameters > 0 && parameters + 1 == game.names().len()
}

impl Question {
    pub(super) fn by_cases(
        &self,
        mut row: Row,
        game: &Game,
        engine: &mut Engine,
    ) -> Result<Row, Error> {
        let mut question = laststone_host::Question::new(game, self.sequence)?;
        if let Some(condition) = &self.condition {
            question = question.only(condition)?;
        }
        let finding = engine.prove(&question)?;
        match finding.periods {
            Some(periods) if periods.is_proved => {
                (row.status, row.rule) = (Status::Proved, finding.rule);
                row.preperiod = Some(Length::Formula(periods.start));
                row.period = Some(Length::Formula(periods.length));
                row.by_cases = Some(periods.words);
                row.explanation = self
                    .explain
                    .then_some([finding.explanation, vec![MINIMAL.into()]].concat());
            }
            periods => {
                let observed = |it: laststone_guess::Periods| {
                    format!("for parameters up to {}: {}", grouped(it.last), it.words)
                };
                row.observed = periods.map(observed);
                let obstacle = finding.obstacle.unwrap_or(NO_PERIOD);
                row.progress = Some(Progress::new(&obstacle, None));
                row.undecided = Some(obstacle);
            }
        }
        Ok(row)
    }
}
