//! The engine's answers as people get them, the same from the command and from the page.
//!
//! It opens no file and reads no clock. Only a record's text, which is the command's format, may
//! name a flag. It offers no API: any release may change any of it.

#![doc(hidden)]

pub mod counts;
pub mod export;
pub mod losing;
pub mod period;
pub mod play;
pub mod plot;
mod progress;
pub mod prove;
pub mod quotient;
pub mod record;
mod setup;
pub mod solve;
pub mod sums;
pub mod table;
pub mod words;

pub use laststone_base::Result;
pub use setup::{Range, Setup, after_take, last_take};
