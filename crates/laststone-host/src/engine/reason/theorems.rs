//! The reasons for games that have a theorem of their own.

use itertools::Itertools;
use laststone::{Moore, Staircase, Wythoff};
use laststone_rules::{Ply, Sum};

pub fn wythoff(game: Wythoff, sum: &Sum, best: Option<Ply>) -> String {
    let spell = |[low, high]: [u64; 2]| format!("({low}, {high})");
    let first = (0..6).filter_map(|difference| game.losing_pair(difference));
    let first = first.sorted().map(spell).join(", ");
    let left = best.and_then(|best| sum.leaves(best));
    let subject = left.as_ref().map_or("This is", |_| "The move leaves");
    let [a, b] = [0, 1].map(|at| left.as_deref().unwrap_or(sum.heaps())[at].saturated());
    let (pair, d) = (spell([a.min(b), a.max(b)]), a.abs_diff(b));
    let the = match game {
        Wythoff::MISERE => "From d = 2 on, the",
        _ => "The",
    };
    format!(
        "The losing pairs are {first}, ...\n\
         Each further one begins with the least number not yet used, and has the next difference.\n\
         No two share a heap or a difference, so no move leads from one to another; every other \
         pair has a move to one.\n\
         {the} one with the difference d begins with d * (1 + sqrt 5) / 2, rounded down \
         (Wythoff, 1907).\n\
         {subject} {pair}, the losing pair with d = {d}."
    )
}

pub fn staircase(pile: &[u64]) -> String {
    let total = Staircase::nimber(pile);
    format!(
        "Only heaps 2, 4, 6, ... count: stones that are carried onto one of them can be carried \
         on at once.\n\
         Every move changes exactly one of those heaps, and any of them can be lowered at will, \
         as in Nim.\n\
         So a position loses exactly when their nim-sum is 0. Here it is {total}."
    )
}

pub fn moore(game: Moore, pile: &[u64]) -> String {
    let bits = pile.iter().fold(1, |all, heap| all | heap).ilog2();
    let ones = |bit| pile.iter().filter(|&heap| heap >> bit & 1 == 1).count();
    let columns = (0..=bits).rev().map(ones).join(" ");
    let (k, modulus) = (game.k(), game.k() as u128 + 1);
    format!(
        "Write the heaps in binary, and count the ones in each column. From the highest, that \
         gives {columns}.\n\
         By Moore's theorem (1910), a position loses exactly when every count is a multiple of \
         {modulus}:\n\
         a move lowers the count of the highest column that it changes by 1 to {k}, and from any \
         other position one mends them all."
    )
}
