//! Numbers past 64 bits. A period gives a smaller heap that stands in for one, and a proved rule
//! reads them as they are.

use laststone_base::{Error, Heap, Of, Resources, Result};
use laststone_rules::sum::Part;
use laststone_rules::{Kind, Pile, Sum};
use num_bigint::BigUint;

use super::{Rule, Slot, region_around};
use crate::Method;

/// The most bits of a number that a rule reads: those of 10^10,000.
const BITS: u64 = 33_220;
const TOO_LONG: Error = Error::NoProof("a proved machine reads numbers of up to 10,000 digits");

/// A position of any size, as what solves it takes it.
pub enum Located {
    Solver(Pile),
    Rule(Rule, Vec<BigUint>),
}

impl Slot {
    /// The pile of `part` that begins with the heap `start`, or one that plays as it does.
    #[inline(always)]
    pub fn pile(
        &mut self,
        sum: &Sum,
        part: &Part,
        start: usize,
        of: Of,
        resources: &Resources,
    ) -> Result<Pile> {
        let mut pile = sum.pile(part, start);
        for (at, number) in pile.iter_mut().enumerate() {
            if *number == u64::MAX && at < part.width {
                *number = self.stand_in(&sum.heaps()[start + at], 0, of, resources)?;
            }
        }
        Ok(pile)
    }

    /// The value of that pile whatever its size, and what found it.
    pub fn locate(
        &mut self,
        sum: &Sum,
        part: &Part,
        start: usize,
        of: Of,
        resources: &Resources,
    ) -> Result<(Located, BigUint)> {
        let heaps = &sum.heaps()[start..][..part.width];
        let by_solver = self.pile(sum, part, start, of, resources).and_then(|pile| {
            let value = self.value(of, &pile, resources)?;
            Ok((Located::Solver(pile), value.into()))
        });
        // A written game may overflow in a move, and so goes to its rule if it has one.
        let is_far = matches!(part.game.0, Kind::Written(_))
            && heaps.iter().any(|heap| heap.saturated() >> 32 > 0);
        match &by_solver {
            // The rule of a finite set is its period, which a window never uses.
            _ if self.method == Method::Window && part.game.is_finite_set() => return by_solver,
            Err(error) if error.is_of_size() => {}
            Ok(_) if is_far => {}
            _ => return by_solver,
        }
        let region = region_around(&sum.pile(part, start)[..part.width]);
        let spare = by_solver.is_ok().then(|| resources.within(0));
        let Ok(rule) = self.rule(of, region.as_ref(), spare.as_ref().unwrap_or(resources)) else {
            return by_solver;
        };
        let mut position = Vec::from_iter(heaps.iter().map(Heap::to_big));
        if position.iter().any(|number| number.bits() > BITS) {
            return Err(TOO_LONG);
        }
        position.extend(part.game.multiplier().map(|k| match sum.last_take(start) {
            Some(take) => BigUint::from(take) * k.numerator() / k.denominator(),
            None => heaps[0].minus(1).to_big(),
        }));
        let value = rule.value(&position);
        Ok((Located::Rule(rule, position), value))
    }

    /// A 64-bit heap that plays as `heap` does. The next `more` heaps after the two match as well.
    #[inline]
    pub fn stand_in(
        &mut self,
        heap: &Heap,
        more: u64,
        of: Of,
        resources: &Resources,
    ) -> Result<u64> {
        match heap.to_u64() {
            Some(heap) if heap.checked_add(more).is_some() => Ok(heap),
            _ => self.congruent(heap, more, of, resources),
        }
    }

    /// The largest such heap that leaves room for `more`, so that it is far past the preperiod.
    #[cold]
    fn congruent(&mut self, heap: &Heap, more: u64, of: Of, resources: &Resources) -> Result<u64> {
        // A rule gives no heap from which the winning moves repeat.
        if self.lacks_theory(of) {
            return Err(Error::HeapTooLarge);
        }
        let proof = match self.period(of, resources) {
            Ok(Some(proof)) if proof.settled.is_some() => proof,
            Ok(_) | Err(Error::NoProof(_) | Error::Unproved { .. } | Error::Inapplicable(_)) => {
                return Err(Error::HeapTooLarge);
            }
            Err(error) => return Err(error),
        };
        let (top, residue) = (u64::MAX - more, heap.residue(proof.stride));
        let congruent = |span| top - span % proof.stride;
        match top.checked_sub(residue).map(congruent) {
            Some(heap) if Some(heap) >= proof.settled => Ok(heap),
            _ if more == 0 => Err(Error::HeapTooLarge),
            _ => Err(Error::RangeTooLong),
        }
    }
}
