//! The reason from nim-values: how one comes from a heap's moves, and how they add up.

use itertools::Itertools;
use laststone_base::units::either;
use laststone_base::{Of, Result};
use laststone_rules::words::heaps_in_words;
use laststone_rules::{Ply, Run, Sum};

use super::{LINES, is_nim};
use crate::engine::Engine;
use crate::engine::solve::piles;
use crate::solvers::first_move;

const DEFINITION: &str =
    "A nim-value is the least number that is not the value of a position one move away.";
const ADDITION: &str =
    "Several heaps have the nim-sum of their values: add them in binary, with no carry.";
const NIM: &str = "A heap of Nim can leave any smaller one, so its value is its size.";
const LOSS: &str = "A position loses exactly when its nim-sum is 0: no move keeps it 0, and any other can be made 0.";
const MISERE_LOSS: &str = "In misère play of these games, a position loses exactly when some \
    value is above 1 and the nim-sum is 0, or none is and the nim-sum is 1.";

impl Engine {
    /// One pile in normal play.
    pub(super) fn by_nimber(&mut self, sum: &Sum, best: Option<Ply>) -> Result<Vec<String>> {
        let mut lines = vec![DEFINITION.into()];
        lines.extend(sum.parts()[0].game.splits().then(|| ADDITION.into()));
        lines.extend(self.values_below(sum, Of::Nimbers));
        lines.push("A position loses exactly when its value is 0.".into());
        if let Some(best) = best {
            let value = self.value_after(sum, best)?;
            lines.push(format!("The winning move leaves the value {value}."));
        }
        let noun = match sum.heaps().len() {
            1 => "heap",
            2 => "pair",
            _ => "position",
        };
        let name = format!("The {noun} of {}", heaps_in_words(sum.heaps()));
        lines.extend(self.mex(sum, &name)?);
        Ok(lines)
    }

    /// A sum in normal play, or in misère play of tame games.
    pub(super) fn by_nim_sum(&mut self, sum: &Sum, best: Option<Ply>) -> Result<Vec<String>> {
        let (mut lines, total) = (vec![DEFINITION.into()], self.nimber(sum)?);
        lines.extend(self.values_below(sum, Of::Nimbers));
        lines.extend(sum.games().any(|it| is_nim(it.0)).then(|| NIM.into()));
        lines.push(ADDITION.into());
        let mut rows = Vec::new();
        for (_, start) in piles(sum).take(LINES + 1) {
            let value = self.nimber(&sum.pile_alone(start)?)?;
            rows.push((format!("{}:", pile_name(sum, start)), value));
        }
        lines.push(addition(rows.clone(), sum.heaps().len(), total));
        lines.push(if self.is_misere { MISERE_LOSS } else { LOSS }.into());
        if !self.is_misere && total != 0 && sum.heaps().len() <= LINES {
            let lowered = rows.iter().map(|row| row.1).filter(|it| it ^ total < *it);
            let lowered = either(lowered.map(|value| format!("{value} to {}", value ^ total)));
            lines.push(format!(
                "The values that can be lowered to make it 0 are those with its highest 1: {lowered}."
            ));
        }
        // The heap that the winning move changes, or else one that has a move.
        let mut moves = sum.moves_within(&self.resources).map_ok(|run| run.first);
        let shown = best.map(Ok).or_else(|| moves.next()).transpose()?;
        let index = shown.map_or(0, |ply| ply.index);
        let (name, pile) = (pile_name(sum, index), sum.pile_alone(index)?);
        if let Some(best) = best {
            let (before, total_after) = (self.nimber(&pile)?, self.nimber(&sum.after(best)?)?);
            let value = before ^ total ^ total_after;
            lines.push(format!(
                "The winning move turns the value {before} into {value}, and so the \
                 nim-sum {total} into {total_after}."
            ));
        }
        if !is_nim(&pile.parts()[0].game) {
            lines.extend(self.mex(&pile, &format!("H{},", &name[1..]))?);
        }
        Ok(lines)
    }

    /// How the nim-value of one `pile` comes from its moves: all of them if they are few, and
    /// otherwise one for each smaller value.
    fn mex(&mut self, pile: &Sum, name: &str) -> Result<Vec<String>> {
        let value = self.nimber(pile)?;
        let runs = pile.moves_within(&self.resources);
        let plies = runs.map_ok(Run::plies).flatten_ok();
        let mut shown: Vec<Ply> = plies.take(LINES + 1).try_collect()?;
        let (why, rest) = if shown.len() <= LINES {
            ("the least that none of its moves leaves".into(), None)
        } else if value == 0 {
            shown.truncate(LINES / 2);
            let why = "since none of its moves leaves the value 0";
            (why.into(), Some("for every other move".into()))
        } else {
            shown.clear();
            let (part, of) = (&pile.parts()[0], Of::Nimbers);
            let (slot, resources) = self.slot(&part.game);
            let stones = slot.pile(pile, part, 0, of, resources)?;
            let is_long = value > LINES as u64;
            for smaller in 0..if is_long { LINES as u64 / 2 } else { value } {
                let found = first_move(smaller, |it| slot.moves(of, &stones, it, resources));
                shown.extend(found?);
            }
            let why =
                format!("since no move leaves {value}, but some move leaves each smaller value");
            let rest = is_long.then(|| format!("up to the value {}", value - 1));
            (why, rest)
        };
        let mut lines = vec![format!("{name} has the value {value}, {why}:")];
        for ply in shown {
            let value = self.value_after(pile, ply)?;
            lines.push(format!("  {:#}: value {value}", pile.describe(ply)));
        }
        lines.extend(rest.map(|rest: String| format!("  (and so on, {rest})")));
        Ok(lines)
    }

    /// `3`, or after a split `1 xor 2 = 3`.
    fn value_after(&mut self, pile: &Sum, ply: Ply) -> Result<String> {
        let game = &pile.parts()[0].game;
        let (mut terms, mut total) = (Vec::new(), 0);
        let left = pile.left(ply)?;
        if let [(_, 1)] = left[..] {
            return Ok(self.nimber(&pile.after(ply)?)?.to_string());
        }
        for (heaps, count) in left {
            let value = self.nimber(&Sum::new(game.clone(), heaps)?)?;
            terms.push(match count {
                1 => value.to_string(),
                _ => format!("{count} copies of {value}"),
            });
            total ^= value * (count % 2);
        }
        terms.extend(terms.is_empty().then(|| "nothing".into()));
        Ok(format!("{} = {total}", terms.join(" xor ")))
    }
}

/// The first piles of so many `heaps`, with their values in binary above the nim-sum.
fn addition(mut rows: Vec<(String, u64)>, heaps: usize, total: u64) -> String {
    if rows.len() > LINES && heaps > rows.len() {
        rows.pop();
        let others = rows.iter().fold(total, |rest, (_, value)| rest ^ value);
        rows.push(("the other heaps together:".into(), others));
    }
    rows.push(("nim-sum:".into(), total));
    let largest = rows.iter().map(|(_, value)| *value).max().unwrap_or(0);
    let (bits, digits) = (format!("{largest:b}").len(), largest.to_string().len());
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let line = |(name, value)| format!("  {name:width$} {value:digits$} = {value:0bits$b}");
    rows.into_iter().map(line).join("\n")
}

/// `heap 2, of 7`, or `heaps 1 and 2, of 4 and 7`; with the game, if the sum has several.
fn pile_name(sum: &Sum, index: usize) -> String {
    let Some(part) = sum.part(index) else {
        return "heap".into();
    };
    let (start, len) = (part.start_of(index), part.width);
    let heaps = match len {
        1 => format!("heap {}", start + 1),
        2 => format!("heaps {} and {}", start + 1, start + 2),
        _ => format!("heaps {} to {}", start + 1, start + len),
    };
    let stones = heaps_in_words(&sum.heaps()[start..][..len]);
    match sum.parts().len() {
        1 => format!("{heaps}, of {stones}"),
        _ => format!("{heaps}, of {stones} in {}", part.game.brief()),
    }
}
