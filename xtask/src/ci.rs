//! `ci`: every check, the quickest first.

use crate::board::Board;
use crate::shell::{Run, cargo};
use crate::tools::{node, oldest_rust};
use crate::{cross, emulate, firmware, machine, size};
use anyhow::Result;
use std::process::Command;

/// The workspaces that build for this machine. Add a folder here to have it formatted and linted.
const HOST_WORKSPACES: &[&str] = &[".", "apps/fuzz"];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Leave out `cargo test --workspace`, when it has just been run
    #[arg(long)]
    skip_host_tests: bool,
}

pub(crate) fn run(options: Options) -> Result<()> {
    for workspace in HOST_WORKSPACES
        .iter()
        .chain(&[firmware::WORKSPACE, firmware::PICO_WORKSPACE])
    {
        cargo(workspace).args(["fmt", "--all", "--check"]).run()?;
    }
    for workspace in HOST_WORKSPACES {
        deny_warnings(cargo(workspace).args(["clippy", "--workspace", "--all-targets"]))?;
    }
    deny_warnings(cargo(".").args(["clippy", "--package=xtask", "--features=bindgen"]))?;
    cargo(".")
        .args(["doc", "--workspace", "--no-deps"])
        .env("RUSTDOCFLAGS", "-Dwarnings")
        .run()?;
    oldest_rust::provide()?
        .args(["check", "--workspace", "--all-targets", "--locked"])
        .arg("--target-dir=target/oldest")
        .run()?;
    if !options.skip_host_tests {
        cargo(".").args(["test", "--workspace"]).run()?;
    }
    crate::export::run()?;
    crate::web::run(crate::web::Options {
        test: true,
        ..Default::default()
    })?;
    crate::recipe::run()?;
    lint_firmware()?;
    node::run_script(node::PICO, "lint")?;
    crate::c::check::lint()?;
    cross::run()?;
    emulate::run(emulate::Options::default())?;
    size::run()
}

/// Bare-metal packages have no test targets, so their default targets are all of them.
fn lint_firmware() -> Result<()> {
    for board in Board::all() {
        deny_warnings(&mut board.cargo("clippy")?)?;
    }
    for machine in machine::ALL {
        let mut clippy = firmware::cargo("clippy", firmware::CHECKS, machine.target)?;
        let is_measured =
            [machine::CORTEX_M0.target, machine::AVR.target].contains(&machine.target);
        deny_warnings(clippy.args(is_measured.then_some("--features=cost")))?;
    }
    // A board lints only its own workspace, and so not the demo's logging.
    deny_warnings(cargo(".").args(["clippy", "--package=laststone-demo", "--features=defmt"]))?;
    deny_warnings(firmware::host_cargo("clippy").arg("--all-targets"))?;
    firmware::host_cargo("doc")
        .arg("--no-deps")
        .env("RUSTDOCFLAGS", "-Dwarnings")
        .run()
}

fn deny_warnings(clippy: &mut Command) -> Result<()> {
    clippy.args(["--", "-Dwarnings"]).run()
}
