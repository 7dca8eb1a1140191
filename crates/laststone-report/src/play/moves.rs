//! What may be played, and why a move may not, in words.

use std::ops::Range;

use laststone::{Move, Position};
use laststone_base::units::either;
use laststone_host::{Ply, Run, Shape, Sum};
use laststone_play::{Game, IllegalMove, Player, Rules};

use crate::Result;
use crate::words::joined;

/// The most takes that are listed.
const LISTED: usize = 10;
pub const NO_SUCH_MOVE: &str = "this game has no such move; help gives its rules";

pub fn stones(sum: &Sum, index: usize) -> u64 {
    sum.heaps()[index].to_u64().unwrap_or(u64::MAX)
}

/// The heaps of each position of `sum` that a move is made in, with its game.
pub fn positions(sum: &Sum) -> impl Iterator<Item = (&laststone_host::Game, Range<usize>)> {
    sum.games().flat_map(|(game, heaps)| {
        let width = match game.names().len() {
            0 => heaps.len().max(1),
            width => width,
        };
        heaps
            .step_by(width)
            .map(move |start| (game, start..start + width))
    })
}

/// What the first moves in the position of the heap `index` leave.
pub fn results(sum: &Sum, index: usize) -> Result<String> {
    let runs: std::result::Result<Vec<_>, _> = sum.moves_at(index).take(LISTED + 1).collect();
    let plies = runs?.into_iter().flat_map(Run::plies).take(LISTED + 1);
    let first = Vec::from_iter(plies.filter_map(|ply| typed(sum, ply)));
    Ok(offer("leave", first))
}

/// What `ply` leaves, as the player would type it.
pub fn typed(sum: &Sum, ply: Ply) -> Option<String> {
    Some(match &sum.leaves(ply)?[..] {
        [] => "nothing".into(),
        [only] => only.to_string(),
        several if several.len() > 2 * LISTED => return None,
        several => format!("({})", joined(several, ", ")),
    })
}

/// The first takes from the heap `index`.
pub fn takes(sum: &Sum, index: usize) -> Result<String> {
    let spell = |run: Run| match run.largest_take - run.first.take {
        ..2 => run.plies().map(|ply| ply.take.to_string()).collect(),
        _ => vec![format!("{} to {}", run.first.take, run.largest_take)],
    };
    let runs: std::result::Result<Vec<_>, _> = sum.moves_at(index).take(LISTED + 1).collect();
    let first = Vec::from_iter(runs?.into_iter().flat_map(spell));
    Ok(offer("take", first))
}

/// The `first` moves after their `verb`, cut short if they are many.
fn offer(verb: &str, first: Vec<String>) -> String {
    match first.len() {
        0 => "no move".into(),
        1..=LISTED => format!("{verb} {}", either(first)),
        _ => format!("{verb} {}, ...", joined(&first[..LISTED], ", ")),
    }
}

/// Why the rules refused `ply`.
pub fn objection(
    sum: &Sum,
    Ply {
        index, take, shape, ..
    }: Ply,
) -> String {
    let Some((game, _)) = sum.games().find(|(_, heaps)| heaps.contains(&index)) else {
        return IllegalMove::NoSuchHeap {
            heaps: sum.heaps().len(),
        }
        .to_string();
    };
    let stones = stones(sum, index);
    let after_take = sum
        .last_take(index)
        .and_then(|last| Position::after_take(stones, last).ok());
    let over_limit = game.multiplier().and_then(|k| {
        let heap = after_take.unwrap_or(Position::opening(stones));
        Game::single(Rules::Multiple(k), heap, Player::Human)
            .play(Move { index: 0, take })
            .err()
    });
    match (shape, over_limit) {
        _ if take > stones => IllegalMove::TooFewStones { stones }.to_string(),
        _ if game.splits() || game.is_written() || game.names().is_empty() => NO_SUCH_MOVE.into(),
        (Shape::Take, Some(illegal)) => illegal.to_string(),
        (Shape::Take, None) if take == 0 => IllegalMove::Nothing.to_string(),
        (Shape::Take, None) => IllegalMove::NotAMove { take }.to_string(),
        (Shape::Both, _) if game.has_pairs() => {
            "a take from both is from 1 to the smaller heap".into()
        }
        _ => "a move of this game takes from one heap, and does not split it".into(),
    }
}
