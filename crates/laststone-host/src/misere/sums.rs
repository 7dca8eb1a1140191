//! Sums of trees, as the search sees them. It stops at those that the quotient has reached.

use std::ops::ControlFlow::{self, Break, Continue};

use laststone_base::memory::bytes_of;
use laststone_base::{Meter, Result};

use super::forest::{Forest, Position, Tree};
use super::quotient::Quotient;
use super::search::{Node, Search};

/// Roughly the nanoseconds that it takes to look a position up, and what each of its parts adds.
const STEPS_A_POSITION: u64 = 50;
const STEPS_A_PART: u64 = 8;
/// What a position takes besides its parts, even as its table doubles.
const POSITION_BYTES: u64 = 160;

pub struct Sums<'a> {
    pub forest: &'a Forest,
    pub quotient: &'a Quotient,
    pub meter: &'a Meter,
}

struct Sum<'a> {
    sums: &'a Sums<'a>,
    position: Position,
    /// The moves to a nim-sum of 0 are looked at first, since most winning moves are among them.
    /// The second look is at the others.
    looks: u8,
    /// The options that are still to be solved, the least last.
    untried: Vec<Position>,
    /// What the line holds up to here.
    bytes: u64,
}

impl Sums<'_> {
    /// The forest must have the nim-values of the trees of `root`, which is tidy.
    pub fn wins(&self, root: Position, search: &mut Search<Position>) -> Result<bool> {
        let known = self.known(&root, search);
        known.map_or_else(|| search.solve(self.node(root, 0)), Ok)
    }

    #[inline]
    fn known(&self, position: &Position, search: &Search<Position>) -> Option<bool> {
        match self.quotient.element(position) {
            Some(element) => Some(!self.quotient.monoid().loses(element)),
            None => search.wins.get(position).copied(),
        }
    }

    fn node(&self, position: Position, bytes_before: u64) -> Sum<'_> {
        Sum {
            sums: self,
            bytes: bytes_before + 3 * bytes_held(&position),
            position,
            looks: 0,
            untried: Vec::new(),
        }
    }
}

impl Node<Position> for Sum<'_> {
    fn next(&mut self, search: &mut Search<Position>) -> Result<ControlFlow<bool, Self>> {
        loop {
            while let Some(option) = self.untried.pop() {
                self.sums.meter.spend(steps_of(&option))?;
                match self.sums.known(&option, search) {
                    Some(true) => {}
                    Some(false) => return Ok(Break(true)),
                    None => return Ok(Continue(self.sums.node(option, self.bytes))),
                }
            }
            self.looks += 1;
            if self.looks > 2 || self.look_ahead(search)? {
                return Ok(Break(self.looks <= 2));
            }
        }
    }

    fn into_position(self) -> (Position, u64) {
        let bytes = bytes_held(&self.position);
        (self.position, bytes)
    }
}

impl Sum<'_> {
    /// Whether a move of this look leaves a known loss. The unknown options become the untried ones.
    fn look_ahead(&mut self, search: &mut Search<Position>) -> Result<bool> {
        let (&Sums { forest, meter, .. }, position) = (self.sums, &self.position);
        let nim_sum = forest.nim_sum(position);
        for (place, &tree) in position.iter().enumerate() {
            if position[..place].last() == Some(&tree) {
                continue;
            }
            meter.spend(2 * forest.size(tree))?;
            let most = forest.size(tree).saturating_mul(bytes_held(position));
            search.hold(self.bytes.saturating_add(most), meter)?;
            let (target, mut steps) = (nim_sum ^ forest.nim_sum(&[tree]), 0);
            let has_loss = forest.any_option(tree, |parts| {
                if (forest.nim_sum(parts) == target) != (self.looks == 1) {
                    return false;
                }
                let mut option = Position::from_slice(position);
                option.swap_remove(place);
                option.extend_from_slice(parts);
                forest.tidy(&mut option);
                steps += steps_of(&option);
                let known = self.sums.known(&option, search);
                if known.is_none() {
                    self.bytes += bytes_held(&option);
                    self.untried.push(option);
                }
                known == Some(false)
            });
            meter.spend(steps)?;
            if has_loss {
                return Ok(true);
            }
        }
        self.untried.sort_unstable_by(|a, b| b.cmp(a));
        Ok(false)
    }
}

fn steps_of(position: &Position) -> u64 {
    STEPS_A_POSITION + STEPS_A_PART * position.len() as u64
}

fn bytes_held(position: &Position) -> u64 {
    POSITION_BYTES + bytes_of::<Tree>(2 * position.len() as u64)
}
