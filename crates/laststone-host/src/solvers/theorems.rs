//! The games of any number of heaps, by their theorems in the core.

use laststone::{Moore, Outcome};
use laststone_base::memory::bytes_of;
use laststone_base::{Heap, Meter, Resources, Result, Work};
use laststone_rules::{BY_THEOREM, Listing, Ply, Ruleset, Shape, list_sorted};

use super::Solver;

pub struct Staircase;

impl Solver for Staircase {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64> {
        Ok(laststone::Staircase::nimber(pile))
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, _: &Resources) -> Result<()> {
        let moves = laststone::Staircase::moves_to(pile, listing.value);
        listing.give(moves.map(|step| Ply::new(step.index, step.take, Shape::Down)));
        Ok(())
    }
}

impl Solver for Moore {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64> {
        Ok((self.outcome(pile) == Outcome::Win).into())
    }

    /// The theorem gives one winning move. The others are found by trying, if there are few to try.
    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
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
        let meter = &Meter::new(Work::Table, resources);
        self.each_option(pile, meter, &mut |ply, left| {
            if self.outcome(&left.0[0].0) == Outcome::Loss {
                found.push((ply, left.clone()), resources)?;
            }
            Ok(true)
        })?;
        list_sorted(&mut found, listing);
        Ok(())
    }
}
