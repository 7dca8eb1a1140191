//! Outcomes and nim-values as bit planes, 64 heaps a step.
//!
//! Plane v holds the heaps of nim-value v. They are the losing heaps among those that no lower
//! plane took, so one kernel makes every plane, and plane 0 alone gives the outcomes.
//! Planes go in pairs, so that each one's table look-ups fill the time in which the other's wait.

use laststone::SubtractionSet;
use laststone_base::{Error, Result};

use super::far::{self, Far, Past};
use super::near::{self, Near};

#[derive(Clone)]
struct Plane {
    /// The coming heaps that a near move takes into this plane.
    wins: u128,
    past: Past,
}

/// The first few planes of a set, from heap 0 on.
#[derive(Clone)]
pub(super) struct ValuePlanes {
    near: Option<Box<Near>>,
    far: Far,
    planes: Vec<Plane>,
    /// The planes from here on are still empty, and cost nothing.
    used: usize,
}

fn split(moves: &[u32]) -> (&[u32], &[u32]) {
    moves.split_at(moves.partition_point(|&take| take <= near::REACH))
}

/// Rough nanoseconds a heap for one plane.
pub(super) fn cost(set: SubtractionSet) -> f64 {
    0.3 + far::cost(split(set.as_slice()).1)
}

/// The memory that `count` planes need.
pub(super) fn bytes(set: SubtractionSet, count: usize) -> u64 {
    far::bytes(split(set.as_slice()).1, count)
}

impl ValuePlanes {
    pub(super) fn new(set: SubtractionSet, count: usize) -> Result<Self> {
        let (near, far) = split(set.as_slice());
        let far = Far::new(far)?;
        let planes = (0..count).map(|_| far.start().map(|past| Plane { wins: 0, past }));
        Ok(Self {
            near: (!near.is_empty()).then(|| Near::new(near)),
            planes: planes.collect::<Result<_, Error>>()?,
            far,
            used: 0,
        })
    }

    /// The members of `N` neighbouring planes among the next word of heaps, given the heaps `taken`
    /// by lower planes.
    #[inline(always)]
    fn step<const N: usize>(
        near: Option<&Near>,
        far: &Far,
        planes: &mut [Plane; N],
        mut taken: u64,
    ) -> [u64; N] {
        let mut wins = [0; N];
        for index in 0..N {
            wins[index] =
                planes[index].wins | u128::from(taken | far.wins(&mut planes[index].past));
        }
        let members = match near {
            Some(near) => near.losses(&mut wins),
            None => wins.each_mut().map(|wins| {
                let members = !(std::mem::take(wins) as u64 | taken);
                taken |= members;
                members
            }),
        };
        for index in 0..N {
            planes[index].wins = wins[index];
            planes[index].past.push(members[index]);
        }
        members
    }

    /// Takes the next word of heaps as solved, given the `members` of each plane.
    pub(super) fn follow(&mut self, set: SubtractionSet, members: impl Fn(usize) -> u64) {
        for (index, plane) in self.planes.iter_mut().enumerate() {
            let members = members(index);
            if members != 0 {
                self.used = self.used.max((index + 1).next_multiple_of(2));
            }
            let later = |take: &u32| u128::from(members) << 64 >> (near::REACH - take);
            let near = split(set.as_slice()).0.iter().map(later);
            plane.wins = near.fold(plane.wins >> 64, |wins, more| wins | more);
            self.far.wins(&mut plane.past);
            plane.past.push(members);
        }
    }

    /// The next outcomes, a word of plane 0 for each chunk.
    pub(super) fn outcomes(&mut self, words: &mut [[u8; 8]]) {
        let plane = std::array::from_mut(&mut self.planes[0]);
        for word in words {
            *word = Self::step(self.near.as_deref(), &self.far, plane, 0)[0].to_le_bytes();
        }
    }

    /// The next nim-values. There must be a plane for each move, and an even number.
    pub(super) fn nimbers(&mut self, words: &mut [[u16; 64]]) {
        for values in words {
            // A heap's value is the number of planes that pass it over. Counting in Gray code
            // changes one digit a plane, and only the digits have to be unpacked.
            let (mut taken, mut gray) = (0, [0; u16::BITS as usize]);
            let (pairs, _) = self.planes.as_chunks_mut::<2>();
            for (pair, count) in pairs.iter_mut().zip((2..).step_by(2)) {
                if taken == u64::MAX && count > self.used {
                    break;
                }
                self.used = self.used.max(count);
                let [low, high] = Self::step(self.near.as_deref(), &self.far, pair, taken);
                gray[0] ^= !(taken | low);
                taken |= low | high;
                gray[count.trailing_zeros() as usize] ^= !taken;
            }
            *values = unpack(&gray[..=self.used.ilog2() as usize]);
        }
    }
}

/// The 64 numbers whose Gray codes have these digits, lowest first.
#[inline(always)]
fn unpack(gray: &[u64]) -> [u16; 64] {
    let (mut values, mut binary) = ([0u16; 64], 0);
    for digit in gray.iter().rev() {
        binary ^= digit;
        let (groups, _) = values.as_chunks_mut::<8>();
        for (values, byte) in groups.iter_mut().zip(binary.to_le_bytes()) {
            let spread = &SPREAD[usize::from(byte)];
            *values = std::array::from_fn(|bit| values[bit] << 1 | spread[bit]);
        }
    }
    values
}

/// The bits of each byte, one to a `u16`.
static SPREAD: [[u16; 8]; 256] = {
    let mut spread = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        spread[index / 8][index % 8] = ((index / 8) >> (index % 8)) as u16 & 1;
        index += 1;
    }
    spread
};
