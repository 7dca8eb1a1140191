//! An infinite set that may have a rule. Small heaps go to a table, and large ones to the rule.

mod rule;

use std::sync::Arc;

use laststone_base::{Error, Resources, Result, Sequence};
use laststone_rules::Set;

pub use self::rule::Rule;
use super::solver::{ByHeap, Solver};

/// The default budget of a proof.
pub const PROOF_STEPS: u64 = 300_000_000;
/// Up to this heap a table is quicker than a proof.
const TABLE_HEAPS: u64 = 1 << 22;

pub struct Infinite {
    set: Arc<Set>,
    sequence: Sequence,
    table: Box<dyn Solver>,
    /// The best attempt at a proof so far, and its budget.
    rule: Result<Rule>,
    budget: u64,
}

impl Infinite {
    pub fn new(set: &Arc<Set>, sequence: Sequence, table: Box<dyn Solver>) -> Self {
        let (largest, budget) = (0, 0);
        Self {
            set: Arc::clone(set),
            sequence,
            table,
            rule: Err(Error::Unproved { largest, budget }),
            budget,
        }
    }

    #[inline]
    fn prove(&mut self, most: u64, resources: &Resources) {
        let budget = resources.budget_or(PROOF_STEPS).min(most);
        if self.rule.is_err() && budget > self.budget {
            self.rule = Rule::prove(&self.set, self.sequence, budget, resources);
            self.budget = budget;
        }
    }
}

impl ByHeap for Infinite {
    /// The rule, if it is proved in a small part of the time that a table would take.
    #[inline]
    fn up_to(&mut self, heap: u64, resources: &Resources) -> Result<&mut dyn Solver> {
        if heap > TABLE_HEAPS {
            // By powers of 4, so that a batch of growing heaps tries only a few times.
            self.prove(1 << ((heap / 4).ilog2() & !1), resources);
        }
        Ok(match &mut self.rule {
            Ok(rule) => rule,
            Err(_) => &mut *self.table,
        })
    }

    fn for_all(&mut self, resources: &Resources) -> Result<&mut dyn Solver> {
        self.prove(u64::MAX, resources);
        Ok(self.rule.as_mut().map_err(|error| error.clone())?)
    }
}
