//! Rust's libraries for other CPUs: from rustup, or else built by Cargo from their source.

use super::cache::conda;
use crate::shell::{Run, command};
use anyhow::{Context, Result};
use std::path::Path;
use std::process::Command;

pub(crate) const CORTEX_M0: &str = "thumbv6m-none-eabi";
pub(crate) const CORTEX_M4: &str = "thumbv7em-none-eabihf";
pub(crate) const CORTEX_M33: &str = "thumbv8m.main-none-eabihf";
pub(crate) const RV32: &str = "riscv32imac-unknown-none-elf";
pub(crate) const WASM32: &str = "wasm32-unknown-unknown";
/// Rust has one target for every AVR, with no prebuilt libraries. Here it means the ATmega328P, and
/// `avr-CHIP` means another.
pub(crate) const AVR: &str = "avr-none";
pub(crate) const ATMEGA2560: &str = "avr-atmega2560";

const ADD_SOURCE: &str = "rustup component add rust-src";

/// Rust's name for `target`, and the chip if it is an AVR.
pub(crate) fn split(target: &str) -> (&str, Option<&str>) {
    match target.strip_prefix("avr-") {
        Some("none") => (AVR, Some("atmega328p")),
        Some(chip) => (AVR, Some(chip)),
        None => (target, None),
    }
}

/// `cargo LINE` for `target`, with its libraries at hand.
pub(crate) fn cargo(line: &str, target: &str) -> Result<Command> {
    let (target, chip) = split(target);
    let mut cargo = command(&format!("cargo {line} --target={target}"));
    // The caller's flags are meant for this machine.
    cargo.env_remove("RUSTFLAGS");
    let rustlib = Path::new(&rustc("--print sysroot")?).join("lib/rustlib");
    let get = |folder, rustup: &str| rustlib.join(folder).exists() || command(rustup).run().is_ok();
    let mut add = format!("rustup target add {target}");
    if let Some(chip) = chip {
        cargo.env("RUSTFLAGS", format!("-Ctarget-cpu={chip} -Cpanic=abort"));
        add = ADD_SOURCE.into();
    } else if get(target, &add) {
        return Ok(cargo);
    }
    if !get("src", ADD_SOURCE) {
        let version = rustc("--version")?;
        let source = conda("rust-src", version.split(' ').nth(1).unwrap_or_default());
        let source = source.context(format!("the target {target} is missing: run `{add}`"))?;
        let library = source.join("lib/rustlib/src/rust/library");
        cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", library);
    }
    cargo.env("RUSTC_BOOTSTRAP", "1").arg(match target {
        WASM32 => "-Zbuild-std=std,panic_abort",
        _ => "-Zbuild-std=core",
    });
    Ok(cargo)
}

/// This machine's target.
pub(crate) fn host() -> Result<String> {
    rustc("--print host-tuple")
}

fn rustc(line: &str) -> Result<String> {
    Ok(command("rustc").words(line).read()?.trim().into())
}
