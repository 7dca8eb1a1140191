//! Guesses an automaton from a table.

use std::hash::Hasher;
use std::iter::successors;

use rustc_hash::{FxHashMap, FxHasher};

use crate::Read;
use laststone_base::{Error, Of, Result};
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

/// For each number, a start and an end between which the table seems to repeat.
type Repeats<'a> = &'a [Option<(usize, usize)>];

/// The machine of a table that repeats in every number.
pub fn repeating(
    logic: Logic,
    table: &Table,
    repeats: Repeats,
    goal: Of,
) -> Result<Option<Automaton>> {
    let Some(sides) = repeats.iter().copied().collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    let (mut position, mut values) = (vec![0; sides.len()], Vec::new());
    loop {
        let value = table.values[table.place(&position)];
        values.push(if value == Table::OUTSIDE && goal == Of::Nimbers {
            0
        } else {
            value
        });
        if !advance(&mut position, |place| sides[place].1) {
            return logic.repeating(goal, &sides, &values).map(Some);
        }
    }
}

/// Goes through the beginnings of words breadth first. Two are one state if the same endings are
/// accepted after them, as deep as the table goes. It goes on for ever in a number that repeats.
pub fn learn(logic: Logic, table: &Table, repeats: Repeats, goal: Of) -> Result<Option<Automaton>> {
    // If all do, that guess has been made. Then only a number that has reached its bound does.
    let mut repeats = repeats.to_vec();
    if repeats.iter().all(Option::is_some) {
        for (repeat, &side) in repeats.iter_mut().zip(&table.sides) {
            repeat.take_if(|(_, end)| *end < side);
        }
    }
    // Some of the table is left unseen, for the guess to be tried on.
    let sides = table.sides.iter().enumerate();
    let open = sides.filter(|&(at, _)| repeats[at].is_none());
    let seen = Vec::from_iter(open.map(|(at, side)| (at, side - side.div_ceil(16))));
    let Some(least @ 1..) = seen.iter().map(|&(_, seen)| seen).min() else {
        return Ok(None);
    };
    let (system, tracks) = (logic.system, laststone_check::tracks(goal, table.width()));
    let letters = logic.letters(tracks.len())?;
    let places = Vec::from_iter(system.places::<usize>().take_while(|&place| place <= least));
    // The most digits that can follow a word within what is seen. Low first digits leave more.
    let depth = |word: &[Digits]| {
        let most = |&(at, seen): &(usize, usize)| {
            let corners = successors(Some(word[at].value), |&value| Some(system.append(value, 0)));
            let ends = places.iter().zip(corners).map(|(place, it)| it[0] + place);
            ends.take_while(|&end| end <= seen).count()
        };
        seen.iter().map(most).min().unwrap_or(0).checked_sub(1)
    };
    let endings = |word: &[Digits], depth: usize| {
        let side = |repeat: &Option<(usize, usize)>| {
            repeat.map_or(places[depth], |(_, end)| end.min(places[depth]))
        };
        logic
            .meter
            .spend(100 + 8 * repeats.iter().map(side).product::<usize>() as u64)?;
        Ok::<_, Error>(endings(system, &places[..=depth], table, &repeats, word))
    };

    // The first state that has a hash at some depth; and the first for which that is the last.
    let (mut known, mut deepest) = (FxHashMap::default(), FxHashMap::default());
    let (mut states, mut accepts) = (Vec::new(), Vec::new());
    // For each state, the one that it was first reached from, and its hashes.
    let mut origins: Vec<(Option<usize>, Vec<_>)> = Vec::new();
    let mut state_of = |word: Vec<Digits>, depth: usize, from, states: &mut Vec<_>| {
        let keys = Vec::from_iter(endings(&word, depth)?.into_iter().enumerate());
        let shallower = || keys.iter().rev().find_map(|key| deepest.get(key));
        // Where the table ends too soon to tell states apart, a way back is the likeliest.
        let mut passed = successors(from, |&state: &usize| origins[state].0);
        let back = passed.find(|&state| origins[state].1.get(depth) == Some(&keys[depth]));
        if keys[depth].1 == 0 && !states.is_empty() {
            return Ok(None);
        } else if let Some(&state) = back.as_ref().or(known.get(&keys[depth])).or_else(shallower) {
            return Ok(Some(state));
        }
        for &key in &keys {
            known.entry(key).or_insert(states.len());
        }
        deepest.insert(keys[depth], states.len());
        accepts.push(keys[0].1 != 0);
        states.push(word);
        origins.push((from, keys));
        Ok::<_, Error>(Some(states.len() - 1))
    };
    let empty = vec![Digits::default(); tracks.len()];
    state_of(empty, places.len() - 1, None, &mut states)?;
    let mut next = logic.meter.resources().hold(Vec::new())?;
    while let Some(word) = states.get(next.len() / letters).cloned() {
        let mut digits = vec![0; tracks.len()];
        for _ in 0..letters {
            let is_zero = next.is_empty();
            let longer = extended(system, &word, &digits);
            advance(&mut digits, |_| system.radix());
            let target = match longer {
                _ if is_zero => Some(0),
                None => None,
                Some(longer) => match depth(&longer).filter(|_| states.len() <= STATES) {
                    Some(depth) => {
                        state_of(longer, depth, Some(next.len() / letters), &mut states)?
                    }
                    None => return Ok(None),
                },
            };
            next.push(target, logic.meter.resources())?;
        }
    }
    let follow = |&[state]: &[usize; 1], letter| Some([next[state * letters + letter]?]);
    let guess = logic.build(tracks, [0], follow, |&[state]| accepts[state])?;
    Ok(fits(&guess, table, goal, 2_000).then_some(guess))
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
fn endings(
    system: System,
    places: &[usize],
    table: &Table,
    repeats: Repeats,
    word: &[Digits],
) -> Vec<u64> {
    let (mut hasher, mut corner) = (FxHasher::default(), word.to_vec());
    let (width, mut hashes) = (table.width(), Vec::new());
    let (mut offsets, mut position) = (vec![0; width], vec![0; width]);
    for len in 0..places.len() {
        let size = |track: usize| places[len.saturating_sub(word[track].forces_zero.into())];
        let start = |track: usize| corner[track].value[0];
        let (least, count) = match word.len() > width {
            true => (start(width), size(width)),
            false => (0, 1),
        };
        // Past the end of a repeat, the endings tell nothing new.
        let sizes = Vec::from_iter(
            (0..width).map(|at| repeats[at].map_or(size(at), |(_, end)| end.min(size(at)))),
        );
        loop {
            for (at, number) in position.iter_mut().enumerate() {
                *number = match (start(at) + offsets[at], repeats[at]) {
                    (far, Some((first, end))) if far >= end => {
                        first + (far - first) % (end - first)
                    }
                    (number, _) => number,
                };
            }
            let ending = (table.values[table.place(&position)] as usize).wrapping_sub(least);
            if ending < count {
                let numbers = offsets.iter().copied().chain([ending, len + 1]);
                numbers.for_each(|number| hasher.write_usize(number));
            }
            if !advance(&mut offsets, |at| sizes[at]) {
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

/// Whether the guess holds on `count` positions of the table, and as many of its last losses. A wrong guess
/// tends to be large, and so is costly to refute by logic.
pub fn fits(guess: &Automaton, table: &Table, goal: Of, count: usize) -> bool {
    let places = (0..table.values.len()).rev();
    let is_loss = |&place: &usize| table.values[place] == 0;
    let losses = places.clone().filter(is_loss).take(count);
    let spread = places.step_by((table.values.len() / count) | 1);
    let spread = spread.filter(|&place| table.values[place] != Table::OUTSIDE);
    losses.chain(spread).all(|place| {
        let (position, value) = (table.position(place), table.values[place]);
        let numbers = position.iter().map(|&number| (number as u64).into());
        match goal {
            Of::Nimbers => guess.contains(&Vec::from_iter(numbers.chain([value.into()]))),
            _ => guess.contains(&Vec::from_iter(numbers)) == (value == 0),
        }
    })
}
