//! The steps that one call may take. A step is about a hundred instructions of a Cortex-M0.

pub struct Budget {
    limit: u32,
    spent: u32,
}

impl Budget {
    pub const fn new(limit: u32) -> Self {
        Self { limit, spent: 0 }
    }

    /// Pays for a piece of work; `None` if that must wait for the next call.
    ///
    /// The first piece never waits, so that any budget gets something done.
    #[cfg_attr(target_arch = "avr", inline(never))]
    pub fn spend(&mut self, steps: u32) -> Option<()> {
        let is_first = self.spent == 0;
        self.spent = self.spent.saturating_add(steps);
        (is_first || self.spent <= self.limit).then_some(())
    }
}
