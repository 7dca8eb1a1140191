//! The games of a family with small parameters, each with its table and the period that it shows.

use std::sync::Arc;

use itertools::Itertools;
use laststone_base::{Meter, Of, Result};
use laststone_rules::Written;
use laststone_rules::expression::Expr;
use num_integer::Integer;

use crate::table::Example;
use crate::{Repeat, Tables, fits};

/// The game for one value of each parameter.
pub struct Member {
    /// The position whose heaps are all 0.
    pub origin: Vec<i64>,
    /// The sum of the parameters.
    pub size: i64,
    /// From `start` on, each heap's values repeat with `period`, but for a nim-value that grows by
    /// `step`. The period is 0 if none was seen.
    pub start: i64,
    pub period: i64,
    pub step: i64,
    pub examples: Vec<Example>,
    /// Whether it may have a formula of its own: it is small, or it broke the others' formula.
    pub is_exception: bool,
}

/// Makes the members of one family.
pub struct Members<'a> {
    pub game: &'a Written,
    pub of: Of,
    pub parameters: Vec<usize>,
    pub heaps: Vec<usize>,
    pub tables: Tables<'a>,
    pub meter: &'a Meter,
}

impl Member {
    pub fn fits(&self, of: Of, formula: &Expr) -> bool {
        let mut examples = self.examples.iter();
        examples.all(|(position, value)| fits(of, formula, position, *value))
    }

    /// The examples to twice the end of the first period. A lone heap has so many at least that a
    /// list of them is longer than a remainder.
    pub fn first_examples(&self, heaps: &[usize]) -> impl Iterator<Item = &Example> {
        let end = (2 * (self.start + self.period + 1)).max(if heaps.len() == 1 { 32 } else { 0 });
        let examples = self.examples.iter();
        examples.filter(move |(position, _)| heaps.iter().all(|&at| position[at] < end))
    }
}

impl Members<'_> {
    /// The last value of each parameter that is tried. Every heap is tried as far, at least.
    pub fn last(&self) -> i64 {
        match (self.parameters.len(), self.heaps.len()) {
            (1, 1) => 90,
            (1, 2) => 20,
            (2, 1) => 14,
            (1, 3) => 12,
            (parameters, heaps) if parameters + heaps <= 4 => 7,
            _ => 3,
        }
    }

    /// The origins of those up to [`Members::last`] that pass `domain`.
    pub fn origins(&self, domain: &Expr) -> impl Iterator<Item = Vec<i64>> {
        let values = |at| 0..=self.last() * i64::from(self.parameters.contains(&at));
        let origins = (0..self.game.names.len())
            .map(values)
            .multi_cartesian_product();
        origins.filter(|origin| domain.holds(origin) == Ok(true))
    }

    /// Those members, smallest first. There are none if many have no period.
    pub fn all(&self, domain: &Expr) -> Result<Vec<Member>> {
        let (mut members, mut aperiodic) = (Vec::new(), 0);
        for origin in self
            .origins(domain)
            .sorted_by_key(|origin| origin.iter().sum::<i64>())
        {
            let member = self.one(origin)?;
            aperiodic += usize::from(member.period == 0);
            members.push(member);
            if aperiodic > 2 + members.len() / 4 {
                return Ok(Vec::new());
            }
        }
        Ok(members)
    }

    pub fn one(&self, origin: Vec<i64>) -> Result<Member> {
        let values = Vec::from_iter(self.parameters.iter().map(|&at| (at, origin[at])));
        let (game, size) = (Arc::new(self.game.given(&values)), origin.iter().sum());
        let table = |sides: &[usize]| (self.tables)(&game, self.of, sides, self.meter);
        let (width, length) = (self.heaps.len(), 32 * size as usize + 128);
        let (mut start, mut period, mut step, mut last) = (0, 1, 0, None);
        for axis in 0..width {
            let sides = Vec::from_iter((0..width).map(|at| if at == axis { length } else { 2 }));
            let table = last.insert(table(&sides)?);
            let firsts = (0..width).map(|at| 0..=usize::from(at != axis));
            for mut position in firsts.multi_cartesian_product() {
                let line = Vec::from_iter((0..length).map(|heap| {
                    position[axis] = heap;
                    table.values[table.place(&position)]
                }));
                let Some(repeat) = Repeat::apparent(&line) else {
                    period = 0;
                    continue;
                };
                start = start.max(repeat.start as i64);
                (period, step) = (period.lcm(&(repeat.length as i64)), repeat.step.into());
            }
        }
        if width > 1 {
            let side = (start + 2 * period + 2)
                .min(4 * size + 16)
                .max(self.last() + 1);
            last = Some(table(&vec![side as usize; width])?);
        }
        let example = |(heaps, value): (Vec<i64>, u32)| {
            let mut position = origin.clone();
            for (&at, heap) in self.heaps.iter().zip(heaps) {
                position[at] = heap;
            }
            (position, value)
        };
        let examples = last.iter().flat_map(|it| it.examples(usize::MAX, None));
        let examples = Vec::from_iter(examples.map(example));
        self.meter.spend(100 * examples.len() as u64)?;
        let is_exception = 2 * size <= self.last();
        Ok(Member {
            origin,
            size,
            start,
            period,
            step,
            examples,
            is_exception,
        })
    }
}
