//! A range of heaps, or a box of positions.

use std::sync::Arc;

use laststone::Position;
use laststone_base::{Error, Heap, Meter, Of, ParseError, Resources, Result, Work};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Bounds, Game, Kind, passes};

use crate::planner::Slot;
use crate::solvers::Area;

/// A number that a game's `where` keeps below this is a flag or a count, and not a heap.
const FLAG: u64 = 64;

/// The heaps of one game from a first to a last, both included. If the game's positions have
/// several numbers, each runs through that range, and they come in dictionary order.
/// A number that [`Span::only`] pins, or that the game's `where` keeps below 64, has its own range.
///
/// ```
/// use laststone_host::{Engine, Span};
///
/// let odd = Span::new("empty-and-divide".parse()?, 1, 9).only("a <= b")?;
/// assert_eq!(Engine::default().count_losing(&odd)?, 15.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub(super) game: Game,
    pub(super) from: Heap,
    pub(super) to: Heap,
    pub(super) last_take: u64,
    /// The game's `where`, and what [`Span::only`] has added.
    pub(super) condition: Option<Arc<Expr>>,
}

impl Span {
    /// The heaps of `game` from `from` to `to`; or `from` alone, if `to` is below it.
    pub fn new(game: Game, from: impl Into<Heap>, to: impl Into<Heap>) -> Self {
        let from = from.into();
        Self {
            condition: region(&game).cloned().map(Arc::new),
            game,
            to: to.into().max(from.clone()),
            from,
            last_take: 0,
        }
    }

    /// The same heaps just after a take of `take`, if there is one. That limits the next take in
    /// the k-multiple game, and means nothing in the others.
    ///
    /// # Errors
    ///
    /// For a take of 0.
    pub fn after_take(mut self, take: Option<u64>) -> Result<Self> {
        take.map(|take| Position::after_take(0, take)).transpose()?;
        if self.game.ruleset().remembers_take() {
            self.last_take = take.unwrap_or(0);
        }
        Ok(self)
    }

    /// Only the positions in which `condition` holds. It uses the [names](Game::names) of their
    /// numbers. One that names `m`, the most that may be taken, makes the k-multiple game a game of `n` and `m`.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    pub fn only(self, condition: &str) -> Result<Self, ParseError> {
        let mut span = Self::new(self.game.for_condition(condition), self.from, self.to);
        if span.game == self.game {
            span.last_take = self.last_take;
        }
        Ok(span.and([Expr::parse(condition, &span.game.names())?]))
    }

    /// Those of its positions that pass these `tests` as well.
    pub(super) fn and(&self, tests: impl IntoIterator<Item = Expr>) -> Self {
        let all = self.test().cloned().into_iter().chain(tests);
        let mut span = self.clone();
        span.condition = Expr::join(Binary::And, all).map(Arc::new);
        span
    }

    pub(super) fn test(&self) -> Option<&Expr> {
        self.condition.as_deref()
    }

    /// The numbers of the position that an [`Entry`](crate::Entry) has this `offset` for.
    pub fn position(&self, mut offset: u64) -> Vec<Heap> {
        let mut numbers = Vec::from_iter(self.ranges().into_iter().rev().map(|(low, high)| {
            let side = more(&low, &high).ok().and_then(|more| more.checked_add(1));
            let digit = side.map_or(offset, |side| offset % side);
            offset = side.map_or(0, |side| offset / side);
            low.plus(digit)
        }));
        numbers.reverse();
        numbers
    }

    /// The least and the greatest value of each number.
    #[doc(hidden)]
    pub fn ranges(&self) -> Vec<(Heap, Heap)> {
        // The span must be of some number.
        let has_heap = (0..self.width()).any(|place| self.own_range(place).is_none());
        let (from, to) = (&self.from, &self.to);
        let range = |place| match (self.own_range(place), ends(self.test(), place).1) {
            (Some((low, high)), _) if has_heap => (low.into(), high.into()),
            (_, u64::MAX) => (from.clone(), to.clone()),
            (_, high) => (from.clone(), to.min(&high.into()).max(from).clone()),
        };
        (0..self.width()).map(range).collect()
    }

    /// The range of a number that is pinned, or is a flag.
    fn own_range(&self, place: usize) -> Option<(u64, u64)> {
        let (low, high) = ends(self.test(), place);
        (low == high || ends(region(&self.game), place).1 < FLAG).then_some((low, high.max(low)))
    }

    /// The same game and condition, from another heap to another.
    #[doc(hidden)]
    pub fn between(&self, from: impl Into<Heap>, to: impl Into<Heap>) -> Self {
        let mut span = self.clone();
        (span.from, span.to) = (from.into(), to.into());
        span
    }

    /// Whether only one of its numbers varies, so that an offset is a distance in that number.
    #[doc(hidden)]
    pub fn is_line(&self) -> bool {
        let varies = |&place: &usize| self.own_range(place).is_none_or(|(low, high)| low < high);
        self.width() == 1 || (0..self.width()).filter(varies).count() == 1
    }

    pub(super) fn width(&self) -> usize {
        self.game.ruleset().width().unwrap_or(0)
    }

    /// The piles that stand for its positions.
    pub(super) fn area(&self, slot: &mut Slot, of: Of, resources: &Resources) -> Result<Area<'_>> {
        if self.width() == 0 {
            return Err(Error::bad_input(
                "a position of this game has any number of heaps, so they cannot be \
                 listed; write it down for as many as you need",
            ));
        }
        let mut bounds = Bounds::cube(0, 0, 0);
        for (low, high) in self.ranges() {
            let more = more(&low, &high)?;
            let first = slot.stand_in(&low, more, of, resources)?;
            bounds.low.push(first);
            bounds.high.push(first + more);
        }
        if self.game.ruleset().remembers_take() {
            bounds.low.push(self.last_take);
            bounds.high.push(self.last_take);
        }
        // A heap that has a theory may be a stand-in, which only `includes` can test.
        let is_itself = self.width() > 1 || slot.lacks_theory(of);
        let test = self.test().filter(|_| is_itself);
        Ok(Area { bounds, test })
    }

    /// Whether it has `pile`. That may be a stand-in, and is then known by its `offset`.
    #[doc(hidden)]
    #[inline]
    pub fn includes(&self, pile: &[u64], offset: u64) -> Result<bool> {
        let Some(condition) = &self.condition else {
            return Ok(true);
        };
        if self.to.to_u64().is_some() {
            return passes(Some(condition), &pile[..self.width()]);
        }
        let position = self.position(offset);
        let numbers = position.iter().map(|number| number.to_big().into());
        let holds = condition.holds_exactly(&Vec::from_iter(numbers));
        holds.or(Err(Error::NumberTooLarge))
    }

    /// Pays for testing so many `positions`. A list shows nothing while it passes over them, so they are paid for ahead.
    pub(super) fn pay_for_tests(&self, positions: u64, resources: &Resources) -> Result<()> {
        let pay = |steps| Meter::new(Work::Table, resources).spend(positions.saturating_mul(steps));
        self.test().map(Expr::steps).map_or(Ok(()), pay)
    }

    /// Gives `each` the piles of `area` that it includes, each with how far it is past the first.
    #[inline]
    pub(super) fn each<E: From<Error>>(
        &self,
        Area { bounds, .. }: &Area,
        resources: &Resources,
        mut each: impl FnMut(u64, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.pay_for_tests(bounds.positions(), resources)?;
        let mut offset = 0u64;
        bounds.each(|pile| {
            if self.includes(pile, offset)? {
                each(offset, pile)?;
            }
            offset = offset.wrapping_add(1);
            Ok(true)
        })
    }
}

fn region(game: &Game) -> Option<&Expr> {
    match &game.0 {
        Kind::Written(game) => game.region.as_ref(),
        _ => None,
    }
}

pub(super) fn ends(condition: Option<&Expr>, place: usize) -> (u64, u64) {
    condition.map_or((0, u64::MAX), |condition| condition.ends_of(place))
}

/// How far `high` is past `low`.
fn more(low: &Heap, high: &Heap) -> Result<u64> {
    match (low.to_u64(), high.to_u64()) {
        (Some(low), Some(high)) => Ok(high - low),
        _ => u64::try_from(high.to_big() - low.to_big()).map_err(|_| Error::RangeTooLong),
    }
}
