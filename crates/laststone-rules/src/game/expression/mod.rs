//! Expressions over 64-bit integers. Truth is 1 or 0, and any number but 0 counts as true.

mod divisors;
mod exact;
mod fold;
pub mod interval;
mod narrow;
mod operators;
mod parse;
mod print;
mod range;
mod rounding;
pub(crate) mod tokens;
mod trend;

use laststone_base::primes::is_prime;
use num_integer::Integer;

pub use self::narrow::{Narrowing, Runs};
pub use self::parse::Parser;
pub(crate) use self::parse::at_most;
use crate::Series;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(i64),
    /// A position's numbers come first, and then a move's unknowns.
    Variable(usize),
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<[Self; 2]>),
    /// `c ? x : y`.
    If(Box<[Self; 3]>),
    /// Whether it is a member of an infinite set.
    In(Box<Self>, Series),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Not,
    Complement,
    Abs,
    Isqrt,
    Popcount,
    DigitSum,
    IsPrime,
    IsSquare,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    BitOr,
    Xor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Gcd,
    Min,
    Max,
    IsPower,
    HasDigit,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Overflow,
    DivisionByZero,
    Negative,
}

impl Fault {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Overflow => "overflows 64 bits",
            Self::DivisionByZero => "divides by zero",
            Self::Negative => "has a negative number as an exponent, as a shift, or under a root",
        }
    }
}

impl From<i64> for Expr {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<&Self> for Expr {
    fn from(expr: &Self) -> Self {
        expr.clone()
    }
}

impl Expr {
    pub fn unary(operator: Unary, of: Self) -> Self {
        Self::Unary(operator, Box::new(of))
    }

    pub fn binary(operator: Binary, left: impl Into<Self>, right: impl Into<Self>) -> Self {
        Self::Binary(operator, Box::new([left.into(), right.into()]))
    }

    pub fn as_binary(&self) -> Option<(Binary, &Self, &Self)> {
        match self {
            Self::Binary(operator, both) => Some((*operator, &both[0], &both[1])),
            _ => None,
        }
    }

    pub fn negated_if(self, is_negated: bool) -> Self {
        match is_negated {
            true => Self::unary(Unary::Not, self),
            false => self,
        }
    }

    /// All of `operands` joined by `operator`, in a balanced tree, so that a long list is not deep.
    pub fn join(operator: Binary, operands: impl IntoIterator<Item = Self>) -> Option<Self> {
        let join = |left, right| Self::binary(operator, left, right);
        itertools::Itertools::tree_reduce(operands.into_iter(), join)
    }

    pub fn all(tests: impl IntoIterator<Item = Self>) -> Self {
        Self::join(Binary::And, tests).unwrap_or(Self::Number(1))
    }

    pub fn any(tests: impl IntoIterator<Item = Self>) -> Self {
        Self::join(Binary::Or, tests).unwrap_or(Self::Number(0))
    }

    /// [`Expr::value`] with no call for a number or a variable, as half of the nodes are.
    #[inline(always)]
    pub fn value(&self, variables: &[i64]) -> Result<i64, Fault> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Variable(place) => Ok(variables[*place]),
            _ => self.compound_value(variables),
        }
    }

    fn compound_value(&self, variables: &[i64]) -> Result<i64, Fault> {
        match self {
            Self::Binary(operator, both) => match (operator, both[0].value(variables)?) {
                (Binary::And, 0) => Ok(0),
                (Binary::Or, left) if left != 0 => Ok(1),
                (_, left) => operator.apply(left, both[1].value(variables)?),
            },
            Self::Unary(operator, of) => operator.apply(of.value(variables)?),
            Self::If(all) => all[if all[0].holds(variables)? { 1 } else { 2 }].value(variables),
            Self::In(of, series) => Ok(is_member(of.value(variables)?, *series).into()),
            Self::Number(_) | Self::Variable(_) => self.value(variables),
        }
    }

    #[inline]
    pub fn holds(&self, variables: &[i64]) -> Result<bool, Fault> {
        self.value(variables).map(|value| value != 0)
    }

    /// Its value, if it has one and no variable.
    pub fn constant(&self) -> Option<i64> {
        self.last_variable()
            .map_or_else(|| self.value(&[]).ok(), |_| None)
    }

    /// The same with these `values` in place of its variables.
    pub fn with(&self, values: &[Self]) -> Self {
        let with = |expr: &Self| expr.with(values);
        match self {
            Self::Number(_) => self.clone(),
            Self::Variable(place) => values[*place].clone(),
            Self::Unary(operator, of) => Self::unary(*operator, with(of)),
            Self::Binary(operator, both) => Self::binary(*operator, with(&both[0]), with(&both[1])),
            Self::If(all) => Self::If(Box::new(all.each_ref().map(with))),
            Self::In(of, series) => Self::In(Box::new(with(of)), *series),
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            match node {
                Self::Unary(_, of) | Self::In(of, _) => waiting.push(of),
                Self::Binary(_, both) => waiting.extend(&**both),
                Self::If(all) => waiting.extend(&**all),
                Self::Number(_) | Self::Variable(_) => {}
            }
            Some(node)
        })
    }

    pub fn uses(&self, variable: usize) -> bool {
        self.nodes().any(|node| *node == Self::Variable(variable))
    }

    pub fn last_variable(&self) -> Option<usize> {
        let place = |node: &Self| match node {
            Self::Variable(place) => Some(*place),
            _ => None,
        };
        self.nodes().filter_map(place).max()
    }

    /// The parts that `&&` joins, in order.
    pub fn conjuncts(self) -> Vec<Self> {
        match self {
            Self::Binary(Binary::And, both) => (*both).map(Self::conjuncts).concat(),
            only => vec![only],
        }
    }

    /// The infinite set, if this tests whether `variable` is a member of one.
    pub fn series_of(&self, variable: usize) -> Option<Series> {
        let (of, series) = match self {
            Self::In(of, series) => (&**of, *series),
            Self::Unary(Unary::IsPrime, of) => (&**of, Series::PRIMES),
            Self::Unary(Unary::IsSquare, of) => (&**of, Series::SQUARES),
            Self::Binary(Binary::IsPower, both) => match &**both {
                [of, Self::Number(base @ 2..)] => (of, Series::powers_of(*base as u64)?),
                _ => return None,
            },
            _ => return None,
        };
        (*of == Self::Variable(variable)).then_some(series)
    }

    /// Very roughly the nanoseconds of [`Expr::value`].
    pub fn steps(&self) -> u64 {
        let steps = |node: &Self| match node {
            Self::Binary(Binary::Gcd | Binary::IsPower | Binary::HasDigit, _) => 20,
            Self::Unary(Unary::IsPrime | Unary::DigitSum, _) | Self::In(..) => 20,
            _ => 2,
        };
        self.nodes().map(steps).sum()
    }
}

impl Unary {
    #[inline(always)]
    pub fn apply(self, a: i64) -> Result<i64, Fault> {
        Ok(match self {
            Self::Negate => a.checked_neg().ok_or(Fault::Overflow)?,
            Self::Not => (a == 0).into(),
            Self::Complement => !a,
            Self::Abs => a.checked_abs().ok_or(Fault::Overflow)?,
            Self::Isqrt => a.checked_isqrt().ok_or(Fault::Negative)?,
            Self::Popcount => a.count_ones().into(),
            Self::DigitSum => digits(a).sum(),
            Self::IsPrime => u64::try_from(a).is_ok_and(is_prime).into(),
            Self::IsSquare => (a >= 0 && a.isqrt().pow(2) == a).into(),
        })
    }
}

impl Binary {
    pub fn compares(self) -> bool {
        use Binary::*;
        matches!(self, Equal | Unequal | Less | AtMost | Greater | AtLeast)
    }

    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Result<i64, Fault> {
        let value = match self {
            Self::Or => Some((a | b != 0).into()),
            Self::And => Some(((a != 0) & (b != 0)).into()),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Greater => Some((a > b).into()),
            Self::AtLeast => Some((a >= b).into()),
            Self::BitOr => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::BitAnd => Some(a & b),
            Self::ShiftLeft | Self::ShiftRight | Self::Power if b < 0 => Err(Fault::Negative)?,
            Self::ShiftLeft => (i128::from(a) << b.min(64)).try_into().ok(),
            Self::ShiftRight => Some(a >> b.min(63)),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide | Self::Remainder if b == 0 => Err(Fault::DivisionByZero)?,
            Self::Divide if b == -1 => a.checked_neg(),
            Self::Remainder if b == -1 => Some(0),
            Self::Divide => Some(Integer::div_floor(&a, &b)),
            Self::Remainder => Some(a.mod_floor(&b)),
            // Only 0, 1 and -1 have a power above the 63rd, and for those its parity decides.
            Self::Power => a.checked_pow(b.min(64 + b % 2) as u32),
            Self::Gcd => a.unsigned_abs().gcd(&b.unsigned_abs()).try_into().ok(),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::IsPower => {
                let is_power = a.checked_ilog(b).is_some_and(|log| b.pow(log) == a);
                Some((is_power || a == 1).into())
            }
            Self::HasDigit => Some(digits(a).any(|digit| digit == b).into()),
        };
        value.ok_or(Fault::Overflow)
    }
}

fn is_member(number: i64, series: Series) -> bool {
    number > 0 && series.contains(number as u64)
}

/// The decimal digits, from the last.
fn digits(number: i64) -> impl Iterator<Item = i64> {
    let next = |rest: &i64| Some(rest / 10).filter(|&rest| rest != 0);
    std::iter::successors(Some(number), next).map(|rest| (rest % 10).abs())
}
