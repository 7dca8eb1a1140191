//! Sums of multiples, by which a condition becomes a bound on a loop.

use laststone_rules::expression::{Binary, Expr, Unary};

use super::range::Range;

#[derive(Clone, Default)]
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
        let Expr::Binary(relation, both) = test else {
            return None;
        };
        let [a, b] = &**both;
        Some(match relation {
            Binary::AtLeast => vec![Self::difference(a, b, 0)?],
            Binary::Greater => vec![Self::difference(a, b, -1)?],
            Binary::AtMost => vec![Self::difference(b, a, 0)?],
            Binary::Less => vec![Self::difference(b, a, -1)?],
            Binary::Equal => vec![Self::difference(a, b, 0)?, Self::difference(b, a, 0)?],
            _ => return None,
        })
    }

    fn plus(mut self, expr: &Expr, factor: i64) -> Option<Self> {
        let negated = factor.checked_neg()?;
        let times = |constant: &Expr| factor.checked_mul(constant.constant()?);
        match expr {
            _ if expr.constant().is_some() => {
                self.constant = self.constant.checked_add(times(expr)?)?;
                self.constant.checked_neg()?;
            }
            Expr::Unary(Unary::Negate, of) => return self.plus(of, negated),
            Expr::Binary(Binary::Add, ab) => {
                return self.plus(&ab[0], factor)?.plus(&ab[1], factor);
            }
            Expr::Binary(Binary::Subtract, ab) => {
                return self.plus(&ab[0], factor)?.plus(&ab[1], negated);
            }
            Expr::Binary(Binary::Multiply, ab) if ab[0].constant().is_some() => {
                return self.plus(&ab[1], times(&ab[0])?);
            }
            Expr::Binary(Binary::Multiply, ab) if ab[1].constant().is_some() => {
                return self.plus(&ab[0], times(&ab[1])?);
            }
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
                (_, size) => Expr::binary(Binary::Multiply, Expr::Number(size), term.clone()),
            };
            Some(match (sum, factor * sign > 0) {
                (None, true) => term,
                (None, false) => Expr::unary(Unary::Negate, term),
                (Some(sum), true) => Expr::binary(Binary::Add, sum, term),
                (Some(sum), false) => Expr::binary(Binary::Subtract, sum, term),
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
        Expr::binary(Binary::AtLeast, side(1), side(-1))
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
            (whole, size) => Expr::binary(Binary::Divide, whole, Expr::Number(size)),
        };
        Some((bound.constant().map_or(bound, Expr::Number), factor > 0))
    }
}

/// `a + constant`, as simply as it can be put.
pub fn shifted(a: &Expr, constant: i64) -> Expr {
    let plain = || Expr::binary(Binary::Add, a.clone(), Expr::Number(constant));
    Linear::difference(a, &Expr::Number(0), constant).map_or_else(plain, |sum| sum.expr(1))
}

/// Whether it is plain that `a` is at most `b`.
pub fn is_at_most(a: &Expr, b: &Expr, variables: &[Range]) -> bool {
    let by_parts = match b {
        Expr::Binary(Binary::Max, both) => both.iter().any(|b| is_at_most(a, b, variables)),
        _ => false,
    };
    by_parts || Linear::difference(b, a, 0).is_some_and(|gap| gap.is_never_negative(variables))
}
