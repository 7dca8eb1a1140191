//! Moves and positions in words. People count heaps from 1.

use std::fmt::{self, Display};

use itertools::Itertools;

use crate::family::Form;
use crate::{Heap, Ply, Run, Shape, Sum};

impl Sum {
    /// Legal moves as an instruction: `take 3 from heap 2`, `take 701 to 1000`, `split into 3 and 4`.
    /// It says what they leave where the take alone does not, and with `{:#}` always.
    pub fn describe(&self, moves: impl Into<Run>) -> impl Display {
        Described(self, moves.into())
    }
}

struct Described<'a>(&'a Sum, Run);

impl Display for Described<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(
            sum,
            Run {
                first,
                largest_take,
            },
        ) = self;
        let Ply { index, take, shape } = first;
        let (number, is_one_of_many) = (index + 1, sum.heaps().len() > 1);
        let leaves = sum.leaves(first);
        if let (0, Some(leaves)) = (take, &leaves) {
            let heap = if is_one_of_many {
                format!(" heap {number}")
            } else {
                String::new()
            };
            return write!(f, "split{heap} into {}", heaps_in_words(leaves));
        }
        write!(f, "take {take}")?;
        match largest_take - take {
            0 => {}
            1 => write!(f, " or {largest_take}")?,
            _ => write!(f, " to {largest_take}")?,
        }
        match shape {
            Shape::Both if sum.heaps().len() == 2 => write!(f, " from both heaps")?,
            Shape::Both => write!(f, " from both of heaps {number} and {}", number + 1)?,
            _ if is_one_of_many => write!(f, " from heap {number}")?,
            _ => {}
        }
        let left = |take| {
            sum.heaps()
                .get(index)
                .map(|heap| heap.minus(take).brief())
                .unwrap_or_default()
        };
        let is_pair = sum.part(index).is_some_and(|part| part.form == Form::Pair);
        match (leaves, largest_take - take) {
            (Some(leaves), 0) if f.alternate() || !is_pair => {
                write!(f, ", leaving {}", heaps_in_words(&leaves))
            }
            (None, 0) if f.alternate() => write!(f, ", leaving {}", left(take)),
            (None, 1) if f.alternate() => {
                write!(f, ", leaving {} or {}", left(take), left(largest_take))
            }
            (None, _) if f.alternate() => {
                write!(f, ", leaving {} to {}", left(largest_take), left(take))
            }
            _ => Ok(()),
        }
    }
}

/// `nothing`, `7`, `2 and 4`, `1, 2 and 4`.
pub(crate) fn heaps_in_words(heaps: &[Heap]) -> String {
    match heaps.split_last() {
        None => "nothing".into(),
        Some((only, [])) => only.brief(),
        Some((last, others)) => format!(
            "{} and {}",
            others.iter().map(Heap::brief).join(", "),
            last.brief()
        ),
    }
}
