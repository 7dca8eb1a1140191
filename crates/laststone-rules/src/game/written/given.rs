//! A game's parameters, and the game that is left when their values are given.

use itertools::Itertools;

use super::parse::implied_take;
use super::{Move, Part, Unknown, Written};
use crate::game::expression::{Binary, Expr};

impl Written {
    /// The places of the numbers that no move changes, unless all are such.
    pub fn parameters(&self) -> Vec<usize> {
        let parts = || self.moves.iter().flat_map(|rule| &rule.parts);
        let is_kept =
            |&place: &usize| parts().all(|part| part.numbers[place] == Expr::Variable(place));
        let mut places = Vec::from_iter((0..self.names.len()).filter(is_kept));
        places.truncate(if places.len() < self.names.len() {
            places.len()
        } else {
            0
        });
        places
    }

    /// The game of the other numbers, when the parameters at these places have these values.
    pub fn given(&self, values: &[(usize, i64)]) -> Self {
        let is_free = |place: &usize| values.iter().all(|given| given.0 != *place);
        let free = Vec::from_iter((0..self.names.len()).filter(is_free));
        let variables = substitutes(values);
        let given = |expr: &Expr| expr.with(&variables).folded();
        let rule = |rule: &Move| {
            let part = |part: &Part| Part {
                count: part.count.as_ref().map(given),
                numbers: free
                    .iter()
                    .map(|&place| given(&part.numbers[place]))
                    .collect(),
            };
            let parts = Vec::from_iter(rule.parts.iter().map(part));
            let unknown = |unknown: &Unknown| match unknown.is_implied && is_taken(&parts) {
                true => implied_take(free.len()),
                false => Unknown {
                    name: unknown.name.clone(),
                    low: given(&unknown.low),
                    high: given(&unknown.high),
                    is_implied: false,
                },
            };
            let unknowns = rule.unknowns.iter().map(unknown).collect();
            let tests = rule
                .stated()
                .iter()
                .map(given)
                .filter(|test| !test.is_always_true());
            Move::new(rule.text.clone(), parts, unknowns, tests.collect())
        };
        let settings = values
            .iter()
            .map(|&(place, value)| format!("{} = {value}", self.names[place]));
        Self {
            spelling: format!("{} with {}", self.spelling, { settings }.join(", ")),
            names: free
                .iter()
                .map(|&place| self.names[place].clone())
                .collect(),
            moves: self.moves.iter().map(rule).collect(),
            region: self
                .region
                .as_ref()
                .map(given)
                .filter(|region| !region.is_always_true()),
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
    (0..super::MAX_NUMBERS + super::MAX_UNKNOWNS)
        .map(substitute)
        .collect()
}

/// Whether the first unknown is taken from some number, so that no parameter need bound it.
fn is_taken(parts: &[Part]) -> bool {
    let take = Expr::Variable(parts[0].numbers.len());
    let lowered = |place| Expr::binary(Binary::Subtract, Expr::Variable(place), take.clone());
    let mut numbers = parts
        .iter()
        .flat_map(|part| part.numbers.iter().enumerate());
    numbers.any(|(place, number)| *number == lowered(place))
}
