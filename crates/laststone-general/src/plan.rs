//! The table that some positions need, and what it would cost.

use std::sync::Arc;

use laststone_base::{Meter, Of, Result};
use laststone_rules::Pile;
use laststone_rules::expression::interval::Interval;

use crate::cells::{Cells, SMALL};
use crate::code::LANES;
use crate::course::{Course, Measure};
use crate::grid::{FIRST, Grid};
use crate::lower::Stage;
use crate::machine::Lane;
use crate::rays;
use crate::scan::{FIRST_BATCH, Scan, Scanner, scanning};
use crate::table::Table;

/// A table has no loop of so few takes.
const FEW: usize = 32;
/// The cells whose cost is taken for that of all.
const SAMPLES: u64 = 24;

pub struct Plan {
    /// `None` if the cells are too many to number.
    pub scanner: Option<Scanner>,
    rays: Option<Vec<Pile>>,
    pub bytes: u64,
    pub steps: u64,
}

impl Plan {
    pub fn new(course: &Arc<Course>, of: Of, asked: &[Interval]) -> Self {
        let rays = rays::steps(&course.game).filter(|_| of != Of::Nimbers);
        let grid = match rays {
            Some(_) => whole_words(asked),
            None => Grid::around(course, asked),
        };
        let mut scanner = grid.map(|grid| Scanner::new(course, grid, FEW));
        let (bytes, steps) = match (&mut scanner, &rays) {
            (None, _) => (u64::MAX, u64::MAX),
            (Some(scanner), Some(rays)) => rays::cost(rays, &scanner.grid),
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
        let cells = match &self.rays {
            Some(steps) => {
                meter.spend(self.steps)?;
                Cells::Bits(rays::losses(steps, grid, of, meter.resources())?)
            }
            None => Cells::unsolved(grid.end, meter.resources())?,
        };
        Table::new(cells, grid.end, of, meter.resources())
    }
}

/// The grid that [`rays::losses`] needs.
fn whole_words(asked: &[Interval]) -> Option<Grid> {
    let mut bounds = Vec::from_iter(asked.iter().map(|own| Interval::new(0, own.high)));
    bounds.last_mut()?.high |= 63;
    let order = Vec::from_iter((0..asked.len()).map(|place| Measure::of(place, false)));
    Grid::new(bounds, &order, i64::MAX)
}

/// The bytes and the steps of a table that is filled by `scanner`.
fn cost(scanner: &mut Scanner, of: Of) -> (u64, u64) {
    let (root, len) = (&*scanner.root, scanner.grid.end - FIRST);
    let has_few_moves = root.loops.is_empty() && root.moves.len() < SMALL as usize;
    let width = if of != Of::Nimbers || has_few_moves {
        1
    } else {
        2
    };
    let stops = of != Of::Nimbers && scanner.course.is_ordered;
    let (mut each, _) = scanning!(scanner, u64::MAX, |scan| sampled(scan, root, len, stops));
    // Without an order, the search solves the cells one at a time.
    if !scanner.course.is_ordered {
        each = 1.5 * each + 20.0;
    }
    (width * len, (each * len as f64) as u64)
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
