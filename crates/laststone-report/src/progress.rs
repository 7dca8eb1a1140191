//! How far through its range a list or a picture has come.

use laststone_base::Task;
use laststone_host::Resources;

/// The reports that are spread over the range.
const REPORTS: u64 = 1 << 14;

/// It begins at the first row, so that a table that must be filled first shows its own progress.
#[derive(Default)]
pub struct Listing {
    resources: Resources,
    total: u64,
    task: Option<Task>,
    shown: u64,
    rows: u64,
}

impl Listing {
    pub fn new(resources: Resources, total: u64) -> Self {
        Self {
            resources,
            total,
            ..Self::default()
        }
    }

    #[inline]
    pub fn reach(&mut self, done: u64) {
        self.rows += 1;
        // A range that will never be finished must still show that it is under way.
        if done - self.shown > self.total / REPORTS || self.rows.is_power_of_two() {
            let begin = || self.resources.task("listing", self.total);
            let task = self.task.get_or_insert_with(begin);
            task.advance(done - std::mem::replace(&mut self.shown, done));
        }
    }
}
