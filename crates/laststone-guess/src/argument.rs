//! A theorem's proof by cases, as a person would write it.

use itertools::chain;
use laststone_base::Of;
use laststone_check::{Case, Logic};

use crate::{Phrases, Theorem};

impl Theorem {
    /// A paragraph at a time; those that are indented make a list. It needs a strategy, and that
    /// proves only outcomes.
    pub(crate) fn by_cases(&self, logic: Logic) -> Option<Vec<String>> {
        let cases = self.strategy.as_ref().filter(|_| self.of != Of::Nimbers)?;
        let (phrases, is_misere) = (Phrases::new(&self.game.names), self.of == Of::Misere);
        let region = self.region.as_ref().map(|region| {
            let region = phrases.condition(region);
            format!("Look only at the positions where {region}; no move leads out of them. ")
        });
        let measure = match &self.measure[..] {
            [only] => format!("{}, which is never negative", phrases.value(only)),
            keys => format!(
                "{} in dictionary order, and none of those is ever negative",
                phrases.position(keys)
            ),
        };
        let (unless, stuck) = match is_misere {
            true => (" that has a move", ", or has no move and so wins at once"),
            false => ("", ""),
        };
        let opening = [
            format!(
                "{}Call a position marked if {}. We show that just the marked positions lose.",
                region.unwrap_or_default(),
                phrases.condition(&self.formula)
            ),
            format!("1. Play ends, since every move lowers {measure}."),
        ];
        let second = "2. No move joins two marked positions.".into();
        let moves = self.game.moves.iter();
        let moves = moves.map(|rule| self.leaves_marks(rule, logic));
        let has_move = is_misere.then(|| "  Every marked position has a move.".into());
        let third = format!("3. From any other position{unless}, a move leads to a marked one:");
        let replies = cases.iter().zip(phrases.strategy(cases));
        let replies = replies.map(|(case, words)| self.reply(&phrases, case, &words));
        let end = [
            format!(
                "4. By step 1, we may suppose the claim for all that a move leaves. A marked position \
                 then loses, by step 2. Any other wins by step 3{stuck}."
            ),
            "The program has checked each step, for all positions.".into(),
        ];
        Some(chain!(opening, [second], moves, has_move, [third], replies, end).collect())
    }

    fn reply(&self, phrases: &Phrases, case: &Case, words: &str) -> String {
        let (left, (first, rest)) = (phrases.position(&case.leaves), words.split_at(1));
        let leaving = if words.contains("leave ") {
            String::new()
        } else {
            format!(", leaving {left}")
        };
        format!("  {}{rest}{leaving}.", first.to_uppercase())
    }
}
