//! Runs a stage's code on many inputs at once, so that each operation is one loop over vectors.

use std::sync::Arc;

use either::Either;
use laststone_base::Cpu;
use laststone_rules::expression::Binary;
use num_traits::{PrimInt, WrappingShl, WrappingShr};

use crate::code::{CHUNK, Compiled, LANES, Operation, Place};
use crate::program::Op;

/// A whole float plus this has that number in its lowest bits, which is quicker than a cast.
const SHIFT: f64 = (3u64 << 51) as f64;

/// The integer in one lane.
pub trait Lane: PrimInt + WrappingShl + WrappingShr + Default + Into<i64> {
    /// Keeps the low bits.
    fn new(number: i64) -> Self;

    fn float(self) -> f64;

    #[inline(always)]
    fn get(self) -> i64 {
        self.into()
    }
}

impl Lane for i32 {
    #[inline(always)]
    fn new(number: i64) -> Self {
        number as Self
    }

    #[inline(always)]
    fn float(self) -> f64 {
        self.into()
    }
}

impl Lane for i64 {
    #[inline(always)]
    fn new(number: i64) -> Self {
        number
    }

    #[inline(always)]
    fn float(self) -> f64 {
        f64::from_bits(SHIFT.to_bits().wrapping_add_signed(self)) - SHIFT
    }
}

#[derive(Clone)]
pub struct Machine<L> {
    compiled: Arc<Compiled>,
    registers: Vec<[L; CHUNK]>,
    /// For each stage, the lane that its inner stages are working for.
    pub lanes: Vec<usize>,
    cpu: Cpu,
}

impl Compiled {
    /// With the narrowest lanes that hold its values.
    pub fn machine(self) -> Either<Machine<i32>, Machine<i64>> {
        match self.is_narrow {
            true => Either::Left(Machine::new(self)),
            false => Either::Right(Machine::new(self)),
        }
    }
}

impl<L: Lane> Machine<L> {
    fn new(compiled: Compiled) -> Self {
        let mut registers = vec![[L::default(); CHUNK]; compiled.chunks];
        for &(number, chunk) in &compiled.constants {
            registers[chunk] = [L::new(number); CHUNK];
        }
        Self {
            lanes: vec![0; compiled.stages.len()],
            compiled: Arc::new(compiled),
            registers,
            cpu: Cpu::best(),
        }
    }

    /// Every lane of every register.
    #[inline]
    pub fn values(&self) -> &[L] {
        self.registers.as_flattened()
    }

    #[inline]
    pub fn get(&self, place: Place) -> i64 {
        self.values()[place.offset + self.lanes[place.stage]].get()
    }

    #[inline]
    pub fn input(&mut self, stage: usize) -> &mut [L] {
        &mut self.registers.as_flattened_mut()[self.compiled.stages[stage].input..][..LANES]
    }

    /// Fills `len` lanes of the input from `lane` on, with `first` and then steps of 1 or -1.
    #[inline]
    pub fn count(&mut self, stage: usize, lane: usize, len: usize, first: i64, step: i64) {
        let lanes = self.input(stage)[lane..][..len].iter_mut();
        lanes.fold(first, |next, lane| {
            *lane = L::new(next);
            next.wrapping_add(step)
        });
    }

    /// The steps of [`Machine::run`].
    #[inline]
    pub fn steps(&self, stage: usize, len: usize) -> u64 {
        self.compiled.stages[stage].steps(len)
    }

    /// Runs `stage` on the first `len` lanes of its input.
    #[inline(never)]
    pub fn run(&mut self, stage: usize, len: usize) {
        let (code, lanes) = (&self.compiled.stages[stage], &self.lanes);
        let registers = &mut self.registers[..];
        self.cpu.run(
            #[inline(always)]
            move || {
                for &(place, chunk) in &code.imports {
                    let value = registers.as_flattened()[place.offset + lanes[place.stage]];
                    registers[chunk] = [value; CHUNK];
                }
                for operation in &code.operations {
                    apply(operation, registers, len);
                }
            },
        );
    }
}

#[inline(always)]
fn apply<L: Lane>(operation: &Operation, registers: &mut [[L; CHUNK]], len: usize) {
    use Binary::*;
    let (result, operands) = (operation.result, operation.operands);
    macro_rules! each {
        (|$($name:ident: $at:literal),*| $value:expr) => {
            for chunk in 0..len.div_ceil(CHUNK) {
                $(let $name = registers[operands[$at].chunk + (chunk & operands[$at].mask)];)*
                let mut values = [L::default(); CHUNK];
                for lane in 0..CHUNK {
                    $(let $name = $name[lane];)*
                    values[lane] = $value;
                }
                registers[result + chunk] = values;
            }
        };
        (|$a:ident, $b:ident| $value:expr) => {
            each!(|$a: 0, $b: 1| $value)
        };
    }
    let whole = |float: f64| {
        let bits = (float.floor() + SHIFT).to_bits();
        L::new(bits.wrapping_sub(SHIFT.to_bits()) as i64)
    };
    let truth = |holds: bool| L::new(holds.into());
    let last_bit = L::new(8 * size_of::<L>() as i64 - 1);
    match operation.op {
        Op::Spread(_) => each!(|a: 0| a),
        Op::Select => each!(|test: 0, a: 1, b: 2| if test == L::default() { b } else { a }),
        Op::Binary(Add) | Op::Wrapping(Add) => each!(|a, b| L::new(a.get().wrapping_add(b.get()))),
        Op::Binary(Subtract) | Op::Wrapping(Subtract) => {
            each!(|a, b| L::new(a.get().wrapping_sub(b.get())))
        }
        Op::Binary(Multiply) | Op::Wrapping(Multiply) => {
            each!(|a, b| L::new(a.get().wrapping_mul(b.get())))
        }
        Op::Binary(Min) => each!(|a, b| if a < b { a } else { b }),
        Op::Binary(Max) => each!(|a, b| if a < b { b } else { a }),
        Op::Binary(Equal) => each!(|a, b| truth(a == b)),
        Op::Binary(Unequal) => each!(|a, b| truth(a != b)),
        Op::Binary(Less) => each!(|a, b| truth(a < b)),
        Op::Binary(AtMost) => each!(|a, b| truth(a <= b)),
        Op::Binary(BitAnd) => each!(|a, b| a & b),
        Op::Binary(BitOr) => each!(|a, b| a | b),
        Op::Binary(Xor) => each!(|a, b| a ^ b),
        Op::Binary(ShiftLeft) => each!(|a, b| a.wrapping_shl(b.get() as u32)),
        Op::Binary(ShiftRight) => each!(|a, b| a.wrapping_shr(b.min(last_bit).get() as u32)),
        Op::Reciprocal(factor, shift) => {
            let high = |a: L| ((u64::from(a.get() as u32) * u64::from(factor)) >> 32) as u32;
            each!(|a: 0| L::new((high(a) >> (shift % 32)).into()))
        }
        // At these sizes no quotient or root rounds up to a whole number.
        Op::FloatDivide => each!(|a, b| whole(a.float() / b.float())),
        Op::FloatRoot => each!(|a: 0| whole(a.float().sqrt())),
        Op::CountOnes => each!(|a: 0| L::new(a.count_ones().into())),
        _ => apply_singly(operation, registers, len),
    }
}

/// The operations that vectors do not have.
#[inline(never)]
fn apply_singly<L: Lane>(operation: &Operation, registers: &mut [[L; CHUNK]], len: usize) {
    let (values, [a, b, _]) = (registers.as_flattened_mut(), operation.operands);
    for lane in 0..len {
        let [a, b] = [a, b].map(|own| values[own.chunk * CHUNK + (lane & own.mask)].get());
        values[operation.result * CHUNK + lane] = L::new(match operation.op {
            Op::Binary(operator) => operator.apply(a, b).unwrap_or(0),
            Op::Unary(operator) => operator.apply(a).unwrap_or(0),
            Op::Fails(operator) => operator.apply(a, b).is_err().into(),
            Op::In(series) => (a > 0 && series.contains(a as u64)).into(),
            _ => unreachable!("constants and inputs are not run, and the rest have vectors"),
        });
    }
}
