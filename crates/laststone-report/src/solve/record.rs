//! A solved position as a row.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::ops::ControlFlow;

use laststone_host::{Engine, Heap, Ply, Run, Solution, Sum};
use serde::ser::{Error, SerializeSeq, SerializeStruct};
use serde::{Serialize, Serializer};

use crate::record::{Cells, Exact, Extra, Leaves, Record, outcome_name, take};

/// A longer run of takes is one entry in JSON.
const LONGEST_LISTED: u64 = 1_000_000;

pub struct Solved<'a> {
    pub sum: &'a Sum,
    pub solution: Solution,
    pub nimber: Option<Heap>,
    pub explanation: Option<Vec<String>>,
    /// The winning moves; or the first of them, and the engine that lists them all.
    pub moves: &'a [Run],
    pub rest: Option<&'a RefCell<Engine>>,
}

#[derive(Serialize)]
struct Move {
    index: usize,
    take: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    through: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<Leaves>,
}

impl Solved<'_> {
    fn entry(&self, ply: Ply, through: Option<u64>) -> Move {
        let leaves = self.sum.has_leaves().then(|| self.sum.leaves(ply));
        Move {
            index: ply.index,
            take: take(ply).map(Exact::from),
            through: through.map(Exact::from),
            leaves: leaves.flatten().map(Leaves),
        }
    }

    fn large_entry(&self) -> Option<Move> {
        self.solution.large_move.as_ref().map(|large| Move {
            index: large.index,
            take: large.take.clone().map(Exact),
            through: None,
            leaves: large.leaves.clone().map(Leaves),
        })
    }
}

/// The winning moves as a JSON array, and whether that turned out to be cut.
struct Moves<'a>(&'a Solved<'a>, Cell<bool>);

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(solved, is_cut), mut array) = (self, serializer.serialize_seq(None)?);
        let mut put = |entry: Move| array.serialize_element(&entry);
        let mut write = |run: Run| match run.largest_take - run.first.take {
            0 => put(solved.entry(run.first, None)),
            LONGEST_LISTED.. => put(solved.entry(run.first, Some(run.largest_take))),
            _ => run.plies().try_for_each(|ply| put(solved.entry(ply, None))),
        };
        if let Some(engine) = solved.rest {
            let mut written = Ok(());
            let solution = engine.borrow_mut().winning_moves(solved.sum, |run| {
                written = write(run);
                (written.as_ref()).map_or(ControlFlow::Break(()), |()| ControlFlow::Continue(()))
            });
            written?;
            is_cut.set(solution.map_err(S::Error::custom)?.is_cut);
        } else {
            solved.moves.iter().copied().try_for_each(write)?;
            solved.large_entry().map_or(Ok(()), put)?;
        }
        array.end()
    }
}

impl Serialize for Solved<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Solved", 6)?;
        object.serialize_field("heaps", &Cells(self.sum.heaps()))?;
        object.serialize_field("outcome", outcome_name(self.solution.outcome))?;
        if let Some(nimber) = self.nimber.clone() {
            object.serialize_field("nimber", &Exact(nimber))?;
        }
        let moves = Moves(self, self.solution.is_cut.into());
        object.serialize_field("moves", &moves)?;
        if moves.1.get() {
            object.serialize_field("more_moves", &true)?;
        }
        if let Some(lines) = &self.explanation {
            object.serialize_field("explanation", lines)?;
        }
        object.end()
    }
}

impl Record for Solved<'_> {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        for (index, heap) in self.sum.heaps().iter().enumerate() {
            if index > 0 {
                out.write_all(b" ")?;
            }
            // In a large batch `write!` would cost more than the solving.
            match heap.to_u64() {
                Some(stones) => out.write_all(itoa::Buffer::new().format(stones).as_bytes())?,
                None => write!(out, "{heap}")?,
            }
        }
        out.write_all(b": ")?;
        out.write_all(outcome_name(self.solution.outcome).as_bytes())?;
        if let (Some(nimber), None) = (&self.nimber, self.solution.nimber) {
            write!(out, ", nim-value {nimber}")?;
        }
        if let Some(best) = self.solution.best {
            write!(out, ", {}", self.sum.describe(best))?;
        } else if let Some(large) = &self.solution.large_move {
            write!(out, ", {large}")?;
        }
        writeln!(out)?;
        (self.explanation.iter().flatten()).try_for_each(|line| writeln!(out, "  {line}"))
    }

    fn csv_cells(&self) -> impl Serialize {
        let best = self.solution.best.map(|best| self.entry(best, None));
        let best = best.or_else(|| self.large_entry());
        let leaves = best.iter().flat_map(|it| &it.leaves).next();
        let leaves = leaves.map(Leaves::cell);
        (
            itertools::join(self.sum.heaps(), " "),
            outcome_name(self.solution.outcome),
            self.nimber.clone().map(Exact),
            best.map_or((None, None), |best| (Some(best.index), best.take)),
            Extra(self.explanation.as_ref().map(|lines| lines.join("\n"))),
            Extra(self.sum.has_leaves().then_some(leaves)),
        )
    }
}
