//! What makes exported C a sketch that plays over the serial port.

use laststone_base::{Error, Sequence};

use super::player::Player;
use crate::Result;

impl Player<'_> {
    /// `rules` is the game in words.
    pub fn add_sketch(&mut self, rules: &str) -> Result<()> {
        let (source, misere) = (&mut self.source, self.export.misere);
        let is_sum = self.game.splits() && !misere;
        let splits = |it: std::sync::Arc<laststone_rules::Written>| {
            it.moves
                .iter()
                .any(|rule| rule.parts.len() > 1 || rule.parts[0].count.is_some())
        };
        if misere && self.game.written().is_some_and(splits) {
            return Err(Error::bad_input(
                "a sketch cannot play a game that splits in misère play, since no table of single positions decides its sums",
            ));
        } else if self.export.of == Sequence::Nimbers {
            return Err(Error::bad_input(
                "a sketch plays the game, so it takes no --of nimbers",
            ));
        }
        let is_multiple = self.game.multiplier().is_some();
        let opening = is_multiple.then(|| source.fill("opening", &[]));
        if is_multiple {
            source.templates.set("at", "numbers[at], numbers[at + 1]");
        }
        if !is_sum {
            source.add(source.fill("lone_move", &[]));
        }
        let help = match (is_sum, source.names.len()) {
            (true, 1) => "Type a heap, and then the heaps to leave in its place.",
            (true, _) => "Type a position, and then the positions to leave in its place.",
            (false, 1) => "Type the heap to leave.",
            (false, _) => "Type the numbers to leave.",
        };
        let exists = source.fill(if source.has_region { "exists" } else { "true" }, &[]);
        let (rules, typed) = (format!("{rules:?}"), source.names.len());
        let opening = opening.unwrap_or_default();
        source.add(source.fill(
            "sketch",
            &[&rules, &help, &is_sum, &misere, &typed, &exists, &opening],
        ));
        Ok(())
    }
}
