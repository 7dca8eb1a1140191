//! Subtraction games: a move takes any member of a fixed set.

pub(crate) mod bits;
mod moves;
mod period;
mod primes;
mod rule;
mod set;
mod table;
mod window;

pub use moves::Moves;
pub(crate) use moves::{TakeCursor, Takes};
pub use period::Period;
pub(crate) use period::{RollingHash, search};
pub(crate) use primes::Primes;
pub use rule::Rule;
pub use set::SubtractionSet;
pub use table::Table;
pub use window::Window;
