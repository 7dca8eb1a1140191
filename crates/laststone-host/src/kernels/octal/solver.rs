//! Solves heap after heap: with care while rare heaps keep coming, and in runs between them.

use laststone::{Octal, Period};

use super::check::Witnesses;
use super::rare::Rare;
use super::run::Run;
use super::splits::Takes;
use super::{bound, careful, cycle};
use crate::kernels::cpu::Cpu;
use crate::kernels::tile::TILE_BITS;
use crate::{Error, Resources};

/// Work of fewer steps ends before a second thread would pay for itself.
const PARALLEL_STEPS: u64 = 2_000_000;

/// What is known besides the values themselves. It is dropped once they have a period.
pub(super) struct Solver {
    takes: Takes,
    cpu: Cpu,
    /// The heaps below this have their values.
    pub solved: usize,
    pub steps: u64,
    largest: u16,
    rare: Option<Rare>,
    /// The mask is chosen anew at this many rare heaps or, if there is none, at this many heaps.
    review_at: usize,
    witnesses: Witnesses,
    run: Option<Run>,
    /// The heaps from this one on were all solved in runs.
    runs_from: usize,
}

impl Solver {
    pub fn new(game: Octal, cpu: Cpu) -> Self {
        Self {
            takes: Takes::new(game),
            cpu,
            solved: 0,
            steps: 0,
            largest: 0,
            rare: None,
            review_at: 64,
            witnesses: Witnesses::default(),
            run: None,
            runs_from: 0,
        }
    }

    /// Solves at least the heaps below `end`, and at most a tile more, for which `values` has room.
    pub fn solve(
        &mut self,
        values: &mut [u16],
        end: usize,
        resources: &Resources,
    ) -> Result<(), Error> {
        while self.solved < end {
            // A run is tuned to the values at its start, so it is renewed as they drift.
            let run = self.run.take().filter(|run| self.solved < 4 * run.start);
            match (run, &self.rare) {
                (Some(run), _) => self.extend(run, values, end, resources)?,
                (None, Some(rare)) if self.solved >= calm_from(rare) => {
                    let known = &values[..self.solved];
                    let run = Run::new(&self.takes, rare, known, self.largest, resources)?;
                    self.extend(run, values, end, resources)?;
                }
                _ => self.solve_one(values, resources)?,
            }
        }
        Ok(())
    }

    fn extend(
        &mut self,
        mut run: Run,
        values: &mut [u16],
        end: usize,
        resources: &Resources,
    ) -> Result<(), Error> {
        let end = self.solved + (end - self.solved).next_multiple_of(TILE_BITS);
        let pool = (self.steps > PARALLEL_STEPS)
            .then(|| resources.pool())
            .flatten();
        let mut extend = || {
            let how = (self.cpu, pool.is_some());
            run.extend(
                &self.takes,
                &mut self.witnesses,
                &mut values[..end],
                self.solved,
                how,
                resources,
            )
        };
        let extended = match pool {
            Some(pool) => pool.install(extend),
            None => extend(),
        }?;
        self.solved = extended.solved;
        self.steps += extended.steps;
        if self.solved < end {
            return self.solve_one(values, resources);
        }
        self.run = Some(run);
        Ok(())
    }

    fn solve_one(&mut self, values: &mut [u16], resources: &Resources) -> Result<(), Error> {
        let (heap, bound) = (self.solved, bound(self.largest));
        let smaller = &values[..heap];
        if self.rare.as_ref().map_or(heap, |rare| rare.heaps.len()) >= self.review_at {
            self.rare = Rare::choose(&self.takes, smaller, bound, resources)?;
            self.review_at = self.rare.as_ref().map_or(heap, |rare| rare.heaps.len()) * 5 / 4 + 8;
            self.steps += heap as u64;
        }
        let (value, steps) = self.cpu.run(
            #[inline(always)]
            || {
                careful::nimber(
                    &self.takes,
                    self.rare.as_ref(),
                    smaller,
                    &mut vec![false; bound],
                )
            },
        );
        let value = u16::try_from(value).map_err(|_| laststone::Error::NimberTooLarge)?;
        if let Some(rare) = self
            .rare
            .as_mut()
            .filter(|rare| !rare.mask.is_common(heap, value))
        {
            rare.heaps.push(heap, resources)?;
        }
        values[heap] = value;
        self.largest = self.largest.max(value);
        (self.solved, self.runs_from) = (heap + 1, heap + 1);
        self.steps += steps;
        Ok(())
    }

    /// The minimal period, if the heaps that are solved prove it.
    pub fn period(&self, values: &[u16]) -> Option<Period> {
        let values = &values[..self.solved];
        match &self.run {
            Some(run) if self.runs_from < self.solved / 2 => {
                let window = run.reach().max(self.witnesses.reach).max(1);
                cycle::period(values, self.runs_from, window)
            }
            _ => self.takes.game.period(values),
        }
    }
}

/// Where a run may start: past the reach of any take, and of the time that starting one wastes.
fn calm_from(rare: &Rare) -> usize {
    let last = rare.heaps.last().copied().unwrap_or(0);
    last + 256 + last / 512
}
