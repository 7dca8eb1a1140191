//! The search of the misère game tree. It remembers every position that it has solved.

use std::hash::Hash;
use std::ops::ControlFlow::{self, Break, Continue};

use laststone_base::memory::Reservation;
use laststone_base::{Error, Meter, Result};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Search<P> {
    pub wins: FxHashMap<P, bool>,
    /// What the solved positions hold, and the reservation for that and the line of play.
    bytes: u64,
    memory: Option<Reservation>,
}

/// A position on the line of play.
pub trait Node<P>: Sized {
    /// Whether it wins, or else the next option that has to be solved to tell.
    fn next(&mut self, search: &mut Search<P>) -> Result<ControlFlow<bool, Self>>;

    /// Its position, and the bytes that it takes to remember that.
    fn into_position(self) -> (P, u64);
}

impl<P: Hash + Eq> Search<P> {
    /// Depth first, on a stack of its own, since a line of play can outrun the thread's. After an
    /// error a later call goes on.
    pub fn solve(&mut self, root: impl Node<P>) -> Result<bool> {
        // `wins` is about the option that was solved last.
        let (mut line, mut wins) = (vec![root], true);
        while let Some(node) = line.last_mut() {
            match if wins { node.next(self)? } else { Break(true) } {
                Continue(option) => line.push(option),
                Break(own) => {
                    let (position, bytes) = line.remove(line.len() - 1).into_position();
                    let needed = self.bytes + bytes;
                    let refusal = |_| Error::OutOfMemory { needed };
                    self.wins.try_reserve(1).map_err(refusal)?;
                    self.wins.insert(position, own);
                    (wins, self.bytes) = (own, needed);
                }
            }
        }
        Ok(wins)
    }

    /// Reserves the bytes of the `line`, beside those of the solved positions.
    pub fn hold(&mut self, line: u64, meter: &Meter) -> Result<()> {
        let bytes = self.bytes.saturating_add(line);
        meter.resources().raise(&mut self.memory, bytes)
    }
}
