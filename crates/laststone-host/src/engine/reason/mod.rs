//! Reasons that a student can check by hand and hand in. Each is about a screen long at most.

mod grid;
mod multiple;
mod nimbers;
mod period;
mod replies;
mod theorems;

use itertools::Itertools;
use laststone_base::units::as_lines;
use laststone_base::{Error, Meter, Of, Result, Sequence, Work};
use laststone_rules::sum::Part;
use laststone_rules::{Game, Listing, Ply, Sum};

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
    pub fn explain(&mut self, sum: &Sum, by: Sequence) -> Result<Vec<String>> {
        let of = self.of(by);
        let reduced = self.reduce(sum, self.of_piles(sum, of))?;
        let simple = reduced.as_ref().map_or(sum, |reduced| &reduced.sum);
        let mut lines = match self.reason(sum, reduced.as_deref(), by) {
            Err(refusal) if refusal.is_of_size() => self.large_reason(simple, of)?,
            paragraphs => as_lines(paragraphs?),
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
            let Some(of) = self.of_piles(sum, of) else {
                return Plan::Quotient.in_words();
            };
            let (plan, slot) = (Plan::new(&part.game, of), self.slot(&part.game).0);
            let is_huge = sum.heaps()[part.heaps.clone()].iter().max() >= Some(&(1 << 63).into());
            let is_read = is_huge && (plan.lacks_theory() || slot.known_rule(of).is_some());
            let is_proved = |start| slot.rule_for(of, &sum.pile(part, start)).is_some();
            match is_read || part.starts().any(is_proved) {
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
    ) -> Result<Vec<String>> {
        let solution = self.solve(sum)?;
        if solution.large_move.is_some() {
            return Err(Error::HeapTooLarge);
        }
        let simple = reduced.map_or(sum, |reduced| &reduced.sum);
        if simple.moves_within(&self.resources).next().is_none() {
            let verb = if self.is_misere { "wins" } else { "loses" };
            let why = format!("No move is legal, and whoever cannot move {verb}.");
            return Ok(vec![why]);
        }
        let (mut lines, mut best) = (Vec::new(), solution.best);
        if let Some(best) = best.map(|best| sum.describe(best)) {
            lines.push(format!(
                "To win, {best:#}. That position loses for the other player."
            ));
        }
        if let Some(reduced) = reduced {
            let is_new = |&game: &&Game| sum.games().all(|(own, _)| own != game);
            let simpler = simple.games().map(|(game, _)| game).filter(is_new);
            let names = simpler.map(Game::brief).unique().take(LINES);
            lines.extend(names.map(|name| format!("Here the moves are those of {name}.")));
            best = best.map_or(Ok(None), |best| self.simpler_move(reduced, best))?;
        }
        lines.extend(self.grounds(simple, best, by)?);
        Ok(lines)
    }

    /// The winning move of the simpler sum that stands for `best`.
    fn simpler_move(&mut self, reduced: &Reduced, best: Ply) -> Result<Option<Ply>> {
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

    fn grounds(&mut self, sum: &Sum, best: Option<Ply>, by: Sequence) -> Result<Vec<String>> {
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
        Ok(match Plan::new(&part.game, of) {
            Plan::Multiple(k) => vec![self.by_greedy_sum(sum, k)?],
            Plan::Wythoff(game) => vec![theorems::wythoff(game, sum, best)],
            Plan::Staircase => vec![theorems::staircase(&pile)],
            Plan::Moore(moore) => vec![theorems::moore(moore, &pile)],
            _ => {
                let rule = self.by_rule(sum, best);
                let first = rule.map_or_else(|| self.values_below(sum, of), |rule| vec![rule]);
                [first, self.by_replies(sum, best)?].concat()
            }
        })
    }

    /// The quotient speaks where the moves are too many to answer one by one.
    fn by_misere_sum(&mut self, sum: &Sum, best: Option<Ply>) -> Result<Vec<String>> {
        let mut lines = match sum.moves_within(&self.resources).nth(LINES) {
            Some(_) => self.by_quotient(sum, best)?,
            None => Vec::new(),
        };
        lines.extend(self.by_replies(sum, best)?);
        Ok(lines)
    }
}

fn is_nim(game: &Game) -> bool {
    game.ruleset().interval() == Some((1, None))
}
