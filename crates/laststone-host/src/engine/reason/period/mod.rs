//! Why a game has its period, or none: a proof that can be checked by hand.

mod closed;
mod infinite;
mod window;

use laststone::Period;
use laststone_base::units::as_lines;
use laststone_base::{Error, Of, Result, Sequence};
use laststone_guess::ProvedRule;
use laststone_rules::Game;

use super::grid::Subject;
use crate::engine::{Engine, Span};
use crate::planner::Plan;
use crate::solvers::Interval;

impl Engine {
    /// The proof of what [`Engine::period`] gives, a line at a time.
    pub fn explain_period(&mut self, game: &Game, sequence: Sequence) -> Result<Vec<String>> {
        const NO_WORDS: Error = Error::NoProof("no proof of this period can be put in words");
        let (game, of) = (&self.known(game), self.of(sequence));
        let (period, subject) = (self.period(game, sequence)?.period, Subject { game, of });
        let slot = self.slot(game).0;
        if let Some(rule) = slot.known_rule(of).filter(|_| slot.lacks_theory(of)) {
            return Ok(by_machine(&*rule));
        }
        let text = match (Plan::new(game, of), period) {
            (Plan::Interval(Interval { takes, largest, .. }), _) => {
                match (takes.smallest(), largest) {
                    (low @ 2.., _) | (low, None) if of == Of::Misere => self.by_shift(game, low)?,
                    (low, Some(high)) => closed::interval(of, low, high),
                    (low, None) => closed::at_least(of, low),
                }
            }
            (Plan::Set(set), _) => match (set.largest(), period) {
                (Some(largest), Some(period)) => self.by_finite_set(subject, period, largest)?,
                _ if of == Of::Misere => self.by_shift(game, set.smallest())?,
                (_, Some(period)) => self.by_residues(subject, &set, period)?,
                (_, None) => closed::multiples(of, &set),
            },
            (Plan::Unsplit(code), Some(period)) => {
                self.by_finite_set(subject, period, code.largest_take().max(1))?
            }
            (Plan::Multiple(k), _) => closed::multiple(of, k),
            (Plan::Octal(code), _) => self.by_guy_and_smith(subject, code.largest_take())?,
            (Plan::Quotient, Some(period)) => {
                let why = slot.misere().and_then(|misere| misere.why_periodic());
                why.ok_or(NO_WORDS)? + &self.why_minimal(subject, period)?
            }
            _ => return Err(NO_WORDS),
        };
        Ok(as_lines([text]))
    }

    /// The proof of what [`Engine::period_in`] gives.
    #[doc(hidden)]
    pub fn explain_period_in(&mut self, span: &Span, sequence: Sequence) -> Result<Vec<String>> {
        let (of, span) = (self.of(sequence), &self.simpler(span, false).span);
        if span.width() == 1 {
            return self.explain_period(&span.game, sequence);
        }
        let (slot, resources) = self.slot(&span.game);
        Ok(by_machine(&*slot.rule(of, span.test(), resources)?))
    }

    fn by_finite_set(&mut self, subject: Subject, period: Period, largest: u64) -> Result<String> {
        // In an octal game, a move that leaves no heap has a rule of its own.
        let start = period.preperiod().max(subject.game.splits().into());
        let window = self.by_window(subject, Period::new(start, period.length())?, largest)?;
        let minimal = self.why_minimal(subject, period)?;
        Ok(format!("{}\n{window}{minimal}", subject.definition()))
    }

    /// Misère play of a subtraction game whose smallest move is `s`, from the proof for normal play.
    fn by_shift(&mut self, game: &Game, s: u64) -> Result<String> {
        let mut normal = Self::new(self.resources.clone());
        let rule = normal.period(game, Sequence::Outcomes)?.rule;
        let rule = rule.map_or(String::new(), |it| format!("There a heap of n is {it}.\n"));
        let proof = normal.explain_period(game, Sequence::Outcomes)?.join("\n");
        Ok(format!(
            "The smallest move is {s}. In misère play a heap below {s} has no move and wins,\n\
             so a move that leaves one never helps. It is as if {s} of the stones were set aside:\n\
             heap n + {s} has the outcome of heap n in normal play, which the rest is about.\n\
             {rule}{proof}\n\
             Add {s} to each of those losing heaps to get the ones of misère play."
        ))
    }

    fn by_guy_and_smith(&mut self, subject: Subject, t: u64) -> Result<String> {
        let (game, of) = (subject.game, Of::Nimbers);
        let proved = self.period(game, Sequence::Nimbers)?.period;
        let period = proved.ok_or(laststone::Error::InvalidPeriod)?;
        let (start, p) = (period.preperiod().max(1), period.length());
        let (last, large) = (2 * start + p + t - 1, start + p);
        let end = last + p;
        let rows = self.first_heaps(Subject { game, of }, end, &[])?;
        let outcomes = match subject.of {
            Of::Nimbers => "",
            _ => "\nA heap loses exactly when its nim-value is 0.",
        };
        Ok(format!(
            "The nim-value g(n) is the least number that no move reaches. Two heaps have the\n\
             exclusive or of their values.\n\
             {rows}\n\
             A table up to heap {end} has g(n + {p}) = g(n) for n from {start} to {last}.\n\
             That settles every larger n (Guy and Smith, 1956). No move takes more than {t}, so\n\
             one from n + {p} leaves a heap of at least {large}. With {p} fewer in that heap, it is a\n\
             move from n that, by induction, reaches the same value. The reverse holds too, so\n\
             the two heaps have moves to the same values.{outcomes}"
        ))
    }
}

fn by_machine(rule: &dyn ProvedRule) -> Vec<String> {
    let last = "Whether the rule says the same of n and n + p for all n from some s on is \
        a sentence that automata decide. They give the least p and s, or show that there are none.";
    [rule.grounds(), vec![last.into()]].concat()
}
