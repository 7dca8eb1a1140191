//! What the form of an expression shows: a number that it is never below, and how it changes.

use super::{Binary, Expr, Unary};

/// For each variable, a number that it is never below, if one is known.
pub type Floors<'a> = &'a [Option<i64>];

/// How an expression changes as one variable rises: the sign of its slope.
type Trend = i8;

/// The trend of something that rises with each of two parts.
fn joint(a: Trend, b: Trend) -> Option<Trend> {
    (a * b >= 0).then_some((a + b).signum())
}

impl Expr {
    /// A number that it is never below.
    pub fn floor(&self, floors: Floors) -> Option<i64> {
        use Binary::*;
        let (operator, left, right) = match self {
            Self::Number(number) => return Some(*number),
            Self::Variable(place) => return floors[*place],
            Self::Unary(Unary::Negate | Unary::Complement, _) => return self.constant(),
            Self::Unary(..) | Self::In(..) => return Some(0),
            Self::If(all) => return all[1].floor(floors).min(all[2].floor(floors)),
            Self::Binary(..) => self.as_binary()?,
        };
        match (operator, left.floor(floors), right.floor(floors)) {
            (Add, a, b) => a?.checked_add(b?),
            (Subtract, a, _) => a?.checked_sub(right.constant()?),
            (Multiply, Some(a @ 0..), Some(b @ 0..)) => a.checked_mul(b),
            (Divide | BitOr | Xor | BitAnd, Some(0..), Some(0..)) => Some(0),
            (Remainder, _, Some(0..)) | (ShiftRight, Some(0..), _) => Some(0),
            (Power | ShiftLeft, Some(a @ 0..), _) => Some(a.min(1)),
            (Min, a, b) => a.min(b),
            (Max, a, b) => a.max(b),
            (Multiply | Divide | Remainder | Power, ..) => None,
            (BitOr | Xor | BitAnd | ShiftLeft | ShiftRight, ..) => None,
            _ => Some(0),
        }
    }

    /// Whether it is never above a number that is not negative, given which variables never are.
    pub fn is_at_most(&self, is_below: &[bool], floors: Floors) -> bool {
        use Binary::*;
        let below = |expr: &Self| expr.is_at_most(is_below, floors);
        let natural = |expr: &Self| expr.floor(floors) >= Some(0);
        match self {
            Self::Number(number) => *number <= 0,
            Self::Variable(place) => is_below[*place],
            Self::Unary(operator, of) => *operator == Unary::Isqrt && below(of),
            Self::If(all) => below(&all[1]) && below(&all[2]),
            Self::In(..) => false,
            Self::Binary(operator, both) => match (operator, &**both) {
                (Subtract | Divide | ShiftRight, [a, b]) => natural(b) && below(a),
                (Remainder | BitAnd, [a, b]) => natural(a) && natural(b) && (below(a) || below(b)),
                (Min, [a, b]) => below(a) || below(b),
                (Max, [a, b]) => below(a) && below(b),
                _ => false,
            },
        }
    }

    /// Whether it is a multiple of `x`, plus something; neither may depend on `x`.
    pub fn is_linear(&self, x: usize) -> bool {
        use Binary::*;
        match self {
            Self::Variable(_) => true,
            Self::Unary(Unary::Negate, of) => of.is_linear(x),
            Self::Binary(Add | Subtract, both) => both.iter().all(|side| side.is_linear(x)),
            Self::Binary(Multiply, both) if !both[0].uses(x) => both[1].is_linear(x),
            Self::Binary(Multiply, both) => !both[1].uses(x) && both[0].is_linear(x),
            _ => !self.uses(x),
        }
    }

    /// How it changes as `x` rises, if that is always the same way.
    pub fn trend(&self, x: usize, floors: Floors) -> Option<Trend> {
        use Binary::*;
        let (operator, left, right) = match self {
            _ if !self.uses(x) => return Some(0),
            Self::Variable(_) => return Some(1),
            Self::Unary(Unary::Isqrt, of) => return of.trend(x, floors),
            Self::Unary(Unary::Negate, of) => return Some(-of.trend(x, floors)?),
            _ => self.as_binary()?,
        };
        let (a, b) = (left.trend(x, floors)?, right.trend(x, floors)?);
        match (operator, left.floor(floors), right.floor(floors), b) {
            (Add | Min | Max, ..)
            | (Multiply, Some(0..), Some(0..), _)
            | (Power, Some(1..), ..)
            | (Power, Some(0..), _, 0)
            | (ShiftLeft, Some(0..), ..)
            | (Multiply | Divide | ShiftRight, _, Some(0..), 0) => joint(a, b),
            (Subtract, ..) | (Divide, Some(0..), Some(1..), _) | (ShiftRight, Some(0..), ..) => {
                joint(a, -b)
            }
            _ => None,
        }
    }
}
