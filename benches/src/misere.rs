//! Misère play, beside the usual search of the game tree.

use std::collections::HashMap;
use std::hint::black_box;

use laststone::Outcome;
use laststone_host::{Engine, Game, Sum};

use crate::{Comparison, Method};

const KAYLES: &[u8] = &[1, 2];
const DAWSONS_KAYLES: &[u8] = &[2];

pub(crate) fn comparisons() -> Vec<Comparison> {
    let solved = |name: &str, takes, heap, must| {
        let game: Game = name.parse().expect("a named game");
        let ours = Method::new("`Engine::solve`", move || {
            let sum = Sum::new(game.clone(), [u64::from(heap)]).expect("one heap");
            let solution = Engine::default().with_misere(true).solve(black_box(&sum));
            u64::from(solution.expect("within the budget").outcome == Outcome::Win)
        });
        let baseline = search(takes, heap).on(format!("Misère {name} {heap}"));
        baseline.ours(ours.must(must))
    };
    let quotients = search(KAYLES, 50)
        .on("Misère quotients, beside kayles 50")
        .known(1)
        .ours(quotient("kayles", None, 40).must(100.0))
        .ours(quotient("0.644", None, 172).must(1.0))
        .ours(quotient("dawsons-kayles", Some(33), 638).must(0.1));
    vec![
        solved("kayles", KAYLES, 9, 1.0),
        solved("kayles", KAYLES, 50, 100.0),
        solved("dawsons-kayles", DAWSONS_KAYLES, 80, 100.0),
        quotients,
    ]
}

/// Its answer is whether it has the published order.
fn quotient(name: &str, last: Option<u64>, order: usize) -> Method {
    let game: Game = name.parse().expect("a named game");
    let to = last.map_or(String::new(), |last| format!(" --to {last}"));
    Method::new(&format!("`quotient {name}{to}`"), move || {
        let found = Engine::default().quotient(black_box(&game), last).unwrap();
        u64::from(found.undecided.is_none() && found.elements.len() == order)
    })
}

fn search(takes: &'static [u8], heap: u8) -> Method {
    Method::new("memoised search", move || {
        wins(takes, vec![black_box(heap)], &mut HashMap::new()).into()
    })
}

/// A move takes one of `takes` from anywhere in a row. Rows too short for that are dropped.
fn wins(takes: &[u8], mut rows: Vec<u8>, memo: &mut HashMap<Vec<u8>, bool>) -> bool {
    rows.retain(|&row| row >= takes[0]);
    rows.sort_unstable();
    if let Some(&known) = memo.get(&rows) {
        return known;
    }
    let mut leaves_a_loss = |place: usize, rest: u8| {
        (0..=rest / 2).any(|smaller| {
            let mut next = rows.clone();
            next[place] = rest - smaller;
            next.push(smaller);
            !wins(takes, next, memo)
        })
    };
    let is_win = rows.is_empty()
        || rows.iter().enumerate().any(|(place, &row)| {
            let mut rests = takes.iter().filter_map(|&take| row.checked_sub(take));
            rests.any(|rest| leaves_a_loss(place, rest))
        });
    memo.insert(rows, is_win);
    is_win
}
