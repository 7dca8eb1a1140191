//! A cell for each position of a grid, filled in order.

use std::ops::Range;

use laststone_base::{Meter, Of, Resources, Result};

use crate::cells::{Cell, Cells, LOSS, UNSOLVED, copy, with_cells};
use crate::code::LANES;
use crate::grid::FIRST;
use crate::mark::Marks;
use crate::rays::Rays;
use crate::scan::{Scanner, scanning};

/// Roughly the steps of a plan. So little work is not worth a choice of method.
pub const PLANNING: u64 = 200_000;
/// The steps between two looks at the budget.
const BATCH: u64 = 1 << 21;

pub struct Table {
    pub cells: Cells,
    marks: Marks,
    /// The cells before this have been tried. One that needed a later cell is left to the search.
    pub next: u64,
}

impl Table {
    pub fn new(cells: Cells, next: u64, of: Of, resources: &Resources) -> Result<Self> {
        let marks = Marks::new(of, cells.len(), resources)?;
        Ok(Self { cells, marks, next })
    }

    /// A table that is solved already.
    pub fn of_rays(rays: &Rays, of: Of, resources: &Resources) -> Result<Self> {
        let end = rays.grid.end;
        if of != Of::Nimbers {
            return Self::new(Cells::Bits(rays.losses(resources)?), end, of, resources);
        }
        let mut table = Self::new(Cells::unsolved(end, resources)?, end, of, resources)?;
        table.allow(rays.largest(), resources)?;
        with_cells!(&mut table.cells, cells => rays.nimbers(cells, resources)?, _ => {});
        Ok(table)
    }

    /// Adds cells up to `end`, and tells whether it could.
    pub fn extend(&mut self, end: u64, resources: &Resources) -> bool {
        with_cells!(&mut self.cells, cells => cells.grow(end, Cell::new(UNSOLVED), resources).is_ok(), _ => false)
    }

    /// Makes room for the values up to `largest`.
    fn allow(&mut self, largest: u64, resources: &Resources) -> Result<()> {
        let end = (largest + 1).next_power_of_two();
        if end > self.marks.end {
            self.cells.widen(end, resources)?;
            self.marks.allow(end, self.cells.len(), resources)?;
        }
        Ok(())
    }

    pub fn set(&mut self, cell: u64, code: u32, resources: &Resources) -> Result<()> {
        self.allow((code - LOSS).into(), resources)?;
        with_cells!(&mut self.cells, cells => cells[cell as usize] = Cell::new(code), _ => {});
        Ok(())
    }

    /// Solves those of at most [`LANES`] cells whose moves all leave solved ones.
    pub fn solve(&mut self, scanner: &mut Scanner, block: Range<u64>, meter: &Meter) -> Result<()> {
        let (mut start, end, root) = (block.start as usize, block.end as usize, &*scanner.root);
        // The first positions go through all their moves, so that a slip in the rules is met.
        let stops_early = self.marks.of != Of::Nimbers
            && scanner.course.is_ordered
            && block.start >= FIRST + LANES as u64;
        while start < end {
            let (large, steps) = scanning!(scanner, meter.left(), |scan| {
                scan.load(root, start as u64, end - start);
                with_cells!(&mut self.cells, cells => {
                    self.marks.solve(scan, root, cells, start..end, stops_early, meter.resources())
                }, _ => None)
            });
            meter.spend(steps + 2 * (end - start) as u64)?;
            let Some((cell, code)) = large else { break };
            self.set(cell as u64, code, meter.resources())?;
            start = cell + 1;
        }
        Ok(())
    }

    /// Tries the cells as far as the cell `last` needs, or else all of them.
    pub fn fill(&mut self, scanner: &mut Scanner, last: Option<u64>, meter: &Meter) -> Result<()> {
        let end = match last {
            Some(last) if last > self.next + PLANNING => {
                scanner.grid.end_of_moves(&scanner.course, last)
            }
            Some(last) => last + 1,
            None => scanner.grid.end,
        };
        let (mut task, mut last_look) = (None, (self.next, meter.spent()));
        while self.next < end {
            let block = self.next..scanner.grid.end.min(self.next + LANES as u64);
            self.solve(scanner, block.clone(), meter)?;
            self.next = block.end;
            let (cells, steps) = (self.next - last_look.0, meter.spent() - last_look.1);
            if steps > BATCH {
                // Later cells seldom cost much less than these.
                let left = end.saturating_sub(self.next);
                meter.afford((steps / cells / 2).saturating_mul(left))?;
                task.get_or_insert_with(|| meter.resources().task("solving", left + cells))
                    .advance(cells);
                last_look = (self.next, meter.spent());
            }
        }
        Ok(())
    }

    /// [`Reader::losses`](crate::scan::Reader::losses), in a table of outcomes.
    pub fn losses(&mut self, span: Range<usize>, resources: &Resources) -> Option<&[Range<usize>]> {
        match (&self.cells, self.marks.of) {
            (Cells::Bytes(cells), Of::Outcomes | Of::Misere) => {
                self.marks.losses.among(span, cells, resources)
            }
            _ => None,
        }
    }

    /// Copies the codes of the cells from `start` on, which are `stride` apart.
    pub fn read(&self, start: u64, stride: i64, codes: &mut [u32]) {
        match (&self.cells, stride) {
            (Cells::Bytes(cells), 1) => copy(codes, &cells[start as usize..]),
            (Cells::Shorts(cells), 1) => copy(codes, &cells[start as usize..]),
            _ => {
                for (at, code) in (0..).zip(codes) {
                    *code = self.cells.get(start.wrapping_add_signed(stride * at));
                }
            }
        }
    }
}
