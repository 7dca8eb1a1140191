//! Solves heap after heap: with care while rare heaps keep coming, and in runs between them.

use laststone::{Octal, Period};

use super::careful::{self, Seen};
use super::check::Learnt;
use super::rare::{Census, Rare};
use super::run::Run;
use super::splits::Takes;
use super::{bound, cycle};
use crate::kernels::cpu::Cpu;
use crate::kernels::tile::TILE_BITS;
use crate::{Error, Resources};

/// Work of fewer steps ends before a second thread would pay for itself.
const PARALLEL_STEPS: u64 = 20_000_000;

/// What is known besides the values themselves. It is dropped once they have a period.
pub(super) struct Solver {
    takes: Takes,
    cpu: Cpu,
    /// The heaps below this have their values.
    pub solved: usize,
    pub steps: u64,
    largest: u16,
    census: Census,
    rare: Option<Rare>,
    /// The mask is chosen anew at this many rare heaps.
    review_at: usize,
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
            solved: 0,
            steps: 0,
            largest: 0,
            census: Census::default(),
            rare: None,
            review_at: 64,
            run: None,
            runs_from: 0,
            learnt: Learnt::default(),
            looked_at: 0,
        }
    }

    /// Solves on until the heaps below `end` are done, or soon after `steps` more have been taken.
    /// `values` must have room for a tile beyond.
    pub fn solve(
        &mut self,
        values: &mut [u16],
        end: usize,
        steps: u64,
        resources: &Resources,
    ) -> Result<(), Error> {
        let wants_threads = self.steps > PARALLEL_STEPS && self.run.is_some();
        let pool = wants_threads.then(|| resources.pool()).flatten();
        let most_steps = self.steps.saturating_add(steps);
        let mut solve = || {
            let seen = &mut [0; _];
            while self.solved < end && self.steps <= most_steps {
                let Some(mut run) = self.take_run(&values[..self.solved], resources)? else {
                    self.solve_one(values, seen, resources)?;
                    continue;
                };
                let end = self.solved + (end - self.solved).next_multiple_of(TILE_BITS);
                self.solved = run.extend(
                    &self.takes,
                    &mut self.learnt,
                    &mut values[..end],
                    pool.is_some(),
                    resources,
                )?;
                self.steps += run.take_steps();
                if self.solved == end {
                    self.run = Some(run);
                } else {
                    self.solve_one(values, seen, resources)?;
                    // Another mask may have done as well so far, and call this heap common.
                    self.review(&values[..self.solved], resources)?;
                }
            }
            Ok(())
        };
        match pool {
            Some(pool) => pool.install(solve),
            None => solve(),
        }
    }

    /// The run that is under way, or a new one if the last rare heap is far enough behind.
    fn take_run(&mut self, values: &[u16], resources: &Resources) -> Result<Option<Run>, Error> {
        // A run is tuned to the values at its start, so it is renewed as they drift.
        if let Some(run) = self.run.take().filter(|run| self.solved / 4 < run.start) {
            return Ok(Some(run));
        }
        // Past the reach of any take, and of the time that starting a run in vain would waste.
        let is_calm = |rare: &&Rare| self.solved >= rare.last() + 256 + rare.last() / 512;
        let start = |rare| Run::new(&self.takes, rare, values, self.largest, self.cpu, resources);
        self.rare.as_ref().filter(is_calm).map(start).transpose()
    }

    fn solve_one(
        &mut self,
        values: &mut [u16],
        seen: &mut Seen,
        resources: &Resources,
    ) -> Result<(), Error> {
        let (heap, bound) = (self.solved, bound(self.largest));
        let smaller = &values[..heap];
        if self.rare_heaps() >= self.review_at {
            self.review(smaller, resources)?;
        }
        let (value, steps) = self.cpu.run(
            #[inline(always)]
            || careful::nimber(&self.takes, self.rare.as_ref(), smaller, bound, seen),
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
            self.steps += values.len() as u64;
        }
        self.review_at = self.rare_heaps() + self.rare_heaps() / 8 + 8;
        Ok(())
    }

    /// With no mask, every heap counts as rare.
    fn rare_heaps(&self) -> usize {
        self.rare
            .as_ref()
            .map_or(self.solved, |rare| rare.heaps.len())
    }

    /// An estimate of the steps that all the heaps below `end` will have taken.
    pub fn steps_to(&self, end: usize) -> u64 {
        // While rare heaps keep coming, a heap's cost grows with its size.
        let is_quadratic = self.runs_from > self.solved / 2 && !self.takes.splitting.is_empty();
        let growth = (end as f64 / self.solved as f64).powi(1 + i32::from(is_quadratic));
        (self.steps as f64 * growth) as u64
    }

    /// The steps to take before the next look for a period. This pace spends as much on looking
    /// as on solving past the proof.
    pub fn steps_to_next_look(&self) -> u64 {
        let heaps = self.solved as f64;
        let cost = self
            .window()
            .map_or(2.0 * heaps, |window| heaps / 4.0 + 8.0 * window as f64);
        let pause = (2.0 * cost * self.looked_at as f64).sqrt() as u64;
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
