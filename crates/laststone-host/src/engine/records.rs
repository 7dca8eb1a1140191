//! The first heap of each nim-value.

use super::Engine;
use super::range::{Entry, Span};
use super::slot::Of;
use crate::Error;
use crate::family::{Access, win_if};

/// A longer span is cut short by the period, if there is one.
const WALKED: u64 = 10_000_000;
const STEPS_A_HEAP: u64 = 10;

impl Engine {
    /// Gives `each` the first heap in `span` of each nim-value, until it fails. The entries
    /// describe normal play.
    pub fn records<E: From<Error>>(
        &mut self,
        span: &Span,
        mut each: impl FnMut(Entry) -> Result<(), E>,
    ) -> Result<(), E> {
        let (slot, resources) = self.slot(span.game());
        let (from, mut last) = span.ends(slot, Of::Nimbers, resources)?;
        if last - from.stones > WALKED {
            let search = resources.budget_or(u64::MAX).min((last - from.stones) / 8);
            let search = resources
                .clone()
                .with_budget(search.min(resources.walk_budget()));
            if let Ok(Some(proof)) = slot.period(Of::Nimbers, &search) {
                let start = from.stones.max(proof.period.preperiod());
                last = last.min(start.saturating_add(proof.period.length() - 1));
            }
        }
        let family = &mut slot.family;
        family.prepare_nimbers(Access::range(from.stones, last, false), resources)?;
        resources.admit(0, (last - from.stones).saturating_mul(STEPS_A_HEAP))?;
        let mut seen = Seen::default();
        for heap in from.stones..=last {
            let (pile, mut best) = (from.with(heap), None);
            let nimber = family.nimber(pile, resources)?;
            if !seen.insert(nimber) {
                continue;
            }
            if nimber > 0 {
                family.moves_to(pile, 0, resources, &mut |run| {
                    best = Some(run.first);
                    false
                })?;
            }
            each(Entry {
                offset: heap - from.stones,
                outcome: win_if(nimber > 0),
                nimber: Some(nimber),
                best,
            })?;
        }
        Ok(())
    }
}

/// A set of numbers as ascending runs. Nim-values come nearly in order, so there are few.
#[derive(Default)]
struct Seen(Vec<(u64, u64)>);

impl Seen {
    /// Whether `value` is new.
    #[inline]
    fn insert(&mut self, value: u64) -> bool {
        let place = self.0.partition_point(|run| run.1 < value);
        if self.0.get(place).is_some_and(|run| run.0 <= value) {
            return false;
        }
        self.0.insert(place, (value, value));
        self.0.dedup_by(|next, run| {
            let joins = run.1 + 1 == next.0;
            run.1 = if joins { next.1 } else { run.1 };
            joins
        });
        true
    }
}
