//! The staircase, where stones move one step down.

use laststone_base::Result;

use super::{LegalMoves, Ruleset};
use crate::{Ply, Run, Shape};

pub struct Staircase;

impl Ruleset for Staircase {
    fn description(&self) -> Option<String> {
        Some(
            "A move carries any number of stones one step down; those on the first step stay."
                .into(),
        )
    }

    fn moves(&self, pile: &[u64]) -> LegalMoves {
        let steps = Vec::from(pile).into_iter().enumerate().skip(1);
        LegalMoves::new(steps.filter_map(|(index, stones)| Run::up_to(index, stones, Shape::Down)))
    }

    fn allows(&self, _: &[u64], ply: Ply) -> Result<bool> {
        Ok(ply.shape == Shape::Down && ply.index > 0 && ply.take > 0)
    }

    fn width(&self) -> Option<usize> {
        None
    }
}
