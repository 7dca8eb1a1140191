//! The file in which a long run keeps its state. `docs/long-runs.md` describes the format.

use std::fmt::Display;
use std::ops::DerefMut;
use std::sync::{Arc, Mutex};

use postcard::ser_flavors::Size;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

const TITLE: &str = "laststone checkpoint ";
const VERSION: &str = "1";
const SUM_BYTES: usize = size_of::<u32>();
const DAMAGED: &str = "is a damaged checkpoint";

/// Where a checkpoint is kept, with a name for messages.
pub trait Storage: Display + Send + Sync {
    /// What was written by an earlier run, if anything. It is asked for once.
    fn take(&self) -> Option<Vec<u8>>;
    /// Whether it is time to write again.
    fn is_due(&self) -> bool;
    /// Replaces what was written before, whole or not at all, and tells which.
    fn write(&self, contents: &[u8]) -> bool;
}

/// The state of the run that answers one question.
pub struct Checkpoint {
    /// The two lines that the file begins with.
    header: String,
    /// The state that was read, until a run takes it.
    state: Mutex<Option<Vec<u8>>>,
    storage: Arc<dyn Storage>,
}

impl Checkpoint {
    /// Goes on from what `storage` holds, if that belongs to `question`, which is one line.
    pub fn open(question: &str, storage: Arc<dyn Storage>) -> Result<Self> {
        let header = format!("{TITLE}{VERSION}\n{question}\n");
        let mut state = storage.take();
        if let Some(contents) = &mut state {
            check(contents, question).map_err(|fault| refusal(&*storage, fault))?;
            contents.drain(..header.len());
            contents.truncate(contents.len() - SUM_BYTES);
        }
        Ok(Self {
            header,
            state: Mutex::new(state),
            storage,
        })
    }

    pub fn load<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        let state = self.state.lock().ok().and_then(|mut state| state.take());
        let state = state.map(|state| postcard::from_bytes(&state)).transpose();
        state.map_err(|_| refusal(&*self.storage, DAMAGED))
    }

    /// The refusal of a question about heaps that the run has left behind.
    pub fn has_passed(&self, heap: u64) -> Error {
        let fault = format!("has come to heap {heap}, and a run cannot go back");
        refusal(&*self.storage, fault)
    }

    pub fn is_due(&self) -> bool {
        self.storage.is_due()
    }

    /// `allocate` gives so many bytes, within the memory limit.
    pub fn save<B: DerefMut<Target = [u8]>>(
        &self,
        state: &impl Serialize,
        allocate: impl FnOnce(u64) -> Result<B>,
    ) -> Result<()> {
        let size = postcard::serialize_with_flavor(state, Size::default());
        let len = self.header.len() + size.map_err(|_| Error::Unsaved)?;
        let mut contents = allocate((len + SUM_BYTES) as u64)?;
        let (summed, sum) = contents.split_at_mut(len);
        let (header, body) = summed.split_at_mut(self.header.len());
        header.copy_from_slice(self.header.as_bytes());
        postcard::to_slice(state, body).map_err(|_| Error::Unsaved)?;
        sum.copy_from_slice(&crc32fast::hash(summed).to_le_bytes());
        let is_written = self.storage.write(&contents);
        is_written.then_some(()).ok_or(Error::Unsaved)
    }
}

fn refusal(storage: &dyn Storage, fault: impl Display) -> Error {
    Error::bad_input(format_args!(
        "{storage} {fault}. It is left as it is; name another file"
    ))
}

/// Says what is wrong with a file, if a run for `question` cannot go on from it.
fn check(contents: &[u8], question: &str) -> Result<(), String> {
    if !contents.starts_with(TITLE.as_bytes()) {
        return Err("is not a checkpoint".into());
    }
    let (summed, sum) = contents.split_at(contents.len() - SUM_BYTES);
    let mut lines = summed.splitn(3, |&byte| byte == b'\n');
    let is_whole = crc32fast::hash(summed).to_le_bytes() == sum;
    let (true, Some(title), Some(asked), Some(_)) =
        (is_whole, lines.next(), lines.next(), lines.next())
    else {
        return Err(DAMAGED.into());
    };
    if title[TITLE.len()..] != *VERSION.as_bytes() {
        Err("is a checkpoint from a later release of laststone".into())
    } else if asked != question.as_bytes() {
        let asked = String::from_utf8_lossy(asked);
        Err(format!("belongs to another question: the {asked:.200}"))
    } else {
        Ok(())
    }
}
