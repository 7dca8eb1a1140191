//! The nim-values of octal games and Grundy's game.

use laststone::Period;
use laststone_base::memory::Buffer;
use laststone_base::{Error, Resources, Result};
use laststone_kernels::octal::OctalValues;
use laststone_rules::{Access, Listing, Ply, ply_of};

use super::{ProvedPeriod, Solver};

pub struct Octal {
    rules: laststone::Octal,
    /// The kernel, whose long runs tell more than values.
    pub values: OctalValues,
    /// For a long list of rows, the first winning moves of one period, as they are found. Finding
    /// one can take a pass over the whole period.
    best_moves: Option<Buffer<Option<Ply>>>,
}

impl Octal {
    pub fn new(rules: laststone::Octal) -> Self {
        Self {
            rules,
            values: OctalValues::new(rules),
            best_moves: None,
        }
    }

    /// Where the first winning move of `heap` is kept, if it is that of every heap a period later.
    fn best_move_cell(&mut self, heap: u64) -> Option<&mut Option<Ply>> {
        let period = self.values.period()?;
        // From here on, the larger part beside each smaller one that matters is in the cycle.
        let far = 2 * (period.preperiod() + period.length() + 1) + self.rules.largest_take();
        let cells = self.best_moves.as_mut().filter(|_| heap >= far)?;
        Some(&mut cells[(heap % period.length()) as usize])
    }
}

impl Solver for Octal {
    #[inline]
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64> {
        self.values.reach(pile[0], resources)?;
        Ok(self.values.nimber(pile[0]).get().into())
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
        if self.value(pile, resources)? != listing.value
            && let Ok(value) = u16::try_from(listing.value)
        {
            itertools::process_results(self.values.moves_to(pile[0], value), |splits| {
                listing.give_bounded(pile[0], splits.map(ply_of));
            })?;
        }
        Ok(())
    }

    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>> {
        if let Some(Some(best)) = self.best_move_cell(pile[0]) {
            return Ok(Some(*best));
        }
        let wins = self.value(pile, resources)? != 0;
        let split = wins.then(|| self.values.moves_to(pile[0], 0).next());
        let best = split.flatten().transpose()?.map(ply_of);
        if let Some(cell) = self.best_move_cell(pile[0]) {
            *cell = best;
        }
        Ok(best)
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>> {
        let last = access.last;
        match access.run {
            0 => self.values.solve_table(last, resources)?,
            run => self.values.approach(last - (run - 1), last, resources)?,
        }
        let period = self.values.period();
        if let Some(length) = period.map(Period::length)
            && access.is_range()
            && access.run / 2 > length
        {
            self.best_moves = resources.buffer(length, None).ok();
        }
        Ok(period)
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>> {
        if self.rules == laststone::Octal::GRUNDY {
            return Err(Error::NoProof(
                "no theorem proves a period of Grundy's game, and none is known",
            ));
        }
        let period = self.values.prove_period(resources)?;
        Ok(Some(ProvedPeriod::of_octal(self.rules, period)))
    }
}
