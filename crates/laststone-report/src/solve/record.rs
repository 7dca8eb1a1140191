//! A solved position as a row.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::ops::ControlFlow;

use laststone_host::{Engine, Heap, Ply, Run, Solution, Sum};
use serde::ser::{Error, SerializeSeq, SerializeStruct};
use serde::{Serialize, Serializer};

use crate::record::{Cells, Exact, Extra, Leaves, Record, outcome_name, take};
use crate::words::joined;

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

pub fn columns(explain: bool, leaves: bool) -> String {
    let extra = [(explain, ",explanation"), (leaves, ",leaves")];
    let extra = extra.map(|(is_wanted, column)| if is_wanted { column } else { "" });
    format!("heaps,outcome,nimber,index,take{}", extra.concat())
}

#[derive(Serialize)]
struct JsonMove {
    index: usize,
    take: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    through: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<Leaves>,
}

/// The winning moves as a JSON array, and whether that turned out to be cut.
struct JsonMoves<'a>(&'a Solved<'a>, Cell<bool>);

impl Serialize for JsonMoves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(
            Solved {
                sum,
                moves,
                rest,
                solution,
                ..
            },
            is_cut,
        ) = self;
        let (mut array, has_leaves) = (serializer.serialize_seq(None)?, sum.has_leaves());
        let entry = |ply: Ply, through: Option<u64>| JsonMove {
            index: ply.index,
            take: take(ply).map(Exact::from),
            through: through.map(Exact::from),
            leaves: has_leaves.then(|| sum.leaves(ply).map(Leaves)).flatten(),
        };
        let mut write = |run: Run| match run.largest_take - run.first.take {
            0 => array.serialize_element(&entry(run.first, None)),
            LONGEST_LISTED.. => array.serialize_element(&entry(run.first, Some(run.largest_take))),
            _ => run
                .plies()
                .try_for_each(|ply| array.serialize_element(&entry(ply, None))),
        };
        let Some(engine) = rest else {
            moves.iter().copied().try_for_each(write)?;
            if let Some(large) = &solution.large_move {
                array.serialize_element(&JsonMove {
                    index: large.index,
                    take: large.take.clone().map(Exact),
                    through: None,
                    leaves: large.leaves.clone().map(Leaves),
                })?;
            }
            return array.end();
        };
        let mut written = Ok(());
        let solution = engine.borrow_mut().winning_moves(sum, |run| {
            written = write(run);
            if written.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        written?;
        is_cut.set(solution.map_err(S::Error::custom)?.is_cut);
        array.end()
    }
}

impl Serialize for Solved<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Solved", 6)?;
        object.serialize_field("heaps", &Cells(self.sum.heaps()))?;
        object.serialize_field("outcome", outcome_name(self.solution.outcome))?;
        if let Some(nimber) = self.nimber.clone() {
            object.serialize_field("nimber", &Exact::from(nimber))?;
        }
        let moves = JsonMoves(self, self.solution.is_cut.into());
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
        self.explanation
            .iter()
            .flatten()
            .try_for_each(|line| writeln!(out, "  {line}"))
    }

    fn csv_cells(&self) -> impl Serialize {
        let (index, take, leaves) = match (
            self.solution.best,
            self.solution.large_move.as_deref().cloned(),
        ) {
            (Some(best), _) => (
                Some(best.index),
                take(best).map(Heap::from),
                self.sum.leaves(best),
            ),
            (_, Some(large)) => (Some(large.index), large.take, large.leaves),
            _ => (None, None, None),
        };
        let leaves = || leaves.map(|leaves| Leaves(leaves).cell());
        (
            joined(self.sum.heaps(), " "),
            outcome_name(self.solution.outcome),
            self.nimber.clone().map(Exact),
            index,
            take.map(Exact),
            Extra(self.explanation.as_ref().map(|lines| lines.join("\n"))),
            Extra(self.sum.has_leaves().then(leaves)),
        )
    }
}
