//! How often each value comes in a range of heaps, counted as they are solved.

use laststone::Split;
use laststone_base::Result;
use serde::{Deserialize, Serialize};

/// This is a stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The heap to count next.
    pub next: u64,
    /// The heap after the last that is to be counted.
    pub end: u64,
    /// Whether the first heap of each value is given its first winning move.
    with_moves: bool,
    /// For each value, from 0 up.
    counts: Vec<u64>,
    /// In the order of their heaps.
    pub firsts: Vec<First>,
}

/// The first heap of one value. This is a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct First {
    pub value: u16,
    pub heap: u64,
    /// The take and the smaller part of a winning move.
    best: Option<[u64; 2]>,
}

impl First {
    pub fn best(&self) -> Option<Split> {
        self.best.map(|[take, smaller]| Split {
            take,
            leaves: [smaller, self.heap - take - smaller],
        })
    }
}

impl Tally {
    pub fn new(from: u64, end: u64, with_moves: bool) -> Self {
        Self {
            next: from,
            end,
            with_moves,
            counts: Vec::new(),
            firsts: Vec::new(),
        }
    }

    pub fn count(&self, first: &First) -> u64 {
        self.counts[usize::from(first.value)]
    }

    /// Counts `values`, which start at the next heap, as far as the end.
    pub(super) fn add(
        &mut self,
        values: &[u16],
        winning_move: impl Fn(u64) -> Option<Result<Split>>,
    ) -> Result<()> {
        let (from, len) = (self.next, (self.end - self.next).min(values.len() as u64));
        for (heap, &value) in (from..).zip(&values[..len as usize]) {
            let index = usize::from(value);
            if let Some(count @ 1..) = self.counts.get_mut(index) {
                *count += 1;
                continue;
            }
            self.next = heap;
            let best = (self.with_moves && value > 0).then(|| winning_move(heap));
            let best = best.flatten().transpose()?;
            let best = best.map(|split| [split.take, split.leaves[0]]);
            self.firsts.push(First { value, heap, best });
            self.counts.resize(self.counts.len().max(index + 1), 0);
            self.counts[index] = 1;
        }
        self.next = from + len;
        Ok(())
    }
}
