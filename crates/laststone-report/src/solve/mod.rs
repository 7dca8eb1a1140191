//! Puts a position to the engine, and gathers all that the options ask of it.

mod record;
mod sentences;

use std::cell::RefCell;
use std::ops::ControlFlow;

use laststone_host::{Engine, Heap, Run, Sequence, Sum};

pub use self::record::{Solved, columns};
use crate::Result;

/// The most runs of winning moves that are kept. JSON finds a longer list again as it writes it.
const KEPT: usize = 1 << 12;

/// Solves positions as the options ask, and keeps the last one's moves.
pub struct Solver {
    pub of: Sequence,
    pub explains: bool,
    pub engine: RefCell<Engine>,
    pub lists_moves: bool,
    moves: Vec<Run>,
}

impl Solver {
    /// It lists the winning moves, and gives no reasons.
    pub fn new(engine: Engine, of: Sequence) -> Self {
        Self {
            of,
            explains: false,
            engine: engine.into(),
            lists_moves: true,
            moves: Vec::new(),
        }
    }

    #[inline]
    pub fn solve<'a>(&'a mut self, sum: &'a Sum) -> Result<Solved<'a>> {
        let (engine, moves) = (self.engine.get_mut(), &mut self.moves);
        moves.clear();
        let keep = |run: Run| {
            match moves
                .last_mut()
                .and_then(|last| Some((last.join(run)?, last)))
            {
                Some((joined, last)) => *last = joined,
                None => moves.push(run),
            }
            if moves.len() > KEPT {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        // The nim-value comes first, since its table or its proof serves the outcome too.
        let of_one = (self.of == Sequence::Nimbers)
            .then(|| engine.nim_value(sum))
            .transpose()?;
        let solution = match self.lists_moves {
            true => engine.winning_moves(sum, keep),
            false => engine.solve(sum),
        }?;
        let nimber = match solution.nimber.map(Heap::from).or(of_one) {
            None if sum.only_pile().is_none() && !engine.is_misere() => {
                Some(engine.nim_value(sum)?)
            }
            nimber => nimber,
        };
        Ok(Solved {
            sum,
            solution,
            nimber,
            explanation: self
                .explains
                .then(|| engine.explain(sum, self.of))
                .transpose()?,
            moves: &self.moves,
            rest: (self.moves.len() > KEPT).then_some(&self.engine),
        })
    }
}
