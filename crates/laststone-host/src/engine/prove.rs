//! A game's rule, from its own theory of periods or else from its moves.

use laststone::Period;
use laststone_base::Work;
use laststone_base::units::Grouped;
use laststone_base::{Meter, Of, Result};
use laststone_check::{Automaton, Logic};
use laststone_guess::{Finding, Question, Repeat, Search};
use laststone_rules::Game;

use super::Engine;
use crate::planner;

/// The default budget of a search for a period that is made on the way to a rule.
const PERIOD_STEPS: u64 = 300_000_000;
/// The most heaps up to the end of a first period that are kept.
const KEPT: u64 = 1 << 21;

impl Engine {
    /// Finds and proves a game's rule and its winning move, or decides a claim. It fails only for bad
    /// rules: what stood in the way of a proof is in the finding.
    ///
    /// ```
    /// use laststone_host::{Engine, Question, Sequence, Status};
    ///
    /// let game = "a,b -> a-t,b; a,b-t".parse()?;
    /// let question = Question::new(&game, Sequence::Outcomes)?;
    /// let finding = Engine::default().prove(&question)?;
    /// assert_eq!(finding.status, Status::Proved);
    /// assert_eq!(finding.formula.as_deref(), Some("a == b"));
    ///
    /// let first = &finding.strategy.unwrap()[0];
    /// assert_eq!((&*first.test, first.leaves.join(", ")), ("a > b", "b, b".into()));
    ///
    /// let finding = Engine::default().prove(&question.claiming("a % 9 == b % 9")?)?;
    /// assert_eq!(finding.counterexample.unwrap().position, [0.into(), 9.into()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(&mut self, question: &Question) -> Result<Finding> {
        let (game, sequence) = (&question.game, question.sequence);
        let of = Of::new(sequence, self.is_misere);
        let meter = Meter::new(Work::Proof, &self.resources);
        if let Some(period) = self.own_period(game, of, u64::MAX) {
            let grounds = self.explain_period(game, sequence).unwrap_or_default();
            let rule = self.period(game, sequence)?.rule;
            let repeat = self.repeat(game, of, period)?;
            let finding = repeat.map(|it| question.by_period(it, of, grounds.clone(), &meter));
            match (finding, question.claim()) {
                (Some(Ok(finding)), _) if finding.formula.is_some() => return Ok(finding),
                (_, Some(_)) => {}
                (_, None) => {
                    let (start, length) = (Grouped(period.preperiod()), Grouped(period.length()));
                    let long = format!("the values have period {length} from n = {start} on");
                    return Ok(Finding::in_words(rule.unwrap_or(long), grounds));
                }
            }
        }
        planner::with_tables(game, |game, tables| {
            let mut search = Search::new(game, of, question.domain(), tables, &meter);
            question.search(&mut search)
        })
    }

    /// A machine for the losing heaps, if a search of so many `steps` proves their period.
    pub(super) fn periodic_machine(
        &mut self,
        game: &Game,
        steps: u64,
        meter: &Meter,
    ) -> Option<Automaton> {
        let of = self.outcomes();
        let period = self.own_period(game, of, steps)?;
        let repeat = self.repeat(game, of, period).ok()??;
        let build = || repeat.machine(Logic::binary(meter), of);
        meter.within(meter.left() / 8, build).ok()
    }

    /// The period that the game's own solver proves in a short search, of at most `steps`.
    fn own_period(&mut self, game: &Game, of: Of, steps: u64) -> Option<Period> {
        let game = &self.known(game);
        if self.slot(game).0.lacks_theory(of) || game.ruleset().remembers_take() {
            return None;
        }
        let (slot, resources) = self.slot(game);
        let short = match steps {
            // A set has a default budget of its own, which allows for how large it is.
            PERIOD_STEPS.. if game.ruleset().is_subtraction() => resources.clone(),
            _ => resources.within(resources.budget_or(PERIOD_STEPS).min(steps)),
        };
        Some(slot.period(of, &short).ok()??.period)
    }

    /// The values up to the end of the first `period`, unless they are too many.
    fn repeat(&mut self, game: &Game, of: Of, period: Period) -> Result<Option<Repeat>> {
        let heaps = period.preperiod().saturating_add(period.length());
        if heaps > KEPT || self.resources.check_limits(16 * heaps, 0).is_err() {
            return Ok(None);
        }
        let values = self.values(game, 0..heaps, of.sequence())?;
        Ok(Some(Repeat {
            start: period.preperiod() as usize,
            length: period.length() as usize,
            step: 0,
            values: values.into_iter().map(|value| value as u32).collect(),
        }))
    }
}
