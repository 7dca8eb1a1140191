//! The games of any number of heaps, by their theorems in the core.

use laststone::{Moore, Outcome};
use laststone_base::memory::bytes_of;
use laststone_base::{Error, Heap, Meter, Resources, Work};
use laststone_rules::{BY_THEOREM, Listing, Ply, Ruleset, Shape, list_sorted};

use super::Solver;

pub struct Staircase;

impl Solver for Staircase {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64, Error> {
        Ok(laststone::Staircase::nimber(pile))
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        _: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        let moves = laststone::Staircase::moves_to(pile, value);
        listing.give(moves.map(|step| Ply::new(step.index, step.take, Shape::Down)));
        Ok(())
    }
}

impl Solver for Moore {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64, Error> {
        Ok((self.outcome(pile) == Outcome::Win).into())
    }

    /// The theorem gives one winning move. The others are found by trying, if there are few to try.
    fn moves_to(
        &mut self,
        pile: &[u64],
        _: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        if self.outcome(pile) == Outcome::Loss {
            return Ok(());
        }
        // Showing what a move leaves takes several copies of the whole position.
        resources.check_limits(bytes_of::<Heap>(4 * pile.len() as u64), 0)?;
        let below = pile.iter().fold(pile.len() as u64, |count, heap| {
            count.saturating_mul(heap.saturating_add(1))
        });
        if below > 10 * Listing::MOST as u64 {
            listing.is_cut = listing.give([BY_THEOREM]);
            return Ok(());
        }
        let mut found = resources.hold(Vec::new())?;
        self.each_option(
            pile,
            &Meter::new(Work::Table, resources),
            &mut |ply, left| {
                if self.outcome(&left.0[0].0) == Outcome::Loss {
                    found.push((ply, left.clone()), resources)?;
                }
                Ok(true)
            },
        )?;
        list_sorted(&mut found, listing);
        Ok(())
    }
}
