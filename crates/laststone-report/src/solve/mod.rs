//! Puts a position to the engine, and gathers all that the options ask of it.

mod record;
mod sentences;

use std::cell::RefCell;
use std::ops::ControlFlow;

use laststone_host::{Engine, Heap, Run, Sequence, Sum};

pub use self::record::Solved;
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

    /// The CSV header, for positions of the same games as `sum`.
    pub fn columns(&self, sum: &Sum) -> String {
        let explanation = if self.explains { ",explanation" } else { "" };
        let leaves = if sum.has_leaves() { ",leaves" } else { "" };
        format!("heaps,outcome,nimber,index,take{explanation}{leaves}")
    }

    #[inline]
    pub fn solve<'a>(&'a mut self, sum: &'a Sum) -> Result<Solved<'a>> {
        let (engine, moves) = (self.engine.get_mut(), &mut self.moves);
        moves.clear();
        let keep = |run: Run| {
            match moves.last_mut().map(|last| (last.join(run), last)) {
                Some((Some(joined), last)) => *last = joined,
                _ => moves.push(run),
            }
            match moves.len() {
                ..=KEPT => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        };
        // The nim-value comes first, since its table or its proof serves the outcome too.
        let of_one = (self.of == Sequence::Nimbers).then(|| engine.nim_value(sum));
        let mut nimber = of_one.transpose()?;
        let solution = match self.lists_moves {
            true => engine.winning_moves(sum, keep),
            false => engine.solve(sum),
        }?;
        nimber = solution.nimber.map(Heap::from).or(nimber);
        if nimber.is_none() && sum.only_pile().is_none() && !engine.is_misere() {
            nimber = Some(engine.nim_value(sum)?);
        }
        let explanation = self.explains.then(|| engine.explain(sum, self.of));
        Ok(Solved {
            sum,
            solution,
            nimber,
            explanation: explanation.transpose()?,
            moves: &self.moves,
            rest: (self.moves.len() > KEPT).then_some(&self.engine),
        })
    }
}
