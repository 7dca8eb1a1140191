//! Goes through the lowered moves of a position, and hands the cells that they leave to a reader.

use std::ops::Range;
use std::sync::Arc;

use either::Either;
use laststone_rules::Variables;
use laststone_rules::expression::Runs;
use smallvec::SmallVec;

use crate::code::{LANES, Place};
use crate::course::Course;
use crate::grid::Grid;
use crate::lower::{Fixed, Loop, Stage, lower};
use crate::machine::{Lane, Machine};

/// A reader that may stop early gets so many takes at first, and then twice as many each time.
pub const FIRST_BATCH: usize = 16;
/// Fewer takes than this are tested sooner than narrowed.
const NARROWED: u64 = 192;

/// A game, lowered for the positions of one grid.
#[derive(Clone)]
pub struct Scanner {
    pub course: Arc<Course>,
    pub grid: Grid,
    pub root: Arc<Stage>,
    pub machine: Either<Machine<i32>, Machine<i64>>,
}

/// Evenly spaced cells.
#[derive(Clone, Copy)]
pub struct Line {
    pub start: i64,
    pub stride: i64,
}

/// One move in each of some lanes.
pub struct Block<'a, L> {
    machine: &'a Machine<L>,
    stage: usize,
    pub fixed: &'a Fixed,
    pub lanes: Range<usize>,
}

/// What is done with a position's moves.
pub trait Reader {
    /// Whether it wants the largest takes first, which leave the least to search.
    const DESCENDS: bool = true;

    fn first_batch(&self) -> usize {
        FIRST_BATCH
    }

    fn has_enough(&self) -> bool;

    fn take<L: Lane>(&mut self, block: Block<L>);

    /// Takes `count` legal moves as a line for each part, and tells the steps. It may decline.
    fn take_lines(&mut self, _: &[Line], _count: i64) -> Option<u64> {
        None
    }

    /// If it needs no move to a win: the runs of the other cells that meet `span`. It may decline.
    fn losses(&mut self, _span: Range<usize>) -> Option<&[Range<usize>]> {
        None
    }
}

/// A machine at work. It stops once its `steps` pass the `limit`.
pub struct Scan<'a, L> {
    pub machine: &'a mut Machine<L>,
    pub steps: u64,
    pub limit: u64,
}

/// Runs `$code` with a [`Scan`] of `$scanner` that may take `$limit` steps.
macro_rules! scanning {
    ($scanner:expr, $limit:expr, |$scan:ident| $code:expr) => {
        either::for_both!(&mut $scanner.machine, machine => {
            let $scan = &mut crate::scan::Scan { machine, steps: 0, limit: $limit };
            ($code, $scan.steps)
        })
    };
}
pub(crate) use scanning;

impl Scanner {
    /// No loop of at most `few` values is kept.
    pub fn new(course: &Arc<Course>, grid: Grid, few: usize) -> Self {
        let (root, compiled) = lower(course, &grid, few);
        Self {
            course: Arc::clone(course),
            grid,
            root: Arc::new(root),
            machine: compiled.machine(),
        }
    }
}

impl<L: Lane> Block<'_, L> {
    /// The cells that the move in `lane` leaves.
    #[inline]
    pub fn cells(&self, lane: usize) -> impl Iterator<Item = u64> {
        let (values, parts) = (self.machine.values(), self.fixed.parts.iter());
        parts.map(move |part| values[part + lane].get() as u64)
    }

    /// The cells of one part, in all the lanes.
    #[inline]
    pub fn column(&self, part: usize) -> &[L] {
        &self.machine.values()[self.fixed.parts[part]..][self.lanes.clone()]
    }

    pub fn variables(&self, lane: usize) -> Variables {
        let get = |place: Place| match place.stage == self.stage {
            true => self.machine.values()[place.offset + lane].get(),
            false => self.machine.get(place),
        };
        variables(&self.fixed.variables, get)
    }
}

fn variables(places: &[Place], get: impl Fn(Place) -> i64) -> Variables {
    std::array::from_fn(|at| places.get(at).map_or(0, |&place| get(place)))
}

impl Line {
    /// Gives `each` those of the `places` along it that `reader` needs, ascending, until that is
    /// false. It may decline.
    #[inline]
    fn sift(
        self,
        places: Range<i64>,
        reader: &mut impl Reader,
        each: impl FnMut(i64) -> bool,
    ) -> Option<()> {
        let Self { start, stride } = Some(self).filter(|line| line.stride.abs() == 1)?;
        let cell = |place: i64| usize::try_from(start.checked_add(stride * place)?).ok();
        let (a, b) = (cell(places.start)?, cell(places.end - 1)?);
        let (low, end) = (a.min(b), a.max(b) + 1);
        let runs = reader.losses(low..end)?.iter();
        let cells = runs.flat_map(|run| run.start.max(low)..run.end.min(end));
        let mut own = cells.map(|cell| (cell as i64 - start) * stride);
        match stride {
            1 => own.all(each),
            _ => own.rev().all(each),
        };
        Some(())
    }
}

impl<L: Lane> Scan<'_, L> {
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.steps > self.limit
    }

    /// Runs `stage` on the first `len` lanes of its input.
    #[inline]
    pub fn run(&mut self, stage: &Stage, len: usize) {
        self.steps += self.machine.steps(stage.id, len) + (len * stage.moves.len()) as u64 / 2;
        self.machine.run(stage.id, len);
    }

    /// Runs the first stage on `len` cells in a row.
    pub fn load(&mut self, root: &Stage, first: u64, len: usize) {
        self.machine.count(root.id, 0, len, first as i64, 1);
        self.run(root, len);
        self.machine.lanes[root.id] = 0;
    }

    /// Gives `reader` the fixed moves of some `lanes`. Like all that follow, it tells whether to go
    /// on.
    #[inline]
    pub fn fixed(&mut self, stage: &Stage, lanes: Range<usize>, reader: &mut impl Reader) -> bool {
        stage.moves.iter().all(|fixed| {
            reader.take(Block {
                machine: self.machine,
                stage: stage.id,
                fixed,
                lanes: lanes.clone(),
            });
            !reader.has_enough()
        })
    }

    #[inline(always)]
    pub fn loops(&mut self, stage: &Stage, lane: usize, reader: &mut impl Reader) -> bool {
        self.machine.lanes[stage.id] = lane;
        stage.loops.iter().all(|own| self.one_loop(own, reader))
    }

    #[inline(always)]
    pub fn one_loop(&mut self, own: &Loop, reader: &mut impl Reader) -> bool {
        let count = self.machine.get(own.count);
        self.steps += 2;
        if count > 0 && (own.tests > 0 || !self.gives_lines(own, 0, count, reader)) {
            self.takes(own, count, reader);
        }
        !reader.has_enough() && !self.is_spent()
    }

    #[inline]
    pub fn line(&self, [start, stride]: [Place; 2], skipped: i64) -> Line {
        let (start, stride) = (self.machine.get(start), self.machine.get(stride));
        let start = L::new(start.wrapping_add(stride.wrapping_mul(skipped))).get();
        Line { start, stride }
    }

    /// Whether `reader` takes `count` legal moves as lines, after so many are `skipped`.
    #[inline]
    fn gives_lines(
        &mut self,
        own: &Loop,
        skipped: i64,
        count: i64,
        reader: &mut impl Reader,
    ) -> bool {
        let steps = match own.lines[..] {
            [] => None,
            [only] => reader.take_lines(&[self.line(only, skipped)], count),
            _ => {
                let lines = own.lines.iter().map(|&line| self.line(line, skipped));
                reader.take_lines(&SmallVec::<[_; 4]>::from_iter(lines), count)
            }
        };
        steps.map(|steps| self.steps += steps).is_some()
    }

    /// The takes from `low` to `high` that may be legal, and whether they all are.
    pub fn narrowed(&mut self, own: &Loop, low: i64, high: i64) -> (Runs, bool) {
        let (mut runs, mut tests) = (Runs::between(low, high), own.tests);
        for narrowing in &own.narrowings {
            if runs.count() < NARROWED {
                break;
            }
            let mut variables = variables(&own.variables, |place| self.machine.get(place));
            self.steps += narrowing.steps_to_factor(&variables[..own.variables.len()]);
            tests -= usize::from(narrowing.apply(&mut runs, own.variables.len(), &mut variables));
            self.steps += 100 + 5 * runs.0.len() as u64;
        }
        (runs, tests == 0)
    }

    /// Runs the body of a loop on its takes, a batch at a time.
    #[inline(never)]
    fn takes<R: Reader>(&mut self, own: &Loop, count: i64, reader: &mut R) -> bool {
        let (first, mut batch, mut next) = (self.machine.get(own.first), reader.first_batch(), 0);
        while let [line] = own.lines[..]
            && count - next > 2 * FIRST_BATCH as i64
            && (next == 0 || own.narrowings.is_empty())
        {
            let (line, mut len, mut done) = (self.line(line, 0), 0, count);
            let takes = &mut self.machine.input(own.body.id)[..batch];
            let sifted = line.sift(next..count, reader, |place| {
                takes[len] = L::new(first + place);
                len += 1;
                done = if len < takes.len() { count } else { place + 1 };
                len < takes.len()
            });
            if sifted.is_none() {
                break;
            } else if !self.batch(own, len, reader) {
                return false;
            }
            (next, batch) = (done, LANES.min(2 * batch));
        }
        if next == count {
            return true;
        }
        let (mut runs, is_exact) = self.narrowed(own, first + next, first + (count - 1));
        if R::DESCENDS {
            runs.0.reverse();
        }
        let (body, mut len) = (own.body.id, 0);
        for &(low, high) in &runs.0 {
            let (mut next, step) = if R::DESCENDS { (high, -1) } else { (low, 1) };
            let mut left = high - low + 1;
            if left == 1 && len + 1 < batch {
                self.machine.input(body)[len] = L::new(low);
                len += 1;
                continue;
            } else if is_exact && left > 16 && self.gives_lines(own, low - first, left, reader) {
                continue;
            }
            while left > 0 {
                let more = left.min((batch - len) as i64);
                self.machine.count(body, len, more as usize, next, step);
                (len, left) = (len + more as usize, left - more);
                next = next.wrapping_add(step * more);
                if len == batch {
                    if !self.batch(own, len, reader) {
                        return false;
                    }
                    (len, batch) = (0, LANES.min(2 * batch));
                }
            }
        }
        self.batch(own, len, reader)
    }

    #[inline]
    fn batch(&mut self, Loop { body, .. }: &Loop, len: usize, reader: &mut impl Reader) -> bool {
        if len > 0 {
            self.run(body, len);
        }
        self.fixed(body, 0..len, reader)
            && (body.loops.is_empty() || (0..len).all(|lane| self.loops(body, lane, reader)))
            && !self.is_spent()
    }
}
