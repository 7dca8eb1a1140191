//! The moduli and the lines that a sample shows.

use std::cmp::Reverse;

use itertools::{Itertools, chain, izip};
use laststone_base::Of;
use num_integer::{gcd, lcm};
use rustc_hash::FxHashMap;

use super::{Sample, spread};
use crate::Repeat;

/// How many of each are kept.
const MODULI: usize = 5;
const LINES: usize = 4;
/// The rows along each axis that are searched for a period.
const ROWS: usize = 16;

pub struct Regularity {
    pub moduli: Vec<i64>,
    /// The factors of a sum that stays the same along each line.
    pub lines: Vec<Vec<i64>>,
}

type Known<'a> = FxHashMap<&'a [i64], u32>;

impl Regularity {
    pub fn of(sample: &Sample, of: Of) -> Self {
        let (width, most) = (sample.width(), if of == Of::Nimbers { u32::MAX } else { 1 });
        let positions = || sample.examples.iter().map(|(position, _)| &position[..]);
        let values = sample.examples.iter().map(|(_, value)| most.min(*value));
        let known = Known::from_iter(positions().zip(values));
        let along =
            |axis, length| Vec::from_iter((0..width).map(|at| length * i64::from(at == axis)));

        let mut periods = Vec::new();
        for axis in 0..width {
            let (forth, back) = (along(axis, 1), along(axis, -1));
            let starts = positions().filter(|start| walk(&known, start, &back).nth(1).is_none());
            for start in starts.take(ROWS) {
                let row = Vec::from_iter(walk(&known, start, &forth).map(|at| known[at]));
                let repeat = Repeat::apparent(&row);
                // What comes before the repeat may have a period of its own.
                let early = repeat
                    .as_ref()
                    .and_then(|it| Repeat::apparent(&row[..it.start]));
                periods.extend(chain!(repeat, early).map(|it| it.length as i64));
            }
        }
        let common = periods.iter().try_fold(1, |all, &period| {
            Some(lcm(all, period)).filter(|&all| all <= sample.reach)
        });

        // Lines are made of losses, or are the borders of a pattern that repeats.
        let mut steps = Vec::new();
        if width > 1 {
            steps = runs(&known, positions().filter(|at| known[at] == 0).collect());
            for shift in (0..width).map(|axis| along(axis, common.unwrap_or(1))) {
                let changes = |at: &&[i64]| {
                    let next = walk(&known, at, &shift).nth(1);
                    next.is_some_and(|next| known[next] != known[at])
                };
                steps.extend(runs(
                    &known,
                    positions().take(2_000).filter(changes).collect(),
                ));
            }
        }
        let normals = steps.iter().flat_map(|step| {
            let pairs = (0..width).filter(|&at| step[at] != 0).tuple_combinations();
            pairs.filter_map(|(x, y)| {
                let (mut normal, unit) = (vec![0; width], gcd(step[x], step[y]) * step[y].signum());
                (normal[x], normal[y]) = (step[y] / unit, -step[x] / unit);
                (step[x].abs() != step[y].abs()).then_some(normal)
            })
        });
        let strides = steps
            .iter()
            .map(|step| step.iter().fold(0, |all, &it| gcd(all, it)));
        let strides = commonest(strides.filter(|&stride| stride > 1)).take(2);
        let parity = periods.iter().any(|period| period % 2 == 0).then_some(2);
        let periods = commonest(periods.into_iter().filter(|&period| period > 1));
        let moduli = chain!(periods.take(MODULI), strides, parity, common);
        Self {
            moduli: moduli.filter(|&it| it > 1).unique().collect(),
            lines: commonest(normals).take(LINES).collect(),
        }
    }
}

/// `start`, and the positions after it at equal steps, as far as they are known.
fn walk<'a>(known: &Known<'a>, start: &[i64], step: &[i64]) -> impl Iterator<Item = &'a [i64]> {
    let mut next = start.to_vec();
    std::iter::from_fn(move || {
        let (&here, _) = known.get_key_value(&next[..])?;
        izip!(&mut next, step).for_each(|(number, step)| *number += step);
        Some(here)
    })
}

/// The short steps that lead from one of some `marks` over others, to the edge of what is known.
fn runs(known: &Known, marks: Vec<&[i64]>) -> Vec<Vec<i64>> {
    let is_marked = rustc_hash::FxHashSet::from_iter(marks.iter().copied());
    let (near, mut found) = (&marks[..marks.len().min(400)], Vec::new());
    for start in spread(&near[..near.len() / 2], 24) {
        let distance = |to: &&&[i64]| izip!(**to, start).map(|(a, b)| a.abs_diff(*b)).sum::<u64>();
        let mut own: Vec<Vec<i64>> = Vec::new();
        for &next in near.iter().k_smallest_by_key(20, distance).skip(1) {
            let step = Vec::from_iter(izip!(next, start).map(|(a, b)| a - b));
            let is_passed = own.iter().any(|it| walk(known, start, it).contains(next));
            let line = || walk(known, start, &step);
            if !is_passed && line().all(|at| is_marked.contains(at)) && line().count() > 4 {
                own.push(step);
            }
        }
        // On a lattice, any sum of the shortest steps is a step too.
        found.extend(own.into_iter().take(4));
    }
    found
}

fn commonest<T: Ord>(votes: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let counted = votes.sorted().dedup_with_count();
    let ranked = counted.sorted_by_key(|(count, _)| Reverse(*count));
    ranked.map(|(_, item)| item)
}
