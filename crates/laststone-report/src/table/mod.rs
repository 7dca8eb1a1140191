//! A row for each position: its outcome, its nim-value and the first winning move.

mod grid;

use std::io::{self, Write};

use laststone_host::{Entry, Error, Resources, Sum};
use serde::Serialize;

use crate::record::{
    Cells, Exact, Extra, Leaves, Position, Record, outcome_name, position_columns, take,
};
use crate::words::joined;
use crate::{Range, Setup};

const COLUMNS: [&str; 4] = ["outcome", "nimber", "take", "leaves"];

pub struct Table<'a> {
    pub setup: &'a Setup,
    pub range: Range,
    pub with_nimbers: bool,
    /// Whether it has only the first position of each nim-value.
    pub records: bool,
}

#[derive(Serialize)]
pub struct Row<'a> {
    #[serde(flatten)]
    position: Position<'a>,
    outcome: &'static str,
    pub nimber: Option<Exact>,
    take: Option<Exact>,
    /// Only a game whose moves are more than takes has this column.
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<Option<Leaves>>,
    #[serde(skip)]
    width: usize,
}

impl Table<'_> {
    /// The CSV header.
    pub fn columns(&self) -> String {
        [&position_columns(&self.setup.game), self.results()]
            .concat()
            .join(",")
    }

    /// The first line of text.
    pub fn title(&self) -> String {
        let (names, width) = (position_columns(&self.setup.game), self.width());
        let names = joined(names.iter().map(|name| format!("{name:>width$}")), "  ");
        format!("{names}  {}", self.results().join("  "))
    }

    fn results(&self) -> &'static [&'static str] {
        let has_leaves = self.empty_sum().has_leaves();
        &COLUMNS[..3 + usize::from(has_leaves)]
    }

    fn empty_sum(&self) -> Sum {
        Sum::new(self.setup.game.clone(), [0; 0]).unwrap_or_default()
    }

    /// Longer heaps go unaligned: there is a limit to padding.
    fn width(&self) -> usize {
        let names = position_columns(&self.setup.game).into_iter().map(str::len);
        names
            .fold(self.range.to.to_string().len(), usize::max)
            .min(1_000)
    }

    /// Gives `each` every row, and how far its first number is from the range's.
    pub fn rows<E: From<Error>>(
        &self,
        resources: &Resources,
        mut each: impl FnMut(u64, &Row) -> Result<(), E>,
    ) -> Result<(), E> {
        let (columns, width) = (&position_columns(&self.setup.game), self.width());
        let (span, mut sum) = (self.range.span(self.setup)?, self.empty_sum());
        let (from, has_leaves) = (&self.range.from, sum.has_leaves());
        let list = |entry: Entry| {
            let (numbers, offset) = match columns.len() {
                1 => (&[from.plus(entry.offset)][..], Some(entry.offset)),
                _ => (&span.position(entry.offset)[..], None),
            };
            if has_leaves {
                sum.set_heaps(numbers)?;
            }
            let row = Row {
                position: Position { columns, numbers },
                outcome: outcome_name(entry.outcome),
                nimber: entry.nimber.map(Exact::from),
                take: offset.and(entry.best).and_then(take).map(Exact::from),
                leaves: has_leaves.then(|| sum.leaves(entry.best?).map(Leaves)),
                width,
            };
            let first = || numbers[0].to_u64()?.checked_sub(from.to_u64()?);
            each(offset.or_else(first).unwrap_or(0), &row)
        };
        let mut engine = self.setup.engine(resources);
        match self.records {
            true => engine.records(&span, list),
            false => engine.table(&span, self.with_nimbers, list),
        }
    }
}

impl Record for Row<'_> {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        for number in self.position.numbers {
            write!(out, "{number:>0$}  ", self.width)?;
        }
        write!(out, "{:7}", self.outcome)?;
        for (cell, width) in [(&self.nimber, "nimber".len()), (&self.take, "take".len())] {
            match cell {
                Some(number) => write!(out, "  {:>width$}", number.0)?,
                None => write!(out, "  {:>width$}", "-")?,
            }
        }
        match &self.leaves {
            None => writeln!(out),
            Some(None) => writeln!(out, "  -"),
            Some(Some(leaves)) if leaves.0.is_empty() => writeln!(out, "  nothing"),
            Some(Some(leaves)) => writeln!(out, "  {}", leaves.cell()),
        }
    }

    fn csv_cells(&self) -> impl Serialize {
        let leaves = (self.leaves.as_ref()).map(|leaves| leaves.as_ref().map(Leaves::cell));
        let numbers = Cells(self.position.numbers);
        (
            numbers,
            self.outcome,
            &self.nimber,
            &self.take,
            Extra(leaves),
        )
    }
}
