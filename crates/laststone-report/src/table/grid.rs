//! The table of a game of two numbers as text: the first runs down, and the second across.

use laststone::Outcome;
use laststone_base::Remedy;
use laststone_host::{Error, Heap, Resources};

use super::Table;
use crate::words::joined;

const MAX_SIDE: u64 = 10_000;

impl Table<'_> {
    /// Whether its text is a grid, in place of rows.
    pub fn is_grid(&self) -> bool {
        let is_free = |(low, high): &(Heap, Heap)| low < high || self.range.from == self.range.to;
        let ranges = self
            .range
            .span(self.setup)
            .map_or(Vec::new(), |span| span.ranges());
        self.setup.game.has_pairs() && !self.records && ranges.iter().all(is_free)
    }

    /// Gives `each` the lines of the grid. A position that the range leaves out is blank.
    pub fn grid<E: From<Error>>(
        &self,
        resources: &Resources,
        mut each: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        let span = self.range.span(self.setup)?;
        let ends =
            |(low, high): &(Heap, Heap)| low.to_u64().zip(high.to_u64()).ok_or(Error::HeapTooLarge);
        let ranges = span.ranges();
        let ((top, bottom), (from, to)) = (ends(&ranges[0])?, ends(&ranges[1])?);
        if to - from >= MAX_SIDE {
            let advice = "list the losing positions, or a smaller range".into();
            let refusal = Error::limit("a grid has at most 10,000 columns");
            return Err(refusal.with(Remedy::Rewrite(advice)).into());
        }
        let side = to - from + 1;
        let (mut engine, mut largest) = (self.setup.engine(resources), to);
        // This also brings any refusal before the first line.
        match self.with_nimbers {
            true => engine.nimbers(&span, |_, nimber| {
                largest = largest.max(nimber);
                Ok::<_, Error>(())
            }),
            false => engine.count_losing(&span).map(drop),
        }?;

        let (corner, width) = (self.setup.game.names().join(","), largest.to_string().len());
        let margin = corner.len().max(bottom.to_string().len());
        let mut line = |label: String, cells: &[String]| {
            let cells = joined(cells.iter().map(|cell| format!("{cell:>width$}")), " ");
            each(format!("{label:>margin$}  {cells}").trim_end())
        };
        line(
            corner,
            &Vec::from_iter((from..=to).map(|number| number.to_string())),
        )?;
        let (mut row, mut cells) = (0, Vec::new());
        let mut put = |offset: u64, cell: String| {
            while row < offset / side {
                line((top + row).to_string(), &std::mem::take(&mut cells))?;
                row += 1;
            }
            cells.resize((offset % side) as usize, String::new());
            cells.push(cell);
            Ok::<_, E>(())
        };
        match self.with_nimbers {
            true => engine.nimbers(&span, |offset, nimber| put(offset, nimber.to_string())),
            false => engine.table(&span, false, |entry| {
                let cell = if entry.outcome == Outcome::Win {
                    "."
                } else {
                    "L"
                };
                put(entry.offset, cell.into())
            }),
        }?;
        put((bottom - top + 1) * side, String::new())
    }
}
