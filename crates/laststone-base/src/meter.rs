//! Counts the steps of work that a user's input can lengthen, and ends it at the budget.

use std::cell::{Cell, OnceCell};

use crate::{Error, Resources, Result, Task, Work};

/// The steps between two reports, to the total of all work and to whoever watches the progress.
const REPORT: u64 = 1 << 20;

/// The steps of one piece of work. A step is very roughly a nanosecond of one thread.
pub struct Meter {
    work: Work,
    resources: Resources,
    spent: Cell<u64>,
    reported: Cell<u64>,
    limit: Cell<u64>,
    task: OnceCell<Task>,
}

impl Meter {
    pub fn new(work: Work, resources: &Resources) -> Self {
        Self {
            work,
            resources: resources.clone(),
            spent: Cell::new(0),
            reported: Cell::new(0),
            limit: Cell::new(work.budget(resources)),
            task: OnceCell::new(),
        }
    }

    /// One `turn` of work that stops and goes on. The budget is for what all its turns have `spent`.
    pub fn take_turn<T>(
        work: Work,
        spent: &mut u64,
        resources: &Resources,
        turn: impl FnOnce(&Self) -> T,
    ) -> T {
        let meter = Self::new(work, resources);
        meter.spent.set(*spent);
        meter.reported.set(*spent);
        let result = turn(&meter);
        *spent = meter.spent();
        result
    }

    #[inline]
    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    /// Resources whose budget is what is left, for work that has a meter of its own.
    pub fn rest(&self) -> Resources {
        self.resources.within(self.left())
    }

    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    #[inline]
    pub fn left(&self) -> u64 {
        self.limit.get().saturating_sub(self.spent())
    }

    /// Counts work that is about to be done, or refuses it.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        self.afford(steps)?;
        self.charge(steps);
        match self.spent() - self.reported.get() {
            ..REPORT => Ok(()),
            _ => self.report(),
        }
    }

    /// Refuses `steps` that are more than what is left, and counts nothing.
    #[inline]
    pub fn afford(&self, steps: u64) -> Result<()> {
        match self.spent().saturating_add(steps) {
            needed if needed > self.limit.get() => Err(self.refusal(needed)),
            _ => Ok(()),
        }
    }

    /// Counts `steps` where no error can be given. The next [`Meter::spend`] judges them.
    #[inline]
    pub fn charge(&self, steps: u64) {
        self.spent.set(self.spent().saturating_add(steps));
    }

    /// Runs `part` with at most `steps` of what is left.
    pub fn within<T>(&self, steps: u64, part: impl FnOnce() -> T) -> T {
        let limit = self.limit.get();
        let end = self.spent().saturating_add(steps);
        self.limit.set(limit.min(end));
        let result = part();
        self.limit.set(limit);
        result
    }

    #[cold]
    fn refusal(&self, needed: u64) -> Error {
        match self.work {
            Work::Proof => Error::ProofEnded {
                budget: self.work.budget(&self.resources),
            },
            _ => Error::OverBudget {
                needed,
                budget: self.limit.get(),
            },
        }
    }

    #[cold]
    fn report(&self) -> Result<()> {
        let before = self.reported.replace(self.spent());
        if let Some(label) = self.work.label() {
            let start = || {
                let task = self.resources.task(label, self.limit.get());
                task.advance(before);
                task
            };
            self.task.get_or_init(start).advance(self.spent() - before);
        }
        self.resources.count_steps(self.spent() - before)
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.resources.add_steps(self.spent() - self.reported.get());
    }
}
