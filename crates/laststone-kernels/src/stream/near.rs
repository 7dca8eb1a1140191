//! Moves of up to 128 stones, eight heaps a step, by table look-up.
//!
//! Which of the next eight heaps lose, and which later heaps they make winning, depends only on
//! which of the eight are already known to win. A 256-row table holds both answers, so a step is
//! one load however many moves there are, and however small.

/// The largest move that the table holds.
pub(super) const REACH: u32 = u128::BITS;

/// The table, indexed by the heaps of a byte that are already known to win.
#[derive(Clone)]
pub(super) struct Near {
    /// The heaps of the byte that lose.
    losses: [u8; 256],
    /// The 128 heaps after the byte that can move to one of those losses, as two halves: an index
    /// into 16-byte rows would put a shift on the critical path.
    wins: [[u64; 256]; 2],
}

impl Near {
    /// The table for `moves`, none of which is above [`REACH`].
    pub(super) fn new(moves: &[u32]) -> Box<Self> {
        let mask = moves.iter().fold(0u128, |mask, it| mask | 1 << (it - 1));
        let mut table = Box::new(Self {
            losses: [0; 256],
            wins: [[0; 256]; 2],
        });
        // The first open heap loses. Closing it and what it marks leads to a row already filled.
        for first in (0..8).rev() {
            let closed = ((mask as usize) << 1 | 1) << first & 0xff;
            let wins = mask >> (7 - first);
            for later in 0..128 >> first {
                let row = (later << (first + 1) | ((1 << first) - 1)) & 0xff;
                let rest = row | closed;
                table.losses[row] = table.losses[rest] | 1 << first;
                table.wins[0][row] = table.wins[0][rest] | wins as u64;
                table.wins[1][row] = table.wins[1][rest] | (wins >> 64) as u64;
            }
        }
        table
    }

    /// The losses among the next 64 heaps of `N` sequences, where a heap that loses in one wins in
    /// the later ones. `wins` holds the heaps known to win, and moves on by 64.
    #[inline(always)]
    pub(super) fn losses<const N: usize>(&self, wins: &mut [u128; N]) -> [u64; N] {
        let mut losses = [0; N];
        for byte in 0..8 {
            let mut taken = 0;
            for (wins, losses) in wins.iter_mut().zip(&mut losses) {
                let row = usize::from(*wins as u8 | taken);
                taken |= self.losses[row];
                *losses |= u64::from(self.losses[row]) << (8 * byte);
                *wins = *wins >> 8
                    | u128::from(self.wins[0][row])
                    | u128::from(self.wins[1][row]) << 64;
            }
        }
        losses
    }
}
