//! Numbers and lists as people type them.

mod error;
pub mod fields;
pub mod number;
pub mod text;

pub use error::ParseError;

pub type Result<T, E = ParseError> = std::result::Result<T, E>;

pub const QUOTING_HINT: &str =
    "a shell splits a set with braces or spaces unless it is in quotes: '{1, 3, 7, 8}'";
