//! Where each heap lies on the board. Stones and pins keep their places through a game.

use std::ops::Range;

use itertools::Itertools;
use laststone_host::{Game, Ply, Sum};
use laststone_report::play::{position, stones};
use serde_json::{Value, json};

/// The most stones of a heap that are drawn.
const DRAWN: u64 = 60;

/// One for each heap of the sum.
pub struct Seats(Vec<Seat>);

#[derive(Clone, Copy)]
struct Seat {
    /// The parts of a row of pins share it.
    row: usize,
    start: u64,
    places: u64,
    has_gaps: bool,
}

pub fn has_pins(game: &Game) -> bool {
    game.splits() && !game.is_written()
}

impl Seats {
    pub fn new(sum: &Sum) -> Self {
        let seats = (0..sum.heaps().len()).map(|index| Seat::new(sum, index, index));
        Self(seats.collect())
    }

    /// Follows `ply` from `before` to `after`. It left `kept` pins to the left of those it took.
    pub fn follow(&mut self, before: &Sum, ply: Ply, kept: u64, after: &Sum) {
        let Some((game, heaps)) = position(before, ply.index) else {
            return;
        };
        let end = heaps.end + after.heaps().len() - before.heaps().len();
        let seat = self.0[ply.index];
        let seats = if has_pins(game) && seat.places <= DRAWN {
            let rest = stones(before, ply.index) - ply.take - kept;
            // The sum has the smaller part first, and keeps an empty one only if it is alone.
            let parts = [(kept, 0), (rest, kept + ply.take)].into_iter().sorted();
            let parts = parts.tail(end - heaps.start);
            Vec::from_iter(parts.map(|(_, offset)| Seat {
                start: seat.start + offset,
                ..seat
            }))
        } else {
            let unused = self.0.iter().map(|seat| seat.row + 1).max().unwrap_or(0);
            Vec::from_iter((heaps.start..end).map(|index| {
                let mut seat = Seat::new(after, index, unused + index);
                if end == heaps.end && self.0[index].places <= DRAWN {
                    seat.places = seat.places.max(self.0[index].places);
                }
                seat
            }))
        };
        self.0.splice(heaps, seats);
    }

    /// `together` has the first heap of each position whose move is picked heap by heap.
    pub fn rows(&self, sum: &Sum, together: &[usize]) -> Vec<Value> {
        let (mut rows, mut first) = (Vec::new(), 0);
        for seats in self.0.chunk_by(|one, next| one.row == next.row) {
            let Some((game, own)) = position(sum, first) else {
                break;
            };
            let (place, heaps) = (first - own.start, first..first + seats.len());
            let is_fixed = (game.written()).is_some_and(|it| it.parameters().contains(&place));
            let heap = |at: usize| json!({ "index": at, "start": self.0[at].start, "stones": stones(sum, at) });
            let numbers = Vec::from_iter(own.clone().map(|at| stones(sum, at).to_string()));
            let together = (together.contains(&own.start))
                .then(|| json!({ "index": own.start, "stones": numbers }));
            rows.push(json!({
                "title": title(sum, game, place, heaps.clone()),
                "places": Some(if is_fixed { 0 } else { seats[0].places }).filter(|&it| it <= DRAWN),
                "arePins": has_pins(game),
                "hasGaps": seats[0].has_gaps,
                "endsPair": game.has_pairs() && !game.is_written() && place > 0,
                "together": together,
                "heaps": Value::from_iter(heaps.map(heap)),
            }));
            first += seats.len();
        }
        rows
    }
}

impl Seat {
    fn new(sum: &Sum, index: usize, row: usize) -> Self {
        let has_pins = position(sum, index).is_some_and(|(game, _)| has_pins(game));
        Self {
            row,
            start: 0,
            places: stones(sum, index),
            has_gaps: has_pins
                && matches!(sum.moves_at(index).next(), Some(Ok(run)) if run.first.take == 0),
        }
    }
}

/// The row of these `heaps` holds the number at `place` in a position of `game`.
fn title(sum: &Sum, game: &Game, place: usize, heaps: Range<usize>) -> String {
    let number = match heaps.len() {
        2.. => format!("Heaps {} to {}: ", heaps.start + 1, heaps.end),
        _ if sum.heaps().len() > 1 => format!("Heap {}: ", heaps.end),
        _ => String::new(),
    };
    let stones: u64 = heaps.map(|index| stones(sum, index)).sum();
    let noun = if has_pins(game) { "pin" } else { "stone" };
    let size = match &game.names()[..] {
        names @ [_, _, ..] => format!("{} = {stones}", names[place]),
        _ => format!("{stones} {noun}{}", if stones == 1 { "" } else { "s" }),
    };
    match sum.games().all(|(other, _)| other == game) {
        true => format!("{number}{size}"),
        false => format!("{number}{size} of {}", game.brief()),
    }
}
