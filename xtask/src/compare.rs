//! `cargo xtask compare`: times laststone beside the baselines, and prints the table of ratios.

use crate::shell::{Run, command};
use crate::tools;
use anyhow::Result;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Run only the rows whose work contains this text
    filter: Option<String>,
    /// Add the rows for the cgt crate, which is under the AGPL
    #[arg(long)]
    cgt: bool,
    /// Add the rows for octal games, and build the ogsolve program, which is under the GPL
    #[arg(long)]
    ogsolve: bool,
    /// Add the runs that take minutes
    #[arg(long)]
    long: bool,
}

pub(crate) fn run(options: Options) -> Result<()> {
    let mut compare = command("cargo run --release -p laststone-benches");
    compare
        .args(options.cgt.then_some("--features=cgt"))
        .arg("--");
    if options.ogsolve {
        compare.arg("--ogsolve").arg(tools::ogsolve()?);
    }
    compare.args(options.long.then_some("--long"));
    // Some rows time the command itself.
    command("cargo build --release -p laststone-cli").run()?;
    compare.args(options.filter).run()
}
