//! What a piece of work may use: memory, steps and threads; and who watches its progress.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::checkpoint::{Checkpoint, Storage};
use crate::{Error, ErrorKind, Result};

/// The kinds of work. Each has its own default budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Its length is known beforehand, so it shows its own progress.
    Table,
    /// It goes through moves or positions until it finds something.
    Search,
    Quotient,
    Proof,
}

impl Work {
    /// The budget that was set, or else the default for this work.
    pub fn budget(self, resources: &Resources) -> u64 {
        resources.budget_or(match self {
            Self::Table => Resources::MOST_STEPS,
            Self::Search | Self::Quotient => 1_000_000_000,
            Self::Proof => 4_000_000_000,
        })
    }

    pub(crate) fn label(self) -> Option<&'static str> {
        match self {
            Self::Search => Some("searching, at most to the budget"),
            Self::Quotient => Some("finding the quotient, at most to the budget"),
            // A proof fills tables on the way, and only one task is shown at a time.
            Self::Table | Self::Proof => None,
        }
    }
}

/// Watches long work, one task at a time. Any thread may call it.
pub trait Progress: Send + Sync {
    /// A task of `total` units begins.
    fn start(&self, label: &'static str, total: u64);
    /// `units` more of it are done.
    fn advance(&self, units: u64);
    /// It has ended, whether or not it was completed.
    fn finish(&self);
}

/// The limits that all work keeps to. Clones share one total of memory and one thread pool.
#[derive(Clone, Default)]
pub struct Resources {
    threads: Option<NonZeroUsize>,
    memory: Option<u64>,
    budget: Option<u64>,
    has_total_budget: bool,
    progress: Option<Arc<dyn Progress>>,
    /// For the first long question, which opens it as its `checkpoint`.
    storage: Option<Arc<dyn Storage>>,
    checkpoint: Option<Arc<Checkpoint>>,
    pub(crate) shared: Arc<Shared>,
}

#[derive(Debug, Default)]
pub(crate) struct Shared {
    /// The bytes that are held now.
    pub reserved: AtomicU64,
    /// The steps that have been taken.
    spent: AtomicU64,
    pool: OnceLock<Option<rayon::ThreadPool>>,
}

impl Resources {
    /// The default memory limit, in bytes.
    const MEMORY: u64 = 2_000_000_000;
    /// The default budget of a table or a survey, and of all work together.
    pub(crate) const MOST_STEPS: u64 = 2_000_000_000_000;

    /// Uses this many threads in place of the machine's cores.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Self {
        (self.threads, self.shared) = (Some(threads), Arc::default());
        self
    }

    /// Replaces the memory limit of 2 GB.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Replaces the default step budgets. A step is very roughly a nanosecond of one thread.
    #[must_use]
    pub fn with_budget(mut self, steps: u64) -> Self {
        self.budget = Some(steps);
        self
    }

    /// Holds all work together to 2x10^12 steps, or to the budget if that is more. Without this,
    /// the budget is for each table, search or walk alone.
    #[must_use]
    pub fn with_total_budget(mut self) -> Self {
        self.has_total_budget = true;
        self
    }

    /// Reports long work to `progress`.
    #[must_use]
    pub fn with_progress(mut self, progress: Arc<dyn Progress>) -> Self {
        self.progress = Some(progress);
        self
    }
}

#[doc(hidden)]
impl Resources {
    /// Keeps the work of an engine's first question in `storage`.
    #[must_use]
    pub fn with_checkpoint(mut self, storage: Arc<dyn Storage>) -> Self {
        self.storage = Some(storage);
        self
    }

    /// The same limits, but for a budget of `steps`.
    pub fn within(&self, steps: u64) -> Self {
        self.clone().with_budget(steps)
    }

    /// The same, unless the budget that was set is less.
    pub fn at_most(&self, steps: u64) -> Self {
        self.within(self.budget_or(steps).min(steps))
    }

    /// For a long run that is to go on from the checkpoint of `question`, and to keep it up to date.
    /// Only the first gets the storage, so that the questions which follow from it leave it alone.
    pub fn resuming(&mut self, question: impl FnOnce() -> Result<String>) -> Result<Self> {
        let (storage, mut resuming) = (self.storage.take(), self.clone());
        if let Some(storage) = storage {
            resuming.checkpoint = Some(Checkpoint::open(&question()?, storage)?.into());
        }
        Ok(resuming)
    }

    pub fn checkpoint(&self) -> Option<&Checkpoint> {
        self.checkpoint.as_deref()
    }

    /// Refuses work that would pass the memory limit, beside what is held now, or the budget. It
    /// reserves and counts nothing.
    pub fn check_limits(&self, bytes: u64, steps: u64) -> Result<()> {
        let limit = self.memory_limit();
        let needed = bytes.saturating_add(self.shared.reserved.load(Relaxed));
        let within_budget = afford(steps, Work::Table.budget(self)).and(self.check_total(steps));
        if needed <= limit {
            return within_budget;
        }
        let could_fit = Error::over_memory(needed, limit, None).kind() == ErrorKind::Memory;
        Err(match within_budget.err() {
            // More memory would not help, so the refusal must not suggest it.
            Some(next) if could_fit && next.kind() == ErrorKind::OutOfReach => next,
            next => Error::over_memory(needed, limit, next),
        })
    }

    /// Refuses `steps` that would take the total of all work past its limit.
    pub fn check_total(&self, steps: u64) -> Result<()> {
        let spent = u64::from(self.has_total_budget) * self.steps_taken();
        let budget = self.budget_or(0).max(Self::MOST_STEPS);
        afford(steps.saturating_add(spent), budget)
    }

    /// Adds `steps` to the total of all work, unless that would pass its limit.
    pub fn count_steps(&self, steps: u64) -> Result<()> {
        self.check_total(steps).map(|()| self.add_steps(steps))
    }

    /// Adds `steps` that have been taken already. If they pass the limit, later work is refused.
    pub fn add_steps(&self, steps: u64) {
        let add = |total: u64| Some(total.saturating_add(steps));
        self.shared.spent.fetch_update(Relaxed, Relaxed, add).ok();
    }

    /// The total of all work so far.
    pub fn steps_taken(&self) -> u64 {
        self.shared.spent.load(Relaxed)
    }

    pub fn memory_limit(&self) -> u64 {
        self.memory.unwrap_or(Self::MEMORY)
    }

    /// The budget of work that goes one step at a time: a walk of the k-multiple game, a window
    /// that rolls to a heap, or a search of the game tree.
    pub fn walk_budget(&self) -> u64 {
        Work::Search.budget(self)
    }

    /// Refuses a walk of more steps than the budget.
    pub fn check_walk(&self, steps: u64) -> Result<()> {
        afford(steps, self.walk_budget())
    }

    /// The budget that was set, or else `default`.
    pub fn budget_or(&self, default: u64) -> u64 {
        self.budget.unwrap_or(default)
    }

    /// The thread pool, started at the first call. `None` means "work on this thread": one thread
    /// was asked for, or the system would not start more.
    pub fn pool(&self) -> Option<&rayon::ThreadPool> {
        let start = || {
            let cores = || std::thread::available_parallelism().ok();
            let threads = self.threads.or_else(cores)?.get().min(most_threads());
            let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
            (threads > 1).then(|| builder.build().ok())?
        };
        self.shared.pool.get_or_init(start).as_ref()
    }

    /// Begins a task of `total` units, which ends when the result is dropped.
    pub fn task(&self, label: &'static str, total: u64) -> Task {
        Task((self.progress.clone()).inspect(|progress| progress.start(label, total)))
    }
}

fn afford(needed: u64, budget: u64) -> Result<()> {
    if needed > budget {
        return Err(Error::OverBudget { needed, budget });
    }
    Ok(())
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resources")
            .field("threads", &self.threads)
            .field("memory", &self.memory_limit())
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}

/// The most threads that leave three quarters of a capped address space to the tables. The GNU C
/// library sets 64 MB of addresses aside for each thread that allocates.
fn most_threads() -> usize {
    #[cfg(target_os = "linux")]
    if let Some(cap) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        return (cap / (256 << 20)) as usize;
    }
    usize::MAX
}

/// A piece of work whose progress is being reported.
pub struct Task(Option<Arc<dyn Progress>>);

impl Task {
    /// Reports `units` more as done. Call it about once a millisecond at most.
    pub fn advance(&self, units: u64) {
        if let Some(progress) = &self.0 {
            progress.advance(units);
        }
    }

    /// Now and then reports how far a quick loop is `at`, past what has been `shown`.
    #[inline]
    pub fn reach(&self, at: u64, shown: &mut u64) {
        if at - *shown >= 1 << 16 {
            self.advance(at - std::mem::replace(shown, at));
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        if let Some(progress) = &self.0 {
            progress.finish();
        }
    }
}
