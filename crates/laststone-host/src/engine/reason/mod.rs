//! Reasons that a student can check by hand and hand in. Each is about a screen long at most.

mod grid;
mod nimbers;
mod period;
mod replies;

use itertools::Itertools;
use laststone::Outcome;
use laststone_base::{Error, Sequence};
use laststone_rules::{Ply, Sum};

use super::Engine;

/// The most moves, or heaps, that a reason goes through.
const LINES: usize = 8;

impl Engine {
    /// Why `sum` wins or loses, a line at a time. A win begins with the winning move. With
    /// [`Sequence::Nimbers`] the reason is given in nim-values even for one heap, unless play is
    /// misère. It ends with how each written game was read.
    ///
    /// ```
    /// use laststone_host::{Engine, Sequence, Sum};
    ///
    /// let sum = Sum::new("1-3".parse()?, [10])?;
    /// let lines = Engine::default().explain(&sum, Sequence::Outcomes)?;
    /// assert!(lines[0].starts_with("To win, take 2, leaving 8."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&mut self, sum: &Sum, by: Sequence) -> Result<Vec<String>, Error> {
        let mut lines = self.reason(sum, by)?;
        let written = sum.games().filter(|(game, _)| game.is_written());
        let readings = written.filter_map(|(game, _)| game.rules()).unique();
        lines.extend(readings.map(|rules| format!("How the game was read: {rules}")));
        Ok(lines)
    }

    fn reason(&mut self, sum: &Sum, by: Sequence) -> Result<Vec<String>, Error> {
        let solution = self.solve(sum)?;
        if sum.moves_within(&self.resources).next().is_none() {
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
        lines.extend(self.grounds(sum, solution.best, by)?);
        Ok(lines)
    }

    fn grounds(
        &mut self,
        sum: &Sum,
        best: Option<Ply>,
        by: Sequence,
    ) -> Result<Vec<String>, Error> {
        let (misere, of) = (self.is_misere, self.outcomes());
        let Some(part) = sum.only_pile() else {
            return match !misere || sum.is_tame() {
                true => self.by_nim_sum(sum, best),
                false => self.by_misere_sum(sum, best),
            };
        };
        if misere && self.slot(&part.game).0.solver(of).sums().is_some() {
            return self.by_misere_sum(sum, best);
        }
        if !misere && (by == Sequence::Nimbers || part.game.splits()) {
            return self.by_nimber(sum, best);
        }
        let pile = self.lone_pile(sum, part)?;
        let (slot, resources) = self.slot(&part.game);
        let theory = slot.solver(of).reason(&pile, resources)?;
        if !theory.is_empty() {
            return Ok(theory);
        }
        let mut lines = self.by_rule(sum, best);
        if lines.is_empty() {
            lines = self.values_below(sum, Sequence::Outcomes)?;
        }
        lines.extend(self.by_replies(sum, best)?);
        Ok(lines)
    }

    /// The quotient speaks where the moves are too many to answer one by one.
    fn by_misere_sum(&mut self, sum: &Sum, best: Option<Ply>) -> Result<Vec<String>, Error> {
        let mut lines = match sum.moves_within(&self.resources).nth(LINES) {
            Some(_) => self.by_quotient(sum, best)?,
            None => Vec::new(),
        };
        lines.extend(self.by_replies(sum, best)?);
        Ok(lines)
    }
}

fn is_nim(game: &laststone_rules::Game) -> bool {
    game.ruleset().interval() == Some((1, None))
}
