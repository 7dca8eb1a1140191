//! A game's parameters, and the game that is left when their values are given.

use itertools::Itertools;

use super::parse::implied_take;
use super::{Move, Part, Unknown, Written};
use crate::game::expression::Expr;

impl Written {
    /// The places of the numbers that no move changes, unless all are such.
    pub fn parameters(&self) -> Vec<usize> {
        let parts = || self.moves.iter().flat_map(|rule| &rule.parts);
        let is_kept =
            |&place: &usize| parts().all(|part| part.numbers[place] == Expr::Variable(place));
        let places = Vec::from_iter((0..self.names.len()).filter(is_kept));
        match places.len() < self.names.len() {
            true => places,
            false => Vec::new(),
        }
    }

    /// The game of the other numbers, when the parameters at these places have these values.
    pub fn given(&self, values: &[(usize, i64)]) -> Self {
        let is_free = |place: &usize| values.iter().all(|given| given.0 != *place);
        let free = Vec::from_iter((0..self.names.len()).filter(is_free));
        let variables = substitutes(values);
        let given = |expr: &Expr| expr.with(&variables).folded();
        let test = |test: &Expr| Some(given(test)).filter(|test| !test.is_always_true());
        let rule = |rule: &Move| {
            let part = |part: &Part| Part {
                count: part.count.as_ref().map(given),
                numbers: Vec::from_iter(free.iter().map(|&place| given(&part.numbers[place]))),
            };
            let parts = Vec::from_iter(rule.parts.iter().map(part));
            // No parameter need bound a take that is taken from some number.
            let is_taken = parts.iter().any(|part| part.takes(free.len()));
            let unknown = |unknown: &Unknown| match unknown.is_implied && is_taken {
                true => implied_take(free.len()),
                false => unknown.map(given),
            };
            let unknowns = rule.unknowns.iter().map(unknown).collect();
            let tests = rule.stated().iter().filter_map(test).collect();
            Move::new(rule.text.clone(), parts, unknowns, tests)
        };
        let setting = |&(place, value): &(usize, _)| format!("{} = {value}", self.names[place]);
        let settings = values.iter().map(setting).join(", ");
        Self {
            spelling: format!("{} with {settings}", self.spelling),
            names: Vec::from_iter(free.iter().map(|&place| self.names[place].clone())),
            moves: self.moves.iter().map(rule).collect(),
            region: self.region.as_ref().and_then(test),
            clause: self.clause.clone(),
            is_condition: false,
        }
    }
}

/// What stands for each variable, once those at these places have these values and the later ones
/// have moved up.
pub fn substitutes(values: &[(usize, i64)]) -> Vec<Expr> {
    let substitute = |place: usize| match values.iter().find(|given| given.0 == place) {
        Some(&(_, value)) => Expr::Number(value),
        None => Expr::Variable(place - values.iter().filter(|given| given.0 < place).count()),
    };
    Vec::from_iter((0..super::MAX_NUMBERS + super::MAX_UNKNOWNS).map(substitute))
}
