//! A move that ignores some numbers of a position, as one that empties a heap does, reaches the
//! same values from many positions. So those values are found once.

use itertools::izip;
use laststone_base::Resources;
use laststone_base::memory::Buffer;
use laststone_rules::{Move, Pile, Variables};
use smallvec::SmallVec;

use crate::grid::Grid;
use crate::scan::{Reader, Stop};

/// Fewer positions than this are not worth an entry and two scans.
const FEWEST_SHARERS: u64 = 16;
/// The bit for all values from 63 on. It also marks a set that cannot be shared.
const UNSHARED: u64 = 1 << 63;

pub struct Shared {
    /// The ignored numbers have a stride of 0.
    grid: Grid,
    sets: Buffer<Option<u64>>,
}

/// A bit for each value that is reached.
pub struct ValueSet(u64);

impl Shared {
    /// `None` where there is little to share, or no room.
    pub fn new(rule: &Move, table: &Grid, resources: &Resources) -> Option<Self> {
        let places = (0..rule.width()).filter(|&place| rule.reads(place));
        let grid = Grid::new(table.sides.clone(), places, 1);
        if table.len / grid.len < FEWEST_SHARERS {
            return None;
        }
        let sets = resources.buffer(grid.len, None).ok()?;
        Some(Self { grid, sets })
    }

    /// The values that the move reaches from `pile`, if it shares them.
    pub fn values(
        &mut self,
        pile: &[u64],
        mut scan: impl FnMut(&[u64], &mut ValueSet) -> Result<(), Stop>,
    ) -> Option<SmallVec<[u32; 16]>> {
        let Self { grid, sets } = self;
        let known = &mut sets[grid.index(pile)?];
        if known.is_none() {
            let mut with_ignored = |number: fn(u64) -> u64| {
                let pile = izip!(pile, &grid.sides, &grid.strides)
                    .map(|(&own, &side, &stride)| if stride == 0 { number(side) } else { own });
                let mut set = ValueSet(0);
                scan(&Pile::from_iter(pile), &mut set).ok().map(|()| set.0)
            };
            // An implied take goes up to the largest number, ignored or not. If the fewest takes
            // reach all that the most do, so does any number between.
            let (fewest, most) = (with_ignored(|_| 0)?, with_ignored(|side| side - 1));
            *known = most.filter(|&most| most == fewest).or(Some(UNSHARED));
        }
        let set = known.filter(|&set| set < UNSHARED)?;
        let values = (0..u64::BITS - set.leading_zeros()).filter(|value| set >> value & 1 == 1);
        Some(values.collect())
    }
}

impl Reader for ValueSet {
    fn take(&mut self, _: usize, values: &[u32], _: impl Fn(usize) -> Variables) -> bool {
        for &value in values {
            self.0 |= 1u64.checked_shl(value).unwrap_or(UNSHARED);
        }
        true
    }
}
