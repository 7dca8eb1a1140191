//! The words of storage that are enough for each kind of game; `usize::MAX` if none are.

/// The most that a table uses, so that a `usize` can count its bits.
pub(super) const MOST: usize = usize::MAX / 64;

/// For every heap of a finite set of `count` moves.
pub const fn for_takes(count: usize, largest: u32) -> usize {
    count
        .div_ceil(2)
        .saturating_add(table(3 * largest.div_ceil(64) as u64))
}

/// For an infinite set, up to `heap`.
pub const fn for_table(heap: u64) -> usize {
    table(heap / 64 + 1)
}

/// For any k, up to `heap`.
pub const fn for_multiplier(mut heap: u64) -> usize {
    // Each level of the two cursors is at most half of the one above, and two rest at the bottom.
    let mut levels = 3;
    while heap > 1 {
        (heap, levels) = (heap / 2, levels + 1);
    }
    2 * levels
}

const fn table(words: u64) -> usize {
    if words > MOST as u64 {
        usize::MAX
    } else {
        words as usize
    }
}
