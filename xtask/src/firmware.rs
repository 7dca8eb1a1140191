//! Running Cargo in the firmware's workspace.

use crate::shell::{self, root};
use crate::tools::{flip_link, require, targets};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;

pub(crate) const WORKSPACE: &str = "apps/firmware";
pub(crate) const PICO_WORKSPACE: &str = "apps/firmware/pico";
pub(crate) const CHECKS: &str = "laststone-checks";

/// `cargo VERB` for a microcontroller.
pub(crate) fn cargo(verb: &str, package: &str, target: &str) -> Result<Command> {
    let mut cargo = one_package(verb, package);
    cargo.args(["--release", "--target", target]);
    // The caller's flags are meant for this machine, and its log level would change the image.
    cargo.env_remove("RUSTFLAGS").env_remove("DEFMT_LOG");
    targets::provide(&mut cargo, target)?;
    if target == targets::AVR {
        require("avr-gcc", "gcc-avr avr-libc")?;
    }
    flip_link::provide(&mut cargo)?;
    Ok(cargo)
}

/// `cargo VERB` for the workspace's one package that runs on this machine.
pub(crate) fn host_cargo(verb: &str) -> Command {
    one_package(verb, "laststone-emulate")
}

/// Where [`cargo`] builds a binary.
pub(crate) fn output(target: &str, binary: &str) -> PathBuf {
    let extension = if target == targets::AVR { "elf" } else { "" };
    let folder = target_folder().join(target).join("release");
    folder.join(binary).with_extension(extension)
}

/// Never two packages at once, since the boards' features clash.
fn one_package(verb: &str, package: &str) -> Command {
    let mut cargo = shell::cargo(WORKSPACE);
    cargo
        .args([verb, "--package", package])
        .env("CARGO_TARGET_DIR", target_folder());
    cargo
}

/// Inside the root's `target`, so that one `cargo clean` removes everything.
fn target_folder() -> PathBuf {
    root().join("target/firmware")
}
