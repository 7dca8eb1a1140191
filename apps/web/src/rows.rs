//! Where each heap lies on the board. Stones and pins keep their places through a game.

use itertools::Itertools;
use laststone_host::{Game, Ply, Sum};
use laststone_report::play::{positions, stones};
use serde::Serialize;

/// The most stones of a heap that are drawn.
const DRAWN: u64 = 60;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    title: String,
    places: Option<u64>,
    are_pins: bool,
    has_gaps: bool,
    ends_pair: bool,
    heaps: Vec<Heap>,
    together: Option<Together>,
}

#[derive(Serialize)]
struct Heap {
    index: usize,
    start: u64,
    stones: u64,
}

/// A position in which a move may lower several heaps at once.
#[derive(Serialize)]
struct Together {
    index: usize,
    stones: Vec<String>,
}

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
        let Some((game, heaps)) = positions(before).find(|(_, own)| own.contains(&ply.index))
        else {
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
    pub fn rows(&self, sum: &Sum, together: &[usize]) -> Vec<Row> {
        let heaps = positions(sum)
            .flat_map(|(game, own)| own.clone().map(move |index| (index, game, own.clone())));
        let heaps = Vec::from_iter(heaps);
        let rows = heaps.chunk_by(|one, next| self.0[one.0].row == self.0[next.0].row);
        let row = |row: &[(usize, &Game, std::ops::Range<usize>)]| {
            let ((first, game, own), seat) = (row[0].clone(), self.0[row[0].0]);
            let heaps = Vec::from_iter(row.iter().map(|&(index, ..)| Heap {
                index,
                start: self.0[index].start,
                stones: stones(sum, index),
            }));
            let is_fixed = game
                .written()
                .is_some_and(|written| written.parameters().contains(&(first - own.start)));
            Row {
                title: title(sum, game, first - own.start, &heaps),
                places: if is_fixed {
                    Some(0)
                } else {
                    Some(seat.places).filter(|&it| it <= DRAWN)
                },
                are_pins: has_pins(game),
                has_gaps: seat.has_gaps,
                ends_pair: game.has_pairs() && !game.is_written() && first > own.start,
                together: together.contains(&own.start).then(|| Together {
                    index: own.start,
                    stones: own.map(|index| stones(sum, index).to_string()).collect(),
                }),
                heaps,
            }
        };
        rows.map(row).collect()
    }
}

impl Seat {
    fn new(sum: &Sum, index: usize, row: usize) -> Self {
        let has_pins =
            |(game, own): (&Game, std::ops::Range<usize>)| own.contains(&index) && has_pins(game);
        let only_splits =
            || matches!(sum.moves_at(index).next(), Some(Ok(run)) if run.first.take == 0);
        Self {
            row,
            start: 0,
            places: stones(sum, index),
            has_gaps: sum.games().any(has_pins) && only_splits(),
        }
    }
}

/// The row holds the number at `place` in a position of `game`.
fn title(sum: &Sum, game: &Game, place: usize, heaps: &[Heap]) -> String {
    let stones: u64 = heaps.iter().map(|heap| heap.stones).sum();
    let number = match heaps {
        [first, .., last] => format!("Heaps {} to {}: ", first.index + 1, last.index + 1),
        [only] if sum.heaps().len() > 1 => format!("Heap {}: ", only.index + 1),
        _ => String::new(),
    };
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
