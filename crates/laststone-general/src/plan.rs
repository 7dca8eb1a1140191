//! The box that a table would hold, and what it would cost.

use std::sync::Arc;

use laststone_base::memory::bytes_of;
use laststone_base::{Error, Of, Resources};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Move, Pile, Written, next_size, variables};

use crate::grid::Grid;
use crate::lines::Lines;
use crate::scan::is_linear;

pub struct Plan {
    pub game: Arc<Written>,
    pub of: Of,
    pub grid: Grid,
    pub lines: Option<Lines>,
    bytes: u64,
    pub steps: u64,
}

impl Plan {
    /// For `pile` and what it is likely to become, and for all that an `outgrown` table held.
    /// The room beyond the pile is then halved so many times.
    pub fn new(game: &Arc<Written>, of: Of, pile: &[u64], outgrown: Option<(&Grid, u32)>) -> Self {
        let largest = pile.iter().copied().max().unwrap_or(0);
        let total = pile.iter().copied().fold(0, u64::saturating_add);
        let side = |place: usize| {
            let raised = game.moves.iter().flat_map(|rule| rule.raised(place));
            // A number that is added to may get the stones of all the others.
            let highest = raised.map(|number| match number.constant() {
                Some(number) => number.max(0) as u64,
                None if matches!(number, Expr::Binary(Binary::Add, _)) => total,
                None => largest,
            });
            let side = highest.fold(pile[place], u64::max).saturating_add(1);
            outgrown.map_or(side, |(grid, halvings)| {
                side + ((next_size(grid.sides[place], side) - side) >> halvings)
            })
        };
        let sides = Pile::from_iter((0..pile.len()).map(side));
        let lines = Lines::of(game, of, &sides);
        let grid = lines.as_ref().map_or_else(
            || Grid::new(sides.clone(), 0..pile.len(), 1),
            |lines| lines.grid.clone(),
        );
        let (bytes, steps) = lines.as_ref().map(Lines::cost).unwrap_or_else(|| {
            let corner = Pile::from_iter(sides.iter().map(|side| side - 1));
            let steps = game
                .moves
                .iter()
                .map(|rule| steps(rule, &corner).unwrap_or(0));
            (
                bytes_of::<u32>(grid.len),
                grid.len.saturating_mul(steps.fold(0, u64::saturating_add)),
            )
        });
        Self {
            game: Arc::clone(game),
            of,
            grid,
            lines,
            bytes,
            steps,
        }
    }

    pub fn check_limits(&self, resources: &Resources) -> Result<(), Error> {
        resources.check_limits(self.bytes, self.steps)
    }
}

/// Roughly the nanoseconds of one move from an average position below `corner`.
fn steps(rule: &Move, corner: &[u64]) -> Option<u64> {
    let (mut variables, mut pending) = (variables(corner).ok()?, rule.all_conditions());
    let (mut loops, mut count) = (1u64, 1);
    for level in 0..rule.depth() {
        loops = loops.saturating_mul(count);
        let values = rule.candidates(level, &mut variables, &mut pending).ok()?;
        count = values.count().div_ceil(2);
        variables[corner.len() + level] = values.ends().map_or(0, |(low, high)| low.midpoint(high));
        let is_counted =
            pending == 0 && is_linear(rule) && rule.parts.len() == 1 && corner.len() == 1;
        if is_counted && level + 1 == rule.depth() {
            count = count.min(16 * values.0.len() as u64);
        }
    }
    Some(
        loops.saturating_mul(
            count
                .saturating_mul(1 + rule.steps(pending) / 4)
                .saturating_add(100),
        ),
    )
}
