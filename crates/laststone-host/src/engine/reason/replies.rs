//! The reason from the definition: every move from a losing position has a winning reply.

use itertools::Itertools;
use laststone_base::{Result, Sequence};
use laststone_rules::words::heaps_in_words;
use laststone_rules::{Game, Ply, Run, Sum};

use super::LINES;
use crate::engine::{Engine, Periodicity};

/// How far a reason looks for a period to quote.
const SHORT_SEARCH: u64 = 1 << 20;

impl Engine {
    /// Where one heap stands in the game's rule, if a short search proves one.
    pub(super) fn by_rule(&mut self, sum: &Sum, best: Option<Ply>) -> Option<String> {
        let [heap] = sum.heaps() else { return None };
        let Periodicity { period, rule } = self.short_period(&sum.parts()[0].game)?;
        let (period, rule) = (period?, rule?);
        let left = best.and_then(|best| sum.after(best).ok()?.heaps().first().cloned());
        let (heaps, p) = ([heap].into_iter().chain(&left), period.length());
        let repeating = heaps.filter(|heap| p > 1 && **heap >= period.preperiod().into());
        let mut residues = repeating.map(|n| format!("{} mod {p} = {}", n.brief(), n.residue(p)));
        let lead = format!("A heap of n is {rule}; that is proved for every n.");
        Some(match &*residues.join(", and ") {
            "" => lead,
            residues => format!("{lead}\nHere {residues}."),
        })
    }

    fn short_period(&mut self, game: &Game) -> Option<Periodicity> {
        self.short_period.take_if(|known| known.0 != *game);
        let search = || {
            let mut engine = Engine::new(self.resources.within(SHORT_SEARCH));
            engine.is_misere = self.is_misere;
            Box::new((game.clone(), engine.period(game, Sequence::Outcomes).ok()))
        };
        self.short_period.get_or_insert_with(search).1.clone()
    }

    /// The first moves from the losing position, which is `sum` or what `best` leaves of it.
    pub(super) fn by_replies(&mut self, sum: &Sum, best: Option<Ply>) -> Result<Vec<String>> {
        let lost = best.map_or(Ok(sum.clone()), |best| sum.after(best))?;
        let mut moves = lost.moves_within(&self.resources);
        let mut next @ Some(_) = moves.next().transpose()? else {
            return Ok(vec!["The other player then has no legal move.".into()]);
        };
        let from = match lost.heaps() {
            heaps if heaps.len() <= LINES => heaps_in_words(heaps),
            _ => "there".into(),
        };
        let mut lines = vec![format!("From {from}, every move has a winning reply:")];
        while let Some(mut run) = next {
            if lines.len() > LINES {
                lines.push("  (and so on, for every other move)".into());
                break;
            }
            let (line, largest_take) = self.reply(&lost, run)?;
            lines.push(line);
            run.first.take = largest_take.saturating_add(1);
            let rest = (largest_take < run.largest_take).then_some(Ok(run));
            next = rest.or_else(|| moves.next()).transpose()?;
        }
        let shrinks = sum.games().all(|(game, _)| game.ruleset().surely_ends());
        let left = match shrinks {
            true => "a smaller losing position",
            false => "a losing position nearer the end",
        };
        let last = format!("Each reply leaves {left}, where the same holds again.");
        lines.push(last);
        Ok(lines)
    }

    /// The reply to the first move of `run`, and to those after it that have the same answer. Gives
    /// the largest take that it covers.
    fn reply(&mut self, lost: &Sum, run: Run) -> Result<(String, u64)> {
        let next = lost.after(run.first)?;
        let Some(reply) = self.solve(&next)?.best else {
            // With no stones to spare for a move, fewer stones have none either.
            let first = run.first.into();
            let run = if lost.is_tame() { run } else { first };
            let moves = lost.describe(run);
            let line = format!("  {moves:#}: the other player cannot move, and wins");
            return Ok((line, run.largest_take));
        };
        // A subtraction game can answer a take of one more with a take of one less, to the same
        // heap.
        let mut slack = 0;
        if run.largest_take > run.first.take && lost.only_pile().is_some() && lost.is_tame() {
            let holds = |own: &Run| own.largest_take >= reply.take;
            let mut runs = next.moves_within(&self.resources).flatten();
            let least = runs.find(holds).map_or(reply.take, |own| own.first.take);
            slack = reply.take - least;
        }
        let largest_take = run.largest_take.min(run.first.take.saturating_add(slack));
        let moves = lost.describe(run.up_to_take(largest_take));
        let left = next.heaps()[reply.index].minus(reply.take).brief();
        let line = match largest_take > run.first.take {
            true => format!("  {moves:#}: then take enough to leave {left}"),
            false => format!("  {moves:#}: then {:#}", next.describe(reply)),
        };
        Ok((line, largest_take))
    }
}
