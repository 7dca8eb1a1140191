//! Tables and theorems, each behind the one trait `Solver`. The planner chooses among them.

mod condition;
mod general;
pub mod infinite;
mod interval;
pub mod multiple;
mod octal;
pub mod proved;
mod scaled;
mod solver;
pub mod subtraction;
mod theorems;

pub use self::condition::Condition;
pub use self::interval::Interval;
pub use self::octal::Octal;
pub use self::scaled::Scaled;
pub use self::solver::{Area, EachRun, ProvedPeriod, Solver, first_move};
pub use self::subtraction::Method;
pub use self::theorems::Staircase;
