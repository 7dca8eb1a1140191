//! The strategy of a sum, from one for each heap. If the nim-sum is not 0, then some heap's
//! nim-value is above the nim-sum of the others (Bouton, 1901), and to lower it to that wins.

use laststone_base::{Meter, Of};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{MAX_UNKNOWNS, Written};

use crate::reading::rewritten;
use crate::{Case, Logic, Proof, against_strategy, position};

impl Proof {
    /// The `values` are claimed to be the nim-values of the summands. For each, `find` must give a
    /// strategy that leaves any lower value, which is one more number of the position.
    pub fn strategy_of_sum(
        &self,
        values: &[Expr],
        meter: &Meter,
        mut find: impl FnMut(Logic, &Written, &Expr, &Expr) -> Option<Vec<Case>>,
    ) -> Option<Vec<Case>> {
        let (summands, whole) = (self.summands(), position(self.checker().moves().width()));
        let numbers = |at: usize| {
            let places = summands[at].places.iter();
            places.map(|&place| whole[place].clone())
        };
        let mut strategy = Vec::new();
        for (at, summand) in summands.iter().enumerate() {
            let (moves, logic) = (summand.proof.checker().moves(), summand.proof.logic(meter));
            let (value, wanted) = (values.get(at)?, Expr::Variable(moves.width()));
            let [is_lower, worth] = [Binary::Greater, Binary::Unequal]
                .map(|relation| Expr::binary(relation, value.clone(), wanted.clone()));
            let from = moves.region().into_iter().chain([&is_lower]).cloned();
            let (game, from) = (with_another_number(moves.game()), Expr::all(from));
            let cases = find(logic, &game, &from, &worth)?;
            let wrong = [
                summand.proof.differences(Of::Nimbers, value, meter).ok()?,
                against_strategy(logic, &game, [&from, &worth], &cases).ok()?,
            ];
            if !wrong.iter().all(|wrong| wrong.is_empty()) {
                return None;
            }

            let others = (0..summands.len())
                .zip(values)
                .filter(|(other, _)| *other != at);
            let others = others.map(|(other, it)| it.with(&Vec::from_iter(numbers(other))));
            let own = Vec::from_iter(numbers(at).chain([Expr::join(Binary::Xor, others)?]));
            for case in cases {
                let mut leaves = whole.clone();
                for (&place, left) in summand.places.iter().zip(&case.leaves) {
                    leaves[place] = left.with(&own);
                }
                let tests = [&is_lower, &case.test]
                    .into_iter()
                    .filter(|it| **it != Expr::Number(1));
                strategy.push(Case {
                    test: Expr::join(Binary::And, tests.map(|test| test.with(&own)))?,
                    rule: *summand.rules.get(case.rule)?,
                    unknowns: case.unknowns.iter().map(|it| it.with(&own)).collect(),
                    leaves,
                });
            }
        }
        // A winning position that no earlier case has taken is the last one's.
        strategy.last_mut()?.test = Expr::Number(1);
        Some(strategy)
    }
}

/// The same game, with a last number that no move reads or changes.
fn with_another_number(game: &Written) -> Written {
    let width = game.names.len();
    let mut variables = position(width + 1 + MAX_UNKNOWNS);
    let added = [variables.remove(width)];
    let rule = |rule| rewritten(rule, &variables, |left| [&left[..], &added].concat());
    let mut wider = game.with_moves(game.moves.iter().map(rule).collect());
    wider.names.push("wanted".into());
    wider
}
