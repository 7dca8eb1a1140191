//! The checker. A proof rests on this crate, on the parser of the rules, and on nothing else.
//!
//! A position loses exactly when no move leads to a loss, and its nim-value is the least that no
//! move leads to. Take a *region* of positions that no move leaves, and in which play always ends.
//! By induction, just one set of losses, and one set of nim-values, meets that equation there. So a
//! *machine* that meets it all over the region is right, wherever it came from. Each of those
//! three is a sentence about sums of natural numbers and about the machine, and logic on automata
//! decides such sentences.
//!
//! [`Moves`] reads the rules, [`Checker::new`] decides the first two sentences, and
//! [`Checker::check`] the third. [`Checker::sum`] joins the proofs of independent heaps.

#![allow(missing_docs, reason = "only what laststone-host exports is an API")]

mod automaton;
mod checker;
mod compile;
mod equation;
pub mod family;
mod linear;
mod logic;
mod lowering;
mod moves;
mod pairs;
mod proof;
mod reading;
mod remainders;
mod repeat;
mod same;
mod sets;
mod strategy;
mod sum;
mod system;

use laststone_base::Of;
use laststone_rules::expression::Expr;

pub use self::automaton::{Automaton, DEAD, Track, per_letter};
pub use self::checker::{Checker, MAY_NOT_END, is_lower};
pub use self::equation::{Refutation, Verdict};
use self::linear::Linear;
pub use self::logic::Logic;
pub use self::moves::{Legal, Moves};
pub use self::pairs::is_wythoff;
pub use self::proof::{Basis, Proof, Summand};
pub use self::reading::{Reading, legality};
pub use self::repeat::against_repeat;
pub use self::strategy::{Case, against_strategy};
pub use self::sum::NO_SUM;
pub use self::system::System;

/// The track of a nim-value. A position's numbers have the tracks from 0.
pub const VALUE: Track = 100;

/// The tracks of a machine: the numbers of a position, and then its nim-value if it gives that.
pub fn tracks(of: Of, width: usize) -> Vec<Track> {
    let value = (of == Of::Nimbers).then_some(VALUE);
    (0..width).chain(value).collect()
}

pub fn position(width: usize) -> Vec<Expr> {
    (0..width).map(Expr::Variable).collect()
}
