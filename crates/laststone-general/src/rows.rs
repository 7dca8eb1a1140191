//! Questions about every position of a box, answered a row at a time.

use laststone_base::memory::Buffer;
use laststone_base::{Error, ErrorKind, Meter, Resources, Result, Work};
use laststone_rules::expression::Expr;
use laststone_rules::expression::interval::shave;
use laststone_rules::{Area, Bounds, Pile, passes};

use crate::General;
use crate::cells::{Cells, LOSS, UNSOLVED};
use crate::code::LANES;
use crate::course::{Intervals, intervals};
use crate::filter::{Filter, SKIPPED};
use crate::grid::{FIRST, Grid};
use crate::plan::Plan;
use crate::reached::ones;

/// How often one value comes.
#[derive(Clone)]
pub struct Count {
    pub value: u64,
    pub count: u64,
    /// The first position that has it.
    pub first: Pile,
}

/// Takes a position, and the codes from there on along its last number. Tells whether it wants more.
type EachRow<'a> = &'a mut dyn FnMut(&[u64], &[u32]) -> Result<bool>;

type EachPile<'a> = &'a mut dyn FnMut(&[u64]) -> bool;

impl General {
    /// Does most of the work for `area`: it fills a table, or solves the last position if they are
    /// a small part of one. A table that would pass a limit is refused before any work.
    pub fn fill(&mut self, area: &Area, meter: &Meter) -> Result<()> {
        let Some(asked) = self.ready(area, meter)? else {
            return Ok(());
        };
        let last = Pile::from_iter(asked.iter().map(|own| own.high as u64));
        // A fault is told when its position is read.
        match (passes(area.test, &last) == Ok(true)).then(|| self.code(&last, meter)) {
            Some(Err(error)) if error.kind() != ErrorKind::BadInput => Err(error),
            _ => Ok(()),
        }
    }

    /// Gives `each` the losing positions in dictionary order, while it wants more.
    pub fn losing(&mut self, area: &Area, resources: &Resources, each: EachPile) -> Result<()> {
        let (meter, bounds) = (&Meter::new(Work::Table, resources), &area.bounds);
        self.ready(area, meter)?;
        let last = bounds.low.len() - 1;
        let Some((words, grid)) = self.bits(bounds) else {
            return self.rows(area, meter, &mut |first, codes| {
                let pile = &mut Pile::from_slice(first)[..];
                let bit = |bits, &code: &u32| 2 * bits + u64::from(code == LOSS);
                let words = codes.chunks(64).map(|codes| codes.iter().rfold(0, bit));
                Ok(ones(words).all(|at| {
                    pile[last] = first[last] + at as u64;
                    each(pile)
                }))
            });
        };
        let (mut pile, mut starts) = (bounds.low.clone(), bounds.clone());
        (starts.low[last], starts.high[last]) = (0, 0);
        starts.each(|first| {
            let start = grid.cell(first).unwrap_or(0);
            let row = &words[start as usize / 64..][..=bounds.high[last] as usize / 64];
            pile.copy_from_slice(first);
            for number in ones(row.iter().copied()) {
                pile[last] = number as u64;
                let is_asked = (bounds.low[last]..=bounds.high[last]).contains(&pile[last]);
                if is_asked && passes(area.test, &pile)? && !each(&pile) {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    pub fn count_losing(&mut self, area: &Area, resources: &Resources) -> Result<u128> {
        let (meter, mut count) = (&Meter::new(Work::Table, resources), 0);
        self.ready(area, meter)?;
        match self.bits(&area.bounds) {
            Some(_) => self.losing(area, resources, &mut |_| {
                count += 1;
                true
            }),
            None => self.rows(area, meter, &mut |_, codes| {
                let losses = codes.iter().map(|&code| u32::from(code == LOSS));
                count += u128::from(losses.sum::<u32>());
                Ok(true)
            }),
        }?;
        Ok(count)
    }

    /// How often each value comes, ascending.
    pub fn counts(&mut self, area: &Area, resources: &Resources) -> Result<Buffer<Count>> {
        let (mut by_code, mut counts) = (resources.buffer(0, 0u64)?, resources.hold(Vec::new())?);
        let tally: EachRow = &mut |start, codes| {
            for (offset, &code) in (0..).zip(codes) {
                if let Some(count @ 1..) = by_code.get_mut(code as usize) {
                    *count += 1;
                } else if code != SKIPPED {
                    by_code.grow((u64::from(code) + 1).next_power_of_two(), 0, resources)?;
                    by_code[code as usize] = 1;
                    let mut own = Count {
                        value: (code - LOSS).into(),
                        count: 0,
                        first: start.into(),
                    };
                    own.first[start.len() - 1] += offset;
                    counts.push(own, resources)?;
                }
            }
            Ok(true)
        };
        self.rows(area, &Meter::new(Work::Table, resources), tally)?;
        for own in counts.iter_mut() {
            own.count = by_code[own.value as usize + LOSS as usize];
        }
        counts.sort_unstable_by_key(|own| own.value);
        Ok(counts)
    }

    /// The table, if it has a bit for each position of `bounds`.
    fn bits(&self, bounds: &Bounds) -> Option<(&[u64], &Grid)> {
        let (table, grid) = self.table_for(&intervals(&bounds.low, &bounds.high)?)?;
        match &table.cells {
            Cells::Bits(words) => Some((words, grid)),
            _ => None,
        }
    }

    /// Fills a table if that pays. Gives a box around all the positions that pass, if any may.
    fn ready(&mut self, Area { bounds, test }: &Area, meter: &Meter) -> Result<Option<Intervals>> {
        let mut asked = intervals(&bounds.low, &bounds.high).ok_or(Error::NumberTooLarge)?;
        let tests = test.cloned().map_or(Vec::new(), Expr::conjuncts);
        if shave(&tests, &mut asked).is_none() {
            return Ok(None);
        }
        if let (Some(course), None) = (&self.course, self.table_for(&asked)) {
            let plan = Plan::new(course, self.of, &asked, meter.resources().free_memory());
            let cells = plan.scanner.as_ref().map(|own| own.grid.end - FIRST);
            let sides = asked.iter().map(|own| own.count());
            // A much larger table is only what play may reach, and a search may need far less.
            let fits = plan.bytes <= meter.resources().free_memory() && plan.steps <= meter.left();
            let excess = if fits { 1 << (4 * asked.len()) } else { 2 };
            if cells.unwrap_or(u64::MAX) / excess <= sides.fold(1, u64::saturating_mul) {
                self.build(plan, &asked, meter)?;
            }
        }
        if let (true, Some(table)) = (self.table_for(&asked).is_some(), &mut self.table) {
            table.fill(None, meter)?;
        }
        Ok(Some(asked))
    }

    fn rows(&mut self, area: &Area, meter: &Meter, each: EachRow) -> Result<()> {
        let Some(asked) = self.ready(area, meter)? else {
            return Ok(());
        };
        let mut starts = area.bounds.clone();
        for (place, own) in asked.iter().enumerate() {
            (starts.low[place], starts.high[place]) = (own.low as u64, own.high as u64);
        }
        let (is_tabled, last) = (self.table_for(&asked).is_some(), asked.len() - 1);
        meter.afford(starts.positions() / 2)?;

        let end = std::mem::replace(&mut starts.high[last], starts.low[last]);
        let mut filter = area.test.map(|test| Filter::new(test, &asked));
        let (mut pile, mut row) = (starts.low.clone(), [UNSOLVED; LANES]);
        starts.each(|start| {
            pile.copy_from_slice(start);
            for first in (start[last]..=end).step_by(LANES) {
                pile[last] = first;
                let row = &mut row[..(end - first + 1).min(LANES as u64) as usize];
                let table = self.table.as_ref().filter(|_| is_tabled);
                if table.and_then(|own| own.space.read(&pile, row)).is_none() {
                    row.fill(UNSOLVED);
                }
                let steps = filter.as_mut().map_or(Ok(0), |it| it.apply(&pile, row))?;
                meter.spend(20 + steps + row.len() as u64 / 2)?;
                if row.iter().fold(false, |any, &it| any | (it == UNSOLVED)) {
                    for (number, code) in (first..).zip(&mut *row).filter(|it| *it.1 == UNSOLVED) {
                        pile[last] = number;
                        *code = self.code(&pile, meter)?;
                    }
                    pile[last] = first;
                }
                if !each(&pile, row)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }
}
