//! Tables for any set of moves, tuned for the infinite ones: the forward sieve, word-parallel.
//!
//! `docs/algorithms-tables.md` says how the parts fit and why the answers are right. The words:
//!
//! - A *pass* goes up through the *open* heaps, and *keeps* each that has no move to a kept one.
//!   To *strike* a heap is to find such a move, which rules it out.
//! - A *plane* has a bit for each heap of one residue. A move's *lag* is its length in those bits.
//! - A *tile* is 2,048 bits of a plane, a *column* the same tile of every plane, and a *block* 64
//!   columns. A *band* is the moves of roughly one length.

mod column;
mod estimate;
mod few;
mod marks;
mod pass;
mod peel;
mod plan;
mod planes;
mod runs;
#[cfg(test)]
mod tests;

use laststone::{Moves, Table};
use laststone_base::{Cpu, Error, Resources, Result};
use rayon::ThreadPool;

use self::estimate::Estimate;
use self::pass::Pass;
use self::plan::Plan;

/// Below this many steps, starting a second thread costs more than it saves.
const PARALLEL_STEPS: u64 = 10_000_000;

/// The losing heaps from 0 to `last`, as [`Table::from_bits`] takes them.
///
/// # Errors
///
/// If the work is past the limits of `resources`, or the system has no memory for it.
pub fn losing_bits(moves: Moves, last: u64, resources: &Resources) -> Result<Vec<u8>> {
    let estimate = Estimate::outcomes(moves, last);
    resources.check_limits(estimate.bytes(1), estimate.steps())?;
    let _reservation = resources.reserve(estimate.bytes(1))?;
    resources.count_steps(estimate.steps())?;
    let plan = plan(moves, last, estimate.modulus, Cpu::best())?;
    let parallel = estimate.modulus > 1 && estimate.steps() > PARALLEL_STEPS;
    let pool = parallel.then(|| resources.pool()).flatten();
    sieve(&plan, &estimate, pool, resources)
}

/// The nim-values of heaps 0 to `last`, as [`laststone::NimTable::from_values`] takes them.
///
/// # Errors
///
/// As [`losing_bits`], or if a value passes 65,535.
pub fn nimbers(moves: Moves, last: u64, resources: &Resources) -> Result<Vec<u16>> {
    if let Moves::Set(set) = moves
        && runs::are_long(set.as_slice())
    {
        return runs::nimbers(set.as_slice(), heaps(last)?, resources);
    }
    let estimate = Estimate::nimbers(moves, last);
    resources.check_limits(estimate.bytes(1), estimate.steps())?;
    let mut reservation = resources.reserve(estimate.bytes(1))?;
    resources.count_steps(estimate.steps())?;
    if estimate.has_few_moves() {
        let takes: Vec<_> = takes(moves, last).map(|take| take as usize).collect();
        return few::nimbers(&takes, heaps(last)?, Cpu::best(), resources);
    }
    let plan = plan(moves, last, estimate.modulus, Cpu::best())?;
    let parallel = estimate.steps() > PARALLEL_STEPS;
    let pool = parallel.then(|| resources.pool()).flatten();
    // Each pass under way has planes of its own, so the memory limit can hold threads back.
    let threads = pool.map_or(1, ThreadPool::current_num_threads);
    let mut fits = |bytes| reservation.raise_to(bytes, resources).is_ok();
    let passes = (1..=threads).rfind(|&passes| fits(estimate.bytes(passes)));
    let passes = passes.unwrap_or(1);
    let has_marks = estimate.bytes_with_marks(passes).is_some_and(fits);
    peel::peel(&plan, pool, passes, has_marks, resources)
}

/// [`Moves::up_to`], with a sieve in place of its trial division.
pub fn takes(moves: Moves<'_>, last: u64) -> Box<dyn Iterator<Item = u64> + '_> {
    if moves == Moves::Primes {
        let primes = primal_sieve::Primes::all().map(|prime| prime as u64);
        Box::new(primes.take_while(move |&prime| prime <= last))
    } else {
        Box::new(moves.up_to(last))
    }
}

fn plan(moves: Moves, last: u64, modulus: usize, cpu: Cpu) -> Result<Plan> {
    let takes = || takes(moves, last).map(|take| take as usize);
    Plan::new(takes, heaps(last)?, modulus, cpu)
}

/// The number of heaps up to `last`. It is at most half of `usize`, so padding cannot overflow it.
fn heaps(last: u64) -> Result<usize> {
    let needed = last / 8 + 1;
    let last = isize::try_from(last).map_err(|_| Error::OutOfMemory { needed })?;
    Ok(last as usize + 1)
}

/// One pass with every heap open, which keeps the losing ones.
fn sieve(
    plan: &Plan,
    estimate: &Estimate,
    pool: Option<&ThreadPool>,
    resources: &Resources,
) -> Result<Vec<u8>> {
    let steps_below = |tile| estimate.pass_steps((tile * plan.heaps_per_column()) as u64) as u64;
    let task = resources.task("outcomes", steps_below(plan.tiles));
    let mut pass = Pass::new(plan, pool.is_some(), false)?;
    let mut run = || {
        for block in plan.blocks() {
            pass.sieve(block.clone(), None, &mut |_, _| {});
            task.advance(steps_below(block.end) - steps_below(block.start));
        }
    };
    match pool {
        Some(pool) => pool.install(run),
        None => run(),
    }
    let mut bits = pass.into_table();
    let last = plan.heaps - 1;
    bits.truncate(Table::storage_len(last as u64));
    bits[last / 8] &= u8::MAX >> (7 - last % 8);
    Ok(bits)
}
