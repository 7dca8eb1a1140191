//! The periods of all the sets that have one largest move.

mod sets;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use laststone::{Period, SubtractionSet};
use laststone_base::{Error, Resources, Result, Sequence};
use rayon::prelude::*;

pub use self::sets::Shard;
use self::sets::{advance, count_sets, random_set};
use crate::stream;

/// The least that a set costs, and what each heap of its window adds.
const STEPS_A_SET: u64 = 1_000;
const STEPS_A_HEAP: u64 = 4;
/// What a set of another shard costs.
const STEPS_TO_PASS: u64 = 5;
/// Batches grow until they take about this many steps, so rows flow however slow the sets are. The
/// pool starts only once a survey has taken as many.
const BATCH_STEPS: u64 = 20_000_000;
/// A survey of many sets is priced by solving one in this many, up to a limit.
const SETS_A_SAMPLE: u64 = 1_000;
const MAX_SAMPLES: u64 = 200;
/// The most moves that a batch of several sets holds.
const BATCH_MOVES: usize = 1 << 15;

/// Gives `each` every set whose largest move is `max_move`, with its period, or with `None` if that
/// is not proved within `budget` heaps. With `size`, only the sets of that many moves.
///
/// Sets come by size and then in dictionary order, whatever the number of threads.
///
/// ```
/// # mod laststone_host { pub use laststone_base::*; pub use laststone_kernels::survey; }
/// use laststone_host::{Error, Resources, Sequence, survey};
///
/// let mut lengths = Vec::new();
/// survey(3, Some(2), Sequence::Outcomes, 1_000, &Resources::default(), |_, period| {
///     Ok::<_, Error>(lengths.extend(period.map(|period| period.length())))
/// })?;
/// assert_eq!(lengths, [2, 5]); // of {1,3} and {2,3}
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
///
/// [`Error::OverBudget`] at once, if the sets, or a sample of them, show that the survey would
/// pass the budget of `resources`; a refusal of a set that does not fit the memory limit; and
/// the first error of `each`, which ends the survey.
pub fn survey<E: From<Error>>(
    max_move: u32,
    size: Option<u32>,
    sequence: Sequence,
    budget: u64,
    resources: &Resources,
    each: impl FnMut(SubtractionSet, Option<Period>) -> Result<(), E>,
) -> Result<(), E> {
    let shard = Shard::WHOLE;
    survey_shard(max_move, size, shard, sequence, budget, resources, each)
}

/// The part of a [`survey`] that is dealt to one shard.
#[doc(hidden)]
pub fn survey_shard<E: From<Error>>(
    max_move: u32,
    size: Option<u32>,
    shard: Shard,
    sequence: Sequence,
    budget: u64,
    resources: &Resources,
    mut each: impl FnMut(SubtractionSet, Option<Period>) -> Result<(), E>,
) -> Result<(), E> {
    SubtractionSet::new(&[max_move]).map_err(Error::from)?;
    let all = count_sets(max_move, size);
    let count = shard.share_of(all);
    let passing = (all - count).saturating_mul(STEPS_TO_PASS);
    let least = count.saturating_mul(least_steps(max_move));
    resources.check_limits(0, least.saturating_add(passing))?;
    let samples = (count / SETS_A_SAMPLE).min(MAX_SAMPLES);
    let (mut dice, mut sampled) = (fastrand::Rng::with_seed(0), 0u64);
    for taken in 1..=samples {
        let moves = random_set(max_move, size, &mut dice);
        let set = SubtractionSet::new(&moves).map_err(Error::from)?;
        sampled += period(set, sequence, budget.min(1 << 27), resources)?.1;
        // Refuse as soon as the samples so far show it, even if the others were to cost nothing.
        let check = |samples: u64| resources.check_total((sampled / samples).saturating_mul(count));
        check(samples).or_else(|_| check(taken))?;
    }
    let (task, mut spent, mut place) = (resources.task("surveying", count), 0, 0);
    for size in size.unwrap_or(1).max(1)..=size.unwrap_or(max_move).min(max_move) {
        let size = size as usize;
        let (mut batch_sets, most_sets) = (1, (BATCH_MOVES / size).max(1));
        resources.check_limits(8 * size as u64, 0)?;
        let (mut next, mut goes_on) = (resources.allocate(size, max_move)?, true);
        (1..size).for_each(|take| next[take - 1] = take as u32);
        while goes_on {
            let (mut moves, mut len) =
                (resources.allocate(batch_sets.min(most_sets) * size, 0)?, 0);
            while goes_on && len < moves.len() {
                if shard.has(place) {
                    moves[len..][..size].copy_from_slice(&next);
                    len += size;
                }
                (goes_on, place) = (advance(&mut next), place + 1);
            }
            let sets = moves[..len].chunks(size).map(SubtractionSet::new);
            let sets: Vec<_> = sets.try_collect().map_err(Error::from)?;
            let pool = (spent > BATCH_STEPS)
                .then(|| pool_for(&sets, sequence, resources))
                .flatten();
            let period = |&set| period(set, sequence, budget, resources);
            let periods: Vec<_> = match pool {
                Some(pool) => pool.install(|| sets.par_iter().map(period).collect()),
                None => sets.iter().map(period).collect(),
            };
            let steps: u64 = periods.iter().flatten().map(|(_, steps)| steps).sum();
            resources.count_steps(steps)?;
            spent += steps;
            batch_sets = match steps < BATCH_STEPS {
                true => (2 * batch_sets).min(most_sets),
                false => batch_sets / 2,
            }
            .max(pool.map_or(1, |pool| 4 * pool.current_num_threads()));
            for (&set, period) in sets.iter().zip(periods) {
                each(set, period?.0)?;
            }
            task.advance(sets.len() as u64);
        }
    }
    Ok(())
}

fn least_steps(max_move: u32) -> u64 {
    STEPS_A_SET + STEPS_A_HEAP * u64::from(max_move)
}

/// A period if it was proved, and the steps that the search took.
fn period(
    set: SubtractionSet,
    sequence: Sequence,
    budget: u64,
    resources: &Resources,
) -> Result<(Option<Period>, u64)> {
    let mut heaps = 0;
    let period = stream::search(set, sequence, budget, resources, &mut |more| heaps += more)?;
    let steps = heaps as f64 * (1.0 + stream::steps_per_heap(set, sequence));
    Ok((period, least_steps(set.largest()) + steps as u64))
}

/// The pool, if each of its threads has the memory to search one of `sets`.
fn pool_for<'a>(
    sets: &[SubtractionSet],
    sequence: Sequence,
    resources: &'a Resources,
) -> Option<&'a rayon::ThreadPool> {
    let each = stream::search_bytes(*sets.first()?, sequence);
    let pool = resources.pool()?;
    let bytes = each.saturating_mul(pool.current_num_threads() as u64);
    resources.check_limits(bytes, 0).is_ok().then_some(pool)
}
