//! The positions that have been solved, in a table or one by one.

use indexmap::IndexSet;
use laststone_base::memory::{Reservation, bytes_of};
use laststone_base::{Error, Resources, Result};
use laststone_rules::Pile;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::cells::{UNSOLVED, reserved};
use crate::grid::{FIRST, Grid};
use crate::table::Table;

/// The key of the first position outside the grid.
pub const OUTSIDE: u64 = 1 << 63;

/// A position's *key* is its cell, if the grid has one for it.
#[derive(Default)]
pub struct Space {
    pub grid: Option<Grid>,
    pub table: Option<Table>,
    /// The codes of the keys that no table holds.
    pub memo: FxHashMap<u64, u32>,
    outside: IndexSet<Pile, FxBuildHasher>,
    memory: Option<Reservation>,
}

impl Space {
    pub fn new(grid: Option<Grid>, table: Option<Table>) -> Self {
        Self {
            grid,
            table,
            ..Self::default()
        }
    }

    #[inline]
    pub fn cell(&self, pile: &[u64]) -> Option<u64> {
        self.grid.as_ref()?.cell(pile)
    }

    pub fn key(&mut self, pile: &[u64], resources: &Resources) -> Result<u64> {
        let outside = || Some(OUTSIDE + self.outside.get_index_of(pile)? as u64);
        if let Some(key) = self.cell(pile).or_else(outside) {
            return Ok(key);
        }
        let needed = self.reserve(resources)?;
        self.outside
            .try_reserve(1)
            .map_err(|_| Error::OutOfMemory { needed })?;
        Ok(OUTSIDE + self.outside.insert_full(pile.into()).0 as u64)
    }

    pub fn pile(&self, key: u64) -> Pile {
        match &self.grid {
            Some(grid) if key < OUTSIDE => grid.pile(key),
            _ => self.outside[(key - OUTSIDE) as usize].clone(),
        }
    }

    #[inline(always)]
    pub fn code(&self, key: u64) -> u32 {
        match &self.table {
            Some(table) if key < OUTSIDE => table.cells.get(key),
            _ if key < FIRST => reserved(key),
            _ => self.memo.get(&key).copied().unwrap_or(UNSOLVED),
        }
    }

    /// Copies the table's codes from `first` on along its last number.
    pub fn read(&self, first: &[u64], codes: &mut [u32]) -> Option<()> {
        let (table, grid) = self.table.as_ref().zip(self.grid.as_ref())?;
        table.read(grid.cell(first)?, *grid.strides.last()?, codes);
        Some(())
    }

    pub fn set(&mut self, key: u64, code: u32, resources: &Resources) -> Result<()> {
        if let Some(table) = self.table.as_mut().filter(|_| key < OUTSIDE) {
            return table.set(key, code, resources);
        } else if self.memo.len() == self.memo.capacity() {
            let needed = self.reserve(resources)?;
            self.memo
                .try_reserve(1)
                .map_err(|_| Error::OutOfMemory { needed })?;
        }
        self.memo.insert(key, code);
        Ok(())
    }

    /// Counts the memory of both maps. Each holds its old cells while it doubles.
    fn reserve(&mut self, resources: &Resources) -> Result<u64> {
        let width = self.outside.last().map_or(0, |pile| pile.len()) as u64;
        let outside = 3 * bytes_of::<(Pile, [u64; 2])>(1) + bytes_of::<u64>(width);
        let memo = 4 * bytes_of::<(u64, u32)>(self.memo.len() as u64);
        let bytes = memo + outside * self.outside.len() as u64;
        resources.raise(&mut self.memory, bytes).map(|()| bytes)
    }
}
