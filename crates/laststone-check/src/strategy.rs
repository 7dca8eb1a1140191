//! A strategy: a few cases, each of which names a move.

use laststone_base::Result;
use laststone_rules::Written;
use laststone_rules::expression::{Binary, Expr, Unary};

use crate::{Automaton, Logic, Reading, legality, position};

/// One case of a winning strategy, in the numbers of a position. From a winning position, the first
/// case whose test holds gives the move. None holds where there is no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub test: Expr,
    /// Which of the game's moves it makes, and with which values of its unknowns.
    pub rule: usize,
    pub unknowns: Vec<Expr>,
    /// The numbers of each position that it leaves, one position after another.
    pub leaves: Vec<Expr>,
}

impl Case {
    /// These all hold exactly where its move is legal, and leaves what it says, and the `worth` of
    /// the positions that it leaves has the nim-sum 0.
    pub fn duties(&self, game: &Written, worth: &Expr) -> Vec<Expr> {
        let width = game.names.len();
        let Some(rule) = game.moves.get(self.rule).filter(|rule| {
            rule.unknowns.len() == self.unknowns.len()
                && rule.parts.len() * width == self.leaves.len()
                && rule.parts.iter().all(|part| part.count.is_none())
        }) else {
            return vec![Expr::Number(0)];
        };
        let variables = [position(width), self.unknowns.clone()].concat();
        let mut duties = Vec::from_iter(legality(rule).iter().map(|test| test.with(&variables)));
        let numbers = rule.parts.iter().flat_map(|part| &part.numbers);
        for (number, said) in numbers.map(|it| it.with(&variables)).zip(&self.leaves) {
            if number != *said {
                duties.push(Expr::binary(Binary::Equal, number, said));
            }
        }
        let worths = self.leaves.chunks(width).map(|left| worth.with(left));
        let sum = Expr::join(Binary::Xor, worths).unwrap_or(Expr::Number(0));
        duties.push(Expr::unary(Unary::Not, sum));
        duties
    }
}

/// Some positions of `from` at which the first of the `cases` that holds fails in a duty, or at
/// which none holds although there is a move. It is empty only if there are no such positions.
pub fn against_strategy(
    logic: Logic,
    game: &Written,
    [from, worth]: [&Expr; 2],
    cases: &[Case],
) -> Result<Automaton> {
    let mut left = logic.truth(from)?;
    for case in cases {
        let here = logic.and(&left, &logic.truth(&case.test)?)?;
        for duty in case.duties(game, worth) {
            let wrong = logic.and_not(&here, &logic.truth(&duty)?)?;
            if !wrong.is_empty() {
                return Ok(wrong);
            }
        }
        left = logic.and_not(&left, &here)?;
    }
    for rule in game.moves.iter().filter(|_| !left.is_empty()) {
        let Reading { tests, tracks, .. } = Reading::new(rule);
        let ways = logic.and(&left, &logic.all(&tests)?)?;
        if !ways.is_empty() {
            return logic.exists(&tracks, &ways);
        }
    }
    logic.constant(Vec::new(), false)
}
