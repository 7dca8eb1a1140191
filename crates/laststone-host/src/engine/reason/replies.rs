//! The reason from the definition: every move from a losing position has a winning reply.

use laststone_base::{Error, Sequence};
use laststone_rules::words::heaps_in_words;
use laststone_rules::{Game, Ply, Run, Sum};

use super::LINES;
use crate::engine::{Engine, Periodicity};

/// How far a reason looks for a period to quote.
const SHORT_SEARCH: u64 = 1 << 20;

impl Engine {
    /// Where one heap stands in the game's rule, if a short search proves one.
    pub(super) fn by_rule(&mut self, sum: &Sum, best: Option<Ply>) -> Vec<String> {
        let (Some((game, _)), [heap]) = (sum.games().next(), sum.heaps()) else {
            return Vec::new();
        };
        let Some(Periodicity {
            period: Some(period),
            rule: Some(rule),
            ..
        }) = self.short_period(game)
        else {
            return Vec::new();
        };
        let (length, left) = (
            period.length(),
            best.and_then(|best| sum.after(best).ok()?.heaps().first().cloned()),
        );
        let heaps = [heap].into_iter().chain(&left);
        let repeating = heaps.filter(|heap| length > 1 && **heap >= period.preperiod().into());
        let residues = Vec::from_iter(
            repeating.map(|n| format!("{} mod {length} = {}", n.brief(), n.residue(length))),
        );
        let mut lines = vec![format!(
            "A heap of n is {rule}; that is proved for every n."
        )];
        lines.extend((!residues.is_empty()).then(|| format!("Here {}.", residues.join(", and "))));
        lines
    }

    fn short_period(&mut self, game: &Game) -> Option<Periodicity> {
        self.short_period.take_if(|known| known.0 != *game);
        let search = || {
            let engine = Engine::new(self.resources.clone().with_budget(SHORT_SEARCH));
            let period = engine
                .with_misere(self.is_misere)
                .period(game, Sequence::Outcomes);
            Box::new((game.clone(), period.ok()))
        };
        self.short_period.get_or_insert_with(search).1.clone()
    }

    /// The first moves from the losing position, which is `sum` or what `best` leaves of it.
    pub(super) fn by_replies(
        &mut self,
        sum: &Sum,
        best: Option<Ply>,
    ) -> Result<Vec<String>, Error> {
        let lost = best.map_or(Ok(sum.clone()), |best| sum.after(best))?;
        let mut moves = lost.moves_within(&self.resources);
        let Some(mut run) = moves.next().transpose()? else {
            return Ok(vec!["The other player then has no legal move.".into()]);
        };
        let from = match lost.heaps() {
            heaps if heaps.len() <= LINES => heaps_in_words(heaps),
            _ => "there".into(),
        };
        let mut lines = vec![format!("From {from}, every move has a winning reply:")];
        loop {
            let (line, largest_take) = self.reply(&lost, run)?;
            lines.push(line);
            run = match moves_after(run, largest_take)
                .map(Ok)
                .or_else(|| moves.next())
                .transpose()?
            {
                None => break,
                Some(next) if lines.len() <= LINES => next,
                Some(_) => {
                    lines.push("  (and so on, for every other move)".into());
                    break;
                }
            };
        }
        let shrinks = sum.games().all(|(game, _)| game.ruleset().surely_ends());
        let position = if shrinks {
            "a smaller losing position"
        } else {
            "a losing position nearer the end"
        };
        lines.push(format!(
            "Each reply leaves {position}, where the same holds again."
        ));
        Ok(lines)
    }

    /// The reply to the first move of `run`, and to those after it that have the same answer. Gives
    /// the largest take that it covers.
    fn reply(&mut self, lost: &Sum, run: Run) -> Result<(String, u64), Error> {
        let next = lost.after(run.first)?;
        let Some(reply) = self.solve(&next)?.best else {
            // With no stones to spare for a move, fewer stones have none either.
            let largest_take = if lost.is_tame() {
                run.largest_take
            } else {
                run.first.take
            };
            let moves = lost.describe(run.up_to_take(largest_take));
            return Ok((
                format!("  {moves:#}: the other player cannot move, and wins"),
                largest_take,
            ));
        };
        // A subtraction game can answer a take of one more with a take of one less, to the same
        // heap.
        let mut slack = 0;
        if run.largest_take > run.first.take && lost.only_pile().is_some() && lost.is_tame() {
            let holds = |own: &Run| own.largest_take >= reply.take;
            let own = next
                .moves_within(&self.resources)
                .find(|own| own.as_ref().is_ok_and(holds))
                .transpose()?;
            slack = own.map_or(0, |own| reply.take - own.first.take);
        }
        let largest_take = run.largest_take.min(run.first.take.saturating_add(slack));
        let moves = lost.describe(run.up_to_take(largest_take));
        let line = match (largest_take > run.first.take, &next.heaps()[reply.index]) {
            (true, heap) => format!(
                "  {moves:#}: then take enough to leave {}",
                heap.minus(reply.take).brief()
            ),
            (false, _) => format!("  {moves:#}: then {:#}", next.describe(reply)),
        };
        Ok((line, largest_take))
    }
}

/// What is left of `run` after the take `covered`.
fn moves_after(mut run: Run, covered: u64) -> Option<Run> {
    run.first.take = covered
        .checked_add(1)
        .filter(|&take| take <= run.largest_take)?;
    Some(run)
}
