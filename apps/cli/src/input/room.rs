//! Long lines and their heaps count against `--max-memory`, beside the tables.

use std::sync::{Mutex, OnceLock, PoisonError};

use laststone_host::{Heap, Reservation, Resources};

use crate::failure::Result;

/// This much is not counted, since the program needs it for any input.
const FREE_BYTES: usize = 1 << 19;

/// What takes memory, each with the copies that are made of it on the way to the engine.
#[derive(Clone, Copy)]
pub enum Item {
    LineByte,
    Heap,
}

static RESOURCES: OnceLock<Resources> = OnceLock::new();
/// The buffers are used again for each line, so each holds the most that it has ever needed.
static HELD: Mutex<[Option<Reservation>; 2]> = Mutex::new([None, None]);

pub fn share(resources: &Resources) {
    RESOURCES.get_or_init(|| resources.clone());
}

/// Makes room for `count` items at once.
#[inline]
pub fn hold(item: Item, count: usize) -> Result<()> {
    let bytes = count * [2, 2 * size_of::<Heap>()][item as usize];
    match RESOURCES.get() {
        Some(resources) if bytes > FREE_BYTES => {
            let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(resources.raise(&mut held[item as usize], (bytes - FREE_BYTES) as u64)?)
        }
        _ => Ok(()),
    }
}
