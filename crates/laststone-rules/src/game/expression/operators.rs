//! How each operator and function is written, and how tightly it binds.

use super::Binary::{self, *};
use super::Unary::{self, *};
use Operator::*;

// As in Python and Rust, bit operations bind more tightly than comparisons.
pub const CHOICE: u8 = 0;
pub const NOT: u8 = 3;
pub const COMPARISON: u8 = 4;
pub const BITS: u8 = 5;
pub const SUM: u8 = 9;
pub const PREFIX: u8 = 11;
/// That of a number, a name or a function.
pub const ATOM: u8 = 13;

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    One(Unary),
    Two(Binary),
}

/// The first spelling of each is the one that is printed.
const OPERATORS: [(Operator, u8, &[&str]); 33] = [
    (Two(Or), 1, &["||", "or"]),
    (Two(And), 2, &["&&", "and"]),
    (Two(Equal), COMPARISON, &["=="]),
    (Two(Unequal), COMPARISON, &["!=", "≠"]),
    (Two(Less), COMPARISON, &["<"]),
    (Two(AtMost), COMPARISON, &["<=", "≤"]),
    (Two(Greater), COMPARISON, &[">"]),
    (Two(AtLeast), COMPARISON, &[">=", "≥"]),
    (Two(BitOr), BITS, &["|"]),
    (Two(Xor), BITS + 1, &["^", "xor"]),
    (Two(BitAnd), BITS + 2, &["&"]),
    (Two(ShiftLeft), BITS + 3, &["<<"]),
    (Two(ShiftRight), BITS + 3, &[">>"]),
    (Two(Add), SUM, &["+"]),
    (Two(Subtract), SUM, &["-"]),
    (Two(Multiply), SUM + 1, &["*"]),
    (Two(Divide), SUM + 1, &["//", "/"]),
    (Two(Remainder), SUM + 1, &["%", "mod"]),
    (One(Negate), PREFIX, &["-"]),
    (One(Not), PREFIX, &["!"]),
    (One(Complement), PREFIX, &["~"]),
    (Two(Power), PREFIX + 1, &["**"]),
    (Two(Gcd), ATOM, &["gcd"]),
    (Two(Min), ATOM, &["min"]),
    (Two(Max), ATOM, &["max"]),
    (One(Abs), ATOM, &["abs"]),
    (One(Isqrt), ATOM, &["isqrt"]),
    (One(Popcount), ATOM, &["popcount"]),
    (One(DigitSum), ATOM, &["digit_sum"]),
    (Two(HasDigit), ATOM, &["has_digit"]),
    (One(IsPrime), ATOM, &["is_prime"]),
    (One(IsSquare), ATOM, &["is_square"]),
    (Two(IsPower), ATOM, &["is_power"]),
];

/// All that `token` can stand for.
pub fn meanings(token: &str) -> impl Iterator<Item = (Operator, u8)> {
    let spelt = OPERATORS.iter().filter(move |row| row.2.contains(&token));
    spelt.map(|row| (row.0, row.1))
}

pub fn sign(operator: Operator) -> (&'static str, u8) {
    let row = OPERATORS.iter().find(|row| row.0 == operator);
    row.map(|row| (row.2[0], row.1)).expect("each has a row")
}

pub fn functions() -> impl Iterator<Item = &'static str> {
    let rows = OPERATORS.iter().filter(|row| row.1 == ATOM);
    rows.map(|row| row.2[0])
}
