//! A move takes a member of a set, or in Nim any number.

use std::sync::Arc;

use laststone_base::Result;

use super::{LegalMoves, Ruleset};
use crate::{Ply, Run, Set, Shape};

pub struct Nim;

impl Ruleset for Nim {
    fn description(&self) -> Option<String> {
        Some("A move takes any number of stones from one heap.".into())
    }

    fn notation(&self) -> Option<String> {
        Some("n -> n-t".into())
    }

    fn moves(&self, pile: &[u64]) -> LegalMoves {
        LegalMoves::new(Run::up_to(0, pile[0], Shape::Take))
    }

    fn allows(&self, _: &[u64], ply: Ply) -> Result<bool> {
        Ok(ply.shape == Shape::Take && ply.take > 0)
    }

    fn is_subtraction(&self) -> bool {
        true
    }

    fn interval(&self) -> Option<(u64, Option<u64>)> {
        Some((1, None))
    }
}

impl Ruleset for Arc<Set> {
    fn notation(&self) -> Option<String> {
        Some(format!("n -> n-t for t in {}", self.as_range()))
    }

    fn moves(&self, pile: &[u64]) -> LegalMoves {
        let runs = self.runs_up_to(pile[0]);
        LegalMoves::new(runs.map(|(first, last)| Run::takes(first..=last)))
    }

    fn allows(&self, _: &[u64], ply: Ply) -> Result<bool> {
        Ok(ply.shape == Shape::Take && self.contains(ply.take))
    }

    fn is_subtraction(&self) -> bool {
        true
    }

    fn interval(&self) -> Option<(u64, Option<u64>)> {
        let (smallest, largest) = self.as_interval()?;
        Some((smallest, Some(largest)))
    }
}
