//! What makes exported C a sketch that plays over the serial port.

use laststone_base::{Error, Sequence};

use super::moves::{leaves_several, written};
use super::player::Player;
use crate::Result;

impl Player<'_> {
    /// Refuses what no sketch can play, before any work is done.
    pub fn admit_sketch(&self) -> Result<()> {
        if self.export.of == Sequence::Nimbers {
            Err(Error::bad_input(
                "a sketch plays the game, so it is not written for nim-values",
            ))
        } else if self.export.misere && leaves_several(&*written(self.game)?) {
            Err(Error::bad_input(
                "a sketch cannot play the sums that a game that splits leaves in misère play",
            ))
        } else {
            Ok(())
        }
    }

    /// `rules` is the game in words.
    pub fn add_sketch(&mut self, rules: &str) {
        let (source, misere) = (&mut self.source, self.export.misere);
        let is_sum = self.game.splits() && !misere;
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
    }
}
