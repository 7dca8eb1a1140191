//! laststone beside the usual solutions. Each comparison is defined once, and serves both criterion
//! and the table of `cargo xtask compare`. Every timing checks its answer.

mod baselines;
mod batch;
mod comparison;
mod finite;
mod misere;
mod multiple;
mod octal;
mod proofs;
mod shapes;
mod squares;
pub mod table;
mod waits;
mod written;

pub use comparison::{Comparison, Method};
pub use octal::beside_ogsolve;

/// Every comparison, in the order of the table. Making the list does none of the work.
pub fn comparisons() -> Vec<Comparison> {
    let groups = [
        finite::comparisons(),
        squares::comparisons(),
        octal::comparisons(),
        misere::comparisons(),
        multiple::comparisons(),
        written::comparisons(),
        shapes::comparisons(),
        batch::comparisons(),
        waits::comparisons(),
        proofs::comparisons(),
    ];
    groups.into_iter().flatten().collect()
}
