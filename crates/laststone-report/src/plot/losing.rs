//! Pictures of the heaps that lose.

use laststone_base::units::Grouped;
use laststone_host::{Error, Heap, Sequence, Sum};

use super::bins::{Bins, Parts};
use super::board::{self, Square};
use super::chart::{Axis, Chart, Scale};
use super::page::Figure;
use super::shading::{LOSES, Legend, RULE, WHITE, of_shares, outcome_legend};
use super::{MAX_FOLD, MAX_HEAPS, Study};
use crate::Result;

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
    pub fn losing_heaps(&mut self, fold: Option<u64>) -> Result<Figure> {
        let (period, game) = (self.period(Sequence::Outcomes), &self.setup.game);
        // A listing flows until the budget runs out, but a count that would pass it is refused at
        // once. Counting doubles the work, so only a set that is large enough to be refused is counted.
        if period.is_none() && game.is_finite_set() {
            let runs = Sum::new(game.clone(), [self.last])?.moves().count();
            if (runs as u64).saturating_mul(self.last) > COSTLY {
                self.engine.count_losing(&self.span)?;
            }
        }
        if let Some(fold) = self.numbered_fold(fold, period, NUMBERED) {
            return self.numbered_outcomes(fold);
        }
        // These widths have the divisors that tend to show a pattern.
        let is_squares = *game == laststone::Moves::Squares.into();
        let fold = fold.or(period.filter(|period| (2..=MAX_FOLD).contains(period)));
        self.folded(fold.unwrap_or(if is_squares { 5 * 13 } else { 60 }))
    }

    /// Gives `each` every losing heap, and notes how many there are.
    fn each_losing(&mut self, mut each: impl FnMut(u64)) -> Result<u64> {
        let (mut progress, mut count, mut latest) = (self.progress(self.last), 0, 0);
        self.engine.losing(&self.span, |heap| {
            progress.reach(heap);
            each(heap);
            (count, latest) = (count + 1, heap);
            Ok::<_, Error>(())
        })?;
        self.note_losing(count, "heap");
        // A mark at the edge of a long, empty chart is easy to miss.
        let is_early = count > 0 && latest < self.last / 2;
        (self.notes).extend(is_early.then(|| format!("None is above {}.", Grouped(latest))));
        Ok(count)
    }

    fn numbered_outcomes(&mut self, fold: u64) -> Result<Figure> {
        let mut squares = Vec::new();
        for heap in 0..=self.last {
            let position = Vec::from_iter(self.span.position(heap).iter().map(Heap::saturated));
            squares.push((self.span.includes(&position, heap)?).then(|| Square::new(WHITE, heap)));
        }
        self.each_losing(|heap| squares[heap as usize] = Some(Square::new(LOSES, heap)))?;
        Ok(board::of_heaps(squares, fold, outcome_legend()))
    }

    /// Rows of `fold` heaps, which are joined into bands if there are too many to see.
    fn folded(&mut self, fold: u64) -> Result<Figure> {
        let (last, last_row, last_column) = (self.last, self.last / fold, self.last.min(fold - 1));
        let shows_rows = last_row < ROWS.min(CELLS / fold);
        let bands = Parts::new(last_row, if shows_rows { ROWS } else { BANDS }, 1);
        let mut bins = Bins::new(Parts::new(last_column, fold, 1), bands);
        let (mut first_few, few) = (Vec::new(), SPARSE * fold);
        let count = self.each_losing(|heap| {
            let point = [heap % fold, heap / fold];
            bins.add(point, 1);
            if (first_few.len() as u64) < few {
                first_few.push(([point; 2], LOSES));
            }
        })?;

        // The last row may stop before a column.
        let shares = bins.filled(|[[x, top], [_, bottom]], losing| {
            losing as f64 / (bottom.min((last - x) / fold) - top + 1) as f64
        });
        let (mut blocks, mut legend) = (first_few, outcome_legend());
        if shares.iter().all(|(_, share)| *share == 1.0) {
            blocks = bins.filled(|_, _| LOSES);
        } else if count > few {
            let rows = Grouped(bands.size);
            let heading = format!("Share of heaps that lose, in bands of {rows} rows:");
            (blocks, legend) = of_shares(shares, heading);
        }
        if shows_rows && last % fold < last_column {
            blocks.push(([[last % fold + 1, last_row], [last_column, last_row]], RULE));
            legend.keys.push((RULE, "past the range".into()));
        }

        let (title, height) = (format!("heap mod {fold}"), bands.count as i64 * 24);
        let across = Axis::new(&title, last_column, 720, last_column + 1);
        let mut down = Axis::new("heap", last_row, height.clamp(48, 480), bands.count);
        down.scale = Scale::Rows(fold);
        Ok(Chart::new(across, down).blocks(blocks).figure(legend))
    }

    /// The losing openings of the k-multiple game are too few to fold, and grow geometrically.
    pub fn has_openings(&self, fold: Option<u64>) -> bool {
        let is_openings = self.setup.game.multiplier().is_some() && self.setup.last_take.is_none();
        is_openings && fold.is_none() && self.last >= NUMBERED
    }

    pub fn openings(&mut self) -> Result<Figure> {
        // Heap 0 has no place on a logarithmic scale.
        let span = self.span.between(1, self.last);
        let count = self.engine.count_losing(&span)?.saturated();
        if count > MAX_HEAPS {
            return Err(Error::limit("a plot shows 2^30 losing heaps at most"));
        }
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
        (self.notes).extend((stride > 1).then(|| format!("One in {} is drawn.", Grouped(stride))));
        let across = Axis::new("rank among the losing openings", count, 720, 1);
        let mut up = Axis::new("stones (logarithmic)", self.last, 480, 1);
        up.scale = Scale::Logarithmic;
        let mut chart = Chart::new(across, up).dots(&points);
        for &point in points.iter().filter(|_| points.len() <= LABELLED) {
            chart = chart.label(point, Grouped(point[1]));
        }
        Ok(chart.figure(Legend::default()))
    }
}
