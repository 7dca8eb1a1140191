#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod budget;
mod error;
mod interval;
mod moore;
mod multiple;
mod nim;
mod octal;
mod owned;
mod solver;
mod staircase;
mod subtraction;
mod wide;
#[doc(hidden)]
pub mod words;
mod wythoff;

pub use error::Error;
pub use interval::Interval;
pub use moore::Moore;
pub use multiple::{Index, Multiplier, Position, Walk};
pub use nim::{Move, NimRule, NimSolver, NimSum, NimTable, NimWindow, Nimber};
pub use octal::{Octal, OctalTable, Split};
pub use owned::OwnedSolver;

pub use solver::{Misere, Outcome, Solver};
pub use staircase::Staircase;
pub use subtraction::{Moves, Period, Rule, SubtractionSet, Table, Window};
pub use wythoff::Wythoff;
