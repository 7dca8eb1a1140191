//! The heaps, whose turn it is, and who has won.

use crate::{IllegalMove, Rules};
use core::fmt;
use heapless::Vec;
use laststone::{Move, Position};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Player {
    /// The person.
    Human,
    /// The [`Opponent`](crate::Opponent).
    Computer,
}

impl Player {
    /// The other side.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Human => Self::Computer,
            Self::Computer => Self::Human,
        }
    }
}

/// A game on up to `HEAPS` heaps. To undo moves, keep clones.
///
/// In every game a heap is a [`Position`]: its stones, and the last take from it. Only the
/// k-multiple game gives that take a meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game<'a, const HEAPS: usize> {
    rules: Rules<'a>,
    heaps: Vec<Position, HEAPS>,
    turn: Player,
    is_misere: bool,
}

/// More heaps were given than the [`Game`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyHeaps {
    /// How many it holds.
    pub limit: usize,
}

impl<'a> Game<'a, 1> {
    /// A game on one heap, in normal play.
    pub fn single(rules: Rules<'a>, heap: Position, first: Player) -> Self {
        Self {
            rules,
            heaps: Vec::from_array([heap]),
            turn: first,
            is_misere: false,
        }
    }
}

impl<'a, const HEAPS: usize> Game<'a, HEAPS> {
    /// A game in normal play: whoever cannot move loses.
    ///
    /// # Errors
    ///
    /// [`TooManyHeaps`] for more than `HEAPS`.
    pub fn new(rules: Rules<'a>, heaps: &[Position], first: Player) -> Result<Self, TooManyHeaps> {
        let heaps = Vec::from_slice(heaps).map_err(|_| TooManyHeaps { limit: HEAPS })?;
        Ok(Self {
            rules,
            heaps,
            turn: first,
            is_misere: false,
        })
    }

    /// The same game in misère play: whoever cannot move wins.
    #[must_use]
    pub fn misere(self) -> Self {
        Self {
            is_misere: true,
            ..self
        }
    }

    /// Which game this is.
    pub fn rules(&self) -> Rules<'a> {
        self.rules
    }

    /// The heaps as they stand.
    pub fn heaps(&self) -> &[Position] {
        &self.heaps
    }

    /// Who is to move.
    pub fn turn(&self) -> Player {
        self.turn
    }

    /// Who has won, once no move is left.
    pub fn winner(&self) -> Option<Player> {
        let is_over = self.open_heaps().next().is_none();
        is_over.then_some(if self.is_misere {
            self.turn
        } else {
            self.turn.other()
        })
    }

    /// The legal takes from the heap `index`, ascending; none if there is no such heap.
    pub fn legal_takes(&self, index: usize) -> impl Iterator<Item = u64> + use<'a, HEAPS> {
        let heap = self.heaps.get(index).copied();
        self.rules.takes(heap.unwrap_or(Position::opening(0)))
    }

    /// The last of [`Game::legal_takes`], which in the k-multiple game are too many to count through.
    pub fn largest_take(&self, index: usize) -> Option<u64> {
        self.rules.largest_take(*self.heaps.get(index)?)
    }

    /// Makes a move for whoever is to move.
    ///
    /// # Errors
    ///
    /// Says why the move is illegal, and leaves the game as it was.
    pub fn play(&mut self, Move { index, take }: Move) -> Result<(), IllegalMove> {
        let heaps = self.heaps.len();
        let heap = self.heaps.get_mut(index);
        let heap = heap.ok_or(IllegalMove::NoSuchHeap { heaps })?;
        *heap = self.rules.play(*heap, take)?;
        self.turn = self.turn.other();
        Ok(())
    }

    /// The indexes of the heaps that still allow a move.
    pub(crate) fn open_heaps(&self) -> impl Iterator<Item = usize> {
        (0..self.heaps.len()).filter(|&index| self.legal_takes(index).next().is_some())
    }

    pub(crate) fn after(&self, next: Move) -> Option<Self> {
        let mut game = self.clone();
        game.play(next).ok().map(|()| game)
    }
}

impl fmt::Display for TooManyHeaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a game is played on at most {} heaps", self.limit)
    }
}

impl core::error::Error for TooManyHeaps {}
