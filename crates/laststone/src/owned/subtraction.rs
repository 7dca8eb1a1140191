//! A subtraction game in whatever storage there is: a table, a rule, or pages that roll on.

use super::Question;
use super::page::Page;
use super::search::Search;
use super::takes::SlicedTakes;
use super::work::Work;
use crate::error::saturate;
use crate::wide::{add, copy, differ, less};
use crate::{Error, Period};

/// The steps that watching one heap for a period counts as.
const WATCH_STEPS: u32 = 3;

#[derive(Clone, Debug)]
#[repr(u8)] // So that `Subtraction::EMPTY` is all zeros, and takes no RAM on an AVR.
enum Stage {
    /// An infinite set, or one too wide to turn pages of. The storage is one table.
    Table,
    /// Pages turn, and the search watches. Its record is at the end of the storage.
    Searching(Search),
    /// The storage is one table again, to see whether a whole repeat fits in it. With the period
    /// that was found goes the least preperiod so far.
    Fitting(Period, usize),
    /// Heaps fold into one repeat. That is the rule if it has fitted. If not, pages still turn.
    Periodic(Period),
}

#[derive(Clone, Debug)]
pub struct Subtraction {
    stage: Stage,
    page: Page,
    /// The bytes of storage, and the largest move if pages can turn in them.
    room: usize,
    width: usize,
    /// The heap and `above` of the last question.
    asked: (u64, usize),
    /// How far the search for a winning take has got: the take to try, or zero, and those after it.
    take: usize,
    takes: SlicedTakes,
}

impl Subtraction {
    pub const EMPTY: Self = Self {
        stage: Stage::Table,
        page: Page::EMPTY,
        room: 0,
        width: 0,
        asked: (0, 0),
        take: 0,
        takes: SlicedTakes::START,
    };

    /// Pages turn if `room` bytes hold the record of max(S) outcomes, and a page of twice that.
    pub fn lay_out(&mut self, list: &[u32], room: usize) {
        let width = list.last().and_then(|&width| usize::try_from(width).ok());
        (self.room, self.width) = (room, 0);
        if let Some(width) = width.filter(|width| width.div_ceil(8).saturating_mul(3) <= room) {
            (self.stage, self.width) = (Stage::Searching(Search::START), width);
        }
        self.page.lay_out(room - self.overlap(), self.overlap());
    }

    const fn overlap(&self) -> usize {
        self.width.div_ceil(8)
    }

    pub const fn period(&self) -> Option<Period> {
        match self.stage {
            Stage::Periodic(period) => Some(period),
            _ => None,
        }
    }

    pub const fn check(&self, heap: &u64) -> Result<(), Error> {
        let last = (self.room * 8 - 1) as u64;
        if matches!(self.stage, Stage::Table) && less(&last, heap) {
            return Err(Error::BeyondTable { last });
        }
        Ok(())
    }

    pub fn answer(&mut self, work: &mut Work, question: &Question) -> Result<Option<u64>, Error> {
        let heap = &question.position.stones;
        self.check(heap)?;
        let at = self.reach(work, heap).ok_or(Error::Unfinished)?;
        if work.loses(at) {
            return Ok(None);
        }
        let found = self.find_take(work, at, question);
        Ok(found.ok_or(Error::Unfinished)?.map(|take| take as u64))
    }

    /// The cursor stays on the answer, which is then given again at once.
    fn find_take(&mut self, work: &mut Work, at: usize, asked: &Question) -> Option<Option<usize>> {
        let (heap, above) = (&asked.position.stones, saturate(asked.above));
        if differ(heap, &self.asked.0) || above < self.asked.1 {
            (self.take, self.takes) = (0, SlicedTakes::START);
        }
        copy(&mut self.asked.0, heap);
        self.asked.1 = above;
        while self.take <= above || !work.loses(at - self.take) {
            match work.advance(&mut self.takes, at)? {
                Some(take) => self.take = take,
                None => return Some(None),
            }
        }
        Some(Some(self.take))
    }

    /// Works until the page holds a heap that plays as `heap` does, and gives its place.
    fn reach(&mut self, work: &mut Work, heap: &u64) -> Option<usize> {
        'stage: loop {
            let wanted = self.wanted(heap);
            self.page.rewind(&wanted);
            loop {
                let mut next = self.page.passed as u64;
                add(&mut next, &self.page.first_heap);
                if less(&wanted, &next) {
                    return Some((wanted as usize).wrapping_sub(self.page.first_heap as usize));
                }
                if self.page.is_full() {
                    self.page.turn();
                    continue;
                }
                self.page.pass(work)?;
                if self.watch(work, &next) {
                    continue 'stage;
                }
            }
        }
    }

    fn wanted(&self, heap: &u64) -> u64 {
        match &self.stage {
            Stage::Periodic(period) => {
                let mut start = period.preperiod();
                add(&mut start, &(self.width as u64));
                period.fold_from(&start, *heap)
            }
            Stage::Fitting(..) => u64::MAX,
            _ => *heap,
        }
    }

    /// Looks at the `heap` that was passed last, and tells whether that has ended the stage.
    #[inline(never)]
    fn watch(&mut self, work: &mut Work, heap: &u64) -> bool {
        let (at, width) = (self.page.passed - 1, self.width);
        match &mut self.stage {
            Stage::Searching(search) if !less(heap, &search.heap) => {
                work.budget.spend(WATCH_STEPS);
                let Some(found) = search.push(work, at, width) else {
                    return false;
                };
                if found.length() > (self.room * 8 - width) as u64 {
                    self.stage = Stage::Periodic(found);
                } else {
                    self.stage = Stage::Fitting(found, 0);
                    self.page.lay_out(self.room, 0);
                }
            }
            // The preperiod ends after the last heap that differs from the heap one period later.
            Stage::Fitting(found, preperiod) => {
                work.budget.spend(WATCH_STEPS);
                let Some(earlier) = at.checked_sub(found.length() as usize) else {
                    return false;
                };
                if work.loses(earlier) != work.loses(at) {
                    *preperiod = earlier + 1;
                }
                if earlier + 1 - *preperiod == width {
                    self.stage = Stage::Periodic(found.starting_at(*preperiod as u64));
                } else if self.page.is_full() {
                    self.stage = Stage::Periodic(*found);
                    self.page.lay_out(self.room, self.overlap());
                } else {
                    return false;
                }
            }
            _ => return false,
        }
        true
    }
}
