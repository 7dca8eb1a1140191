//! Solves on in strides, and between them keeps to the limits, looks for a period, forgets what a long
//! run no longer needs, and saves a checkpoint.

use std::borrow::Cow;

use laststone::{Octal, Period};
use laststone_base::checkpoint::Checkpoint;
use laststone_base::memory::{Buffer, bytes_of};
use laststone_base::{Cpu, Error, Resources, Result};
use serde::{Deserialize, Serialize};

use super::findings::{Findings, RareHeaps};
use super::milestones::{self, Milestones};
use super::moves::Table;
use super::replay::Replay;
use super::solver::{self, Solver};
use super::tally::Tally;
use crate::tile::TILE_BITS;

/// The default budget of a search for a period.
const SEARCH_STEPS: u64 = 20_000_000_000;

/// The most steps between two looks at the budget and the progress bar.
const STRIDE_STEPS: u64 = 100_000_000;

/// No game takes fewer steps for a heap, and Grundy's game takes at least so many.
const LEAST_STEPS: u64 = 5;
const GRUNDY_STEPS: u64 = 100;

/// The memory that a table leaves to the planes and the witnesses, if that is under a quarter.
const SOLVER_BYTES: u64 = 64 << 20;

/// The values that a long run keeps at each end, unless its game needs more, and the bytes of the
/// memory limit that it takes to keep one.
const KEPT: u64 = 1 << 20;
const BYTES_PER_KEPT: u64 = 64;

pub(super) struct Search {
    pub solver: Solver,
    /// A cell for each place that is solved, and room for more.
    values: Buffer<u16>,
    /// No value is forgotten before this many heaps are solved, unless memory is short.
    whole_until: u64,
    /// How many first values and how many of the latest are kept, once others are forgotten.
    kept: Option<usize>,
    /// These begin with the forgetting, in a game that may have a period.
    milestones: Option<Milestones>,
    /// The largest value, and its first heap.
    record: (u16, u64),
    pub tally: Option<Tally>,
    /// Whether the heaps that are past the solved ones will be asked for in order.
    pub is_in_order: bool,
}

/// When a table that is still whole may lose its middle.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Forgetting {
    Never,
    /// When it would outgrow the memory.
    WhenShort,
    Early,
}

/// What a checkpoint holds of a [`Search`]. This is a stored format.
#[derive(Default, Serialize, Deserialize)]
struct Saved<'a> {
    solver: solver::Saved,
    values: Cow<'a, [u16]>,
    whole_until: u64,
    kept: Option<usize>,
    milestones: Option<milestones::Saved<'a>>,
    record: (u16, u64),
    tally: Cow<'a, Option<Tally>>,
}

/// How a search has proved the period.
#[derive(Clone, Copy)]
pub(super) enum Proof {
    InTable(Period),
    /// This milestone came again after so many heaps.
    Repeat(usize, u64),
}

/// The values of a game that has a period.
pub(super) enum Periodic {
    Whole(Buffer<u16>, Period),
    Replayed(Box<Replay>),
}

impl Search {
    /// A search at heap 0, or where the checkpoint of `resources` left off.
    pub fn new(game: Octal, cpu: Cpu, resources: &Resources) -> Result<Self> {
        let saved = resources.checkpoint().map(Checkpoint::load::<Saved>);
        let saved = saved.transpose()?.flatten().unwrap_or_default();
        let mut values = saved.values.into_owned();
        values.shrink_to_fit();
        let mut solver = Solver::new(game, cpu).resume(saved.solver, &values, resources)?;
        saved.kept.inspect(|&kept| solver.read_within(kept));
        let milestones = saved.milestones.map(|it| Milestones::resume(it, resources));
        Ok(Self {
            solver,
            values: resources.hold(values)?,
            whole_until: saved.whole_until,
            kept: saved.kept,
            milestones: milestones.transpose()?,
            record: saved.record,
            tally: saved.tally.into_owned(),
            is_in_order: false,
        })
    }

    fn save(&self, resources: &Resources) -> Result<()> {
        let Some(checkpoint) = resources.checkpoint() else {
            return Ok(());
        };
        let saved = Saved {
            solver: self.solver.saved(),
            values: Cow::Borrowed(self.solved()),
            whole_until: self.whole_until,
            kept: self.kept,
            milestones: self.milestones.as_ref().map(Milestones::saved),
            record: self.record,
            tally: Cow::Borrowed(&self.tally),
        };
        checkpoint.save(&saved, |len| resources.buffer(len, 0))
    }

    /// Drops all the values. A tally waits for them to come again.
    fn restart(&mut self, resources: &Resources) -> Result<()> {
        self.solver = Solver::new(self.solver.takes.game, self.solver.cpu);
        (self.kept, self.milestones, self.record) = (None, None, (0, 0));
        self.values = resources.buffer(0, 0)?;
        Ok(())
    }

    /// Starts again if `heap` is forgotten, but never at the cost of a checkpoint's work.
    pub fn go_back_to(&mut self, heap: u64, resources: &Resources) -> Result<()> {
        match (self.has_forgotten(heap), resources.checkpoint()) {
            (false, _) => Ok(()),
            (true, Some(checkpoint)) => Err(checkpoint.has_passed(self.solver.heaps() - 1)),
            (true, None) => {
                self.is_in_order = false;
                self.restart(resources)
            }
        }
    }

    /// Keeps `tally` as it solves, or takes the checkpoint's to the same end.
    pub fn count_for(&mut self, tally: Tally, resources: &Resources) -> Result<()> {
        match (&mut self.tally, resources.checkpoint()) {
            (Some(saved), Some(checkpoint)) if saved.next > tally.end => {
                return Err(checkpoint.has_passed(saved.next - 1));
            }
            (Some(saved), _) => saved.end = tally.end,
            (None, _) => {
                if !self.is_whole() {
                    self.restart(resources)?;
                }
                self.tally = Some(tally);
            }
        }
        Ok(())
    }

    /// No proof is looked for in Grundy's game.
    pub fn may_have_period(&self) -> bool {
        self.solver.takes.game != Octal::GRUNDY
    }

    pub fn is_whole(&self) -> bool {
        self.kept.is_none()
    }

    /// The most values that fit beside the planes, the witnesses and the copy for a checkpoint.
    pub fn capacity(&self, resources: &Resources) -> u64 {
        let held = bytes_of::<u16>(self.values.len() as u64);
        let bytes = resources.free_memory().saturating_add(held);
        let copies = 1 + u64::from(resources.checkpoint().is_some());
        (bytes - SOLVER_BYTES.min(bytes / 4)) / bytes_of::<u16>(copies)
    }

    /// The heap after `last` if the limits allow solving that far; `None` if only a period can answer.
    pub fn goal(
        &self,
        last: u64,
        forgetting: Forgetting,
        resources: &Resources,
    ) -> Result<Option<u64>> {
        let more = last.saturating_add(1).saturating_sub(self.solver.heaps());
        let price = match self.may_have_period() {
            true => LEAST_STEPS,
            false => GRUNDY_STEPS,
        };
        let is_stored = forgetting == Forgetting::Never && self.is_whole();
        let table = if is_stored { bytes_of::<u16>(more) } else { 0 };
        match resources.check_limits(table, more.saturating_mul(price)) {
            Ok(()) => Ok(last.checked_add(1)),
            Err(_) if self.may_have_period() => Ok(None),
            Err(refusal) => Err(refusal),
        }
    }

    #[inline]
    fn solved(&self) -> &[u16] {
        &self.values[..self.solver.solved]
    }

    /// Whether a heap has been solved, and then forgotten with the values just before it.
    #[inline]
    pub fn has_forgotten(&self, heap: u64) -> bool {
        let kept = self.kept.map(|kept| kept as u64);
        kept.is_some_and(|kept| (kept..2 * kept + self.solver.forgotten).contains(&heap))
    }

    /// What is held of the heaps up to one that is solved and not forgotten.
    #[inline]
    pub fn up_to(&self, heap: u64) -> Table<'_> {
        match (self.kept, &self.solver.rare) {
            (Some(kept), Some(rare)) if heap >= kept as u64 => {
                let values = &self.solved()[..=(heap - self.solver.forgotten) as usize];
                let (first, latest) = values.split_at(kept);
                Table::ends(first, latest, heap, rare)
            }
            _ => Table::whole(self.solved(), None),
        }
    }

    pub fn findings(&self) -> Findings {
        Findings {
            heaps: self.solver.heaps(),
            largest: self.record.0.into(),
            largest_at: self.record.1,
            rare: self.solver.rare.as_ref().map(RareHeaps::new),
        }
    }

    /// Solves the heaps below `goal`, or as many as a search may, unless a period comes first.
    pub fn run(
        &mut self,
        goal: Option<u64>,
        forgetting: Forgetting,
        resources: &Resources,
    ) -> Result<Option<Proof>> {
        let mut unsettled = 0;
        let mut found = loop {
            match self.strides(goal, forgetting, resources) {
                // A table that is whole for longer settles it, and lets more be kept afterwards.
                Err(Error::Unsettled { heap, .. })
                    if unsettled < heap && heap < self.capacity(resources) =>
                {
                    (unsettled, self.whole_until) = (heap, 2 * heap);
                    self.restart(resources)?;
                }
                Err(Error::Unsaved) => return Err(Error::Unsaved),
                found => break found,
            }
        };
        // A last look, but not for a caller that asks for a few more heaps again and again.
        if found.is_err() || goal.is_none() && matches!(found, Ok(None)) {
            let proof = self.look(resources).ok().flatten();
            found = proof.map_or(found, |proof| Ok(Some(proof)));
        }
        self.save(resources)?;
        found
    }

    fn strides(
        &mut self,
        goal: Option<u64>,
        forgetting: Forgetting,
        resources: &Resources,
    ) -> Result<Option<Proof>> {
        let budget = resources.budget_or(SEARCH_STEPS);
        let (label, total, limit) = match goal {
            Some(goal) => ("nim-values", goal, u64::MAX),
            None => ("searching, at most to the budget", budget, budget),
        };
        let done = |solver: &Solver| goal.map_or(solver.steps, |_| solver.heaps()).min(total);
        self.count()?;
        let left = total - done(&self.solver);
        // A caller that asks for heap after heap shows its own progress.
        let task = (left > 1).then(|| resources.task(label, left));
        let mut steps_per_heap = 1_000;
        while done(&self.solver) < total {
            let mut end = usize::MAX;
            if let Some(kept) = self.to_keep(resources) {
                let whole = match forgetting {
                    _ if !self.is_whole() => 0,
                    Forgetting::Never => u64::MAX,
                    Forgetting::WhenShort => self.capacity(resources),
                    Forgetting::Early => self.capacity(resources).min(self.whole_until),
                };
                end = Self::room(kept).max(usize::try_from(whole).unwrap_or(end));
                if self.solver.solved >= end {
                    match self.forget(kept, resources)? {
                        None => continue,
                        proof => return Ok(proof),
                    }
                }
            }
            let solver = &mut self.solver;
            let (solved, steps, before) = (solver.solved, solver.steps, done(solver));
            if let Some(goal) = goal.filter(|_| steps >= budget && solved > 0) {
                // No period is to be hoped for now, so all the rest must fit the budget.
                resources.check_limits(0, solver.steps_to(goal))?;
            }
            let mut stride = STRIDE_STEPS.min(budget / 8);
            if self.kept.is_none() {
                stride = stride.min(solver.steps_to_next_look());
            }
            let heaps = (solver.heaps() / 4).min(stride / steps_per_heap) + 16;
            let heaps = goal.map_or(heaps, |goal| heaps.min(goal - solver.heaps()));
            let end = end.min(solved + heaps as usize);
            self.values.grow((end + TILE_BITS) as u64, 0, resources)?;
            let most_steps = limit.min(steps + 2 * stride + 1);
            let ended = solver.solve(&mut self.values, end, most_steps, resources);
            self.note_record(solved);
            self.count()?;
            ended?;

            let solver = &mut self.solver;
            let steps = solver.steps - steps;
            steps_per_heap = steps.div_ceil((solver.solved - solved) as u64);
            resources.count_steps(steps)?;
            task.iter()
                .for_each(|task| task.advance(done(solver) - before));
            if self.kept.is_none()
                && solver.steps_to_next_look() == 0
                && let Some(period) = solver.look_for_period(&self.values)
            {
                return Ok(Some(Proof::InTable(period)));
            }
            if resources.checkpoint().is_some_and(|file| file.is_due()) {
                self.save(resources)?;
            }
        }
        Ok(None)
    }

    fn note_record(&mut self, from: usize) {
        let new = &self.values[from..self.solver.solved];
        if let Some(largest) = new.iter().copied().max().filter(|&top| top > self.record.0) {
            let place = from + new.iter().take_while(|&&value| value < largest).count();
            self.record = (largest, place as u64 + self.solver.forgotten);
        }
    }

    /// Brings the tally up to the heaps that are solved.
    fn count(&mut self) -> Result<()> {
        let Some(mut tally) = self.tally.take() else {
            return Ok(());
        };
        let from = (tally.next - tally.next.min(self.solver.forgotten)) as usize;
        let new = self.solved().get(from..).unwrap_or_default();
        let game = self.solver.takes.game;
        let counted = tally.add(new, |heap| self.up_to(heap).moves_to(game, heap, 0).next());
        self.tally = Some(tally);
        counted
    }

    /// How many values to keep at each end; `None` if no mask allows forgetting.
    fn to_keep(&self, resources: &Resources) -> Option<usize> {
        let wanted = KEPT.min(resources.memory_limit() / BYTES_PER_KEPT) as usize;
        let kept = |least: usize| least.max(wanted).next_multiple_of(TILE_BITS);
        self.kept.or_else(|| self.solver.least_kept().map(kept))
    }

    /// The places that are solved before the next values are forgotten.
    fn room(kept: usize) -> usize {
        2 * kept + kept.min(KEPT as usize).max(kept / 4)
    }

    /// Forgets the middle of the table, unless a look at it proves the period.
    pub fn forget(&mut self, kept: usize, resources: &Resources) -> Result<Option<Proof>> {
        if let Some(proof) = self.look(resources)? {
            return Ok(Some(proof));
        }
        if let (true, None, Some(rare)) = (self.may_have_period(), self.kept, &self.solver.rare) {
            let reach = rare.reach(&self.solver.takes);
            let mut milestones = Milestones::new(&self.values[..kept], reach, resources)?;
            milestones.scan(self.solved(), 0, resources)?;
            self.milestones = Some(milestones);
        }
        self.solver.forget(&mut self.values, kept);
        self.values.shrink(Self::room(kept) + TILE_BITS);
        self.kept = Some(kept);
        Ok(None)
    }

    /// Looks for a proof of the period in the heaps that are solved.
    fn look(&mut self, resources: &Resources) -> Result<Option<Proof>> {
        let solver = &mut self.solver;
        let Some(milestones) = &mut self.milestones else {
            let period = self
                .kept
                .is_none()
                .then(|| solver.look_for_period(&self.values));
            return Ok(period.flatten().map(Proof::InTable));
        };
        milestones.scan(&self.values[..solver.solved], solver.forgotten, resources)?;
        // The guesses repeat at once. Their witnesses do when they too lie in the cycle.
        let reach = solver.learnt.reach.max(milestones.layout.kept) as u64;
        let start = |mark| solver.runs_from.max(milestones.end(mark) + reach);
        let is_proved = |&(mark, length): &_| solver.heaps() >= start(mark) + length;
        let repeat = milestones.repeat().filter(is_proved);
        Ok(repeat.map(|(mark, length)| Proof::Repeat(mark, length)))
    }

    /// Keeps only what gives the values of all heaps.
    pub fn conclude(self, proof: Proof, resources: &Resources) -> Result<Periodic> {
        let (repeat, milestones) = match (proof, self.milestones) {
            (Proof::InTable(period), _) => return Ok(Periodic::Whole(self.values, period)),
            (Proof::Repeat(mark, length), Some(milestones)) => ((mark, length), milestones),
            (Proof::Repeat(..), None) => unreachable!("only a milestone repeats"),
        };
        let mut replay = Replay::new(self.solver, self.values, milestones, repeat, resources)?;
        // A whole table finds every move, however far its split lies from the ends.
        if resources.checkpoint().is_none()
            && let Ok(values) = replay.table(resources)
        {
            return Ok(Periodic::Whole(values, replay.period));
        }
        Ok(Periodic::Replayed(Box::new(replay)))
    }
}
