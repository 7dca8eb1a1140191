//! The three sentences of a proof: no move leaves the region, play ends, and the equation holds.

use laststone_base::{Error, Of};
use laststone_rules::expression::{Binary, Expr};

use crate::proof::Basis;
use crate::{Automaton, Logic, Moves, Proof, System, VALUE, tracks};

pub const MAY_NOT_END: Error =
    Error::NoProof("no order of the positions was found that shows that play ends");

/// The moves from a region that none of them leaves, and in which play is proved to end.
#[derive(Clone)]
pub struct Checker {
    moves: Moves,
    measure: Vec<Expr>,
}

pub enum Verdict {
    Proved(Proof),
    /// `first` accepts the first position, by the measure, where the equation fails. The machine is
    /// right before it, so it is truly wrong there, and `right` has the true value. Later failures
    /// may be only echoes.
    Wrong {
        first: Automaton,
        right: Automaton,
    },
}

/// The condition that `measure` is lower at the position `left`, as words are in a dictionary.
pub fn is_lower(measure: &[Expr], left: &[Expr]) -> Expr {
    measure.iter().rfold(Expr::Number(0), |on_a_tie, key| {
        let compared = |relation| Expr::binary(relation, key.with(left), key.clone());
        let [is_tie, is_less] = [Binary::Equal, Binary::Less].map(compared);
        match on_a_tie {
            Expr::Number(0) => is_less,
            _ => Expr::If(Box::new([is_tie, on_a_tie, is_less])),
        }
    })
}

impl Checker {
    /// Fails unless no move leaves the region, and `measure` is natural numbers that each lowers.
    pub fn new(logic: Logic, moves: Moves, measure: &[Expr]) -> Result<Self, Error> {
        if let Some(region) = moves.region()
            && moves.failing(logic, |left| region.with(left))?.is_some()
        {
            return Err(Error::NoProof("a move leaves the region"));
        }
        let is_natural = |key: &Expr| Expr::binary(Binary::AtLeast, key.clone(), Expr::Number(0));
        let is_natural = logic.all(&Vec::from_iter(measure.iter().map(is_natural)))?;
        if !logic.and_not(moves.inside(), &is_natural)?.is_empty()
            || moves
                .failing(logic, |left| is_lower(measure, left))?
                .is_some()
        {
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

    /// What `machine` says of positions outside the region does not matter.
    pub fn check(&self, logic: Logic, of: Of, machine: &Automaton) -> Result<Verdict, Error> {
        let machine = logic.and(self.moves.inside(), machine)?;
        let machine = logic.over(tracks(of, self.moves.width()), &machine)?;
        let everywhere = || self.refute(logic, of, &machine, &[]);
        match logic.meter.within(logic.meter.left() / 4 * 3, everywhere) {
            Ok(Some(wrong)) => Ok(wrong),
            Ok(None) => Ok(Verdict::Proved(Proof {
                checker: self.clone(),
                of,
                basis: Basis::Machine(machine),
            })),
            // A wrong machine can have huge echoes, and still fail among the first positions.
            Err(limit) => {
                let refute = |most| {
                    let key = self.measure.first()?.clone();
                    let early = Expr::binary(Binary::AtMost, key, Expr::Number(most));
                    self.refute(logic, of, &machine, &[early]).ok()?
                };
                [15, 255].into_iter().find_map(refute).ok_or(limit)
            }
        }
    }

    /// The first position where the equation fails, of those that pass the `early` tests. No move
    /// may lead from those to any other.
    fn refute(
        &self,
        logic: Logic,
        of: Of,
        machine: &Automaton,
        early: &[Expr],
    ) -> Result<Option<Verdict>, Error> {
        let (moves, nothing) = (
            self.moves.within(logic, early)?,
            logic.constant(Vec::new(), false)?,
        );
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
        Ok(Some(Verdict::Wrong {
            first: logic.first(&wrong, &self.measure, moves.width())?,
            right: logic.over(tracks(of, moves.width()), &expected)?,
        }))
    }
}
