//! What the rules of every game say. Sums, searches and reasons are built on this alone.
//!
//! A *pile* is the part of a position that one move can change, as a slice of numbers: one heap, a
//! heap and the last take from it, a pair, or a whole staircase.

use std::borrow::Borrow;
use std::fmt::Display;

use itertools::Itertools;
use laststone_base::{Error, Meter, Result};
use smallvec::SmallVec;

use crate::{Ply, Run, Shape};

pub type Pile = SmallVec<[u64; 3]>;

/// Roughly the nanoseconds of trying one move.
pub const STEPS_A_TRY: u64 = 30;

/// Legal moves, found lazily. The next can be far off, so they come only through a meter.
pub struct LegalMoves(Box<dyn Iterator<Item = Result<Option<Run>>>>);

/// Takes a move with what it leaves, and tells whether it wants more.
pub type EachOption<'a> = &'a mut dyn FnMut(Ply, &Left) -> Result<bool>;

/// The piles that a move leaves in place of one, in order, each with how often.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Left(pub SmallVec<[(Pile, u64); 2]>);

/// Which heaps are shown as a move's result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaves {
    /// The take says it all.
    None,
    Nonempty,
    All,
}

/// Moves have indexes within their pile. The defaults are those of a game of one heap.
pub trait Ruleset {
    /// What a move is, in a sentence, unless the game's name says it.
    fn description(&self) -> Option<String> {
        None
    }

    /// The same rules as a written game, if they fit there.
    fn notation(&self) -> Option<String> {
        None
    }

    /// The legal moves, lazily.
    fn moves(&self, pile: &[u64]) -> LegalMoves;

    /// Whether `ply`, which takes no more than its heap has, is legal.
    fn allows(&self, pile: &[u64], ply: Ply) -> Result<bool>;

    /// What a legal move leaves.
    fn after(&self, pile: &[u64], ply: Ply) -> Result<Left> {
        Left::by_shape(pile, ply)
    }

    /// Every move, in whatever order serves a search best.
    fn each_option(&self, pile: &[u64], meter: &Meter, each: EachOption) -> Result<()> {
        for run in self.moves(pile).metered(meter) {
            for ply in run?.plies().rev() {
                meter.spend(STEPS_A_TRY)?;
                if !each(ply, &self.after(pile, ply)?)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The move that leaves these `numbers`, with its piles in any order.
    fn move_to(&self, pile: &[u64], numbers: &[u64], _: &Meter) -> Result<Option<Ply>> {
        let lowered = std::iter::zip(pile, numbers).position(|(before, after)| before > after);
        let width = self.width().unwrap_or(pile.len());
        let Some(index) = lowered.filter(|_| numbers.len() == width) else {
            return Ok(None);
        };
        for shape in [Shape::Take, Shape::Both, Shape::Down] {
            let ply = Ply::new(index, pile[index] - numbers[index], shape);
            if self.allows(pile, ply)? && self.after(pile, ply)?.0[0].0.starts_with(numbers) {
                return Ok(Some(ply));
            }
        }
        Ok(None)
    }

    fn has_move(&self, pile: &[u64], meter: &Meter) -> Result<bool> {
        let first = self.moves(pile).metered(meter).next();
        Ok(first.transpose()?.is_some())
    }

    /// How many heaps make a pile; `None` if all that are given do.
    fn width(&self) -> Option<usize> {
        Some(1)
    }

    fn names(&self) -> Vec<&str> {
        self.width().map_or(Vec::new(), |_| vec!["n"])
    }

    /// Whether a pile has the last take from its heap as a second number, which is 0 at first.
    fn remembers_take(&self) -> bool {
        false
    }

    /// Whether one pile can become several, so that its outcome needs their nim-values.
    fn splits(&self) -> bool {
        false
    }

    fn leaves(&self) -> Leaves {
        Leaves::None
    }

    /// Whether a move takes a member of one set from a heap. Such games are tame: nim-values decide
    /// their misère sums.
    fn is_subtraction(&self) -> bool {
        false
    }

    /// The smallest take and the largest, if there is one, where the moves are those between them.
    fn interval(&self) -> Option<(u64, Option<u64>)> {
        None
    }

    /// Whether it is plain from the rules that play ends, so that a search may stop at a winning
    /// move.
    fn surely_ends(&self) -> bool {
        true
    }
}

impl LegalMoves {
    pub fn new(runs: impl IntoIterator<Item = Run, IntoIter: 'static>) -> Self {
        Self::from_tries(runs.into_iter().map(|run| Ok(Some(run))))
    }

    /// `None` stands for a try that gave nothing.
    pub fn from_tries(tries: impl Iterator<Item = Result<Option<Run>>> + 'static) -> Self {
        Self(Box::new(tries))
    }

    pub fn metered(self, meter: impl Borrow<Meter>) -> impl Iterator<Item = Result<Run>> {
        let pay = move |tried| meter.borrow().spend(STEPS_A_TRY).and(tried).transpose();
        self.0.filter_map(pay).take_while_inclusive(Result::is_ok)
    }
}

impl Left {
    pub fn one(pile: Pile) -> Self {
        Self(smallvec::smallvec![(pile, 1)])
    }

    /// What `ply` leaves, where its shape says so.
    pub fn by_shape(pile: &[u64], Ply { index, take, shape }: Ply) -> Result<Self> {
        let mut rest = Pile::from_slice(pile);
        rest[index] -= take;
        match shape {
            Shape::Take => {}
            Shape::Both => rest[index + 1] -= take,
            Shape::Down => {
                let below = &mut rest[index - 1];
                *below = below.checked_add(take).ok_or(Error::HeapTooLarge)?;
            }
            Shape::Split(smaller) => {
                rest[index] -= smaller;
                return Ok(Self([(Pile::from_slice(&[smaller]), 1), (rest, 1)].into()));
            }
            Shape::Choice(_) => return Err(Error::IllegalMove),
        }
        Ok(Self::one(rest))
    }

    /// The same for any order of the piles.
    pub fn sorted(&self) -> Self {
        let piles = self.0.iter().cloned().sorted();
        let joined = piles.coalesce(|a, b| match a.0 == b.0 {
            true => Ok((a.0, a.1.saturating_add(b.1))),
            false => Err((a, b)),
        });
        Self(joined.collect())
    }
}

/// `7`, or `(3, 4)`.
pub fn position_in_words(numbers: impl IntoIterator<Item = impl Display>) -> String {
    match numbers.into_iter().exactly_one() {
        Ok(only) => only.to_string(),
        Err(mut several) => format!("({})", several.join(", ")),
    }
}
