//! The word-parallel OR, where most of the time goes.
//!
//! The heaps of a tile that win by one move are the losing bits, shifted by that move. Moves that
//! agree mod 8 differ by whole bytes, so each costs one unaligned load and one OR a vector, into
//! registers, and a batch of them shares a single shift at the end.

const WORDS: usize = 32;
pub(super) const TILE_BYTES: usize = WORDS * 8;
pub(super) const TILE_BITS: usize = WORDS * 64;

/// A bit for each of [`TILE_BITS`] heaps: as many as eight AVX2 registers hold.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Tile([u64; WORDS]);

impl Tile {
    pub(super) const FULL: Self = Self([u64::MAX; WORDS]);

    pub(super) fn from_bytes(bytes: &[u8; TILE_BYTES]) -> Self {
        let (words, _) = bytes.as_chunks();
        Self(std::array::from_fn(|i| u64::from_le_bytes(words[i])))
    }

    /// The first `count` heaps.
    pub(super) fn first(count: usize) -> Self {
        let beyond = |i: usize| u64::MAX.unbounded_shl(count.saturating_sub(64 * i) as u32);
        Self(std::array::from_fn(|i| !beyond(i)))
    }

    /// Those of the heaps that are at even bits, at odd ones, or both.
    #[inline(always)]
    pub(super) fn of_parities(mut self, [even, odd]: [bool; 2]) -> Self {
        let kept = u64::MAX / 3 * (u64::from(even) + 2 * u64::from(odd));
        self.0.iter_mut().for_each(|word| *word &= kept);
        self
    }

    #[inline(always)]
    pub(super) fn lowest(&self) -> Option<usize> {
        let i = self.0.iter().position(|&word| word != 0)?;
        Some(i * 64 + self.0[i].trailing_zeros() as usize)
    }

    pub(super) fn contains(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Visits the set bits, ascending.
    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize)) {
        // Most words are empty, and a branch on each would often be mispredicted.
        let mut occupied = 0;
        for i in 0..WORDS {
            occupied |= u64::from(self.0[i] != 0) << i;
        }
        for i in ones(occupied) {
            ones(self.0[i]).for_each(|bit| visit(i * 64 + bit));
        }
    }

    /// Clears each bit `i` for which bit `at + i` of `source` is set.
    #[inline(always)]
    pub(super) fn subtract(&mut self, source: &[u8], at: usize) {
        let (window, shift) = (window(source, at), at % 8);
        let (low, high) = (window.as_chunks().0, window[1..].as_chunks().0);
        for i in 0..WORDS {
            let (low, high) = (u64::from_le_bytes(low[i]), u64::from_le_bytes(high[i]));
            self.0[i] &= !(low >> shift | high << (8 - shift));
        }
    }

    /// Subtracts `source` at `at - lag` for each of `lags`, which must agree mod 8.
    #[inline(always)]
    pub(super) fn strike(&mut self, source: &[u8], at: usize, lags: &[usize]) {
        self.strike_each(source, at, lags, |&lag| lag);
    }

    /// The same for the `lag` of each item, which is worked out while the loads wait.
    #[inline(always)]
    pub(super) fn strike_each<T>(
        &mut self,
        source: &[u8],
        at: usize,
        items: &[T],
        lag: impl Fn(&T) -> usize,
    ) {
        let Some(first) = items.first() else { return };
        let (mut hits, mut spill) = ([0u64; WORDS], 0);
        let last_start = source
            .len()
            .checked_sub(TILE_BYTES + 8)
            .expect("a source holds a window");
        for item in items {
            // With this one check, the compiler drops the bounds checks of the slice.
            let start = (at - lag(item)) / 8;
            assert!(start <= last_start);
            let (words, _) = source[start..start + TILE_BYTES + 8].as_chunks();
            for i in 0..WORDS {
                hits[i] |= u64::from_le_bytes(words[i]);
            }
            spill |= words[WORDS][0];
        }
        let mut bytes = [[spill; 8]; WORDS + 1];
        for i in 0..WORDS {
            bytes[i] = hits[i].to_le_bytes();
        }
        self.subtract(bytes.as_flattened(), (at - lag(first)) % 8);
    }
}

/// The bytes of a tile that starts at bit `at`, and a word more for the shift to draw on.
#[inline(always)]
fn window(source: &[u8], at: usize) -> &[u8] {
    &source[at / 8..][..TILE_BYTES + 8]
}

/// The positions of the set bits of `word`, ascending.
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

pub(super) fn set(bytes: &mut [u8], bit: usize) {
    bytes[bit / 8] |= 1 << (bit % 8);
}

pub(super) fn clear(tiles: &mut [Tile], bit: usize) {
    tiles[bit / TILE_BITS].0[bit / 64 % WORDS] &= !(1 << (bit % 64));
}
