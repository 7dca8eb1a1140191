//! The desktop engine builds for WebAssembly, and its example runs there.

use crate::shell::{Run, cargo, root};
use crate::tools::is_installed;
use crate::tools::targets::{self, WASM32};
use anyhow::{Result, ensure};
use std::process::Command;

/// A panic traps, and an error is what `main` returns.
const RUN_MAIN: &str = "WebAssembly.instantiate(fs.readFileSync(process.argv[1]))\
    .then(({ instance }) => process.exit(instance.exports.main(0, 0)))";

pub(crate) fn run() -> Result<()> {
    ensure!(
        is_installed("node"),
        "WebAssembly is run by Node.js: see https://nodejs.org"
    );
    let folder = root().join("target/wasm");
    let mut build = cargo(".");
    build.args([
        "build",
        "--package=laststone-host",
        "--example=tour",
        "--target",
        WASM32,
    ]);
    targets::provide_std(build.arg("--target-dir").arg(&folder), WASM32)?;
    build.run()?;
    let module = folder.join(WASM32).join("debug/examples/tour.wasm");
    Command::new("node")
        .args(["--eval", RUN_MAIN])
        .arg(module)
        .run()?;
    println!("The engine's tour ran as WebAssembly.");
    Ok(())
}
