//! The first two sentences of a proof: no move leaves the region, and play ends.

use laststone_base::{Error, Result};
use laststone_rules::expression::{Binary, Expr};

use crate::{Logic, Moves, System};

pub const MAY_NOT_END: Error =
    Error::NoProof("no order of the positions was found that shows that play ends");

/// The moves from a region that none of them leaves, and in which play is proved to end.
#[derive(Clone)]
pub struct Checker {
    moves: Moves,
    measure: Vec<Expr>,
}

/// The condition that `measure` is lower at the position `left`, as words are in a dictionary.
pub fn is_lower(measure: &[Expr], left: &[Expr]) -> Expr {
    measure.iter().rfold(Expr::Number(0), |on_a_tie, key| {
        let compared = |relation| Expr::binary(relation, key.with(left), key);
        let [is_tie, is_less] = [Binary::Equal, Binary::Less].map(compared);
        match on_a_tie {
            Expr::Number(0) => is_less,
            _ => Expr::If(Box::new([is_tie, on_a_tie, is_less])),
        }
    })
}

impl Checker {
    /// Fails unless no move leaves the region, and `measure` is natural numbers that each lowers.
    pub fn new(logic: Logic, moves: Moves, measure: &[Expr]) -> Result<Self> {
        if let Some(region) = moves.region()
            && moves.failing(logic, |left| region.with(left))?.is_some()
        {
            return Err(Error::NoProof("a move leaves the region"));
        }
        let is_natural = |key: &Expr| Expr::binary(Binary::AtLeast, key, 0);
        let is_natural = logic.all(&Vec::from_iter(measure.iter().map(is_natural)))?;
        let stalling = || moves.failing(logic, |left| is_lower(measure, left));
        if !logic.and_not(moves.inside(), &is_natural)?.is_empty() || stalling()?.is_some() {
            return Err(MAY_NOT_END);
        }
        let measure = measure.to_vec();
        Ok(Self { moves, measure })
    }

    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    pub fn measure(&self) -> &[Expr] {
        &self.measure
    }

    pub fn system(&self) -> System {
        self.moves.inside().system()
    }
}
