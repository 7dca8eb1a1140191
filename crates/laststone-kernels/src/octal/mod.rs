//! Nim-values and periods of octal games and Grundy's game, by way of their rare values.
//!
//! `docs/algorithms-octal.md` says how the parts fit and why the answers are right.

mod careful;
mod check;
mod cycle;
mod findings;
mod guess;
mod history;
mod milestones;
mod moves;
mod rare;
mod reached;
mod replay;
mod run;
mod search;
mod solver;
mod splits;
mod tally;
#[cfg(test)]
mod tests;
mod witnesses;

use laststone::{Nimber, Octal, Period, Split};
use laststone_base::memory::bytes_of;
use laststone_base::{Cpu, Error, Resources, Result};

pub use self::findings::{Findings, RareHeaps};
use self::moves::Table;
use self::search::{Forgetting, Periodic, Search};
pub use self::tally::Tally;
use super::minimal::{minimal_length, minimal_period};

/// The nim-values of one game, as far as they have been asked for, and their period once it is proved.
pub struct OctalValues {
    game: Octal,
    cpu: Cpu,
    state: State,
}

enum State {
    Unasked,
    Searching(Box<Search>),
    Periodic(Periodic),
}

impl OctalValues {
    pub fn new(game: Octal) -> Self {
        Self::on(game, Cpu::best())
    }

    fn on(game: Octal, cpu: Cpu) -> Self {
        let state = State::Unasked;
        Self { game, cpu, state }
    }

    /// Makes `heap` answerable, by solving it or by proving a period on the way. The heaps below it
    /// are then answerable too, unless their table did not fit.
    #[inline]
    pub fn reach(&mut self, heap: u64, resources: &Resources) -> Result<()> {
        loop {
            match &mut self.state {
                State::Periodic(Periodic::Whole(..)) => return Ok(()),
                State::Periodic(Periodic::Replayed(replay)) => {
                    return replay.reach(heap, resources);
                }
                State::Searching(search) if search.has_forgotten(heap) => {
                    search.go_back_to(heap, resources)?;
                }
                State::Searching(search) if heap < search.solver.heaps() => return Ok(()),
                State::Searching(search) if search.is_in_order => self.solve_to(heap, resources)?,
                _ => self.solve_table(heap, resources)?,
            }
        }
    }

    /// Gets ready for the heaps up to `last` to be reached in any order.
    pub fn solve_table(&mut self, last: u64, resources: &Resources) -> Result<()> {
        let Some(search) = self.search(resources)? else {
            return Ok(());
        };
        search.is_in_order = false;
        let goal = search.goal(last, Forgetting::Never, resources)?;
        self.run(goal, Forgetting::Never, resources).map(drop)
    }

    /// Gets ready for the heaps from `first` to `last` to be reached in order, which needs no table.
    pub fn approach(&mut self, first: u64, last: u64, resources: &Resources) -> Result<()> {
        let Some(search) = self.search(resources)? else {
            return Ok(());
        };
        search.go_back_to(first, resources)?;
        let (capacity, has_file) = (search.capacity(resources), resources.checkpoint().is_some());
        if last < capacity && search.is_whole() && !has_file {
            return self.solve_table(last, resources);
        }
        search.is_in_order = true;
        let goal = search.goal(last, Forgetting::Early, resources)?;
        let may_have_period = search.may_have_period() && !has_file;
        let (goal, forgetting) = match goal {
            // A period would spare the walk through so many heaps.
            Some(_) if may_have_period && last - first > resources.walk_budget() => {
                (None, Forgetting::WhenShort)
            }
            Some(_) if may_have_period && first < capacity / 2 && search.is_whole() => {
                (Some(capacity / 2), Forgetting::Never)
            }
            _ => (goal.map(|_| first + 1), Forgetting::Early),
        };
        self.run(goal, forgetting, resources).map(drop)
    }

    /// Goes on with `tally`, or with that of the checkpoint, until its end or a proof of the period.
    pub fn tally(&mut self, tally: Tally, resources: &Resources) -> Result<Tally> {
        let Some(search) = self.search(resources)? else {
            return Ok(tally);
        };
        search.count_for(tally.clone(), resources)?;
        let goal = search.goal(tally.end - 1, Forgetting::Early, resources);
        let goal = goal.inspect_err(|_| search.tally = None)?;
        let counted = self.run(goal, Forgetting::Early, resources)?;
        Ok(counted.unwrap_or(tally))
    }

    /// The minimal period and preperiod, or [`Error::NoPeriodYet`] when the budget or the memory runs out.
    pub fn prove_period(&mut self, resources: &Resources) -> Result<Period> {
        self.run(None, Forgetting::WhenShort, resources)?;
        Ok(self.period().expect("a search ends in a period or fails"))
    }

    /// The same for the outcomes.
    pub fn prove_outcome_period(&mut self, resources: &Resources) -> Result<Period> {
        let period = self.prove_period(resources)?;
        match &mut self.state {
            State::Periodic(Periodic::Replayed(replay)) => replay.outcome_period(resources),
            _ => Ok(minimal_period(period, |heap| self.nimber(heap).outcome())),
        }
    }

    /// The period, if one has been proved.
    pub fn period(&self) -> Option<Period> {
        match &self.state {
            State::Periodic(Periodic::Whole(_, period)) => Some(*period),
            State::Periodic(Periodic::Replayed(replay)) => Some(replay.period),
            _ => None,
        }
    }

    /// What is known so far, while there is no period.
    pub fn findings(&self) -> Option<Findings> {
        match &self.state {
            State::Searching(search) => Some(search.findings()),
            _ => None,
        }
    }

    /// The nim-value of a heap that has been [reached](Self::reach).
    #[inline]
    pub fn nimber(&self, heap: u64) -> Nimber {
        Nimber::new(self.up_to(heap).value(heap).into())
    }

    /// The moves from a heap that has been reached to this `value`, in the order of [`Octal::options`].
    /// They end in [`Error::Unsettled`] where the next could leave a heap that was forgotten.
    pub fn moves_to(&self, heap: u64, value: u16) -> impl Iterator<Item = Result<Split>> {
        // With a period, a table of the heaps up to its end would settle any heap.
        let end = |period: Period| period.preperiod() + period.length();
        let needed = bytes_of::<u16>(self.period().map_or(heap, end));
        let moves = self.up_to(heap).moves_to(self.game, heap, value);
        moves.map(move |split| split.map_err(|_| Error::Unsettled { heap, needed }))
    }

    #[inline]
    fn up_to(&self, heap: u64) -> Table<'_> {
        match &self.state {
            State::Unasked => Table::whole(&[], None),
            State::Searching(search) => search.up_to(heap),
            State::Periodic(Periodic::Whole(values, period)) => Table::whole(values, Some(*period)),
            State::Periodic(Periodic::Replayed(replay)) => replay.up_to(heap),
        }
    }

    /// The search, unless it has ended in a period.
    fn search(&mut self, resources: &Resources) -> Result<Option<&mut Search>> {
        if let State::Unasked = self.state {
            self.state = State::Searching(Box::new(Search::new(self.game, self.cpu, resources)?));
        }
        Ok(match &mut self.state {
            State::Searching(search) => Some(search),
            _ => None,
        })
    }

    /// Solves on to the next heap of a range that is walked in order.
    #[cold]
    fn solve_to(&mut self, heap: u64, resources: &Resources) -> Result<()> {
        let Some(search) = self.search(resources)? else {
            return Ok(());
        };
        let goal = search.goal(heap, Forgetting::Early, resources)?;
        self.run(goal, Forgetting::Early, resources).map(drop)
    }

    /// Solves the heaps below `goal`, or searches for the period. It gives back the tally, if any.
    fn run(
        &mut self,
        goal: Option<u64>,
        forgetting: Forgetting,
        resources: &Resources,
    ) -> Result<Option<Tally>> {
        let Some(search) = self.search(resources)? else {
            return Ok(None);
        };
        let forgetting = match (goal, forgetting) {
            // The file stays small that way.
            _ if resources.checkpoint().is_some() => Forgetting::Early,
            (None, Forgetting::Never) => Forgetting::WhenShort,
            _ => forgetting,
        };
        let (found, tally) = (search.run(goal, forgetting, resources), search.tally.take());
        let undecided = |is_out_of_memory| Error::NoPeriodYet {
            searched: search.solver.heaps(),
            steps: search.solver.steps,
            is_out_of_memory,
        };
        let proof = match (found, goal) {
            (Ok(Some(proof)), _) => proof,
            (Ok(None), Some(_)) => return Ok(tally),
            (Ok(None) | Err(Error::OverBudget { .. }), None) => return Err(undecided(false)),
            (Err(Error::OverMemory { .. } | Error::OutOfMemory { .. }), None) => {
                return Err(undecided(true));
            }
            (Err(error), _) => return Err(error),
        };
        if let State::Searching(search) = std::mem::replace(&mut self.state, State::Unasked) {
            self.state = State::Periodic(search.conclude(proof, resources)?);
        }
        Ok(tally)
    }
}

/// A power of two above `largest`, and so above every nim-sum of values up to it.
fn bound(largest: u16) -> usize {
    (usize::from(largest) + 1).next_power_of_two().max(64)
}
