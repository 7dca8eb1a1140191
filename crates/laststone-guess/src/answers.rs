//! The answers of a proved machine, or of a nim-sum of them.

use std::sync::Arc;

use itertools::Itertools;
use laststone_base::{Meter, Of, Result};
use laststone_check::{Automaton, Basis, Legal, Proof, Summand, tracks};
use laststone_rules::Written;
use laststone_rules::expression::{Binary, Expr};
use num_bigint::{BigInt, BigUint};

use crate::rule::{DIGIT, asked, way};
use crate::{ProvedRule, Read, words};

/// A proof, with what it takes to find the moves that it recommends.
pub struct ProvedMachine {
    proof: Proof,
    /// What was asked, which may be less than what was proved.
    of: Of,
    /// Of one machine: for each move, an automaton that reads a position, the nim-value that is
    /// wanted if the proof is of those, and then the tracks of the ways that leave it, or a loss.
    moves: Vec<Automaton>,
    summands: Vec<Self>,
}

/// The nim-value that `proof` gives; for outcomes, 0 for a loss and 1 for a win.
pub fn value(proof: &Proof, position: &[BigUint]) -> BigUint {
    match proof.basis() {
        Basis::Machine(machine) => machine.value(proof.of(), position),
        Basis::Sum(summands) => summands.iter().fold(BigUint::ZERO, |sum, summand| {
            sum ^ value(&summand.proof, &own(summand, position))
        }),
    }
}

fn own(summand: &Summand, position: &[BigUint]) -> Vec<BigUint> {
    let places = summand.places.iter();
    places.map(|&place| position[place].clone()).collect()
}

impl ProvedMachine {
    pub fn new(proof: Proof, of: Of, meter: &Meter) -> Result<Self> {
        let (logic, moves) = (proof.logic(meter), proof.checker().moves());
        let ways = |machine, rule: &Legal| {
            let given = tracks(proof.of(), moves.width());
            let ways = rule.leads_into(logic, proof.of(), machine)?;
            logic.over([&given[..], &rule.reading.tracks].concat(), &ways)
        };
        let summand = |summand: &Summand| Self::new(summand.proof.clone(), Of::Nimbers, meter);
        let moves = match proof.basis() {
            Basis::Machine(it) => {
                (moves.legal().iter().map(|rule| ways(it, rule))).try_collect()?
            }
            Basis::Sum(_) => Vec::new(),
        };
        Ok(Self {
            of,
            moves,
            summands: proof.summands().iter().map(summand).try_collect()?,
            proof,
        })
    }
}

impl ProvedRule for ProvedMachine {
    fn game(&self) -> &Arc<Written> {
        self.proof.checker().moves().game()
    }

    fn region(&self) -> Option<&Expr> {
        self.proof.checker().moves().region()
    }

    fn value(&self, position: &[BigUint]) -> BigUint {
        match (self.of, value(&self.proof, position)) {
            (Of::Nimbers, value) => value,
            (_, value) => value.min(1u8.into()),
        }
    }

    fn ways(
        &self,
        rule: usize,
        position: &[BigUint],
        wanted: &BigUint,
        meter: &Meter,
        each: &mut dyn FnMut(&[BigInt]) -> bool,
    ) -> Result<()> {
        for (summand, machine) in self.proof.summands().iter().zip(&self.summands) {
            if let Some(rule) = summand.rules.iter().position(|&own| own == rule) {
                let own = own(summand, position);
                let others = value(&self.proof, position) ^ machine.value(&own);
                return machine.ways(rule, &own, &(others ^ wanted), meter, each);
            }
        }
        let reading = &self.proof.checker().moves().legal()[rule].reading;
        // A track that holds `n - t` falls as `t` rises.
        let falls = |(unknown, &track): (&Expr, &usize)| matches!(unknown, Expr::Binary(Binary::Subtract, both) if both[1] == Expr::Variable(track));
        let are_falling = Vec::from_iter(reading.unknowns.iter().zip(&reading.tracks).map(falls));
        let wanted = (self.proof.of() == Of::Nimbers).then_some(wanted);
        let given = Vec::from_iter(position.iter().chain(wanted).cloned());
        let bits = position.iter().map(BigUint::bits).max();
        let steps = DIGIT * (bits.unwrap_or(0) + 1);
        let mut outcome = Ok(true);
        self.moves[rule].completions_by(&given, &are_falling, &mut |tracks| {
            let way = way(reading, [position, tracks]);
            outcome = meter.spend(steps).and(way).map(|way| each(&way));
            outcome == Ok(true)
        });
        outcome.map(drop)
    }

    fn machine(&self, of: Of, test: Option<&Expr>, meter: &Meter) -> Result<Automaton> {
        let logic = self.proof.logic(meter);
        let asked = asked(self, logic, test)?;
        logic.and(&self.proof.machine(of, meter)?, &asked)
    }

    fn grounds(&self) -> Vec<String> {
        words::grounds(&self.proof, &self.game().names)
    }

    fn proof(&self) -> Option<&Proof> {
        Some(&self.proof)
    }
}
