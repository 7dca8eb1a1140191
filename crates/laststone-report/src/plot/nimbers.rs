//! Pictures of the nim-values of single heaps.

use laststone_base::units::Grouped;
use laststone_host::{Error, Sequence};

use super::Study;
use super::bins::{Bins, Parts};
use super::board::{self, MAX_SIDE, Square};
use super::chart::{Axis, Chart};
use super::page::Figure;
use super::shading::{Legend, ValueScale, of_shares};
use crate::Result;

/// The most heaps that are numbered, unless `--fold` lays out more, and the most that each get a dot.
const NUMBERED: u64 = 301;
const DOTS: u64 = 10_001;
/// The most cells across and up. The values of Grundy's game keep a row each up to heap 10^6.
const COLUMNS: u64 = 100;
const ROWS: u64 = 256;

impl Study<'_> {
    pub fn nimbers(&mut self, fold: Option<u64>) -> Result<Figure> {
        let period = self.period(Sequence::Nimbers);
        let numbered = self.numbered_fold(fold, period, NUMBERED);
        if numbered.is_none() && fold.is_some() {
            return Err(Error::bad_input(format_args!(
                "nim-values are folded only in a grid of up to {MAX_SIDE} by {MAX_SIDE} heaps"
            )));
        } else if self.last >= DOTS {
            return self.binned(period);
        }
        let mut points = Vec::new();
        let largest = self.each_nimber(|heap, nimber| points.push([heap, nimber]))?;
        let Some(fold) = numbered else {
            self.notes.push("Each dot is one heap.".into());
            let chart = self.nimber_chart(largest, 1).dots(&points);
            return Ok(chart.figure(Legend::default()));
        };
        let (scale, mut squares) = (ValueScale::new(largest), vec![None; self.last as usize + 1]);
        for [heap, nimber] in points {
            let square = Square::new(scale.colour(nimber), nimber);
            squares[heap as usize].insert(square).heap = Some(heap);
        }
        let legend = scale.legend("Each square shows a heap, and its nim-value in bold:".into());
        Ok(board::of_heaps(squares, fold, legend))
    }

    /// Gives `each` every heap and its nim-value, and notes the largest.
    fn each_nimber(&mut self, mut each: impl FnMut(u64, u64)) -> Result<u64> {
        let (mut progress, mut largest, mut first_at) = (self.progress(self.last), 0, 0);
        self.engine.nimbers(&self.span, |heap, nimber| {
            progress.reach(heap);
            each(heap, nimber);
            if nimber > largest {
                (largest, first_at) = (nimber, heap);
            }
            Ok::<_, Error>(())
        })?;
        let [value, heap] = [largest, first_at].map(Grouped);
        (self.notes).push(format!("The largest is {value}, first at heap {heap}."));
        Ok(largest)
    }

    fn binned(&mut self, period: Option<u64>) -> Result<Figure> {
        // Columns that cut a period short would show stripes that are not in the game.
        let unit = period.filter(|&period| period <= self.last / COLUMNS);
        let columns = Parts::new(self.last, COLUMNS, unit.unwrap_or(1));
        let mut bins = Bins::new(columns, Parts::new(0, 1, 1));
        let largest = self.each_nimber(|heap, nimber| {
            if nimber > bins.y.last {
                bins.grow_to(nimber, ROWS);
            }
            bins.add([heap, nimber], 1);
        })?;

        let shares = bins.filled(|[from, to], heaps| heaps as f64 / (to[0] - from[0] + 1) as f64);
        let values = match bins.y.size {
            1 => "with each value".into(),
            size => format!("in each band of {} values", Grouped(size)),
        };
        let heaps = Grouped(columns.size);
        let heading = format!("Share of heaps {values}, in columns of {heaps} heaps:");
        let (blocks, legend) = of_shares(shares, heading);
        let chart = self.nimber_chart(largest, bins.y.count);
        Ok(chart.blocks(blocks).figure(legend))
    }

    fn nimber_chart(&self, largest: u64, rows: u64) -> Chart {
        let height = (largest.clamp(1, 11) as i64 + 1) * 40;
        let up = Axis::new("nim-value", largest, height, rows);
        Chart::new(Axis::new("heap", self.last, 720, 1), up)
    }
}
