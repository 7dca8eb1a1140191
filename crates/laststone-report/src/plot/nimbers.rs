//! Pictures of the nim-values of single heaps.

use laststone_host::Error;
use laststone_host::Sequence;

use super::bins::{Bins, Parts, length};
use super::board::{self, MAX_SIDE, Square};
use super::chart::{Axis, Block, Chart, Scale};
use super::page::{Figure, Legend, Page};
use super::shading::{self, ValueScale};
use super::study::Study;
use crate::Result;
use crate::words::grouped;

/// The most heaps that are numbered, unless `--fold` lays out more, and the most that each get a dot.
const NUMBERED: u64 = 301;
const DOTS: u64 = 10_001;
/// The most cells across and up. The values of Grundy's game keep a row each up to heap 10^6.
const COLUMNS: u64 = 100;
const ROWS: u64 = 256;

impl Study<'_> {
    pub fn nimbers(&mut self, fold: Option<u64>) -> Result<Page> {
        self.check_range()?;
        let period = self.short_period(Sequence::Nimbers);
        let (figure, legend) = match self.numbered_fold(fold, period, NUMBERED) {
            Some(fold) => self.numbered_nimbers(fold)?,
            None if fold.is_some() => {
                return Err(Error::bad_input(format_args!(
                    "nim-values are folded only in a grid of up to {MAX_SIDE} by {MAX_SIDE} heaps"
                )));
            }
            None if self.last < DOTS => self.scattered()?,
            None => self.binned(period)?,
        };
        Ok(self.page("Nim-values", figure, legend))
    }

    /// Gives `each` every heap and its nim-value, and notes the largest.
    fn each_nimber(&mut self, mut each: impl FnMut(u64, u64)) -> Result<u64> {
        let (mut progress, mut largest, mut first_at) = (self.progress(self.last), 0, 0);
        self.engine.nimbers(&self.span(0)?, |heap, nimber| {
            progress.reach(heap);
            each(heap, nimber);
            if nimber > largest {
                (largest, first_at) = (nimber, heap);
            }
            Ok::<_, Error>(())
        })?;
        let [value, heap] = [largest, first_at].map(grouped);
        self.note(format!("The largest is {value}, first at heap {heap}."));
        Ok(largest)
    }

    fn numbered_nimbers(&mut self, fold: u64) -> Result<(Figure, Legend)> {
        let mut values = Vec::new();
        let scale = ValueScale::new(self.each_nimber(|heap, nimber| values.push((heap, nimber)))?);
        let mut squares = Vec::from_iter((0..=self.last).map(|_| Square::absent()));
        for (heap, nimber) in values {
            squares[heap as usize] = Square {
                colour: scale.colour(nimber),
                label: nimber.to_string(),
                heap: Some(heap),
            };
        }
        let legend = scale.legend("Each square shows a heap, and its nim-value in bold:");
        Ok((board::of_heaps(squares, fold), legend))
    }

    fn scattered(&mut self) -> Result<(Figure, Legend)> {
        let mut points = Vec::new();
        let largest = self.each_nimber(|heap, nimber| points.push([heap, nimber]))?;
        self.note("Each dot is one heap.");
        let chart = self.nimber_chart(largest, 1).dots(&points);
        Ok((chart.figure(), Legend::default()))
    }

    fn binned(&mut self, period: Option<u64>) -> Result<(Figure, Legend)> {
        // Columns that cut a period short would show stripes that are not in the game.
        let unit = period.filter(|&period| period <= self.last / COLUMNS);
        let columns = Parts::new(self.last, COLUMNS, unit.unwrap_or(1));
        let mut bins = Bins::new(columns, Parts::new(0, 1, 1));
        self.each_nimber(|heap, nimber| {
            bins.grow_to(nimber, ROWS);
            bins.add([heap, nimber], 1);
        })?;

        let share = |block: &Block, heaps| heaps as f64 / length(&block.x) as f64;
        let values = match bins.y.size {
            1 => "with each value".into(),
            size => format!("in each band of {} values", grouped(size)),
        };
        let heaps = grouped(columns.size);
        let heading = format!("Share of heaps {values}, in columns of {heaps} heaps:");
        let (blocks, legend) = shading::of_shares(bins.shares(share), heading);
        let chart = self.nimber_chart(bins.top(), bins.y.count);
        Ok((chart.blocks(blocks).figure(), legend))
    }

    fn nimber_chart(&self, largest: u64, rows: u64) -> Chart {
        let height = (largest.min(11) as i64 + 1) * 40;
        let up = Axis::new("nim-value", largest, height.max(80), Scale::Linear);
        Chart::new(
            Axis::new("heap", self.last, 720, Scale::Linear),
            up.fitted(rows),
        )
    }
}
