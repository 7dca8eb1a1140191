//! A condition on the take `t` and the heap `n`, such as `where t <= n/2`.

mod expr;
mod parse;
mod tokens;

use std::fmt;
use std::sync::Arc;

use laststone::Moves;

use self::expr::{Binary, Expr, Unary};
use super::{Game, Kind, Series, Set};
use crate::notation::Result;
use crate::{Error, ParseError};

/// A condition that keeps `t` below this is listed at once, as a finite set.
const LISTED_AT_ONCE: i64 = 1_000_000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Condition {
    /// As it was typed, but with single spaces.
    text: String,
    expr: Expr,
    steps: u64,
}

impl Condition {
    /// The game of the text after `where`. One that is plainly a known set is that set.
    pub fn game(text: &str) -> Result<Game> {
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let expr = parse::condition(&text)?;
        let steps = expr.steps();
        let condition = Self { text, expr, steps };
        let (mut runs, mut series) = (Vec::new(), Vec::new());
        let is_known = !condition.has_heap() && gather(&condition.expr, &mut runs, &mut series);
        Ok(match is_known.then(|| Set::new(runs, series)) {
            Some(Ok(set)) => set.into(),
            Some(Err(_)) => Err(ParseError::bad_input("the condition allows no take"))?,
            None => Game(Kind::Conditional(Arc::new(condition))),
        })
    }

    /// Whether `take` may be taken from `heap`.
    #[inline]
    pub fn holds(&self, take: u64, heap: u64) -> std::result::Result<bool, Error> {
        let value = match (take.try_into(), heap.try_into()) {
            (Ok(t), Ok(n)) => self.expr.value(t, n),
            _ => Err(expr::Fault::Overflow),
        };
        value.map(|value| value != 0).map_err(|fault| {
            let fault = fault.in_words();
            Error::Condition { fault, take, heap }
        })
    }

    /// Whether it depends on `n`. If not, its game is a subtraction game.
    pub fn has_heap(&self) -> bool {
        self.expr.nodes().any(|node| *node == Expr::Heap)
    }

    /// Whether it compares with a quotient in a way that rounding changes. `t <= n/2` holds for the
    /// same takes as with the exact half, but `t >= n/2` does not. `//` asks for the rounding.
    pub fn depends_on_rounding(&self) -> bool {
        use Binary::*;
        let is_quotient = |expr: &Expr| matches!(expr, Expr::Binary(Divide, _));
        let depends = |node: &Expr| match node {
            Expr::Binary(Less | AtLeast, both) => is_quotient(&both[1]),
            Expr::Binary(Greater | AtMost, both) => is_quotient(&both[0]),
            Expr::Binary(Equal | Unequal, both) => both.iter().any(is_quotient),
            _ => false,
        };
        !self.text.contains("//") && self.expr.nodes().any(depends)
    }

    /// Very roughly the nanoseconds of one test.
    pub fn steps(&self) -> u64 {
        self.steps
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Adds the takes that `expr` allows, and tells whether those are all of them.
fn gather(expr: &Expr, runs: &mut Vec<(u64, u64)>, series: &mut Vec<Series>) -> bool {
    let named = match expr {
        Expr::Binary(Binary::Or, both) => {
            return both.iter().all(|part| gather(part, runs, series));
        }
        Expr::Unary(Unary::IsPrime, of) if **of == Expr::Take => Some(Series::PRIMES),
        Expr::Unary(Unary::IsSquare, of) if **of == Expr::Take => {
            Some(Series::Named(Moves::Squares))
        }
        Expr::Binary(Binary::IsPower, both) => match **both {
            [Expr::Take, Expr::Number(base @ 2..)] => Series::powers_of(base as u64),
            _ => None,
        },
        _ => None,
    };
    series.extend(named);
    // A fault is left to be reported by the first heap that meets it.
    let mut list = |bound| {
        (1..=bound).all(|t| {
            let value = expr.value(t, t);
            runs.extend(
                value
                    .is_ok_and(|value| value != 0)
                    .then_some((t as u64, t as u64)),
            );
            value.is_ok()
        })
    };
    let is_short = |&bound: &i64| bound <= LISTED_AT_ONCE / (expr.steps() as i64 / 32 + 1);
    named.is_some() || largest_take(expr).filter(is_short).is_some_and(&mut list)
}

/// A number that no allowed take is above, if a comparison shows one.
fn largest_take(expr: &Expr) -> Option<i64> {
    use Binary::*;
    let Expr::Binary(operator, both) = expr else {
        return None;
    };
    let constant = |expr: &Expr| {
        let is_constant = !expr.nodes().any(|node| *node == Expr::Take);
        is_constant.then(|| expr.value(0, 0).ok())?
    };
    match (operator, &**both) {
        (And, _) => both.iter().filter_map(largest_take).min(),
        (Or, [a, b]) => Some(largest_take(a)?.max(largest_take(b)?)),
        (Less | AtMost | Equal, [Expr::Take, bound]) => constant(bound),
        (Greater | AtLeast | Equal, [bound, Expr::Take]) => constant(bound),
        _ => None,
    }
}
