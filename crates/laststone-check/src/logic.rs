//! First-order logic on automata: and, or, not, and "for some".

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexSet;
use itertools::Itertools;
use laststone_base::{Error, Meter, Result};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::System;
use crate::automaton::{Automaton, DEAD, Table, Track, per_letter};

/// The most letters of an alphabet.
const LETTERS: usize = 1 << 18;
/// The steps of following one letter from one state, and of doing so in a round of minimising.
const FOLLOW: u64 = 20;
const REFINE: u64 = 3;

/// Makes automata of one number system, within the limits of a [`Meter`].
#[derive(Clone, Copy)]
pub struct Logic<'a> {
    pub system: System,
    pub meter: &'a Meter,
}

impl<'a> Logic<'a> {
    pub fn binary(meter: &'a Meter) -> Self {
        let system = System::BINARY;
        Self { system, meter }
    }

    /// The automaton whose states are what `follow` reaches from `start`; `None` is the dead state.
    /// Every automaton is made here, and so keeps the promises of [`Automaton`].
    pub fn build<T, S: AsRef<[T]> + Clone + Eq + Hash>(
        self,
        tracks: Vec<Track>,
        start: S,
        mut follow: impl FnMut(&S, usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Automaton> {
        let (system, resources) = (self.system, self.meter.resources());
        let letters = self.letters(tracks.len())?;
        // A bit for each track: those where a letter has no 0, and those that it forces to have
        // one.
        let mask = |is_set: &dyn Fn(usize) -> bool| {
            let bit = |track, digit| u32::from(is_set(digit)) << track;
            per_letter(system, 0..tracks.len(), bit)
        };
        let (nonzero, forced) = (mask(&|d| d > 0), mask(&|d| system.forces_zero(d)));

        let mut found = IndexSet::<_, FxBuildHasher>::from_iter([(start, 0)]);
        let mut held = resources.reserve(0)?;
        let mut next = resources.buffer(letters as u64, DEAD)?;
        let mut accepting = resources.buffer(1, false)?;
        while let Some((state, zeros)) = found.get_index(accepting.len() - 1).cloned() {
            accepting.push(accepts(&state), resources)?;
            let (mut bytes, work) = (0, FOLLOW + 4 * state.as_ref().len() as u64);
            for letter in 0..letters {
                let target = (nonzero[letter] & zeros == 0).then(|| follow(&state, letter));
                let number = target.flatten().map_or(DEAD, |target| {
                    let size = 2 * (size_of_val(target.as_ref()) + size_of::<S>()) + 48;
                    let (place, is_new) = found.insert_full((target, forced[letter]));
                    bytes += if is_new { size as u64 } else { 0 };
                    place as u32 + 1
                });
                next.push(number, resources)?;
            }
            held.raise_to(held.bytes() + bytes, resources)?;
            self.meter.spend(letters as u64 * work + bytes)?;
        }
        drop((found, held));

        let (table, start) = self.minimal(&next, &accepting)?;
        if table.next[start as usize * letters] != start {
            return Err(Error::NoProof("leading zeros change what a machine says"));
        }
        Ok(Automaton {
            system,
            tracks,
            start,
            table: Arc::new(table),
        })
    }

    /// A track that nothing has used. It is above the variables of any game.
    pub fn new_track(self) -> Track {
        static NEXT: AtomicUsize = AtomicUsize::new(1 << 20);
        NEXT.fetch_add(1, Ordering::Relaxed)
    }

    /// The size of the alphabet of so many tracks.
    pub fn letters(self, tracks: usize) -> Result<usize> {
        let letters = self.system.radix().checked_pow(tracks as u32);
        let too_many = Error::NoProof("the rules tie too many numbers together for an automaton");
        letters.filter(|&count| count <= LETTERS).ok_or(too_many)
    }

    /// Merges the states that no word tells apart, by Moore's method. Classes are numbered as they
    /// first appear, so the dead state stays 0. It also gives what became of the start, state 1.
    fn minimal(self, next: &[u32], accepts: &[bool]) -> Result<(Table, u32)> {
        let (resources, letters) = (self.meter.resources(), next.len() / accepts.len());
        let _map = resources.reserve(64 * accepts.len() as u64)?;
        let mut class = resources.collect(accepts.iter().map(|&accepts| u32::from(accepts)))?;
        let mut rows = resources.buffer((next.len() + accepts.len()) as u64, 0)?;
        let mut firsts = Vec::new();
        loop {
            let work = REFINE * next.len() as u64 + FOLLOW * accepts.len() as u64;
            self.meter.spend(work)?;
            for (state, row) in rows.chunks_mut(letters + 1).enumerate() {
                row[letters] = class[state];
                for (entry, &target) in row.iter_mut().zip(&next[state * letters..][..letters]) {
                    *entry = class[target as usize];
                }
            }
            let before = std::mem::take(&mut firsts).len();
            let mut classes = FxHashMap::with_capacity_and_hasher(before, FxBuildHasher);
            for (state, row) in rows.chunks(letters + 1).enumerate() {
                class[state] = *classes.entry(row).or_insert_with(|| {
                    firsts.push(state);
                    firsts.len() as u32 - 1
                });
            }
            if firsts.len() == before {
                break;
            }
        }
        let targets = firsts.iter().flat_map(|&s| &next[s * letters..][..letters]);
        let table = Table {
            letters,
            next: resources.collect(targets.map(|&target| class[target as usize]))?,
            accepts: resources.collect(firsts.iter().map(|&state| accepts[state]))?,
        };
        Ok((table, class[1]))
    }

    /// Every tuple of `tracks`, or none.
    pub fn constant(self, tracks: Vec<Track>, truth: bool) -> Result<Automaton> {
        self.build(tracks, [(); 0], |_, _| Some([]), |_| truth)
    }

    /// The tuples for which `rule` holds of what `a` and `b` say. The tracks of `a` come first.
    pub fn combine(
        self,
        a: &Automaton,
        b: &Automaton,
        rule: impl Fn(bool, bool) -> bool,
    ) -> Result<Automaton> {
        assert!(a.system == self.system && b.system == self.system);
        let tracks = Vec::from_iter(a.tracks.iter().chain(&b.tracks).copied().unique());
        self.letters(tracks.len())?;
        let (of_a, of_b) = (a.letters_of(&tracks), b.letters_of(&tracks));
        let needs_a = !rule(false, false) && !rule(false, true);
        let needs_b = !rule(false, false) && !rule(true, false);
        let follow = |&[x, y]: &[u32; 2], letter: usize| {
            let [x, y] = [a.row(x)[of_a[letter]], b.row(y)[of_b[letter]]];
            let is_dead = (needs_a && x == DEAD) || (needs_b && y == DEAD);
            (!is_dead).then_some([x, y])
        };
        let accepts = |&[x, y]: &[u32; 2]| rule(a.accepts(x), b.accepts(y));
        self.build(tracks, [a.start, b.start], follow, accepts)
    }

    pub fn and(self, a: &Automaton, b: &Automaton) -> Result<Automaton> {
        self.combine(a, b, |a, b| a && b)
    }

    pub fn and_not(self, a: &Automaton, b: &Automaton) -> Result<Automaton> {
        self.combine(a, b, |a, b| a && !b)
    }

    pub fn or(self, a: &Automaton, b: &Automaton) -> Result<Automaton> {
        self.combine(a, b, |a, b| a || b)
    }

    pub fn not(self, a: &Automaton) -> Result<Automaton> {
        self.and_not(&self.constant(Vec::new(), true)?, a)
    }

    /// The tuples that `a` accepts for some values of the `hidden` tracks.
    pub fn exists(self, hidden: &[Track], a: &Automaton) -> Result<Automaton> {
        let hide = |a: Automaton, &track| match a.weight(track) {
            0 => Ok(a),
            _ => self.project(track, &a),
        };
        hidden.iter().try_fold(a.clone(), hide)
    }

    /// The subset construction.
    fn project(self, hidden: Track, a: &Automaton) -> Result<Automaton> {
        let tracks = Vec::from_iter(a.tracks.iter().copied().filter(|&track| track != hidden));
        let (shown, choices) = (a.letters_of(&tracks), a.letters_of(&[hidden]));
        // A bit for each state, which is clear between calls.
        let mut marks = vec![0u64; a.states().div_ceil(64)];
        let mut follow = |states: &Vec<u32>, letter: usize| {
            for &state in states {
                let row = &a.row(state)[shown[letter]..];
                for &choice in &choices {
                    marks[row[choice] as usize / 64] |= 1 << (row[choice] % 64);
                }
            }
            marks[0] &= !(1 << DEAD);
            let count = marks.iter().map(|word| word.count_ones() as usize).sum();
            let mut targets = Vec::with_capacity(count);
            for (first, word) in (0..).step_by(64).zip(&mut marks) {
                while *word != 0 {
                    targets.push(first + word.trailing_zeros());
                    *word &= *word - 1;
                }
            }
            self.meter.charge(marks.len() as u64);
            (count > 0).then_some(targets)
        };
        // The hidden number may be longer than the others, which then begin with zeros. Zeros lead
        // from the start to itself, so this set only grows.
        let mut start = vec![a.start];
        while let Some(more) = follow(&start, 0).filter(|more| *more != start) {
            self.meter.spend(FOLLOW + 4 * more.len() as u64)?;
            start = more;
        }
        let accepts = |states: &Vec<u32>| states.iter().any(|&state| a.accepts(state));
        self.build(tracks, start, follow, accepts)
    }
}
