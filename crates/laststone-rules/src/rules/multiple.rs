//! The k-multiple game, where each take is at most k times the one before.

use laststone::{Multiplier, Position};
use laststone_base::Result;

use super::{Left, LegalMoves, Pile, Ruleset};
use crate::{Ply, Run, Shape};

#[inline]
pub fn position(pile: &[u64]) -> Position {
    Position::after_take(pile[0], pile[1]).unwrap_or(Position::opening(pile[0]))
}

impl Ruleset for Multiplier {
    fn description(&self) -> Option<String> {
        Some(format!(
            "The first take from a heap may be any but all; later ones, up to {self} \
             times the last."
        ))
    }

    /// There `m` is the most that may be taken, so an opening is `n,n-1`.
    fn notation(&self) -> Option<String> {
        let reply = match (self.numerator(), self.denominator()) {
            (p, 1) => format!("{p}*t"),
            (p, q) => format!("{p}*t//{q}"),
        };
        Some(format!("n,m -> n-t,min({reply},n-t) if t <= m"))
    }

    fn moves(&self, pile: &[u64]) -> LegalMoves {
        LegalMoves::new(Run::up_to(0, self.max_take(position(pile)), Shape::Take))
    }

    fn allows(&self, pile: &[u64], ply: Ply) -> Result<bool> {
        Ok(ply.shape == Shape::Take && self.play(position(pile), ply.take).is_some())
    }

    fn after(&self, pile: &[u64], ply: Ply) -> Result<Left> {
        // A last take above the heap allows no more than one equal to it.
        let stones = pile[0] - ply.take;
        Ok(Left::one(Pile::from_slice(&[stones, ply.take.min(stones)])))
    }

    fn remembers_take(&self) -> bool {
        true
    }
}
