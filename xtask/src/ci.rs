//! `ci`: every check, the quickest first.

use crate::board::Board;
use crate::paths::root;
use crate::shell::{Run, command};
use crate::{c, cross, emulate, firmware, machine, size, tools, web};
use anyhow::Result;
use std::process::Command;

/// The workspaces that build for this machine. Add a folder here to have it formatted and linted.
const HOST_WORKSPACES: &[&str] = &["", "apps/fuzz"];

pub(crate) fn run(skip_host_tests: bool) -> Result<()> {
    let firmware = [firmware::WORKSPACE, firmware::PICO_WORKSPACE];
    for workspace in [HOST_WORKSPACES, &firmware].concat() {
        let mut fmt = command("cargo fmt --all --check");
        fmt.current_dir(root(workspace)).run()?;
    }
    let scripts = ".ci/run xtask/recipe.sh xtask/unpack-qemu.sh";
    tools::require("shellcheck", "shellcheck")?
        .words(scripts)
        .run()?;
    for workspace in HOST_WORKSPACES {
        lint(command("cargo clippy --workspace --all-targets").current_dir(root(workspace)))?;
    }
    lint(&mut command("cargo clippy -p xtask --features=bindgen"))?;
    lint_docs(command("cargo doc --workspace --no-deps"))?;
    let check = "check --workspace --all-targets --locked --target-dir=target/oldest";
    tools::oldest_cargo()?.words(check).run()?;
    if !skip_host_tests {
        command("cargo test --workspace").run()?;
    }
    export()?;
    web::build()?;
    web::test()?;
    recipe()?;
    lint_firmware()?;
    c::check::lint()?;
    cross::run()?;
    emulate::run(emulate::Options::default())?;
    size::run()
}

/// The tests are in `crates/laststone-report/tests/export`. This finds their tools.
pub(crate) fn export() -> Result<()> {
    command("cargo test --workspace --test=export -- --ignored")
        .env("PYTHON3", tools::python_with_linters()?)
        .env("LEAN", tools::lean()?)
        .run()
}

pub(crate) fn recipe() -> Result<()> {
    command("sh xtask/recipe.sh").run()
}

/// Bare-metal packages have no test targets, so their default targets are all of them.
fn lint_firmware() -> Result<()> {
    for board in Board::ALL {
        lint(&mut board.cargo("clippy")?)?;
    }
    for machine in machine::ALL {
        let mut clippy = firmware::cargo("clippy -p laststone-checks", machine.target)?;
        let is_measured = matches!(machine, machine::CORTEX_M0 | machine::AVR);
        lint(clippy.args(is_measured.then_some("--features=cost")))?;
    }
    // A board lints only its own workspace, and so not the demo's logging.
    lint(command("cargo clippy -p laststone-demo").arg("--features=defmt"))?;
    lint(&mut firmware::host_cargo("clippy --all-targets"))?;
    lint_docs(firmware::host_cargo("doc --no-deps"))?;
    tools::npm_run(firmware::PICO_EMULATOR, "lint")
}

fn lint(clippy: &mut Command) -> Result<()> {
    clippy.words("-- -Dwarnings").run()
}

fn lint_docs(mut doc: Command) -> Result<()> {
    doc.env("RUSTDOCFLAGS", "-Dwarnings").run()
}
