//! A heap written greedily as a sum of losing openings, which counts upwards without a new walk.

use laststone::{Multiplier, Position, Walk};
use laststone_base::{Resources, Result};

use super::walk::with_walk;

pub struct Odometer {
    k: Multiplier,
    stones: u64,
    /// Largest term first.
    wheels: Vec<Wheel>,
}

/// One term of the sum, which turns to the next opening when all that follows adds up to that.
struct Wheel {
    term: u64,
    /// The sum of the larger terms.
    base: u64,
    next: Option<u64>,
    later: Box<dyn Iterator<Item = u64> + Send>,
}

impl Odometer {
    pub fn new(k: Multiplier, stones: u64, resources: &Resources) -> Result<Self> {
        let terms = with_walk(k, stones, resources, |walk| walk.decompose(stones))?;
        let (mut wheels, mut base) = (Vec::new(), 0);
        for term in terms {
            let wheel = with_walk(k, term, resources, |walk| Wheel::new(walk, term, base));
            wheels.push(wheel?);
            base += term;
        }
        Ok(Self { k, stones, wheels })
    }

    /// Counts up if `stones` is the next heap, and tells whether it now stands at `stones`.
    pub fn turn_to(&mut self, stones: u64) -> bool {
        if stones.checked_sub(self.stones) == Some(1) {
            let is_due = |wheel: &Wheel| wheel.next == Some(stones - wheel.base);
            match self.wheels.iter().position(is_due) {
                Some(due) => {
                    self.wheels.truncate(due + 1);
                    let wheel = &mut self.wheels[due];
                    (wheel.term, wheel.next) = (stones - wheel.base, wheel.later.next());
                }
                None => match Wheel::new(Walk::new(self.k), 1, self.stones) {
                    Ok(wheel) => self.wheels.push(wheel),
                    Err(_) => return false,
                },
            }
            self.stones = stones;
        }
        self.stones == stones
    }

    /// The smallest term wins, if it may be taken.
    pub fn best_move(&self, position: Position) -> Option<u64> {
        let smallest = self.wheels.last().map(|wheel| wheel.term);
        smallest.filter(|&take| self.k.play(position, take).is_some())
    }
}

impl Wheel {
    fn new(walk: Walk, term: u64, base: u64) -> Result<Self, laststone::Error> {
        let mut later = walk.losing_openings(term)?.skip(1);
        Ok(Self {
            term,
            base,
            next: later.next(),
            later: Box::new(later),
        })
    }
}
