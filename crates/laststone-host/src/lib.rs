//! The desktop side of laststone: it owns storage, picks a solver for each question, and builds
//! big tables with SIMD and threads. Questions are then put to the core's types.
//!
//! This crate is a part of the `laststone` command and changes with it. Programs of your own
//! should use that command, or the `laststone` crate.

mod analysis;
mod error;
mod heap;
mod kernels;
#[allow(dead_code)]
mod memory;
mod multiple;
#[doc(hidden)]
pub mod notation;
#[allow(dead_code)]
mod resources;
mod subtraction;
mod survey;
mod units;

pub use analysis::{Analysis, Answer, Options, Pattern, Row, pattern};
pub use error::Error;
pub use heap::Heap;
pub use kernels::{stream as finite, table as sieve};
pub use laststone_play::Rules;
pub use notation::ParseError;
pub use resources::{Progress, Resources, Task};
pub use subtraction::{Method, search_budget};
pub use survey::survey;
pub use units::either;
