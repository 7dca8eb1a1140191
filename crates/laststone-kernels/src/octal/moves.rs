//! The moves to a value, searched a vector at a time in whatever is held of the values.

use laststone::{Octal, Period, Split};
use laststone_base::{Error, Result};

use super::rare::Rare;

const VECTOR: usize = 32;

/// The values that the moves from one heap lead to: all of them, or those at the two ends.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    first: &'a [u16],
    latest: &'a [u16],
    /// The heap at the start of `latest`.
    start: u64,
    /// How a whole table goes on past its end.
    period: Option<Period>,
    rare: Option<&'a Rare>,
}

impl<'a> Table<'a> {
    #[inline]
    pub fn whole(values: &'a [u16], period: Option<Period>) -> Self {
        Self {
            first: values,
            latest: values,
            start: 0,
            period,
            rare: None,
        }
    }

    /// `latest` ends with heap `last`, and each of the two is longer than a `rare` heap and a take.
    #[inline]
    pub fn ends(first: &'a [u16], latest: &'a [u16], last: u64, rare: &'a Rare) -> Self {
        Self {
            first,
            latest,
            start: last - (latest.len() as u64 - 1),
            period: None,
            rare: Some(rare),
        }
    }

    /// The value of a heap that is no earlier than the latest ones.
    #[inline]
    pub fn value(&self, heap: u64) -> u16 {
        let heap = self.period.map_or(heap, |period| period.first_like(heap));
        self.latest[(heap - self.start) as usize]
    }

    /// Some values from `heap` on.
    fn upwards(&self, heap: u64) -> &'a [u16] {
        let heap = self.period.map_or(heap, |period| period.first_like(heap));
        self.first.get(heap as usize..).unwrap_or_default()
    }

    /// Some values up to `heap`.
    fn downwards(&self, heap: u64) -> &'a [u16] {
        match self.period.map(|period| (period, period.first_like(heap))) {
            Some((period, like)) if like < heap => {
                &self.latest[period.preperiod() as usize..=like as usize]
            }
            _ => &self.latest[..(heap + 1).saturating_sub(self.start) as usize],
        }
    }

    /// The moves from `heap` to this `value`, in the order of [`Octal::options`].
    pub fn moves_to(
        self,
        game: Octal,
        heap: u64,
        value: u16,
    ) -> impl Iterator<Item = Result<Split>> {
        let (mut take, mut smaller) = (0, 0);
        std::iter::from_fn(move || {
            while take <= game.largest_take().min(heap) {
                let rest = heap - take;
                let split = move |smaller| Split {
                    take,
                    leaves: [smaller, rest - smaller],
                };
                if rest >= 2 && game.allows(heap, split(1)) {
                    let last = rest / 2 - u64::from(!game.allows(heap, split(rest / 2)));
                    let last = last.min(self.last_hope(heap, smaller, value));
                    match self.next_part(rest, smaller + 1, last, value) {
                        Ok(None) => {}
                        Ok(Some(part)) => {
                            smaller = part;
                            return Some(Ok(split(part)));
                        }
                        Err(()) => {
                            take = u64::MAX;
                            return Some(Err(Error::unsettled(heap)));
                        }
                    }
                }
                (take, smaller) = (take + 1, 0);
                if game.allows(heap, split(0)) && self.value(rest) == value {
                    return Some(Ok(split(0)));
                }
            }
            None
        })
    }

    /// The last smaller part at which the next split after `smaller` can have this `value`.
    fn last_hope(&self, heap: u64, smaller: u64, value: u16) -> u64 {
        match (self.period, self.rare) {
            (Some(period), _) => period
                .length()
                .saturating_add(smaller.max(period.preperiod())),
            (_, Some(rare)) if rare.mask.is_common((heap % 2) as usize, value) => {
                rare.last() as u64
            }
            _ => u64::MAX,
        }
    }

    /// The first smaller part from `part` to `last` that splits `rest` to this `value`. It fails at a
    /// forgotten heap.
    fn next_part(
        &self,
        rest: u64,
        mut part: u64,
        last: u64,
        value: u16,
    ) -> Result<Option<u64>, ()> {
        while part <= last {
            let (smaller, larger) = (self.upwards(part), self.downwards(rest - part));
            let len = (smaller.len().min(larger.len()) as u64).min(last - part + 1);
            if len == 0 {
                return Err(());
            }
            let chunks = smaller[..len as usize].chunks(VECTOR);
            for (smaller, larger) in chunks.zip(larger.rchunks(VECTOR)) {
                let splits = smaller.iter().zip(larger.iter().rev());
                let mut matches = splits.map(|(a, b)| a ^ b == value);
                // With no early exit, this is one comparison of vectors.
                if matches.clone().fold(false, |any, is_match| any | is_match) {
                    let at = matches.position(|is_match| is_match);
                    return Ok(at.map(|at| part + at as u64));
                }
                part += smaller.len() as u64;
            }
        }
        Ok(None)
    }
}
