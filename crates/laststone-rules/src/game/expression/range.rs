//! What follows `in`: a range, a list, an infinite set or a number's divisors.

use super::{Binary, Expr};
use crate::Series;

/// The numbers from `low` to `high` that pass `test`. With no `high` they never end.
pub struct Range {
    pub low: Expr,
    pub high: Option<Expr>,
    pub(super) test: Option<Test>,
}

pub(super) enum Test {
    Equals(Expr),
    In(Series),
    Divides(Expr),
    AnyOf(Vec<Range>),
}

impl Range {
    pub fn between(low: Expr, high: Option<Expr>) -> Self {
        Self {
            low,
            high,
            test: None,
        }
    }

    /// What a `number` between the ends must pass.
    pub fn test(&self, number: &Expr) -> Option<Expr> {
        let equal = |left, right| Expr::binary(Binary::Equal, left, right);
        match self.test.as_ref()? {
            Test::Equals(only) => Some(equal(number.clone(), only.clone())),
            Test::In(series) => Some(Expr::In(Box::new(number.clone()), *series)),
            Test::Divides(of) => Some(equal(
                Expr::binary(Binary::Remainder, of.clone(), number.clone()),
                Expr::Number(0),
            )),
            Test::AnyOf(items) => {
                Expr::join(Binary::Or, items.iter().map(|item| item.contains(number)))
            }
        }
    }

    pub(super) fn contains(&self, number: &Expr) -> Expr {
        let at_most =
            |low: &Expr, high: &Expr| Expr::binary(Binary::AtMost, low.clone(), high.clone());
        let has_ends = matches!(self.test, None | Some(Test::Divides(_)));
        let high = self.high.iter().map(|high| at_most(number, high));
        let ends = [at_most(&self.low, number)]
            .into_iter()
            .chain(high)
            .filter(|_| has_ends);
        Expr::join(Binary::And, ends.chain(self.test(number))).unwrap_or(Expr::Number(1))
    }
}
