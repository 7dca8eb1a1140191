//! Brent's cycle finding on outcomes as they stream by, in constant time for each.
//!
//! The max(S) outcomes after a waiting place are recorded. When the hash of the window before it
//! comes back, the outcomes that follow are compared with that record, and that is the proof.

use crate::Period;
use crate::subtraction::{RollingHash, bits};

#[derive(Clone, Debug)]
pub struct Search {
    /// The heap whose outcome comes next.
    pub heap: u64,
    hash: RollingHash,
    waiting_at: u64,
    waiting_hash: u32,
    /// Where the hash came back, while the comparison lasts. Otherwise zero.
    returned_at: u64,
}

impl Search {
    pub const START: Self = Self {
        heap: 0,
        hash: RollingHash::EMPTY,
        waiting_at: 0,
        waiting_hash: 0,
        returned_at: 0,
    };

    /// Takes whether the next heap loses, and whether the one `width` before it does.
    #[inline(never)]
    pub fn push(
        &mut self,
        width: u64,
        loses: bool,
        leaving: Option<bool>,
        record: &mut [u8],
    ) -> Option<Period> {
        let waited = self.heap - self.waiting_at;
        if waited < width && loses {
            bits::set(record, waited);
        } else if waited < width {
            bits::clear(record, waited);
        }
        if self.returned_at > 0 {
            let compared = self.heap - self.returned_at;
            if bits::get(record, compared) != loses {
                self.returned_at = 0;
            } else if compared + 1 == width {
                return Period::new(self.waiting_at, self.returned_at - self.waiting_at).ok();
            }
        }
        self.hash.roll(loses.into(), leaving.map(u32::from));
        self.heap += 1;
        if self.returned_at == 0 && self.heap >= width {
            if waited >= self.waiting_at {
                (self.waiting_at, self.waiting_hash) = (self.heap, self.hash.value);
            } else if self.hash.value == self.waiting_hash {
                self.returned_at = self.heap;
            }
        }
        None
    }
}
