//! The file of `--checkpoint`, and when it is written.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fmt, fs, io};

use clap::Args;
use laststone_base::checkpoint::Storage;
use laststone_host::Resources;

use crate::failure::{Failure, Result};
use crate::input::number;
use crate::output::file;

#[derive(Args)]
#[command(next_help_heading = "Long runs")]
pub struct CheckpointArgs {
    /// Keep the work in FILE, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// The time from one writing of FILE to the next [default: 10]
    #[arg(long, value_name = "SECONDS", requires = "checkpoint", value_parser = number::word)]
    checkpoint_every: Option<u64>,
}

struct File {
    path: PathBuf,
    pause: Duration,
    earlier: Mutex<Option<Vec<u8>>>,
    written_at: Mutex<Instant>,
    failure: Mutex<Option<Failure>>,
}

impl CheckpointArgs {
    /// Gives `work` the `resources` with the checkpoint, if one is asked for.
    pub fn with(
        &self,
        resources: &Resources,
        work: impl FnOnce(&Resources) -> Result<()>,
    ) -> Result<()> {
        let Some(path) = &self.checkpoint else {
            return work(resources);
        };
        let file = Arc::new(File {
            path: path.clone(),
            pause: Duration::from_secs(self.checkpoint_every.unwrap_or(10)),
            earlier: Mutex::new(read(path, resources)?),
            written_at: Mutex::new(Instant::now()),
            failure: Mutex::default(),
        });
        file::check(path)?;
        let result = work(&resources.clone().with_checkpoint(file.clone()));
        // The engine knows only that a write failed, and not why.
        match taken(&file.failure) {
            Some(failure) => Err(failure.hint("any earlier checkpoint is still whole")),
            None => result,
        }
    }
}

fn read(path: &Path, resources: &Resources) -> Result<Option<Vec<u8>>> {
    let unreadable = |error| Failure::io("read", path.display(), error);
    match fs::metadata(path) {
        Ok(found) if found.is_file() => {
            let fits = resources.check_limits(found.len(), 0);
            fits.map_err(|error| Failure::from(error).in_file(path.display()))?;
            fs::read(path).map(Some).map_err(unreadable)
        }
        Ok(_) => Err(unreadable(io::Error::other("it is not a regular file"))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(unreadable(error)),
    }
}

fn taken<T>(cell: &Mutex<Option<T>>) -> Option<T> {
    cell.lock().ok()?.take()
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

impl Storage for File {
    fn take(&self) -> Option<Vec<u8>> {
        taken(&self.earlier)
    }

    fn is_due(&self) -> bool {
        let written_at = self.written_at.lock();
        written_at.is_ok_and(|time| time.elapsed() >= self.pause)
    }

    fn write(&self, contents: &[u8]) -> bool {
        let failure = file::replace(&self.path, contents).err();
        let is_written = failure.is_none();
        if let (Ok(mut time), Ok(mut cell)) = (self.written_at.lock(), self.failure.lock()) {
            (*time, *cell) = (Instant::now(), failure);
        }
        is_written
    }
}
