//! The values of a box of positions of a written game.

use std::ops::Range;
use std::sync::Arc;

use laststone_base::memory::Buffer;
use laststone_base::{Error, Of, Resources};
use laststone_rules::{Left, Pile, Ply, Variables, Written, each_position, written_ply};

use crate::grid::{Cells, Grid, UNSOLVED};
use crate::plan::Plan;
use crate::reached::Reached;
use crate::scan::{Reader, Scanner, Stop};
use crate::search::value_by;
use crate::shared::Shared;

/// The steps between two looks at the budget.
const BATCH: u64 = 1 << 22;

pub struct Table {
    game: Arc<Written>,
    of: Of,
    stops_early: bool,
    pub grid: Grid,
    cells: Cells,
    next: Next,
    scanner: Scanner,
    reached: Reached,
    /// For each move.
    shared: Vec<Option<Shared>>,
}

/// What a table fills next. Where dictionary order fails, it goes by the total of the numbers.
#[derive(Clone, Copy)]
enum Next {
    Cell(usize),
    Total(u64),
    /// It is full, or else only a search can find an order.
    Nothing,
}

impl Table {
    pub fn new(plan: Plan, stops_early: bool, resources: &Resources) -> Result<Self, Error> {
        let Plan {
            game,
            of,
            mut grid,
            lines,
            ..
        } = plan;
        let solved = lines
            .map(|lines| lines.solve(resources))
            .transpose()?
            .flatten();
        let next = if solved.is_some() {
            Next::Nothing
        } else {
            Next::Cell(0)
        };
        let cells = match solved {
            Some(cells) => cells,
            None => {
                grid = Grid::new(grid.sides.clone(), 0..grid.sides.len(), 1);
                Cells::Values(resources.buffer(grid.len, UNSOLVED)?)
            }
        };
        let shared = |rule| Shared::new(rule, &grid, resources);
        Ok(Self {
            scanner: Scanner::new(&game),
            reached: Reached::new(resources)?,
            shared: game.moves.iter().map(shared).collect(),
            game,
            of,
            stops_early,
            grid,
            cells,
            next,
        })
    }

    #[inline]
    pub fn get(&self, pile: &[u64]) -> Option<u32> {
        Some(self.cells.get(self.grid.index(pile)?)).filter(|&value| value < UNSOLVED)
    }

    /// Tells whether the table has a cell for it.
    pub fn set(&mut self, pile: &[u64], value: u32, resources: &Resources) -> Result<bool, Error> {
        let (Some(index), Cells::Values(values)) = (self.grid.index(pile), &mut self.cells) else {
            return Ok(false);
        };
        self.reached.allow(value, resources)?;
        values[index] = value;
        Ok(true)
    }

    /// Solves the cells up to that of `last`, as far as some order has each need only those before
    /// it.
    pub fn fill_to(&mut self, last: &[u64], resources: &Resources) -> Result<(), Error> {
        let Some(end) = self.grid.index(last) else {
            return Ok(());
        };
        let (mut pile, mut task) = (self.grid.sides.clone(), None);
        let (mut cells, mut counted) = (0, self.scanner.steps);
        loop {
            self.next = match self.next {
                Next::Cell(cell) if cell <= end => {
                    self.grid.locate(cell, &mut pile);
                    cells += 1;
                    match self.is_solved(&pile, resources)? {
                        true => Next::Cell(cell + 1),
                        false if pile.len() > 1 => Next::Total(0),
                        false => Next::Nothing,
                    }
                }
                Next::Total(total) if total <= last.iter().sum() => {
                    let mut layer = self.grid.with_total(total, resources)?;
                    cells += layer.len() as u64;
                    match self.fill_layer(&mut layer, resources)? {
                        true => Next::Total(total + 1),
                        false => Next::Nothing,
                    }
                }
                _ => return Ok(()),
            };
            if self.scanner.steps - counted > BATCH {
                resources.count_steps(self.scanner.steps - counted)?;
                counted = self.scanner.steps;
                resources.check_limits(0, counted)?;
                task.get_or_insert_with(|| resources.task("solving", end as u64 + 1))
                    .advance(std::mem::take(&mut cells));
            }
        }
    }

    /// Tells whether it solved all of `layer`. Those may need one another, so it goes both ways.
    fn fill_layer(&mut self, layer: &mut [usize], resources: &Resources) -> Result<bool, Error> {
        let (mut pile, mut is_whole) = (self.grid.sides.clone(), true);
        for _ in 0..2 {
            is_whole = true;
            for &cell in &*layer {
                self.grid.locate(cell, &mut pile);
                is_whole &= self.is_solved(&pile, resources)?;
            }
            if is_whole {
                break;
            }
            layer.reverse();
        }
        Ok(is_whole)
    }

    #[inline]
    fn is_solved(&mut self, pile: &[u64], resources: &Resources) -> Result<bool, Error> {
        Ok(self.get(pile).is_some() || self.solve(pile, resources)?.is_some())
    }

    /// Solves `pile` if all that it needs is in the table, and gives the steps that it took.
    pub fn solve(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<u64>, Error> {
        let (Some(_), Cells::Values(values)) = (self.grid.index(pile), &self.cells) else {
            return Ok(None);
        };
        let before = self.scanner.steps;
        self.reached.begin();
        let mut marker = Marker {
            reached: &mut self.reached,
            values,
            stops_early: self.stops_early,
            has_move: false,
        };
        let (grid, cells, scanner) = (&self.grid, &self.cells, &mut self.scanner);
        let mut rules = self.game.moves.iter().enumerate().zip(&mut self.shared);
        let scanned = rules.try_for_each(|(rule, shared)| {
            let scan = |pile: &[u64], set: &mut _| scanner.scan(rule, grid, cells, pile, set);
            match shared.as_mut().and_then(|shared| shared.values(pile, scan)) {
                Some(values) => {
                    scanner.steps += 30;
                    marker.mark(&values).then_some(()).ok_or(Stop::Enough)
                }
                None => scanner.scan(rule, grid, cells, pile, &mut marker),
            }
        });
        let has_move = marker.has_move;
        let mex = match scanned {
            Ok(()) => self.reached.mex(values),
            Err(Stop::Enough) => 1,
            Err(Stop::Unknown) => return Ok(None),
        };
        self.set(pile, value_by(self.of, mex, has_move), resources)?;
        Ok(Some(self.scanner.steps - before))
    }

    /// Adds to `found` the moves that leave `value`, and tells whether the table could give them
    /// all.
    pub fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        found: &mut Buffer<(Ply, Left)>,
        resources: &Resources,
    ) -> Result<bool, Error> {
        let mut finder = Finder {
            game: &self.game,
            value,
            found,
            resources,
            result: Ok(()),
        };
        let scanned = self.game.moves.iter().enumerate().try_for_each(|rule| {
            self.scanner
                .scan(rule, &self.grid, &self.cells, pile, &mut finder)
        });
        finder.result.map(|()| scanned.is_ok())
    }

    /// Gives `each` the losing positions from `from` to `last`, if the table has a bit for each.
    pub fn losing_positions(
        &self,
        from: &[u64],
        last: u64,
        each: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Option<()> {
        let (Cells::Losses(words), Some((&least, prefix))) = (&self.cells, from.split_last())
        else {
            return None;
        };
        self.grid.index(&vec![last; from.len()])?;
        let mut pile = Pile::from_slice(from);
        let each_row = |row: &[u64]| {
            pile[..row.len()].copy_from_slice(row);
            let start = self.grid.index(row).ok_or(())? / 64;
            for (at, mut word) in (0..)
                .step_by(64)
                .zip(words[start..=start + last as usize / 64].iter().copied())
            {
                while word != 0 {
                    pile[row.len()] = at + u64::from(word.trailing_zeros());
                    word &= word - 1;
                    if (least..=last).contains(&pile[row.len()]) && !each(&pile) {
                        return Ok::<_, ()>(false);
                    }
                }
            }
            Ok(true)
        };
        each_position(prefix, last, each_row).ok()
    }
}

/// Notes the values that the moves reach.
struct Marker<'a> {
    reached: &'a mut Reached,
    values: &'a [u32],
    stops_early: bool,
    has_move: bool,
}

impl Marker<'_> {
    /// Tells whether it wants more.
    #[inline]
    fn mark(&mut self, values: &[u32]) -> bool {
        self.has_move |= !values.is_empty();
        self.reached.mark(values.iter());
        !(self.stops_early && values.contains(&0))
    }
}

impl Reader for Marker<'_> {
    fn take_run(&mut self, cells: Range<usize>, step: usize) -> Result<bool, Stop> {
        self.has_move = true;
        if step == 1 || self.stops_early {
            return Ok(step == 1 && self.reached.count_run(cells, self.values));
        }
        let values = self.values[cells].iter().step_by(step);
        self.reached
            .mark(values)
            .map(|()| true)
            .ok_or(Stop::Unknown)
    }

    #[inline]
    fn take(&mut self, _: usize, values: &[u32], _: impl Fn(usize) -> Variables) -> bool {
        self.mark(values)
    }
}

/// Keeps the moves that leave one value.
struct Finder<'a> {
    game: &'a Written,
    value: u64,
    found: &'a mut Buffer<(Ply, Left)>,
    resources: &'a Resources,
    result: Result<(), Error>,
}

impl Reader for Finder<'_> {
    fn take(&mut self, rule: usize, values: &[u32], choice: impl Fn(usize) -> Variables) -> bool {
        if u32::try_from(self.value).is_ok_and(|value| values.contains(&value)) {
            let mut rows = (0..values.len()).filter(|&row| u64::from(values[row]) == self.value);
            self.result = rows.try_for_each(|row| {
                self.found
                    .push(written_ply(self.game, rule, &choice(row))?, self.resources)
            });
        }
        self.result.is_ok()
    }
}
