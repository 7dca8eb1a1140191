//! The games of one heap, each with the core solver that suits it.

use laststone::{Error, Moves, Multiplier, Position, Rule, Solver, SubtractionSet, Table, Walk};
use laststone_play::Rules;

pub(crate) const LARGEST_K: u32 = 100_000;

const SQUARES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/squares.bits"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Kind {
    Stones1378,
    Squares,
    Multiple(u32),
}

/// What the solver says to the player who is about to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Advice<Move> {
    Take(Move),
    Lost,
}

impl Kind {
    /// The limit of the contest problem that the game comes from.
    pub(crate) fn largest_heap(self) -> u32 {
        match self {
            Self::Stones1378 => 10_000_000,
            Self::Squares => 100_000,
            Self::Multiple(_) => 100_000_000,
        }
    }

    pub(crate) fn rules(self) -> Result<Rules<'static>, Error> {
        Ok(match self {
            Self::Stones1378 => Rules::Subtraction(Moves::Set(SubtractionSet::STONES_1378)),
            Self::Squares => Rules::Subtraction(Moves::Squares),
            Self::Multiple(k) => Rules::Multiple(Multiplier::whole(k.into())?),
        })
    }

    pub(crate) fn best_take(self, heap: Position) -> Result<Option<u64>, Error> {
        match self.rules()? {
            Rules::Multiple(k) => Walk::new(k).best_move(heap),
            Rules::Subtraction(Moves::Squares) => {
                Table::from_bits(Moves::Squares, self.largest_heap().into(), SQUARES)?
                    .best_move(heap.stones())
            }
            Rules::Subtraction(_) => Rule::STONES_1378.best_move(heap.stones()),
        }
    }
}

impl<Move> From<Option<Move>> for Advice<Move> {
    fn from(winning: Option<Move>) -> Self {
        winning.map_or(Self::Lost, Self::Take)
    }
}

/// A `last_take` of zero stands for the opening.
pub(crate) fn heap(stones: u32, last_take: u32) -> Position {
    let opening = Position::opening(stones.into());
    Position::after_take(stones.into(), last_take.into()).unwrap_or(opening)
}
