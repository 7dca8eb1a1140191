//! flip-link puts the stack below the statics, so that an overflow faults and corrupts nothing.

use super::{add_to_path, cached};
use crate::shell::{Run, cargo};
use anyhow::{Context, Result};
use std::process::Command;

const VERSION: &str = "0.1.12";

/// Makes sure that `command` finds flip-link.
pub(crate) fn provide(command: &mut Command) -> Result<()> {
    // It has no `--version`: it would hand that to the linker.
    if Command::new("flip-link").arg("--help").read().is_ok() {
        return Ok(());
    }
    let folder = cached(&format!("flip-link-{VERSION}"), |folder| {
        eprintln!("Building the linker flip-link into the cache, once.");
        let install = ["install", "--locked", "flip-link", "--version", VERSION];
        cargo(".").args(install).arg("--root").arg(folder).run()
    });
    let folder = folder.context("flip-link is missing: run `cargo install flip-link`")?;
    add_to_path(command, folder.join("bin"))
}
