//! The moves that a proved machine recommends, for numbers of any size.

use laststone_base::{Error, Meter, Of};
use laststone_check::{Automaton, Proof, VALUE};
use laststone_rules::expression::Expr;
use num_bigint::{BigInt, BigUint};

use crate::Read;

/// Positions, each with how often a move leaves it.
pub type Left = Vec<(Vec<BigUint>, BigUint)>;

/// A proof, with an automaton for each of the game's moves.
pub struct Player {
    pub proof: Proof,
    /// Why the proof is one, a paragraph at a time.
    pub grounds: Vec<String>,
    /// Each reads a position, the nim-value that is wanted if the proof is of those, and then the
    /// unknowns of a move that leaves it, or leaves a loss.
    moves: Vec<Automaton>,
}

impl Player {
    pub fn new(proof: Proof, names: &[String], meter: &Meter) -> Result<Self, Error> {
        let (logic, checker, goal) = (proof.logic(meter), proof.checker(), proof.goal());
        let moves = checker.moves.iter().map(|rule| {
            let tracks = [
                laststone_check::tracks(goal, checker.width),
                rule.tracks.clone(),
            ]
            .concat();
            logic.over(tracks, &rule.leads_into(logic, goal, proof.machine())?)
        });
        let moves = moves.collect::<Result<_, _>>()?;
        let grounds = super::words::grounds(&proof, names);
        Ok(Self {
            proof,
            grounds,
            moves,
        })
    }

    /// Why its answer about some position is right.
    pub fn reason(&self) -> Vec<String> {
        let lead = "This follows from a rule that is proved for every position:".into();
        [lead].into_iter().chain(self.grounds.clone()).collect()
    }

    /// The nim-value; for outcomes, 0 for a loss and 1 for a win.
    pub fn value(&self, position: &[BigUint]) -> BigUint {
        self.proof.machine().value(self.proof.goal(), position)
    }

    /// Gives `each` the ways to make the move `rule` that leave `value`, in dictionary order, while
    /// it wants more. A way is the numbers of the move's tracks.
    pub fn ways(
        &self,
        rule: usize,
        position: &[BigUint],
        value: &BigUint,
        each: &mut dyn FnMut(&[BigUint]) -> bool,
    ) {
        let value = (self.proof.goal() == Of::Nimbers).then_some(value);
        let given = Vec::from_iter(position.iter().chain(value).cloned());
        self.moves[rule].completions(&given, each);
    }

    /// What one of those ways leaves.
    pub fn left(&self, rule: usize, position: &[BigUint], way: &[BigUint]) -> Result<Left, Error> {
        let variables = Vec::from_iter(position.iter().chain(way).cloned().map(BigInt::from));
        let value = |expr: &Expr| {
            let value = expr
                .exact(&variables)
                .ok()
                .and_then(|value| value.to_biguint());
            value.ok_or(Error::NumberTooLarge)
        };
        let mut left = Vec::new();
        for part in &self.proof.checker().moves[rule].parts {
            let count = part.count.as_ref().map_or(Ok(1u8.into()), value)?;
            if count != BigUint::ZERO {
                left.push((
                    part.numbers.iter().map(value).collect::<Result<_, _>>()?,
                    count,
                ));
            }
        }
        Ok(left)
    }

    /// For a game whose only move is a take: each heap, and then its least winning take or 0.
    pub fn best_takes(&self, meter: &Meter) -> Result<Automaton, Error> {
        let logic = self.proof.logic(meter);
        let takes = self.moves[0].renamed(vec![0, VALUE]);
        let none = logic.equals(VALUE, &Expr::Number(0))?;
        let none = logic.and_not(&none, &logic.exists(&[VALUE], &takes)?)?;
        logic.or(&logic.least(VALUE, &takes)?, &none)
    }
}
