//! The divisors of one number after another, as a table asks for them.

use std::cell::RefCell;

use laststone_base::primes::divisors;

/// How many numbers are sieved at once, and the largest that are.
const BLOCK: u64 = 1 << 10;
const SIEVED: u64 = 1 << 32;

#[derive(Default)]
struct Sieve {
    /// The divisors of the numbers from `first` on, ascending.
    lists: Vec<Vec<u64>>,
    first: u64,
    /// The last number that was not among those. A move may ask for its divisors at every take.
    missed: u64,
    of_missed: Vec<u64>,
}

/// Gives `read` the divisors of a positive `number`, ascending.
pub fn with_divisors(number: u64, read: impl FnOnce(&[u64])) {
    thread_local!(static SIEVE: RefCell<Sieve> = RefCell::default());
    SIEVE.with_borrow_mut(|sieve| {
        if sieve.get(number).is_none() && number != sieve.missed {
            if number.abs_diff(sieve.missed) <= 2 && number < SIEVED {
                // A search goes down and a table up, so a block does not begin at `number`.
                sieve.begin_at((number - number % BLOCK).max(1));
            } else {
                (sieve.missed, sieve.of_missed) = (number, divisors(number));
            }
        }
        read(sieve.get(number).unwrap_or(&sieve.of_missed));
    });
}

impl Sieve {
    fn get(&self, number: u64) -> Option<&Vec<u64>> {
        self.lists
            .get(usize::try_from(number.checked_sub(self.first)?).ok()?)
    }

    fn begin_at(&mut self, first: u64) {
        self.first = first;
        self.lists.resize(BLOCK as usize, Vec::new());
        self.lists.iter_mut().for_each(Vec::clear);
        for divisor in 1..=(first + BLOCK).isqrt() {
            let least = first.next_multiple_of(divisor).max(divisor * divisor);
            for multiple in (least..first + BLOCK).step_by(divisor as usize) {
                self.lists[(multiple - first) as usize].push(divisor);
            }
        }
        // Each of those is at most the square root, and has a partner that is at least that.
        for (number, list) in (first..).zip(&mut self.lists) {
            for at in (0..list.len()).rev() {
                let partner = number / list[at];
                list.extend((partner != list[at]).then_some(partner));
            }
        }
    }
}
