//! Finds the tools that the verbs need, and fetches missing ones into a per-user cache.
//!
//! Nothing here removes anything from the machine or needs root.

pub(crate) mod flip_link;
pub(crate) mod lean;
pub(crate) mod node;
pub(crate) mod ogsolve;
pub(crate) mod oldest_rust;
pub(crate) mod python;
pub(crate) mod qemu;
pub(crate) mod targets;

use crate::shell::Run;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Whether `program` is on the PATH and starts.
pub(crate) fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").read().is_ok()
}

/// Checks for a program that xtask does not fetch, and says what to install if it is missing.
pub(crate) fn require(program: &str, debian_packages: &str) -> Result<Command> {
    let path = env::var_os("PATH").unwrap_or_default();
    let file = Path::new(program).with_extension(env::consts::EXE_EXTENSION);
    ensure!(
        env::split_paths(&path).any(|folder| folder.join(&file).is_file()),
        "{program} is missing: put it on the PATH (`sudo apt install {debian_packages}`)"
    );
    Ok(Command::new(program))
}

/// The cache's folder `name`, which `fill` makes the first time.
fn cached(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let folder = cache_root()?.join(name);
    fill_once(&folder, fill)?;
    Ok(folder)
}

/// Installs a `package` of conda-forge in `prefix`, under `folder`.
fn conda(package: &str, folder: &Path) -> Result<()> {
    ensure!(
        is_installed("micromamba"),
        "neither rustup nor micromamba can fetch it"
    );
    Command::new("micromamba")
        .args(["create", "--yes", "--quiet", "--channel=conda-forge"])
        .args([package, "--prefix"])
        .arg(folder.join("prefix"))
        .run()
}

fn cache_root() -> Result<PathBuf> {
    let variable = |name| {
        env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    if let Some(chosen) = variable("LASTSTONE_CACHE") {
        return Ok(std::path::absolute(chosen)?);
    }
    let caches = variable("XDG_CACHE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("no home folder: set LASTSTONE_CACHE to a folder for downloaded tools")?;
    Ok(caches.join("laststone"))
}

/// `folder` appears whole or not at all, so an interrupted set-up is simply done again.
fn fill_once(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let beside = |suffix| {
        let mut name = folder.as_os_str().to_owned();
        name.push(suffix);
        PathBuf::from(name)
    };
    let lock = fs::create_dir_all(folder.parent().unwrap_or(folder))
        .and_then(|()| fs::File::create(beside(".lock")))
        .with_context(|| format!("cannot write {}; set LASTSTONE_CACHE", folder.display()))?;
    lock.lock()?;
    if folder.exists() {
        return Ok(());
    }
    let partial = beside(".partial");
    if partial.exists() {
        fs::remove_dir_all(&partial)?;
    }
    fs::create_dir(&partial)?;
    fill(&partial)?;
    Ok(fs::rename(partial, folder)?)
}

/// Lets `command` find the programs in `folder`.
fn add_to_path(command: &mut Command, folder: PathBuf) -> Result<()> {
    let set_before = command.get_envs().find(|(name, _)| *name == "PATH");
    let path = set_before.and_then(|(_, path)| Some(path?.to_owned()));
    let path = path.or_else(|| env::var_os("PATH")).unwrap_or_default();
    let folders = [folder].into_iter().chain(env::split_paths(&path));
    command.env("PATH", env::join_paths(folders)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use anyhow::bail;

    #[test]
    fn a_half_finished_set_up_is_done_again_and_a_finished_one_is_kept() -> Result<()> {
        let cache = tempfile::tempdir()?;
        let tool = cache.path().join("tool-1.0");
        let interrupted = fill_once(&tool, |folder| {
            fs::write(folder.join("half"), "")?;
            bail!("interrupted")
        });
        assert!(interrupted.is_err() && !tool.exists());

        fill_once(&tool, |folder| Ok(fs::write(folder.join("whole"), "")?))?;
        assert!(tool.join("whole").exists() && !tool.join("half").exists());
        fill_once(&tool, |_| bail!("must not run twice"))
    }
}
