//! `export`: lints, compiles, plays and checks the code that `laststone export` writes.

use crate::shell::{Run, cargo};
use crate::tools::{lean, python};
use anyhow::Result;

/// The tests are in `crates/laststone-report/tests/export`. This finds their tools.
pub(crate) fn run() -> Result<()> {
    cargo(".")
        .args(["test", "--workspace", "--test=export", "--", "--ignored"])
        .env("PYTHON3", python::with_linters()?.get_program())
        .env("LEAN", lean::provide()?)
        .run()
}
