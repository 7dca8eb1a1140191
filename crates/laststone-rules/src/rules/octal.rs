//! Octal games and Grundy's game, where a move may split a heap.

use laststone::{Octal, Split};
use laststone_base::Result;
use laststone_base::units::either;

use super::{Leaves, LegalMoves, Ruleset};
use crate::{Code, Ply, Shape};

/// Whether some move of the game leaves two heaps.
pub fn can_split(rules: Octal) -> bool {
    splitting_takes(rules) > 0
}

/// How many takes may leave two heaps.
pub fn splitting_takes(rules: Octal) -> usize {
    let (takes, leaves) = (0..=rules.largest_take(), [1, 2]);
    let splits = |&take: &u64| rules.allows(take + 3, Split { take, leaves });
    takes.filter(splits).count()
}

pub fn ply_of(split: Split) -> Ply {
    match split.leaves {
        [0, _] => Ply::take(split.take),
        [smaller, _] => Ply::new(0, split.take, Shape::Split(smaller)),
    }
}

impl Ruleset for Octal {
    fn description(&self) -> Option<String> {
        let kinds = [
            ("no heap", [0, 0]),
            ("one heap", [0, 1]),
            ("two heaps", [1, 2]),
        ];
        let clause = |take: u64| {
            let allows = |leaves @ [a, b]: [u64; 2]| {
                Octal::allows(*self, take + a + b, Split { take, leaves })
            };
            let left = kinds.iter().filter(|kind| allows(kind.1));
            let left = Vec::from_iter(left.map(|kind| kind.0));
            Some(match (take, allows([1, 1])) {
                _ if left.is_empty() => return None,
                (0, true) => "splits a heap in two".into(),
                (0, false) => "splits a heap into two of different sizes".into(),
                _ => format!(
                    "takes {take} from a heap, leaving {} in its place",
                    either(left)
                ),
            })
        };
        let clauses = Vec::from_iter((0..=self.largest_take()).filter_map(clause));
        (!clauses.is_empty()).then(|| format!("A move {}.", clauses.join("; or ")))
    }

    fn notation(&self) -> Option<String> {
        if *self == Self::GRUNDY {
            return Some("n -> t plus n-t if 2*t < n".into());
        }
        Some(Code::parse(&self.to_string())?.ok()?.written())
    }

    fn moves(&self, pile: &[u64]) -> LegalMoves {
        LegalMoves::new(self.options(pile[0]).map(|split| ply_of(split).into()))
    }

    fn allows(&self, pile: &[u64], Ply { take, shape, .. }: Ply) -> Result<bool> {
        let smaller = match shape {
            Shape::Take => 0,
            Shape::Split(smaller @ 1..) => smaller,
            _ => return Ok(false),
        };
        let leaves = [smaller, (pile[0] - take).saturating_sub(smaller)];
        Ok(Octal::allows(*self, pile[0], Split { take, leaves }))
    }

    fn splits(&self) -> bool {
        true
    }

    fn leaves(&self) -> Leaves {
        Leaves::Nonempty
    }
}
