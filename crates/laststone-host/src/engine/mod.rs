//! The engine owns the tables, and puts every question to the games' solvers.

mod boxes;
mod count;
pub mod large;
mod long_run;
mod misere;
mod numbers;
mod period;
mod prove;
mod range;
mod reason;
mod records;
mod slot;
mod solve;
mod span;
pub mod strategy;

use std::fmt;

use laststone_base::{Of, Resources};
use laststone_rules::Game;
use smallvec::SmallVec;

use self::numbers::numbers_in_words;
pub use self::period::Periodicity;
pub use self::range::Entry;
pub use self::records::{Count, Counts};
use self::slot::Slot;
pub use self::solve::Solution;
pub use self::span::Span;
use crate::Method;
use crate::misere::Misere;

/// Solves positions and ranges of any games. It keeps their tables from one question to the next,
/// until it is dropped.
///
/// Every question fails with an [`Error`](laststone_base::Error) if it is past a limit of the engine's
/// [`Resources`], or has no meaning for the game.
pub struct Engine {
    resources: Resources,
    method: Method,
    is_misere: bool,
    slots: SmallVec<[Slot; 1]>,
    /// Misère play of the games of the last sum, unless a slot has that.
    sums: Option<Box<Misere>>,
}

impl Engine {
    /// An engine for normal play, where whoever cannot move loses.
    ///
    /// ```
    /// use laststone_host::{Engine, Error, ErrorKind, Resources, Sum};
    ///
    /// let sum = Sum::new("squares".parse()?, [1_000_000_000])?;
    /// let refusal = Engine::new(Resources::default().with_memory(1_000_000)).solve(&sum);
    /// assert!(matches!(refusal, Err(Error::OverMemory { limit: 1_000_000, .. })));
    ///
    /// let refusal = Engine::new(Resources::default().with_budget(1_000)).solve(&sum);
    /// assert_eq!(refusal.map_err(|error| error.kind()), Err(ErrorKind::Budget));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn new(resources: Resources) -> Self {
        Self::with(resources, Method::Auto, false)
    }

    #[inline]
    pub(crate) fn with(resources: Resources, method: Method, is_misere: bool) -> Self {
        Self {
            resources,
            method,
            is_misere,
            slots: SmallVec::new(),
            sums: None,
        }
    }

    /// Chooses misère play, where whoever cannot move wins, or normal play. The tables are dropped.
    ///
    /// ```
    /// use laststone::Outcome;
    /// use laststone_host::{Engine, Sum};
    ///
    /// let last_stone = Sum::new("nim".parse()?, [1])?;
    /// assert_eq!(Engine::default().with_misere(true).outcome(&last_stone)?, Outcome::Loss);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn with_misere(self, is_misere: bool) -> Self {
        Self::with(self.resources, self.method, is_misere)
    }

    /// Chooses how finite sets are solved. The tables are dropped.
    #[must_use]
    #[inline]
    pub fn with_method(self, method: Method) -> Self {
        Self::with(self.resources, method, self.is_misere)
    }

    /// Whether whoever cannot move wins.
    pub fn is_misere(&self) -> bool {
        self.is_misere
    }

    /// The outcomes of the play that it was made for.
    #[inline]
    fn outcomes(&self) -> Of {
        if self.is_misere {
            Of::Misere
        } else {
            Of::Outcomes
        }
    }

    /// The slot of `game`, which is added at its first question.
    #[inline(always)]
    fn slot(&mut self, game: &Game) -> (&mut Slot, &Resources) {
        let is_first = self.slots.first().is_some_and(|slot| slot.game == *game);
        let place = if is_first { 0 } else { self.place(game) };
        (&mut self.slots[place], &self.resources)
    }

    fn place(&mut self, game: &Game) -> usize {
        let found = self.slots.iter().position(|slot| slot.game == *game);
        found.unwrap_or_else(|| {
            self.slots.push(Slot::new(game.clone(), self.method));
            self.slots.len() - 1
        })
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = Vec::from_iter(self.slots.iter().map(|slot| slot.game.brief()));
        f.debug_struct("Engine")
            .field("resources", &self.resources)
            .field("method", &self.method)
            .field("is_misere", &self.is_misere)
            .field("games", &games)
            .finish_non_exhaustive()
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Resources::default())
    }
}
