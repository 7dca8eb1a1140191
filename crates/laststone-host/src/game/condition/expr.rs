//! Expressions over 64-bit integers. Truth is 1 or 0, and any number but 0 counts as true.

use num_integer::Integer;

use crate::game::series::is_prime;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(i64),
    Take,
    Heap,
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<[Self; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Copy)]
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

impl Expr {
    /// Half of the nodes are leaves, which this spares a call.
    #[inline(always)]
    pub fn value(&self, t: i64, n: i64) -> Result<i64, Fault> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Take => Ok(t),
            Self::Heap => Ok(n),
            Self::Unary(operator, of) => operator.apply(of, t, n),
            Self::Binary(operator, both) => operator.apply(both, t, n),
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            match node {
                Self::Unary(_, of) => waiting.push(of),
                Self::Binary(_, both) => waiting.extend(&**both),
                _ => {}
            }
            Some(node)
        })
    }

    /// Very roughly the nanoseconds of [`Expr::value`].
    pub fn steps(&self) -> u64 {
        let steps = |node: &Self| match node {
            Self::Binary(Binary::Gcd | Binary::IsPower | Binary::HasDigit, _) => 20,
            Self::Unary(Unary::IsPrime | Unary::DigitSum, _) => 20,
            _ => 2,
        };
        self.nodes().map(steps).sum()
    }
}

impl Unary {
    fn apply(self, of: &Expr, t: i64, n: i64) -> Result<i64, Fault> {
        let a = of.value(t, n)?;
        Ok(match self {
            Self::Negate => a.checked_neg().ok_or(Fault::Overflow)?,
            Self::Not => (a == 0).into(),
            Self::Complement => !a,
            Self::Abs => a.checked_abs().ok_or(Fault::Overflow)?,
            Self::Isqrt => a.checked_isqrt().ok_or(Fault::Negative)?,
            Self::Popcount => a.count_ones().into(),
            Self::DigitSum => digits(a).sum(),
            Self::IsPrime => u64::try_from(a).is_ok_and(is_prime).into(),
            Self::IsSquare => a
                .checked_isqrt()
                .is_some_and(|root| root * root == a)
                .into(),
        })
    }
}

impl Binary {
    fn apply(self, [left, right]: &[Expr; 2], t: i64, n: i64) -> Result<i64, Fault> {
        let a = left.value(t, n)?;
        match self {
            Self::Or if a != 0 => return Ok(1),
            Self::And if a == 0 => return Ok(0),
            _ => {}
        }
        let b = right.value(t, n)?;
        let value = match self {
            Self::Or | Self::And => Some((b != 0).into()),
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

/// In base 10, from the last.
fn digits(number: i64) -> impl Iterator<Item = i64> {
    std::iter::successors(Some(number), |rest| {
        Some(rest / 10).filter(|&rest| rest != 0)
    })
    .map(|rest| (rest % 10).abs())
}
