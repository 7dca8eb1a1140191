//! An expression for many values of one unknown at once, so that each operator is one tight loop.

use std::borrow::Cow;

use laststone_base::Cpu;

use super::{Binary, Expr, Fault, is_member};

/// A whole float plus this has that number in its lowest bits, which is quicker than a cast.
const SHIFT: f64 = (1u64 << 52) as f64;

/// An expression's value for each value of the unknown.
pub enum Column<'a> {
    Same(i64),
    Each(Cow<'a, [i64]>),
}

impl Column<'_> {
    #[inline(always)]
    pub fn get(&self, row: usize) -> i64 {
        match self {
            Self::Same(value) => *value,
            Self::Each(values) => values[row],
        }
    }

    /// It writes over one of the two, where it can.
    #[inline(always)]
    fn zip(self, other: Self, apply: impl Fn(i64, i64) -> Result<i64, Fault>) -> Option<Self> {
        let mut has_fault = false;
        let mut apply = |a, b| {
            let value = apply(a, b);
            has_fault |= value.is_err();
            value.unwrap_or(0)
        };
        let column = match (self, other) {
            (Self::Same(a), Self::Same(b)) => Self::Same(apply(a, b)),
            (Self::Each(mut each), Self::Same(b)) => {
                for a in each.to_mut() {
                    *a = apply(*a, b);
                }
                Self::Each(each)
            }
            (Self::Same(a), Self::Each(mut each)) => {
                for b in each.to_mut() {
                    *b = apply(a, *b);
                }
                Self::Each(each)
            }
            (Self::Each(mut each), Self::Each(others)) => {
                for (a, &b) in each.to_mut().iter_mut().zip(&*others) {
                    *a = apply(*a, b);
                }
                Self::Each(each)
            }
        };
        (!has_fault).then_some(column)
    }

    /// Whether every value is from 0 to 2^31-1.
    #[inline(always)]
    fn is_small(&self) -> bool {
        match self {
            Self::Same(value) => value >> 31 == 0,
            Self::Each(values) => values.iter().fold(0, |all, value| all | value) >> 31 == 0,
        }
    }
}

impl Expr {
    /// Its value as the unknown `x` takes each of `values`; `None` if it has none for one of them.
    pub fn column<'a>(
        &self,
        x: usize,
        values: &'a [i64],
        variables: &mut [i64],
    ) -> Option<Column<'a>> {
        let mut each = |value| {
            variables[x] = value;
            self.value(variables).ok()
        };
        if let [only] = *values {
            return each(only).map(Column::Same);
        }
        // The quick way works out both sides of `||`, `&&` and `?`, and may fail where those skip
        // one.
        self.eager(x, values, variables).or_else(|| {
            let each = values.iter().map(|&value| {
                variables[x] = value;
                self.value(variables).ok()
            });
            each.collect::<Option<_>>().map(Column::Each)
        })
    }

    fn eager<'a>(&self, x: usize, values: &'a [i64], variables: &[i64]) -> Option<Column<'a>> {
        let of = |expr: &Self| expr.eager(x, values, variables);
        let unused = Column::Same(0);
        match self {
            Self::Variable(place) if *place == x => Some(Column::Each(values.into())),
            Self::Number(_) | Self::Variable(_) => self.value(variables).ok().map(Column::Same),
            Self::Unary(operator, a) => of(a)?.zip(unused, |a, _| operator.apply(a)),
            Self::In(a, series) => of(a)?.zip(unused, |a, _| Ok(is_member(a, *series).into())),
            Self::Binary(operator, both) => {
                let (a, b) = (of(&both[0])?, of(&both[1])?);
                Cpu::best().run(
                    #[inline(always)]
                    || apply(*operator, a, b),
                )
            }
            Self::If(all) => {
                let (test, cases) = (of(&all[0])?, [of(&all[1])?, of(&all[2])?]);
                let chosen =
                    (0..values.len()).map(|row| cases[usize::from(test.get(row) == 0)].get(row));
                Some(Column::Each(chosen.collect()))
            }
        }
    }
}

#[inline(always)]
fn apply<'a>(operator: Binary, a: Column<'a>, b: Column<'a>) -> Option<Column<'a>> {
    use Binary::*;
    if matches!(operator, Divide | Remainder) && a.is_small() && b.is_small() {
        // CPUs divide many floats at once. At this size no quotient rounds up to a whole number.
        let quotient = |a: i64, b: i64| (f64::from(a as i32) / f64::from(b as i32)).floor();
        let divide = |a, b| match b {
            0 => Err(Fault::DivisionByZero),
            _ => Ok(i64::from((quotient(a, b) + SHIFT).to_bits() as u32)),
        };
        return match operator {
            Divide => a.zip(b, divide),
            _ => a.zip(b, |a, b| {
                Ok(a - i64::from((divide(a, b)? as u32).wrapping_mul(b as u32)))
            }),
        };
    }
    macro_rules! each_its_own_loop {
        ($($cheap:ident)*) => {
            match operator {
                $($cheap => a.zip(b, |a, b| $cheap.apply(a, b)),)*
                _ => a.zip(b, |a, b| operator.apply(a, b)),
            }
        };
    }
    each_its_own_loop!(Or And Equal Unequal Less AtMost Greater AtLeast BitOr Xor BitAnd Add Subtract Multiply Min Max)
}
