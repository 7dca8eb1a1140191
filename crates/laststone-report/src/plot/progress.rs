//! How far through its range a picture has come.

use laststone_base::Task;
use laststone_host::Resources;

/// The most reports that are made.
const REPORTS: u64 = 1 << 14;

/// It begins at the first position, so that a table that must be filled first shows its own.
pub struct Progress<'a> {
    resources: &'a Resources,
    total: u64,
    task: Option<Task>,
    shown: u64,
}

impl<'a> Progress<'a> {
    pub fn new(resources: &'a Resources, total: u64) -> Self {
        Self {
            resources,
            total,
            task: None,
            shown: 0,
        }
    }

    #[inline]
    pub fn reach(&mut self, done: u64) {
        if done - self.shown > self.total / REPORTS {
            let begin = || self.resources.task("listing", self.total);
            let task = self.task.get_or_insert_with(begin);
            task.advance(done - std::mem::replace(&mut self.shown, done));
        }
    }
}
