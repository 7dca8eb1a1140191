//! The tuned loops. They fill tables and find periods for normal play. Each picks the fastest of
//! its own loops for a set; which kernel serves a question is the planner's choice.

#![allow(missing_docs, reason = "only what laststone-host exports is an API")]

mod counts;
pub mod minimal;
pub mod octal;
pub mod stream;
mod survey;
pub mod table;
#[cfg(test)]
mod tests;
mod tile;

pub use survey::{Shard, survey, survey_shard};
