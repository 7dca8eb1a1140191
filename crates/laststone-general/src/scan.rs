//! Goes through the moves of a position in a table, a block at a time.

use std::ops::Range;

use laststone_rules::expression::Column;
use laststone_rules::{Move, Part, Pending, Variables, Written};
use smallvec::SmallVec;

use crate::grid::{Cells, Grid, UNSOLVED};

/// The most moves in a block. Its columns then stay in the nearest cache.
const BLOCK: usize = 512;
/// A shorter run shares a block with others.
const LONG_RUN: u64 = 32;

/// What is done with a position's moves.
pub trait Reader {
    /// Takes a run of moves as every `step`th of these cells. If it declines, they come through
    /// `take`.
    fn take_run(&mut self, _cells: Range<usize>, _step: usize) -> Result<bool, Stop> {
        Ok(false)
    }

    /// Takes the values that a block of moves leaves, and tells whether it wants more. `choice`
    /// gives the variables of each.
    fn take(&mut self, rule: usize, values: &[u32], choice: impl Fn(usize) -> Variables) -> bool;
}

/// Why a scan did not reach the end.
#[derive(PartialEq, Eq)]
pub enum Stop {
    /// The reader has enough.
    Enough,
    /// A move has a fault, or leaves a position that is unsolved or outside the table.
    Unknown,
}

/// The rules as a scan needs them, with room for its blocks.
pub struct Scanner {
    /// For each move, whether what it leaves is linear in its last unknown.
    is_linear: Vec<bool>,
    unknowns: Vec<i64>,
    values: Vec<u32>,
    /// Roughly the nanoseconds that all scans have taken.
    pub steps: u64,
}

/// One move of one position, with values for all its unknowns but the last.
struct Block<'a> {
    grid: &'a Grid,
    cells: &'a Cells,
    place: usize,
    rule: &'a Move,
    variables: Variables,
    /// The place of the last unknown among the variables.
    x: usize,
}

pub fn is_linear(rule: &Move) -> bool {
    let x = rule.width() + rule.depth() - 1;
    let is_linear = |part: &Part| {
        part.count.iter().all(|count| !count.uses(x))
            && part.numbers.iter().all(|number| number.is_linear(x))
    };
    rule.parts.iter().all(is_linear)
}

impl Scanner {
    pub fn new(game: &Written) -> Self {
        Self {
            is_linear: game.moves.iter().map(is_linear).collect(),
            unknowns: Vec::new(),
            values: vec![0; BLOCK],
            steps: 0,
        }
    }

    /// Goes through `rule`, which has this `place` among the game's moves.
    pub fn scan(
        &mut self,
        (place, rule): (usize, &Move),
        grid: &Grid,
        cells: &Cells,
        pile: &[u64],
        reader: &mut impl Reader,
    ) -> Result<(), Stop> {
        let mut block = Block {
            grid,
            cells,
            place,
            rule,
            variables: laststone_rules::variables(pile).or(Err(Stop::Unknown))?,
            x: rule.width() + rule.depth() - 1,
        };
        self.scan_from(0, rule.all_conditions(), &mut block, reader)
    }

    fn scan_from(
        &mut self,
        level: usize,
        mut pending: Pending,
        block: &mut Block,
        reader: &mut impl Reader,
    ) -> Result<(), Stop> {
        let (rule, variable) = (block.rule, block.rule.width() + level);
        let candidates = rule
            .candidates(level, &mut block.variables, &mut pending)
            .or(Err(Stop::Unknown))?;
        self.steps += 60;
        if variable < block.x {
            return candidates.into_values().try_for_each(|value| {
                block.variables[variable] = value;
                self.scan_from(level + 1, pending, block, reader)
            });
        }
        // A table is no place for so many moves, and the search has a budget for them.
        if candidates.count() > u32::MAX.into() {
            return Err(Stop::Unknown);
        }
        self.unknowns.clear();
        for &(mut first, last) in &candidates.0 {
            if pending == 0 && self.is_linear[block.place] && last.abs_diff(first) >= LONG_RUN {
                self.scan_run(first, last, block, reader)?;
                continue;
            }
            while first <= last {
                let room = (BLOCK - self.unknowns.len()) as i64;
                let end = last
                    .checked_add(1)
                    .ok_or(Stop::Unknown)?
                    .min(first.saturating_add(room));
                self.unknowns.extend(first..end);
                first = end;
                if self.unknowns.len() == BLOCK {
                    self.scan_unknowns(pending, block, reader)?;
                }
            }
        }
        self.scan_unknowns(pending, block, reader)
    }

    /// Moves that are all legal, and whose cells are evenly spaced.
    fn scan_run(
        &mut self,
        first: i64,
        last: i64,
        block: &mut Block,
        reader: &mut impl Reader,
    ) -> Result<(), Stop> {
        let (lines, len) = (
            block.lines(first, last).ok_or(Stop::Unknown)?,
            last.abs_diff(first) as usize + 1,
        );
        let is_taken = match lines[..] {
            [(start, stride, true)] if stride != 0 => {
                let end = start.wrapping_add_signed((len - 1) as isize * stride);
                self.steps += if stride.abs() > 1 { len as u64 } else { 0 };
                reader.take_run(start.min(end)..start.max(end) + 1, stride.unsigned_abs())?
            }
            _ => false,
        };
        for done in (0..len).step_by(BLOCK).filter(|_| !is_taken) {
            let values = &mut self.values[..BLOCK.min(len - done)];
            values.fill(0);
            for &(start, stride, is_odd) in &lines {
                let start = start.wrapping_add_signed(done as isize * stride);
                block
                    .cells
                    .along(start, stride, values, |sum, value| add(sum, value, is_odd));
            }
            self.steps += values.len() as u64;
            block.give(values, |row| first + (done + row) as i64, reader)?;
        }
        Ok(())
    }

    /// The moves for the unknowns that have been gathered, which it then clears.
    fn scan_unknowns(
        &mut self,
        pending: Pending,
        block: &mut Block,
        reader: &mut impl Reader,
    ) -> Result<(), Stop> {
        let unknowns = &mut self.unknowns;
        for (_, condition) in block.rule.pending(pending) {
            if unknowns.is_empty() {
                break;
            }
            self.steps += 3 * unknowns.len() as u64;
            let passes = match condition
                .column(block.x, unknowns, &mut block.variables)
                .ok_or(Stop::Unknown)?
            {
                Column::Same(passes) => vec![passes; unknowns.len()],
                Column::Each(passes) => passes.into_owned(),
            };
            // Without a branch for each move, which would often be mispredicted.
            let (mut kept, all) = (0, &mut unknowns[..]);
            for (start, passes) in (0..).step_by(8).zip(passes.chunks(8)) {
                if passes.iter().fold(0, |any, passes| any | passes) != 0 {
                    for (row, &passes) in (start..).zip(passes) {
                        all[kept] = all[row];
                        kept += usize::from(passes != 0);
                    }
                }
            }
            unknowns.truncate(kept);
        }
        let [first, .., last] = match unknowns[..] {
            [] => return Ok(()),
            [only] => [only; 2],
            [first, .., last] => [first, last],
        };
        let values = &mut self.values[..unknowns.len()];
        values.fill(0);
        if self.is_linear[block.place] {
            for (start, stride, is_odd) in block.lines(first, last).ok_or(Stop::Unknown)? {
                for (sum, unknown) in values.iter_mut().zip(&*unknowns) {
                    add(
                        sum,
                        block
                            .cells
                            .get(start.wrapping_add_signed((unknown - first) as isize * stride)),
                        is_odd,
                    );
                }
            }
        } else {
            block.add_columns(unknowns, values).ok_or(Stop::Unknown)?;
        }
        self.steps += 2 * values.len() as u64;
        block.give(values, |row| unknowns[row], reader)?;
        unknowns.clear();
        Ok(())
    }
}

/// Adds a part's value to a nim-sum. Equal parts cancel in pairs, but must still be solved.
#[inline(always)]
fn add(sum: &mut u32, value: u32, is_odd: bool) {
    *sum = (*sum ^ if is_odd { value } else { 0 }) | ((*sum | value) & UNSOLVED);
}

impl Block<'_> {
    /// For each part that is left: its cell for the unknown `first`, the step to the next, and
    /// whether its count is odd.
    fn lines(&mut self, first: i64, last: i64) -> Option<SmallVec<[(usize, isize, bool); 3]>> {
        let mut lines = SmallVec::new();
        for part in &self.rule.parts {
            let count = part
                .count
                .as_ref()
                .map_or(Ok(1), |count| count.value(&self.variables))
                .ok()?;
            if count > 0 {
                let start = self.cell(part, first)?;
                let stride = if first < last {
                    (self.cell(part, last)? as i64 - start as i64) / (last - first)
                } else {
                    0
                };
                lines.push((start, stride as isize, count % 2 == 1));
            }
        }
        Some(lines)
    }

    #[inline]
    fn cell(&mut self, part: &Part, unknown: i64) -> Option<usize> {
        self.variables[self.x] = unknown;
        let mut terms = part
            .numbers
            .iter()
            .zip(&self.grid.sides)
            .zip(&self.grid.strides);
        terms.try_fold(0, |cell, ((number, &side), stride)| {
            let number = number.value(&self.variables).ok()? as u64;
            (number < side).then(|| cell + (number * stride) as usize)
        })
    }

    fn add_columns(&mut self, unknowns: &[i64], sums: &mut [u32]) -> Option<()> {
        for part in &self.rule.parts {
            let mut cells = SmallVec::<[u64; 8]>::from_elem(0, unknowns.len());
            for ((number, &side), stride) in part
                .numbers
                .iter()
                .zip(&self.grid.sides)
                .zip(&self.grid.strides)
            {
                let column = number.column(self.x, unknowns, &mut self.variables)?;
                for (row, cell) in cells.iter_mut().enumerate() {
                    *cell += Some(column.get(row) as u64).filter(|&number| number < side)? * stride;
                }
            }
            let counts = part.count.as_ref().map_or(Some(Column::Same(1)), |count| {
                count.column(self.x, unknowns, &mut self.variables)
            })?;
            for (row, (sum, cell)) in sums.iter_mut().zip(cells).enumerate() {
                add(sum, self.cells.get(cell as usize), counts.get(row) % 2 == 1);
            }
        }
        Some(())
    }

    #[inline]
    fn give(
        &self,
        values: &[u32],
        unknown: impl Fn(usize) -> i64,
        reader: &mut impl Reader,
    ) -> Result<(), Stop> {
        if values.iter().fold(0, |all, value| all | value) >= UNSOLVED {
            return Err(Stop::Unknown);
        }
        let choice = |row| {
            let mut variables = self.variables;
            variables[self.x] = unknown(row);
            variables
        };
        reader
            .take(self.place, values, choice)
            .then_some(())
            .ok_or(Stop::Enough)
    }
}
