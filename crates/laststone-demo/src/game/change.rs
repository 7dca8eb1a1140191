//! A move, and how it is written.

use super::{Game, Position};
use core::fmt::{self, Display};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) game: &'static Game,
    pub(crate) from: Position,
    pub(crate) to: Position,
}

impl Change {
    pub(crate) fn taken(self, heap: usize) -> u8 {
        self.from[heap].saturating_sub(self.to[heap])
    }

    pub(crate) fn added(self, heap: usize) -> u8 {
        self.to[heap].saturating_sub(self.from[heap])
    }

    pub(crate) fn amount(self, heap: usize) -> u8 {
        self.from[heap].abs_diff(self.to[heap])
    }

    /// How many stones it moves.
    pub(crate) fn size(self) -> u32 {
        let amounts = (0..self.game.heaps).map(|heap| self.amount(heap));
        amounts.map(u32::from).sum()
    }

    /// Whether a bare number says it all.
    pub(crate) fn is_a_take(self) -> bool {
        self.game.heaps == 1 && self.added(0) == 0
    }
}

/// `3` for a take from the only heap, and otherwise such as `+1` or `a-2 b+1`.
impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.game.heaps == 1 {
            let sign = if self.is_a_take() { "" } else { "+" };
            return write!(f, "{sign}{}", self.amount(0));
        }
        let mut gap = "";
        for heap in (0..self.game.heaps).filter(|&heap| self.amount(heap) > 0) {
            let sign = if self.added(heap) > 0 { '+' } else { '-' };
            let letter = self.game.letters[heap];
            write!(f, "{gap}{letter}{sign}{}", self.amount(heap))?;
            gap = " ";
        }
        f.write_str(if gap.is_empty() { "pass" } else { "" })
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Change {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::Display2Format(self).format(f);
    }
}
