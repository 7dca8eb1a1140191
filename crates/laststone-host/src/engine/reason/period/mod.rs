//! Why a game has its period, or none: a proof that can be checked by hand.

mod closed;
mod infinite;
mod window;

use laststone::Period;

use super::grid::Subject;
use crate::engine::Engine;
use crate::game::{Kind, Set};
use crate::{Error, Game, Sequence};

impl Engine {
    /// The proof of what [`Engine::period`] gives, a line at a time.
    pub fn explain_period(
        &mut self,
        game: &Game,
        sequence: Sequence,
    ) -> Result<Vec<String>, Error> {
        let period = self.period(game, sequence)?.period;
        let subject = Subject {
            game,
            sequence,
            is_misere: self.is_misere && sequence == Sequence::Outcomes,
        };
        match (&game.0, period) {
            (Kind::Subtraction(set), Some(period)) if is_plain(set) => {
                let largest = set.largest().unwrap_or(0);
                let mut lines = vec![subject.definition()];
                lines.extend(self.by_window(subject, period, largest)?);
                lines.extend(self.why_minimal(subject, period)?);
                Ok(lines)
            }
            (Kind::Subtraction(set), Some(period)) if set.smallest() == 1 && set.is_finite() => {
                Ok(closed::up_to(subject, period.length() - 1))
            }
            (Kind::Subtraction(set), _) if subject.is_misere => self.by_shift(game, set.smallest()),
            (Kind::Nim, _) if subject.is_misere => self.by_shift(game, 1),
            (Kind::Subtraction(set), None) => Ok(infinite::no_period(subject, set)),
            (Kind::Subtraction(set), Some(period)) => match set.as_interval() {
                Some(ends) => Ok(closed::interval(subject, ends)),
                None => self.by_residues(subject, set, period),
            },
            (Kind::Nim, _) => Ok(closed::nim(subject)),
            (Kind::Multiple(k), _) => Ok(closed::multiple(subject, *k)),
            (Kind::Octal(code), _) => self.by_guy_and_smith(subject, code.largest_take()),
            _ => Err(Error::NoProof(
                "no proof of this period can be put in words",
            )),
        }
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
                "so a move that leaves one never helps. It is as if {s} of the stones were set aside:"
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
            format!("A table up to heap {} has g(n + {p}) = g(n) for n from {start} to {last}.", last + p),
            format!("That settles every larger n (Guy and Smith, 1956). No move takes more than {t}, so"),
            format!("one from n + {p} leaves a heap of at least {large}. With {p} fewer in that heap, it is a"),
            "move from n that, by induction, reaches the same value. The reverse holds too, so".into(),
            "the two heaps have moves to the same values.".into(),
        ]);
        if subject.sequence == Sequence::Outcomes {
            lines.push("A heap loses exactly when its nim-value is 0.".into());
        }
        Ok(lines)
    }
}

/// Whether it is finite, and no range that has a formula.
fn is_plain(set: &Set) -> bool {
    set.is_finite() && set.as_interval().is_none()
}
