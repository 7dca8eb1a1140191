//! A stored nim-value for each heap of an octal game.

use crate::error::{claim, saturate};
use crate::{Error, Nimber, Octal, Period, Split};

/// The nim-values of an octal game up to a last heap, in two bytes each. If they prove a period,
/// the table answers every heap.
///
/// ```
/// use laststone::{Nimber, Octal, OctalTable, Split};
///
/// let mut storage = [0; OctalTable::storage_len(167)];
/// let kayles = OctalTable::build(Octal::KAYLES, 167, &mut storage)?;
/// assert_eq!(kayles.period().map(|period| period.length()), Some(12));
/// assert_eq!(kayles.nimber(u64::MAX)?.get(), 8);
/// let winning = kayles.moves_to(5, Nimber::new(0))?.next();
/// assert_eq!(winning, Some(Split { take: 1, leaves: [2, 2] }));
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct OctalTable<'a> {
    game: Octal,
    values: &'a [u16],
    period: Option<Period>,
}

impl<'a> OctalTable<'a> {
    /// The cells that heaps 0 to `last` need.
    pub const fn storage_len(last: u64) -> usize {
        saturate(last.saturating_add(1))
    }

    /// Solves heaps 0 to `last` in `storage`, whatever it holds now, and looks for their period.
    ///
    /// It takes about `last`² / 4 steps for each take that may split.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] below [`OctalTable::storage_len`], and [`Error::NimberTooLarge`].
    pub fn build(game: Octal, last: u64, storage: &'a mut [u16]) -> Result<Self, Error> {
        let (values, _) = claim(storage, Self::storage_len(last))?;
        let mut heap = 0;
        while let Some((smaller, [cell, ..])) = values.split_at_mut_checked(heap) {
            *cell = mex(game, smaller)?;
            heap += 1;
        }
        Ok(Self {
            game,
            values,
            period: game.period(values),
        })
    }

    /// The minimal period and preperiod, if the table is [long enough](Octal::period) to prove them.
    pub const fn period(&self) -> Option<Period> {
        self.period
    }

    /// The nim-value of `heap`.
    ///
    /// # Errors
    ///
    /// [`Error::BeyondTable`] past the last heap, unless a period is proved.
    pub fn nimber(&self, heap: u64) -> Result<Nimber, Error> {
        let heap = self.period.map_or(heap, |period| period.first_like(heap));
        let last = self.values.len() as u64 - 1;
        let value = self.values.get(saturate(heap));
        let value = value.ok_or(Error::BeyondTable { last })?;
        Ok(Nimber::new(u32::from(*value)))
    }

    /// The [options](Octal::options) of `heap` that leave a nim-sum of `value`. With 0, those that win.
    ///
    /// # Errors
    ///
    /// As [`OctalTable::nimber`].
    pub fn moves_to(
        &self,
        heap: u64,
        value: Nimber,
    ) -> Result<impl Iterator<Item = Split> + use<'a>, Error> {
        // This answers the largest heap, so nothing below can fail.
        self.nimber(heap)?;
        let table = *self;
        let nimber = move |heap| table.nimber(heap).unwrap_or_default();
        Ok(self.game.moves_to(heap, value, self.period, nimber))
    }
}

/// The nim-value of the heap after the `smaller` ones: one pass over its moves for each 256 values.
fn mex(game: Octal, smaller: &[u16]) -> Result<u16, Error> {
    let value = |heap| smaller.get(heap as usize).copied().unwrap_or(0);
    let first_missing = |page: u8| {
        let mut seen = [0u32; 8];
        for Split { leaves, .. } in game.options(smaller.len() as u64) {
            let [high, low] = (value(leaves[0]) ^ value(leaves[1])).to_be_bytes();
            seen[usize::from(low / 32)] |= u32::from(high == page) << (low % 32);
        }
        let missing = |low: &u8| seen[usize::from(low / 32)] >> (low % 32) & 1 == 0;
        Some(u16::from_be_bytes([page, (0..=u8::MAX).find(missing)?]))
    };
    let mex = (0..=u8::MAX).find_map(first_missing);
    mex.ok_or(Error::NimberTooLarge)
}
