//! The engine owns the tables, and puts every question to the solver that the planner names.

mod count;
mod count_sums;
mod large;
mod long_run;
mod losing;
mod misere;
mod numbers;
mod period;
pub mod player;
mod prove;
mod range;
mod reason;
mod records;
mod reduced;
mod simpler;
mod solve;
mod span;

use std::fmt;

use laststone_base::{Of, Resources, Sequence};
use laststone_rules::Game;

pub use self::large::LargeMove;
pub use self::period::Periodicity;
pub use self::range::Entry;
pub use self::records::Count;
pub use self::solve::Solution;
pub use self::span::Span;
use crate::Method;
use crate::planner::{Planner, Slot};

/// Solves positions and ranges of any games. It keeps their tables from one question to the next,
/// until it is dropped.
///
/// Every question fails with an [`Error`](laststone_base::Error) if it is past a limit of the engine's
/// [`Resources`], or has no meaning for the game.
#[derive(Default)]
pub struct Engine {
    resources: Resources,
    is_misere: bool,
    planner: Planner,
    /// The game that a reason was last given for, and its period if a short search found one.
    short_period: Option<Box<(Game, Option<Periodicity>)>>,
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
        Self {
            resources,
            is_misere: false,
            planner: Planner::default(),
            short_period: None,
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
    pub fn with_misere(mut self, is_misere: bool) -> Self {
        self.is_misere = is_misere;
        let method = self.planner.method;
        self.with_method(method)
    }

    /// Chooses how finite sets are solved. The tables are dropped.
    #[must_use]
    pub fn with_method(mut self, method: Method) -> Self {
        (self.planner, self.short_period) = (Planner::default(), None);
        self.planner.method = method;
        self
    }

    /// Whether whoever cannot move wins.
    pub fn is_misere(&self) -> bool {
        self.is_misere
    }

    /// The outcomes of the play that it was made for.
    #[inline]
    fn outcomes(&self) -> Of {
        self.of(Sequence::Outcomes)
    }

    #[inline]
    fn of(&self, sequence: Sequence) -> Of {
        Of::new(sequence, self.is_misere)
    }

    #[inline(always)]
    fn slot(&mut self, game: &Game) -> (&mut Slot, &Resources) {
        (self.planner.slot(game), &self.resources)
    }

    /// The built-in game that has the same moves, or else `game`.
    #[doc(hidden)]
    pub fn known(&mut self, game: &Game) -> Game {
        self.planner.given(game, &[], &self.resources)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = Vec::from_iter(self.planner.games().map(Game::brief));
        f.debug_struct("Engine")
            .field("resources", &self.resources)
            .field("method", &self.planner.method)
            .field("is_misere", &self.is_misere)
            .field("games", &games)
            .finish_non_exhaustive()
    }
}
