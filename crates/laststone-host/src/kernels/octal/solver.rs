//! Solves heap after heap: with care while rare heaps keep coming, and in runs between them.

use laststone::{Octal, Period};

use super::check::Learnt;
use super::rare::{Census, Rare};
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
    /// Whether it is at work in a thread pool.
    parallel: bool,
    /// The heaps below this have their values.
    pub solved: usize,
    pub steps: u64,
    largest: u16,
    rare: Option<Rare>,
    /// The mask is chosen anew at this many rare heaps or, if there is none, at this many heaps.
    review_at: usize,
    census: Census,
    seen: careful::Seen,
    run: Option<Run>,
    /// The heaps from this one on were all solved in runs.
    runs_from: usize,
    learnt: Learnt,
    /// The steps that had been taken at the last look for a period.
    looked_at: u64,
}

impl Solver {
    pub fn new(game: Octal, cpu: Cpu) -> Self {
        Self {
            takes: Takes::new(game),
            cpu,
            parallel: false,
            solved: 0,
            steps: 0,
            largest: 0,
            rare: None,
            review_at: 64,
            census: Census::default(),
            seen: [0; _],
            run: None,
            runs_from: 0,
            learnt: Learnt::default(),
            looked_at: 0,
        }
    }

    /// Solves at least the heaps below `end`, and at most a tile more, for which `values` has room.
    pub fn solve(
        &mut self,
        values: &mut [u16],
        end: usize,
        resources: &Resources,
    ) -> Result<(), Error> {
        let pool = (self.steps > PARALLEL_STEPS && self.run.is_some())
            .then(|| resources.pool())
            .flatten();
        self.parallel = pool.is_some();
        match pool {
            Some(pool) => pool.install(|| self.solve_here(values, end, resources)),
            None => self.solve_here(values, end, resources),
        }
    }

    fn solve_here(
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
        let extended = run.extend(
            &self.takes,
            &mut self.learnt,
            &mut values[..end],
            self.solved,
            (self.cpu, self.parallel),
            resources,
        )?;
        self.solved = extended.solved;
        self.steps += extended.steps;
        if self.solved < end {
            self.solve_one(values, resources)?;
            // Another mask may have done as well so far, and call this heap common.
            return self.review(&values[..self.solved], resources);
        }
        self.run = Some(run);
        Ok(())
    }

    fn solve_one(&mut self, values: &mut [u16], resources: &Resources) -> Result<(), Error> {
        let (heap, bound) = (self.solved, bound(self.largest));
        let smaller = &values[..heap];
        if self.rare_heaps() >= self.review_at {
            self.review(smaller, resources)?;
        }
        let (value, steps) = self.cpu.run(
            #[inline(always)]
            || {
                careful::nimber(
                    &self.takes,
                    self.rare.as_ref(),
                    smaller,
                    bound,
                    &mut self.seen,
                )
            },
        );
        let value = u16::try_from(value).map_err(|_| laststone::Error::NimberTooLarge)?;
        if let Some(rare) = &mut self.rare {
            rare.note(heap, value, resources)?;
        }
        values[heap] = value;
        self.largest = self.largest.max(value);
        (self.solved, self.runs_from) = (heap + 1, heap + 1);
        self.steps += steps;
        Ok(())
    }

    /// Chooses the mask anew.
    fn review(&mut self, values: &[u16], resources: &Resources) -> Result<(), Error> {
        let best = self
            .census
            .best_mask(&self.takes, values, bound(self.largest));
        if best != self.rare.as_ref().map(|rare| rare.mask) {
            self.rare = best
                .map(|mask| Rare::new(mask, values, resources))
                .transpose()?;
        }
        self.review_at = self.rare_heaps() * 9 / 8 + 8;
        Ok(())
    }

    /// With no mask, every heap counts as rare.
    fn rare_heaps(&self) -> usize {
        self.rare
            .as_ref()
            .map_or(self.solved, |rare| rare.heaps.len())
    }

    /// The steps to take before the next look for a period. This pace spends as much on looking
    /// as on solving past the proof.
    pub fn steps_to_next_look(&self) -> u64 {
        let cost = self
            .window()
            .map_or(2 * self.solved, |window| self.solved / 4 + 8 * window);
        let pause = (2.0 * cost as f64 * self.looked_at as f64).sqrt() as u64;
        (self.looked_at + pause).saturating_sub(self.steps)
    }

    /// The minimal period, if the heaps that are solved prove it.
    pub fn look_for_period(&mut self, values: &[u16]) -> Option<Period> {
        self.looked_at = self.steps;
        let values = &values[..self.solved];
        match self.window() {
            Some(window) => cycle::period(values, self.runs_from, window),
            None => self.takes.game.period(values),
        }
    }

    /// If runs have solved most heaps, the most values before one of those that decide it.
    fn window(&self) -> Option<usize> {
        let run = self
            .run
            .as_ref()
            .filter(|_| self.runs_from < self.solved / 2)?;
        Some(run.reach().max(self.learnt.reach).max(1))
    }
}

/// Where a run may start: past the reach of any take, and of the time that starting one wastes.
fn calm_from(rare: &Rare) -> usize {
    let last = rare.last();
    last + 256 + last / 512
}
