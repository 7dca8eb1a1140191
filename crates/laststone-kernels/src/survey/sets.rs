//! The sets that have one largest move: how many, each in order, and some at random.

/// How many sets a survey has, or `u64::MAX` if there are more.
pub fn count_sets(max_move: u32, size: Option<u32>) -> u64 {
    let others = max_move - 1;
    let Some(size) = size else {
        return 2u64.saturating_pow(others);
    };
    let Some(chosen) = size.checked_sub(1).filter(|&chosen| chosen <= others) else {
        return 0;
    };
    let mut factors = (1..=chosen.min(others - chosen)).map(u128::from);
    let count = factors.try_fold(1u64, |count, factor| {
        u64::try_from(u128::from(count) * (u128::from(max_move) - factor) / factor).ok()
    });
    count.unwrap_or(u64::MAX)
}

/// One of `count` parts of a survey, which are dealt its sets in turn.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    index: u64,
    count: u64,
}

impl Shard {
    /// All the sets.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// The part with this `number`, if that is from 1 to `count`.
    pub fn new(number: u64, count: u64) -> Option<Self> {
        let index = number.checked_sub(1).filter(|&index| index < count)?;
        Some(Self { index, count })
    }

    /// Whether it is dealt the item at this `place`, counted from 0.
    pub fn has(self, place: u64) -> bool {
        place % self.count == self.index
    }

    /// How many of so many `sets` it is dealt. A count that is too large to tell stays so.
    pub(super) fn share_of(self, sets: u64) -> u64 {
        match sets {
            u64::MAX => sets,
            _ => sets.saturating_sub(self.index).div_ceil(self.count),
        }
    }
}

/// Makes `moves` the next set of its size and largest move in dictionary order, if there is one: it
/// raises the last move that has room above it, and packs the later ones after it.
pub fn advance(moves: &mut [u32]) -> bool {
    let Some(raised) = moves.windows(2).rposition(|pair| pair[1] - pair[0] > 1) else {
        return false;
    };
    moves[raised] += 1;
    (raised + 1..moves.len() - 1).for_each(|at| moves[at] = moves[at - 1] + 1);
    true
}

/// One of the sets that [`count_sets`] counts, each as likely as any other.
pub fn random_set(max_move: u32, size: Option<u32>, dice: &mut fastrand::Rng) -> Vec<u32> {
    let mut missing = size.map(|size| size - 1);
    let is_member = |&take: &u32| match &mut missing {
        None => dice.bool(),
        Some(missing) => {
            let is_member = dice.u32(take..max_move) - take < *missing;
            *missing -= u32::from(is_member);
            is_member
        }
    };
    (1..max_move).filter(is_member).chain([max_move]).collect()
}
