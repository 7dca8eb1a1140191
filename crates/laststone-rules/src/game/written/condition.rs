//! `where C`, which is short for `n -> n-t if C`.

use itertools::Itertools;
use laststone_base::ParseError;
use laststone_base::notation::Result;

use super::parse::implied_take;
use super::{Move, Part, Written};
use crate::expression::{Binary, Expr, Parser};
use crate::{Series, Set};

/// A condition that keeps `t` below this is listed at once, as a finite set.
const LISTED_AT_ONCE: i64 = 1_000_000;
const HEAP: usize = 0;
const TAKE: usize = 1;

impl Written {
    /// The game of `text`, whose condition begins at the byte `start`; and its set of moves, if
    /// that is plain.
    pub fn condition(text: &str, start: usize) -> Result<(Self, Option<Set>)> {
        let text = &text.replace(|c: char| c.is_ascii_whitespace(), " ");
        let mut parser = Parser::new(text, start..text.len())?;
        if parser.peek().is_empty() {
            let example = "put it all in quotes: 'where t <= n/2'";
            return Err(ParseError::bad_input("no condition follows 'where'").hint(example));
        }
        parser.names = vec!["n".into(), "t".into()];
        parser.names_hint = Some("t is the take, and n the heap");
        let test = parser.condition()?;
        parser.expect("", "an operator")?;

        let (mut runs, mut series) = (Vec::new(), Vec::new());
        let is_set = !test.uses(HEAP) && gather(&test, &mut runs, &mut series);
        let set = is_set.then(|| Set::new(runs, series)).transpose();
        let set = set.map_err(|_| ParseError::bad_input("the condition allows no take"))?;

        let condition = text[start..].split_whitespace().join(" ");
        let numbers = vec![Expr::binary(
            Binary::Subtract,
            Expr::Variable(HEAP),
            Expr::Variable(TAKE),
        )];
        let parts = vec![Part {
            count: None,
            numbers,
        }];
        let game = Self {
            spelling: format!("where {condition}"),
            names: vec!["n".into()],
            moves: vec![Move::new(
                format!("n-t if {condition}"),
                parts,
                vec![implied_take(1)],
                vec![test],
            )],
            region: None,
            clause: String::new(),
            is_condition: true,
        };
        Ok((game, set))
    }
}

/// Adds the takes that `expr` allows, and tells whether those are all of them.
pub fn gather(expr: &Expr, runs: &mut Vec<(u64, u64)>, series: &mut Vec<Series>) -> bool {
    if let Expr::Binary(Binary::Or, both) = expr {
        return both.iter().all(|part| gather(part, runs, series));
    }
    let named = expr.series_of(TAKE);
    series.extend(named);
    // A fault is left to be reported by the first heap that meets it.
    let mut list = |bound| {
        (1..=bound).all(|t| {
            let value = expr.value(&[t, t]);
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
    match (operator, &**both) {
        (And, _) => both.iter().filter_map(largest_take).min(),
        (Or, [a, b]) => Some(largest_take(a)?.max(largest_take(b)?)),
        (Less | AtMost | Equal, [Expr::Variable(TAKE), bound]) => bound.constant(),
        (Greater | AtLeast | Equal, [bound, Expr::Variable(TAKE)]) => bound.constant(),
        _ => None,
    }
}
