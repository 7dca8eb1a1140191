//! Perfect play as plain data, which a few lines of any language can follow.
//!
//! The command lays these out as code. They are no part of the crate's API.
#![allow(missing_docs)]

mod machines;
mod tables;

use laststone::Period;
use laststone_base::memory::Reservation;
use laststone_base::{Error, Of, Result, Sequence};
use laststone_rules::{Game, Leaves};

pub use self::machines::{Machines, MoveMachine};
pub use self::tables::{Bits, ranges};
use super::Engine;

#[derive(Debug)]
pub enum Lookup {
    Interval(Interval),
    Tables(Tables),
}

/// Heaps below `idle` win without a move. Of any other, let r be n - `idle`, modulo `period` if
/// there is one. It loses if r is below `smallest`, and else takes the larger of `smallest` and
/// r - (`smallest` - 1).
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub idle: u64,
    pub smallest: u64,
    pub period: Option<u128>,
}

/// Tables of the positions whose numbers are in `ranges`, in dictionary order. Those are all the
/// positions up to `last`. A period extends them to every heap.
#[derive(Debug)]
pub struct Tables {
    pub last: u64,
    pub ranges: Vec<(u64, u64)>,
    pub period: Option<Period>,
    pub values: Values,
    pub takes: Option<Takes>,
    /// What they hold of the memory limit.
    pub memory: Option<Reservation>,
}

#[derive(Debug)]
pub enum Values {
    /// A heap wins if it has a winning take, or is below this.
    ByTake(u64),
    Wins(Bits),
    Nimbers(Vec<u64>),
}

#[derive(Debug)]
pub enum Takes {
    /// The smallest winning take of each heap, or 0.
    Listed(Vec<u64>),
    /// The first of these that the heap allows, and that leaves a losing one.
    FirstOf(Vec<u64>),
}

impl Engine {
    /// The values of every heap by a period, or else of the numbers up to `last` by a table.
    #[doc(hidden)]
    pub fn lookup(
        &mut self,
        game: &Game,
        sequence: Sequence,
        last: Option<u64>,
    ) -> Result<Option<Lookup>> {
        let (of, interval) = (self.of(sequence), game.ruleset().interval());
        if let Some((smallest, largest)) = interval.filter(|_| has_takes(game, of)) {
            return Ok(Some(Lookup::Interval(Interval {
                idle: if self.is_misere { smallest } else { 0 },
                smallest,
                period: largest.map(|largest| u128::from(smallest) + u128::from(largest)),
            })));
        }
        match self.tables(game, of, last) {
            Err(Error::NoProof(_) | Error::Inapplicable(_)) if last.is_none() => Ok(None),
            tables => Ok(Some(Lookup::Tables(tables?))),
        }
    }
}

/// Whether every move is one take from one heap.
pub fn is_one_take(game: &Game) -> bool {
    let (rules, written) = (game.ruleset(), game.written());
    match rules.leaves() {
        Leaves::None => rules.width() == Some(1),
        Leaves::Nonempty => {
            written.is_some_and(|game| game.moves.iter().all(|it| it.parts.len() == 1))
        }
        Leaves::All => written.is_some_and(|game| game.take().is_some()),
    }
}

/// Whether the winning takes are wanted beside the values.
fn has_takes(game: &Game, of: Of) -> bool {
    of != Of::Nimbers && is_one_take(game)
}
