//! The table that some positions need, and what it would cost.

use std::sync::Arc;

use laststone_base::{Meter, Of, Result};
use laststone_rules::expression::interval::Interval;

use crate::cells::{Cells, SMALL};
use crate::code::LANES;
use crate::course::Course;
use crate::grid::{FIRST, Grid};
use crate::lower::Stage;
use crate::machine::Lane;
use crate::rays::Rays;
use crate::scan::{FIRST_BATCH, Scan, Scanner, scanning};
use crate::table::Table;

/// A table has no loop of so few takes.
const FEW: usize = 32;
/// The cells whose cost is taken for that of all.
const SAMPLES: u64 = 24;

pub struct Plan {
    /// `None` if the cells are too many to number.
    pub scanner: Option<Scanner>,
    rays: Option<Rays>,
    pub bytes: u64,
    pub steps: u64,
}

impl Plan {
    /// The lines of rays make nim-values quicker, if there is `room` for them.
    pub fn new(course: &Arc<Course>, of: Of, asked: &[Interval], room: u64) -> Self {
        let rays = Rays::new(&course.game, of, asked);
        let rays = rays.filter(|rays| of != Of::Nimbers || rays.cost().0 <= room);
        let grid = match &rays {
            Some(rays) => Some(rays.grid.clone()),
            None => Grid::around(course, asked),
        };
        let mut scanner = grid.map(|grid| Scanner::new(course, grid, FEW));
        let (bytes, steps) = match (&mut scanner, &rays) {
            (None, _) => (u64::MAX, u64::MAX),
            (_, Some(rays)) => rays.cost(),
            (Some(scanner), None) => cost(scanner, of),
        };
        Self {
            scanner,
            rays,
            bytes,
            steps,
        }
    }

    /// Its table, for which the `grid` is that of its scanner.
    pub fn table(&self, grid: &Grid, of: Of, meter: &Meter) -> Result<Table> {
        let Some(rays) = &self.rays else {
            let cells = Cells::unsolved(grid.end, meter.resources())?;
            return Table::new(cells, FIRST, of, meter.resources());
        };
        meter.spend(self.steps)?;
        Table::of_rays(rays, of, meter.resources())
    }
}

/// The bytes and the steps of a table that is filled by `scanner`.
fn cost(scanner: &mut Scanner, of: Of) -> (u64, u64) {
    let (root, len) = (&*scanner.root, scanner.grid.end - FIRST);
    let has_few_moves = root.loops.is_empty() && root.moves.len() < SMALL as usize;
    let is_wide = of == Of::Nimbers && !has_few_moves;
    let stops = of != Of::Nimbers && scanner.course.is_ordered;
    let (mut each, _) = scanning!(scanner, u64::MAX, |scan| sampled(scan, root, len, stops));
    // Without an order, the search solves the cells one at a time.
    if !scanner.course.is_ordered {
        each = 1.5 * each + 20.0;
    }
    let bytes = if is_wide { 2 * len } else { len };
    (bytes, (each * len as f64) as u64)
}

/// The steps of an average cell, among `len`.
fn sampled<L: Lane>(scan: &mut Scan<L>, root: &Stage, len: u64, stops_early: bool) -> f64 {
    // Multiples of the golden ratio spread evenly along every axis.
    for (at, lane) in (1..=SAMPLES).zip(scan.machine.input(root.id)) {
        let part = u128::from(at.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * u128::from(len);
        *lane = L::new((FIRST + (part >> 64) as u64) as i64);
    }
    scan.run(root, SAMPLES as usize);
    let each = (0..SAMPLES as usize).map(|lane| steps(scan, root, lane, stops_early));
    2.0 + each.sum::<f64>() / SAMPLES as f64
}

/// The steps of one `lane` of a stage that has been run.
fn steps<L: Lane>(scan: &mut Scan<L>, stage: &Stage, lane: usize, stops_early: bool) -> f64 {
    let mut sum =
        scan.machine.steps(stage.id, LANES) as f64 / LANES as f64 + stage.moves.len() as f64 / 2.0;
    scan.machine.lanes[stage.id] = lane;
    for own in &stage.loops {
        let (first, count) = (scan.machine.get(own.first), scan.machine.get(own.count));
        let before = scan.steps;
        sum += 2.0;
        if count <= 0 {
            continue;
        }
        let (runs, is_exact) = scan.narrowed(own, first, first + (count - 1));
        let Some(&(low, high)) = runs.0.get(runs.0.len() / 2) else {
            continue;
        };
        let mut count = runs.count() as f64;
        if stops_early {
            // Most positions soon find a winning move. The table looks again as it fills.
            count = count.min(4.0 * FIRST_BATCH as f64);
        }
        sum += (scan.steps - before) as f64;
        sum += match own.lines[..] {
            [line] if is_exact && scan.line(line, 0).stride.abs() == 1 => {
                count.min(10.0 * runs.0.len() as f64)
            }
            [_] if is_exact => count.min(20.0 * runs.0.len() as f64 + count / 16.0),
            [_, ..] if is_exact => count,
            _ => {
                scan.machine.input(own.body.id)[0] = L::new(low.midpoint(high));
                scan.run(&own.body, 1);
                scan.machine.steps(own.body.id, 1) as f64
                    + count * steps(scan, &own.body, 0, stops_early)
            }
        };
    }
    sum
}
