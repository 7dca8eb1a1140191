//! The per-user cache, into which missing tools are fetched.

use crate::paths;
use crate::shell::{Run, command};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The cache's folder `name`, which `fill` makes the first time.
pub(super) fn cached(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let variable =
        |name| Some(PathBuf::from(env::var_os(name)?)).filter(|path| path != Path::new(""));
    let caches = variable("XDG_CACHE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| Some(env::home_dir()?.join(".cache")));
    let cache = variable("LASTSTONE_CACHE")
        .or(caches.map(|caches| caches.join("laststone")))
        .context("no home folder: set LASTSTONE_CACHE to a folder for downloaded tools")?;
    let folder = std::path::absolute(cache)?.join(name);
    fill_once(&folder, fill)?;
    Ok(folder)
}

/// Where a `package` of conda-forge is installed.
pub(super) fn conda(package: &str, version: &str) -> Result<PathBuf> {
    let create = format!(
        "micromamba create --yes --quiet --channel=conda-forge {package}={version} --prefix"
    );
    let install = |folder: &Path| command(&create).arg(folder.join("prefix")).run();
    Ok(cached(&format!("{package}-{version}"), install)?.join("prefix"))
}

/// The folder of the program that a `package` of crates.io builds.
pub(super) fn cargo_install(package: &str, version: &str, options: &str) -> Result<PathBuf> {
    let folder = cached(&format!("{package}-{version}"), |folder| {
        eprintln!("Building {package} into the cache, once.");
        let install = format!("cargo install {package}@{version} {options} --root");
        command(&install).arg(folder).run()
    });
    Ok(folder?.join("bin"))
}

/// `folder` appears whole or not at all, so an interrupted set-up is simply done again.
fn fill_once(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let beside =
        |suffix: &str| PathBuf::from([folder.as_os_str(), suffix.as_ref()].join(".".as_ref()));
    let lock = fs::create_dir_all(folder.parent().unwrap_or(folder))
        .and_then(|()| fs::File::create(beside("lock")))
        .with_context(|| format!("cannot write {}; set LASTSTONE_CACHE", folder.display()))?;
    lock.lock()?;
    if !folder.exists() {
        let partial = beside("partial");
        paths::empty(&partial)?;
        fill(&partial)?;
        fs::rename(partial, folder)?;
    }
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
