//! The moves that the opponent chooses among, when it slips or has lost.

use std::cmp::Reverse;

use laststone_host::{Ply, Run, Sum};
use laststone_play::Opponent;

/// How many of each heap's first moves it considers, and how many runs of replies it looks through.
const MOVES: usize = 8;
const REPLIES: usize = 200;

/// With no winning move it makes the game last, so that the player has more chances to go wrong.
pub fn choose(
    opponent: &mut Opponent,
    sum: &Sum,
    winning: Option<Ply>,
    misere: bool,
) -> Option<Ply> {
    let candidates = || {
        (0..sum.heaps().len()).flat_map(|index| {
            let plies = sum.moves_at(index).flatten().flat_map(Run::plies);
            plies.take(MOVES).filter(move |ply| ply.index == index)
        })
    };
    let to_go = |ply| sum.after(ply).ok().map(|next| moves_to_go(&next, misere));
    opponent.choose_among(candidates, winning, |ply| (Reverse(to_go(ply)), ply.take))
}

/// 0 if the game is over, 1 if the side to move can win it at once, and otherwise 2.
fn moves_to_go(sum: &Sum, misere: bool) -> u8 {
    let is_over = |sum: &Sum| sum.moves().next().is_none();
    let runs = sum.moves().flatten().take(REPLIES);
    let mut greedy = runs.filter_map(|run| run.plies().next_back());
    match is_over(sum) {
        true => 0,
        false if !misere && greedy.any(|ply| sum.after(ply).is_ok_and(|end| is_over(&end))) => 1,
        false => 2,
    }
}
