//! A rule as expressions.

use std::sync::Arc;

use laststone_base::Of;
use laststone_check::Case;
use laststone_rules::Written;
use laststone_rules::expression::Expr;

/// What has been proved of a game, in the numbers of a position.
#[derive(Clone, Debug)]
pub struct Theorem {
    pub game: Arc<Written>,
    pub of: Of,
    /// The positions that it speaks of, if not all.
    pub region: Option<Expr>,
    /// The condition for losing, or the nim-value.
    pub formula: Expr,
    pub strategy: Option<Vec<Case>>,
    /// Natural numbers that every move lowers, compared as in a dictionary.
    pub measure: Vec<Expr>,
}

/// The condition for losing, or the nim-value.
#[derive(Clone, Debug)]
pub struct Formula {
    pub text: String,
    /// Read from the text, so what is checked is what is shown.
    pub expr: Expr,
    pub words: String,
}

impl Formula {
    pub(crate) fn new(text: String, words: String, names: &[impl AsRef<str>]) -> Option<Self> {
        let expr = Expr::parse(&text, names).ok()?;
        Some(Self { text, expr, words })
    }
}

/// Such as "n - 1". The `term` binds at least as tightly as a sum.
pub(crate) fn plus(term: &str, number: i64) -> String {
    match number {
        0 => term.into(),
        1.. => format!("{term} + {number}"),
        _ => format!("{term} - {}", -number),
    }
}
