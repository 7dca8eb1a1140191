//! The general solver, which needs only a game's rules.

use laststone::Period;
use laststone_base::{Error, Resources};
use laststone_general::General;
use laststone_rules::{Access, Listing};

use super::Solver;

impl Solver for General {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        self.value(pile, resources)
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        self.moves_to(pile, value, resources, listing)
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        self.prepare(access, resources).map(|()| None)
    }

    fn losing_positions(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Result<(), Error> {
        self.losing_positions(from, last, resources, each)
    }
}
