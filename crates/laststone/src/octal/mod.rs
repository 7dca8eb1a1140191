//! Octal games and Grundy's game, where a move may split a heap in two.

mod game;
mod period;
mod table;

pub use game::{Octal, Split};
pub use table::OctalTable;
