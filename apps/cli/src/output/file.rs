//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};

/// Fails now if `replace` is sure to fail later, after the work.
pub fn check(path: &Path) -> Result<()> {
    let result = match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Ok(()),
        _ => target(path).and_then(|path| draft_beside(&path)).map(drop),
    };
    result.map_err(|error| Failure::io("write", path.display(), error))
}

/// A file that is there stays as it is until all of `contents` is on the disk.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        let existing = fs::metadata(path).ok();
        // A device or a pipe cannot be replaced.
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return fs::write(path, contents);
        }
        let path = target(path)?;
        let mut draft = draft_beside(&path)?;
        draft.as_file_mut().write_all(contents)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&path).map_err(|failure| failure.error)?;
        // The new name outlasts a power cut only once its folder is on the disk too. Windows and
        // some network file systems cannot sync a folder.
        let folder = fs::File::open(folder_of(&path));
        folder.and_then(|folder| folder.sync_all()).ok();
        Ok(())
    };
    write().map_err(|error| Failure::io("write", path.display(), error))
}

/// The file that writing to `path` changes: a link is followed, even to a file that is not there
/// yet.
fn target(path: &Path) -> io::Result<PathBuf> {
    // Renaming would replace a file that may not be written, so the system is asked first. This
    // also refuses a loop of links.
    match fs::OpenOptions::new().write(true).open(path) {
        Ok(file) if file.metadata()?.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut path = path.to_owned();
    while let Ok(link) = fs::read_link(&path) {
        path.pop();
        path.push(link);
    }
    Ok(path)
}

fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Made as any new file is, and not private as a temporary one would be.
    tempfile::Builder::new().make_in(folder_of(path), |draft| fs::File::create_new(draft))
}
