//! A row for each position: its outcome, its nim-value and the first winning move.

mod grid;

use std::io::{self, Write};

use itertools::join;
use laststone_host::{Entry, Error, Resources, Sum};
use serde::Serialize;

use crate::Range;
use crate::record::{Cells, Exact, Extra, Leaves, Position, Record, outcome_name, take};

const COLUMNS: [&str; 4] = ["outcome", "nimber", "take", "leaves"];

pub struct Table {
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

impl Table {
    /// The CSV header, and the first line of text.
    pub fn headers(&self) -> [String; 2] {
        let (names, width) = (self.range.names(), self.width());
        let results = &COLUMNS[..3 + usize::from(self.empty_sum().has_leaves())];
        let aligned = join(names.iter().map(|name| format!("{name:>width$}  ")), "");
        [
            [&names, results].concat().join(","),
            aligned + &results.join("  "),
        ]
    }

    fn empty_sum(&self) -> Sum {
        Sum::new(self.range.setup.game.clone(), [0; 0]).unwrap_or_default()
    }

    /// Longer heaps go unaligned: there is a limit to padding.
    fn width(&self) -> usize {
        let (names, last) = (self.range.names(), self.range.to.to_string());
        (names.into_iter().map(str::len)).fold(last.len().min(1_000), usize::max)
    }

    pub fn rows<E: From<Error>>(
        &self,
        resources: &Resources,
        mut each: impl FnMut(&Row) -> Result<(), E>,
    ) -> Result<(), E> {
        let (Range { span, from, .. }, mut sum) = (&self.range, self.empty_sum());
        let (columns, width, has_leaves) = (&self.range.names(), self.width(), sum.has_leaves());
        let mut progress = self.range.progress(resources);
        let list = |entry: Entry| {
            let (numbers, offset) = match columns.len() {
                1 => (&[from.plus(entry.offset)][..], Some(entry.offset)),
                _ => (&span.position(entry.offset)[..], None),
            };
            if has_leaves {
                sum.set_heaps(numbers)?;
            }
            let first = || numbers[0].saturated().saturating_sub(from.saturated());
            progress.reach(offset.unwrap_or_else(first));
            each(&Row {
                position: Position { columns, numbers },
                outcome: outcome_name(entry.outcome),
                nimber: entry.nimber.map(Exact::from),
                take: offset.and(entry.best).and_then(take).map(Exact::from),
                leaves: has_leaves.then(|| sum.leaves(entry.best?).map(Leaves)),
                width,
            })
        };
        let mut engine = self.range.setup.engine(resources);
        match self.records {
            true => engine.records(span, list),
            false => engine.table(span, self.with_nimbers, list),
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
        let results = (self.outcome, &self.nimber, &self.take, Extra(leaves));
        (Cells(self.position.numbers), results)
    }
}
