//! `web`: the whole solver as one web page.

use crate::shell::{Run, cargo, root};
use crate::shipped;
use crate::tools::targets::{self, WASM32};
use crate::tools::{node, require};
use anyhow::{Result, ensure};
use std::fs;

const MAX_BYTES: usize = 2_000_000;

#[derive(clap::Args, Default)]
pub(crate) struct Options {
    /// Then lint the page, and drive it in Chromium, Firefox and WebKit
    #[arg(long)]
    pub test: bool,
    /// Then time its engine in Chromium, beside one thread of the command
    #[arg(long)]
    pub speed: bool,
}

pub(crate) fn run(options: Options) -> Result<()> {
    build_engine()?;
    node::run_script(node::WEB, "build")?;
    let page = fs::read(root().join(node::WEB).join("target/laststone.html"))?;
    let size = page.len();
    ensure!(
        size <= MAX_BYTES,
        "the page has {size} bytes, and the limit is {MAX_BYTES}"
    );
    println!("{}", shipped::write("laststone.html", &page)?.display());

    if options.test {
        node::run_script(node::WEB, "lint")?;
        require("firefox-esr", "firefox-esr")?;
        require("WebKitWebDriver", "webkit2gtk-driver")?;
        require("xvfb-run", "xvfb and xauth")?;
        drive("test", "dev")?;
    }
    if options.speed {
        drive("speed", "release")?;
    }
    Ok(())
}

/// Compiles the engine, and binds it for the page's worker.
fn build_engine() -> Result<()> {
    let folder = root().join("target/wasm");
    let mut build = cargo(".");
    build
        .args(["build", "--package=laststone-web", "--profile=web"])
        .args(["--target", WASM32, "--target-dir"])
        .arg(&folder)
        // The vector instructions more than double the kernels' speed. A panic's place names no home.
        .env("CARGO_ENCODED_RUSTFLAGS", flags());
    targets::provide_std(&mut build, WASM32)?;
    build.run()?;
    cargo(".")
        .args([
            "run",
            "--package=xtask",
            "--features=bindgen",
            "--bin=bindgen",
        ])
        .arg(folder.join(WASM32).join("web/laststone_web.wasm"))
        .arg(root().join(node::WEB).join("target"))
        .run()
}

fn flags() -> String {
    let home = std::env::home_dir().unwrap_or_else(|| root().into());
    format!(
        "-Ctarget-feature=+simd128\x1f--remap-path-prefix={}=~",
        home.display()
    )
}

/// Runs a script that sets the page beside the command, which is built at `profile`.
fn drive(script: &str, profile: &str) -> Result<()> {
    require("chromium", "chromium")?;
    cargo(".")
        .args(["build", "--package=laststone-cli", "--target-dir=target"])
        .args(["--profile", profile])
        .run()?;
    node::run_script(node::WEB, script)
}
