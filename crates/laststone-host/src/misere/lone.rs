//! One pile of a game that splits, whose first move may make it a sum.

use laststone::Period;
use laststone_base::{Error, Resources, Result};
use laststone_kernels::minimal::minimal_period;
use laststone_rules::{Access, Listing};

use super::piles::Piles;
use super::theory::Term;
use super::{Member, Misere, PAST_SEARCH, Question};
use crate::solvers::{ProvedPeriod, Solver};

impl Member {
    fn alone(pile: &[u64]) -> Self {
        Self {
            game: 0,
            pile: pile.into(),
            heap: pile[0].into(),
        }
    }
}

impl Misere {
    /// The period of the outcomes, if that of the elements is known.
    fn proof(&self, row: usize) -> Option<ProvedPeriod> {
        let (of_elements, monoid) = (self.theory.period(row)?, self.theory.monoid());
        let loses = |heap| self.theory.heap_element(row, heap).map(|x| monoid.loses(x));
        Some(ProvedPeriod {
            period: minimal_period(of_elements, loses),
            ..ProvedPeriod::of_octal(self.theory.forest.rows[row].code, of_elements)
        })
    }

    fn reach(&mut self, row: usize, heap: u64, resources: &Resources) -> Result<()> {
        let heap = Term::Octal(row, heap.into());
        self.theory.reach(&[heap], resources)
    }
}

impl Solver for Misere {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64> {
        let member = [Member::alone(pile)];
        Ok(Question::new(self, &member, resources)?.wins()?.into())
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
        let member = [Member::alone(pile)];
        let mut question = Question::new(self, &member, resources)?;
        if question.wins()? {
            question.winning_moves(0, listing)?;
        }
        Ok(())
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>> {
        let (&Piles::Octal(row), PAST_SEARCH..) = (&self.piles[0], access.last) else {
            return Ok(None);
        };
        match self.reach(row, access.last, resources) {
            Err(error) if access.needed_first >= PAST_SEARCH => Err(error),
            _ => Ok(self.proof(row).map(|proof| proof.period)),
        }
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>> {
        let row = self.periodic_row().ok_or(Error::NoProof(
            "misère play of this game is solved heap by heap, and no theorem here proves a period",
        ))?;
        self.reach(row, u64::MAX, resources)?;
        Ok(self.proof(row))
    }
}
