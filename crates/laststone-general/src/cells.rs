//! What a table stores for a position: its *code*, which is 2 more than its value.

use laststone_base::memory::Buffer;
use laststone_base::{Of, Resources, Result};
use num_traits::AsPrimitive;

use crate::grid::{EMPTY, FIRST, NOWHERE};

pub const UNSOLVED: u32 = 0;
/// The code that an illegal move leaves.
pub const NO_MOVE: u32 = 1;
pub const LOSS: u32 = 2;
pub const WIN: u32 = 3;
/// The bits of the codes that are not values.
pub const FLAGS: u64 = 1 << UNSOLVED | 1 << NO_MOVE;
/// Bytes hold the values below this, so that a word has a bit for each code of a nim-sum.
pub const SMALL: u64 = 32;

/// They start as bytes, and grow wider with the values.
pub enum Cells {
    /// A bit that is set for each loss.
    Bits(Buffer<u64>),
    Bytes(Buffer<u8>),
    Shorts(Buffer<u16>),
    Words(Buffer<u32>),
}

pub trait Cell: Copy + Ord + Into<u32> {
    const IS_BYTE: bool = size_of::<Self>() == 1;

    fn new(code: u32) -> Self;

    /// The code of a sum of two positions.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let sum =
            (self.into().wrapping_sub(LOSS) ^ other.into().wrapping_sub(LOSS)).wrapping_add(LOSS);
        if self.min(other) < Self::new(LOSS) {
            self.min(other)
        } else {
            Self::new(sum)
        }
    }
}

impl<C: Copy + Ord + Into<u32> + 'static> Cell for C
where
    u32: AsPrimitive<C>,
{
    #[inline(always)]
    fn new(code: u32) -> Self {
        code.as_()
    }
}

/// Runs `$code` on the buffer of any width, or `$other` on bits.
macro_rules! with_cells {
    ($cells:expr, $own:pat => $code:expr, $bits:pat => $other:expr) => {
        match $cells {
            Cells::Bytes($own) => $code,
            Cells::Shorts($own) => $code,
            Cells::Words($own) => $code,
            Cells::Bits($bits) => $other,
        }
    };
}
pub(crate) use with_cells;

/// The code of a cell before the first position.
#[inline]
pub fn reserved(cell: u64) -> u32 {
    match cell {
        NOWHERE => NO_MOVE,
        EMPTY => LOSS,
        _ => UNSOLVED,
    }
}

/// The code of a position, from the least code that none of its moves leaves.
#[inline(always)]
pub fn code_by(of: Of, mex: u32, has_move: bool) -> u32 {
    match of {
        Of::Nimbers => mex,
        Of::Outcomes => mex.min(WIN),
        Of::Misere => mex.min(WIN) | u32::from(!has_move),
    }
}

impl Cells {
    pub fn unsolved(end: u64, resources: &Resources) -> Result<Self> {
        let mut bytes = resources.buffer(end, UNSOLVED as u8)?;
        (0..FIRST).for_each(|cell| bytes[cell as usize] = reserved(cell) as u8);
        Ok(Self::Bytes(bytes))
    }

    #[inline(always)]
    pub fn get(&self, cell: u64) -> u32 {
        with_cells!(self, cells => code(cells[cell as usize]), words => match cell {
            ..FIRST => reserved(cell),
            _ => WIN - (words[cell as usize / 64] >> (cell % 64) & 1) as u32,
        })
    }

    pub fn len(&self) -> u64 {
        with_cells!(self, cells => cells.len() as u64, words => 64 * words.len() as u64)
    }

    /// Makes room for the values below `end`.
    pub fn widen(&mut self, end: u64, resources: &Resources) -> Result<()> {
        fn wider<A: Cell, B: Cell>(old: &[A], resources: &Resources) -> Result<Buffer<B>> {
            let mut new = resources.buffer(old.len() as u64, B::new(UNSOLVED))?;
            copy(&mut new, old);
            Ok(new)
        }
        *self = match (&*self, end > 1 << 15) {
            (Self::Bytes(old), false) if end > SMALL => Self::Shorts(wider(old, resources)?),
            (Self::Bytes(old), true) => Self::Words(wider(old, resources)?),
            (Self::Shorts(old), true) => Self::Words(wider(old, resources)?),
            _ => return Ok(()),
        };
        Ok(())
    }
}

#[inline(always)]
pub fn code(cell: impl Cell) -> u32 {
    cell.into()
}
#[inline]
pub fn copy<C: Cell>(new: &mut [C], old: &[impl Cell]) {
    for (new, &old) in new.iter_mut().zip(old) {
        *new = C::new(code(old));
    }
}
