//! A box of positions from 0 in every number, and a cell for each.

use laststone_base::memory::Buffer;
use laststone_base::{Error, Resources};
use laststone_rules::Pile;

/// Above every value, and so above every nim-sum of values.
pub const UNSOLVED: u32 = 1 << 31;

#[derive(Clone)]
pub struct Grid {
    pub sides: Pile,
    /// How far apart the cells are that differ by one in each number.
    pub strides: Pile,
    /// How many cells there are. It saturates.
    pub len: u64,
}

pub enum Cells {
    Values(Buffer<u32>),
    /// A bit that is set for each loss. Every row fills whole words.
    Losses(Buffer<u64>),
}

impl Grid {
    /// With the numbers in this `order` from the slowest to the fastest, and every row padded to a
    /// multiple of `unit`. A number that is not in it makes no difference to the cell.
    pub fn new(sides: Pile, order: impl DoubleEndedIterator<Item = usize>, unit: u64) -> Self {
        let (mut strides, mut len) = (Pile::from_elem(0, sides.len()), 1u64);
        for place in order.rev() {
            strides[place] = len;
            len = len
                .saturating_mul(sides[place])
                .div_ceil(unit)
                .saturating_mul(unit);
        }
        Self {
            sides,
            strides,
            len,
        }
    }

    #[inline]
    pub fn index(&self, pile: &[u64]) -> Option<usize> {
        let mut terms = pile.iter().zip(&self.sides).zip(&self.strides);
        terms.try_fold(0, |index, ((number, side), stride)| {
            (number < side).then(|| index + (number * stride) as usize)
        })
    }

    /// Makes `pile` the position of the cell `index`, in a grid with no padding.
    #[inline]
    pub fn locate(&self, index: usize, pile: &mut [u64]) {
        for ((number, side), stride) in pile.iter_mut().zip(&self.sides).zip(&self.strides) {
            *number = index as u64 / stride % side;
        }
    }

    /// The cells of the positions whose numbers add up to `total`, in dictionary order.
    pub fn with_total(&self, total: u64, resources: &Resources) -> Result<Buffer<usize>, Error> {
        let mut cells = resources.hold(Vec::new())?;
        self.share_out(0, total, 0, &mut |cell| {
            cells.push(cell as usize, resources)
        })?;
        Ok(cells)
    }

    /// Gives `each` every cell from `start` that has `rest` in the numbers from `place` on.
    fn share_out(
        &self,
        place: usize,
        rest: u64,
        start: u64,
        each: &mut dyn FnMut(u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some((side, later)) = self.sides[place..].split_first() else {
            return each(start);
        };
        let least = rest.saturating_sub(later.iter().map(|side| side - 1).sum());
        (least..=rest.min(side - 1)).try_for_each(|number| {
            self.share_out(
                place + 1,
                rest - number,
                start + number * self.strides[place],
                each,
            )
        })
    }
}

impl Cells {
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        match self {
            Self::Values(values) => values[index],
            Self::Losses(words) => (!words[index / 64] >> (index % 64) & 1) as u32,
        }
    }

    /// Gives `add` each of `sums` with a cell, from `start` on in steps of `stride`.
    #[inline(always)]
    pub fn along(
        &self,
        start: usize,
        stride: isize,
        sums: &mut [u32],
        add: impl Fn(&mut u32, u32),
    ) {
        let len = sums.len();
        match (self, stride) {
            (Self::Values(values), 1) => sums
                .iter_mut()
                .zip(&values[start..][..len])
                .for_each(|(sum, &value)| add(sum, value)),
            (Self::Values(values), -1) => {
                let values = values[start + 1 - len..=start].iter().rev();
                sums.iter_mut()
                    .zip(values)
                    .for_each(|(sum, &value)| add(sum, value));
            }
            (Self::Values(values), _) => (0..)
                .zip(sums)
                .for_each(|(step, sum)| add(sum, values[start.wrapping_add_signed(step * stride)])),
            _ => (0..).zip(sums).for_each(|(step, sum)| {
                add(sum, self.get(start.wrapping_add_signed(step * stride)))
            }),
        }
    }
}
