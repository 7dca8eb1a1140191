//! A box of positions, and a number for each: its cell. Cells follow the order of a [`Course`].

use itertools::izip;
use laststone_rules::Pile;
use laststone_rules::expression::interval::Interval;

use crate::course::{Course, ENDLESS, Intervals, Measure, total};

/// Where a move leads if only the plain rules can tell: it has a fault, or leaves the box.
pub const ESCAPE: u64 = 0;
/// Where an illegal move leads.
pub const NOWHERE: u64 = 1;
/// Stands for a part that is left no times, and has the value 0.
pub const EMPTY: u64 = 2;
/// The cell of the first position. It begins a word of bits.
pub const FIRST: u64 = 64;

#[derive(Clone)]
pub struct Grid {
    pub bounds: Intervals,
    /// From the slowest to the fastest.
    pub axes: Vec<Axis>,
    /// The number that has no axis, since a total stands in for it.
    pub derived: Option<usize>,
    /// How far apart the cells are that differ by one in each number.
    pub strides: Vec<i64>,
    /// The cell that the position of all zeros would have.
    pub origin: i64,
    /// One past the last cell.
    pub end: u64,
}

#[derive(Clone)]
pub struct Axis {
    pub measure: Measure,
    pub values: Interval,
}

impl Grid {
    /// For all that play is likely to reach from the positions `asked`.
    pub fn around(course: &Course, asked: &[Interval]) -> Option<Self> {
        let (mut bounds, likely) = (course.reach(asked), total(asked).saturating_mul(2));
        for own in bounds.iter_mut().filter(|own| own.high >= ENDLESS) {
            own.high = own.high.min(likely.max(own.low).saturating_add(64));
        }
        Self::new(bounds, &course.order, course.most_total(asked))
    }

    /// No total is above `most`. `None` if there are too many cells to number.
    pub fn new(bounds: Intervals, order: &[Measure], most: i64) -> Option<Self> {
        let total = order.iter().find(|measure| measure.places.len() > 1);
        let widest = |total: &Measure| {
            let places = total.places.iter().copied();
            places.max_by_key(|&place| bounds[place].count())
        };
        let derived = total.and_then(widest);
        let (mut axes, mut strides) = (Vec::new(), vec![0i64; bounds.len()]);
        let (mut len, mut origin) = (1i64, FIRST as i64);
        let has_axis = |measure: &&Measure| measure.places != derived.as_slice();
        for measure in order.iter().rev().filter(has_axis).cloned() {
            let sum = |end: fn(&Interval) -> i64| {
                let mut ends = measure.places.iter().map(|&place| end(&bounds[place]));
                ends.try_fold(0, i64::checked_add)
            };
            let mut values = Interval::new(sum(|own| own.low)?, sum(|own| own.high)?);
            // A part of the total can rise at the expense of the rest, unless that is fixed.
            let is_summed = |place| measure.places.contains(&place) || bounds[place].count() == 1;
            if measure.places.len() > 1 && (0..bounds.len()).all(is_summed) {
                values.high = values.high.min(most);
            }
            let (stride, start) = match measure.rises {
                true => (-len, values.high),
                false => (len, values.low),
            };
            measure.places.iter().for_each(|&at| strides[at] += stride);
            origin = origin.wrapping_sub(start.wrapping_mul(stride));
            axes.insert(0, Axis { measure, values });
            let count = values.count().try_into().ok()?;
            len = len.checked_mul(count).filter(|&len| len <= 1 << 62)?;
        }
        Some(Self {
            bounds,
            axes,
            derived,
            strides,
            origin,
            end: FIRST + len as u64,
        })
    }

    #[inline]
    pub fn cell(&self, pile: &[u64]) -> Option<u64> {
        let mut cell = self.origin;
        for ((&number, bounds), stride) in pile.iter().zip(&self.bounds).zip(&self.strides) {
            if number < bounds.low as u64 || number > bounds.high as u64 {
                return None;
            }
            cell = cell.wrapping_add(stride.wrapping_mul(number as i64));
        }
        let has_total = |axis: &Axis| {
            let numbers = axis.measure.places.iter().map(|&place| pile[place]);
            numbers.sum::<u64>() <= axis.values.high as u64
        };
        (self.derived.is_none() || self.axes.iter().all(has_total)).then_some(cell as u64)
    }

    /// Whether it has a cell for each of the positions `asked`.
    pub fn holds(&self, asked: &[Interval]) -> bool {
        let corner = |end: fn(&Interval) -> u64| self.cell(&Pile::from_iter(asked.iter().map(end)));
        corner(|own| own.low as u64).is_some() && corner(|own| own.high as u64).is_some()
    }

    /// Whether it gives all the positions of `old` the same cells.
    pub fn extends(&self, old: &Self) -> bool {
        let mut bounds = self.bounds.iter().zip(&old.bounds);
        (&self.strides, self.origin, self.derived) == (&old.strides, old.origin, old.derived)
            && self.end >= old.end
            && bounds.all(|(own, &old)| own.holds(old))
    }

    /// A cell past all those that the moves from `cell` leave, and at most the next.
    pub fn end_of_moves(&self, course: &Course, cell: u64) -> u64 {
        let position = self.pile(cell).into_iter();
        let position = Vec::from_iter(position.map(|own| Interval::point(own as i64)));
        let last = |left: Intervals| {
            let ends = izip!(left, &self.bounds, &self.strides).map(|(own, &bounds, &stride)| {
                let Interval { low, high } = own.within(bounds);
                (if stride < 0 { low } else { high }) as u64
            });
            self.cell(&Pile::from_iter(ends)).unwrap_or(cell)
        };
        let last = course.results(&position).map(last).max();
        last.unwrap_or(FIRST).min(cell) + 1
    }

    pub fn pile(&self, cell: u64) -> Pile {
        let (mut pile, mut rest) = (Pile::from_elem(0, self.bounds.len()), cell - FIRST);
        for Axis { measure, values } in self.axes.iter().rev() {
            let steps = rest % values.count();
            rest /= values.count();
            let value = match measure.rises {
                true => values.high as u64 - steps,
                false => values.low as u64 + steps,
            };
            match (&measure.places[..], self.derived) {
                (places @ [_, _, ..], Some(derived)) => {
                    pile[derived] = value - places.iter().map(|&place| pile[place]).sum::<u64>();
                }
                (places, _) => pile[places[0]] = value,
            }
        }
        pile
    }
}
