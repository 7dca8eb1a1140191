//! The minimum excluded value, in a few words of stack: one pass over the moves for each 256 values.

use crate::subtraction::Takes;
use crate::{Error, Moves};

const PAGE_WORDS: usize = 8;
const PAGE: u32 = PAGE_WORDS as u32 * u32::BITS;

/// The nim-value of `heap`, which belongs at `values[at]`, from the smaller heaps before it.
///
/// `values` is read as a ring, so it must hold the heap's largest move.
pub const fn mex(moves: Moves<'_>, heap: u64, values: &[u16], at: usize) -> Result<u16, Error> {
    let mut base = 0;
    while base <= u16::MAX as u32 {
        let mut seen = [0u32; PAGE_WORDS];
        // A list is quicker to pass over by itself.
        if let Moves::Set(set) = moves {
            let mut rest = set.as_slice();
            while let [take, larger @ ..] = rest
                && *take as u64 <= heap
            {
                note(&mut seen, base, behind(values, at, *take as usize));
                rest = larger;
            }
        } else {
            let mut takes = Takes::new(moves, heap);
            while let Some(take) = takes.advance() {
                note(&mut seen, base, behind(values, at, take as usize));
            }
        }
        let mut word = 0;
        while word < PAGE_WORDS {
            if seen[word] != u32::MAX {
                return Ok((base + word as u32 * u32::BITS + seen[word].trailing_ones()) as u16);
            }
            word += 1;
        }
        base += PAGE;
    }
    Err(Error::NimberTooLarge)
}

/// Marks `value` as seen, if it is in the page that starts at `base`.
#[inline(always)]
const fn note(seen: &mut [u32; PAGE_WORDS], base: u32, value: u16) {
    let offset = (value as u32).wrapping_sub(base);
    if offset < PAGE {
        seen[(offset / u32::BITS) as usize] |= 1 << (offset % u32::BITS);
    }
}

/// The value `back` places before `at`, round the ring.
#[inline]
pub const fn behind(ring: &[u16], at: usize, back: usize) -> u16 {
    let index = if back <= at {
        at - back
    } else {
        (at + ring.len()).wrapping_sub(back)
    };
    if index < ring.len() { ring[index] } else { 0 }
}
