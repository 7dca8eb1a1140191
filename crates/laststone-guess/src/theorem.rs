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
