//! All that people type or save. The library reads the numbers and the games.
//!
//! Bytes become `lines`. A `batch` reads a position from each into a `row`. `top` finds the
//! `header`, which gives each column its role, and `table` checks each line's `cells` against it.

pub mod batch;
mod cells;
pub mod column;
pub mod encoding;
pub mod games;
mod header;
pub mod lines;
pub mod moves;
pub mod room;
pub mod row;
mod table;
mod top;
pub mod warnings;

pub use laststone_base::notation::{fields, number, text};
