//! A box of positions.

use itertools::izip;
use laststone_base::{Error, Heap, Result};
use num_bigint::BigUint;

use crate::expression::{Binary, Expr};
use crate::{Access, Pile, position_in_words, variables};

/// The positions whose every number is from its `low` to its `high`, both included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: Pile,
    pub high: Pile,
}

/// The piles of a box that pass a test.
#[derive(Clone)]
pub struct Area<'a> {
    pub bounds: Bounds,
    pub test: Option<&'a Expr>,
}

impl Area<'_> {
    /// The least and the greatest value of the first number.
    pub fn ends(&self) -> (u64, u64) {
        (self.bounds.low[0], self.bounds.high[0])
    }

    /// The same with other ends.
    pub fn between(&self, from: u64, last: u64) -> Self {
        let mut area = self.clone();
        (area.bounds.low[0], area.bounds.high[0]) = (from, last);
        area
    }

    /// Its positions are answered one after another.
    pub fn in_order(&self, with_moves: bool) -> Access {
        Access::range(self.bounds.low[0], self.bounds.high[0], with_moves)
    }

    /// Nothing is shown before the end.
    pub fn at_once(&self) -> Access {
        Access::whole(self.bounds.low[0], self.bounds.high[0])
    }
}

impl Bounds {
    /// Every number from `low` to `high`.
    pub fn cube(width: usize, low: u64, high: u64) -> Self {
        Self {
            low: Pile::from_elem(low, width),
            high: Pile::from_elem(high, width),
        }
    }

    #[inline]
    pub fn contains(&self, pile: &[u64]) -> bool {
        let mut ends = self.low.iter().zip(&self.high).zip(pile);
        ends.all(|((low, high), number)| (low..=high).contains(&number))
    }

    pub fn ranges(&self) -> Vec<(Heap, Heap)> {
        let ends = self.low.iter().zip(&self.high);
        ends.map(|(&low, &high)| (low.into(), high.into()))
            .collect()
    }

    /// How many values each number has. It saturates.
    pub fn sides(&self) -> impl DoubleEndedIterator<Item = u64> {
        let ends = self.low.iter().zip(&self.high);
        ends.map(|(low, high)| (high - low).saturating_add(1))
    }

    /// How many positions it has. It saturates.
    pub fn positions(&self) -> u64 {
        self.sides().fold(1, u64::saturating_mul)
    }

    /// How many of its positions come before `pile`, in dictionary order.
    pub fn offset(&self, pile: &[u64]) -> u64 {
        let digits = pile.iter().zip(&self.low).zip(self.sides());
        digits.fold(0, |offset: u64, ((number, low), side)| {
            offset.wrapping_mul(side).wrapping_add(number - low)
        })
    }

    /// Gives `each` the positions in dictionary order, while it wants more.
    #[inline]
    pub fn each<E>(&self, mut each: impl FnMut(&[u64]) -> Result<bool, E>) -> Result<(), E> {
        let mut pile = self.low.clone();
        let (pile, low, high) = (&mut pile[..], &self.low[..], &self.high[..]);
        while each(pile)? {
            let Some(place) = (0..pile.len()).rfind(|&place| pile[place] < high[place]) else {
                break;
            };
            pile[place] += 1;
            if place + 1 < pile.len() {
                pile[place + 1..].copy_from_slice(&low[place + 1..]);
            }
        }
        Ok(())
    }
}

/// Whether `pile` passes a condition on the positions, if there is one.
#[inline]
pub fn passes(test: Option<&Expr>, pile: &[u64]) -> Result<bool> {
    let Some(test) = test else { return Ok(true) };
    let holds = match variables(pile) {
        Ok(variables) => test.holds(&variables),
        Err(_) => test.holds_exactly(&Vec::from_iter(pile.iter().map(|&number| number.into()))),
    };
    holds.map_err(|fault| {
        let (fault, place) = (fault.in_words(), position_in_words(pile));
        Error::BadRules(format!("the condition on the positions {fault} at {place}"))
    })
}

/// Numbers that each have a range of their own, as one range for them all and a longer `test`.
pub fn as_cube(
    ranges: &[(Heap, Heap)],
    test: Option<&Expr>,
) -> Result<([BigUint; 2], Option<Expr>)> {
    let low = ranges.iter().map(|range| &range.0).min();
    let high = ranges.iter().map(|range| &range.1).max();
    let ends = [low, high].map(|end| end.cloned().unwrap_or(0.into()));
    let mut tests = Vec::from_iter(test.cloned());
    for (place, (low, high)) in ranges.iter().enumerate() {
        for (relation, own, shared) in izip!([Binary::AtLeast, Binary::AtMost], [low, high], &ends)
        {
            if own != shared {
                let own = i64::try_from(own.saturated()).or(Err(Error::NumberTooLarge))?;
                tests.push(Expr::binary(relation, Expr::Variable(place), own));
            }
        }
    }
    Ok((ends.map(|end| end.to_big()), Expr::join(Binary::And, tests)))
}
