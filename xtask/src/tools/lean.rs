//! Lean 4: from the PATH, or else from conda-forge.

use super::{cached, conda, is_installed};
use anyhow::{Context, Result};
use std::path::PathBuf;

const VERSION: &str = "4.33.0";

/// The program.
pub(crate) fn provide() -> Result<PathBuf> {
    if is_installed("lean") {
        return Ok("lean".into());
    }
    let folder = cached(&format!("lean-{VERSION}"), |folder| {
        conda(&format!("lean4={VERSION}"), folder)
    })
    .context("exported proofs are checked by Lean 4: put `lean` or `micromamba` on the PATH")?;
    Ok(folder.join("prefix/bin/lean"))
}
