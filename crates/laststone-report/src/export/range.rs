//! The least and the greatest value that an expression can have. C and Rust need no checks for
//! overflow, since their code covers only the numbers for which every value fits.

use laststone_base::Error;
use laststone_rules::expression::{Binary, Expr, Unary};

/// The largest number that signed code is given.
pub const CEILING: u64 = 9_000_000_000_000_000_000;

/// An end that is out of all reach stays at the end of its type.
#[derive(Clone, Copy)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    pub fn new(low: i128, high: i128) -> Self {
        let high = high.max(low);
        Self { low, high }
    }

    /// Those of the `width` numbers of a position, which go up to `last` or have no end.
    pub fn of_position(width: usize, last: Option<u64>) -> Vec<Self> {
        vec![Self::new(0, last.map_or(i128::MAX, i128::from)); width]
    }

    pub fn of(expr: &Expr, variables: &[Self]) -> Self {
        let of = |expr| Self::of(expr, variables);
        match expr {
            Expr::Number(number) => Self::new((*number).into(), (*number).into()),
            Expr::Variable(place) => variables[*place],
            Expr::Unary(operator, a) => of(a).unary(*operator),
            Expr::Binary(operator, both) => of(&both[0]).binary(*operator, of(&both[1])),
            Expr::If(all) => {
                let (a, b) = (of(&all[1]), of(&all[2]));
                Self::new(a.low.min(b.low), a.high.max(b.high))
            }
            Expr::In(..) => Self::new(0, 1),
        }
    }

    fn size(self) -> i128 {
        self.high.max(self.low.saturating_neg())
    }

    /// The numbers up to `size`, with either sign if `is_signed`.
    fn within(size: i128, is_signed: bool) -> Self {
        Self::new(if is_signed { -size } else { 0 }, size)
    }

    fn unary(self, operator: Unary) -> Self {
        match operator {
            Unary::Negate => Self::new(self.high.saturating_neg(), self.low.saturating_neg()),
            Unary::Complement => Self::new(!self.high, !self.low),
            Unary::Abs => Self::new(0, self.size()),
            Unary::Isqrt if self.high < i128::MAX => Self::new(0, self.size().isqrt()),
            // No number has more ones or a larger sum of digits than itself.
            Unary::Isqrt | Unary::DigitSum => Self::new(0, self.size()),
            Unary::Popcount if self.low >= 0 => Self::new(0, self.high),
            Unary::Popcount => Self::new(0, self.high.max(64)),
            Unary::Not | Unary::IsPrime | Unary::IsSquare => Self::new(0, 1),
        }
    }

    fn binary(self, operator: Binary, other: Self) -> Self {
        use Binary::*;
        let corners = |other: Self, apply: fn(i128, i128) -> i128| {
            let ends = [self.low, self.high].map(|a| [other.low, other.high].map(|b| apply(a, b)));
            let mut ends = ends.concat();
            ends.sort();
            Self::new(ends[0], ends[3])
        };
        let raised = |base: i128| base.saturating_pow(other.high.clamp(0, 127) as u32).max(1);
        let (is_signed, larger) = (self.low < 0, self.size().max(other.size()));
        match operator {
            Add => corners(other, i128::saturating_add),
            Subtract => corners(other, i128::saturating_sub),
            Multiply => corners(other, i128::saturating_mul),
            Min => corners(other, i128::min),
            Max => corners(other, i128::max),
            Divide if other.low >= 0 && self.size() < i128::MAX => {
                corners(Self::new(other.low.max(1), other.high), i128::div_euclid)
            }
            Divide => Self::within(self.size(), is_signed || other.low < 0),
            Remainder if other.low.min(self.low) >= 0 => {
                Self::new(0, self.high.min(other.high - 1))
            }
            Remainder if other.low >= 0 => Self::new(0, other.high - 1),
            Remainder => Self::within(other.size(), true),
            Power => Self::within(raised(self.size()), is_signed),
            ShiftLeft => Self::within(self.size().saturating_mul(raised(2)), is_signed),
            ShiftRight => Self::within(self.size(), is_signed),
            Gcd => Self::new(0, larger),
            BitAnd if !is_signed => Self::new(0, self.high),
            BitAnd | BitOr | Xor => {
                let ones = i128::MAX >> (larger.leading_zeros() - 1);
                Self::new(if is_signed || other.low < 0 { !ones } else { 0 }, ones)
            }
            Or | And | Equal | Unequal | Less | AtMost | Greater | AtLeast | IsPower | HasDigit => {
                Self::new(0, 1)
            }
        }
    }
}

/// Whether every part of `expr` fits a signed number of 64 bits.
pub fn fits(expr: &Expr, variables: &[Range]) -> bool {
    let mut ranges = expr.nodes().map(|node| Range::of(node, variables));
    ranges.all(|range| range.low >= i64::MIN.into() && range.high <= i64::MAX.into())
}

/// Whether `expr` has a value wherever it stands: it divides by no zero, for one.
pub fn is_total(expr: &Expr, variables: &[Range]) -> bool {
    use Binary::*;
    let low = |expr| Range::of(expr, variables).low;
    expr.nodes().all(|node| match node {
        Expr::Binary(Divide | Remainder, both) => low(&both[1]) > 0,
        Expr::Binary(Power | ShiftLeft | ShiftRight, both) => low(&both[1]) >= 0,
        Expr::Unary(Unary::Isqrt, of) => low(of) >= 0,
        _ => true,
    })
}

/// The largest number up to `most` that passes, where a smaller one passes if a larger one does.
/// A large one below `most` is rounded down to its first digit.
pub fn largest(most: u64, passes: impl Fn(u64) -> bool) -> Result<u64, Error> {
    let bits = (0..u64::BITS).rev().map(|bit| 1 << bit);
    let last = bits.fold(0, |last, bit| match last | bit {
        larger if larger <= most && passes(larger) => larger,
        _ => last,
    });
    let unit = match last {
        100_000.. if last < most => 10u64.pow(last.ilog10()),
        _ => 1,
    };
    passes(last).then_some(last / unit * unit).ok_or(Error::limit(
        "even from the smallest positions, a move may reach a number that the code cannot cover",
    ))
}
