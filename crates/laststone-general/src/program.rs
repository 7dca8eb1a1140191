//! Expressions as one graph of simple operations, in which nothing is computed twice.
//!
//! Each node knows its interval, which folds tests away and picks the cheapest way to divide. It
//! belongs to the outermost *stage* that has its inputs: the positions, or the loop over one
//! unknown. No operation can fail. Where an expression may, a second node tells when.

use laststone_rules::Series;
use laststone_rules::expression::interval::{Interval, Risk};
use laststone_rules::expression::{Binary, Expr, Unary};
use rustc_hash::FxHashMap;

/// A node's place in the program. Its arguments come before it.
pub type Id = usize;

/// The numbers that a float holds with bits to spare.
const FLOATS: Interval = Interval::new(-1 << 50, 1 << 50);
const UNSIGNED: Interval = Interval::new(0, i32::MAX as i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Constant(i64),
    /// The one input of a stage.
    Input(usize),
    /// Repeats a value of an outer stage in every lane of this one.
    Spread(usize),
    Select,
    Binary(Binary),
    /// Right only in its low bits, which is enough for what ends as a small number.
    Wrapping(Binary),
    Unary(Unary),
    In(Series),
    Fails(Binary),
    /// Divides by a constant: multiplies by the first number, and shifts by the second.
    Reciprocal(u32, u32),
    FloatDivide,
    FloatRoot,
    CountOnes,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub op: Op,
    /// Those that it does not use are 0.
    pub arguments: [Id; 3],
    /// `None` if only its low bits are right.
    pub interval: Option<Interval>,
    /// Constants have stage 0, and a stage has a higher number than those around it.
    pub stage: usize,
    /// The first chunk of its register, if it is read after its stage has run.
    pub kept: Option<usize>,
}

/// A node, and another that is not 0 where the first has no value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Value {
    pub id: Id,
    fault: Id,
}

#[derive(Default)]
pub struct Program {
    pub nodes: Vec<Node>,
    ids: FxHashMap<(Op, [Id; 3]), Id>,
    pub stages: usize,
    /// Of all the registers so far.
    pub chunks: usize,
}

impl Value {
    pub const ZERO: Self = Self::sure(0);
    pub const ONE: Self = Self::sure(1);

    pub const fn sure(id: Id) -> Self {
        Self { id, fault: 0 }
    }

    pub const fn fault(self) -> Self {
        Self::sure(self.fault)
    }
}

impl Program {
    pub fn new() -> Self {
        let mut program = Self::default();
        program.stages += 1;
        program.constant(0);
        program.constant(1);
        program
    }

    pub fn interval(&self, value: Value) -> Interval {
        self.nodes[value.id].interval.unwrap_or(Interval::ALL)
    }

    pub fn constant(&mut self, number: i64) -> Value {
        self.node(Op::Constant(number), &[], Some(Interval::point(number)))
    }

    /// A new stage, and its input.
    pub fn stage(&mut self, input: Interval) -> (usize, Value) {
        let stage = self.stages;
        self.stages += 1;
        (stage, self.node(Op::Input(stage), &[], Some(input)))
    }

    /// `value` as a node of `stage`.
    pub fn spread(&mut self, value: Value, stage: usize) -> Value {
        match self.nodes[value.id].stage == stage {
            true => value,
            false => self.node(Op::Spread(stage), &[value], self.nodes[value.id].interval),
        }
    }

    fn node(&mut self, op: Op, of: &[Value], interval: Option<Interval>) -> Value {
        let arguments = std::array::from_fn(|at| of.get(at).map_or(0, |value| value.id));
        let stage = match (op, interval.and_then(Interval::only)) {
            (Op::Input(stage) | Op::Spread(stage), _) => stage,
            (Op::Constant(_), _) => 0,
            (_, Some(only)) => return self.constant(only),
            _ => of
                .iter()
                .fold(0, |most, it| self.nodes[it.id].stage.max(most)),
        };
        Value::sure(*self.ids.entry((op, arguments)).or_insert_with(|| {
            self.nodes.push(Node {
                op,
                arguments,
                interval,
                stage,
                kept: None,
            });
            self.nodes.len() - 1
        }))
    }

    /// `value`, which also has none where one of `faults` is not 0.
    fn failing(&mut self, value: Value, faults: &[Value]) -> Value {
        let or = |any, &own: &Value| self.or(any, own);
        let fault = faults.iter().fold(value.fault(), or).id;
        Value { fault, ..value }
    }

    pub fn select(&mut self, test: Value, then: Value, otherwise: Value) -> Value {
        let mut choose = |a: Value, b: Value| match self.interval(test).truth() {
            Some(truth) => Value::sure(if truth { a.id } else { b.id }),
            None if a.id == b.id => Value::sure(a.id),
            None if [a.id, b.id] == [1, 0] && self.interval(test) == Interval::TRUTH => {
                Value::sure(test.id)
            }
            None => {
                let both = self.nodes[a.id].interval.zip(self.nodes[b.id].interval);
                self.node(Op::Select, &[test, a, b], both.map(|(a, b)| a.hull(b)))
            }
        };
        let value = choose(then, otherwise);
        let fault = choose(then.fault(), otherwise.fault());
        match (test.fault, fault.id) {
            (0, fault) | (fault, 0) => Value { fault, ..value },
            _ => self.failing(value, &[test.fault(), fault]),
        }
    }

    pub fn and(&mut self, a: Value, b: Value) -> Value {
        self.select(a, b, Value::ZERO)
    }

    pub fn or(&mut self, a: Value, b: Value) -> Value {
        match b {
            Value::ZERO => a,
            _ => self.select(a, Value::ONE, b),
        }
    }

    /// For sums and products whose end result is known to be small, whatever the steps to it.
    pub fn wrapping(&mut self, operator: Binary, a: Value, b: Value) -> Value {
        let (interval, risk) = Interval::binary(operator, self.interval(a), self.interval(b));
        let is_constant = self.nodes[a.id].stage + self.nodes[b.id].stage == 0;
        let value = match risk == Risk::None && (is_constant || Interval::NARROW.holds(interval)) {
            true => self.binary(operator, a, b),
            false if is_constant => {
                let [a, b] = [a, b].map(|own| self.interval(own).low);
                self.constant(match operator {
                    Binary::Add => a.wrapping_add(b),
                    Binary::Subtract => a.wrapping_sub(b),
                    _ => a.wrapping_mul(b),
                })
            }
            false if b.id == usize::from(operator == Binary::Multiply) => a,
            false => self.node(Op::Wrapping(operator), &[a, b], None),
        };
        self.failing(value, &[a.fault(), b.fault()])
    }

    pub fn binary(&mut self, operator: Binary, a: Value, b: Value) -> Value {
        use Binary::*;
        let (left, right) = (self.interval(a), self.interval(b));
        let (interval, risk) = Interval::binary(operator, left, right);
        let value = match (operator, left.only(), right.only()) {
            (Greater, ..) => return self.binary(Less, b, a),
            (AtLeast, ..) => return self.binary(AtMost, b, a),
            (And | Or, ..) => {
                let b = self.binary(Unequal, b, Value::ZERO);
                return match operator {
                    And => self.and(a, b),
                    _ => self.select(a, Value::ONE, b),
                };
            }
            (Subtract, ..) if a.id == b.id => Value::ZERO,
            (Add | Subtract, _, Some(0)) | (Multiply | Divide, _, Some(1)) => a,
            (Add, Some(0), _) | (Multiply, Some(1), _) => b,
            (Unequal, _, Some(0)) if left == Interval::TRUTH => a,
            (Min | Max, ..) if left.high <= right.low => [a, b][usize::from(operator == Max)],
            (Min | Max, ..) if right.high <= left.low => [b, a][usize::from(operator == Max)],
            (Remainder, ..) if left.low >= 0 && left.high < right.low => a,
            (Power, Some(2), _) => self.binary(ShiftLeft, Value::ONE, b),
            (Power, _, Some(2)) => self.binary(Multiply, a, a),
            (Divide | Remainder, ..) => self.divide(operator, a, b, interval),
            _ => self.node(Op::Binary(operator), &[a, b], Some(interval)),
        };
        let fault = match operator {
            _ if risk == Risk::None => Value::ZERO,
            Divide | Remainder if left.low > i64::MIN => {
                self.binary(Equal, Value::sure(b.id), Value::ZERO)
            }
            _ if left.only().and(right.only()).is_some() => Value::ONE,
            _ => self.node(Op::Fails(operator), &[a, b], Some(Interval::TRUTH)),
        };
        self.failing(Value::sure(value.id), &[a.fault(), b.fault(), fault])
    }

    fn divide(&mut self, operator: Binary, a: Value, b: Value, interval: Interval) -> Value {
        use Binary::*;
        let (dividend, divisor) = (self.interval(a), self.interval(b));
        let constant = divisor.only().filter(|&it| it > 0).map(|it| it as u64);
        let Node { op, arguments, .. } = self.nodes[a.id];
        let op = match (operator, constant, op) {
            _ if dividend.only().and(divisor.only()).is_some() => {
                return self.constant(interval.low);
            }
            (Divide, Some(only), _) if only.is_power_of_two() => {
                return self.with(ShiftRight, a, only.ilog2().into());
            }
            (_, Some(only), _) if only.is_power_of_two() => {
                return self.with(BitAnd, a, only as i64 - 1);
            }
            // The remainders of the parts are small, where their product is not.
            (Remainder, Some(..0x8000), Op::Binary(inner @ (Add | Subtract | Multiply)))
                if !Interval::NARROW.holds(dividend) =>
            {
                let [x, y] = [0, 1].map(|at| self.binary(Remainder, Value::sure(arguments[at]), b));
                let small = self.binary(inner, x, y);
                return self.binary(Remainder, small, b);
            }
            _ if !FLOATS.holds(dividend.hull(divisor)) => Op::Binary(operator),
            (Remainder, ..) => {
                let quotient = self.binary(Divide, a, b);
                let multiple = self.node(Op::Wrapping(Multiply), &[quotient, b], None);
                return self.node(Op::Binary(Subtract), &[a, multiple], Some(interval));
            }
            (_, Some(only), _) if UNSIGNED.holds(dividend.hull(divisor)) => {
                let shift = 32 + only.ilog2();
                Op::Reciprocal(((1 << shift) / only + 1) as u32, shift)
            }
            _ => Op::FloatDivide,
        };
        self.node(op, &[a, b], Some(interval))
    }

    fn unary(&mut self, operator: Unary, a: Value) -> Value {
        use Binary::*;
        let of = self.interval(a);
        let (interval, _) = Interval::unary(operator, of);
        let op = match operator {
            Unary::Not => return self.binary(Equal, a, Value::ZERO),
            Unary::Negate => return self.binary(Subtract, Value::ZERO, a),
            Unary::Complement => return self.with(Xor, a, -1),
            Unary::Abs => {
                let negated = self.unary(Unary::Negate, a);
                let larger = self.binary(Max, a, negated);
                return self.with(Max, larger, 0);
            }
            Unary::IsSquare => {
                let natural = self.with(Max, a, 0);
                let root = self.unary(Unary::Isqrt, natural);
                let square = self.binary(Multiply, root, root);
                return self.binary(Equal, square, a);
            }
            // Each carry to the next digit takes 9 from the sum.
            Unary::DigitSum if UNSIGNED.holds(of) => {
                let carries = (1..10).fold(Value::ZERO, |sum, digit| {
                    let tens = self.with(Divide, a, 10i64.pow(digit));
                    self.binary(Add, sum, tens)
                });
                let nines = self.with(Multiply, carries, 9);
                let sum = self.node(Op::Binary(Subtract), &[a, nines], Some(interval));
                return self.failing(sum, &[a.fault()]);
            }
            Unary::Isqrt if FLOATS.holds(of) => Op::FloatRoot,
            Unary::Popcount if of.low >= 0 => Op::CountOnes,
            _ => Op::Unary(operator),
        };
        let fault = match operator {
            Unary::Isqrt => self.with(Less, Value::sure(a.id), 0),
            _ => Value::ZERO,
        };
        let value = self.node(op, &[a], Some(interval));
        self.failing(value, &[a.fault(), fault])
    }

    /// [`Program::binary`] with a constant on the right.
    pub fn with(&mut self, operator: Binary, a: Value, b: i64) -> Value {
        let b = self.constant(b);
        self.binary(operator, a, b)
    }

    pub fn lower(&mut self, expr: &Expr, variables: &[Value]) -> Value {
        let mut lower = |expr| self.lower(expr, variables);
        match expr {
            Expr::Number(number) => self.constant(*number),
            Expr::Variable(place) => variables[*place],
            Expr::Unary(operator, a) => {
                let a = lower(a);
                self.unary(*operator, a)
            }
            Expr::Binary(operator, both) => {
                let [a, b] = both.each_ref().map(lower);
                self.binary(*operator, a, b)
            }
            Expr::If(all) => {
                let [test, then, otherwise] = all.each_ref().map(lower);
                self.select(test, then, otherwise)
            }
            Expr::In(a, series) => {
                let a = lower(a);
                let test = Expr::In(Box::new(Expr::Variable(0)), *series);
                let (interval, _) = Interval::of(&test, &[self.interval(a)]);
                let value = self.node(Op::In(*series), &[a], Some(interval));
                self.failing(value, &[a.fault()])
            }
        }
    }
}
