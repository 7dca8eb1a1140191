//! A subtraction game in whatever storage there is: a table, a rule, or pages that roll on.

use super::page::Page;
use super::search::Search;
use super::takes::SlicedTakes;
use super::{Budget, Question};
use crate::subtraction::bits;
use crate::{Error, Moves, Period};

/// The steps that watching one heap for a period counts as.
const WATCH_STEPS: u32 = 3;

#[derive(Clone, Debug)]
enum Stage {
    /// An infinite set, or one too wide to turn pages of. The storage is one table.
    Table,
    /// Pages turn, and the search watches. Its record is at the end of the storage.
    Searching(Search),
    /// The storage is one table again, to see whether a whole repeat fits in it.
    Fitting { found: Period, preperiod: usize },
    /// Heaps fold into one repeat. That is the rule if it has fitted. If not, pages still turn.
    Periodic(Period),
}

#[derive(Clone, Debug)]
pub struct Subtraction {
    stage: Stage,
    page: Page,
    asked: Option<Question>,
    /// How far the search for a winning take has got.
    takes: SlicedTakes,
}

/// The bytes that hold max(S) outcomes, if `room` bytes hold the record and a page of twice that.
fn overlap(moves: Moves<'_>, room: usize) -> Option<usize> {
    let Moves::Set(set) = moves else { return None };
    let overlap = usize::try_from(set.largest().div_ceil(8)).ok()?;
    (overlap.saturating_mul(3) <= room).then_some(overlap)
}

impl Subtraction {
    pub fn new(moves: Moves<'_>, room: usize) -> Self {
        let (stage, page) = match overlap(moves, room) {
            Some(overlap) => (
                Stage::Searching(Search::START),
                Page::turning(room - overlap, overlap),
            ),
            None => (Stage::Table, Page::whole(room)),
        };
        Self {
            stage,
            page,
            asked: None,
            takes: SlicedTakes::START,
        }
    }

    pub const fn period(&self) -> Option<Period> {
        match self.stage {
            Stage::Periodic(period) => Some(period),
            _ => None,
        }
    }

    pub const fn check(&self, heap: u64, room: usize) -> Result<(), Error> {
        let last = room as u64 * 8 - 1;
        if matches!(self.stage, Stage::Table) && heap > last {
            return Err(Error::BeyondTable { last });
        }
        Ok(())
    }

    pub fn answer(
        &mut self,
        moves: Moves<'_>,
        bytes: &mut [u8],
        question: Question,
        budget: &mut Budget,
    ) -> Result<Option<u64>, Error> {
        let heap = question.position.stones();
        self.check(heap, bytes.len())?;
        let at = self.reach(moves, bytes, heap, budget);
        let at = at.ok_or(Error::Unfinished)?;
        if bits::get(bytes, at) {
            return Ok(None);
        }
        let goes_on =
            |asked: Question| asked.position == question.position && asked.above <= question.above;
        if !self.asked.replace(question).is_some_and(goes_on) {
            self.takes = SlicedTakes::START;
        }
        loop {
            self.takes.prepare(budget).ok_or(Error::Unfinished)?;
            // The cursor stays before the answer, which is then given again at once.
            let mut next = self.takes;
            match next.advance(moves, at) {
                Some(take) if take <= question.above || !bits::get(bytes, at - take) => {
                    self.takes = next;
                }
                answer => return Ok(answer),
            }
        }
    }

    /// Works until the page holds a heap that plays as `heap` does, and gives its place.
    #[inline(never)]
    fn reach(
        &mut self,
        moves: Moves<'_>,
        bytes: &mut [u8],
        heap: u64,
        budget: &mut Budget,
    ) -> Option<u64> {
        'stage: loop {
            let wanted = match (&self.stage, moves) {
                (Stage::Periodic(period), Moves::Set(set)) => period.fold(set, heap),
                (Stage::Fitting { .. }, _) => u64::MAX,
                _ => heap,
            };
            self.page.rewind(wanted);
            let mut first = self.page.first_heap();
            while wanted - first >= self.page.passed as u64 {
                if self.page.is_full() {
                    self.page.turn();
                    first = self.page.first_heap();
                }
                self.page.pass(moves, bytes, budget)?;
                if let Some(stage) = self.watch(moves, bytes, first, budget) {
                    self.stage = stage;
                    continue 'stage;
                }
            }
            return Some(wanted - first);
        }
    }

    /// Looks at the heap that was passed last, and gives the next stage if this one is over.
    #[inline(never)]
    fn watch(
        &mut self,
        moves: Moves<'_>,
        bytes: &mut [u8],
        first: u64,
        budget: &mut Budget,
    ) -> Option<Stage> {
        let Moves::Set(set) = moves else { return None };
        let (room, width) = (bytes.len(), u64::from(set.largest()));
        let (at, overlap) = (self.page.passed as u64 - 1, width.div_ceil(8) as usize);
        let loses = bits::get(bytes, at);
        match &mut self.stage {
            Stage::Searching(search) if search.heap == first + at => {
                budget.spend(WATCH_STEPS);
                let leaving = at.checked_sub(width).map(|at| bits::get(bytes, at));
                let found = search.push(width, loses, leaving, bytes.get_mut(room - overlap..)?)?;
                if found.length() + width > room as u64 * 8 {
                    return Some(Stage::Periodic(found));
                }
                self.page = Page::whole(room);
                Some(Stage::Fitting {
                    found,
                    preperiod: 0,
                })
            }
            // The preperiod ends after the last heap that differs from the heap one period later.
            Stage::Fitting { found, preperiod } => {
                budget.spend(WATCH_STEPS);
                let earlier = at.checked_sub(found.length())?;
                if bits::get(bytes, earlier) != loses {
                    *preperiod = earlier as usize + 1;
                } else if earlier + 1 - *preperiod as u64 == width {
                    let period = Period::new(*preperiod as u64, found.length());
                    return period.ok().map(Stage::Periodic);
                }
                self.page.is_full().then(|| {
                    self.page = Page::turning(room, overlap);
                    Stage::Periodic(*found)
                })
            }
            _ => None,
        }
    }
}
