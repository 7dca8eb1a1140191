//! Witnesses: moves that reach a value from many heaps, learnt from the heaps that the known ones miss.

use laststone_base::memory::Buffer;
use laststone_base::{Resources, Result};

use super::splits::TakesByKind;

/// The most witnesses that share one shift.
const GROUP: usize = 32;

/// A new witness is the best of this many moves, if so many lie within the planes.
const TRIED: usize = 2;

/// A move whose larger part is `back` stones smaller than the heap, if that part has this value.
/// It holds for any mask and any later heap.
#[derive(Clone, Copy, Default)]
pub(super) struct Witness {
    pub back: u32,
    pub larger: u16,
}

/// Witnesses whose distances back agree mod 8.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    len: usize,
    members: [Witness; GROUP],
}

/// The witnesses for one value, in groups, the earliest first.
pub(super) struct Witnesses(Buffer<Group>);

impl Witnesses {
    pub fn new(resources: &Resources) -> Result<Self> {
        resources.buffer(0, Group::default()).map(Self)
    }

    #[inline(always)]
    pub fn groups(&self) -> impl Iterator<Item = &[Witness]> + Clone {
        self.0.iter().map(|group| &group.members[..group.len])
    }

    pub fn add(&mut self, witness: Witness, resources: &Resources) -> Result<()> {
        let agrees = |group: &&mut Group| group.members[0].back % 8 == witness.back % 8;
        match self.0.iter_mut().rfind(agrees) {
            Some(group) if group.len < GROUP => {
                group.members[group.len] = witness;
                group.len += 1;
                Ok(())
            }
            _ => {
                let members = [witness; GROUP];
                self.0.push(Group { len: 1, members }, resources)
            }
        }
    }
}

/// How far back the larger part of a move to `value` is, from the heap after the `smaller` ones.
/// Of the first few such moves within `depth`, it is the one of most `worth`.
#[inline(always)]
pub(super) fn search(
    takes: &TakesByKind,
    smaller: &[u16],
    value: u16,
    depth: usize,
    worth: impl Fn(usize) -> u32,
) -> Option<usize> {
    let heap = smaller.len();
    let (mut best, mut found) = (None, 0);
    let mut consider = |back: usize| {
        best = best.max(Some((back <= depth, worth(back), std::cmp::Reverse(back))));
    };
    let reaches = |&take: &&usize| smaller[heap - take] == value;
    for &take in takes.single.iter().filter(reaches) {
        consider(take);
        found += 1;
    }
    // All takes go deeper together.
    let (mut from, mut to) = (1, 257);
    while from <= heap / 2 && (found == 0 || found < TRIED && to <= depth) {
        for splits in takes.splits(smaller) {
            let mut next = from;
            while found < TRIED
                && let Some(part) = splits.position(value, next..to)
            {
                consider(splits.take + part);
                (found, next) = (found + 1, part + 1);
            }
        }
        (from, to) = (to, 2 * to - 1);
    }
    best.map(|(_, _, back)| back.0)
}
