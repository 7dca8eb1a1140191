//! A rule as expressions.

use std::sync::Arc;

use itertools::chain;
use laststone_base::Of;
use laststone_check::Case;
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Ruleset, Written};

use crate::algebra::{all, by, not};
use crate::strategy;
use crate::truth::{Part, Truth};

/// The most steps that go into a strategy.
const STRATEGY: u64 = 600_000_000;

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

impl Theorem {
    /// The theorem that `formula` is right about the `whole` region, with a strategy if one is found.
    pub(crate) fn new(whole: Part, game: Arc<Written>, formula: Expr) -> Self {
        let (of, region, meter) = (whole.of, whole.region().cloned(), whole.meter);
        let (wins, worth) = match of {
            Of::Nimbers => (by(&formula, Binary::Unequal, 0), formula.clone()),
            _ => (not(&formula), not(&formula)),
        };
        let from = all(chain!(region.clone(), [wins]));
        let direct = || strategy::find(whole.logic(), &game, &from, &worth);
        let find = || match whole.strategy_of_sum() {
            Some(cases) if cases.len() <= 2 * game.names.len() => Some(cases),
            Some(cases) => chain!(meter.within(STRATEGY / 8, direct), [cases]).min_by_key(Vec::len),
            None => direct(),
        };
        // The outcomes of the heaps that a split leaves do not tell that of their sum.
        let is_decided = of == Of::Nimbers || !game.splits();
        let strategy = is_decided.then(|| meter.within(STRATEGY, find)).flatten();
        let measure = match whole.truth {
            Truth::Proof(proof) => proof.checker().measure().to_vec(),
            // The games that have a theory of periods only take stones away.
            Truth::Period(_) => vec![Expr::Variable(0)],
        };
        Self {
            game,
            of,
            region,
            formula,
            strategy,
            measure,
        }
    }
}
