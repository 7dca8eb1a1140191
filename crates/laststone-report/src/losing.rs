//! The positions of a range that lose, or how many there are.

use std::io::{self, Write};

use laststone_host::{Error, Heap, Resources};
use serde::Serialize;

use crate::Range;
use crate::record::{Cells, Exact, Position, Record};

#[derive(Serialize)]
pub struct Counted {
    pub count: Exact,
}

pub fn columns(range: &Range) -> Vec<&str> {
    match range.setup.game.lists_pairs_once() {
        true => vec!["heap", "other"],
        false => range.names(),
    }
}

pub fn rows<E: From<Error>>(
    range: &Range,
    resources: &Resources,
    mut each: impl FnMut(&Position) -> Result<(), E>,
) -> Result<(), E> {
    let (mut engine, mut progress) = (range.setup.engine(resources), range.progress(resources));
    let columns = &columns(range);
    if columns.len() == 1 {
        return engine.losing(&range.span, |offset| {
            let numbers = &[range.from.plus(offset)];
            progress.reach(offset);
            each(&Position { columns, numbers })
        });
    }
    engine.losing_positions(&range.span, |position| {
        let numbers = &Vec::from_iter(position.iter().copied().map(Heap::from));
        progress.reach(position[0].saturating_sub(range.from.saturated()));
        each(&Position { columns, numbers })
    })
}

impl Record for Position<'_> {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        match self.numbers {
            [heap] => writeln!(out, "{heap}"),
            numbers => writeln!(out, "{}", itertools::join(numbers, " ")),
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
