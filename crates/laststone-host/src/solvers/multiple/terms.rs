//! Picks between the core's walk, which needs no memory, and its index, which is quicker per
//! question.

use laststone::{Index, Multiplier, Position, Solver, Walk};
use laststone_base::memory::Buffer;
use laststone_base::{Error, Resources};
use laststone_rules::{Access, next_size};
use self_cell::MutBorrow;

use super::odometer::Odometer;
use super::walk::with_walk;

/// The most that a single question spends on an index, so that it stays within 1 MB.
const SMALL_INDEX_BYTES: u64 = 900_000;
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

pub struct Terms {
    k: Multiplier,
    index: Option<OwnedIndex>,
    /// For a range of heaps, which it answers one after another.
    odometer: Option<Odometer>,
    questions: u64,
}

impl Terms {
    pub fn new(k: Multiplier) -> Self {
        Self {
            k,
            index: None,
            odometer: None,
            questions: 0,
        }
    }

    pub fn prepare(&mut self, access: Access, resources: &Resources) -> Result<(), Error> {
        self.odometer = None;
        let len = Index::storage_len(self.k, access.last) as u64;
        if access.is_range() && len > access.questions.min(SMALL_INDEX_BYTES / 8) {
            self.odometer = Some(Odometer::new(self.k, access.needed_first, resources)?);
        } else {
            self.index_for(access.last, access.questions, resources);
        }
        Ok(())
    }

    /// Builds an index for `questions` about heaps up to `last`, if that saves time and fits.
    #[inline]
    fn index_for(&mut self, last: u64, questions: u64, resources: &Resources) {
        self.questions = self.questions.saturating_add(questions);
        let is_quick = self.k.numerator() / QUICK_K < self.k.denominator();
        if self.index(last).is_none() && (self.questions > 2 || !is_quick) {
            self.try_index(last, resources);
        }
    }

    fn try_index(&mut self, last: u64, resources: &Resources) {
        let outgrown = self
            .index
            .as_ref()
            .map(|index| index.borrow_dependent().last());
        let last = next_size(outgrown.unwrap_or(0), last);

        let len = Index::storage_len(self.k, last) as u64;
        let walking = Walk::new(self.k).steps(last).saturating_mul(self.questions);
        if (len <= SMALL_INDEX_BYTES / 8 || self.questions > 2)
            && len / TERMS_A_STEP < walking
            && resources.check_limits(0, len).is_ok()
        {
            self.index = None;
            self.index = resources.buffer(len, 0).ok().and_then(|storage| {
                OwnedIndex::try_new(MutBorrow::new(storage), |storage| {
                    Index::build(self.k, last, storage.borrow_mut())
                })
                .ok()
            });
        }
    }

    #[inline]
    fn index(&self, stones: u64) -> Option<&Index<'_>> {
        let index = self.index.as_ref().map(OwnedIndex::borrow_dependent);
        index.filter(|index| stones <= index.last())
    }

    #[inline]
    pub fn best_move(
        &mut self,
        position: Position,
        resources: &Resources,
    ) -> Result<Option<u64>, Error> {
        if let Some(odometer) = &mut self.odometer
            && odometer.turn_to(position.stones())
        {
            return Ok(odometer.best_move(position));
        }
        self.index_for(position.stones(), 1, resources);
        match self.index(position.stones()) {
            Some(index) => Ok(index.best_move(position)?),
            None => with_walk(self.k, position.stones(), resources, |walk| {
                Ok(walk.best_move(position)?)
            }),
        }
    }

    /// Gives `each` the winning takes, while it wants more.
    #[inline]
    pub fn winning_moves(
        &mut self,
        position: Position,
        resources: &Resources,
        each: impl FnMut(u64) -> bool,
    ) -> Result<(), Error> {
        self.index_for(position.stones(), 1, resources);
        match self.index(position.stones()) {
            Some(index) => index.winning_moves(position)?.all(each),
            None => with_walk(self.k, position.stones(), resources, |walk| {
                Ok(walk.winning_moves(position)?.all(each))
            })?,
        };
        Ok(())
    }
}
