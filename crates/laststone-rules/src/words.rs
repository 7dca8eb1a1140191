//! Moves and positions in words. People count heaps from 1.

use std::fmt::{self, Display};

use laststone_base::Heap;
use laststone_base::units::all_of;

use crate::sum::Part;
use crate::{Ply, Run, Shape, Sum, position_in_words};

impl Sum {
    /// Legal moves as an instruction: `take 3 from heap 2`, `take 701 to 1000`,
    /// `split into 3 and 4`. It says what they leave where the take alone does not, and with `{:#}`
    /// always.
    ///
    /// ```
    /// # use laststone_rules as laststone_host;
    /// use laststone_host::{Ply, Shape, Sum};
    ///
    /// let sum = Sum::new("nim".parse()?, [3, 5])?;
    /// let words = sum.describe(Ply::new(1, 2, Shape::Take));
    /// assert_eq!(format!("{words:#}"), "take 2 from heap 2, leaving 3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn describe(&self, moves: impl Into<Run>) -> impl Display {
        Described(self, moves.into())
    }
}

struct Described<'a>(&'a Sum, Run);

impl Display for Described<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sum, first, largest_take) = (self.0, self.1.first, self.1.largest_take);
        let Ply { index, take, shape } = first;
        let (number, is_one_of_many) = (index + 1, sum.heaps().len() > 1);
        if let Shape::Choice(_) = shape {
            return choice(sum, first, f);
        }
        let leaves = sum.leaves(first);
        if let (0, Some(leaves)) = (take, &leaves) {
            let heap = is_one_of_many.then(|| format!(" heap {number}"));
            let heap = heap.unwrap_or_default();
            return write!(f, "split{heap} into {}", heaps_in_words(leaves));
        }
        let verb = if shape == Shape::Down { "move" } else { "take" };
        write!(f, "{verb} {take}")?;
        match largest_take - take {
            0 => {}
            1 => write!(f, " or {largest_take}")?,
            _ => write!(f, " to {largest_take}")?,
        }
        match shape {
            Shape::Down => return write!(f, " from heap {number} down to heap {index}"),
            Shape::Both if sum.heaps().len() == 2 => write!(f, " from both heaps")?,
            Shape::Both => write!(f, " from both of heaps {number} and {}", number + 1)?,
            _ if is_one_of_many => write!(f, " from heap {number}")?,
            _ => {}
        }
        let left = |take| sum.heaps().get(index).map(|heap| heap.minus(take).brief());
        let left = |take| left(take).unwrap_or_default();
        let is_pair = sum.part(index).is_some_and(|part| part.width > 1);
        let leaves = leaves.filter(|_| is_pair || take == largest_take);
        match (leaves, largest_take - take) {
            (Some(leaves), 0) if f.alternate() || !is_pair => {
                write!(f, ", leaving {}", heaps_in_words(&leaves))
            }
            (leaves, _) if leaves.is_some() || !f.alternate() => Ok(()),
            (_, 0) => write!(f, ", leaving {}", left(take)),
            (_, 1) => write!(f, ", leaving {} or {}", left(take), left(largest_take)),
            _ => write!(f, ", leaving {} to {}", left(largest_take), left(take)),
        }
    }
}

fn choice(sum: &Sum, ply: Ply, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match (sum.part(ply.index), sum.left(ply)) {
        (Some(part), Ok(left)) => f.write_str(&leaving(sum, part, ply.index, &left, Heap::brief)),
        _ => f.write_str("a move of another position"),
    }
}

/// `leave (2, 10)`, `leave 3 and 4 in place of heap 2`, `lower heap 1 to 3 and heap 6 to 0`.
pub fn leaving(
    sum: &Sum,
    part: &Part,
    start: usize,
    left: &[(Vec<Heap>, u64)],
    spell: fn(&Heap) -> String,
) -> String {
    const WRITTEN_WHOLE: usize = 8;
    let (first, width) = (start + 1, part.width);
    if let [(left, 1)] = left
        && width > WRITTEN_WHOLE
    {
        let numbered = (first..).zip(left);
        let changed = numbered.filter(|(number, left)| sum.heaps()[number - 1] != **left);
        let each = changed.map(|(number, left)| format!("heap {number} to {}", spell(left)));
        return format!("lower {}", all_of(each));
    }
    let numbers = |heaps: &[Heap]| position_in_words(heaps.iter().map(spell));
    let position = |(heaps, count): &(Vec<Heap>, u64)| match count {
        1 => numbers(heaps),
        _ => format!("{count} copies of {}", numbers(heaps)),
    };
    let place = match width {
        _ if sum.heaps().len() == width => String::new(),
        1 => format!(" in place of heap {first}"),
        2 => format!(" in place of heaps {first} and {}", first + 1),
        _ => format!(" in place of heaps {first} to {}", first + width - 1),
    };
    format!("leave {}{place}", all_of(left.iter().map(position)))
}

/// `nothing`, `7`, `2 and 4`, `1, 2 and 4`.
pub fn heaps_in_words(heaps: &[Heap]) -> String {
    all_of(heaps.iter().map(Heap::brief))
}
