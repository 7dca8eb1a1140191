//! What the checker has passed.

use laststone_base::{Error, Meter, Of, Result};
use laststone_rules::expression::Expr;

use crate::{Automaton, Checker, Logic, VALUE, tracks};

/// The values of all the positions of a checker's region. Nothing outside this crate can make one.
#[derive(Clone)]
pub struct Proof {
    pub(crate) checker: Checker,
    pub(crate) of: Of,
    pub(crate) basis: Basis,
}

#[derive(Clone)]
pub enum Basis {
    /// It has the [`tracks`] of what was proved, and accepts no position outside the region.
    Machine(Automaton),
    Sum(Vec<Summand>),
}

/// Some of a position's numbers, which are played as a game of their own.
#[derive(Clone)]
pub struct Summand {
    pub places: Vec<usize>,
    /// The moves of the whole game that are its moves, in order.
    pub rules: Vec<usize>,
    /// Of its nim-values.
    pub proof: Proof,
}

impl Proof {
    pub fn checker(&self) -> &Checker {
        &self.checker
    }

    /// One of nim-values tells the outcomes of normal play too.
    pub fn of(&self) -> Of {
        self.of
    }

    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The games whose nim-sum this is; none if it was proved as one machine.
    pub fn summands(&self) -> &[Summand] {
        match &self.basis {
            Basis::Machine(_) => &[],
            Basis::Sum(summands) => summands,
        }
    }

    pub fn logic<'a>(&self, meter: &'a Meter) -> Logic<'a> {
        let system = self.checker.system();
        Logic { system, meter }
    }

    /// The losses of the region, or its positions with their nim-values. It has the [`tracks`] of
    /// `of`. That of a sum is made only now, and can be large.
    pub fn machine(&self, of: Of, meter: &Meter) -> Result<Automaton> {
        let (logic, moves) = (self.logic(meter), self.checker.moves());
        let wanted = match (&self.basis, self.of, of) {
            (Basis::Machine(machine), ..) if of == self.of => return Ok(machine.clone()),
            (_, Of::Nimbers, Of::Nimbers) => moves.inside().clone(),
            (_, Of::Nimbers, Of::Outcomes) => {
                logic.and(moves.inside(), &logic.equals(VALUE, &Expr::Number(0))?)?
            }
            _ => {
                return Err(Error::NoProof(
                    "the rule that was proved is of other values",
                ));
            }
        };
        let values = match &self.basis {
            Basis::Machine(machine) => vec![machine.clone()],
            Basis::Sum(summands) => {
                let machines = summands.iter().map(|summand| summand.machine(logic));
                machines.collect::<Result<_, _>>()?
            }
        };
        let hidden = Vec::from_iter((of != Of::Nimbers).then_some(VALUE));
        let machine = logic.exists(&hidden, &logic.nim_sum(&wanted, &values)?)?;
        logic.over(tracks(of, moves.width()), &machine)
    }

    /// The positions of the region where `claim` is not the condition for losing, or the nim-value.
    pub fn differences(&self, of: Of, claim: &Expr, meter: &Meter) -> Result<Automaton> {
        let (logic, inside) = (self.logic(meter), self.checker.moves().inside());
        if self.is_sum_of_terms(of, claim, meter) == Some(true) {
            return logic.constant(inside.tracks().into(), false);
        }
        let wrong = logic.differences(&logic.claim(of, claim)?, &self.machine(of, meter)?)?;
        logic.and(inside, &wrong)
    }
}

impl Summand {
    /// Its machine, on the tracks of the whole position.
    fn machine(&self, logic: Logic) -> Result<Automaton> {
        if self.proof.checker.system() != logic.system {
            return Err(Error::NoProof("the heaps' rules need different digits"));
        }
        let machine = self.proof.machine(Of::Nimbers, logic.meter)?;
        Ok(machine.renamed([&self.places[..], &[VALUE]].concat()))
    }
}
