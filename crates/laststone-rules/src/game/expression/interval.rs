//! Interval arithmetic: the values that an expression can have, given those of its variables.

use num_integer::Integer;

use super::{Binary, Expr, Unary, is_member};

/// The numbers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

/// The worst fault that an expression may have. An interval holds wherever it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    None,
    Overflow,
    Undefined,
}

impl Interval {
    pub const ALL: Self = Self::new(i64::MIN, i64::MAX);
    pub const NATURAL: Self = Self::new(0, i64::MAX);
    pub const NARROW: Self = Self::new(i32::MIN as i64, i32::MAX as i64);
    pub const TRUTH: Self = Self::new(0, 1);

    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub const fn point(number: i64) -> Self {
        Self::new(number, number)
    }

    pub fn only(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn count(self) -> u64 {
        self.high.abs_diff(self.low).saturating_add(1)
    }

    pub fn holds(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The nearest interval within `limits`.
    pub fn within(self, limits: Self) -> Self {
        let [low, high] = [self.low, self.high].map(|end| end.clamp(limits.low, limits.high));
        Self::new(low, high)
    }

    /// Whether its numbers count as true, if they all agree.
    pub fn truth(self) -> Option<bool> {
        match self.holds(Self::point(0)) {
            true => self.only().map(|_| false),
            false => Some(true),
        }
    }

    fn of_truth(truth: Option<bool>) -> Self {
        truth.map_or(Self::TRUTH, |truth| Self::point(truth.into()))
    }

    fn magnitude(self) -> i128 {
        self.low.unsigned_abs().max(self.high.unsigned_abs()).into()
    }

    /// The least interval of 64 bits around `values`.
    fn around(values: &[i128]) -> (Self, Risk) {
        let ends = values.iter().fold([values[0]; 2], |[low, high], &value| {
            [low.min(value), high.max(value)]
        });
        let [low, high] = ends.map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        let fits = ends == [low.into(), high.into()];
        let risk = if fits { Risk::None } else { Risk::Overflow };
        (Self::new(low, high), risk)
    }

    /// For a `function` that only rises or only falls with each argument.
    fn corners(a: Self, b: Self, function: impl Fn(i128, i128) -> i128) -> (Self, Risk) {
        let corners =
            [a.low, a.high].map(|a| [b.low, b.high].map(|b| function(a.into(), b.into())));
        Self::around(corners.as_flattened())
    }

    pub fn unary(operator: Unary, a: Self) -> (Self, Risk) {
        if let Some(Ok(value)) = a.only().map(|a| operator.apply(a)) {
            return (Self::point(value), Risk::None);
        }
        let interval = match operator {
            Unary::Negate => return Self::binary(Binary::Subtract, Self::point(0), a),
            Unary::Abs => return Self::around(&[a.low.max(0).into(), a.magnitude()]),
            Unary::Isqrt => {
                let roots = Self::new(a.low.max(0).isqrt(), a.high.max(0).isqrt());
                return (roots, Risk::undefined_if(a.low < 0));
            }
            Unary::Not => Self::of_truth(a.truth().map(|truth| !truth)),
            Unary::Complement => Self::new(!a.high, !a.low),
            Unary::Popcount if a.low < 0 => Self::new(0, 64),
            Unary::Popcount => Self::new(0, (64 - a.high.leading_zeros()).into()),
            Unary::DigitSum => Self::new(0, (9 * (a.magnitude().max(1).ilog10() + 1)).into()),
            Unary::IsPrime | Unary::IsSquare => Self::TRUTH,
        };
        (interval, Risk::None)
    }

    pub fn binary(operator: Binary, a: Self, b: Self) -> (Self, Risk) {
        use Binary::*;
        if let Some(Ok(value)) = a.only().zip(b.only()).map(|(a, b)| operator.apply(a, b)) {
            return (Self::point(value), Risk::None);
        }
        let undefined = Risk::undefined_if(match operator {
            Divide | Remainder => b.truth() != Some(true),
            ShiftLeft | ShiftRight | Power => b.low < 0,
            _ => false,
        });
        let truth = |always: bool, never: bool| {
            let known = (always || never).then_some(always);
            (Self::of_truth(known), Risk::None)
        };
        let (is_apart, shift) = (a.high < b.low || b.high < a.low, b.within(Self::new(0, 64)));
        let largest = a.magnitude().max(b.magnitude());
        let ones = (largest as u128 + 1).next_power_of_two().min(1 << 63) as i128 - 1;
        let power = |a: i128, b: i128| a.saturating_pow(b as u32);
        let truths = [a.truth(), b.truth()];
        let (interval, risk) = match operator {
            Or => truth(truths.contains(&Some(true)), truths == [Some(false); 2]),
            And => truth(truths == [Some(true); 2], truths.contains(&Some(false))),
            Equal => truth(false, is_apart),
            Unequal => truth(is_apart, false),
            Less => truth(a.high < b.low, a.low >= b.high),
            AtMost => truth(a.high <= b.low, a.low > b.high),
            Greater => Self::binary(Less, b, a),
            AtLeast => Self::binary(AtMost, b, a),
            IsPower | HasDigit => truth(false, false),
            BitAnd if a.low >= 0 && b.low >= 0 => Self::around(&[0, a.high.min(b.high).into()]),
            BitAnd if a.low >= 0 || b.low >= 0 => Self::around(&[0, a.high.max(b.high).into()]),
            BitOr if a.low >= 0 && b.low >= 0 => Self::around(&[a.low.max(b.low).into(), ones]),
            Xor if a.low >= 0 && b.low >= 0 => Self::around(&[0, ones]),
            BitAnd | BitOr | Xor => Self::around(&[!ones, ones]),
            ShiftLeft => Self::corners(a, shift, |a, b| a << b),
            ShiftRight => Self::corners(a, shift, |a, b| a >> b),
            Add => Self::corners(a, b, |a, b| a + b),
            Subtract => Self::corners(a, b, |a, b| a - b),
            Multiply => Self::corners(a, b, |a, b| a * b),
            Min => Self::corners(a, b, i128::min),
            Max => Self::corners(a, b, i128::max),
            Divide if b.low >= 0 => Self::corners(a, b, |a, b| Integer::div_floor(&a, &b.max(1))),
            Divide => Self::around(&[-a.magnitude(), a.magnitude()]),
            Remainder if a.low >= 0 && a.high < b.low => (a, Risk::None),
            Remainder if a.low >= 0 && b.low >= 0 => {
                Self::around(&[0, a.high.min((b.high - 1).max(0)).into()])
            }
            Remainder => Self::around(&[b.low.min(-1) + 1, b.high.max(1) - 1].map(i128::from)),
            Power if a.low >= 0 => Self::corners(a, shift, power),
            Power => {
                let most = power(a.magnitude(), shift.high.into());
                Self::around(&[-most, most])
            }
            Gcd => Self::around(&[0, largest]),
        };
        (interval, risk.max(undefined))
    }

    pub fn of(expr: &Expr, variables: &[Self]) -> (Self, Risk) {
        let mut worst = Risk::None;
        let mut of = |expr| {
            let (interval, risk) = Self::of(expr, variables);
            worst = worst.max(risk);
            interval
        };
        let (interval, risk) = match expr {
            Expr::Number(number) => (Self::point(*number), Risk::None),
            Expr::Variable(place) => (variables[*place], Risk::None),
            Expr::Unary(operator, a) => Self::unary(*operator, of(a)),
            Expr::In(a, series) => {
                let truth = of(a).only().map(|only| is_member(only, *series));
                (Self::of_truth(truth), Risk::None)
            }
            Expr::Binary(operator, both) => {
                let a = of(&both[0]);
                match (operator, a.truth()) {
                    (Binary::And, Some(false)) | (Binary::Or, Some(true)) => {
                        (Self::of_truth(a.truth()), Risk::None)
                    }
                    _ => Self::binary(*operator, a, of(&both[1])),
                }
            }
            Expr::If(all) => match of(&all[0]).truth() {
                Some(truth) => (of(&all[if truth { 1 } else { 2 }]), Risk::None),
                None => (of(&all[1]).hull(of(&all[2])), Risk::None),
            },
        };
        (interval, risk.max(worst))
    }
}

impl Risk {
    fn undefined_if(may_be: bool) -> Self {
        if may_be { Self::Undefined } else { Self::None }
    }
}

/// Whether one of the `tests` fails for all values of the `variables`, with no worse a `risk`.
fn fails(tests: &[&Expr], variables: &[Interval], risk: Risk) -> bool {
    let mut results = tests.iter().map(|test| Interval::of(test, variables));
    results.any(|(value, own)| value.truth() == Some(false) && own <= risk)
}

/// Cuts from both ends of each variable the values that fail a test. `None` if all do.
pub fn shave(tests: &[Expr], variables: &mut [Interval]) -> Option<()> {
    for x in 0..variables.len() {
        let tests = Vec::from_iter(tests.iter().filter(|test| test.uses(x)));
        let Interval { mut low, mut high } = variables[x];
        let mut fails = |low, high, risk| {
            variables[x] = Interval::new(low, high);
            fails(&tests, variables, risk)
        };
        if fails(low, high, Risk::None) {
            return None;
        }
        if fails(low, low, Risk::None) {
            low = furthest(low, high, |end| fails(low, end, Risk::None)) + 1;
        }
        // Past the first value that fails, an overflow does no harm: `t*t <= n` is false there too.
        if low < high && fails(high, high, Risk::Overflow) {
            let first = furthest(high, low, |end| fails(end, high, Risk::Overflow));
            if fails(first, first, Risk::None) {
                high = first - 1;
            }
        }
        variables[x] = Interval::new(low, high);
    }
    (!fails(&Vec::from_iter(tests), variables, Risk::None)).then_some(())
}

/// By bisection, a number that `passes`, as near to `other` as it finds one. `good` does.
fn furthest(mut good: i64, mut other: i64, mut passes: impl FnMut(i64) -> bool) -> i64 {
    // The answer is most often near the lower end, so the steps from there double.
    let mut step = 1u64;
    while good.abs_diff(other) > 1 {
        let half = good.abs_diff(other) / 2;
        let next = good.min(other).saturating_add_unsigned(step.min(half));
        *(if passes(next) { &mut good } else { &mut other }) = next;
        step = step.saturating_mul(2);
    }
    good
}

/// The values of the variable `x` that may pass the `tests`, unless there are more than `most`.
pub fn few_values(
    tests: &[&Expr],
    variables: &[Interval],
    x: usize,
    most: usize,
) -> Option<Vec<i64>> {
    let tests = Vec::from_iter(tests.iter().copied().filter(|test| test.uses(x)));
    let (mut parts, mut values) = (vec![variables[x]], Vec::new());
    let mut variables = variables.to_vec();
    for _ in 0..64 * (most + 1) {
        let Some(part @ Interval { low, high }) = parts.pop() else {
            return Some(values);
        };
        variables[x] = part;
        if fails(&tests, &variables, Risk::None) {
        } else if low < high {
            let middle = low.saturating_add_unsigned(high.abs_diff(low) / 2);
            parts.extend([Interval::new(middle + 1, high), Interval::new(low, middle)]);
        } else if values.len() < most {
            values.push(low);
        } else {
            break;
        }
    }
    None
}
