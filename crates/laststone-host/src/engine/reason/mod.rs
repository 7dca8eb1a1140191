//! Reasons that a student can check by hand and hand in. Each is about a screen long at most.

mod grid;
mod multiple;
mod nimbers;
mod period;
mod replies;
mod theorems;

use itertools::Itertools;
use laststone::Outcome;
use laststone_base::{Error, Sequence};
use laststone_base::{Meter, Of, Work};
use laststone_rules::{Listing, sum::Part};
use laststone_rules::{Ply, Sum};

use super::Engine;
use crate::planner::{Plan, Reduced};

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
        let of = Of::new(by, self.is_misere);
        let reduced = self.reduce(sum, of)?;
        let simple = reduced.as_ref().map_or(sum, |reduced| &reduced.sum);
        let mut lines = match self.reason(sum, reduced.as_deref(), by) {
            Err(refusal) if refusal.is_of_size() => self.large_reason(simple, of)?,
            lines => lines?,
        };
        if sum.games().any(|(game, _)| game.is_written()) {
            lines.push(format!("It was solved by {}.", self.methods(simple, of)));
        }
        let written = sum.games().filter(|(game, _)| game.is_written());
        let readings = written.filter_map(|(game, _)| game.rules()).unique();
        lines.extend(readings.map(|rules| format!("How the game was read: {rules}")));
        Ok(lines)
    }

    /// What the planner chose for the games of `sum`.
    fn methods(&mut self, sum: &Sum, of: Of) -> String {
        let method = |part: &Part| {
            let of = match sum.only_pile() {
                Some(_) => of,
                None if self.is_misere && !sum.is_tame() => return Plan::Quotient.in_words(),
                None => Of::Nimbers,
            };
            let (plan, slot) = (Plan::new(&part.game, of), self.slot(&part.game).0);
            let is_huge = sum.heaps()[part.heaps.clone()]
                .iter()
                .any(|heap| heap.saturated() > i64::MAX as u64);
            let is_proved = |start| slot.rule_for(of, &sum.pile(part, start)).is_some();
            match part.starts().any(is_proved)
                || (is_huge && (plan.lacks_theory() || slot.known_rule(of).is_some()))
            {
                true => "a proved rule",
                false => plan.in_words(),
            }
        };
        sum.parts().iter().map(method).unique().join(", and by ")
    }

    fn reason(
        &mut self,
        sum: &Sum,
        reduced: Option<&Reduced>,
        by: Sequence,
    ) -> Result<Vec<String>, Error> {
        let solution = self.solve(sum)?;
        if solution.large_move.is_some() {
            return Err(Error::HeapTooLarge);
        }
        if reduced
            .map_or(sum, |reduced| &reduced.sum)
            .moves_within(&self.resources)
            .next()
            .is_none()
        {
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
        let Some(reduced) = reduced else {
            lines.extend(self.grounds(sum, solution.best, by)?);
            return Ok(lines);
        };
        let simpler = reduced
            .sum
            .games()
            .filter(|(game, _)| sum.games().all(|(own, _)| own != *game));
        let names = simpler.map(|(game, _)| game.brief()).unique().take(LINES);
        lines.extend(names.map(|name| format!("Here the moves are those of {name}.")));
        let best = solution
            .best
            .map(|best| self.simpler_move(reduced, best))
            .transpose()?
            .flatten();
        lines.extend(self.grounds(&reduced.sum, best, by)?);
        Ok(lines)
    }

    /// The winning move of the simpler sum that stands for `best`.
    fn simpler_move(&mut self, reduced: &Reduced, best: Ply) -> Result<Option<Ply>, Error> {
        let (meter, mut found) = (&Meter::new(Work::Search, &self.resources), None);
        self.list(&reduced.sum, |run| {
            let is_best = |ply: &Ply| {
                reduced.shifted((*ply).into()).is_some()
                    || reduced.translated(*ply, meter) == Ok(Some(best))
            };
            found = run.plies().take(Listing::MOST).find(is_best);
            found.is_none()
        })?;
        Ok(found)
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
        if misere && self.slot(&part.game).0.misere().is_some() {
            return self.by_misere_sum(sum, best);
        }
        if !misere && (by == Sequence::Nimbers || part.game.splits()) {
            return self.by_nimber(sum, best);
        }
        let (slot, resources) = self.slot(&part.game);
        let pile = slot.pile(sum, part, 0, of, resources)?;
        if let Some(rule) = slot.rule_for(of, &pile) {
            return Ok(rule.reason());
        }
        match Plan::new(&part.game, of) {
            Plan::Multiple(k) => return self.by_greedy_sum(sum, k),
            Plan::Wythoff => return Ok(theorems::wythoff(sum, best, misere)),
            Plan::Staircase => return Ok(theorems::staircase(&pile)),
            Plan::Moore(moore) => return Ok(theorems::moore(moore, &pile)),
            _ => {}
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
