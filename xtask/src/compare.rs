//! `cargo xtask compare`: times laststone beside the baselines, and prints the table of ratios.

use crate::shell::{Run, cargo};
use crate::tools::ogsolve;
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
    let ogsolve = options.ogsolve.then(ogsolve::provide).transpose()?;
    // Some rows time the command itself.
    cargo("")
        .args(["build", "--release", "--package", "laststone-cli"])
        .run()?;
    cargo("")
        .args(["run", "--release", "--package", "laststone-benches"])
        .args(options.cgt.then_some("--features=cgt"))
        .arg("--")
        .args(options.long.then_some("--long"))
        .args(
            ogsolve
                .iter()
                .flat_map(|path| ["--ogsolve".as_ref(), path.as_os_str()]),
        )
        .args(options.filter)
        .run()
}
