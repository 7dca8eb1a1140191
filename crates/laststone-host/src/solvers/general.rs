//! The general solver, which needs only a game's rules.

use laststone::Period;
use laststone_base::memory::Buffer;
use laststone_base::{Error, Meter, Resources, Work};
use laststone_general::{Count, General};
use laststone_rules::expression::Expr;
use laststone_rules::{Access, Bounds, Listing};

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
        let Some((more, width)) = access.run.checked_sub(1).zip(self.width()) else {
            return Ok(None);
        };
        let bounds = Bounds::cube(width, access.last.saturating_sub(more), access.last);
        self.prepare_box(&bounds, None, access, resources)
    }

    fn prepare_box(
        &mut self,
        bounds: &Bounds,
        test: Option<&Expr>,
        _: Access,
        resources: &Resources,
    ) -> Result<Option<Period>, Error> {
        self.fill(bounds, test, &Meter::new(Work::Table, resources))
            .map(|()| None)
    }

    fn losing_positions(
        &mut self,
        bounds: &Bounds,
        test: Option<&Expr>,
        resources: &Resources,
        each: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Result<(), Error> {
        self.losing_positions(bounds, test, resources, each)
    }

    fn count_positions(
        &mut self,
        bounds: &Bounds,
        test: Option<&Expr>,
        resources: &Resources,
    ) -> Result<u128, Error> {
        self.count_losing(bounds, test, resources)
    }

    fn counts(
        &mut self,
        bounds: &Bounds,
        test: Option<&Expr>,
        resources: &Resources,
    ) -> Result<Option<Buffer<Count>>, Error> {
        self.counts(bounds, test, resources).map(Some)
    }
}
