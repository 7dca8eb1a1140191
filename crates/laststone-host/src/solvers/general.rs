//! The general solver, which needs only a game's rules.

use laststone::Period;
use laststone_base::{Meter, Resources, Result, Work};
use laststone_general::General;
use laststone_rules::{Access, Listing};

use super::solver::{Area, EachRun, Solver};

impl Solver for General {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64> {
        self.value(pile, resources)
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
        self.moves(pile, listing, resources)
    }

    fn prepare_area(
        &mut self,
        area: &Area,
        _: Access,
        resources: &Resources,
    ) -> Result<Option<Period>> {
        let meter = &Meter::new(Work::Table, resources);
        self.fill(area, meter).map(|()| None)
    }

    fn losing(&mut self, area: &Area, resources: &Resources, each: EachRun) -> Result<()> {
        let each = &mut |pile: &[u64]| each(pile, pile[0]);
        self.losing(area, resources, each)
    }

    fn count_losing(&mut self, area: &Area, resources: &Resources) -> Result<u128> {
        self.count_losing(area, resources)
    }
}
