//! The k-multiple game: each take is at most k times the one before.
//!
//! The losing openings are called terms here. After the term x comes x + t, where the step t is
//! the least term with k·t ≥ x. A heap is solved by writing it greedily as a sum of terms.

mod cursor;
mod greedy;
mod index;
mod multiplier;
mod position;
mod resumable;
mod span;
mod walk;

pub use index::Index;
pub use multiplier::Multiplier;
pub use position::Position;
pub(crate) use resumable::{Question, ResumableWalk};
pub use walk::Walk;
