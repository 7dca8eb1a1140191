//! A condition on the take alone is a set. It is listed as far as the heaps go, for the kernels.

use std::sync::Arc;

use laststone::Period;
use laststone_base::memory::Reservation;
use laststone_base::memory::bytes_of;
use laststone_base::{Error, Meter, Resources, Work};
use laststone_rules::{Access, Each, Listing, Ply, Ruleset, Set, Written, next_size};

use super::Solver;

pub struct ConditionSolver<F> {
    game: Arc<Written>,
    /// Makes the solver of a set.
    solver_of: F,
    prefix: Option<Prefix>,
}

/// The game of the members up to `last`, which is the whole game for heaps up to there.
struct Prefix {
    last: u64,
    solver: Box<dyn Solver>,
    _memory: Option<Reservation>,
}

impl<F: Fn(&Arc<Set>) -> Box<dyn Solver>> ConditionSolver<F> {
    pub fn new(game: &Arc<Written>, solver_of: F) -> Self {
        Self {
            game: Arc::clone(game),
            solver_of,
            prefix: None,
        }
    }

    fn up_to(&mut self, heap: u64, resources: &Resources) -> Result<&mut dyn Solver, Error> {
        let prefix = match self.prefix.take() {
            Some(prefix) if prefix.last >= heap => prefix,
            outgrown => match next_size(outgrown.map_or(0, |prefix| prefix.last), heap) {
                last if last > heap => self
                    .list(last, resources)
                    .or_else(|_| self.list(heap, resources))?,
                _ => self.list(heap, resources)?,
            },
        };
        Ok(&mut *self.prefix.insert(prefix).solver)
    }

    fn list(&self, last: u64, resources: &Resources) -> Result<Prefix, Error> {
        let take = &self.game.moves[0];
        resources.check_walk(last)?;
        resources.count_steps(last.saturating_mul(take.steps(take.all_conditions())))?;
        let (mut runs, mut memory, mut shown) = (Vec::new(), None, 0);
        let task = resources.task("moves", last);
        for run in self
            .game
            .moves(&[last])
            .metered(Meter::new(Work::Table, resources))
        {
            if runs.len() == runs.capacity() {
                resources.raise(
                    &mut memory,
                    bytes_of::<(u64, u64)>(2 * runs.len() as u64 + 4),
                )?;
            }
            let run = run?;
            runs.push((run.first.take, run.largest_take));
            if run.largest_take - shown > 1 << 20 {
                task.advance(run.largest_take - std::mem::replace(&mut shown, run.largest_take));
            }
        }
        let solver = (self.solver_of)(&Arc::new(Set::beginning_with(runs)));
        Ok(Prefix {
            last,
            solver,
            _memory: memory,
        })
    }
}

impl<F: Fn(&Arc<Set>) -> Box<dyn Solver> + Send> Solver for ConditionSolver<F> {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        self.up_to(pile[0], resources)?.value(pile, resources)
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        self.up_to(pile[0], resources)?
            .moves_to(pile, value, resources, listing)
    }

    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>, Error> {
        self.up_to(pile[0], resources)?.best_move(pile, resources)
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        self.up_to(access.last, resources)?
            .prepare(access, resources)
    }

    fn losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        self.up_to(last, resources)?
            .losing(from, last, resources, each)
    }
}
