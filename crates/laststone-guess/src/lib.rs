//! Finds a game's rule, and has it proved for every position.
//!
//! It guesses automata and formulas from tables, and is never trusted: a guess is passed by the
//! checker, or else it is only called observed. It also reads answers from what was passed.

#![allow(missing_docs, reason = "only what laststone-host exports is an API")]

pub mod algebra;
mod answers;
mod argument;
mod counterexample;
mod family;
mod finding;
mod growth;
mod invariant;
pub mod learn;
mod machine;
pub mod measure;
pub mod observe;
mod period;
mod phrases;
mod question;
mod read;
mod region;
mod repeat;
mod rule;
mod search;
pub mod strategy;
mod sum;
mod systems;
mod table;
mod theorem;
mod truth;
mod words;

pub use self::counterexample::Counterexample;
pub use self::family::{FamilyRule, FamilySearch};
pub use self::finding::{Finding, Periods, Reply, Status};
pub use self::growth::Tables;
pub use self::phrases::Phrases;
pub use self::question::Question;
pub use self::read::{Machine, Read};
pub use self::repeat::Repeat;
pub use self::rule::{Left, ProvedRule};
pub use self::search::{Search, prove};
pub use self::table::{Table, fits};
pub use self::theorem::Theorem;
