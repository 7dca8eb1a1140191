//! The machines of a proof.

use laststone_base::{Error, Meter, Of, Result, Sequence, Work};
use laststone_check::{Automaton, Logic, Reading, VALUE, tracks};
use laststone_guess::Machine;
use laststone_rules::expression::Expr;
use laststone_rules::{Game, Part};

use crate::engine::Engine;

#[derive(Debug)]
pub struct Machines {
    /// It accepts the losses, or each position with its nim-value.
    pub values: Machine,
    /// Where the only move is a take: it accepts each heap with its smallest winning take, or 0.
    pub takes: Option<Machine>,
    pub ways: Vec<MoveMachine>,
}

/// How to make one of the game's moves.
#[derive(Debug)]
pub struct MoveMachine {
    /// It reads a position, for nim-values the one that is wanted, and then the numbers of a move
    /// that leaves that value, or a loss.
    pub machine: Machine,
    /// What the move leaves, in terms of the position and of those numbers.
    pub parts: Vec<Part>,
}

impl Engine {
    #[doc(hidden)]
    pub fn machines(&mut self, game: &Game, sequence: Sequence) -> Result<Machines> {
        let of = self.of(sequence);
        let (slot, resources) = self.slot(game);
        let meter = &Meter::new(Work::Proof, resources);
        let rule = slot.rule(of, None, resources)?;
        let proof = (rule.proof()).ok_or(Error::NoProof("no machine reads this game's rule"))?;
        let (logic, moves) = (proof.logic(meter), proof.checker().moves());
        let values = proof.machine(of, meter)?;
        let is_take = of != Of::Nimbers && moves.game().take().is_some();
        let (mut takes, mut ways) = (None, Vec::new());
        for legal in moves.legal() {
            let (reading, leads) = (&legal.reading, legal.leads_into(logic, of, &values)?);
            if is_take {
                takes = Some(Machine::new(&best_takes(logic, reading, &leads)?));
            }
            let tracks = [tracks(of, moves.width()), reading.tracks.clone()].concat();
            ways.push(MoveMachine {
                machine: Machine::new(&logic.over(tracks, &leads)?),
                parts: reading.parts.clone(),
            });
        }
        let values = Machine::new(&values);
        Ok(Machines {
            values,
            takes,
            ways,
        })
    }
}

/// From the winning `ways` to make a take: each heap, and then its least winning take or 0.
fn best_takes(logic: Logic, take: &Reading, ways: &Automaton) -> Result<Automaton> {
    let takes = logic.and(ways, &logic.equals(VALUE, &take.unknowns[0])?)?;
    let takes = logic.over(vec![0, VALUE], &logic.exists(&take.tracks, &takes)?)?;
    let none = logic.equals(VALUE, &Expr::Number(0))?;
    let none = logic.and_not(&none, &logic.exists(&[VALUE], &takes)?)?;
    logic.or(&logic.least(VALUE, &takes)?, &none)
}
