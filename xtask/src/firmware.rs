//! Running Cargo in the firmware's workspace, on one package at a time: the boards' features clash.

use crate::paths::root;
use crate::shell::command;
use crate::tools::{self, targets};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;

pub(crate) const WORKSPACE: &str = "apps/firmware";
pub(crate) const PICO_WORKSPACE: &str = "apps/firmware/pico";
/// The npm package that runs the Picos' images in rp2040js and rp2350js.
pub(crate) const PICO_EMULATOR: &str = "apps/firmware/emulate/pico";
/// Inside the root's `target`, so that one `cargo clean` removes everything.
const BUILT: &str = "target/firmware";

/// `cargo LINE` for a microcontroller.
pub(crate) fn cargo(line: &str, target: &str) -> Result<Command> {
    let mut cargo = in_workspace(targets::cargo(line, target)?);
    // The caller's log level would change the image.
    cargo.arg("--release").env_remove("DEFMT_LOG");
    if target == targets::AVR {
        tools::require("avr-gcc", "gcc-avr avr-libc")?;
    }
    tools::provide_flip_link(&mut cargo)?;
    Ok(cargo)
}

/// `cargo VERB` for the workspace's one package that runs on this machine.
pub(crate) fn host_cargo(verb: &str) -> Command {
    in_workspace(command(&format!("cargo {verb} -p laststone-emulate")))
}

/// Where [`cargo`] builds a binary.
pub(crate) fn output(target: &str, binary: &str) -> PathBuf {
    let extension = if target == targets::AVR { ".elf" } else { "" };
    root(&format!("{BUILT}/{target}/release/{binary}{extension}"))
}

/// Cargo reads its configuration from the folder that it runs in.
fn in_workspace(mut cargo: Command) -> Command {
    cargo.current_dir(root(WORKSPACE));
    cargo.env("CARGO_TARGET_DIR", root(BUILT));
    cargo
}
