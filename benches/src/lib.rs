//! laststone beside the usual solutions. Each comparison is defined once, and serves both criterion
//! and the table of `cargo xtask compare`. Every timing checks its answer.

mod baselines;
mod batch;
mod commands;
mod comparison;
mod finite;
mod misere;
mod multiple;
mod octal;
mod program;
mod shapes;
mod squares;
pub mod table;
mod written;

pub use comparison::{Comparison, Method};

/// Every comparison, in the order of the table. Making the list does none of the work.
pub fn comparisons(ogsolve: Option<&std::path::Path>) -> Vec<Comparison> {
    let mut groups = vec![
        finite::comparisons(),
        squares::comparisons(),
        misere::comparisons(),
        multiple::comparisons(),
        written::comparisons(),
        shapes::comparisons(),
    ];
    if let Some(command) = program::laststone() {
        let command = &*command.leak();
        groups.extend([batch::comparisons(command), commands::comparisons(command)]);
        groups.push(octal::comparisons(command));
        groups.extend(ogsolve.map(|ogsolve| octal::beside_ogsolve(command, ogsolve)));
    }
    groups.into_iter().flatten().collect()
}
