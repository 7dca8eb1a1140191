//! The smallest winning take for each heap of a range, without trying every move for each.
//!
//! A scan of the moves mostly ends early. It does not when the moves come in long runs, or when
//! their residues keep nearly all of them away from the losing heaps, as the primes' do.

use laststone::{Moves, Outcome, Solver, Table};
use laststone_base::memory::Buffer;
use laststone_base::{Resources, Result};

/// With fewer moves than this, a scan is quick enough.
const MANY_MOVES: usize = 256;
const MODULUS: u64 = 30;
/// A residue is rare if it has under this fraction of the moves, or of the losing heaps.
const RARITY: u64 = 200;

pub enum TakeFinder {
    /// For moves in long runs. If t wins from heap n + 1 and does not start a run, then t - 1 won
    /// from heap n. So up to the smallest winning take of heap n, only the starts need be tried.
    /// With them go the heap that was asked about last, and its take.
    Runs(Buffer<u32>, Option<(u64, Option<u64>)>),
    Residues(Residues),
}

/// A heap that no common move takes to a common residue of the losing heaps can win only by a rare
/// move, or by a move to a rare losing heap.
pub struct Residues {
    needs_rare: [bool; MODULUS as usize],
    rare_moves: Buffer<u32>,
    rare_losing: Buffer<u64>,
}

impl TakeFinder {
    /// `whole` is the table, if it goes from heap 0 to the end. `None` means "scan the moves".
    pub fn new(moves: Moves, whole: Option<Table>, resources: &Resources) -> Option<Self> {
        let moves = listed(moves);
        if moves.len() < MANY_MOVES {
            return None;
        }
        let runs = moves.chunk_by(|low, high| high - low == 1);
        Some(match runs.clone().count() > moves.len() / 4 {
            true => Self::Residues(Residues::new(moves, whole?, resources).ok()?),
            false => Self::Runs(resources.collect(runs.map(|run| run[0])).ok()?, None),
        })
    }

    /// The smallest winning take from `heap`, which plays as the last heap of `table` does.
    pub fn best_take(&mut self, table: &Table, heap: u64) -> Result<Option<u64>> {
        let (moves, place) = (listed(table.moves()), table.last());
        let wins = |take: &u64| table.outcome(place - take) == Ok(Outcome::Loss);
        let first_win = |takes: &[u32], most: u64| {
            let takes = takes.iter().map(|&take| u64::from(take));
            takes.take_while(|&take| take <= most.min(place)).find(wins)
        };
        let take = match &*self {
            _ if table.outcome(place)? == Outcome::Loss => None,
            &Self::Runs(ref starts, Some((before, take)))
                if heap.checked_sub(before) == Some(1) =>
            {
                let bound = take.unwrap_or(u64::MAX);
                let larger = &moves[moves.partition_point(|&take| u64::from(take) <= bound)..];
                first_win(starts, bound).or_else(|| first_win(larger, place))
            }
            Self::Residues(residues) if residues.needs_rare[(place % MODULUS) as usize] => {
                let by_move = first_win(&residues.rare_moves, place);
                let losing = &residues.rare_losing;
                let below = &losing[..losing.partition_point(|&losing| losing < place)];
                let takes = below.iter().rev().map(|losing| place - losing);
                let is_move = |&take: &u64| {
                    u32::try_from(take).is_ok_and(|take| moves.binary_search(&take).is_ok())
                };
                let mut smaller = takes.take_while(|&take| take < by_move.unwrap_or(u64::MAX));
                smaller.find(is_move).or(by_move)
            }
            _ => first_win(moves, place),
        };
        if let Self::Runs(_, previous) = self {
            *previous = Some((heap, take));
        }
        Ok(take)
    }
}

impl Residues {
    fn new(moves: &[u32], table: Table, resources: &Resources) -> Result<Self> {
        let losing = (0..=table.last()).filter(|&heap| table.outcome(heap) == Ok(Outcome::Loss));
        let common_moves = common(moves.iter().map(|&take| take.into()));
        let common_losing = common(losing.clone());
        let is_rare_move = |&take: &u32| !common_moves[take as usize % MODULUS as usize];
        let is_rare_loss = |heap: &u64| !common_losing[(heap % MODULUS) as usize];
        let needs_rare = |heap: usize| {
            let left = |take: usize| (heap + MODULUS as usize - take) % MODULUS as usize;
            !(0..MODULUS as usize).any(|take| common_moves[take] && common_losing[left(take)])
        };
        Ok(Self {
            needs_rare: std::array::from_fn(needs_rare),
            rare_moves: resources.collect(moves.iter().copied().filter(is_rare_move))?,
            rare_losing: resources.collect(losing.filter(is_rare_loss))?,
        })
    }
}

/// Which residues are common among `numbers`.
fn common(numbers: impl Iterator<Item = u64>) -> [bool; MODULUS as usize] {
    let mut counts = [0; MODULUS as usize];
    numbers.for_each(|number| counts[(number % MODULUS) as usize] += 1);
    let total: u64 = counts.iter().sum();
    counts.map(|count| count > total / RARITY)
}

fn listed(moves: Moves<'_>) -> &[u32] {
    match moves {
        Moves::Set(set) => set.as_slice(),
        _ => &[],
    }
}
