//! The last sentence of a proof: that a machine meets the equation all over the region.

use itertools::iproduct;
use laststone_base::{Of, Result};
use laststone_rules::expression::{Binary, Expr};

use crate::{Automaton, Basis, Checker, Logic, Proof, VALUE, tracks};

pub enum Verdict {
    Proved(Proof),
    Wrong(Refutation),
}

/// Some positions where the equation fails, and what it asks for at each position.
pub struct Refutation {
    pub failures: Automaton,
    pub right: Automaton,
    measure: Vec<Expr>,
    width: usize,
}

impl Refutation {
    /// The first of the failures, by the measure. The machine is right before it, so it is truly
    /// wrong there, and `right` has the true value. Later failures may only follow from it.
    pub fn first(&self, logic: Logic) -> Result<Automaton> {
        // The least of a small set costs far less.
        for early in early(&self.measure) {
            let failures = logic.and(&self.failures, &logic.truth(&early)?)?;
            if !failures.is_empty() {
                return logic.first(&failures, &self.measure, self.width);
            }
        }
        logic.first(&self.failures, &self.measure, self.width)
    }
}

impl Checker {
    /// What `machine` says of positions outside the region does not matter.
    pub fn check(&self, logic: Logic, of: Of, machine: &Automaton) -> Result<Verdict> {
        let machine = logic.and(self.moves().inside(), machine)?;
        let machine = logic.over(tracks(of, self.moves().width()), &machine)?;
        let everywhere = || self.refute(logic, of, &machine, &[]);
        match logic.meter.within(logic.meter.left() / 4 * 3, everywhere) {
            Ok(Some(wrong)) => Ok(wrong),
            Ok(None) => Ok(Verdict::Proved(Proof {
                checker: self.clone(),
                of,
                basis: Basis::Machine(machine),
            })),
            // Listing every failure may be too much work, so look for one among small positions.
            Err(limit) => {
                let refute = |early| self.refute(logic, of, &machine, &[early]).ok()?;
                early(self.measure()).find_map(refute).ok_or(limit)
            }
        }
    }

    /// The positions where the equation fails, of those that pass the `early` tests. No move
    /// may lead from those to any other.
    fn refute(
        &self,
        logic: Logic,
        of: Of,
        machine: &Automaton,
        early: &[Expr],
    ) -> Result<Option<Verdict>> {
        let moves = self.moves().within(logic, early)?;
        let nothing = logic.constant(Vec::new(), false)?;
        let (mut reached, mut can_move) = (nothing.clone(), nothing);
        for rule in moves.legal() {
            let (tracks, leads) = (&rule.reading.tracks, rule.leads_into(logic, of, machine)?);
            reached = logic.or(&reached, &logic.exists(tracks, &leads)?)?;
            if of == Of::Misere {
                can_move = logic.or(&can_move, &logic.exists(tracks, &rule.when)?)?;
            }
        }
        let missed = logic.and_not(moves.inside(), &reached)?;
        let expected = match of {
            Of::Outcomes => missed,
            Of::Misere => logic.and(&missed, &can_move)?,
            Of::Nimbers => logic.least(VALUE, &missed)?,
        };
        let wrong = logic.and(moves.inside(), &logic.differences(machine, &expected)?)?;
        if wrong.is_empty() {
            return Ok(None);
        }
        Ok(Some(Verdict::Wrong(Refutation {
            failures: logic.over(tracks(Of::Outcomes, moves.width()), &wrong)?,
            right: logic.over(tracks(of, moves.width()), &expected)?,
            measure: self.measure().to_vec(),
            width: moves.width(),
        })))
    }
}

/// Tests for the positions that come first by a `measure`.
fn early(measure: &[Expr]) -> impl Iterator<Item = Expr> {
    let up_to = |(key, most): (&Expr, _)| Expr::binary(Binary::AtMost, key, most);
    iproduct!(measure.first(), [15, 255]).map(up_to)
}
