//! The nim-values of octal games and Grundy's game.

use laststone::Period;
use laststone_base::memory::Buffer;
use laststone_base::{Error, Resources};
use laststone_kernels::octal::{Findings, OctalValues, Tally};
use laststone_rules::{Access, Listing, Ply, ply_of};

use super::{Argument, ProvedPeriod, Solver};

pub struct Octal {
    rules: laststone::Octal,
    values: OctalValues,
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
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        self.values.reach(pile[0], resources)?;
        Ok(self.values.nimber(pile[0]).get().into())
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        if self.value(pile, resources)? != value
            && let Ok(value) = u16::try_from(value)
        {
            itertools::process_results(self.values.moves_to(pile[0], value), |splits| {
                listing.give_bounded(pile[0], splits.map(ply_of));
            })?;
        }
        Ok(())
    }

    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>, Error> {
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

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        match access.run {
            0 => self.values.solve_table(access.last, resources)?,
            run => (self.values).approach(access.last - (run - 1), access.last, resources)?,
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

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>, Error> {
        if self.rules == laststone::Octal::GRUNDY {
            return Err(Error::NoProof(
                "no theorem proves a period of Grundy's game, and none is known",
            ));
        }
        let period = self.values.prove_period(resources)?;
        Ok(Some(ProvedPeriod::of_octal(self.rules, period)))
    }

    fn outcome_period(&mut self, _: Period, resources: &Resources) -> Result<Period, Error> {
        self.values.prove_outcome_period(resources)
    }

    fn findings(&self) -> Option<Findings> {
        self.values.findings()
    }

    fn tally(&mut self, tally: Tally, resources: &Resources) -> Result<Option<Tally>, Error> {
        self.values.tally(tally, resources).map(Some)
    }

    fn argument(&self) -> Option<Argument> {
        Some(Argument::GuyAndSmith {
            largest_take: self.rules.largest_take(),
        })
    }
}
