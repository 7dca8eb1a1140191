//! Reasons that a student can check by hand and hand in. Each is about a screen long at most.

mod nimbers;
mod period;
mod replies;

use laststone::Outcome;

use super::Engine;
use crate::family::Form;
use crate::{Error, Ply, Sum};

/// The most moves, or heaps, that a reason goes through.
const LINES: usize = 8;

impl Engine {
    /// Why `sum` wins or loses, a line at a time. A win begins with the winning move.
    pub fn explain(&mut self, sum: &Sum) -> Result<Vec<String>, Error> {
        let solution = self.solve(sum)?;
        if sum.moves().next().is_none() {
            let verb = if solution.outcome == Outcome::Win {
                "wins"
            } else {
                "loses"
            };
            return Ok(vec![format!(
                "No move is legal, and whoever cannot move {verb}."
            )]);
        }
        let lead = |best| {
            format!(
                "To win, {:#}. That position loses for the other player.",
                sum.describe(best)
            )
        };
        let mut lines = Vec::from_iter(solution.best.map(lead));
        lines.extend(self.grounds(sum, solution.best)?);
        Ok(lines)
    }

    fn grounds(&mut self, sum: &Sum, best: Option<Ply>) -> Result<Vec<String>, Error> {
        let misere = self.is_misere;
        let Some(part) = sum.only_pile() else {
            return match !misere || self.is_tame(sum) {
                true => self.by_nim_sum(sum, best),
                false => self.by_replies(sum, best),
            };
        };
        let pile = self.lone_pile(sum, part)?;
        let (slot, resources) = self.slot(&part.game);
        let theory = slot.alone(misere).reason(pile, resources)?;
        if !theory.is_empty() {
            return Ok(theory);
        }
        if part.form == Form::Splitting && !misere {
            return self.by_nimber(sum, best);
        }
        Ok([self.by_rule(sum, best), self.by_replies(sum, best)?].concat())
    }
}

/// The position that a legal move leaves.
fn after(sum: &Sum, ply: Ply) -> Result<Sum, Error> {
    let mut next = sum.clone();
    next.play(ply).map(|()| next)
}
