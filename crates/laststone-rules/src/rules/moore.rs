//! Moore's Nim, where a move takes from several heaps.

use std::iter::zip;

use laststone::Moore;
use laststone_base::{Error, Meter, Result};
use num_bigint::BigUint;
use num_integer::Integer;

use super::{Leaves, Left, LegalMoves, Pile, Ruleset};
use crate::{Choice, Ply, Shape};

/// The winning move that the core finds, however many heaps there are.
pub const BY_THEOREM: Ply = Ply::choice(1, [0; 4]);

const TOO_MANY: Error = Error::Inapplicable(std::borrow::Cow::Borrowed(
    "a move from several heaps must be one of at most 2^256",
));

/// A take from several heaps is held as one number, with a digit for each heap.
fn ply(pile: &[u64], takes: &[u64]) -> Result<Ply> {
    let mut taken = takes.iter().enumerate().filter(|(_, take)| **take > 0);
    if let (Some((index, &take)), None) = (taken.next(), taken.next()) {
        return Ok(Ply::new(index, take, Shape::Take));
    }
    let (mut number, mut values) = (BigUint::ZERO, [0; 4]);
    for (&heap, &take) in pile.iter().zip(takes).rev() {
        number = number * (u128::from(heap) + 1) + take;
        (number.bits() <= 256).then_some(()).ok_or(TOO_MANY)?;
    }
    for (value, word) in values.iter_mut().zip(number.iter_u64_digits()) {
        *value = word as i64;
    }
    Ok(Ply::choice(0, values))
}

impl Ruleset for Moore {
    fn description(&self) -> Option<String> {
        let k = self.k();
        Some(format!(
            "A move takes any numbers of stones from 1 to {k} heaps."
        ))
    }

    fn moves(&self, pile: &[u64]) -> LegalMoves {
        let (k, pile, mut takes) = (self.k(), pile.to_vec(), vec![0; pile.len()]);
        // The takes count up like an odometer, but no more than k of them are ever above 0.
        let next = move || {
            let mut heaps = takes.iter().filter(|&&take| take > 0).count();
            for at in 0..pile.len() {
                if takes[at] < pile[at] && (takes[at] > 0 || heaps < k) {
                    takes[at] += 1;
                    return Some(ply(&pile, &takes).map(|ply| Some(ply.into())));
                }
                heaps -= usize::from(std::mem::take(&mut takes[at]) > 0);
            }
            None
        };
        LegalMoves::from_tries(std::iter::from_fn(next).fuse())
    }

    fn allows(&self, pile: &[u64], ply: Ply) -> Result<bool> {
        if !matches!(ply.shape, Shape::Choice(_)) {
            return Ok(ply.shape == Shape::Take && ply.take > 0);
        }
        let left = self.after(pile, ply)?;
        let lowered = zip(pile, &left.0[0].0).filter(|(before, after)| before > after);
        Ok(ply.index == 0 && (1..=self.k()).contains(&lowered.count()))
    }

    fn after(&self, pile: &[u64], ply: Ply) -> Result<Left> {
        let Shape::Choice(Choice { values, .. }) = ply.shape else {
            return Left::by_shape(pile, ply);
        };
        let mut left = Pile::from_slice(pile);
        if ply == BY_THEOREM {
            self.winning_move(pile, &mut left)?;
            return Ok(Left::one(left));
        }
        let mut number = BigUint::from_bytes_le(values.map(i64::to_le_bytes).as_flattened());
        for heap in &mut left {
            let (rest, take) = number.div_rem(&(u128::from(*heap) + 1).into());
            *heap -= take.iter_u64_digits().next().unwrap_or(0);
            number = rest;
        }
        Ok(Left::one(left))
    }

    fn move_to(&self, pile: &[u64], numbers: &[u64], _: &Meter) -> Result<Option<Ply>> {
        if pile.len() != numbers.len() || zip(pile, numbers).any(|(before, after)| before < after) {
            return Ok(None);
        }
        let takes = Vec::from_iter(zip(pile, numbers).map(|(before, after)| before - after));
        let ply = ply(pile, &takes)?;
        Ok(self.allows(pile, ply)?.then_some(ply))
    }

    fn width(&self) -> Option<usize> {
        None
    }

    fn leaves(&self) -> Leaves {
        Leaves::All
    }
}
