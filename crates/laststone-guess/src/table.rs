//! The values of every position in a box.

use laststone_base::memory::Buffer;
use laststone_base::{Error, Of, Resources};
use laststone_check::Automaton;
use laststone_rules::expression::Expr;
use num_bigint::BigUint;

use crate::Read;

/// A value for each position whose numbers are all below `side`, in dictionary order. It is the
/// nim-value, or for outcomes 0 for a loss.
pub struct Table {
    pub width: usize,
    pub side: usize,
    pub values: Buffer<u32>,
}

impl Table {
    pub fn new(
        width: usize,
        side: usize,
        resources: &Resources,
        mut value: impl FnMut(&[u64]) -> Result<u64, Error>,
    ) -> Result<Self, Error> {
        let mut values = resources.buffer(side.pow(width as u32) as u64, 0)?;
        let mut position = vec![0; width];
        for slot in values.iter_mut() {
            *slot = value(&position)?.try_into().unwrap_or(u32::MAX);
            advance(&mut position, |_| side as u64);
        }
        Ok(Self {
            width,
            side,
            values,
        })
    }

    /// What a `machine` says of the first few thousand positions.
    pub fn of_machine(machine: &Automaton, goal: Of, resources: &Resources) -> Result<Self, Error> {
        let width = machine.tracks().len() - usize::from(goal == Of::Nimbers);
        let side = num_integer::Roots::nth_root(&4_096, width as u32).max(3);
        Self::new(width, side, resources, |position| {
            let position = Vec::from_iter(position.iter().copied().map(BigUint::from));
            Ok(machine
                .value(goal, &position)
                .try_into()
                .unwrap_or(u64::MAX))
        })
    }

    pub fn position(&self, mut place: usize) -> Vec<i64> {
        let mut position = vec![0; self.width];
        for number in position.iter_mut().rev() {
            (*number, place) = ((place % self.side) as i64, place / self.side);
        }
        position
    }

    /// The position in `domain` where `claim` is wrong, or has no value, that has the least largest
    /// number, and then comes first in a dictionary.
    pub fn first_against(&self, goal: Of, claim: &Expr, domain: Option<&Expr>) -> Option<usize> {
        let (mut position, mut first) = (vec![0; self.width], None);
        let mut bound = self.side as i64;
        for (place, &value) in self.values.iter().enumerate() {
            let largest = position.iter().copied().max().unwrap_or(0);
            if largest < bound && is_in(domain, &position) && !fits(goal, claim, &position, value) {
                (first, bound) = (Some(place), largest);
            }
            advance(&mut position, |_| self.side as i64);
        }
        first
    }
}

/// Whether `claim` is right about a position that has this `value` in a table.
#[inline]
pub fn fits(goal: Of, claim: &Expr, position: &[i64], value: u32) -> bool {
    match goal {
        Of::Nimbers => claim.value(position) == Ok(value.into()),
        _ => claim.holds(position) == Ok(value == 0),
    }
}

pub fn is_in(domain: Option<&Expr>, position: &[i64]) -> bool {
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
