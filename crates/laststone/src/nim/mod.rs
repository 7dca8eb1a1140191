//! Nim-values, and the sums of heaps that they decide.

mod mex;
mod rule;
mod sum;
mod table;
mod tally;
mod window;

pub use rule::NimRule;
pub use sum::{Move, NimSolver, Nimber};
pub use table::NimTable;
pub use tally::NimSum;
pub use window::NimWindow;
