//! `simulate`: the toy in a terminal. It is a crate of its own, so that no other verb builds it.

use crate::shell::{Run, cargo};
use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// What `cargo simulate` takes: oled or matrix, and --game GAME
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<String>,
}

pub(crate) fn run(Options { arguments }: Options) -> Result<()> {
    let mut simulator = cargo(".");
    simulator.arg("simulate").args(arguments);
    ensure!(simulator.start()?.wait()?.success(), "the simulator failed");
    Ok(())
}
