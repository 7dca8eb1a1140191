//! What every part of the desktop's engine shares: limits, the meter, the error, and numbers.

#![allow(missing_docs, reason = "only what laststone-host exports is an API")]

pub mod checkpoint;
mod cpu;
mod error;
mod heap;
pub mod memory;
mod meter;
pub mod notation;
pub mod primes;
mod resources;
pub mod units;
mod values;

pub use cpu::Cpu;
pub use error::{Error, ErrorKind, Remedy, Result};
pub use heap::Heap;
pub use meter::Meter;
pub use notation::ParseError;
pub use resources::{Progress, Resources, Task, Work};
pub use values::{Of, Sequence};
