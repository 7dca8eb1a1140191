//! A game of one's own is compiled into the toy, as on a board, so it needs another simulator.

use std::ffi::OsString;
use std::io;
use std::process::{Command, ExitCode, Stdio};

/// Hands the `arguments` to `laststone-fit`, which gives its own reasons if it refuses them.
pub(crate) fn simulate(display: &str, arguments: &[OsString]) -> io::Result<ExitCode> {
    let mut fit = cargo_run("laststone-fit");
    fit.arg("--").args(arguments).stderr(Stdio::inherit());
    let fitted = fit.output()?;
    let mut status = fitted.status;
    if status.success() {
        let file = String::from_utf8_lossy(&fitted.stdout);
        status = cargo_run("laststone-simulator")
            // A folder of its own, since this simulator's file is in use.
            .args(["--target-dir=target/own", "--", display])
            .env("LASTSTONE_GAME", file.trim_end())
            .status()?;
    }
    Ok(ExitCode::from(status.code().unwrap_or(1) as u8))
}

fn cargo_run(package: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    cargo.args(["run", "--package", package]);
    cargo
}
