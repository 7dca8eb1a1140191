//! One game in the engine, and the 64-bit heaps that stand for its larger ones.

use crate::family::{Family, Outcomes, Proof};
use crate::misere::Searched;
use crate::{Error, Game, Heap, Method, Periodicity, Resources};

pub struct Slot {
    pub game: Game,
    pub family: Box<dyn Family>,
    /// The result of the short search for a period that reasons quote, once it has been made.
    pub short_period: Option<Box<Option<Periodicity>>>,
    method: Method,
    misere: Option<Box<dyn Outcomes>>,
}

/// Which values a question is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Of {
    Outcomes { misere: bool },
    Nimbers,
}

impl Slot {
    #[inline]
    pub fn new(game: Game, method: Method) -> Self {
        Self {
            family: game.family(method),
            game,
            method,
            short_period: None,
            misere: None,
        }
    }

    /// Gives up the tables.
    pub fn clear(&mut self) {
        *self = Self::new(self.game.clone(), self.method);
    }

    /// Who wins a pile that is played alone.
    #[inline]
    pub fn alone(&mut self, misere: bool) -> &mut dyn Outcomes {
        if !misere {
            return &mut *self.family;
        }
        let searched = || Box::new(Searched::new(self.game.family(self.method))) as _;
        &mut **self
            .misere
            .get_or_insert_with(|| self.family.misere().unwrap_or_else(searched))
    }

    pub fn period(&mut self, of: Of, resources: &Resources) -> Result<Option<Proof>, Error> {
        match of {
            Of::Outcomes { misere } => self.alone(misere).period(resources),
            Of::Nimbers => self.family.nimber_period(resources),
        }
    }

    /// A 64-bit heap that plays as `heap` does. The next `more` heaps after the two match as well.
    #[inline]
    pub fn representative(
        &mut self,
        heap: &Heap,
        more: u64,
        of: Of,
        resources: &Resources,
    ) -> Result<u64, Error> {
        match heap.to_u64() {
            Some(heap) if heap.checked_add(more).is_some() => Ok(heap),
            _ => self.congruent(heap, more, of, resources),
        }
    }

    /// The largest such heap that leaves room for `more`, so that it is far past the preperiod.
    #[cold]
    fn congruent(
        &mut self,
        heap: &Heap,
        more: u64,
        of: Of,
        resources: &Resources,
    ) -> Result<u64, Error> {
        let proof = match self.period(of, resources) {
            Ok(Some(proof)) if proof.settled < u64::MAX => proof,
            Ok(_) | Err(Error::NoProof(_) | Error::Unproved { .. } | Error::Inapplicable(_)) => {
                return Err(Error::HeapTooLarge);
            }
            Err(error) => return Err(error),
        };
        let (top, residue) = (u64::MAX - more, heap.residue(proof.stride));
        let congruent = top
            .checked_sub(residue)
            .map(|span| top - span % proof.stride);
        let too_large = if more == 0 {
            Error::HeapTooLarge
        } else {
            Error::RangeTooLong
        };
        congruent
            .filter(|&heap| heap >= proof.settled)
            .ok_or(too_large)
    }
}
