//! A *ray* is a move that goes any distance in one direction, as each of Wythoff's does. It reaches
//! all that its line has held so far, so no value comes twice on a line.
//!
//! If all moves are rays, no move is listed. Each line keeps the set of its nim-values, or only a bit
//! for "it has a loss", so that a word serves 64 lines. A line's cells are a fixed distance apart, so
//! a ring holds all the lines in progress.

use itertools::Itertools;
use laststone_base::memory::Buffer;
use laststone_base::{Of, Resources, Result};
use laststone_rules::expression::interval::Interval;
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Move, Pile, Written};

use crate::cells::{Cell, LOSS};
use crate::course::{Measure, total};
use crate::grid::{FIRST, Grid};
use crate::reached::ones;

/// The moves of a game, which are all rays that are the same from every position.
pub struct Rays {
    /// What one step of each takes from each number, and how many cells back that leads.
    steps: Vec<(Pile, u64)>,
    /// It starts at 0. For outcomes, its rows fill whole words.
    pub grid: Grid,
    of: Of,
}

/// What one step of `rule` takes from each number, if it is a ray.
pub fn step(rule: &Move) -> Option<Vec<Expr>> {
    let part = rule.only_part()?;
    let is_kept = |place: usize| part.numbers.get(place) == Some(&Expr::Variable(place));
    let is_steady = |expr: &Expr| (0..=rule.width()).all(|at| is_kept(at) || !expr.uses(at));
    let take = Expr::Variable(rule.width());
    let taken = |(place, number): (usize, &Expr)| match number.as_binary() {
        Some((Binary::Subtract, from, taken)) if *from == Expr::Variable(place) => {
            let step = match taken.as_binary() {
                Some((Binary::Multiply, a, step)) if *a == take => step,
                Some((Binary::Multiply, step, b)) if *b == take => step,
                _ => return (*taken == take).then_some(Expr::Number(1)),
            };
            (is_steady(step) && step.floor(&rule.floors) >= Some(0)).then(|| step.clone())
        }
        _ => is_kept(place).then_some(Expr::Number(0)),
    };
    let has_take = matches!(&rule.unknowns[..], [only] if only.is_implied);
    let is_ray = has_take && rule.stated().iter().all(is_steady);
    is_ray.then(|| part.numbers.iter().enumerate().map(taken).collect())?
}

impl Rays {
    /// `None` unless they are such, and their lines take less room than a table of nim-values.
    pub fn new(game: &Written, of: Of, asked: &[Interval]) -> Option<Self> {
        let constant = |rule: &Move| {
            let step = step(rule).filter(|_| rule.stated().is_empty() && rule.width() > 1)?;
            let step = step.iter().map(|own| Some(own.constant()? as u64));
            let step: Option<Pile> = step.collect();
            step.filter(|step| step.iter().any(|&taken| taken > 0))
        };
        let steps: Vec<_> = game.moves.iter().map(constant).collect::<Option<_>>()?;
        let mut bounds = Vec::from_iter(asked.iter().map(|own| Interval::new(0, own.high)));
        bounds.last_mut()?.high |= if of == Of::Nimbers { 0 } else { 63 };
        let order = Vec::from_iter((0..asked.len()).map(|place| Measure::of(place, false)));
        let grid = Grid::new(bounds, &order, i64::MAX)?;
        let placed = |step: Pile| grid.cell(&step).map(|cell| (step, cell - FIRST));
        let steps = steps.into_iter().filter_map(placed).collect();
        let rays = Self { steps, grid, of };
        let is_lean = rays.ring_bits() / 16 <= rays.grid.end && game.parameters().is_empty();
        (of != Of::Nimbers || is_lean).then_some(rays)
    }

    /// No nim-value is above the number of stones.
    pub fn largest(&self) -> u64 {
        total(&self.grid.bounds) as u64
    }

    fn ring_bits(&self) -> u64 {
        let lines = self.steps.iter().map(|step| step.1);
        let each = match self.of {
            Of::Nimbers => self.largest() + 64,
            _ => 1,
        };
        lines.fold(0, u64::saturating_add).saturating_mul(each)
    }

    /// The bytes and the steps of their table.
    pub fn cost(&self) -> (u64, u64) {
        let (len, rays) = (self.grid.end - FIRST, self.steps.len() as u64);
        let (bytes, steps) = match self.of {
            Of::Nimbers => (
                3 * len,
                len.saturating_mul(10 + rays * (4 + self.largest() / 256)),
            ),
            _ => (len / 8, len / 32 * rays),
        };
        (bytes.saturating_add(self.ring_bits() / 8), steps)
    }

    /// Writes the codes of all the nim-values.
    pub fn nimbers(&self, cells: &mut [impl Cell], resources: &Resources) -> Result<()> {
        let len = self.largest() as usize / 64 + 1;
        // Each ring has the set of each of its lines, and the place of the present one.
        let ring = |step: &(_, u64)| resources.buffer(step.1 * len as u64, 0u64);
        let rings = self.steps.iter().map(ring);
        let mut rings: Vec<_> = rings.map_ok(|ring| (ring, 0)).try_collect()?;
        let mut pile = Pile::from_elem(0, self.grid.bounds.len());
        let task = resources.task("solving", self.grid.end);
        for (index, cell) in cells.iter_mut().enumerate().skip(FIRST as usize) {
            for ((step, _), (ring, at)) in self.steps.iter().zip(&mut rings) {
                *at = if *at + len < ring.len() { *at + len } else { 0 };
                if !fits(step, &pile) {
                    ring[*at..][..len].fill(0);
                }
            }
            let union = |word| rings.iter().fold(0, |all, it| all | it.0[it.1 + word]);
            let word = (0..len).find(|&word| union(word) != u64::MAX).unwrap_or(0);
            let bit = union(word).trailing_ones();
            for (ring, at) in &mut rings {
                ring[*at + word] |= 1 << bit;
            }
            *cell = Cell::new(64 * word as u32 + bit + LOSS);
            self.advance(&mut pile);
            if index % 4096 == 0 {
                task.advance(4096);
            }
        }
        Ok(())
    }

    /// A bit for each cell, set for the losses.
    pub fn losses(&self, resources: &Resources) -> Result<Buffer<u64>> {
        let mut losses = resources.buffer(self.grid.end / 64, 0u64)?;
        let last = self.grid.bounds.len() - 1;
        let side = self.grid.bounds[last].count();
        let (along, across): (Vec<_>, Vec<_>) = self.steps.iter().partition(|step| step.1 < side);
        let ring = |step: &&(_, u64)| resources.buffer(step.1 / side * side / 64, 0u64);
        let mut rings: Vec<_> = across.iter().map(ring).try_collect()?;
        // For each ray along the rows, the last row in which each of its lines had a loss.
        let rows = |step: &&(_, u64)| resources.buffer(step.1, usize::MAX);
        let mut met: Vec<_> = along.iter().map(rows).try_collect()?;
        let has_one_a_row = along.iter().any(|step| step.1 == 1);
        let (task, len) = (resources.task("solving", self.grid.end), side as usize / 64);
        let (mut pile, mut wins) = (Pile::from_elem(0, last + 1), vec![0; len]);
        let rows = losses[FIRST as usize / 64..].chunks_mut(len);
        for (start, row) in (0..).step_by(len).zip(rows) {
            wins.fill(0);
            for ((step, _), ring) in across.iter().zip(&mut rings) {
                let at = start % ring.len();
                let (lines, goes_on) = (&mut ring[at..][..len], fits(&step[..last], &pile));
                shift(lines, if goes_on { step[last] } else { side } as usize);
                add(&mut wins, lines);
            }
            for cell in ones(wins.iter().map(|word| !word)) {
                pile[last] = cell as u64;
                let is_won = met.iter().any(|met| met[cell % met.len()] == start);
                let has_move = || self.steps.iter().any(|(step, _)| fits(step, &pile));
                if !is_won && (self.of != Of::Misere || has_move()) {
                    row[cell / 64] |= 1 << (cell % 64);
                    for (step, met) in along.iter().zip(&mut met) {
                        met[cell % step.1 as usize] = start;
                    }
                    if has_one_a_row {
                        break;
                    }
                }
            }
            for ring in &mut rings {
                let at = start % ring.len();
                add(&mut ring[at..], row);
            }
            self.advance(&mut pile[..last]);
            if start / len % 4096 == 4095 {
                task.advance(4096 * side);
            }
        }
        Ok(losses)
    }

    /// Makes these first numbers of a position the next in dictionary order.
    #[inline]
    fn advance(&self, numbers: &mut [u64]) {
        for (number, bounds) in numbers.iter_mut().zip(&self.grid.bounds).rev() {
            if *number < bounds.high as u64 {
                *number += 1;
                return;
            }
            *number = 0;
        }
    }
}

#[inline]
fn add(words: &mut [u64], more: &[u64]) {
    std::iter::zip(words, more).for_each(|(word, more)| *word |= more);
}

#[inline]
fn fits(step: &[u64], pile: &[u64]) -> bool {
    step.iter().zip(pile).all(|(taken, number)| taken <= number)
}

/// Moves every bit up by `places`.
#[inline]
fn shift(words: &mut [u64], places: usize) {
    let (whole, part) = (places / 64, places as u32 % 64);
    if whole > 0 {
        words.copy_within(..words.len() - whole, whole);
        words[..whole].fill(0);
    }
    if part > 0 {
        words.iter_mut().fold(0, |carry, word| {
            std::mem::replace(word, *word << part | carry) >> (64 - part)
        });
    }
}
