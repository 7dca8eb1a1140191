//! Tables and theorems, each behind the one trait `Solver`. The planner chooses among them.

mod condition;
mod general;
pub(crate) mod infinite;
mod interval;
mod multiple;
mod octal;
mod period;
mod proved;
mod shifted;
mod solver;
mod subtraction;
mod theorems;
mod wythoff;

pub(crate) use self::condition::ConditionSolver;
pub(crate) use self::infinite::Infinite;
pub(crate) use self::interval::Interval;
pub(crate) use self::multiple::{Multiple, Nimbers, with_walk};
pub(crate) use self::octal::Octal;
pub(crate) use self::period::{Argument, ProvedPeriod};
pub(crate) use self::proved::{MOVE_STEPS, RuleSolver, VALUE_STEPS};
pub(crate) use self::shifted::Shifted;
pub(crate) use self::solver::Solver;
pub use self::subtraction::Method;
pub(crate) use self::subtraction::{nimbers, outcomes};
pub(crate) use self::theorems::Staircase;
pub(crate) use self::wythoff::Wythoff;
