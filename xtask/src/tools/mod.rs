//! Finds the tools that the verbs need, and fetches missing ones.
//!
//! Nothing here removes anything from the machine or needs root.

mod cache;
pub(crate) mod targets;

use crate::paths::root;
use crate::shell::{Run, command};
use anyhow::{Context, Result, ensure};
use cache::{cached, cargo_install, conda};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Whether `program` is on the PATH and starts.
pub(crate) fn is_installed(program: &str) -> bool {
    command(program).arg("--version").read().is_ok()
}

fn is_on_path(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let file = Path::new(program).with_extension(env::consts::EXE_EXTENSION);
    env::split_paths(&path).any(|folder| folder.join(&file).is_file())
}

/// Checks for a program that xtask does not fetch, and says what to install if it is missing.
pub(crate) fn require(program: &str, debian_packages: &str) -> Result<Command> {
    ensure!(
        is_on_path(program),
        "{program} is missing: put it on the PATH (`sudo apt install {debian_packages}`)"
    );
    Ok(command(program))
}

/// Lets `command` find the programs in `folder`.
fn add_to_path(command: &mut Command, folder: PathBuf) -> Result<()> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = [folder].into_iter().chain(env::split_paths(&path));
    command.env("PATH", env::join_paths(folders)?);
    Ok(())
}

/// Makes sure that `cargo` finds the linker flip-link. That puts the stack below the statics, so
/// that an overflow faults and corrupts nothing.
pub(crate) fn provide_flip_link(cargo: &mut Command) -> Result<()> {
    if is_on_path("flip-link") {
        return Ok(());
    }
    let folder = cargo_install("flip-link", "0.1.12", "--locked");
    add_to_path(cargo, folder.context("run `cargo install flip-link`")?)
}

/// Makes sure that `user`, and whatever it starts, finds QEMU for ARM and RISC-V.
pub(crate) fn provide_qemu(user: &mut Command) -> Result<()> {
    const PROGRAMS: [&str; 2] = ["qemu-system-arm", "qemu-system-riscv32"];
    if PROGRAMS.into_iter().all(is_installed) {
        return Ok(());
    }
    let use_unpacked = |user: &mut Command, folder: &Path| {
        let multiarch = format!("{}-linux-gnu", env::consts::ARCH);
        let libraries = ["usr/lib", "lib"].map(|lib| folder.join(lib).join(&multiarch));
        user.env("LD_LIBRARY_PATH", env::join_paths(libraries)?);
        add_to_path(user, folder.join("usr/bin"))
    };
    let folder = cached("qemu", |folder| {
        ensure!(is_installed("apt-get"), "there is no apt-get to fetch it");
        command("sh xtask/unpack-qemu.sh").arg(folder).run()?;
        for mut qemu in PROGRAMS.map(command) {
            use_unpacked(&mut qemu, folder)?;
            qemu.arg("--version").read()?;
        }
        Ok(())
    });
    let advice = "QEMU is missing: put qemu-system-arm and qemu-system-riscv32 on the PATH \
        (`sudo apt install qemu-system`, `sudo dnf install qemu` or `brew install qemu`)";
    use_unpacked(user, &folder.context(advice)?)
}

/// The solver that octal games are timed beside. It is under the GPL, and is only run.
pub(crate) fn ogsolve() -> Result<PathBuf> {
    Ok(cargo_install("ogsolve", "0.0.7", "")?.join("ogsolve"))
}

pub(crate) fn lean() -> Result<PathBuf> {
    if is_installed("lean") {
        return Ok("lean".into());
    }
    let advice = "exported proofs are checked by Lean 4: put `lean` or `micromamba` on the PATH";
    Ok(conda("lean4", "4.33.0").context(advice)?.join("bin/lean"))
}

/// A Python that has `-m ruff` and `-m mypy`, in an environment of its own.
pub(crate) fn python_with_linters() -> Result<PathBuf> {
    const PACKAGES: &str = "ruff==0.17.8 mypy==2.5.0";
    let python = match cfg!(windows) {
        true => "Scripts/python.exe",
        false => "bin/python",
    };
    let environment = cached(&PACKAGES.replace("==", "-").replace(' ', "-"), |folder| {
        let advice = "exported code is tested with Python 3";
        command("python3 -m venv")
            .arg(folder)
            .run()
            .context(advice)?;
        let install = format!("-m pip install --quiet --disable-pip-version-check {PACKAGES}");
        Command::new(folder.join(python)).words(&install).run()
    });
    Ok(environment?.join(python))
}

/// The Cargo of the oldest Rust that the manifests allow.
pub(crate) fn oldest_cargo() -> Result<Command> {
    const VERSION: &str = env!("CARGO_PKG_RUST_VERSION");
    let install = format!("rustup toolchain install {VERSION} --profile=minimal --no-self-update");
    if command(&install).run().is_ok() {
        return Ok(command(&format!("rustup run {VERSION} cargo")));
    }
    let folder = conda("rust", VERSION).context(format!("run `{install}`"))?;
    let mut cargo = command("cargo");
    add_to_path(&mut cargo, folder.join("bin"))?;
    Ok(cargo)
}

/// Runs a `script` of the npm `package`, after installing what its lock file names.
pub(crate) fn npm_run(package: &str, script: &str) -> Result<()> {
    const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
    ensure!(
        is_installed("node") && is_installed(NPM),
        "{package} needs Node.js 20 or later, with npm: see https://nodejs.org"
    );
    let package = root(package);
    let npm = |line: &str| command(NPM).words(line).current_dir(&package).run();
    let wanted = fs::read(package.join("package-lock.json"))?;
    let installed = package.join("node_modules/.installed-lock.json");
    if fs::read(&installed).ok().as_ref() != Some(&wanted) {
        npm("ci --no-audit --no-fund --ignore-scripts")?;
        fs::write(installed, wanted)?;
    }
    npm(&format!("run {script}"))
}
