//! Refuses a comparison that `/` changes by rounding down.
//!
//! `t <= n/2` allows the same takes as with the exact half. `t >= n/2` does not, so its author must
//! choose between `2*t >= n` and `t >= n//2`.

use std::ops::Range;

use laststone_base::notation::Result;

use super::Binary::{self, *};
use super::tokens::rounded_down;
use super::{Expr, Parser};

/// A single `/` whose quotient is a term of a sum.
#[derive(Clone, Copy)]
pub struct Slash {
    token: usize,
    pub is_subtracted: bool,
}

/// What stands on one side of an operator.
#[derive(Clone)]
pub struct Side {
    tokens: Range<usize>,
    slashes: Vec<Slash>,
    is_quotient: bool,
}

impl Parser<'_> {
    /// Of `expr`, which has just been read from the token `first` on.
    pub(super) fn side(&mut self, expr: &Expr, first: usize) -> Side {
        Side {
            tokens: first..self.next,
            slashes: std::mem::take(&mut self.slashes),
            is_quotient: matches!(expr, Expr::Binary(Divide, _)),
        }
    }

    /// Notes the slashes of `joined`, which is `left operator right`, or checks it as a comparison.
    pub(super) fn join_sides(
        &mut self,
        left: &Side,
        operator: Binary,
        right: &Side,
        joined: &Expr,
    ) -> Result<()> {
        let (token, mut slashes) = (left.tokens.end, left.slashes.clone());
        slashes.extend(right.slashes.iter().map(|&slash| Slash {
            is_subtracted: slash.is_subtracted ^ (operator != Add),
            ..slash
        }));
        match operator {
            Divide if self.source(token..token + 1) == "/" => self.slashes.push(Slash {
                token,
                is_subtracted: false,
            }),
            Add | Subtract if joined.last_variable().is_some() => self.slashes = slashes,
            Equal | Unequal | Less | AtMost | Greater | AtLeast => {
                let both = |parser: &Self| {
                    let typed = parser.source(left.tokens.start..right.tokens.end);
                    (rounded_down(typed), parser.exact(left, right))
                };
                return self.check(operator, &slashes, both);
            }
            _ => {}
        }
        Ok(())
    }

    /// Checks what was read last as the left side of `operator`, where a range or a list has the
    /// other.
    pub(super) fn check_member(&mut self, operator: Binary) -> Result<()> {
        let slashes = std::mem::take(&mut self.slashes);
        self.check(operator, &slashes, |_| ("//".into(), None))
    }

    /// Checks `sum operator 0`. `spellings` gives it rounded down, and exact.
    fn check(
        &mut self,
        operator: Binary,
        sum: &[Slash],
        spellings: impl FnOnce(&Self) -> (String, Option<String>),
    ) -> Result<()> {
        match (operator, sum) {
            (_, []) => return Ok(()),
            (AtMost | Greater, [only]) if only.is_subtracted => return Ok(()),
            (Less | AtLeast, [only]) if !only.is_subtracted => return Ok(()),
            _ => self.next = sum[0].token,
        }
        let (rounded, exact) = spellings(self);
        let exact = exact.unwrap_or("2*t >= n".into());
        let both =
            format!("write {rounded} to round down, or multiply out to be exact, as in {exact}");
        let mistake = self.mistake("'/' could be exact or round down, and here that matters");
        Err(mistake.hint(both))
    }

    /// The comparison multiplied out, if one side is a simple quotient and the other has none.
    fn exact(&self, left: &Side, right: &Side) -> Option<String> {
        let (quotient, other, slash) = match (&left.slashes[..], &right.slashes[..]) {
            ([slash], []) => (left, right, slash.token),
            ([], [slash]) => (right, left, slash.token),
            _ => return None,
        };
        (quotient.is_quotient && quotient.tokens.end == slash + 2).then_some(())?;
        let dividend = self.source(quotient.tokens.start..slash);
        let divisor = self.source(slash + 1..slash + 2);
        let product = match (other.tokens.len(), self.source(other.tokens.clone())) {
            (1, factor) => format!("{divisor}*{factor}"),
            (_, factor) => format!("{divisor}*({factor})"),
        };
        let sign = self.source(left.tokens.end..right.tokens.start);
        Some(match slash < left.tokens.end {
            true => format!("{dividend} {sign} {product}"),
            false => format!("{product} {sign} {dividend}"),
        })
    }
}
