//! The solver for a game that has only rules.
//!
//! `course` reads from the moves how far each number can go and in what order, which gives a `grid`
//! of cells. `lower` turns the moves into a `program` for that grid, which a `machine` runs on many
//! positions or takes at once. A `table` then solves the cells in order, or a `search` solves only
//! those that play reaches. The lowered moves never report a fault: they hand such a position back to
//! the plain rules.

#![allow(missing_docs, reason = "only what laststone-host exports is an API")]

mod cells;
mod code;
mod course;
mod filter;
mod grid;
mod linear;
mod lines;
mod list;
mod lower;
mod machine;
mod mark;
mod plan;
mod program;
mod rays;
mod reached;
mod rows;
mod scan;
mod search;
mod space;
mod table;

use std::sync::Arc;

use laststone_base::{Error, ErrorKind, Meter, Of, Resources, Result, Work};
use laststone_rules::expression::interval::Interval;
use laststone_rules::{Game, Listing, list_sorted};

use self::cells::LOSS;
use self::course::{Course, Intervals, intervals};
use self::grid::Grid;
use self::plan::Plan;
pub use self::rows::Count;
use self::scan::Scanner;
use self::search::Search;
use self::space::Space;
use self::table::{PLANNING, Table};

/// A search gets one step for so many that a table would take.
const SHARE: u64 = 16;

pub struct General {
    game: Game,
    of: Of,
    /// `None` if the game cannot be written down.
    course: Option<Arc<Course>>,
    /// A search whose space is a table, and one that keeps only what it meets.
    table: Option<Search>,
    sparse: Option<Search>,
    /// A box around all the questions that needed a new table or search.
    asked: Intervals,
    /// The steps of all the tables so far, and of the searches since the last.
    tabled: u64,
    searched: u64,
    /// The steps that searches may take before a table is planned again.
    allowance: u64,
}

type Question<'a, T> = &'a mut dyn FnMut(&mut Search, u64, &Meter) -> Result<T>;

impl General {
    pub fn new(game: &Game, of: Of) -> Self {
        Self {
            game: game.clone(),
            of,
            course: game.written().map(Course::new).map(Arc::new),
            table: None,
            sparse: None,
            asked: Vec::new(),
            tabled: 0,
            searched: 0,
            allowance: 0,
        }
    }

    pub fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64> {
        match self.known(pile) {
            Some(value) => Ok(value),
            None => self.metered_value(pile, &Meter::new(Work::Table, resources)),
        }
    }

    /// The same at the expense of `meter`.
    pub fn metered_value(&mut self, pile: &[u64], meter: &Meter) -> Result<u64> {
        match self.known(pile) {
            Some(value) => Ok(value),
            None => Ok((self.code(pile, meter)? - LOSS).into()),
        }
    }

    #[inline]
    fn known(&self, pile: &[u64]) -> Option<u64> {
        let known = |own: &Search| own.space.code(own.space.cell(pile)?).checked_sub(LOSS);
        let mut both = self.table.iter().chain(&self.sparse);
        both.find_map(known).map(u64::from)
    }

    pub fn moves(&mut self, pile: &[u64], list: &mut Listing, resources: &Resources) -> Result<()> {
        let meter = &Meter::new(Work::Table, resources);
        let code = u32::try_from(list.value).map_or(u32::MAX, |value| value.saturating_add(LOSS));
        let find: Question<_> = &mut |search, key, meter| search.moves_to(key, code, meter);
        let mut found = self.ask(pile, meter, find)?;
        // Where a table is quick, it gives them all.
        if found.is_cut
            && let Some((course, asked)) = self.course.as_ref().zip(intervals(pile, pile))
            && let plan = Plan::new(course, self.of, &asked, resources.free_memory())
            && plan.steps < Work::Search.budget(resources)
            && self.build(plan, &asked, meter).is_ok()
        {
            found = self.ask(pile, meter, find)?;
        }
        list.is_cut |= list_sorted(&mut found.moves, list) && found.is_cut;
        Ok(())
    }

    fn code(&mut self, pile: &[u64], meter: &Meter) -> Result<u32> {
        self.ask(pile, meter, &mut Search::solve)
    }

    /// Answers from a table, unless a search does in a small part of the time.
    fn ask<T>(&mut self, pile: &[u64], meter: &Meter, question: Question<T>) -> Result<T> {
        if let Some(table) = &mut self.table
            && let Some(cell) = table.space.cell(pile)
        {
            table.fill(Some(cell), meter)?;
            return question(table, cell, meter);
        }
        let Some((course, asked)) = self.course.clone().zip(intervals(pile, pile)) else {
            return self.search(pile, [u64::MAX; 2], meter, question);
        };
        let is_over = |error: &Error| matches!(error.kind(), ErrorKind::Budget | ErrorKind::Memory);
        if self.allowance > 0 {
            let steps = self.allowance.min(PLANNING);
            match self.search(pile, [steps, u64::MAX], meter, question) {
                Err(error) if is_over(&error) => {}
                answer => return answer,
            }
        }
        // Questions that each need a new table would otherwise plan for ever.
        meter.spend(if self.tabled > 0 { PLANNING } else { 0 })?;
        let plan = Plan::new(&course, self.of, &asked, meter.resources().free_memory());
        if plan.bytes > meter.resources().free_memory() {
            self.table = None;
        }

        let bytes = plan.bytes.max(1 << 20);
        let (steps, bytes) = match plan.steps {
            _ if plan.bytes > meter.resources().free_memory() => (u64::MAX, u64::MAX),
            ..PLANNING => (0, bytes),
            steps => ((steps / SHARE).saturating_sub(self.searched), bytes),
        };
        self.allowance = steps;
        let mut growing = None;
        if steps > 0 {
            match self.search(pile, [steps, bytes], meter, question) {
                Err(error @ Error::Growing { .. }) => growing = Some(error),
                Err(error) if is_over(&error) => {}
                answer => return answer,
            }
        }
        let built = self.build(plan, &asked, meter);
        built.map_err(|error| growing.unwrap_or(error))?;
        self.ask(pile, meter, question)
    }

    /// Puts `question` to the sparse search, which may take so many more `steps` and `bytes`.
    fn search<T>(
        &mut self,
        pile: &[u64],
        [steps, bytes]: [u64; 2],
        meter: &Meter,
        question: Question<T>,
    ) -> Result<T> {
        let mut search = match self.sparse.take() {
            Some(search) if search.space.cell(pile).is_some() => search,
            old => match (self.scanner_for(pile), old) {
                (None, Some(search)) => search,
                (scanner, _) => self.new_search(scanner, None),
            },
        };
        let resources = meter.resources();
        let limit = resources.memory_limit() - resources.free_memory().saturating_sub(bytes);
        let own = Meter::new(Work::Search, &resources.clone().with_memory(limit));
        let answer = own.within(steps.min(meter.left()), || {
            let key = search.space.key(pile, resources)?;
            question(&mut search, key, &own)
        });
        self.sparse = Some(search);
        meter.charge(own.spent());
        self.searched += own.spent();
        self.allowance = self.allowance.saturating_sub(own.spent());
        answer
    }

    fn new_search(&self, scanner: Option<Scanner>, table: Option<Table>) -> Search {
        let is_ordered = self.course.as_ref().is_some_and(|course| course.is_ordered);
        Search {
            game: self.game.clone(),
            of: self.of,
            is_ordered: is_ordered || self.game.ruleset().surely_ends(),
            space: Space::new(scanner.as_ref().map(|own| own.grid.clone()), table),
            scanner,
            lister: None,
        }
    }

    /// The box of all questions, once `asked` is among them. Where they differ it has room for
    /// more: its highest number, shifted right by `shift`.
    fn all_asked(&mut self, asked: &[Interval], shift: u32) -> Intervals {
        self.asked.extend(&asked[self.asked.len()..]);
        let widened = self.asked.iter_mut().zip(asked).map(|(all, &own)| {
            *all = all.hull(own);
            let is_alone = *all == own && own.only().is_some();
            let room = if is_alone { 0 } else { all.high >> shift };
            Interval::new((all.low - room).max(0), all.high.saturating_add(room))
        });
        widened.collect()
    }

    fn scanner_for(&mut self, pile: &[u64]) -> Option<Scanner> {
        let (course, asked) = self.course.clone().zip(intervals(pile, pile))?;
        let [roomy, all] = [0, 63].map(|shift| self.all_asked(&asked, shift));
        let around = |asked: &Intervals| Grid::around(&course, asked);
        let grid = [roomy, all, asked].iter().find_map(around)?;
        Some(Scanner::new(&course, grid, 1))
    }

    /// The table and its grid, if that has a cell for each of the positions `asked`.
    fn table_for(&self, asked: &[Interval]) -> Option<(&Table, &Grid)> {
        let Space { table, grid, .. } = &self.table.as_ref()?.space;
        Some((table.as_ref()?, grid.as_ref()?)).filter(|(_, grid)| grid.holds(asked))
    }

    /// Builds the `exact` table for `asked`. If the work so far is worth it, that also serves the
    /// earlier questions, with room for more.
    fn build(&mut self, exact: Plan, asked: &[Interval], meter: &Meter) -> Result<()> {
        let (resources, is_first) = (meter.resources(), self.tabled == 0);
        for held in [&mut self.sparse, &mut self.table] {
            held.take_if(|_| exact.bytes > resources.free_memory());
        }
        resources.check_limits(exact.bytes, exact.steps)?;
        meter.afford(exact.steps)?;
        self.sparse = None;
        let work = exact.steps.saturating_add(self.tabled + self.searched);
        let worth = work.saturating_mul(4).max(PLANNING);
        let mut plan = exact;
        for shift in [1, 4, 7, 63].into_iter().skip(if is_first { 3 } else { 0 }) {
            let all = self.all_asked(asked, shift);
            if let Some(course) = self.course.as_ref().filter(|_| all != asked)
                && let larger = Plan::new(course, self.of, &all, resources.free_memory())
                && larger.steps <= worth
                && larger.bytes <= resources.free_memory()
            {
                plan = larger;
                break;
            }
        }
        let Some(scanner) = plan.scanner.take() else {
            return Err(Error::OutOfMemory { needed: u64::MAX });
        };
        let grid = &scanner.grid;
        let kept = self.table.take().and_then(|Search { space, .. }| {
            let (mut table, old) = space.table.zip(space.grid)?;
            (grid.extends(&old) && table.extend(grid.end, resources)).then_some(table)
        });
        let table = kept.map_or_else(|| plan.table(grid, self.of, meter), Ok)?;
        self.table = Some(self.new_search(Some(scanner), Some(table)));
        self.tabled = self.tabled.saturating_add(plan.steps.max(PLANNING));
        (self.searched, self.allowance) = (0, 0);
        Ok(())
    }
}
