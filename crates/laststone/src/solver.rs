//! The questions that every solver answers, in normal and in misère play.

use core::fmt;

use crate::Error;

/// What perfect play gives the player who is about to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// The player to move can force a win.
    Win,
    /// The other player can.
    Loss,
}

impl Outcome {
    pub(crate) const fn loss_if(losing: bool) -> Self {
        if losing { Self::Loss } else { Self::Win }
    }
}

/// Writes `win` or `loss`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Loss => "loss",
        })
    }
}

/// Who wins one heap, and with which moves.
///
/// It is implemented for references to the solvers (`&mut` for a [`Window`](crate::Window)), so
/// `solver.outcome(heap)` works on each of them. A question uses up the reference: generic code
/// that asks twice needs a `Copy` bound, and a window needs `window.misere()` for each question.
/// Other crates cannot implement it.
///
/// # Errors
///
/// Every question fails with [`Error::BeyondTable`] or [`Error::OverBudget`] if the position is
/// out of a table's or a walk's reach. "No winning move" is an answer, never an error.
pub trait Solver: Sized {
    /// A heap size, or a [`Position`](crate::Position) of the k-multiple game.
    type Position: Copy;

    /// Whether the player to move wins.
    fn outcome(self, position: Self::Position) -> Result<Outcome, Error> {
        Ok(Outcome::loss_if(self.best_move(position)?.is_none()))
    }

    /// Every take that wins, smallest first.
    fn winning_moves(self, position: Self::Position) -> Result<impl Iterator<Item = u64>, Error>;

    /// The smallest take that wins, if there is one.
    fn best_move(self, position: Self::Position) -> Result<Option<u64>, Error> {
        Ok(self.winning_moves(position)?.next())
    }

    /// The same solver for misère play, where whoever cannot move wins.
    fn misere(self) -> Misere<Self> {
        Misere(self)
    }

    /// The position to ask this solver in place of a misère one; `None` if no move is legal.
    #[doc(hidden)]
    fn misere_equivalent(&self, position: Self::Position, _: Private) -> Option<Self::Position>;
}

/// Other crates cannot name it, and so cannot implement [`Solver`], which stays free to grow.
pub struct Private;

/// A solver that answers for misère play. See [`Solver::misere`].
///
/// A position with no legal move is a win that has no winning move.
///
/// ```
/// use laststone::{Outcome, Rule, Solver};
///
/// let misere = Rule::STONES_1378.misere();
/// assert_eq!(misere.outcome(1)?, Outcome::Loss);
/// assert_eq!(misere.best_move(2)?, Some(1));
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Misere<S>(S);

impl<S: Solver> Solver for Misere<S> {
    type Position = S::Position;

    fn outcome(self, position: S::Position) -> Result<Outcome, Error> {
        let normal = self.0.misere_equivalent(position, Private);
        normal.map_or(Ok(Outcome::Win), |normal| self.0.outcome(normal))
    }

    fn winning_moves(self, position: S::Position) -> Result<impl Iterator<Item = u64>, Error> {
        let normal = self.0.misere_equivalent(position, Private);
        let moves = normal.map(|normal| self.0.winning_moves(normal));
        Ok(moves.transpose()?.into_iter().flatten())
    }

    fn best_move(self, position: S::Position) -> Result<Option<u64>, Error> {
        let normal = self.0.misere_equivalent(position, Private);
        normal.map_or(Ok(None), |normal| self.0.best_move(normal))
    }

    /// Play is misère already, so asking for it again changes nothing.
    fn misere_equivalent(&self, position: S::Position, _: Private) -> Option<S::Position> {
        Some(position)
    }
}
