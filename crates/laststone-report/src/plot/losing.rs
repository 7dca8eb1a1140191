//! Pictures of the heaps that lose.

use laststone_host::Error;
use laststone_host::Heap;
use laststone_host::{Sequence, Sum};

use super::bins::{Bins, Parts};
use super::board::{self, Square};
use super::chart::{Axis, Block, Chart, Scale};
use super::colours::{LOSES, RULE};
use super::page::{Figure, Legend, Page};
use super::shading;
use super::study::{MAX_FOLD, MAX_HEAPS, Study};
use crate::Result;
use crate::words::grouped;

/// The most heaps that are numbered, unless `--fold` lays out more.
const NUMBERED: u64 = 1_001;
/// The most rows that are drawn one by one, and the most bands of rows that are drawn otherwise.
const ROWS: u64 = 240;
const BANDS: u64 = 60;
/// The most heaps in rows that are drawn one by one, which bounds the size of the file.
const CELLS: u64 = 14_400;
/// If a column has no more losing heaps than this on average, each is drawn, however long the range.
const SPARSE: u64 = 16;
/// Above this product of heaps and runs of moves, the work may pass the default budget.
const COSTLY: u64 = 1 << 45;
/// The most points on a curve, and the most that have their heaps written beside them.
const POINTS: u64 = 400;
const LABELLED: usize = 32;

impl Study<'_> {
    pub fn losing_heaps(&mut self, fold: Option<u64>) -> Result<Page> {
        let is_openings = self.setup.game.multiplier().is_some() && self.setup.last_take.is_none();
        if is_openings && fold.is_none() && self.last >= NUMBERED {
            return self.openings();
        }
        self.check_range()?;
        let period = self.short_period(Sequence::Outcomes);
        if period.is_none() {
            self.check_cost()?;
        }
        let (figure, legend) = match self.numbered_fold(fold, period, NUMBERED) {
            Some(fold) => self.numbered_outcomes(fold)?,
            None => {
                let period = period.filter(|period| (2..=MAX_FOLD).contains(period));
                self.folded(fold.or(period).unwrap_or_else(|| self.wide_fold()))?
            }
        };
        Ok(self.page("Losing heaps", figure, legend))
    }

    /// A listing flows until the budget runs out, but a count that would pass it is refused at once.
    /// Counting doubles the work, so only a set that is large enough to be refused is counted.
    fn check_cost(&mut self) -> Result<()> {
        if self.setup.game.is_finite_set() {
            let runs = Sum::new(self.setup.game.clone(), [self.last])?
                .moves()
                .count();
            if (runs as u64).saturating_mul(self.last) > COSTLY {
                self.engine.count_losing(&self.span(0)?)?;
            }
        }
        Ok(())
    }

    /// A width with the divisors that tend to show a pattern.
    fn wide_fold(&self) -> u64 {
        let is_squares = self.setup.game == laststone::Moves::Squares.into();
        if is_squares { 5 * 13 } else { 60 }
    }

    /// Gives `each` every losing heap, and notes how many there are.
    fn each_losing(&mut self, mut each: impl FnMut(u64)) -> Result<u64> {
        let (mut progress, mut count, mut latest) = (self.progress(self.last), 0, 0);
        self.engine.losing(&self.span(0)?, |heap| {
            progress.reach(heap);
            each(heap);
            (count, latest) = (count + 1, heap);
            Ok::<_, Error>(())
        })?;
        self.note_losing(count, "heap");
        // A mark at the edge of a long, empty chart is easy to miss.
        if count > 0 && latest < self.last / 2 {
            self.note(format!("None is above {}.", grouped(latest)));
        }
        Ok(count)
    }

    fn numbered_outcomes(&mut self, fold: u64) -> Result<(Figure, Legend)> {
        let mut squares = Vec::from_iter((0..=self.last).map(|heap| Square {
            colour: shading::of_outcome(false),
            label: heap.to_string(),
            heap: None,
        }));
        self.each_losing(|heap| squares[heap as usize].colour = LOSES)?;
        let span = self.span(0)?;
        for (heap, square) in (0..).zip(&mut squares) {
            if !span.includes(
                &Vec::from_iter(span.position(heap).iter().map(Heap::saturated)),
                heap,
            )? {
                *square = Square::absent();
            }
        }
        Ok((board::of_heaps(squares, fold), shading::outcome_legend()))
    }

    /// Rows of `fold` heaps, which are joined into bands if there are too many to see.
    fn folded(&mut self, fold: u64) -> Result<(Figure, Legend)> {
        let (last, last_row, last_column) = (self.last, self.last / fold, self.last.min(fold - 1));
        let shows_rows = last_row < ROWS.min(CELLS / fold);
        let bands = Parts::new(last_row, if shows_rows { ROWS } else { BANDS }, 1);
        let mut bins = Bins::new(Parts::new(last_column, fold, 1), bands);
        let (mut first_few, few) = (Vec::new(), SPARSE * fold);
        let count = self.each_losing(|heap| {
            let point = [heap % fold, heap / fold];
            bins.add(point, 1);
            if (first_few.len() as u64) < few {
                first_few.push(point);
            }
        })?;

        let shares = bins.shares(|block, losing| {
            // The last row may stop before this column.
            let end = (*block.y.end()).min((last - block.x.start()) / fold);
            losing as f64 / (end - block.y.start() + 1) as f64
        });
        let (mut blocks, mut legend) = if shares.clone().all(|(share, _)| share == 1.0) {
            let blocks = shares.map(|(_, block)| (block, LOSES));
            (blocks.collect(), shading::outcome_legend())
        } else if count <= few {
            let blocks = first_few.into_iter().map(|point| (point.into(), LOSES));
            (blocks.collect(), shading::outcome_legend())
        } else {
            let rows = grouped(bands.size);
            let heading = format!("Share of heaps that lose, in bands of {rows} rows:");
            let (blocks, legend) = shading::of_shares(shares, heading);
            (Vec::from_iter(blocks), legend)
        };
        if shows_rows && last % fold < last_column {
            let (x, y) = (last % fold + 1..=last_column, last_row..=last_row);
            blocks.push((Block { x, y }, RULE));
            legend.keys.push((RULE, "past the range".into()));
        }

        let across = Axis::new(format!("heap mod {fold}"), last_column, 720, Scale::Linear);
        let height = (bands.count as i64 * 24).clamp(48, 480);
        let down = Axis::new("heap", last_row, height, Scale::Rows { fold });
        let chart = Chart::new(across.fitted(last_column + 1), down.fitted(bands.count));
        Ok((chart.blocks(blocks).figure(), legend))
    }

    /// The losing openings of the k-multiple game are too few to fold, and grow geometrically.
    fn openings(&mut self) -> Result<Page> {
        // Heap 0 has no place on a logarithmic scale.
        let span = self.span(1)?;
        let count = self.engine.count_losing(&span)?.to_u64();
        let count = count.filter(|&count| count <= MAX_HEAPS);
        let count = count.ok_or_else(|| Error::limit("a plot shows 2^30 losing heaps at most"))?;
        let (stride, mut progress) = (count.div_ceil(POINTS), self.progress(count));
        let (mut points, mut rank, mut next) = (Vec::new(), 0, 1);
        self.engine.losing(&span, |offset| {
            rank += 1;
            progress.reach(rank);
            if rank == next {
                points.push([rank, offset + 1]);
                next = count.min(next + stride);
            }
            Ok::<_, Error>(())
        })?;

        self.note_losing(count, "opening");
        if stride > 1 {
            self.note(format!("One in {} is drawn.", grouped(stride)));
        }
        let across = Axis::new("rank among the losing openings", count, 720, Scale::Linear);
        let up = Axis::new("stones (logarithmic)", self.last, 480, Scale::Logarithmic);
        let mut chart = Chart::new(across, up).dots(&points);
        if points.len() <= LABELLED {
            let label = |chart: Chart, &point: &[u64; 2]| chart.label(point, grouped(point[1]));
            chart = points.iter().fold(chart, label);
        }
        Ok(self.page("Losing openings", chart.figure(), Legend::default()))
    }
}
