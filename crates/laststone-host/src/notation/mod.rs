//! Numbers and lists as people type them.
//!
//! The command shares these with the parser of games. They are no part of the crate's API.

mod error;
pub mod fields;
pub mod number;
pub mod text;

pub use error::ParseError;

pub(crate) type Result<T> = std::result::Result<T, ParseError>;

pub const QUOTING_HINT: &str =
    "a shell splits a set with braces or spaces unless it is in quotes: '{1, 3, 7, 8}'";
