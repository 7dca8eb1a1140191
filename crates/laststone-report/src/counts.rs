//! How often each nim-value comes in a range.

use std::io::{self, Write};

use itertools::join;
use laststone_host::{Count, Heap, Span};
use serde::{Serialize, Serializer};

use crate::record::{Cells, Exact, Record};

/// The CSV header, and the first line of text.
pub const COLUMNS: &str = "nimber,count,first";
pub const TITLE: &str = "nimber         count  first";

#[derive(Serialize)]
pub struct Row {
    nimber: Exact,
    count: Exact,
    /// The numbers of the first position that has it.
    #[serde(serialize_with = "heap_or_array")]
    first: Vec<Heap>,
}

pub fn row(count: &Count, span: &Span) -> Row {
    Row {
        nimber: count.nimber.into(),
        count: count.heaps().into(),
        first: span.position(count.first),
    }
}

fn heap_or_array<S: Serializer>(numbers: &[Heap], serializer: S) -> Result<S::Ok, S::Error> {
    match numbers {
        [heap] => Exact(heap.clone()).serialize(serializer),
        _ => Cells(numbers).serialize(serializer),
    }
}

impl Record for Row {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let first = join(&self.first, " ");
        writeln!(out, "{:>6}  {:>12}  {first}", self.nimber.0, self.count.0)
    }

    fn csv_cells(&self) -> impl Serialize {
        (&self.nimber, &self.count, join(&self.first, " "))
    }
}
