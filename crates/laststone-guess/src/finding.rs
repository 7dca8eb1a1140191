//! What is known of a game's rule, or of a claim: proved, refuted, only observed, or nothing.

use std::iter::zip;

use laststone_base::Error;
use laststone_check::Case;
use laststone_rules::expression::Expr;

use crate::{Counterexample, Machine, Phrases, Theorem};

/// How much is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It holds in every position that was asked about.
    Proved,
    /// The claim is false.
    Refuted,
    /// It predicted a table that it was not fitted to, and may fail anywhere beyond.
    Observed,
    /// There is no proof, and no pattern.
    #[default]
    Undecided,
}

/// A game's rule, or a verdict on a claim. Every expression in it reads back as a claim does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Finding {
    /// How far the rest can be trusted.
    pub status: Status,
    /// Such as "losing exactly when a and b are both odd".
    pub rule: Option<String>,
    /// The condition for losing or the nim-value, as an expression.
    pub formula: Option<String>,
    /// From a winning position, the first case whose test holds gives a winning move.
    pub strategy: Option<Vec<Reply>>,
    /// What else is proved, a sentence at a time.
    pub remarks: Vec<String>,
    /// Where a claim, or a pattern that was observed, is false.
    pub counterexample: Option<Counterexample>,
    /// Without a proof, the last number of the table that was looked at.
    pub last: Option<u64>,
    /// What stood in the way of a proof.
    pub obstacle: Option<Error>,
    /// Why it is so, a paragraph at a time.
    pub explanation: Vec<String>,
    /// The proved rule, where it has no formula, and whether `rule` needs it to be understood.
    #[doc(hidden)]
    pub machine: Option<(Machine, bool)>,
    /// It may be about more positions than were asked about, since no move leaves its region.
    #[doc(hidden)]
    pub theorem: Option<Theorem>,
    /// The rule and the strategy again, a line at a time, if they go by cases of the parameters.
    #[doc(hidden)]
    pub cases: Vec<String>,
    #[doc(hidden)]
    pub periods: Option<Periods>,
}

/// How the values of a family's one heap repeat, by cases of the parameters.
#[derive(Clone, Debug)]
pub struct Periods {
    /// The preperiod and the period, as expressions.
    pub start: String,
    pub length: String,
    /// Such as "period k + 1 and preperiod 0".
    pub words: String,
    /// Whether both are proved, and minimal.
    pub is_proved: bool,
    /// The last value of each parameter in the tables.
    pub last: u64,
}

/// One case of a winning strategy, in the numbers of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// Where it applies, unless an earlier case does. `1` holds everywhere.
    pub test: String,
    /// The numbers that the move leaves. Those of several positions follow one another.
    pub leaves: Vec<String>,
    /// Such as "if n is odd, take 1".
    pub words: String,
}

impl Finding {
    /// A claim that is false at `counterexample`.
    pub(crate) fn refuted(counterexample: Option<Counterexample>, why: Vec<String>) -> Self {
        Self {
            status: Status::Refuted,
            counterexample,
            explanation: why,
            ..Self::default()
        }
    }

    /// A proved rule that has no formula.
    #[doc(hidden)]
    pub fn in_words(rule: String, explanation: Vec<String>) -> Self {
        Self {
            status: Status::Proved,
            rule: Some(rule),
            explanation,
            ..Self::default()
        }
    }

    /// A `theorem` in words.
    pub(crate) fn of_theorem(theorem: Theorem, explanation: Vec<String>) -> Self {
        let phrases = Phrases::new(&theorem.game.names);
        let text = |expr: &Expr| expr.text(phrases.names);
        let reply = |(case, words): (&Case, String)| Reply {
            test: text(&case.test),
            leaves: case.leaves.iter().map(text).collect(),
            words,
        };
        let replies = |cases| zip(cases, phrases.strategy(cases)).map(reply).collect();
        let rule = phrases.rule(&theorem.formula, theorem.of);
        Self {
            formula: Some(text(&theorem.formula)),
            strategy: theorem.strategy.as_deref().map(replies),
            theorem: Some(theorem),
            ..Self::in_words(rule, explanation)
        }
    }
}
