//! The value of an expression whose numbers may be of any size.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;

use super::{Binary, Expr, Fault, Unary, is_member};

/// The most bits of a power or a shift. The other operators cannot outgrow their text.
const MOST_BITS: u64 = 1 << 20;

impl Expr {
    /// [`Expr::value`] with no limit at 64 bits, but for tests of primes and of infinite sets.
    pub fn exact(&self, variables: &[BigInt]) -> Result<BigInt, Fault> {
        let of = |expr: &Self| expr.exact(variables);
        match self {
            Self::Number(number) => Ok((*number).into()),
            Self::Variable(place) => Ok(variables[*place].clone()),
            Self::Unary(operator, a) => unary(*operator, of(a)?),
            Self::Binary(operator, both) => match (operator, of(&both[0])?) {
                (Binary::And, left) if !is_true(&left) => Ok(left),
                (Binary::Or, left) if is_true(&left) => Ok(1.into()),
                (_, left) => binary(*operator, left, of(&both[1])?),
            },
            Self::If(all) if all[0].holds_exactly(variables)? => of(&all[1]),
            Self::If(all) => of(&all[2]),
            Self::In(a, series) => Ok(is_member(word(&of(a)?)?, *series).into()),
        }
    }

    pub fn holds_exactly(&self, variables: &[BigInt]) -> Result<bool, Fault> {
        self.exact(variables).map(|value| is_true(&value))
    }
}

fn is_true(number: &BigInt) -> bool {
    number.sign() != Sign::NoSign
}

fn word(number: &BigInt) -> Result<i64, Fault> {
    number.try_into().or(Err(Fault::Overflow))
}

fn digits(number: &BigInt) -> impl Iterator<Item = i64> {
    number.to_radix_le(10).1.into_iter().map(i64::from)
}

fn unary(operator: Unary, a: BigInt) -> Result<BigInt, Fault> {
    let is_negative = a.sign() == Sign::Minus;
    Ok(match operator {
        Unary::Negate => -a,
        Unary::Not => (!is_true(&a)).into(),
        Unary::Complement => !a,
        Unary::Abs => a.magnitude().clone().into(),
        Unary::Isqrt if !is_negative => a.sqrt(),
        Unary::IsSquare => (!is_negative && a.sqrt().pow(2) == a).into(),
        Unary::Popcount if !is_negative => a.magnitude().count_ones().into(),
        Unary::DigitSum => digits(&a).sum::<i64>().into(),
        Unary::Isqrt | Unary::Popcount | Unary::IsPrime => operator.apply(word(&a)?)?.into(),
    })
}

fn binary(operator: Binary, a: BigInt, b: BigInt) -> Result<BigInt, Fault> {
    use Binary::*;
    if let (Ok(a), Ok(b)) = (word(&a), word(&b)) {
        match operator.apply(a, b) {
            Err(Fault::Overflow) => {}
            value => return value.map(BigInt::from),
        }
    }
    let exponent = |bits_each: u64| {
        let most = MOST_BITS / bits_each.max(1);
        let exponent = u32::try_from(&b).ok().filter(|&it| u64::from(it) <= most);
        exponent.ok_or(Fault::Overflow)
    };
    Ok(match operator {
        Or => (is_true(&a) || is_true(&b)).into(),
        And => (is_true(&a) && is_true(&b)).into(),
        Equal | Unequal | Less | AtMost | Greater | AtLeast => {
            operator.apply(a.cmp(&b) as i64, 0)?.into()
        }
        BitOr => a | b,
        Xor => a ^ b,
        BitAnd => a & b,
        ShiftLeft | ShiftRight | Power if b.sign() == Sign::Minus => Err(Fault::Negative)?,
        ShiftLeft => a << exponent(1)?,
        ShiftRight => a >> u64::try_from(b).unwrap_or(u64::MAX),
        Power => a.pow(exponent(a.bits())?),
        Add => a + b,
        Subtract => a - b,
        Multiply => a * b,
        Divide | Remainder if !is_true(&b) => Err(Fault::DivisionByZero)?,
        Divide => a.div_floor(&b),
        Remainder => a.mod_floor(&b),
        Gcd => a.gcd(&b),
        Min => a.min(b),
        Max => a.max(b),
        IsPower => {
            let mut power = BigInt::from(1);
            while power < a && b > 1.into() {
                power *= &b;
            }
            (power == a).into()
        }
        HasDigit => digits(&a).any(|digit| b == digit.into()).into(),
    })
}
