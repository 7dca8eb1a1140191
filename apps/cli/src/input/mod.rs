//! All that people type or save. The library reads the numbers and the games.

pub mod batch;
pub mod lines;
pub mod spreadsheet;

pub use laststone_host::notation::{fields, number, text};
