//! Wythoff's game.

use laststone_base::Result;

use super::{Leaves, LegalMoves, Ruleset};
use crate::{Ply, Run, Shape};

pub struct Wythoff;

impl Ruleset for Wythoff {
    fn description(&self) -> Option<String> {
        Some("A move takes any number from one of two heaps, or the same number from both.".into())
    }

    fn notation(&self) -> Option<String> {
        Some("a,b -> a-t,b; a,b-t; a-t,b-t".into())
    }

    fn moves(&self, pile: &[u64]) -> LegalMoves {
        let (first, second) = (pile[0], pile[1]);
        let from_first = (1..=first).flat_map(move |take| {
            let both = (take <= second).then_some(Ply::new(0, take, Shape::Both));
            both.into_iter().chain([Ply::take(take)])
        });
        let from_second = (1..=second).map(|take| Ply::new(1, take, Shape::Take));
        LegalMoves::new(from_first.chain(from_second).map(Run::from))
    }

    fn allows(&self, pile: &[u64], Ply { index, take, shape }: Ply) -> Result<bool> {
        let is_both = shape == Shape::Both && index == 0 && take <= pile[1];
        Ok(take > 0 && (shape == Shape::Take || is_both))
    }

    fn width(&self) -> Option<usize> {
        Some(2)
    }

    fn names(&self) -> Vec<&str> {
        vec!["a", "b"]
    }

    fn leaves(&self) -> Leaves {
        Leaves::All
    }
}
