//! Reads answers from an automaton, in time that grows with the digits of the numbers.

use std::cmp::Ordering::{Equal, Greater, Less};

use itertools::Itertools;
use laststone_base::{Meter, Of, Result};
use laststone_check::{Automaton, DEAD, Logic, System, per_letter};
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
    fn count(&self, from: &BigUint, to: &BigUint, meter: &Meter) -> Result<BigUint>;

    /// The same, where each number has its own `ends`. A number may take several tracks, which are
    /// compared as in a dictionary.
    fn count_between(&self, ends: &[[Vec<BigUint>; 2]], meter: &Meter) -> Result<BigUint>;

    fn logic<'a>(&self, meter: &'a Meter) -> Logic<'a>;
}

impl Read for Automaton {
    fn value(&self, goal: Of, position: &[BigUint]) -> BigUint {
        match goal {
            Of::Nimbers => {
                (self.completion(position).and_then(|mut it| it.pop())).unwrap_or_default()
            }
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
        let free = (self.tracks().len() - given) as u32;
        let letters = self.system().radix().pow(free);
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

    fn count(&self, from: &BigUint, to: &BigUint, meter: &Meter) -> Result<BigUint> {
        let ends = [from, to].map(|end| vec![end.clone()]);
        self.count_between(&vec![ends; self.tracks().len()], meter)
    }

    fn count_between(&self, ends: &[[Vec<BigUint>; 2]], meter: &Meter) -> Result<BigUint> {
        let (system, tracks) = (self.system(), self.tracks().len());
        let digits = [0, 1].map(|side| {
            let ends = ends.iter().flat_map(|ends| &ends[side]);
            Vec::from_iter(ends.map(|end| system.digits(end)))
        });
        let length = digits.iter().flatten().map(Vec::len).max().unwrap_or(0);
        // A bit for each track of each number, and for the first track of each.
        let (mut numbers, mut firsts, mut first) = (Vec::new(), 0, 1u32);
        for [low, _] in ends {
            numbers.push((first << low.len()) - first);
            (firsts, first) = (firsts | first, first << low.len());
        }
        // Beside the state, for each end: the tracks that are so far equal to it, and those past it.
        let start = (self.start(), [(first - 1, 0); 2]);
        let mut paths = FxHashMap::from_iter([(start, BigUint::from(1u8))]);
        let mut held = meter.resources().reserve(0)?;
        for left in (1..=length).rev() {
            let tracks_where = |side: usize, order| {
                per_letter(
                    system,
                    digits[side].iter().enumerate(),
                    |(at, end), digit| {
                        let end = end.len().checked_sub(left).map_or(0, |place| end[place]);
                        u32::from(digit.cmp(&end.into()) == order) << at
                    },
                )
            };
            let equal = [tracks_where(0, Equal), tracks_where(1, Equal)];
            let past = [tracks_where(0, Less), tracks_where(1, Greater)];
            let words = (tracks * (length - left) / 32) as u64;
            meter.spend((paths.len() * self.letters()) as u64 * (10 + words))?;
            let mut longer = FxHashMap::<_, BigUint>::default();
            for ((state, before), count) in &paths {
                for (letter, &target) in self.row(*state).iter().enumerate() {
                    let after = [0, 1].map(|side| {
                        let (ties, over) = before[side];
                        (ties & equal[side][letter], over | ties & past[side][letter])
                    });
                    if target != DEAD && (after[0].1 | after[1].1) & firsts == 0 {
                        *longer.entry((target, after)).or_default() += count;
                    }
                }
            }
            held.raise_to(longer.len() as u64 * (200 + 16 * words), meter.resources())?;
            paths = longer;
        }
        // Of a number's tracks, the first that differs from the end decides.
        let is_within = |(ties, over): (u32, u32)| {
            let differing = numbers.iter().map(|number| number & !ties);
            differing
                .into_iter()
                .all(|it| it & it.wrapping_neg() & over == 0)
        };
        paths.retain(|&(state, [low, high]), _| {
            self.accepts(state) && is_within(low) && is_within(high)
        });
        Ok(paths.into_values().sum())
    }

    fn logic<'a>(&self, meter: &'a Meter) -> Logic<'a> {
        let system = self.system();
        Logic { system, meter }
    }
}

/// The letters that have `numbers` on the first tracks and 0 on the rest, after some `zeros`.
fn word(automaton: &Automaton, numbers: &[BigUint], zeros: usize) -> Vec<usize> {
    let system = automaton.system();
    let digits = Vec::from_iter(numbers.iter().map(|it| system.digits(it)));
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
