//! `web`: the whole solver as one web page.

use crate::paths::{root, ship};
use crate::shell::{Run, command};
use crate::tools::targets::{self, WASM32};
use crate::tools::{npm_run, require};
use anyhow::{Result, ensure};
use std::{env, fs};

const MAX_BYTES: usize = 2_000_000;
const PACKAGE: &str = "apps/web";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Then lint the page, and drive it in Chromium, Firefox and WebKit
    #[arg(long)]
    test: bool,
    /// Then time its engine in Chromium, beside one thread of the command
    #[arg(long)]
    speed: bool,
}

pub(crate) fn run(options: Options) -> Result<()> {
    build()?;
    if options.test {
        test()?;
    }
    if options.speed {
        drive("speed", "release")?;
    }
    Ok(())
}

pub(crate) fn build() -> Result<()> {
    // The vector instructions more than double the kernels' speed. A panic's place names no home.
    let home = env::home_dir().unwrap_or(root("")).display().to_string();
    let flags = format!("-Ctarget-feature=+simd128\x1f--remap-path-prefix={home}=~");
    targets::cargo("build -p laststone-web --profile=web", WASM32)?
        .arg("--target-dir=target/wasm")
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .run()?;
    let files = format!("target/wasm/{WASM32}/web/laststone_web.wasm {PACKAGE}/target");
    let mut bind = command("cargo run -p xtask --features=bindgen --bin=bindgen");
    bind.words(&files).run()?;
    npm_run(PACKAGE, "build")?;

    let page = fs::read(root(PACKAGE).join("target/laststone.html"))?;
    let size = page.len();
    ensure!(
        size <= MAX_BYTES,
        "the page has {size} bytes, and the limit is {MAX_BYTES}"
    );
    println!("{}", ship("laststone.html", &page)?.display());
    Ok(())
}

pub(crate) fn test() -> Result<()> {
    npm_run(PACKAGE, "lint")?;
    require("firefox-esr", "firefox-esr")?;
    require("WebKitWebDriver", "webkit2gtk-driver")?;
    require("xvfb-run", "xvfb xauth")?;
    drive("test", "dev")
}

/// Runs a script that sets the page beside the command, which is built at `profile`.
fn drive(script: &str, profile: &str) -> Result<()> {
    require("chromium", "chromium")?;
    let mut build = command("cargo build -p laststone-cli --target-dir=target --profile");
    build.arg(profile).run()?;
    npm_run(PACKAGE, script)
}
