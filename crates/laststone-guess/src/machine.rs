//! Guesses an automaton from a table.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use crate::Read;
use laststone_base::{Error, Of};
use laststone_check::{Automaton, Logic, System};

use crate::table::{Table, advance};

/// A guess with more states than this has only learnt the table by heart.
const STATES: usize = 2_000;

/// The first digits of one number.
#[derive(Clone, Copy, Default)]
struct Digits {
    /// As [`System::append`] keeps it.
    value: [usize; 2],
    forces_zero: bool,
}

/// The most digits whose numbers all leave some of the `table` unseen, for a guess to be tried on.
pub fn depth(system: System, table: &Table) -> usize {
    let seen = table.side - table.side.div_ceil(16);
    system
        .places::<usize>()
        .take_while(|&place| place <= seen)
        .count()
        - 1
}

/// Goes through the beginnings of words breadth first. Two are one state if the same endings are
/// accepted after them, as deep as the table goes.
pub fn machine(logic: Logic, table: &Table, goal: Of) -> Result<Option<Automaton>, Error> {
    let (system, tracks) = (logic.system, laststone_check::tracks(goal, table.width));
    let (letters, depth) = (logic.letters(tracks.len())?, depth(system, table));
    let places = Vec::from_iter(system.places::<usize>().take(depth + 1));
    let endings = |word: &[Digits], depth: usize| {
        logic
            .meter
            .spend(100 + 4 * places[depth].pow(table.width as u32) as u64)?;
        Ok::<_, Error>(endings(system, &places[..=depth], table, word))
    };

    let mut known = FxHashMap::default();
    let mut states = vec![(vec![Digits::default(); tracks.len()], depth)];
    let first = endings(&states[0].0, depth)?;
    known.extend(
        first
            .iter()
            .enumerate()
            .map(|(depth, &hash)| ((depth, hash), 0)),
    );
    let mut next = logic.meter.resources().hold(Vec::new())?;
    let mut accepts = vec![first[0] != 0];
    while let Some((word, depth)) = states.get(next.len() / letters).cloned() {
        if depth == 0 || states.len() > STATES {
            return Ok(None);
        }
        let mut digits = vec![0; tracks.len()];
        for _ in 0..letters {
            let is_zero = next.is_empty();
            let longer = extended(system, &word, &digits);
            advance(&mut digits, |_| system.radix());
            let target = match longer {
                _ if is_zero => Some(0),
                None => None,
                Some(longer) => {
                    let hashes = endings(&longer, depth - 1)?;
                    let key = (depth - 1, hashes[depth - 1]);
                    if key.1 != 0 && !known.contains_key(&key) {
                        for key in hashes.iter().copied().enumerate() {
                            known.entry(key).or_insert(states.len());
                        }
                        accepts.push(hashes[0] != 0);
                        states.push((longer, depth - 1));
                    }
                    known.get(&key).copied().filter(|_| key.1 != 0)
                }
            };
            next.push(target, logic.meter.resources())?;
        }
    }
    let follow = |&[state]: &[usize; 1], letter| Some([next[state * letters + letter]?]);
    let guess = logic.build(tracks, [0], follow, |&[state]| accepts[state])?;
    Ok(fits(&guess, table, goal).then_some(guess))
}

fn extended(system: System, word: &[Digits], digits: &[usize]) -> Option<Vec<Digits>> {
    let append = |(so_far, &digit): (&Digits, &usize)| {
        (digit == 0 || !so_far.forces_zero).then(|| Digits {
            value: system.append(so_far.value, digit),
            forces_zero: system.forces_zero(digit),
        })
    };
    word.iter().zip(digits).map(append).collect()
}

/// For each length, a hash of the endings up to that long that are accepted after `word`; 0 if
/// there are none. Those of one length make a box of the table.
fn endings(system: System, places: &[usize], table: &Table, word: &[Digits]) -> Vec<u64> {
    let (mut hasher, mut corner) = (FxHasher::default(), word.to_vec());
    let (last, mut hashes) = (table.width - 1, Vec::new());
    for len in 0..places.len() {
        let size = |track: usize| places[len.saturating_sub(word[track].forces_zero.into())];
        let start = |track: usize| corner[track].value[0];
        let mut offsets = vec![0; last];
        loop {
            let place = |place, track| (place + start(track) + offsets[track]) * table.side;
            let row = &table.values[(0..last).fold(0, place) + start(last)..][..size(last)];
            let (least, count) = match word.len() > table.width {
                true => (start(last + 1), size(last + 1)),
                false => (0, 1),
            };
            for (offset, &value) in row.iter().enumerate() {
                let ending = (value as usize).wrapping_sub(least);
                if ending < count {
                    let numbers = offsets.iter().copied().chain([offset, ending, len + 1]);
                    numbers.for_each(|number| hasher.write_usize(number));
                }
            }
            if !advance(&mut offsets, size) {
                break;
            }
        }
        hashes.push(hasher.finish());
        corner
            .iter_mut()
            .for_each(|digits| digits.value = system.append(digits.value, 0));
    }
    hashes
}

/// Whether the guess holds on a sample of the table that has the last of its losses. A wrong guess
/// tends to be large, and so is costly to refute by logic.
fn fits(guess: &Automaton, table: &Table, goal: Of) -> bool {
    const SAMPLE: usize = 2_000;
    let places = (0..table.values.len()).rev();
    let losses = places
        .clone()
        .filter(|&place| table.values[place] == 0)
        .take(SAMPLE);
    let spread = places.step_by((table.values.len() / SAMPLE) | 1);
    losses.chain(spread).all(|place| {
        let (position, value) = (table.position(place), table.values[place]);
        let numbers = position.iter().map(|&number| (number as u64).into());
        match goal {
            Of::Nimbers => guess.contains(&Vec::from_iter(numbers.chain([value.into()]))),
            _ => guess.contains(&Vec::from_iter(numbers)) == (value == 0),
        }
    })
}
