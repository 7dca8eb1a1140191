//! The values of every position in a box.

use std::hash::Hasher;
use std::iter::zip;

use laststone_base::memory::Buffer;
use laststone_base::{Meter, Of, Result};
use laststone_check::Proof;
use laststone_rules::expression::Expr;
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHasher};

use crate::{Repeat, answers};

/// The steps of copying one position into a table, and of finding its repeats.
const COPY: u64 = 40;
/// The steps of reading one from a machine.
const READ: u64 = 1_000;

/// A position and its nim-value; for outcomes, 0 for a loss.
pub type Example = (Vec<i64>, u32);

/// A value for each position whose numbers are below its `sides`, in dictionary order. It is the
/// nim-value, or for outcomes 0 for a loss and 1 for a win.
pub struct Table {
    pub sides: Vec<usize>,
    pub values: Buffer<u32>,
}

impl Table {
    /// The value of a position that is not in the region.
    pub const OUTSIDE: u32 = u32::MAX;

    pub fn new(
        of: Of,
        region: Option<&Expr>,
        sides: &[usize],
        meter: &Meter,
        mut value: impl FnMut(&[u64]) -> Result<u64>,
    ) -> Result<Self> {
        let len = volume(sides) as u64;
        meter.spend(len.saturating_mul(COPY + region.map_or(0, Expr::steps)))?;
        let mut values = meter.resources().buffer(len, Self::OUTSIDE)?;
        let (mut position, mut pile) = (vec![0; sides.len()], vec![0; sides.len()]);
        let most = largest_value(of);
        for slot in values.iter_mut() {
            if is_in(region, &position) {
                *slot = value(&pile)?.min(most.into()) as u32;
            }
            advance(&mut position, |place| sides[place] as i64);
            advance(&mut pile, |place| sides[place] as u64);
        }
        let sides = sides.to_vec();
        Ok(Self { sides, values })
    }

    /// What a `proof` says of the positions in a box.
    pub fn of_proof(proof: &Proof, of: Of, sides: &[usize], meter: &Meter) -> Result<Self> {
        let region = proof.checker().moves().region();
        Self::new(of, region, sides, meter, |position| {
            meter.spend(READ)?;
            let position = Vec::from_iter(position.iter().copied().map(BigUint::from));
            Ok(answers::value(proof, &position)
                .try_into()
                .unwrap_or(u64::MAX))
        })
    }

    pub fn width(&self) -> usize {
        self.sides.len()
    }

    #[inline]
    pub fn place(&self, position: &[usize]) -> usize {
        zip(position, &self.sides).fold(0, |place, (number, side)| place * side + number)
    }

    pub fn position(&self, mut place: usize) -> Vec<i64> {
        let mut position = vec![0; self.width()];
        for (number, side) in position.iter_mut().zip(&self.sides).rev() {
            (*number, place) = ((place % side) as i64, place / side);
        }
        position
    }

    /// Gives `each` the positions of the region that are in `domain` and have all their numbers
    /// below `side`, in dictionary order, with their values.
    pub fn visit(&self, side: usize, domain: Option<&Expr>, mut each: impl FnMut(&[i64], u32)) {
        let mut position = vec![0; self.width()];
        loop {
            let numbers = position.iter().zip(&self.sides);
            let value = self.values[numbers.fold(0, |at, (&it, side)| at * side + it as usize)];
            if value != Self::OUTSIDE && is_in(domain, &position) {
                each(&position, value);
            }
            if !advance(&mut position, |at| self.sides[at].min(side) as i64) {
                break;
            }
        }
    }

    /// Those that [`Table::visit`] gives.
    pub fn examples(&self, side: usize, domain: Option<&Expr>) -> Vec<Example> {
        let mut examples = Vec::new();
        self.visit(side, domain, |at, value| examples.push((at.into(), value)));
        examples
    }

    /// For each number, a start and an end between which the table seems to repeat as that number
    /// rises. A side that is `whole` goes one past the region, and repeats from there.
    pub fn repeats(&self, whole: &[usize]) -> Vec<Option<(usize, usize)>> {
        let hashers = |&side: &usize| vec![FxHasher::default(); side];
        let mut slices = Vec::from_iter(self.sides.iter().map(hashers));
        let mut position = vec![0; self.width()];
        for &value in self.values.iter() {
            zip(&mut slices, &position).for_each(|(slices, &at)| slices[at].write_u32(value));
            advance(&mut position, |place| self.sides[place]);
        }
        let repeat = |(slices, &whole): (&Vec<FxHasher>, &usize)| {
            if slices.len() == whole {
                return Some((whole - 1, whole));
            }
            let mut kinds = FxHashMap::default();
            let kind = |slice: &FxHasher| {
                let next = kinds.len() as u32;
                *kinds.entry(slice.finish()).or_insert(next)
            };
            let repeat = Repeat::apparent(&Vec::from_iter(slices.iter().map(kind)))?;
            (!repeat.grows()).then_some((repeat.start, repeat.start + repeat.length))
        };
        zip(&slices, whole).map(repeat).collect()
    }

    /// The position in `domain` where `claim` is wrong, or has no value, that has the least largest
    /// number, and then comes first in a dictionary.
    pub fn first_against(&self, of: Of, claim: &Expr, domain: Option<&Expr>) -> Option<Example> {
        let (mut first, mut bound) = (None, i64::MAX);
        self.visit(usize::MAX, domain, |position, value| {
            let largest = position.iter().copied().max().unwrap_or(0);
            if largest < bound && !fits(of, claim, position, value) {
                (first, bound) = (Some((position.into(), value)), largest);
            }
        });
        first
    }
}

/// The most that a table holds for a position of the region.
pub fn largest_value(of: Of) -> u32 {
    match of {
        Of::Nimbers => Table::OUTSIDE - 1,
        _ => 1,
    }
}

/// How many positions a box has.
pub fn volume<'a>(sides: impl IntoIterator<Item = &'a usize>) -> usize {
    sides.into_iter().fold(1, |all, &it| it.saturating_mul(all))
}

/// Whether `claim` is right about a position that has this `value` in a table.
#[inline]
pub fn fits(goal: Of, claim: &Expr, position: &[i64], value: u32) -> bool {
    match goal {
        Of::Nimbers => claim.value(position) == Ok(value.into()),
        _ => claim.holds(position) == Ok(value == 0),
    }
}

fn is_in(domain: Option<&Expr>, position: &[i64]) -> bool {
    domain.is_none_or(|domain| domain.holds(position) == Ok(true))
}

/// Steps to the next tuple in a dictionary whose numbers are each below their `end`. After the last
/// it returns to zeros, and says false.
#[inline]
pub fn advance<N: num_integer::Integer + Copy>(
    numbers: &mut [N],
    end: impl Fn(usize) -> N,
) -> bool {
    for (place, number) in numbers.iter_mut().enumerate().rev() {
        *number = *number + N::one();
        if *number < end(place) {
            return true;
        }
        *number = N::zero();
    }
    false
}
