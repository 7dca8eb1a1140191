//! A storage for the tests of long runs.

use std::fmt::{self, Display};
use std::sync::{Arc, Mutex};

use laststone_base::checkpoint::{Checkpoint, Storage};
use laststone_base::{Error, Resources};

/// Keeps everything that is written, and is always due.
#[derive(Clone, Default)]
pub struct Log {
    earlier: Option<Vec<u8>>,
    written: Arc<Mutex<Vec<Vec<u8>>>>,
}

impl Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the log")
    }
}

impl Storage for Log {
    fn take(&self) -> Option<Vec<u8>> {
        self.earlier.clone()
    }

    fn is_due(&self) -> bool {
        true
    }

    fn write(&self, contents: &[u8]) -> bool {
        self.written.lock().unwrap().push(contents.into());
        true
    }
}

impl Log {
    fn open(&self, question: &str, earlier: Option<&[u8]>) -> Result<Checkpoint, Error> {
        let (earlier, written) = (earlier.map(Vec::from), Arc::clone(&self.written));
        Checkpoint::open(question, Arc::new(Self { earlier, written }))
    }

    /// `resources` that go on from `contents`, and write here.
    pub fn resuming(&self, contents: Option<&Vec<u8>>, resources: &Resources) -> Resources {
        let (earlier, written) = (contents.cloned(), Arc::clone(&self.written));
        let storage = Arc::new(Self { earlier, written });
        let mut resources = resources.clone().with_checkpoint(storage);
        resources.resuming(|| Ok("test".into())).unwrap()
    }

    /// About `count` of the checkpoints, evenly spaced, and the last.
    pub fn sample(&self, count: usize) -> Vec<Vec<u8>> {
        let all = self.written.lock().unwrap();
        let some = all.iter().step_by(all.len().div_ceil(count));
        some.chain(all.last()).cloned().collect()
    }
}

#[test]
fn a_file_with_any_byte_changed_or_missing_is_refused() {
    let (log, state) = (Log::default(), [1u64, 300]);
    let checkpoint = log.open("test", None).unwrap();
    checkpoint
        .save(&state, |len| Ok(vec![0; len as usize]))
        .unwrap();
    let whole = log.sample(1).remove(0);
    let reopened = log.open("test", Some(&whole)).unwrap();
    assert_eq!(reopened.load(), Ok(Some(state)));

    let refuses = |question, contents: &[u8], fault| {
        let refusal = log.open(question, Some(contents)).err().unwrap();
        assert!(refusal.to_string().contains(fault), "{refusal}");
    };
    refuses("tes", &whole, "another question: the test");
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 1;
        let fault =
            ["damaged", "not a checkpoint"][usize::from(at < "laststone checkpoint ".len())];
        refuses("test", &changed, fault);
        refuses("test", &whole[..at], fault);
    }
    let mut later = b"laststone checkpoint 2\ntest\n".to_vec();
    later.extend(crc32fast::hash(&later).to_le_bytes());
    refuses("test", &later, "later release");
}
