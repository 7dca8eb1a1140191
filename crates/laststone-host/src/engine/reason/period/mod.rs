//! Why a game has its period, or none: a proof that can be checked by hand.

mod closed;
mod infinite;
mod window;

use laststone::Period;
use laststone_base::Work;
use laststone_base::{Error, Of, Sequence};
use laststone_guess::ProvedRule;
use laststone_rules::Game;

use super::grid::Subject;
use crate::engine::{Engine, Span};
use crate::solvers::Argument;

impl Engine {
    /// The proof of what [`Engine::period`] gives, a line at a time.
    pub fn explain_period(
        &mut self,
        game: &Game,
        sequence: Sequence,
    ) -> Result<Vec<String>, Error> {
        let game = &self.known(game);
        let period = self.period(game, sequence)?.period;
        let subject = Subject {
            game,
            sequence,
            is_misere: self.is_misere && sequence == Sequence::Outcomes,
        };
        let of = Of::new(sequence, self.is_misere);
        let slot = self.slot(game).0;
        if let Some(rule) = slot.known_rule(of).filter(|_| slot.lacks_theory(of)) {
            return Ok(by_machine(&*rule));
        }
        match (slot.solver(of).argument(), period) {
            (Some(Argument::Window { largest }), Some(period)) => {
                let mut lines = vec![subject.definition()];
                // In an octal game, a move that leaves no heap has a rule of its own.
                let start = period.preperiod().max(game.splits().into());
                let window = Period::new(start, period.length())?;
                lines.extend(self.by_window(subject, window, largest)?);
                lines.extend(self.why_minimal(subject, period)?);
                Ok(lines)
            }
            (Some(Argument::Interval(1, Some(largest))), _) => Ok(closed::up_to(subject, largest)),
            (Some(Argument::Interval(smallest, Some(largest))), _) => {
                Ok(closed::interval(subject, (smallest, largest)))
            }
            (Some(Argument::Interval(smallest, None)), _) => {
                Ok(closed::at_least(subject, smallest))
            }
            (Some(Argument::Shift { smallest }), _) => self.by_shift(game, smallest),
            (Some(Argument::Multiples(set)), _) => Ok(infinite::no_period(subject, &set)),
            (Some(Argument::Residues(set)), Some(period)) => {
                self.by_residues(subject, &set, period)
            }

            (Some(Argument::Gaps(k)), _) => Ok(closed::multiple(subject, k)),
            (Some(Argument::GuyAndSmith { largest_take }), _) => {
                self.by_guy_and_smith(subject, largest_take)
            }
            (Some(Argument::Quotient), Some(period)) => {
                let misere = self.slot(game).0.misere();
                let mut lines = misere.map_or(Vec::new(), |misere| misere.why_periodic());
                lines.extend(self.why_minimal(subject, period)?);
                Ok(lines)
            }
            _ => Err(Error::NoProof(
                "no proof of this period can be put in words",
            )),
        }
    }

    /// The proof of what [`Engine::period_in`] gives.
    #[doc(hidden)]
    pub fn explain_period_in(
        &mut self,
        span: &Span,
        sequence: Sequence,
    ) -> Result<Vec<String>, Error> {
        let (of, span) = (
            Of::new(sequence, self.is_misere),
            &self.simpler(span, false).span,
        );
        if span.width() == 1 {
            return self.explain_period(&span.game, sequence);
        }
        let (slot, resources) = self.slot(&span.game);
        let rule = slot.rule(
            of,
            span.condition.as_deref(),
            Work::Proof.budget(resources),
            resources,
        )?;
        Ok(by_machine(&*rule))
    }

    /// Misère play of a subtraction game, from the proof for its normal play.
    fn by_shift(&mut self, game: &Game, smallest: u64) -> Result<Vec<String>, Error> {
        let mut normal = Self::new(self.resources.clone());
        let s = smallest;
        let mut lines = vec![
            format!(
                "The smallest move is {s}. In misère play a heap below {s} has no move and wins,"
            ),
            format!(
                "so a move that leaves one never helps. It is as if {s} of the stones \
                 were set aside:"
            ),
            format!(
                "heap n + {s} has the outcome of heap n in normal play, which the rest is about."
            ),
        ];
        let rule = normal.period(game, Sequence::Outcomes)?.rule;
        lines.extend(rule.map(|rule| format!("There a heap of n is {rule}.")));
        lines.extend(normal.explain_period(game, Sequence::Outcomes)?);
        lines.push(format!(
            "Add {s} to each of those losing heaps to get the ones of misère play."
        ));
        Ok(lines)
    }

    fn by_guy_and_smith(&mut self, subject: Subject, t: u64) -> Result<Vec<String>, Error> {
        let of_nimbers = Subject {
            sequence: Sequence::Nimbers,
            ..subject.normal()
        };
        let proved = self.period(subject.game, Sequence::Nimbers)?.period;
        let period: Period = proved.ok_or(laststone::Error::InvalidPeriod)?;
        let (start, p) = (period.preperiod().max(1), period.length());
        let (last, large) = (2 * start + p + t - 1, start + p);
        let mut lines = vec![
            "The nim-value g(n) is the least number that no move reaches. Two heaps have the"
                .into(),
            "exclusive or of their values.".into(),
        ];
        lines.extend(self.first_heaps(of_nimbers, last + p, &[])?);
        lines.extend([
            format!(
                "A table up to heap {} has g(n + {p}) = g(n) for n from \
                {start} to {last}.",
                last + p
            ),
            format!(
                "That settles every larger n (Guy and Smith, 1956). No move takes \
                more than {t}, so"
            ),
            format!(
                "one from n + {p} leaves a heap of at least {large}. With {p} fewer \
                in that heap, it is a"
            ),
            "move from n that, by induction, reaches the same value. The reverse \
             holds too, so"
                .into(),
            "the two heaps have moves to the same values.".into(),
        ]);
        if subject.sequence == Sequence::Outcomes {
            lines.push("A heap loses exactly when its nim-value is 0.".into());
        }
        Ok(lines)
    }
}

fn by_machine(rule: &dyn ProvedRule) -> Vec<String> {
    let last = "Whether the rule says the same of n and n + p for all n from some s on is \
        a sentence that automata decide. They give the least p and s, or show that there are none.";
    [rule.grounds(), vec![last.into()]].concat()
}
