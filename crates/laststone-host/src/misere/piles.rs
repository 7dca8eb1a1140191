//! What stands for a pile of each kind of game, once its rules are left behind.

use std::iter::repeat_n;

use laststone_base::memory::bytes_of;
use laststone_base::{Meter, Resources, Result};
use laststone_rules::{Game, Kind, Pile, Ruleset, STEPS_A_TRY};
use rustc_hash::FxHashMap;

use super::forest::{Forest, Position, Tree, copies_that_count};
use super::theory::Theory;
use crate::solvers::Solver;

/// Roughly the nanoseconds that it takes to try a move by the rules.
pub const STEPS_A_MOVE: u64 = 60;
/// What a pile takes in a table, even as that doubles.
const PILE_BYTES: u64 = 160;

pub enum Piles {
    /// Heaps of an octal game have this row of the forest.
    Octal(usize),
    /// A heap of a subtraction game is the nim-heap of its nim-value, by Ferguson's pairing
    /// property and the misère mex rule.
    Subtraction(Box<dyn Solver>),
    /// Any other pile has its moves listed. Finding its nim-value shows that its play ends, where
    /// the rules do not.
    Listed(FxHashMap<Pile, Tree>, Option<Box<dyn Solver>>),
}

impl Piles {
    pub fn new(game: &Game, nimbers: impl Fn() -> Box<dyn Solver>, theory: &mut Theory) -> Self {
        match game.0 {
            Kind::Octal(code) => Self::Octal(theory.add_row(code)),
            _ if game.ruleset().is_subtraction() => Self::Subtraction(nimbers()),
            _ if game.ruleset().surely_ends() => Self::Listed(FxHashMap::default(), None),
            _ => Self::Listed(FxHashMap::default(), Some(nimbers())),
        }
    }

    /// Refuses a pile whose play need not end.
    #[inline]
    pub fn check_ends(&mut self, pile: &[u64], resources: &Resources) -> Result<()> {
        match self {
            Self::Listed(_, Some(nimbers)) => nimbers.value(pile, resources).map(drop),
            _ => Ok(()),
        }
    }
}

/// Makes the tree of `root`, after those of all the piles that it can become, the least first.
pub fn list(
    rules: &dyn Ruleset,
    root: &[u64],
    trees: &mut FxHashMap<Pile, Tree>,
    forest: &mut Forest,
    meter: &Meter,
) -> Result<Tree> {
    let (mut stack, mut memory) = (vec![Pile::from_slice(root)], None);
    let resources = meter.resources();
    while let Some(pile) = stack.last().cloned() {
        if trees.contains_key(&pile) {
            stack.pop();
            continue;
        }
        let (mut options, mut missing, mut parts) = (Vec::new(), Vec::new(), 0u64);
        rules.each_option(&pile, meter, &mut |_, left| {
            meter.spend(STEPS_A_MOVE - STEPS_A_TRY)?;
            let mut option = Position::new();
            for (part, count) in &left.0 {
                let Some(&tree) = trees.get(part) else {
                    missing.push(part.clone());
                    continue;
                };
                let copies = copies_that_count(tree, *count);
                meter.spend(copies.saturating_mul(4))?;
                parts += copies;
                resources.check_limits(bytes_of::<Tree>(4 * copies), 0)?;
                option.extend(repeat_n(tree, copies as usize));
            }
            options.push(option);
            let held = (stack.len() + missing.len() + options.len()) as u64;
            resources.raise(&mut memory, held * PILE_BYTES + bytes_of::<Tree>(4 * parts))?;
            Ok(true)
        })?;
        if missing.is_empty() {
            meter.spend(4 * STEPS_A_MOVE)?;
            forest.hold(PILE_BYTES + bytes_of::<u64>(pile.len() as u64), meter)?;
            trees.insert(pile, forest.add_listed(&mut options, meter)?);
        }
        missing.sort_unstable_by(|a, b| b.cmp(a));
        missing.dedup();
        stack.append(&mut missing);
    }
    Ok(trees[root])
}
