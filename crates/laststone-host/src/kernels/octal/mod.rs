//! Nim-values and periods of octal games and Grundy's game, by way of their rare values.
//!
//! `docs/algorithms-octal.md` says how the parts fit and why the answers are right.

mod careful;
mod check;
mod cycle;
mod guess;
mod history;
mod rare;
mod reached;
mod run;
mod solver;
mod splits;
#[cfg(test)]
mod tests;
mod witnesses;

use laststone::{Nimber, Octal, Period, Split};

use self::solver::Solver;
use super::cpu::Cpu;
use super::tile::TILE_BITS;
use crate::memory::{Buffer, bytes_of};
use crate::{Error, Resources};

/// The default budget of a search for a period.
const SEARCH_STEPS: u64 = 20_000_000_000;

/// The steps between two looks at the budget and the progress bar.
const STRIDE_STEPS: u64 = 100_000_000;

/// No game takes fewer steps for a heap, and Grundy's game takes at least so many.
const LEAST_STEPS: u64 = 5;
const GRUNDY_STEPS: u64 = 100;

/// The nim-values of one game, as far as they have been asked for, and their period once it is proved.
pub(crate) struct OctalValues {
    game: Octal,
    /// A cell for each heap that is solved, and room for more.
    values: Option<Buffer<u16>>,
    state: State,
}

enum State {
    Solving(Box<Solver>),
    Periodic(Period),
}

impl OctalValues {
    pub fn new(game: Octal) -> Self {
        Self::on(game, Cpu::best())
    }

    fn on(game: Octal, cpu: Cpu) -> Self {
        Self {
            game,
            values: None,
            state: State::Solving(Box::new(Solver::new(game, cpu))),
        }
    }

    /// Makes the heaps up to `last` answerable, by solving them or by proving a period on the way.
    pub fn reach(&mut self, last: u64, resources: &Resources) -> Result<(), Error> {
        let State::Solving(solver) = &self.state else {
            return Ok(());
        };
        let more = last.saturating_add(1).saturating_sub(solver.solved as u64);
        if more == 0 {
            return Ok(());
        }
        let admit = |steps: u64| resources.admit(bytes_of::<u16>(more), more.saturating_mul(steps));
        if self.game == Octal::GRUNDY {
            admit(GRUNDY_STEPS)?;
        } else if admit(LEAST_STEPS).is_err() {
            return self.prove_period(resources).map(drop);
        }
        self.solve(Some(last as usize + 1), resources)
    }

    /// The minimal period and preperiod, or [`Error::Undecided`] when the budget or the memory runs out.
    pub fn prove_period(&mut self, resources: &Resources) -> Result<Period, Error> {
        let searched = self.solve(None, resources);
        match (&self.state, searched) {
            (State::Periodic(period), _) => Ok(*period),
            (_, Err(error @ Error::Core(_))) => Err(error),
            (State::Solving(solver), _) => Err(Error::Undecided {
                searched: solver.solved as u64,
            }),
        }
    }

    /// The period, if one has been proved.
    pub fn period(&self) -> Option<Period> {
        match self.state {
            State::Periodic(period) => Some(period),
            State::Solving(_) => None,
        }
    }

    /// The nim-value of a heap that has been [reached](Self::reach).
    #[inline]
    pub fn nimber(&self, heap: u64) -> Nimber {
        let (heap, end) = match &self.state {
            State::Periodic(period) => (period.first_like(heap), self.values().len()),
            State::Solving(solver) => (heap, solver.solved),
        };
        Nimber::new(self.values()[..end][heap as usize].into())
    }

    /// The moves from a heap that has been reached to this `value`, in the order of [`Octal::options`].
    pub fn moves_to(&self, heap: u64, value: Nimber) -> impl Iterator<Item = Split> {
        self.game
            .moves_to(heap, value, self.period(), |heap| self.nimber(heap))
    }

    fn values(&self) -> &[u16] {
        self.values.as_deref().unwrap_or_default()
    }

    /// Solves the heaps below `goal`, or as many as the budget of a search allows, unless a period comes first.
    fn solve(&mut self, goal: Option<usize>, resources: &Resources) -> Result<(), Error> {
        let State::Solving(solver) = &mut self.state else {
            return Ok(());
        };
        let values = match &mut self.values {
            Some(values) => values,
            empty => empty.insert(resources.buffer(0, 0)?),
        };
        let budget = resources.budget_or(SEARCH_STEPS);
        let task = match goal {
            Some(goal) => resources.task("nim-values", (goal - solver.solved) as u64),
            None => resources.task("period", budget),
        };
        let mut steps_per_heap = 1_000;
        let ended = loop {
            let (solved, steps) = (solver.solved, solver.steps);
            let left = goal.map_or(usize::MAX, |goal| goal.saturating_sub(solved));
            if left == 0 || steps >= budget && goal.is_none() {
                break Ok(());
            }
            // Once a period is not to be hoped for, all the rest must fit the budget.
            if steps >= budget {
                let rest = (left as u64).saturating_mul(steps_per_heap);
                if let Err(refusal) = resources.admit(0, steps.saturating_add(rest)) {
                    break Err(refusal);
                }
            }
            let stride = (STRIDE_STEPS
                .min(budget / 8)
                .min(solver.steps_to_next_look())
                / steps_per_heap) as usize;
            let end = solved + (stride.min(solved / 4) + 16).min(left);
            let stepped = values
                .grow((end + TILE_BITS) as u64, 0, resources)
                .and_then(|()| solver.solve(values, end, resources))
                .and_then(|()| resources.spend(solver.steps - steps));
            if stepped.is_err() {
                break stepped;
            }
            let (heaps, steps) = ((solver.solved - solved) as u64, solver.steps - steps);
            task.advance(if goal.is_some() {
                heaps.min(left as u64)
            } else {
                steps
            });
            steps_per_heap = steps.div_ceil(heaps);
            if solver.steps_to_next_look() == 0
                && let Some(period) = solver.look_for_period(values)
            {
                self.state = State::Periodic(period);
                return Ok(());
            }
        };
        // A caller that asks for a few heaps at a time should not pay for a look each time.
        if (goal.is_none() || ended.is_err())
            && let Some(period) = solver.look_for_period(values)
        {
            self.state = State::Periodic(period);
            return Ok(());
        }
        ended
    }
}

/// A power of two above `largest`, and so above every nim-sum of values up to it.
fn bound(largest: u16) -> usize {
    (usize::from(largest) + 1).next_power_of_two().max(64)
}
