//! The positions of a range that lose, or how many there are.

use std::io::{self, Write};

use laststone_host::{Error, Heap, Resources};
use serde::Serialize;

use crate::record::{Cells, Exact, Position, Record, position_columns};
use crate::words::joined;
use crate::{Range, Setup};

pub struct Losing<'a> {
    pub setup: &'a Setup,
    pub range: Range,
}

#[derive(Serialize)]
pub struct Counted {
    count: Exact,
}

impl Losing<'_> {
    /// The CSV header.
    pub fn columns(&self) -> String {
        self.names().join(",")
    }

    fn names(&self) -> Vec<&str> {
        match self.setup.game.lists_pairs_once() {
            true => vec!["heap", "other"],
            false => position_columns(&self.setup.game),
        }
    }

    pub fn count(&self, resources: &Resources) -> Result<Counted, Error> {
        let span = self.range.span(self.setup)?;
        let count = self.setup.engine(resources).count_losing(&span)?;
        Ok(Counted {
            count: count.into(),
        })
    }

    /// How many sums of so many `heaps` from the range lose.
    pub fn count_sums(
        &self,
        heaps: u64,
        is_ordered: bool,
        resources: &Resources,
    ) -> Result<Counted, Error> {
        let (mut engine, span) = (self.setup.engine(resources), self.range.span(self.setup)?);
        let count = engine.count_losing_sums(&span, heaps, is_ordered)?.into();
        Ok(Counted { count })
    }

    /// Gives `each` every position, and how far its first number is from the range's.
    pub fn rows<E: From<Error>>(
        &self,
        resources: &Resources,
        mut each: impl FnMut(u64, &Position) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut engine, span) = (self.setup.engine(resources), self.range.span(self.setup)?);
        let (columns, from) = (&self.names(), &self.range.from);
        if columns.len() == 1 {
            return engine.losing(&span, |offset| {
                let numbers = &[from.plus(offset)];
                each(offset, &Position { columns, numbers })
            });
        }
        engine.losing_positions(&span, |position| {
            let numbers = &Vec::from_iter(position.iter().copied().map(Heap::from));
            let offset = position[0].saturating_sub(from.saturated());
            each(offset, &Position { columns, numbers })
        })
    }
}

impl Record for Position<'_> {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        match self.numbers {
            [heap] => writeln!(out, "{heap}"),
            numbers => writeln!(out, "{}", joined(numbers, " ")),
        }
    }

    fn csv_cells(&self) -> impl Serialize {
        Cells(self.numbers)
    }
}

impl Record for Counted {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.count.0)
    }
}
