//! The forward sieve in one bit a heap: each losing heap marks the heaps that can move to it.

use super::{bits, moves::Takes};
use crate::error::{claim, saturate, tri};
use crate::solver::Private;
use crate::{Error, Moves, Outcome, Solver};

/// The outcomes of any subtraction game up to a last heap, in one bit each.
///
/// Build it in RAM with [`Table::build`], or in flash with [`const_table!`](crate::const_table).
///
/// ```
/// use laststone::{Moves, Outcome, Solver, Table};
///
/// let mut storage = [0; Table::storage_len(100_000)]; // 12,501 bytes
/// let squares = Table::build(Moves::Squares, 100_000, &mut storage)?;
/// assert_eq!(squares.outcome(17)?, Outcome::Loss);
/// assert_eq!(squares.best_move(8)?, Some(1));
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Table<'a> {
    pub(super) moves: Moves<'a>,
    last: u64,
    pub(super) bits: &'a [u8],
}

impl<'a> Table<'a> {
    /// The bytes that heaps 0 to `last` need.
    pub const fn storage_len(last: u64) -> usize {
        saturate(last / 8 + 1)
    }

    /// Solves heaps 0 to `last` in `storage`, whatever it holds now.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] below [`Table::storage_len`].
    #[inline(always)]
    pub const fn build(moves: Moves<'a>, last: u64, storage: &'a mut [u8]) -> Result<Self, Error> {
        let (bits, _) = tri!(claim(storage, Self::storage_len(last)));
        sieve(moves, last, bits);
        Ok(Self { moves, last, bits })
    }

    /// Uses bits that were solved elsewhere, and takes them on trust.
    ///
    /// Bit `h % 8` of byte `h / 8` is set when heap `h` loses, which is how [`Table::build`]
    /// leaves its storage. Bits past `last` are ignored.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] below [`Table::storage_len`].
    pub const fn from_bits(moves: Moves<'a>, last: u64, bits: &'a [u8]) -> Result<Self, Error> {
        let needed = Self::storage_len(last);
        if bits.len() < needed {
            return Err(Error::StorageTooSmall { needed });
        }
        Ok(Self { moves, last, bits })
    }

    /// The moves of the game.
    pub const fn moves(&self) -> Moves<'a> {
        self.moves
    }

    /// The largest heap that the table answers.
    pub const fn last(&self) -> u64 {
        self.last
    }

    /// Those of the takes `up_to` a heap that win it. They are outside a `Result`, which a small
    /// processor would have to copy them out of.
    #[inline]
    pub(super) fn takes_to_a_loss<I: Iterator<Item = u64>>(
        &self,
        heap: u64,
        up_to: impl FnOnce(u64) -> I,
    ) -> impl Iterator<Item = u64> {
        // A losing heap has nothing worth trying.
        let reach = if bits::get(self.bits, heap) { 0 } else { heap };
        up_to(reach).filter(move |take| bits::get(self.bits, heap - take))
    }

    pub(super) const fn check(&self, heap: u64) -> Result<(), Error> {
        if heap > self.last {
            return Err(Error::BeyondTable { last: self.last });
        }
        Ok(())
    }
}

/// Apart from [`Table::build`], so that the table itself is put together in place, not copied.
const fn sieve(moves: Moves<'_>, last: u64, bits: &mut [u8]) {
    bits::set_all(bits);
    let mut heap = 0;
    while heap < last {
        if bits::get(bits, heap) {
            let mut takes = Takes::new(moves, last - heap);
            while let Some(take) = takes.advance() {
                bits::clear(bits, heap + take);
            }
        }
        heap += 1;
    }
}

impl Solver for &Table<'_> {
    type Position = u64;

    #[inline]
    fn outcome(self, heap: u64) -> Result<Outcome, Error> {
        self.check(heap)?;
        Ok(Outcome::loss_if(bits::get(self.bits, heap)))
    }

    #[inline]
    fn winning_moves(self, heap: u64) -> Result<impl Iterator<Item = u64>, Error> {
        self.check(heap)?;
        Ok(self.takes_to_a_loss(heap, |heap| self.moves.up_to(heap)))
    }

    #[inline]
    fn best_move(self, heap: u64) -> Result<Option<u64>, Error> {
        self.check(heap)?;
        // A list is quicker to pass over by itself.
        Ok(match self.moves {
            Moves::Set(set) => self.takes_to_a_loss(heap, |heap| set.up_to(heap)).next(),
            moves => self.takes_to_a_loss(heap, |heap| moves.up_to(heap)).next(),
        })
    }

    fn misere_equivalent(&self, heap: u64, _: Private) -> Option<u64> {
        self.moves.misere_equivalent(heap)
    }
}

/// A `Table<'static>` for heaps 0 to `last`, solved by the compiler: it costs flash and no RAM.
/// On an AVR, though, every constant is copied to RAM.
///
/// Squares to 100,000 add some seconds to a build, and the compiler warns that the constant is
/// taking a long time.
///
/// ```
/// use laststone::{Moves, Solver, Table, const_table};
///
/// static SQUARES: Table = const_table!(Moves::Squares, 1_000);
///
/// assert_eq!(SQUARES.best_move(3)?, Some(1));
/// # Ok::<(), laststone::Error>(())
/// ```
#[macro_export]
macro_rules! const_table {
    ($moves:expr, $last:expr $(,)?) => {{
        #[allow(long_running_const_eval)]
        const LASTSTONE_BITS: &[u8] = &{
            let mut bits = [0; $crate::Table::storage_len($last)];
            ::core::assert!($crate::Table::build($moves, $last, &mut bits).is_ok());
            bits
        };
        const {
            match $crate::Table::from_bits($moves, $last, LASTSTONE_BITS) {
                ::core::result::Result::Ok(table) => table,
                ::core::result::Result::Err(_) => ::core::unreachable!(),
            }
        }
    }};
}
