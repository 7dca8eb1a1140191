//! Where things are in the repository, and where what is handed to people is written.

use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// A `path` from the root of the repository.
pub(crate) fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

pub(crate) fn c_crate(path: &str) -> PathBuf {
    root("crates/laststone-c").join(path)
}

/// What the checks of the C library make.
pub(crate) fn scratch(path: &str) -> PathBuf {
    root("target/c/programs").join(path)
}

pub(crate) fn dist(path: &str) -> PathBuf {
    root("target/dist").join(path)
}

/// Writes a file under [`dist`], whole or not at all, and returns its full path.
pub(crate) fn ship(path: &str, bytes: &[u8]) -> Result<PathBuf> {
    let path = dist(path);
    let partial = path.with_extension("partial");
    fs::create_dir_all(path.parent().unwrap_or(&path))
        .and_then(|()| fs::write(&partial, bytes))
        .and_then(|()| fs::rename(&partial, &path))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

/// Makes `folder` anew, with nothing in it.
pub(crate) fn empty(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}
