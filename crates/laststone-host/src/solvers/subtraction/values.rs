//! What outcomes and nim-values have in common, so that one cache serves both.

use laststone::{Moves, SubtractionSet};
use laststone_base::{Error, Resources, Sequence};
use laststone_kernels::stream::{NimStream, OutcomeStream};
use laststone_kernels::table;

/// A stream of one kind of value, and the kernel that solves a whole table of them.
pub trait Values: Sized + Send {
    type Cell: Copy + Default + Send;
    const HEAPS_A_CELL: u64;
    const SEQUENCE: Sequence;

    fn stream(set: SubtractionSet, resources: &Resources) -> Result<Self, Error>;
    fn try_clone(&self, resources: &Resources) -> Result<Self, Error>;
    fn extend(&mut self, cells: &mut [Self::Cell]);
    fn table(moves: Moves, last: u64, resources: &Resources) -> Result<Vec<Self::Cell>, Error>;
}

impl Values for OutcomeStream {
    type Cell = u8;
    const HEAPS_A_CELL: u64 = 8;
    const SEQUENCE: Sequence = Sequence::Outcomes;

    fn stream(set: SubtractionSet, resources: &Resources) -> Result<Self, Error> {
        Self::new(set, resources)
    }

    fn try_clone(&self, resources: &Resources) -> Result<Self, Error> {
        self.try_clone(resources)
    }

    fn extend(&mut self, cells: &mut [u8]) {
        self.fill(cells);
    }

    fn table(moves: Moves, last: u64, resources: &Resources) -> Result<Vec<u8>, Error> {
        table::losing_bits(moves, last, resources)
    }
}

impl Values for NimStream {
    type Cell = u16;
    const HEAPS_A_CELL: u64 = 1;
    const SEQUENCE: Sequence = Sequence::Nimbers;

    fn stream(set: SubtractionSet, resources: &Resources) -> Result<Self, Error> {
        Self::new(set, resources)
    }

    fn try_clone(&self, resources: &Resources) -> Result<Self, Error> {
        self.try_clone(resources)
    }

    fn extend(&mut self, cells: &mut [u16]) {
        self.fill(cells);
    }

    fn table(moves: Moves, last: u64, resources: &Resources) -> Result<Vec<u16>, Error> {
        table::nimbers(moves, last, resources)
    }
}
