//! The reasons for games that have a theorem of their own.

use laststone::{Moore, Wythoff};
use laststone_rules::{Ply, Sum};

pub fn wythoff(sum: &Sum, best: Option<Ply>, is_misere: bool) -> Vec<String> {
    let spell = |[low, high]: [u64; 2]| format!("({low}, {high})");
    let game = if is_misere {
        Wythoff::MISERE
    } else {
        Wythoff::NORMAL
    };
    let mut first = Vec::from_iter((0..6).filter_map(|difference| game.losing_pair(difference)));
    first.sort_unstable();
    let first = Vec::from_iter(first.into_iter().map(spell));
    let left = best.and_then(|best| sum.leaves(best));
    let subject = if left.is_some() {
        "The move leaves"
    } else {
        "This is"
    };
    let [one, other] = [0, 1].map(|at| left.as_deref().unwrap_or(sum.heaps())[at].saturated());
    let from = if is_misere {
        "From d = 2 on, the"
    } else {
        "The"
    };
    vec![
        format!("The losing pairs are {}, ...", first.join(", ")),
        "Each further one begins with the least number not yet used, and has the \
             next difference."
            .into(),
        "No two share a heap or a difference, so no move leads from one to another; \
             every other pair has a move to one."
            .into(),
        format!(
            "{from} one with the difference d begins with d * (1 + sqrt 5) / 2, \
                rounded down (Wythoff, 1907)."
        ),
        format!(
            "{subject} {}, the losing pair with d = {}.",
            spell([one.min(other), one.max(other)]),
            one.abs_diff(other)
        ),
    ]
}

pub fn staircase(pile: &[u64]) -> Vec<String> {
    vec![
        "Only heaps 2, 4, 6, ... count: stones that are carried onto one of them can \
             be carried on at once."
            .into(),
        "Every move changes exactly one of those heaps, and any of them can be \
             lowered at will, as in Nim."
            .into(),
        format!(
            "So a position loses exactly when their nim-sum is 0. \
                Here it is {}.",
            laststone::Staircase::nimber(pile)
        ),
    ]
}

pub fn moore(game: Moore, pile: &[u64]) -> Vec<String> {
    let bits = pile
        .iter()
        .max()
        .and_then(|heap| heap.checked_ilog2())
        .unwrap_or(0);
    let ones = |bit| {
        pile.iter()
            .filter(|&heap| heap >> bit & 1 == 1)
            .count()
            .to_string()
    };
    let (k, columns) = (game.k() as u128, Vec::from_iter((0..=bits).rev().map(ones)));
    vec![
        format!(
            "Write the heaps in binary, and count the ones in each column. From the \
                 highest, that gives {}.",
            columns.join(" ")
        ),
        format!(
            "By Moore's theorem (1910), a position loses exactly when every count is \
                 a multiple of {}:",
            k + 1
        ),
        format!(
            "a move lowers the count of the highest column that it changes by 1 to \
                 {k}, and from any other position one mends them all."
        ),
    ]
}
