//! `where C`, which is short for `n -> n-t if C`.

use itertools::Itertools;
use laststone_base::ParseError;
use laststone_base::notation::Result;

use super::Written;
use crate::expression::{Binary, Expr, Parser};
use crate::{Series, Set};

/// A condition that keeps `t` below this is listed at once, as a finite set.
const LISTED_AT_ONCE: u64 = 1_000_000;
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
        let mut game = Self::parse("n -> n-t")?.named(format_args!("where {condition}"));
        game.moves[0] = game.moves[0].and(test);
        game.moves[0].text = format!("n-t if {condition}");
        game.is_condition = true;
        Ok((game, set))
    }
}

/// Adds the takes that `expr` allows, and tells whether those are all of them.
pub fn gather(expr: &Expr, runs: &mut Vec<(u64, u64)>, series: &mut Vec<Series>) -> bool {
    if let Expr::Binary(Binary::Or, both) = expr {
        return both.iter().all(|part| gather(part, runs, series));
    }
    if let Some(named) = expr.series_of(TAKE) {
        series.push(named);
        return true;
    }
    // A fault is left to be reported by the first heap that meets it.
    let list = |take: u64| {
        let holds = expr.holds(&[take as i64; 2]);
        runs.extend((holds == Ok(true)).then_some((take, take)));
        holds.is_ok()
    };
    let (_, largest) = expr.ends_of(TAKE);
    largest <= LISTED_AT_ONCE / (expr.steps() / 32 + 1) && (1..=largest).all(list)
}
