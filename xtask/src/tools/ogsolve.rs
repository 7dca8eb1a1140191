//! The solver that octal games are timed beside. It is under the GPL, and is only run.

use super::cached;
use crate::shell::{Run, cargo};
use anyhow::{Context, Result};
use std::path::PathBuf;

const VERSION: &str = "0.0.7";

/// The program, which is built the first time.
pub(crate) fn provide() -> Result<PathBuf> {
    let folder = cached(&format!("ogsolve-{VERSION}"), |folder| {
        eprintln!("Building ogsolve into the cache, once.");
        let install = ["install", "ogsolve", "--version", VERSION];
        cargo(".").args(install).arg("--root").arg(folder).run()
    });
    Ok(folder
        .context("ogsolve could not be built")?
        .join("bin/ogsolve"))
}
