//! A saved frame with a hash index of the windows at every offset of its second stride.
//!
//! A search that looks up one window a stride thereby tries every distance, and pays for one
//! comparison where a plain search pays for thousands. The hash rolls by whole words, so indexing
//! a wide window takes linear time. A hash only proposes a match: the words themselves decide.

use laststone_base::Result;
use laststone_base::memory::filled;

use super::frame::{Frame, Layout};
use super::streams::Stream;

/// 2^64 divided by the golden ratio, and odd.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A recurrence of a window.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    /// The minimal period.
    pub(super) period: u64,
    /// The minimal preperiod, if it lies within the saved frame.
    pub(super) preperiod: Option<u64>,
}

pub(super) struct Landmark<S> {
    pub(super) frame: Frame<S>,
    /// For each indexed window, its hash and the link to the one before it in its bucket. A link is
    /// an index plus one; 0 ends the chain.
    entries: Vec<(u64, u32)>,
    buckets: Vec<u32>,
}

/// Spreads high bits downwards, which a polynomial modulo 2^64 never does.
fn mix(word: u64) -> u64 {
    word ^ word >> 29
}

fn append(hash: u64, word: u64) -> u64 {
    hash.wrapping_add(mix(word)).wrapping_mul(BASE)
}

/// The hash of the window at `offset`.
pub(super) fn hash<S: Stream>(frame: &Frame<S>, offset: usize) -> u64 {
    frame.window(offset).fold(0, append)
}

fn buckets(layout: Layout) -> usize {
    (2 * layout.stride).next_power_of_two()
}

impl<S: Stream> Landmark<S> {
    pub(super) fn bytes(layout: Layout) -> u64 {
        Frame::<S>::bytes(layout) + 16 * layout.stride as u64 + 4 * buckets(layout) as u64
    }

    pub(super) fn new(frame: &Frame<S>) -> Result<Self> {
        let mut landmark = Self {
            frame: Frame::blank(frame.layout)?,
            entries: filled(frame.layout.stride, (0, 0))?,
            buckets: filled(buckets(frame.layout), 0)?,
        };
        landmark.save(frame);
        Ok(landmark)
    }

    pub(super) fn save(&mut self, frame: &Frame<S>) {
        let Layout { window, stride } = frame.layout;
        let oldest_weight = BASE.wrapping_pow(window as u32);
        self.frame.copy_from(frame);
        self.buckets.fill(0);
        for index in 0..stride {
            let hash = match index.checked_sub(S::LANES) {
                None => hash(frame, stride + index),
                Some(before) => {
                    let oldest = mix(frame.word(stride + before)).wrapping_mul(oldest_weight);
                    let newest = frame.word(stride + before + window * S::LANES);
                    append(self.entries[before].0.wrapping_sub(oldest), newest)
                }
            };
            let bucket = self.bucket(hash);
            self.entries[index] = (hash, self.buckets[bucket]);
            self.buckets[bucket] = index as u32 + 1;
        }
    }

    fn bucket(&self, hash: u64) -> usize {
        (hash >> (64 - self.buckets.len().trailing_zeros())) as usize
    }

    /// Looks for the last window of `frame`, given its hash. The period is minimal as long as every
    /// frame from the saved one on has been offered.
    pub(super) fn find(&self, frame: &Frame<S>, hash: u64) -> Option<Repeat> {
        let stride = frame.layout.stride;
        // Chains run from the latest window, so the first match is the nearest.
        let mut link = self.buckets[self.bucket(hash)];
        while let Some(index) = (link as usize).checked_sub(1) {
            let (saved_hash, before) = self.entries[index];
            if saved_hash == hash
                && let Some(from) = self.frame.agrees_from(stride + index, frame, 2 * stride)
            {
                // If some indexed window lies before the cycle, a shorter distance may have been
                // missed. A later landmark will tell.
                return (from <= stride).then(|| Repeat {
                    period: frame.first - self.frame.first + (stride - index) as u64,
                    preperiod: (from > 0 || self.frame.first == 0)
                        .then(|| self.frame.first + from as u64),
                });
            }
            link = before;
        }
        None
    }
}
