//! The k-multiple game, where each take is at most k times the one before.

mod nimbers;
mod odometer;
mod walk;

use laststone::{Index, Multiplier, Period, Position, Solver as _, Walk};
use laststone_base::memory::Buffer;
use laststone_base::{Resources, Result};
use laststone_rules::{Access, Listing, Ply, next_size, position};
use self_cell::MutBorrow;

pub use self::nimbers::Nimbers;
use self::odometer::Odometer;
pub use self::walk::with_walk;
use super::solver::{Area, EachRun, ProvedPeriod, Solver, count_runs, scan_losing};

/// The most terms of an index for a single question, so that it stays within 1 MB.
const SMALL_INDEX: u64 = 900_000 / 8;
/// Building an index of this many terms takes about as long as one step of a walk.
const TERMS_A_STEP: u64 = 4;
/// Below this k, one walk is as quick as building an index.
const QUICK_K: u64 = 20;

self_cell::self_cell!(
    struct OwnedIndex {
        owner: MutBorrow<Buffer<u64>>,
        #[covariant]
        dependent: Index,
    }
);

/// The outcomes, by the core's walk, which needs no memory, or its index, which is quicker for
/// each question.
pub struct Multiple {
    k: Multiplier,
    is_misere: bool,
    index: Option<OwnedIndex>,
    /// For a range of heaps, which it answers one after another.
    odometer: Option<Odometer>,
    questions: u64,
}

impl Multiple {
    #[inline]
    pub fn new(k: Multiplier, is_misere: bool) -> Self {
        Self {
            k,
            is_misere,
            index: None,
            odometer: None,
            questions: 0,
        }
    }

    /// The position that normal play is asked about; `None` for a misère win with no move.
    #[inline]
    fn normal(&self, pile: &[u64]) -> Option<Position> {
        match self.is_misere {
            true => position(pile).misere_equivalent(),
            false => Some(position(pile)),
        }
    }

    /// An index for more `questions` about heaps up to `last`, if that saves time and fits.
    #[inline(always)]
    fn index(&mut self, last: u64, questions: u64, resources: &Resources) -> Option<&Index<'_>> {
        self.questions = self.questions.saturating_add(questions);
        let is_quick = self.k.numerator() / QUICK_K < self.k.denominator();
        let reached = self.index.as_ref().map(|it| it.borrow_dependent().last());
        if reached < Some(last) && (self.questions > 2 || !is_quick) {
            self.build_index(next_size(reached.unwrap_or(0), last), resources);
        }
        Some(self.index.as_ref()?.borrow_dependent()).filter(|index| last <= index.last())
    }

    fn build_index(&mut self, last: u64, resources: &Resources) {
        let (k, len) = (self.k, Index::storage_len(self.k, last) as u64);
        if (len <= SMALL_INDEX || self.questions > 2)
            && len / TERMS_A_STEP < Walk::new(k).steps(last).saturating_mul(self.questions)
            && resources.check_limits(0, len).is_ok()
        {
            self.index = None;
            let storage = resources.buffer(len, 0).ok().map(MutBorrow::new);
            self.index = storage.and_then(|storage| {
                OwnedIndex::try_new(storage, |cells| Index::build(k, last, cells.borrow_mut())).ok()
            });
        }
    }
}

impl Solver for Multiple {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64> {
        Ok((self.best_move(pile, resources)?.is_some() || self.normal(pile).is_none()).into())
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
        let Some(position) = self.normal(pile) else {
            return Ok(());
        };
        match self.index(position.stones(), 1, resources) {
            Some(index) => listing.give(index.winning_moves(position)?.map(Ply::take)),
            None => with_walk(self.k, position.stones(), resources, |walk| {
                Ok(listing.give(walk.winning_moves(position)?.map(Ply::take)))
            })?,
        };
        Ok(())
    }

    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>> {
        let Some(position) = self.normal(pile) else {
            return Ok(None);
        };
        let stones = position.stones();
        if let Some(odometer) = &mut self.odometer
            && odometer.turn_to(stones)
        {
            return Ok(odometer.best_move(position).map(Ply::take));
        }
        let take = match self.index(stones, 1, resources) {
            Some(index) => index.best_move(position)?,
            None => with_walk(self.k, stones, resources, |walk| walk.best_move(position))?,
        };
        Ok(take.map(Ply::take))
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>> {
        let access = access.map(|heap| heap.saturating_sub(self.is_misere.into()));
        let len = Index::storage_len(self.k, access.last) as u64;
        self.odometer = None;
        if access.is_range() && len > access.questions.min(SMALL_INDEX) {
            self.odometer = Some(Odometer::new(self.k, access.needed_first, resources)?);
        } else {
            self.index(access.last, access.questions, resources);
        }
        Ok(None)
    }

    fn losing(&mut self, area: &Area, resources: &Resources, each: EachRun) -> Result<()> {
        let (from, last) = area.ends();
        if area.bounds.low[1] > 0 {
            return scan_losing(self, area, resources, each);
        }
        // Under misère the first player leaves one stone, or has no move: every opening wins.
        if !self.is_misere {
            let openings = with_walk(self.k, from, resources, |walk| walk.losing_openings(from))?;
            let mut openings = openings.take_while(|&heap| heap <= last);
            openings.all(|heap| each(&[heap], heap));
        }
        Ok(())
    }

    fn count_losing(&mut self, area: &Area, resources: &Resources) -> Result<u128> {
        if area.bounds.low[1] > 0 || self.is_misere {
            return count_runs(self, area, resources);
        }
        let (from, last) = area.ends();
        let up_to = |n| with_walk(self.k, n, resources, |walk| walk.count_losing_openings(n));
        Ok(up_to(last)? - from.checked_sub(1).map_or(Ok(0), up_to)?)
    }

    /// The losing openings never end, and the gaps between them grow without bound.
    fn period(&mut self, _: &Resources) -> Result<Option<ProvedPeriod>> {
        let every_opening_wins = ProvedPeriod::new(Period::new(0, 1)?, None);
        Ok(self.is_misere.then_some(every_opening_wins))
    }
}
