//! Long input counts against `--max-memory`, beside the tables.

use std::sync::{Mutex, OnceLock, PoisonError};

use laststone_base::memory::Reservation;
use laststone_host::{Heap, Resources};

use crate::failure::Result;

/// This much is not counted, since the program needs it for any input.
const FREE_BYTES: usize = 1 << 19;

/// What takes memory.
#[derive(Clone, Copy)]
pub enum Item {
    LineByte,
    /// Of text that outlasts its line: titles, a header, a long cell or a file of moves.
    KeptByte,
    Heap,
    Move,
    Column,
}

/// The bytes of each item, with the copies that are made of it on the way to the engine.
const BYTES: [usize; 5] = [3, 5, 2 * size_of::<Heap>(), 48, 200];

static RESOURCES: OnceLock<Resources> = OnceLock::new();
/// The buffers are used again for each line, so each holds the most that it has ever needed.
static HELD: Mutex<([usize; BYTES.len()], Option<Reservation>)> = Mutex::new(([0; _], None));

pub fn share(resources: &Resources) {
    RESOURCES.get_or_init(|| resources.clone());
}

/// Makes room for `count` items at once.
#[inline]
pub fn hold(item: Item, count: usize) -> Result<()> {
    let bytes = count * BYTES[item as usize];
    match RESOURCES.get() {
        Some(resources) if bytes > FREE_BYTES / 8 => {
            let (most, reservation) = &mut *HELD.lock().unwrap_or_else(PoisonError::into_inner);
            most[item as usize] = most[item as usize].max(bytes);
            let total = most.iter().sum::<usize>().saturating_sub(FREE_BYTES);
            Ok(resources.raise(reservation, total as u64)?)
        }
        _ => Ok(()),
    }
}

/// The buffers are gone, and the tables may have their room.
pub fn release() {
    *HELD.lock().unwrap_or_else(PoisonError::into_inner) = ([0; _], None);
}

/// At least as many as `line` has words, numbers or cells.
pub fn fields(line: &str) -> usize {
    1 + line.matches(|c: char| !c.is_alphanumeric()).count()
}
