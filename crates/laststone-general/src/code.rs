//! Gives a program's nodes their registers, and puts each stage's operations in a list.

use laststone_rules::expression::interval::Interval;
use laststone_rules::expression::{Binary, Unary};

use crate::program::{Id, Node, Op, Program, Value};

/// The most inputs of a stage at once. Its registers then stay in the nearest cache.
pub const LANES: usize = 256;
/// The lanes that each operation takes together.
pub const CHUNK: usize = 16;
/// The chunks of a register. One is spare, so that the registers fall in different cache sets.
const REGISTER: usize = LANES / CHUNK + 1;

/// Where a value can be read.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// The first lane of its register.
    pub offset: usize,
    /// The stage whose present lane picks the value.
    pub stage: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Operand {
    pub chunk: usize,
    /// All ones, or 0 if one chunk serves all the lanes.
    pub mask: usize,
}

#[derive(Clone)]
pub struct Operation {
    pub op: Op,
    pub result: usize,
    pub operands: [Operand; 3],
}

/// What one stage runs.
#[derive(Clone, Default)]
pub struct Code {
    pub input: usize,
    /// Values of outer stages, and the chunk that is filled with each.
    pub imports: Vec<(Place, usize)>,
    pub operations: Vec<Operation>,
    /// The steps that each chunk of lanes costs.
    weight: u64,
}

/// A whole program, ready for a machine.
#[derive(Clone, Default)]
pub struct Compiled {
    pub stages: Vec<Code>,
    pub constants: Vec<(i64, usize)>,
    pub chunks: usize,
    /// Whether 32 bits hold all its values.
    pub is_narrow: bool,
}

impl Code {
    pub fn steps(&self, lanes: usize) -> u64 {
        let overhead = 10 + self.operations.len() + self.imports.len();
        overhead as u64 + self.weight * lanes.div_ceil(CHUNK) as u64
    }
}

impl Program {
    /// Gives `value` a register that can be read after its stage has run.
    pub fn keep(&mut self, value: Value) -> Place {
        let Node { stage, kept, .. } = self.nodes[value.id];
        let chunk = kept.unwrap_or_else(|| self.allocate(if stage == 0 { 1 } else { REGISTER }));
        self.nodes[value.id].kept = Some(chunk);
        let offset = chunk * CHUNK;
        Place { offset, stage }
    }

    fn allocate(&mut self, chunks: usize) -> usize {
        self.chunks += chunks;
        self.chunks - chunks
    }

    /// For each node, the last that reads it. It keeps the inputs, and what an inner stage reads.
    fn last_uses(&mut self) -> Vec<Option<Id>> {
        let mut last_use = vec![None; self.nodes.len()];
        for id in (0..self.nodes.len()).rev() {
            let node = self.nodes[id];
            if matches!(node.op, Op::Input(_)) {
                self.keep(Value::sure(id));
            }
            if last_use[id].or(self.nodes[id].kept).is_some() {
                for argument in node.arguments {
                    last_use[argument].get_or_insert(id);
                    if self.nodes[argument].stage != node.stage {
                        self.keep(Value::sure(argument));
                    }
                }
            }
        }
        last_use
    }

    pub fn compile(mut self) -> Compiled {
        let (last_use, nodes) = (self.last_uses(), std::mem::take(&mut self.nodes));
        let (mut stages, mut constants) = (vec![Code::default(); self.stages], Vec::new());
        // The stages take turns, so each has registers of its own for passing values.
        let mut free = vec![Vec::new(); self.stages];
        let (mut chunks, mut is_narrow) = (Vec::from_iter(nodes.iter().map(|it| it.kept)), true);
        for (id, node) in nodes.iter().enumerate() {
            if last_use[id].or(node.kept).is_none() {
                continue;
            }
            is_narrow &= node.interval.is_none_or(|own| Interval::NARROW.holds(own));
            let (code, free) = (&mut stages[node.stage], &mut free[node.stage]);
            let operands = node.arguments.map(|argument| {
                let Node { stage, kept, .. } = nodes[argument];
                let (mut chunk, mut mask) = (chunks[argument].unwrap_or(0), 0);
                if stage > 0 && stage == node.stage {
                    let is_done = last_use[argument] == Some(id) && kept.is_none();
                    free.extend(Some(chunk).filter(|_| is_done && !free.contains(&chunk)));
                    mask = usize::MAX;
                } else if stage > 0 {
                    let offset = chunk * CHUNK;
                    let known = code.imports.iter().find(|import| import.0.offset == offset);
                    chunk = known.map(|import| import.1).unwrap_or_else(|| {
                        code.imports.push((Place { offset, stage }, self.chunks));
                        self.allocate(1)
                    });
                }
                Operand { chunk, mask }
            });
            let result = chunks[id].or_else(|| free.pop());
            let result = *chunks[id].insert(result.unwrap_or_else(|| self.allocate(REGISTER)));
            match node.op {
                Op::Constant(number) => constants.push((number, result)),
                Op::Input(_) => code.input = result * CHUNK,
                op => {
                    code.weight += weight(op);
                    code.operations.push(Operation {
                        op,
                        result,
                        operands,
                    });
                }
            }
        }
        Compiled {
            stages,
            constants,
            chunks: self.chunks,
            is_narrow,
        }
    }
}

/// Roughly the nanoseconds of `op` for one chunk.
fn weight(op: Op) -> u64 {
    use Binary::*;
    match op {
        Op::Binary(Gcd | IsPower | HasDigit) | Op::In(_) => 300,
        Op::Unary(Unary::IsPrime | Unary::DigitSum) => 300,
        Op::Binary(Divide | Remainder | Power) | Op::Unary(_) | Op::Fails(_) => 60,
        Op::FloatDivide | Op::FloatRoot => 6,
        Op::Reciprocal(..) | Op::CountOnes => 2,
        _ => 1,
    }
}
