//! Where a formula is wrong.

use laststone_base::{Error, Heap, Meter, Of, Result};
use laststone_check::Refutation;
use num_bigint::BigUint;

use crate::Read;
use crate::learn::Judgement;

/// A position where a claim is false.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// Its numbers.
    pub position: Vec<Heap>,
    /// Its true nim-value; for outcomes, 0 if it loses and 1 if it wins.
    pub value: Heap,
}

impl Counterexample {
    pub(crate) fn new(of: Of, value: BigUint, position: Vec<BigUint>) -> Self {
        Self {
            position: position.into_iter().map(Heap::from).collect(),
            value: match of {
                Of::Nimbers => value.into(),
                _ => value.min(1u8.into()).into(),
            },
        }
    }

    pub(crate) fn first(wrong: &Refutation, of: Of, meter: &Meter) -> Result<Self> {
        let first = wrong.first(wrong.right.logic(meter))?;
        let position = first.completion(&[]).ok_or(Error::NumberTooLarge)?;
        Ok(Self::new(of, wrong.right.value(of, &position), position))
    }
}

/// A counterexample is of no use to the learner if there is none, or it is past 64 bits.
impl From<Option<Counterexample>> for Judgement {
    fn from(place: Option<Counterexample>) -> Self {
        let small = |number: &Heap| i64::try_from(number.to_u64()?).ok();
        let example = place.and_then(|place| {
            let position = place.position.iter().map(small).collect::<Option<_>>()?;
            Some((position, small(&place.value)?.try_into().ok()?))
        });
        example.map_or(Self::Unusable, Self::WrongAt)
    }
}
