//! Long input counts against `--max-memory`, beside the tables.

use std::cell::RefCell;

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

#[derive(Default)]
pub struct Room {
    pub resources: Resources,
    /// The buffers are used again for each line, so each holds the most that it has ever needed.
    held: RefCell<([usize; BYTES.len()], Option<Reservation>)>,
}

impl Room {
    /// Makes room for `count` items at once.
    #[inline]
    pub fn hold(&self, item: Item, count: usize) -> Result<()> {
        let bytes = count * BYTES[item as usize];
        if bytes > FREE_BYTES / 8 {
            let (most, reservation) = &mut *self.held.borrow_mut();
            most[item as usize] = most[item as usize].max(bytes);
            let total = most.iter().sum::<usize>().saturating_sub(FREE_BYTES);
            self.resources.raise(reservation, total as u64)?;
        }
        Ok(())
    }

    /// The buffers are gone, and the tables may have their room.
    pub fn release(&self) {
        self.held.take();
    }
}

/// At least as many as `line` has words, numbers or cells.
pub fn fields(line: &str) -> usize {
    1 + line.matches(|c: char| !c.is_alphanumeric()).count()
}
