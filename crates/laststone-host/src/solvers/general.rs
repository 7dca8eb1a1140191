//! The general solver, which needs only a game's rules.

use laststone::Period;
use laststone_base::{Error, Resources};
use laststone_general::General;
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
        self.prepare(access, resources).map(|()| None)
    }

    fn prepare_box(
        &mut self,
        bounds: &Bounds,
        _: Option<&Expr>,
        access: Access,
        resources: &Resources,
    ) -> Result<Option<Period>, Error> {
        if bounds.high.iter().all(|&high| high == access.last) {
            self.prepare(access, resources)?;
        }
        if let Err(refusal) = self.value(&bounds.high, resources)
            && refusal.kind() != laststone_base::ErrorKind::BadInput
        {
            return Err(refusal);
        }
        Ok(None)
    }

    fn losing_positions(
        &mut self,
        bounds: &Bounds,
        test: Option<&Expr>,
        resources: &Resources,
        each: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Result<(), Error> {
        match test.is_none()
            && *bounds == Bounds::cube(bounds.low.len(), bounds.low[0], bounds.high[0])
        {
            true => self.losing_positions(&bounds.low, bounds.high[0], resources, each),
            false => bounds.each(|pile| {
                Ok(!laststone_rules::passes(test, pile)?
                    || self.value(pile, resources)? != 0
                    || each(pile))
            }),
        }
    }
}
