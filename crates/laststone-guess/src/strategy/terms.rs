//! What the tests and the moves of a strategy may be made of.

use itertools::{Itertools, chain, iproduct};
use laststone_check::position;
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::Expr;
use laststone_rules::{Move, Written};

use crate::algebra::{
    FALSE, Form, by, difference, distinct, is_test, joined, modulus, offset, operands, simplified,
};

/// What a test may be made of: the parts of the formula, and small sums and their remainders.
pub fn terms(game: &Written, worth: &Expr) -> Vec<Expr> {
    let numbers = position(game.names.len());
    let mut sums = numbers.clone();
    for (x, y) in numbers.iter().tuple_combinations() {
        sums.extend([Subtract, Add].map(|it| Expr::binary(it, x, y)));
    }
    let mut terms = sums.clone();
    for node in worth.nodes() {
        let Expr::Binary(operator, both) = node else {
            continue;
        };
        terms.extend(both.iter().filter(|it| it.constant().is_none()).cloned());
        if is_test(node) && !matches!(operator, And | Or) {
            // Each part of a nim-sum is to be made equal to the nim-sum of the others.
            let parts = both.iter().flat_map(|side| operands(Xor, side));
            let parts = Vec::from_iter(parts.filter(|it| **it != FALSE).cloned());
            for (at, part) in parts.iter().enumerate() {
                let others = chain!(&parts[..at], &parts[at + 1..]).cloned();
                if let Some(others) = joined(Xor, others) {
                    terms.extend([difference(part, &others), others]);
                }
            }
        }
    }
    let moduli = moduli(game, worth);
    terms.extend(iproduct!(&sums, &moduli).map(|(sum, &modulus)| by(sum, Remainder, modulus)));
    distinct(terms)
}

/// What an unknown may be: a term of the formula, or what leaves one. Then also any other term, a
/// quotient, or the remainder of a nearby number.
pub fn values(game: &Written, worth: &Expr, terms: &[Expr]) -> [Vec<Expr>; 2] {
    let numbers = position(game.names.len());
    let from_each = |terms: Vec<Expr>| {
        let wholes = chain!([&FALSE], &numbers);
        let rests = iproduct!(wholes, &terms).map(|(whole, term)| difference(whole, term));
        distinct(chain!([FALSE], terms.iter().cloned(), rests).collect())
    };
    let mut terms = Vec::from_iter(terms.iter().filter(|term| !is_test(term)).cloned());
    let is_plain = |term: &&Expr| {
        let mut remainders = term
            .nodes()
            .filter(|it| matches!(it, Expr::Binary(Remainder, _)));
        remainders.all(|remainder| worth.nodes().contains(remainder))
    };
    let quotients = Vec::from_iter(terms.iter().flat_map(|term| quotients(game, term)));
    let plain = [
        from_each(terms.iter().filter(is_plain).cloned().collect()),
        quotients.clone(),
    ];
    for term in terms.clone() {
        match term {
            Expr::Binary(Remainder, both) => {
                let [sum, modulus] = *both;
                let shifts = 0..modulus.constant().map_or(2, |modulus| modulus.min(12));
                for (sum, shift) in iproduct!([difference(&FALSE, &sum), sum], shifts) {
                    let sum = simplified(&offset(&sum, -shift));
                    terms.push(Expr::binary(Remainder, sum, &modulus));
                }
            }
            _ => terms.extend([2, 3].map(|divisor| by(&term, Divide, divisor))),
        }
    }
    [plain.concat(), [from_each(terms), quotients].concat()]
}

fn moduli(game: &Written, worth: &Expr) -> Vec<i64> {
    let stated = game.moves.iter().flat_map(Move::stated);
    let nodes = chain!([worth], stated).flat_map(Expr::nodes);
    let moduli = nodes.filter_map(modulus).chain([2]);
    moduli.unique().take(6).collect()
}

/// Where each unit of an unknown changes `term` by several, the units that bring it near 0.
fn quotients(game: &Written, term: &Expr) -> Vec<Expr> {
    let parts = game.moves.iter().flat_map(|rule| &rule.parts);
    let changes = parts.flat_map(|part| Form::of(&term.with(&part.numbers)).plus(-1, term).parts);
    let factors = changes.filter(|(by, _)| by.last_variable() >= Some(game.names.len()));
    let factors = factors
        .map(|(_, factor)| factor)
        .filter(|it| (2..=12).contains(&it.unsigned_abs()));
    let quotient = |(factor, shift): (i64, i64)| {
        let dividend = Form::of(&Expr::Number(shift)).plus(-factor.signum(), term);
        by(&dividend.expr(), Divide, factor.abs())
    };
    let shifted = factors
        .unique()
        .flat_map(|it| (0..it.abs()).map(move |shift| (it, shift)));
    shifted.map(quotient).collect()
}
