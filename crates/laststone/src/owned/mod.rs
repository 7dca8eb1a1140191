//! One solver for a game that is chosen at run time. It owns its storage, and works in slices.
//!
//! It is written for an AVR's flash. Its parts are kept from being inlined, since a large stack
//! frame costs kilobytes of code there, and 64-bit numbers go by reference: see [`crate::wide`].

mod page;
mod search;
mod subtraction;
mod takes;
mod work;

use core::borrow::BorrowMut;
use core::num::NonZeroU32;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::budget::Budget;
use crate::error::saturate;
use crate::multiple::{Question, ResumableWalk};
use crate::wide::{add, less, subtract};
use crate::words;
use crate::{Error, Moves, Multiplier, Outcome, Period, Position, SubtractionSet};

use subtraction::Subtraction;
use takes::{Advance, SlicedTakes};
use work::Work;

const DEFAULT_BUDGET: u32 = 1_000_000_000;

/// Solves a subtraction game or the k-multiple game, chosen at run time, in storage that it owns.
///
/// `S` is an array such as `[u64; 32]`, so that the solver fits in a struct or a static. A
/// `&mut [u64]` or a `Vec<u64>` does as well. Work is done when a question needs it, and is kept,
/// so the later questions of a game are cheap. With a [budget](OwnedSolver::set_budget), no call
/// takes long.
///
/// ```
/// use laststone::{Error, Moves, Multiplier, OwnedSolver};
///
/// let mut solver = OwnedSolver::new([0; 32]);
/// solver.set_takes([1, 3, 7, 8])?;
/// assert_eq!(solver.best_move(u64::MAX - 5)?, Some(8));
///
/// solver.set_moves(Moves::Squares)?;
/// solver.set_misere(true);
/// assert_eq!(solver.best_move(18)?, None);
///
/// solver.set_multiplier(Multiplier::whole(100_000)?);
/// solver.set_misere(false);
/// solver.set_budget(200);
/// while solver.best_move(100_000_000) == Err(Error::Unfinished) {
///     // Read the buttons, and draw.
/// }
/// assert_eq!(solver.best_move(100_000_000)?, Some(912));
/// # Ok::<(), Error>(())
/// ```
///
/// # Storage
///
/// | Game | Words | Reach |
/// |---|---|---|
/// | Squares, or another infinite set | any | 64 heaps a word |
/// | A finite set | half a word a move, and 3 for each 64 of the largest move | every heap |
/// | The same with fewer words | | 64 heaps for each word after the moves |
/// | The k-multiple game | at most 2 log2(heap) + 6, and fewer for a large k | every heap |
///
/// A finite set is searched for its period along the way. If preperiod + period + max(S) bits fit
/// after the moves, that is a rule, and every later answer is one remainder. If not, the table
/// rolls on through the heaps of one period, and keeps checkpoints to go back to.
///
/// # Errors
///
/// A question takes a heap, or a [`Position`], whose last take only the k-multiple game reads.
/// It fails with:
///
/// - [`Error::Unfinished`] when the budget is used. Ask the same again until it is answered.
/// - [`Error::BeyondTable`] for a heap out of a table's reach.
/// - [`Error::StorageTooSmall`] for a heap out of the k-multiple game's reach.
/// - [`Error::EmptySet`] while no game is set.
#[derive(Clone, Debug)]
pub struct OwnedSolver<S> {
    game: Game,
    is_misere: bool,
    budget: Option<NonZeroU32>,
    storage: S,
}

/// Each solver is called through a pointer, so that firmware links only the games that it sets.
/// The tag is explicit, so that a new solver is all zeros and a static one takes no flash.
#[derive(Clone, Debug)]
#[repr(u8)]
#[allow(clippy::large_enum_variant, reason = "there is no allocator")]
enum Game {
    None,
    Subtraction(Answer<Subtraction, Kept>, Kept, Subtraction),
    Multiple(Answer<ResumableWalk, ()>, ResumableWalk),
}

type Answer<T, K> = fn(&mut T, &K, &mut [u64], &Question, u32) -> Result<Option<u64>, Error>;

/// How the moves of a subtraction game are kept.
#[derive(Clone, Copy, Debug)]
struct Kept {
    advance: Advance,
    /// `None` for a finite set, whose moves are `listed` at the start of the storage.
    named: Option<Moves<'static>>,
    listed: usize,
}

impl Kept {
    const fn words(&self) -> usize {
        self.listed.div_ceil(2)
    }

    fn list<'a>(&self, storage: &'a [u64]) -> &'a [u32] {
        cast_slice(storage).get(..self.listed).unwrap_or_default()
    }

    fn moves<'a>(&self, storage: &'a [u64]) -> Moves<'a> {
        let listed = Moves::Set(SubtractionSet::checked_before(self.list(storage)));
        self.named.unwrap_or(listed)
    }

    /// The smallest take of more than `above`, up to `heap`.
    fn first_above(&self, storage: &[u64], above: &u64, heap: &u64) -> Option<u64> {
        let first = if self.named.is_none() {
            let (list, above) = (self.list(storage), u32::try_from(*above).ok()?);
            u64::from(*list.get(list.partition_point(|&take| take <= above))?)
        } else {
            let (above, limit) = (usize::try_from(*above).ok()?, saturate(*heap));
            let mut takes = SlicedTakes::before(above.min(limit));
            loop {
                let take = (self.advance)(&mut takes, &[], limit, &mut Budget::new(u32::MAX))??;
                if take > above {
                    break take as u64;
                }
            }
        };
        (!less(heap, &first)).then_some(first)
    }

    fn split<'a>(&self, storage: &'a mut [u64]) -> (&'a [u32], &'a mut [u8]) {
        let parts = storage.split_at_mut_checked(self.words());
        let (list, rest) = parts.unwrap_or_default();
        let len = rest.len().min(words::MOST);
        (self.list(list), cast_slice_mut(&mut rest[..len]))
    }
}

impl<S: BorrowMut<[u64]>> OwnedSolver<S> {
    /// A solver with no game yet, for normal play, with a budget of 10^9 steps a call.
    pub const fn new(storage: S) -> Self {
        Self {
            game: Game::None,
            is_misere: false,
            budget: None,
            storage,
        }
    }

    /// Changes to a subtraction game. A finite set is copied.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] if no word is left after the moves. No game is set then.
    #[inline(always)]
    pub fn set_moves(&mut self, moves: Moves<'_>) -> Result<(), Error> {
        match moves.named() {
            Ok(named) => self.start(&Kept {
                advance: takes::advance_for(named),
                named: Some(named),
                listed: 0,
            }),
            Err(set) => self.set_takes(set.as_slice().iter().copied()),
        }
    }

    /// Changes to the subtraction game with these moves, which must ascend.
    ///
    /// For an infinite set, give those up to the largest heap that will be asked.
    ///
    /// ```
    /// let mut solver = laststone::OwnedSolver::new([0; 32]);
    /// let factorials = (1..).scan(1, |product, n| {
    ///     *product *= n;
    ///     Some(*product)
    /// });
    /// solver.set_takes(factorials.take_while(|&take| take <= 500))?;
    /// assert_eq!(solver.best_move(6)?, Some(6));
    /// # Ok::<(), laststone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`SubtractionSet::new`] and of [`OwnedSolver::set_moves`]. No game is set then.
    /// If the iterator does not know its length, more words can be needed than the error says.
    pub fn set_takes(&mut self, takes: impl IntoIterator<Item = u32>) -> Result<(), Error> {
        self.game = Game::None;
        let cells: &mut [u32] = cast_slice_mut(self.storage.borrow_mut());
        let (mut takes, mut count) = (takes.into_iter(), 0);
        for (cell, take) in cells.iter_mut().zip(&mut takes) {
            (*cell, count) = (take, count + 1);
        }
        if count == cells.len() {
            // They are not counted to the end, since they may have none.
            count = count.saturating_add(takes.size_hint().0);
        } else {
            SubtractionSet::new(cells.get(..count).unwrap_or_default())?;
        }
        self.start(&Kept {
            advance: takes::LISTED,
            named: None,
            listed: count,
        })
    }

    fn start(&mut self, kept: &Kept) -> Result<(), Error> {
        self.game = Game::None;
        let (list, bytes) = kept.split(self.storage.borrow_mut());
        if bytes.is_empty() {
            let needed = kept.words() + 1;
            return Err(Error::StorageTooSmall { needed });
        }
        let answer: Answer<Subtraction, Kept> = |game, kept, storage, question, steps| {
            let (list, bytes) = kept.split(storage);
            let mut work = Work {
                advance: kept.advance,
                list,
                bytes,
                budget: Budget::new(steps),
            };
            game.answer(&mut work, question)
        };
        self.game = Game::Subtraction(answer, *kept, Subtraction::EMPTY);
        if let Game::Subtraction(.., game) = &mut self.game {
            game.lay_out(list, bytes.len());
        }
        Ok(())
    }

    /// Changes to the k-multiple game.
    pub fn set_multiplier(&mut self, k: Multiplier) {
        let answer: Answer<ResumableWalk, ()> = |walk, (), storage, question, steps| {
            walk.answer(storage, question, &mut Budget::new(steps))
        };
        self.game = Game::Multiple(answer, ResumableWalk::new(k));
    }

    /// For the C library, whose changes of game can fail before they get here.
    #[doc(hidden)]
    pub const fn unset(&mut self) {
        self.game = Game::None;
    }

    /// Chooses misère play, where whoever cannot move wins, or normal play. No work is lost.
    pub const fn set_misere(&mut self, is_misere: bool) {
        self.is_misere = is_misere;
    }

    /// Has each question return after about this many steps, and at least one.
    ///
    /// With 200, no call takes 50,000 instructions of a Cortex-M0.
    pub fn set_budget(&mut self, steps: u32) {
        self.budget = NonZeroU32::new(steps.max(1));
    }

    /// The moves, if a subtraction game is set.
    pub fn moves(&self) -> Option<Moves<'_>> {
        match &self.game {
            Game::Subtraction(_, kept, _) => Some(kept.moves(self.storage.borrow())),
            _ => None,
        }
    }

    /// The k, if the k-multiple game is set.
    pub const fn multiplier(&self) -> Option<Multiplier> {
        match &self.game {
            Game::Multiple(_, walk) => Some(walk.k),
            _ => None,
        }
    }

    /// Whether play is misère.
    pub const fn is_misere(&self) -> bool {
        self.is_misere
    }

    /// How the outcomes of normal play repeat, once the work so far has proved it.
    ///
    /// The preperiod is the least one only if the rule fits.
    pub const fn period(&self) -> Option<Period> {
        match &self.game {
            Game::Subtraction(.., game) => game.period(),
            _ => None,
        }
    }

    /// Whether the player to move wins.
    #[inline(always)]
    pub fn outcome(&mut self, position: impl Into<Position>) -> Result<Outcome, Error> {
        let position = position.into();
        let loses = self.best_move(position)?.is_none() && self.make_normal(&mut { position });
        Ok(Outcome::loss_if(loses))
    }

    /// The smallest take that wins, if there is one.
    #[inline(always)]
    pub fn best_move(&mut self, position: impl Into<Position>) -> Result<Option<u64>, Error> {
        self.winning_move_above(position, 0)
    }

    /// The smallest take of more than `above` that wins. Ask again with it for the next.
    #[inline(always)]
    pub fn winning_move_above(
        &mut self,
        position: impl Into<Position>,
        above: u64,
    ) -> Result<Option<u64>, Error> {
        let position = position.into();
        self.answer(&mut Question { position, above })
    }

    fn answer(&mut self, question: &mut Question) -> Result<Option<u64>, Error> {
        if !self.make_normal(&mut question.position) {
            return Ok(None);
        }
        let storage = self.storage.borrow_mut();
        let steps = self.budget.map_or(DEFAULT_BUDGET, NonZeroU32::get);
        match &mut self.game {
            Game::None => Err(Error::EmptySet),
            Game::Subtraction(answer, kept, game) => answer(game, kept, storage, question, steps),
            Game::Multiple(answer, walk) => answer(walk, &(), storage, question, steps),
        }
    }

    /// The smallest legal take of more than `above`. With none above 0, the game is over.
    ///
    /// It is never unfinished, and leaves the work alone. In an infinite set, a take past 50,000
    /// can take longer than a slice.
    #[inline(always)]
    pub fn legal_move_above(
        &self,
        position: impl Into<Position>,
        above: u64,
    ) -> Result<Option<u64>, Error> {
        self.first_legal(&position.into(), &above)
    }

    fn first_legal(&self, position: &Position, above: &u64) -> Result<Option<u64>, Error> {
        match &self.game {
            Game::None => Err(Error::EmptySet),
            Game::Subtraction(_, kept, game) => {
                let mut normal = *position;
                if self.make_normal(&mut normal) {
                    game.check(&normal.stones)?;
                }
                Ok(kept.first_above(self.storage.borrow(), above, &position.stones))
            }
            Game::Multiple(_, walk) if less(above, &position.stones) => {
                let mut take = 1;
                add(&mut take, above);
                Ok(walk.k.allows(position, &take).then_some(take))
            }
            Game::Multiple(..) => Ok(None),
        }
    }

    /// The position that `take` leaves; `None` if the take is not legal.
    pub fn play(
        &self,
        position: impl Into<Position>,
        take: u64,
    ) -> Result<Option<Position>, Error> {
        let position = position.into();
        if self.legal_move_above(position, take.saturating_sub(1))? != Some(take) {
            return Ok(None);
        }
        Position::after_take(position.stones() - take, take).map(Some)
    }

    /// Changes to the position whose normal play is this one's play; `false` for a misère game that
    /// is over.
    fn make_normal(&self, position: &mut Position) -> bool {
        match &self.game {
            Game::Multiple(..) if self.is_misere => {
                let normal = position.misere_equivalent();
                normal.map(|normal| *position = normal).is_some()
            }
            Game::Subtraction(_, kept, _) if self.is_misere => {
                let stones = &mut position.stones;
                let smallest = kept.first_above(self.storage.borrow(), &0, stones);
                smallest.map(|take| subtract(stones, &take)).is_some()
            }
            _ => true,
        }
    }
}

#[cfg(feature = "defmt")]
impl<S: BorrowMut<[u64]>> defmt::Format for OwnedSolver<S> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(
            f,
            "OwnedSolver {{ moves: {}, multiplier: {}, is_misere: {=bool}, .. }}",
            self.moves(),
            self.multiplier(),
            self.is_misere
        );
    }
}
