//! Python with its linter and type checker, in an environment of their own.

use super::{cached, is_installed};
use crate::shell::Run;
use anyhow::{Result, ensure};
use std::process::Command;

const PACKAGES: [&str; 2] = ["ruff==0.17.8", "mypy==2.5.0"];
const PYTHON: &str = if cfg!(windows) {
    "Scripts/python.exe"
} else {
    "bin/python"
};

/// A Python that has `-m ruff` and `-m mypy`.
pub(crate) fn with_linters() -> Result<Command> {
    let environment = cached(&PACKAGES.join("-").replace("==", "-"), |folder| {
        ensure!(
            is_installed("python3"),
            "exported code is tested with Python 3, which is missing"
        );
        Command::new("python3")
            .args(["-m", "venv"])
            .arg(folder)
            .run()?;
        Command::new(folder.join(PYTHON))
            .args([
                "-m",
                "pip",
                "install",
                "--quiet",
                "--disable-pip-version-check",
            ])
            .args(PACKAGES)
            .run()
    })?;
    Ok(Command::new(environment.join(PYTHON)))
}
