//! Finite subtraction games under normal play: streams of outcomes and nim-values, and proved
//! periods.

mod far;
mod frame;
mod landmark;
mod near;
mod planes;
mod search;
mod streams;
mod tally;
#[cfg(test)]
mod tests;

use laststone::{Period, SubtractionSet};
use laststone_base::Sequence;
use laststone_base::memory::filled;
use laststone_base::{Error, Resources, Result};

pub use streams::{NimStream, OutcomeStream, Stream};

/// Finds and proves the minimal period and preperiod, in memory that does not grow with them.
///
/// The proof must lie within the first `budget` heaps. It needs the sum of preperiod, period and
/// largest move, and four times that is always enough.
///
/// # Errors
///
/// [`Error::Undecided`] when the budget runs out, and those of [`Stream::new`].
pub fn period(
    set: SubtractionSet,
    sequence: Sequence,
    budget: u64,
    resources: &Resources,
) -> Result<Period> {
    let heaps_a_millisecond = (1e6 / steps_per_heap(set, sequence)) as u64;
    let task = resources.task("searching, at most to the budget", budget);
    let mut unreported = 0;
    let progress = &mut |heaps| {
        unreported += heaps;
        if unreported >= heaps_a_millisecond {
            task.advance(std::mem::take(&mut unreported));
        }
    };
    search(set, sequence, budget, resources, progress)?.ok_or(Error::Undecided { searched: budget })
}

/// [`period`] with no task of its own, and with `None` for undecided.
pub fn search(
    set: SubtractionSet,
    sequence: Sequence,
    budget: u64,
    resources: &Resources,
    progress: &mut impl FnMut(u64),
) -> Result<Option<Period>> {
    match sequence {
        Sequence::Outcomes => search::search::<OutcomeStream>(set, budget, resources, progress),
        Sequence::Nimbers => search::search::<NimStream>(set, budget, resources, progress),
    }
}

/// A bound on the memory of [`search`].
pub fn search_bytes(set: SubtractionSet, sequence: Sequence) -> u64 {
    match sequence {
        Sequence::Outcomes => search::bytes::<OutcomeStream>(set),
        Sequence::Nimbers => search::bytes::<NimStream>(set),
    }
}

/// Roughly how many nanoseconds a stream takes for each heap, for scaling budgets.
pub fn steps_per_heap(set: SubtractionSet, sequence: Sequence) -> f64 {
    let of_planes = |count| planes::cost(set) * count as f64;
    match sequence {
        Sequence::Outcomes => of_planes(1),
        Sequence::Nimbers => streams::planes_for(set).map_or_else(|| tally::cost(set), of_planes),
    }
}

/// The longest runs of consecutive moves.
fn ranges(moves: &[u32]) -> impl Iterator<Item = &[u32]> + Clone {
    moves.chunk_by(|low, high| high - low == 1)
}

/// `collect`, with an error where that would abort.
fn collect<T: Copy + Default>(items: impl Iterator<Item = T> + Clone) -> Result<Vec<T>> {
    let mut cells = filled(items.clone().count(), T::default())?;
    std::iter::zip(&mut cells, items).for_each(|(cell, item)| *cell = item);
    Ok(cells)
}
