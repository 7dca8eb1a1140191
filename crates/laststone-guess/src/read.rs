//! Reads answers from an automaton, in time that grows with the digits of the numbers.

use itertools::Itertools;
use laststone_base::{Error, Meter, Of};
use laststone_check::{Automaton, DEAD, System, per_letter};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

/// Takes the numbers of one tuple, and tells whether it wants more.
type Each<'a> = &'a mut dyn FnMut(&[BigUint]) -> bool;

/// An automaton as plain data. It starts in state 0, and has no dead state.
#[derive(Clone, Debug)]
pub struct Machine {
    pub system: System,
    /// How many numbers it reads. A letter is a digit of each, and the first counts most.
    pub tracks: usize,
    /// For each state and letter, the next state; `None` if nothing can be accepted any more.
    pub rows: Vec<Vec<Option<usize>>>,
    pub accepts: Vec<bool>,
    /// By how many digits the last number can be longer than the others.
    pub overhang: usize,
}

impl Machine {
    /// Live states are numbered in the order in which they are reached, so the start comes first.
    pub fn new(automaton: &Automaton) -> Self {
        let (live, tracks) = (1..automaton.states() as u32, automaton.tracks().len());
        let target = |&state: &u32| (state as usize).checked_sub(1);
        let row = |state| automaton.row(state).iter().map(target).collect();
        Self {
            system: automaton.system(),
            tracks,
            rows: live.clone().map(row).collect(),
            accepts: live.map(|state| automaton.accepts(state)).collect(),
            overhang: automaton.overhang(tracks - 1),
        }
    }
}

/// The questions that an automaton answers.
pub trait Read {
    /// The nim-value that it gives `position`; for outcomes, 0 for a loss and 1 for a win.
    fn value(&self, goal: Of, position: &[BigUint]) -> BigUint;

    /// Whether it accepts these numbers, one for each track.
    fn contains(&self, numbers: &[BigUint]) -> bool;

    /// Gives `each` the ways to go on from the `given` numbers to a tuple that is accepted, in
    /// dictionary order. There must be finitely many, whatever is given.
    fn completions(&self, given: &[BigUint], each: Each);

    /// The same, but each of the later tracks that `is_falling` goes from its highest number down.
    fn completions_by(&self, given: &[BigUint], is_falling: &[bool], each: Each);

    fn completion(&self, given: &[BigUint]) -> Option<Vec<BigUint>>;

    /// One of its tuples that have the fewest digits.
    fn shortest(&self) -> Option<Vec<BigUint>>;

    /// By how many digits the later tracks can be longer than the first `given`.
    fn overhang(&self, given: usize) -> usize;

    /// How many of its tuples have every number from `from` to `to`.
    fn count(&self, from: &BigUint, to: &BigUint, meter: &Meter) -> Result<BigUint, Error>;
}

impl Read for Automaton {
    fn value(&self, goal: Of, position: &[BigUint]) -> BigUint {
        match goal {
            Of::Nimbers => self
                .completion(position)
                .into_iter()
                .flatten()
                .next()
                .unwrap_or_default(),
            _ => (!self.contains(position)).into(),
        }
    }

    fn contains(&self, numbers: &[BigUint]) -> bool {
        let follow = |state, &letter: &usize| self.row(state)[letter];
        self.accepts(word(self, numbers, 0).iter().fold(self.start(), follow))
    }

    fn completions(&self, given: &[BigUint], each: Each) {
        self.completions_by(given, &[], each);
    }

    fn completions_by(&self, given: &[BigUint], is_falling: &[bool], each: Each) {
        let word = self::word(self, given, self.overhang(given.len()));
        complete(self, &word, given.len(), is_falling, &mut Vec::new(), each);
    }

    fn shortest(&self) -> Option<Vec<BigUint>> {
        // States are numbered breadth first, so the first way into each is a shortest one.
        let mut state = (0..self.states() as u32).find(|&state| self.accepts(state))?;
        let mut word = Vec::new();
        while state != self.start() {
            let into = |from| Some((from, self.row(from).iter().position(|&to| to == state)?));
            let (from, letter) = (1..state).find_map(into)?;
            word.insert(0, letter);
            state = from;
        }
        let number = |&track: &usize| {
            let digit = |letter| (letter / self.weight(track) % self.system().radix()) as u8;
            self.system()
                .number(&Vec::from_iter(word.iter().map(digit)))
        };
        Some(self.tracks().iter().map(number).collect())
    }

    fn completion(&self, given: &[BigUint]) -> Option<Vec<BigUint>> {
        let mut first = None;
        self.completions(given, &mut |numbers| {
            first = Some(numbers.to_vec());
            false
        });
        first
    }

    fn overhang(&self, given: usize) -> usize {
        // These letters have 0 on the given tracks.
        let letters = self
            .system()
            .radix()
            .pow((self.tracks().len() - given) as u32);
        let after = |states: Vec<u32>| {
            let live = states.into_iter().filter(|&state| state != DEAD).unique();
            Vec::from_iter(live.flat_map(|state| &self.row(state)[..letters]).copied())
        };
        let mut states = self.row(self.start())[1..letters].to_vec();
        let mut digits = 0;
        while digits < self.states() && states.iter().any(|&state| state != DEAD) {
            (states, digits) = (after(states), digits + 1);
        }
        digits
    }

    fn count(&self, from: &BigUint, to: &BigUint, meter: &Meter) -> Result<BigUint, Error> {
        let (system, tracks) = (self.system(), self.tracks().len());
        if from > to {
            return Ok(BigUint::ZERO);
        }
        let (high, mut low) = (system.digits(to), system.digits(from));
        low.splice(..0, vec![0; high.len() - low.len()]);
        let mask = |test: &dyn Fn(usize) -> bool| {
            per_letter(system, 0..tracks, |track, digit| {
                u32::from(test(digit)) << track
            })
        };
        // Beside the state: the tracks that have so far been the same as `from`, and as `to`.
        let all = (1 << tracks) - 1;
        let mut paths = FxHashMap::from_iter([((self.start(), all, all), BigUint::from(1u8))]);
        let mut held = meter.resources().reserve(0)?;
        for (place, (low, high)) in (0..).zip(low.into_iter().zip(high)) {
            let (low, high, words) = (
                usize::from(low),
                usize::from(high),
                tracks as u64 * place / 32,
            );
            let (below, at_low) = (mask(&|digit| digit < low), mask(&|digit| digit == low));
            let (above, at_high) = (mask(&|digit| digit > high), mask(&|digit| digit == high));
            meter.spend((paths.len() * self.letters()) as u64 * (10 + words))?;
            let mut longer = FxHashMap::<_, BigUint>::default();
            for ((state, lows, highs), count) in &paths {
                for (letter, &target) in self.row(*state).iter().enumerate() {
                    if target != DEAD && below[letter] & lows == 0 && above[letter] & highs == 0 {
                        let key = (target, lows & at_low[letter], highs & at_high[letter]);
                        *longer.entry(key).or_default() += count;
                    }
                }
            }
            held.raise_to(longer.len() as u64 * (200 + 16 * words), meter.resources())?;
            paths = longer;
        }
        let accepted = paths
            .into_iter()
            .filter(|((state, ..), _)| self.accepts(*state));
        Ok(accepted.map(|(_, count)| count).sum())
    }
}

/// The letters that have `numbers` on the first tracks and 0 on the rest, after some `zeros`.
fn word(automaton: &Automaton, numbers: &[BigUint], zeros: usize) -> Vec<usize> {
    let digits = Vec::from_iter(
        numbers
            .iter()
            .map(|number| automaton.system().digits(number)),
    );
    let mut word = vec![0; zeros + digits.iter().map(Vec::len).max().unwrap_or(0)];
    for (digits, &track) in digits.iter().zip(automaton.tracks()) {
        write(automaton, &mut word, track, digits);
    }
    word
}

fn write(automaton: &Automaton, word: &mut [usize], track: usize, digits: &[u8]) {
    let weight = automaton.weight(track);
    for (letter, &digit) in word.iter_mut().rev().zip(digits.iter().rev()) {
        *letter += weight * usize::from(digit);
    }
}

/// Fills in the tracks from `place` on, which are 0 in `word`. False once `each` has had
/// enough.
fn complete(
    automaton: &Automaton,
    word: &[usize],
    place: usize,
    is_falling: &[bool],
    found: &mut Vec<BigUint>,
    each: Each,
) -> bool {
    let Some(&track) = automaton.tracks().get(place) else {
        let end = word.iter().fold(automaton.start(), |state, &letter| {
            automaton.row(state)[letter]
        });
        return !automaton.accepts(end) || each(found);
    };
    let (radix, weight) = (automaton.system().radix(), automaton.weight(track));
    // The states that each beginning of the word can lead to, and then those of them from which
    // the rest can be accepted.
    let targets = |states: &[u32], first: usize, count: usize| {
        let rows = states
            .iter()
            .flat_map(|&state| &automaton.row(state)[first..][..count]);
        let mut targets = Vec::from_iter(rows.copied().filter(|&state| state != DEAD));
        targets.sort_unstable();
        targets.dedup();
        targets
    };
    let mut useful = vec![vec![automaton.start()]];
    for (at, &letter) in word.iter().enumerate() {
        useful.push(targets(&useful[at], letter, radix * weight));
    }
    useful[word.len()].retain(|&state| automaton.accepts(state));
    for (at, &letter) in word.iter().enumerate().rev() {
        let (now, later) = useful.split_at_mut(at + 1);
        let is_useful = |target| later[0].binary_search(target).is_ok();
        now[at].retain(|&state| {
            automaton.row(state)[letter..][..radix * weight]
                .iter()
                .any(is_useful)
        });
    }

    // Each entry is some first digits: how many, the last, and the states that they lead to.
    let (mut waiting, mut digits) = (vec![(0, 0, useful[0].clone())], vec![0; word.len() + 1]);
    while let Some((len, digit, states)) = waiting.pop() {
        digits[len] = digit;
        if states.is_empty() {
            continue;
        } else if len < word.len() {
            for rank in 0..radix {
                let falls = is_falling.get(found.len()) == Some(&true);
                let digit = if falls { rank } else { radix - 1 - rank };
                let mut next = targets(&states, word[len] + digit * weight, weight);
                next.retain(|state| useful[len + 1].binary_search(state).is_ok());
                waiting.push((len + 1, digit as u8, next));
            }
            continue;
        }
        let mut longer = word.to_vec();
        write(automaton, &mut longer, track, &digits);
        found.push(automaton.system().number(&digits));
        if !complete(automaton, &longer, place + 1, is_falling, found, each) {
            return false;
        }
        found.pop();
    }
    true
}
