//! The reason from nim-values: how one comes from a heap's moves, and how they add up.

use itertools::Itertools;
use laststone_base::units::either;
use laststone_base::{Error, Of, Sequence};
use laststone_rules::words::heaps_in_words;
use laststone_rules::{Listing, Ply, Run, Sum};

use super::{LINES, is_nim};
use crate::engine::Engine;

const DEFINITION: &str =
    "A nim-value is the least number that is not the value of a position one move away.";
const ADDITION: &str =
    "Several heaps have the nim-sum of their values: add them in binary, with no carry.";
const NIM: &str = "A heap of Nim can leave any smaller one, so its value is its size.";

impl Engine {
    /// One pile in normal play.
    pub(super) fn by_nimber(&mut self, sum: &Sum, best: Option<Ply>) -> Result<Vec<String>, Error> {
        let mut lines = vec![DEFINITION.into()];
        lines.extend(
            sum.games()
                .any(|(game, _)| game.splits())
                .then(|| ADDITION.into()),
        );
        lines.extend(self.values_below(sum, Sequence::Nimbers)?);
        lines.push("A position loses exactly when its value is 0.".into());
        if let Some(best) = best {
            lines.push(format!(
                "The winning move leaves the value {}.",
                self.value_after(sum, best)?
            ));
        }
        let noun = match sum.heaps().len() {
            1 => "heap",
            2 => "pair",
            _ => "position",
        };
        lines.extend(self.mex(
            sum,
            &format!("The {noun} of {}", heaps_in_words(sum.heaps())),
        )?);
        Ok(lines)
    }

    /// A sum in normal play, or in misère play of tame games.
    pub(super) fn by_nim_sum(
        &mut self,
        sum: &Sum,
        best: Option<Ply>,
    ) -> Result<Vec<String>, Error> {
        let mut lines = vec![DEFINITION.into()];
        lines.extend(self.values_below(sum, Sequence::Nimbers)?);
        lines.extend(
            sum.games()
                .any(|(game, _)| is_nim(game))
                .then(|| NIM.into()),
        );
        lines.push(ADDITION.into());
        lines.extend(self.addition(sum)?);
        let (total, left) = (
            self.nimber(sum)?,
            best.map(|best| sum.after(best)).transpose()?,
        );
        lines.push(match self.is_misere {
            true => "In misère play of these games, a position loses exactly when some \
                value is above 1 and the nim-sum is 0, or none is and the nim-sum is 1."
                .into(),
            false => "A position loses exactly when its nim-sum is 0: no move keeps it 0, \
                and any other can be made 0."
                .into(),
        });
        if !self.is_misere {
            lines.extend(self.lowerings(sum, total)?);
        }
        // The heap that the winning move changes, or else one that has a move.
        let shown = best.map(Ok).or_else(|| {
            Some(
                sum.moves_within(&self.resources)
                    .next()?
                    .map(|run| run.first),
            )
        });
        let index = shown.transpose()?.map_or(0, |ply| ply.index);
        let (name, pile) = (pile_name(sum, index), sum.pile_alone(index)?);
        if let Some(left) = left {
            let (before, total_after) = (self.nimber(&pile)?, self.nimber(&left)?);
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

    /// How the winning moves are found, among a few piles whose nim-sum is `total`.
    fn lowerings(&mut self, sum: &Sum, total: u64) -> Result<Option<String>, Error> {
        if total == 0 || sum.heaps().len() > LINES {
            return Ok(None);
        }
        let mut lowered = Vec::new();
        for start in sum.parts().iter().flat_map(|part| part.starts()) {
            let value = self.nimber(&sum.pile_alone(start)?)?;
            lowered
                .extend((value ^ total < value).then(|| format!("{value} to {}", value ^ total)));
        }
        Ok(Some(format!(
            "The values that can be lowered to make it 0 are those with its highest 1: {}.",
            either(lowered)
        )))
    }

    /// The piles' values in binary, above their nim-sum.
    fn addition(&mut self, sum: &Sum) -> Result<Vec<String>, Error> {
        let starts = sum.parts().iter().flat_map(|part| part.starts());
        let (mut rows, total) = (Vec::new(), self.nimber(sum)?);
        for start in starts.take(LINES + 1) {
            rows.push((
                format!("{}:", pile_name(sum, start)),
                self.nimber(&sum.pile_alone(start)?)?,
            ));
        }
        if rows.len() > LINES && sum.heaps().len() > rows.len() {
            rows.pop();
            let others = rows.iter().fold(total, |rest, (_, value)| rest ^ value);
            rows.push(("the other heaps together:".into(), others));
        }
        rows.push(("nim-sum:".into(), total));
        let largest = rows.iter().map(|(_, value)| *value).max().unwrap_or(0);
        let (bits, digits) = (format!("{largest:b}").len(), largest.to_string().len());
        let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let line = |(name, value)| format!("  {name:width$} {value:digits$} = {value:0bits$b}");
        Ok(rows.into_iter().map(line).collect())
    }

    /// How the nim-value of one `pile` comes from its moves: all of them if they are few, and
    /// otherwise one for each smaller value.
    fn mex(&mut self, pile: &Sum, name: &str) -> Result<Vec<String>, Error> {
        let value = self.nimber(pile)?;
        let plies = pile
            .moves_within(&self.resources)
            .map_ok(Run::plies)
            .flatten_ok();
        let mut shown: Vec<Ply> = plies.take(LINES + 1).try_collect()?;
        let is_every_move = shown.len() <= LINES;
        if !is_every_move && value == 0 {
            shown.truncate(LINES / 2);
        } else if !is_every_move {
            shown.clear();
            let part = &pile.parts()[0];
            let (slot, resources) = self.slot(&part.game);
            let stones = slot.pile(pile, part, 0, Of::Nimbers, resources)?;
            let count = if value <= LINES as u64 {
                LINES
            } else {
                LINES / 2
            };
            for smaller in (0..value).take(count) {
                let first = &mut |run: Run| {
                    shown.push(run.first);
                    false
                };
                slot.moves_to(
                    Of::Nimbers,
                    &stones,
                    smaller,
                    resources,
                    &mut Listing::new(first),
                )?;
            }
        }
        let mut lines = vec![match (is_every_move, value) {
            (true, _) => {
                format!("{name} has the value {value}, the least that none of its moves leaves:")
            }
            (false, 0) => {
                format!("{name} has the value 0, since none of its moves leaves the value 0:")
            }
            (false, _) => format!(
                "{name} has the value {value}, since no move leaves {value}, but some \
                 move leaves each smaller value:"
            ),
        }];
        for &ply in &shown {
            lines.push(format!(
                "  {:#}: value {}",
                pile.describe(ply),
                self.value_after(pile, ply)?
            ));
        }
        if !is_every_move && value == 0 {
            lines.push("  (and so on, for every other move)".into());
        } else if !is_every_move && value > shown.len() as u64 {
            lines.push(format!("  (and so on, up to the value {})", value - 1));
        }
        Ok(lines)
    }

    /// `3`, or after a split `1 xor 2 = 3`.
    fn value_after(&mut self, pile: &Sum, ply: Ply) -> Result<String, Error> {
        let game = &pile.parts()[0].game;
        let (mut terms, mut total) = (Vec::new(), 0);
        let left = pile.left(ply)?;
        if let [(_, 1)] = left[..] {
            return Ok(self.nimber(&pile.after(ply)?)?.to_string());
        }
        for (heaps, count) in left {
            let value = self.nimber(&Sum::new(game.clone(), heaps)?)?;
            terms.push(if count == 1 {
                value.to_string()
            } else {
                format!("{count} copies of {value}")
            });
            total ^= value * (count % 2);
        }
        terms.extend(terms.is_empty().then(|| "nothing".into()));
        Ok(format!("{} = {total}", terms.join(" xor ")))
    }
}

/// `heap 2, of 7`, or `heaps 1 and 2, of 4 and 7`; with the game, if the sum has several.
fn pile_name(sum: &Sum, index: usize) -> String {
    let Some(part) = sum.part(index) else {
        return "heap".into();
    };
    let (start, len) = (part.start_of(index), part.width);
    let numbers = match len {
        ..=2 => (start + 1..=start + len).join(" and "),
        _ => format!("{} to {}", start + 1, start + len),
    };
    let game = if sum.parts().len() > 1 {
        format!(" in {}", part.game.brief())
    } else {
        String::new()
    };
    let (plural, stones) = (
        if len > 1 { "s" } else { "" },
        heaps_in_words(&sum.heaps()[start..][..len]),
    );
    format!("heap{plural} {numbers}, of {stones}{game}")
}
