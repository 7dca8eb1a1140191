//! Decides whether a board can show a game, and from which starts, by following the moves of the
//! game's exported player.

use anyhow::{Result, bail, ensure};
use itertools::{Itertools, iproduct};
use laststone_demo::{Display, MOST_MOVES, Position};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::zip;

/// A game that can last this many moves is long enough to be the first one played.
const LONG_ENOUGH: usize = 6;

/// A position that a move leaves, which may be too large for a board.
pub type Left = [u64; 3];

/// What the player says of a position.
#[derive(Clone, Debug)]
pub struct Options {
    /// The winning move.
    pub best: Option<Left>,
    /// Each move once. A list that is longer than [`MOST_MOVES`] may be cut short.
    pub moves: Vec<Left>,
}

/// How a game goes on a board.
#[derive(Debug)]
pub struct Fit {
    /// How many numbers are drawn as stones. The others are notes, which are written in figures.
    pub heaps: usize,
    /// The most that each number of a start can be.
    pub most: Position,
    /// For each position up to `most`, in dictionary order, whether it can be a start.
    pub can_start: Vec<bool>,
    /// The start that *Play* uses at first.
    pub start: Position,
}

/// Fits a game of so many `numbers`. `player` gives `None` for a position that it does not cover.
///
/// # Errors
///
/// Says why, if the board cannot show every game from `start`, or else from any start.
pub fn fit(
    display: Display,
    numbers: usize,
    start: Option<Position>,
    mut player: impl FnMut(Position) -> Result<Option<Options>>,
) -> Result<Fit> {
    let mut heaps = 1;
    while heaps < numbers && !are_notes(heaps, numbers, &mut player)? {
        heaps += 1;
    }
    let most = display.largest_start(heaps, numbers);
    let mut explorer = Explorer {
        player,
        heaps,
        numbers,
        most_stones: display.most_stones(heaps, numbers),
        known: HashMap::new(),
    };
    let games: Vec<_> = up_to(most)
        .map(|start| explorer.explore(start))
        .try_collect()?;
    let can_start = |game: &Verdict| game.as_ref().is_ok_and(|game| game.longest > 0);
    let starts = || up_to(most).zip(&games);
    let has_a_reason = |(_, game): &(_, &Verdict)| matches!(game, Err(Misfit::Because(_)));
    let start = start.or_else(|| first_start(heaps, starts()));
    let (is_any, largest) = (start.is_none(), explorer.figures(most));
    let Some(start) = start.or_else(|| Some(starts().find(has_a_reason)?.0)) else {
        bail!("no position up to {largest} has a move");
    };
    let from = explorer.figures(start);
    match starts().find_map(|(other, game)| (other == start).then_some(game)) {
        None => bail!("a start can be at most {largest}, and so not {from}"),
        Some(Err(Misfit::Outside)) => bail!("{from} is not a position of the game"),
        Some(Err(Misfit::Because(reason))) if is_any => {
            bail!("no start will do. From {from}, {reason}")
        }
        Some(Err(Misfit::Because(reason))) => bail!("from {from}, {reason}"),
        Some(game) => ensure!(can_start(game), "{from} has no move"),
    }
    Ok(Fit {
        heaps,
        most,
        can_start: games.iter().map(can_start).collect(),
        start,
    })
}

fn up_to([a, b, c]: Position) -> impl Iterator<Item = Position> {
    iproduct!(0..=a, 0..=b, 0..=c).map(Position::from)
}

/// Whether a person can choose a move by the first `heaps` numbers alone: each later number is a
/// parameter, which never changes, or follows from what the move does to those heaps.
fn are_notes(
    heaps: usize,
    numbers: usize,
    player: &mut impl FnMut(Position) -> Result<Option<Options>>,
) -> Result<bool> {
    let (mut changes, mut is_free, mut seen) = ([false; 3], [false; 3], HashMap::new());
    for from in up_to(Display::Oled.largest_start(heaps, numbers)) {
        for to in player(from)?.into_iter().flat_map(|options| options.moves) {
            let on_heaps = (from[..heaps].to_vec(), to[..heaps].to_vec());
            let first = *seen.entry(on_heaps).or_insert(to);
            for note in heaps..numbers {
                changes[note] |= to[note] != from[note].into();
                is_free[note] |= to[note] != first[note];
                if changes[note] && is_free[note] {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}

/// A start that wins, though not at once, and is of a handy size.
fn first_start<'a>(
    heaps: usize,
    games: impl Iterator<Item = (Position, &'a Verdict)>,
) -> Option<Position> {
    let handy = [[24, 3, 3], [7, 10, 3], [4, 5, 6]][heaps - 1];
    let games = games.filter_map(|(start, game)| Some((start, game.as_ref().ok()?)));
    let rank = |(start, game): &(Position, &Outlook)| {
        let lengths = (game.after_best.min(2), game.longest.min(LONG_ENOUGH));
        let apart = (0..3).map(|number| u32::from(start[number].abs_diff(handy[number])));
        let has_an_empty_heap = start[..heaps].contains(&0);
        (Reverse(lengths), has_an_empty_heap, apart.sum::<u32>())
    };
    let best = games.filter(|(_, game)| game.longest > 0).min_by_key(rank);
    best.map(|(start, _)| start)
}

type Verdict = Result<Outlook, Misfit>;

/// Of a position from which every game fits.
#[derive(Clone, Copy, Default)]
struct Outlook {
    /// The most moves that are left.
    longest: usize,
    /// The same if the winning move is made first, or zero if there is none.
    after_best: usize,
}

#[derive(Clone)]
enum Misfit {
    /// The player does not cover the position.
    Outside,
    Because(String),
}

struct Explorer<P> {
    player: P,
    heaps: usize,
    numbers: usize,
    most_stones: u8,
    known: HashMap<Position, Verdict>,
}

impl<P: FnMut(Position) -> Result<Option<Options>>> Explorer<P> {
    fn explore(&mut self, from: Position) -> Result<Verdict> {
        if !self.known.contains_key(&from) {
            let endless = format!("play can come back to {}", self.figures(from));
            self.known.insert(from, Err(Misfit::Because(endless)));
            let outlook = self.follow_moves(from)?;
            self.known.insert(from, outlook);
        }
        Ok(self.known[&from].clone())
    }

    fn follow_moves(&mut self, from: Position) -> Result<Verdict> {
        let Some(Options { best, moves }) = (self.player)(from)? else {
            return Ok(Err(Misfit::Outside));
        };
        let (here, mut outlook) = (self.figures(from), Outlook::default());
        let reaches = |place| Ok(Err(Misfit::Because(format!("play can reach {place}"))));
        if moves.len() > MOST_MOVES {
            return reaches(format!("{here}, which has more than {MOST_MOVES} moves"));
        }
        if !moves.iter().map(|to| &to[..self.heaps]).all_unique() {
            return reaches(format!("{here}, where two moves look the same"));
        }
        let mut limits = [u8::MAX; 3];
        limits[..self.heaps].fill(self.most_stones);
        for left in moves {
            if let Some((_, most)) = zip(left, limits).find(|&(left, most)| left > most.into()) {
                let left = self.figures(left);
                return reaches(format!("{left}, and the display shows at most {most}"));
            }
            let next = match self.explore(left.map(|number| number as u8))? {
                Ok(next) => next,
                Err(Misfit::Outside) => {
                    return reaches(self.figures(left) + ", which is past the table");
                }
                misfit => return Ok(misfit),
            };
            outlook.longest = outlook.longest.max(1 + next.longest);
            if best == Some(left) {
                outlook.after_best = 1 + next.longest;
            }
        }
        Ok(Ok(outlook))
    }

    fn figures(&self, position: [impl std::fmt::Display; 3]) -> String {
        position[..self.numbers].iter().join(",")
    }
}
