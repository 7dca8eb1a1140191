//! What may be played, and why a move may not, in words.

use std::ops::Range;

use itertools::join;
use laststone::{Move, Octal, Position};
use laststone_base::units::either;
use laststone_host::{Game, Ply, Run, Shape, Sum};
use laststone_play::{IllegalMove, Player, Rules};

use crate::Result;

/// The most takes that are listed.
const LISTED: usize = 10;
pub const NO_SUCH_MOVE: &str = "this game has no such move; help gives its rules";

pub fn stones(sum: &Sum, index: usize) -> u64 {
    sum.heaps()[index].saturated()
}

/// The heaps of each position of `sum` that a move is made in, with its game.
pub fn positions(sum: &Sum) -> impl Iterator<Item = (&Game, Range<usize>)> {
    sum.games().flat_map(|(game, heaps)| {
        let width = match game.names().len() {
            0 => heaps.len().max(1),
            width => width,
        };
        heaps.step_by(width).map(move |at| (game, at..at + width))
    })
}

/// The one that has the heap `index`.
pub fn position(sum: &Sum, index: usize) -> Option<(&Game, Range<usize>)> {
    positions(sum).find(|(_, heaps)| heaps.contains(&index))
}

/// What the first moves in the position of the heap `index` leave.
pub fn results(sum: &Sum, index: usize) -> Result<String> {
    let runs: Result<Vec<_>> = sum.moves_at(index).take(LISTED + 1).collect();
    let plies = runs?.into_iter().flat_map(Run::plies).take(LISTED + 1);
    Ok(offer("leave", plies.filter_map(|ply| typed(sum, ply))))
}

/// What `ply` leaves, as the player would type it.
fn typed(sum: &Sum, ply: Ply) -> Option<String> {
    Some(match &sum.leaves(ply)?[..] {
        [] => "nothing".into(),
        [only] => only.to_string(),
        several if several.len() > 2 * LISTED => return None,
        several => format!("({})", join(several, ", ")),
    })
}

/// The first takes from the heap `index`.
pub fn takes(sum: &Sum, index: usize) -> Result<String> {
    let spell = |run: Run| match run.largest_take - run.first.take {
        ..2 => run.plies().map(|ply| ply.take.to_string()).collect(),
        _ => vec![format!("{} to {}", run.first.take, run.largest_take)],
    };
    let runs: Result<Vec<_>> = sum.moves_at(index).take(LISTED + 1).collect();
    Ok(offer("take", runs?.into_iter().flat_map(spell)))
}

/// The `first` moves after their `verb`, cut short if they are many.
fn offer(verb: &str, first: impl Iterator<Item = String>) -> String {
    let first = Vec::from_iter(first);
    match first.len() {
        0 => "no move".into(),
        1..=LISTED => format!("{verb} {}", either(first)),
        _ => format!("{verb} {}, ...", join(&first[..LISTED], ", ")),
    }
}

/// Why the rules refused `ply`.
pub fn objection(sum: &Sum, ply: Ply) -> String {
    let (index, take, heaps) = (ply.index, ply.take, sum.heaps().len());
    let Some((game, _)) = position(sum, index) else {
        return IllegalMove::NoSuchHeap { heaps }.to_string();
    };
    let stones = stones(sum, index);
    let over_limit = game.multiplier().and_then(|k| {
        let last_take = sum.last_take(index).unwrap_or(0);
        let heap = Position::after_take(stones, last_take).unwrap_or(Position::opening(stones));
        let mut alone = laststone_play::Game::single(Rules::Multiple(k), heap, Player::Human);
        alone.play(Move { index: 0, take }).err()
    });
    match (ply.shape, over_limit) {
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

/// How to type a move in this position.
pub fn how_to_move(sum: &Sum) -> String {
    let mut by_result = positions(sum).filter(|it| it.0.is_written() || it.0.names().is_empty());
    let example = by_result.find_map(|(_, heaps)| {
        let first = sum.moves_at(heaps.start).next()?.ok()?.first;
        Some((heaps.start + 1, typed(sum, first)?))
    });
    let (heap, leave, take) = match sum.heaps().len() {
        ..2 => ("", "leave 2 and 4", "how many stones to take, in digits"),
        _ => (
            " heap 2",
            "heap 2 leave 1 and 4",
            "a move such as '3 from 2' (3 stones from heap 2)",
        ),
    };
    match example {
        Some((_, left)) if positions(sum).count() == 1 => {
            format!("Type what to leave, such as 'leave {left}'.")
        }
        Some((heap, left)) => {
            format!("Type a move such as 'heap {heap} leave {left}', or '3 from {heap}'.")
        }
        None if sum.games().all(|(game, _)| *game == Octal::GRUNDY.into()) => {
            format!("Type a move such as 'split{heap} into 1 and 4'.")
        }
        None => {
            let both = (sum.games().any(|it| it.0.has_pairs())).then_some(", or '3 from both'");
            let split = (sum.games().any(|it| it.0.splits()))
                .then(|| format!(", or what to leave: '{leave}'"));
            let (both, split) = (both.unwrap_or_default(), split.unwrap_or_default());
            format!("Type {take}{both}{split}.")
        }
    }
}
