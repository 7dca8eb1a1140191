//! A condition on the take alone is a set. It is listed as far as the heaps go, for the kernels.

use std::sync::Arc;

use laststone_base::memory::{Reservation, bytes_of};
use laststone_base::{Meter, Resources, Result, Work};
use laststone_rules::{Ruleset, Set, Written, next_size};

use super::solver::{ByHeap, Solver};

pub struct Condition<F> {
    pub game: Arc<Written>,
    /// Makes the solver of a set.
    pub solver_of: F,
    pub prefix: Option<Prefix>,
}

/// The game of the members up to a heap, which is the whole game for heaps up to there.
type Prefix = (u64, Box<dyn Solver>, Reservation);

impl<F: Fn(&Arc<Set>) -> Box<dyn Solver>> Condition<F> {
    fn list(&self, last: u64, resources: &Resources) -> Result<Prefix> {
        let take = &self.game.moves[0];
        resources.check_walk(last)?;
        resources.count_steps(last.saturating_mul(take.steps(take.all_conditions())))?;
        let (mut runs, mut memory, mut shown) = (Vec::new(), resources.reserve(0)?, 0);
        let task = resources.task("moves", last);
        let meter = Meter::new(Work::Table, resources);
        for run in self.game.moves(&[last]).metered(meter) {
            if runs.len() == runs.capacity() {
                memory.raise_to(bytes_of::<(u64, u64)>(2 * runs.len() as u64 + 4), resources)?;
            }
            let run = run?;
            runs.push((run.first.take, run.largest_take));
            task.reach(run.largest_take, &mut shown);
        }
        let solver = (self.solver_of)(&Arc::new(Set::beginning_with(runs)));
        Ok((last, solver, memory))
    }
}

impl<F: Fn(&Arc<Set>) -> Box<dyn Solver> + Send + 'static> ByHeap for Condition<F> {
    fn up_to(&mut self, heap: u64, resources: &Resources) -> Result<&mut dyn Solver> {
        let prefix = match self.prefix.take() {
            Some(prefix) if prefix.0 >= heap => prefix,
            outgrown => {
                let last = next_size(outgrown.map_or(0, |prefix| prefix.0), heap);
                match self.list(last, resources) {
                    Err(_) if last > heap => self.list(heap, resources)?,
                    listed => listed?,
                }
            }
        };
        Ok(&mut *self.prefix.insert(prefix).1)
    }
}
