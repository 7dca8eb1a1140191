//! A game, how it is played, and a range of its positions.

use laststone_base::{ParseError, Result, notation::number};
use laststone_host::{Engine, Error, Game, Heap, Resources, Span, Sum};

use crate::progress::Listing;

#[derive(Clone)]
pub struct Setup {
    pub game: Game,
    pub misere: bool,
    /// In the k-multiple game, what the other player has just taken.
    pub last_take: Option<u64>,
}

impl Setup {
    pub fn engine(&self, resources: &Resources) -> Engine {
        Engine::new(resources.clone()).with_misere(self.misere)
    }

    /// The positions whose numbers go from `from` to `to`, and in which `condition` holds.
    pub fn range(mut self, from: Heap, to: Heap, condition: Option<&str>) -> Result<Range> {
        let mut span =
            Span::new(self.game.clone(), from.clone(), to.clone()).after_take(self.last_take)?;
        if let Some(condition) = condition {
            (span, self.game) = (span.only(condition)?, self.game.for_condition(condition));
        }
        Ok(Range {
            setup: self,
            span,
            from,
            to,
            shows_progress: true,
        })
    }
}

pub struct Range {
    /// Its game has all the numbers that the condition names.
    pub setup: Setup,
    pub span: Span,
    pub from: Heap,
    pub to: Heap,
    /// Rows on a screen are their own progress.
    pub shows_progress: bool,
}

impl Range {
    /// The columns of a position: `heap`, or the names of several numbers.
    pub fn names(&self) -> Vec<&str> {
        let names = self.setup.game.names();
        if names.len() > 1 { names } else { vec!["heap"] }
    }

    /// To be told how far the first number of each row is from the range's.
    pub(crate) fn progress(&self, resources: &Resources) -> Listing {
        let total = (self.to.to_big() - self.from.to_big()).try_into();
        let watcher = self.shows_progress.then(|| resources.clone());
        Listing::new(watcher.unwrap_or_default(), total.unwrap_or(u64::MAX))
    }
}

pub fn last_take(text: &str) -> Result<u64, ParseError> {
    let take = number::word(text)?;
    laststone::Position::after_take(0, take).map_err(ParseError::bad_input)?;
    Ok(take)
}

#[inline]
pub fn after_take(sum: &mut Sum, last_take: Option<u64>) -> Result<()> {
    let Some(take) = last_take else { return Ok(()) };
    let first = sum.games().next().map(|(_, heaps)| heaps.len());
    match first {
        _ if sum.heaps().len() > 1 => {
            Err(Error::bad_input("a last take goes with a single heap only"))
        }
        Some(0) => Ok(()),
        _ => sum.set_last_take(0, take),
    }
}
