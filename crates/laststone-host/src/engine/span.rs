//! A range of heaps, or a box of positions.

use std::sync::Arc;

use laststone::Position;
use laststone_base::{Error, Heap, Of, ParseError, Resources};
use laststone_rules::expression::Expr;
use laststone_rules::{Game, Pile, position_in_words, variables};

use super::slot::Slot;

/// The heaps of one game from a first to a last, both included. If the game's positions have
/// several numbers, each runs through that range, and they come in dictionary order.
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
    last_take: u64,
    pub(super) condition: Option<Arc<Expr>>,
}

impl Span {
    /// The heaps of `game` from `from` to `to`; or `from` alone, if `to` is below it.
    pub fn new(game: Game, from: impl Into<Heap>, to: impl Into<Heap>) -> Self {
        let from = from.into();
        Self {
            game,
            to: to.into().max(from.clone()),
            from,
            last_take: 0,
            condition: None,
        }
    }

    /// The same heaps just after a take of `take`, if there is one. That limits the next take in
    /// the k-multiple game, and means nothing in the others.
    ///
    /// # Errors
    ///
    /// For a take of 0.
    pub fn after_take(self, take: Option<u64>) -> Result<Self, Error> {
        take.map(|take| Position::after_take(0, take)).transpose()?;
        let last_take = take
            .filter(|_| self.game.ruleset().remembers_take())
            .unwrap_or(0);
        Ok(Self { last_take, ..self })
    }

    /// Only the positions in which `condition` holds. It uses the [names](Game::names) of their
    /// numbers.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    pub fn only(self, condition: &str) -> Result<Self, ParseError> {
        let condition = Some(Arc::new(Expr::parse(condition, &self.game.names())?));
        Ok(Self { condition, ..self })
    }

    /// The numbers of the position that is `offset` past the first, counting those that
    /// [`Span::only`] leaves out.
    pub fn position(&self, mut offset: u64) -> Vec<Heap> {
        let side = self.more().ok().and_then(|more| more.checked_add(1));
        let mut numbers = vec![self.from.clone(); self.width()];
        for number in numbers.iter_mut().rev() {
            let digit = side.map_or(offset, |side| offset % side);
            (*number, offset) = (number.plus(digit), side.map_or(0, |side| offset / side));
        }
        numbers
    }

    pub(super) fn width(&self) -> usize {
        self.game.ruleset().width().unwrap_or(0)
    }

    /// How far the last heap is past the first.
    fn more(&self) -> Result<u64, Error> {
        match (self.from.to_u64(), self.to.to_u64()) {
            (Some(from), Some(to)) => Ok(to - from),
            _ => u64::try_from(self.to.to_big() - self.from.to_big())
                .map_err(|_| Error::RangeTooLong),
        }
    }

    /// The pile that stands for the first position, and the heap that stands for the last.
    pub(super) fn ends(
        &self,
        slot: &mut Slot,
        of: Of,
        resources: &Resources,
    ) -> Result<(Pile, u64), Error> {
        if self.width() == 0 {
            return Err(Error::bad_input(
                "a position of this game has any number of heaps, so they cannot be \
                 listed; write it down for as many as you need",
            ));
        } else if self.condition.is_some() && self.to > (i64::MAX as u64).into() {
            return Err(Error::bad_input(
                "a condition on the positions takes numbers up to 2^63-1",
            ));
        }
        let more = self.more()?;
        let first = slot.stand_in(&self.from, more, of, resources)?;
        Ok((self.pile(first), first + more))
    }

    pub(super) fn pile(&self, number: u64) -> Pile {
        let last_take = self
            .game
            .ruleset()
            .remembers_take()
            .then_some(self.last_take);
        std::iter::repeat_n(number, self.width())
            .chain(last_take)
            .collect()
    }

    #[inline]
    pub(super) fn includes(&self, pile: &[u64]) -> Result<bool, Error> {
        let Some(condition) = &self.condition else {
            return Ok(true);
        };
        let numbers = &pile[..self.width()];
        condition.holds(&variables(numbers)?).map_err(|fault| {
            Error::BadRules(format!(
                "the condition on the positions {} at {}",
                fault.in_words(),
                position_in_words(numbers)
            ))
        })
    }

    /// Gives `each` the positions that it includes, from `from` to `last`, each with its offset.
    #[inline]
    pub(super) fn each<E: From<Error>>(
        &self,
        from: &[u64],
        last: u64,
        mut each: impl FnMut(u64, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut pile, width) = (Pile::from_slice(from), self.width());
        let pile = &mut pile[..];
        for offset in 0..=u64::MAX {
            if self.includes(pile)? {
                each(offset, pile)?;
            }
            if !laststone_rules::advance(&mut pile[..width], from, last) {
                break;
            }
        }
        Ok(())
    }
}
