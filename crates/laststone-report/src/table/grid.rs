//! The table of a game of two numbers as text: the first runs down, and the second across.

use itertools::join;
use laststone_base::Remedy;
use laststone_host::{Error, Heap, Resources};

use super::Table;
use crate::Range;

const MAX_SIDE: u64 = 10_000;

impl Table {
    /// Whether its text is a grid, in place of rows.
    pub fn is_grid(&self) -> bool {
        let range = &self.range;
        let is_free = |(low, high): &(Heap, Heap)| low < high || range.from == range.to;
        range.setup.game.has_pairs() && !self.records && range.span.ranges().iter().all(is_free)
    }

    /// Gives `each` the lines of the grid. A position that the range leaves out is blank.
    pub fn grid<E: From<Error>>(
        &self,
        resources: &Resources,
        mut each: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        let (Range { span, setup, .. }, ranges) = (&self.range, self.range.span.ranges());
        let ends = |at: usize| ranges[at].0.to_u64().zip(ranges[at].1.to_u64());
        let ((top, bottom), (from, to)) = ends(0).zip(ends(1)).ok_or(Error::HeapTooLarge)?;
        if to - from >= MAX_SIDE {
            let advice = "list the losing positions, or a smaller range".into();
            let refusal = Error::limit("a grid has at most 10,000 columns");
            return Err(refusal.with(Remedy::Rewrite(advice)).into());
        }
        let (mut engine, mut largest, side) = (setup.engine(resources), to, to - from + 1);
        // This also brings any refusal before the first line.
        match self.with_nimbers {
            true => engine.nimbers(span, |_, nimber| {
                largest = largest.max(nimber);
                Ok(())
            }),
            false => engine.count_losing(span).map(drop),
        }?;

        let (corner, width) = (setup.game.names().join(","), largest.to_string().len());
        let margin = corner.len().max(bottom.to_string().len());
        let mut line = |label: String, cells: Vec<String>| {
            let cells = join(cells.iter().map(|cell| format!("{cell:>width$}")), " ");
            each(format!("{label:>margin$}  {cells}").trim_end())
        };
        line(corner, (from..=to).map(|it| it.to_string()).collect())?;
        let (mut row, mut cells) = (0, Vec::new());
        let mut put = |offset: u64, cell: String| {
            while row < offset / side {
                line((top + row).to_string(), std::mem::take(&mut cells))?;
                row += 1;
            }
            cells.resize((offset % side) as usize, String::new());
            cells.push(cell);
            Ok::<_, E>(())
        };
        match self.with_nimbers {
            true => engine.nimbers(span, |offset, nimber| put(offset, nimber.to_string())),
            false => engine.table(span, false, |entry| match entry.outcome {
                laststone::Outcome::Win => put(entry.offset, ".".into()),
                laststone::Outcome::Loss => put(entry.offset, "L".into()),
            }),
        }?;
        put((bottom - top + 1) * side, String::new())
    }
}
