//! Solves heap after heap: with care while rare heaps keep coming, and in runs between them.
//!
//! A long run forgets the middle of its table and closes the gap. The first values and the latest then
//! still pair up as the splits of the next heap do, so here a heap is its place in the table.

use laststone::{Octal, Period};
use laststone_base::{Cpu, Error, Resources, Result};
use serde::{Deserialize, Serialize};

use super::careful::{self, Seen};
use super::check::{DEPTH_PER_VALUE, Learnt};
use super::rare::{Census, Mask, Rare};
use super::run::{self, GuessedRun};
use super::splits::TakesByKind;
use super::{bound, cycle};
use crate::tile::TILE_BITS;

/// Work of fewer steps ends before a second thread would pay for itself.
const PARALLEL_STEPS: u64 = 20_000_000;

/// More heaps than any take and a row of guesses.
const MARGIN: usize = 256;

/// What is known besides the values themselves. It is dropped once they have a period.
pub(super) struct Solver {
    pub takes: TakesByKind,
    pub cpu: Cpu,
    /// The places below this have their values.
    pub solved: usize,
    /// How many heaps the gap in the table stands for. It is even.
    pub forgotten: u64,
    pub steps: u64,
    /// The largest value that was not guessed.
    pub largest: u16,
    census: Census,
    pub rare: Option<Rare>,
    /// The mask is chosen anew at this many rare heaps.
    review_at: usize,
    run: Option<GuessedRun>,
    /// The heaps from this one on were all solved in runs.
    pub runs_from: u64,
    pub learnt: Learnt,
    /// The steps that had been taken at the last look for a period.
    looked_at: u64,
}

/// What a checkpoint holds of a [`Solver`]. This is a stored format.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Saved {
    forgotten: u64,
    steps: u64,
    largest: u16,
    mask: Option<Mask>,
    review_at: usize,
    runs_from: u64,
    reach: usize,
}

impl Solver {
    pub fn new(game: Octal, cpu: Cpu) -> Self {
        Self {
            takes: TakesByKind::new(game),
            cpu,
            solved: 0,
            forgotten: 0,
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

    pub fn saved(&self) -> Saved {
        Saved {
            forgotten: self.forgotten,
            steps: self.steps,
            largest: self.largest,
            mask: self.rare.as_ref().map(|rare| rare.mask),
            review_at: self.review_at,
            runs_from: self.runs_from,
            reach: self.learnt.reach,
        }
    }

    /// Makes a new solver go on from `values`, if there are any. Witnesses are soon learnt again.
    pub fn resume(mut self, saved: Saved, values: &[u16], resources: &Resources) -> Result<Self> {
        if !values.is_empty() {
            let rare = saved.mask.map(|mask| Rare::new(mask, values, resources));
            (self.solved, self.forgotten) = (values.len(), saved.forgotten);
            (self.steps, self.largest) = (saved.steps, saved.largest);
            (self.rare, self.review_at) = (rare.transpose()?, saved.review_at);
            (self.runs_from, self.learnt.reach) = (saved.runs_from, saved.reach);
        }
        Ok(self)
    }

    /// The heaps that are solved, forgotten or not.
    #[inline]
    pub fn heaps(&self) -> u64 {
        self.solved as u64 + self.forgotten
    }

    /// The fewest first values, and latest ones, that a run could go on with; `None` with no mask.
    pub fn least_kept(&self) -> Option<usize> {
        let planes = DEPTH_PER_VALUE * bound(self.largest);
        // Later witnesses may lie somewhat deeper than any so far.
        let witnesses = planes.max(self.learnt.reach + self.learnt.reach / 4);
        Some(self.rare.as_ref()?.last().max(witnesses) + MARGIN)
    }

    /// Forgets all but the first `kept` values, and as many of the latest or one more.
    pub fn forget(&mut self, values: &mut [u16], kept: usize) {
        let gap = (self.solved - 2 * kept) & !1;
        values.copy_within(kept + gap..self.solved, kept);
        self.solved -= gap;
        self.forgotten += gap as u64;
        self.read_within(kept);
    }

    /// Keeps to the splits that `kept` values at each end hold, whatever the take.
    pub fn read_within(&mut self, kept: usize) {
        self.takes.deepest = kept - u64::BITS as usize;
    }

    /// Solves on until the places below `end` are done or `steps` have been taken in all, to the end
    /// of a tile in a run. `values` must have room for that.
    pub fn solve(
        &mut self,
        values: &mut [u16],
        end: usize,
        steps: u64,
        resources: &Resources,
    ) -> Result<()> {
        let wants_threads = self.steps > PARALLEL_STEPS && self.run.is_some();
        let pool = wants_threads.then(|| resources.pool()).flatten();
        let threads = pool.map_or(1, |pool| pool.current_num_threads());
        let mut solve = || {
            let seen = &mut [0; _];
            while self.solved < end && self.steps < steps {
                let Some((mut run, price)) = self.take_run(&values[..self.solved], resources)?
                else {
                    self.solve_one(values, seen, resources)?;
                    continue;
                };
                let from = self.solved;
                let heaps = ((end - from) as u64).min((steps - self.steps).div_ceil(price));
                let values = &mut values[..from + (heaps as usize).next_multiple_of(TILE_BITS)];
                let (takes, learnt) = (&self.takes, &mut self.learnt);
                self.solved = run.extend(takes, learnt, (values, from), threads, resources)?;
                self.steps += (self.solved - from) as u64 * price;
                if self.solved == values.len() {
                    self.run = Some(run);
                } else if self.solved < end && self.steps < steps {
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

    /// The rare heaps, if the last is far enough behind for a run to start. The wait passes any take,
    /// and grows with the cost of a start, which is wasted if another rare heap comes soon.
    fn past_rare_heaps(&self) -> Option<&Rare> {
        let wait = |rare: &Rare| MARGIN + rare.last() / 512 + rare.heaps.len();
        let rare = self.rare.as_ref()?;
        (self.solved >= rare.last() + wait(rare)).then_some(rare)
    }

    /// The run that is under way or can start, and the steps of each of its heaps.
    fn take_run(
        &mut self,
        values: &[u16],
        resources: &Resources,
    ) -> Result<Option<(GuessedRun, u64)>> {
        let run = self.run.take().filter(|run| !run.is_stale());
        let Some(rare) = self.past_rare_heaps() else {
            return Ok(None);
        };
        let known = (values, self.forgotten);
        let start = || GuessedRun::new(&self.takes, rare, known, self.largest, self.cpu, resources);
        let price = run::steps_per_heap(rare, self.largest);
        Ok(Some((run.map_or_else(start, Ok)?, price)))
    }

    fn solve_one(
        &mut self,
        values: &mut [u16],
        seen: &mut Seen,
        resources: &Resources,
    ) -> Result<()> {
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
            // No earlier value has this bit, so the mask is still free to count it.
            if usize::from(value) == bound && !rare.mask.is_common(heap, value) {
                rare.mask.bits |= value;
            }
            // A forgotten split might reach a rare value.
            if self.forgotten > 0 && !rare.mask.is_common(heap, value) {
                return Err(Error::unsettled(self.heaps()));
            }
            rare.note(heap, value, resources)?;
        }
        values[heap] = value;
        self.largest = self.largest.max(value);
        self.solved += 1;
        self.runs_from = self.heaps();
        self.steps += steps;
        Ok(())
    }

    /// Chooses the mask anew, as long as all the values are there to choose by.
    fn review(&mut self, values: &[u16], resources: &Resources) -> Result<()> {
        if self.forgotten > 0 {
            return Ok(());
        }
        let bound = bound(self.largest);
        let best = self.census.best_mask(&self.takes, values, bound);
        if best != self.rare.as_ref().map(|rare| rare.mask) {
            let rare = best.map(|mask| Rare::new(mask, values, resources));
            self.rare = rare.transpose()?;
            self.steps += values.len() as u64;
        }
        self.review_at = self.rare_heaps() + self.rare_heaps() / 8 + 8;
        Ok(())
    }

    /// With no mask, every heap counts as rare.
    fn rare_heaps(&self) -> usize {
        self.rare.as_ref().map_or(self.solved, |it| it.heaps.len())
    }

    /// An estimate of the steps that all the heaps below `end` will have taken.
    pub fn steps_to(&self, end: u64) -> u64 {
        // While rare heaps keep coming, a heap's cost grows with its size.
        let is_quadratic =
            self.forgotten == 0 && self.window().is_none() && !self.takes.splitting.is_empty();
        let growth = (end as f64 / self.heaps() as f64).powi(1 + i32::from(is_quadratic));
        (self.steps as f64 * growth) as u64
    }

    /// The steps to take before the next look for a period in a whole table. At this pace the looks
    /// cost as much as the heaps that are solved needlessly after the proof, which keeps the sum least.
    pub fn steps_to_next_look(&self) -> u64 {
        let heaps = self.solved as f64;
        let cost = |window| heaps / 4.0 + 8.0 * window as f64;
        let cost = self.window().map_or(2.0 * heaps, cost);
        let pause = (2.0 * cost * self.looked_at as f64).sqrt() as u64;
        (self.looked_at + pause).saturating_sub(self.steps)
    }

    /// The minimal period, if a whole table proves it.
    pub fn look_for_period(&mut self, values: &[u16]) -> Option<Period> {
        self.looked_at = self.steps;
        let values = &values[..self.solved];
        match self.window() {
            Some(window) => cycle::period(values, self.runs_from as usize, window),
            None => self.takes.game.period(values),
        }
    }

    /// How many values just before a heap decide it, if runs have solved most heaps.
    fn window(&self) -> Option<usize> {
        let rare = self.past_rare_heaps()?;
        let window = rare.reach(&self.takes).max(self.learnt.reach).max(1);
        (self.runs_from < self.heaps() / 2).then_some(window)
    }
}
