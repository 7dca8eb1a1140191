//! The questions that can keep a checkpoint. Their words are part of the stored format.

use itertools::Itertools;
use laststone::Octal;
use laststone_base::{Error, Of, Resources, Result, Sequence};
use laststone_kernels::octal::Findings;
use laststone_rules::{Game, Kind};

use super::{Engine, Span};
use crate::solvers;

const NO_LONG_RUN: Error = Error::Inapplicable(std::borrow::Cow::Borrowed(
    "a checkpoint is for the period of a finite set, and for the period or a table of an \
     octal game or Grundy's in normal play",
));

impl Engine {
    /// What an undecided search for the period has learnt. It is for our own front ends.
    #[doc(hidden)]
    pub fn findings(&mut self, game: &Game, sequence: Sequence) -> Option<Findings> {
        let (of, game) = (self.of(sequence), &self.known(game));
        let octal: &mut solvers::Octal = self.slot(game).0.solver(of).downcast()?;
        octal.values.findings()
    }

    /// The resources that search for a period with the checkpoint, if there is one.
    pub(super) fn resume_period(&mut self, game: &Game, of: Of) -> Result<Resources> {
        self.resources.resuming(|| {
            let Kind::Subtraction(set) = &game.0 else {
                return Ok(format!("period of {}", octal(game, of)?));
            };
            let runs = set.runs_up_to(set.largest().ok_or(NO_LONG_RUN)?);
            let mut runs = runs.map(|(first, last)| match first == last {
                true => first.to_string(),
                false => format!("{first}-{last}"),
            });
            let values = match of.sequence() {
                Sequence::Outcomes => "outcomes",
                Sequence::Nimbers => "nim-values",
            };
            Ok(format!("period of the {values} of {}", runs.join(",")))
        })
    }

    /// The same for the first heap of each value, which has its move in `records` alone.
    pub(super) fn resume_tally(&mut self, span: &Span, with_moves: bool) -> Result<Resources> {
        self.resources.resuming(|| {
            if span.condition.is_some() {
                return Err(Error::bad_input(
                    "a checkpoint counts every heap, so it does not go with a condition on them",
                ));
            }
            let rows = if with_moves { "records" } else { "counts" };
            let code = octal(&span.game, Of::Nimbers)?;
            Ok(format!("{rows} of {code} from heap {}", span.from))
        })
    }

    /// Solves up to the first heap of `span` with the checkpoint, if there is one.
    pub(super) fn resume_to_first_row(&mut self, span: &Span) -> Result<()> {
        let of = self.outcomes();
        let question = || Ok(format!("rows of {}", octal(&span.game, of)?));
        let resuming = self.resources.resuming(question)?;
        if resuming.checkpoint().is_some() {
            let slot = self.slot(&span.game).0;
            let access = span.area(slot, of, &resuming)?.in_order(true);
            slot.solver(of).prepare(access, &resuming)?;
        }
        Ok(())
    }
}

fn octal(game: &Game, of: Of) -> Result<Octal> {
    match game.0 {
        Kind::Octal(code) if of != Of::Misere => Ok(code),
        _ => Err(NO_LONG_RUN),
    }
}
