//! A row of results, and the cells that several kinds of row have.

use std::io::{self, Write};

use laststone::Outcome;
use laststone_host::{Heap, Ply, Shape};
use serde::{Serialize, Serializer};

/// A row. Its serialized fields are the JSON fields and, unless it says otherwise, the CSV cells.
pub trait Record: Serialize {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()>;

    fn csv_cells(&self) -> impl Serialize {
        self
    }
}

/// An integer that is a string in JSON above 2^53, so that JavaScript and jq read it exactly.
pub struct Exact(pub Heap);

impl<T: Into<Heap>> From<T> for Exact {
    fn from(number: T) -> Self {
        Self(number.into())
    }
}

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_u64() {
            Some(number) if number <= 1 << 53 => serializer.serialize_u64(number),
            _ => serializer.collect_str(&self.0),
        }
    }
}

/// The heaps that a move leaves: an array in JSON, and parted by spaces in a CSV cell.
pub struct Leaves(pub Vec<Heap>);

impl Serialize for Leaves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Cells(&self.0).serialize(serializer)
    }
}

impl Leaves {
    pub fn cell(&self) -> String {
        itertools::join(&self.0, " ")
    }
}

/// A position's numbers, each in the column of its name.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub columns: &'a [&'a str],
    pub numbers: &'a [Heap],
}

impl Serialize for Position<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let numbers = self.numbers.iter().cloned().map(Exact);
        serializer.collect_map(self.columns.iter().zip(numbers))
    }
}

/// Numbers as an array in JSON, and as a cell each in CSV.
pub struct Cells<'a>(pub &'a [Heap]);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().cloned().map(Exact))
    }
}

/// What a move takes, unless it is told only by what it leaves.
pub fn take(ply: Ply) -> Option<u64> {
    (!matches!(ply.shape, Shape::Choice(_))).then_some(ply.take)
}

/// CSV cells that only some runs have: none, or one.
pub struct Extra<T>(pub Option<T>);

impl<T: Serialize> Serialize for Extra<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

pub fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "win",
        Outcome::Loss => "loss",
    }
}
