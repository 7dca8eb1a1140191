//! The oldest Rust that the manifests allow: from rustup, or else from conda-forge.

use super::{add_to_path, cached, conda};
use crate::shell::{Run, cargo, root};
use anyhow::{Context, Result};
use std::process::Command;

const VERSION: &str = env!("CARGO_PKG_RUST_VERSION");

/// Its Cargo, in the root of the repository.
pub(crate) fn provide() -> Result<Command> {
    let install = ["toolchain", "install", VERSION, "--profile=minimal"];
    let mut rustup = Command::new("rustup");
    if rustup.args(install).arg("--no-self-update").run().is_ok() {
        let mut command = Command::new("rustup");
        command.args(["run", VERSION, "cargo"]).current_dir(root());
        return Ok(command);
    }
    let folder = cached(&format!("rust-{VERSION}"), |folder| {
        conda(&format!("rust={VERSION}"), folder)
    })
    .with_context(|| format!("run `rustup toolchain install {VERSION}`"))?;
    let mut command = cargo(".");
    add_to_path(&mut command, folder.join("prefix/bin"))?;
    Ok(command)
}
