//! Sums of multiples, by which a condition becomes a bound on a loop.

use laststone_rules::expression::{Binary::*, Expr, Unary};

use super::range::Range;

#[derive(Clone)]
pub struct Linear {
    /// Whatever is no sum or multiple itself, with its factor.
    terms: Vec<(Expr, i64)>,
    constant: i64,
}

impl Linear {
    /// `a - b + constant`, unless a factor overflows.
    pub fn difference(a: &Expr, b: &Expr, constant: i64) -> Option<Self> {
        let terms = Vec::new();
        Self { terms, constant }.plus(a, 1)?.plus(b, -1)
    }

    /// Those that are all at least 0 exactly where the comparison `test` holds.
    pub fn of_test(test: &Expr) -> Option<Vec<Self>> {
        let (relation, a, b) = test.as_binary()?;
        Some(match relation {
            AtLeast => vec![Self::difference(a, b, 0)?],
            Greater => vec![Self::difference(a, b, -1)?],
            AtMost => vec![Self::difference(b, a, 0)?],
            Less => vec![Self::difference(b, a, -1)?],
            Equal => vec![Self::difference(a, b, 0)?, Self::difference(b, a, 0)?],
            _ => return None,
        })
    }

    fn plus(mut self, expr: &Expr, factor: i64) -> Option<Self> {
        let negated = factor.checked_neg()?;
        let times = |constant: &Expr| factor.checked_mul(constant.constant()?);
        match (expr, expr.as_binary()) {
            _ if expr.constant().is_some() => {
                self.constant = self.constant.checked_add(times(expr)?)?;
                self.constant.checked_neg()?;
            }
            (Expr::Unary(Unary::Negate, of), _) => return self.plus(of, negated),
            (_, Some((Add, a, b))) => return self.plus(a, factor)?.plus(b, factor),
            (_, Some((Subtract, a, b))) => return self.plus(a, factor)?.plus(b, negated),
            (_, Some((Multiply, a, b))) if times(a).is_some() => return self.plus(b, times(a)?),
            (_, Some((Multiply, a, b))) if times(b).is_some() => return self.plus(a, times(b)?),
            _ => match self.terms.iter_mut().find(|term| term.0 == *expr) {
                Some(term) => term.1 = term.1.checked_add(factor).filter(|&sum| sum > i64::MIN)?,
                None => self.terms.push((expr.clone(), factor)),
            },
        }
        Some(self)
    }

    /// The sum times `sign`, with what is added before what is subtracted.
    fn expr(&self, sign: i64) -> Expr {
        let constant = [(Expr::Number(1), self.constant)];
        let terms = self.terms.iter().chain(&constant);
        let mut terms = Vec::from_iter(terms.filter(|term| term.1 != 0));
        terms.sort_by_key(|term| term.1 * sign < 0);
        let sum = terms.into_iter().fold(None, |sum, (term, factor)| {
            let term = match (term, factor.abs()) {
                (Expr::Number(_), size) => Expr::Number(size),
                (_, 1) => term.clone(),
                (_, size) => Expr::binary(Multiply, size, term),
            };
            Some(match (sum, factor * sign > 0) {
                (None, true) => term,
                (None, false) => Expr::unary(Unary::Negate, term),
                (Some(sum), true) => Expr::binary(Add, sum, term),
                (Some(sum), false) => Expr::binary(Subtract, sum, term),
            })
        });
        sum.unwrap_or(Expr::Number(0))
    }

    /// That the sum is at least 0, with no negative term on either side.
    pub fn test(&self) -> Expr {
        let side = |sign: i64| {
            let terms = self.terms.iter().filter(|term| term.1.signum() == sign);
            let constant = (self.constant * sign).max(0) * sign;
            let terms = terms.cloned().collect();
            Self { terms, constant }.expr(sign)
        };
        Expr::binary(AtLeast, side(1), side(-1))
    }

    pub fn is_never_negative(&self, variables: &[Range]) -> bool {
        Range::of(&self.expr(1), variables).low >= 0
    }

    /// The bound that its being at least 0 puts on the variable `x`, and whether that is from below.
    pub fn bound(&self, x: usize) -> Option<(Expr, bool)> {
        let mut rest = self.clone();
        let at = (rest.terms.iter()).position(|term| term.0 == Expr::Variable(x))?;
        let factor = rest.terms.remove(at).1;
        if factor == 0 || rest.terms.iter().any(|term| term.0.uses(x)) {
            return None;
        } else if factor > 0 {
            rest.constant = rest.constant.checked_sub(factor)? + 1;
        }
        let bound = match (rest.expr(-factor.signum()), factor.abs()) {
            (whole, 1) => whole,
            (whole, size) => Expr::binary(Divide, whole, size),
        };
        Some((bound.constant().map_or(bound, Expr::Number), factor > 0))
    }
}

/// `a + constant`, as simply as it can be put.
pub fn shifted(a: &Expr, constant: i64) -> Expr {
    let plain = || Expr::binary(Add, a, constant);
    Linear::difference(a, &Expr::Number(0), constant).map_or_else(plain, |sum| sum.expr(1))
}

/// Whether it is plain that `a` is at most `b`.
pub fn is_at_most(a: &Expr, b: &Expr, variables: &[Range]) -> bool {
    matches!(b, Expr::Binary(Max, both) if both.iter().any(|b| is_at_most(a, b, variables)))
        || Linear::difference(b, a, 0).is_some_and(|gap| gap.is_never_negative(variables))
}
