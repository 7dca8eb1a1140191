//! Stone take-away games on a desktop: who wins, with which move, and why.
//!
//! A [`Game`] is a value, read from the same text as the `laststone` command takes. A [`Sum`] is a
//! position, and a [`Span`] is a range of heaps. An [`Engine`] answers questions about them: it
//! picks a solver, and keeps its tables within the limits of its [`Resources`].
//!
//! ```
//! use laststone::Outcome;
//! use laststone_host::{Engine, Game, Sequence, Span, Sum};
//!
//! let mut engine = Engine::default();
//! let (kayles, nim): (Game, Game) = ("kayles".parse()?, "nim".parse()?);
//!
//! // A row of 7 pins, beside two heaps of Nim.
//! let sum = Sum::new(kayles.clone(), [7])?.plus(nim, [3, 4])?;
//! let solution = engine.solve(&sum)?;
//! assert_eq!((solution.outcome, solution.nimber), (Outcome::Win, Some(5)));
//! assert_eq!(solution.best.map(|best| (best.index, best.take)), Some((2, 3)));
//!
//! let proved = engine.period(&kayles, Sequence::Nimbers)?;
//! assert_eq!(proved.period.map(|period| period.length()), Some(12));
//!
//! let squares = Span::new("squares".parse()?, 0, 100_000);
//! assert_eq!(engine.count_losing(&squares)?, 2_781.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It also builds for `wasm32`, where it works on one thread. For fixed memory with no allocation,
//! use the `laststone` crate, which holds the mathematics.

#![warn(missing_debug_implementations)]

mod engine;
mod misere;
mod planner;
mod solvers;

#[doc(hidden)]
pub use engine::{Count, player};
pub use engine::{Engine, Entry, LargeMove, Periodicity, Solution, Span};
#[doc(inline)]
pub use laststone_base::{Error, ErrorKind, Heap, ParseError, Progress, Resources, Sequence};
#[doc(inline)]
pub use laststone_guess::{Counterexample, Finding, Question, Reply, Status};
#[doc(inline)]
pub use laststone_kernels::survey;
#[doc(inline)]
pub use laststone_rules::{Choice, Game, Ply, Run, Shape, Sum};
pub use misere::Quotient;
pub use solvers::Method;
