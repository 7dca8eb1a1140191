//! A game, and how it is played.

use laststone_host::Error;
use laststone_host::{Engine, Game, Heap, Resources, Span, Sum};

use crate::Result;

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

    pub fn span(&self, from: impl Into<Heap>, to: impl Into<Heap>) -> Result<Span> {
        Span::new(self.game.clone(), from, to).after_take(self.last_take)
    }
}

/// The positions that a list goes through: every number from `from` to `to`.
#[derive(Clone)]
pub struct Range {
    pub from: Heap,
    pub to: Heap,
    /// Only those in which this holds.
    pub condition: Option<String>,
}

impl Range {
    /// `setup`, with a game that has all the numbers that the condition names.
    pub fn setup(&self, setup: Setup) -> Setup {
        let game = self
            .condition
            .as_ref()
            .map(|condition| setup.game.for_condition(condition));
        Setup {
            game: game.unwrap_or(setup.game),
            ..setup
        }
    }

    pub fn span(&self, setup: &Setup) -> Result<Span> {
        let span = setup.span(self.from.clone(), self.to.clone())?;
        Ok(match &self.condition {
            Some(condition) => span.only(condition)?,
            None => span,
        })
    }
}

#[inline]
pub fn after_take(sum: &mut Sum, last_take: Option<u64>) -> Result<()> {
    match last_take {
        Some(_) if sum.heaps().len() > 1 => {
            Err(Error::bad_input("a last take goes with a single heap only"))
        }
        Some(_)
            if sum
                .games()
                .next()
                .is_some_and(|(_, heaps)| heaps.is_empty()) =>
        {
            Ok(())
        }
        Some(take) => sum.set_last_take(0, take),
        None => Ok(()),
    }
}
