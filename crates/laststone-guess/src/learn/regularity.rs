//! The moduli and the lines that a sample shows.

use std::cmp::Reverse;

use itertools::{Itertools, chain, iproduct, izip};
use laststone_base::Of;
use laststone_rules::expression::Binary::{Divide, Remainder};
use laststone_rules::expression::Expr;
use num_integer::{gcd, lcm};
use rustc_hash::FxHashMap;

use super::{Sample, size, spread};
use crate::Repeat;
use crate::algebra::{by, difference, weighted};

/// How many of each are kept.
const MODULI: usize = 5;
const LINES: usize = 4;
/// Of the rows along each axis, so many near it and so many others are searched for a period.
const ROWS: usize = 12;
/// The longest repeat along an axis that a slant is sought with.
const REPEAT: i64 = 30;

pub struct Regularity {
    pub moduli: Vec<i64>,
    /// Sums that stay the same along each line.
    pub lines: Vec<Expr>,
    /// Terms that suit a pattern whose repeat is slanted, or whose border is a staircase.
    pub slants: Vec<Expr>,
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

        let row_periods = |axis| {
            // A row steps over the holes of a region.
            let is_long = |at, stride| walk(&known, at, &along(axis, stride)).nth(4).is_some();
            let stride = (1..=REPEAT).find(|&it| positions().take(50).any(|at| is_long(at, it)));
            let stride = stride.unwrap_or(1);
            let (forth, back) = (along(axis, stride), along(axis, -stride));
            let starts = positions().filter(|start| walk(&known, start, &back).nth(1).is_none());
            let mut starts = Vec::from_iter(starts);
            let far = starts.split_off(ROWS.min(starts.len()));
            let row = |start| Vec::from_iter(walk(&known, start, &forth).map(|at| known[at]));
            let rows = chain(starts, spread(&far, ROWS)).map(row);
            Vec::from_iter(rows.flat_map(|row| periods(&row)).map(|it| it * stride))
        };
        let by_axis = Vec::from_iter((0..width).map(row_periods));
        let periods = by_axis.concat();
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
                let border = positions().take(2_000).filter(changes);
                steps.extend(runs(&known, border.collect()));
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
        let line = |normal: Vec<i64>| weighted(normal.into_iter().enumerate());
        let pairs = || (0..width).tuple_combinations();
        let blocks = |at: usize| {
            let period = commonest(by_axis[at].iter().filter(|&&it| it > 1)).next()?;
            Some(by(&Expr::Variable(at), Divide, *period))
        };
        let stairs = pairs().filter_map(|(x, y)| Some(difference(&blocks(x)?, &blocks(y)?)));
        let slants = pairs().flat_map(|(x, y)| [[x, y], [y, x]]);
        let slants = slants.filter_map(|axes| slant(sample, &known, axes));
        Self {
            slants: chain(slants, stairs).collect(),
            moduli: moduli.filter(|&it| it > 1).unique().collect(),
            lines: commonest(normals).take(LINES).map(line).collect(),
        }
    }
}

/// The period of a row, and that of what comes before. The end of a row that is whole may be
/// irregular, and so may the change from one period to the next.
fn periods(row: &[u32]) -> impl Iterator<Item = i64> + use<> {
    let within = |end: usize| {
        let mut ends = [end, end - end / 8, end - end / 3].into_iter();
        ends.find_map(|end| Repeat::apparent(&row[..end]))
    };
    let repeat = within(row.len());
    let early = repeat.as_ref().and_then(|it| within(it.start));
    chain(repeat, early).map(|it| it.length as i64)
}

/// Where the pattern away from two axes repeats with the steps (0, q) and (s, -t), it depends on
/// `(t * x + s * y) % (s * q)`, and perhaps on `x % s`.
fn slant(sample: &Sample, known: &Known, [x, y]: [usize; 2]) -> Option<Expr> {
    let is_inside = |at: &&[i64]| 3 * at[x].min(at[y]) > sample.reach && size(at).0 <= sample.reach;
    let inside = sample.examples.iter().map(|it| &it.0[..]).filter(is_inside);
    let (losses, wins): (Vec<_>, Vec<_>) = inside.partition(|at| known[at] == 0);
    let probes = [spread(&losses, 64), spread(&wins, 64)].concat();
    let repeats = |s: i64, t: i64| {
        probes.iter().all(|&at| {
            let mut next = at.to_vec();
            (next[x], next[y]) = (at[x] + s, at[y] + t);
            known.get(&next[..]) == Some(&known[at])
        })
    };
    let q = (1..=REPEAT).find(|&q| !losses.is_empty() && repeats(0, q))?;
    let (s, t) = iproduct!(1..=REPEAT, 1..=q).find(|&(s, t)| repeats(s, t))?;
    let (t, common) = (q - t, gcd(s, q - t));
    let sum = weighted([(x, t / common), (y, s / common)]);
    (t > 0).then(|| by(&sum, Remainder, s * q / common))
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
