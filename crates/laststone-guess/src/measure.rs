//! Looks for a measure that every move lowers, which shows that play ends.

use std::iter::zip;

use itertools::{Itertools, chain};
use laststone_base::Result;
use laststone_check::{Logic, MAY_NOT_END, Moves, is_lower, position};
use laststone_rules::Written;
use laststone_rules::expression::{Binary, Expr};
use num_integer::Integer;

use crate::Read;

/// The most measures that are tried, and the most changes to the weights of one sum.
const TRIES: usize = 48;
const CORRECTIONS: usize = 5_000;

/// A position, and one that a move leaves from it.
pub type Step = [Vec<i64>; 2];

/// Each measure that fails gives one more move for the next to fit. `bounds` has the most that each
/// number can be, where it has a most.
pub fn find(logic: Logic, moves: &Moves, bounds: &[Option<i64>]) -> Result<Vec<Expr>> {
    let mut steps = Vec::new();
    while let Some(measure) = fit(moves.game(), bounds, &steps).filter(|_| steps.len() < TRIES) {
        let Some((ways, left)) = moves.failing(logic, |left| is_lower(&measure, left))? else {
            return Ok(measure);
        };
        let mut variables = [0; laststone_rules::MAX_NUMBERS + laststone_rules::MAX_UNKNOWNS];
        for (&track, number) in zip(ways.tracks(), ways.shortest().unwrap_or_default()) {
            variables[track] = number.try_into().map_err(|_| MAY_NOT_END)?;
        }
        let left = left.iter().map(|number| number.value(&variables));
        let left = left.try_collect().map_err(|_| MAY_NOT_END)?;
        steps.push([variables[..moves.width()].to_vec(), left]);
    }
    Err(MAY_NOT_END)
}

/// A measure that falls in all the `steps`. Plain keys come first, and then a weighted sum.
pub fn fit(game: &Written, bounds: &[Option<i64>], steps: &[Step]) -> Option<Vec<Expr>> {
    let numbers = position(bounds.len());
    let all = |operator| Expr::join(operator, numbers.clone());
    let (total, largest, smallest) = (all(Binary::Add)?, all(Binary::Max)?, all(Binary::Min)?);
    let less = |from: Expr, of: &Expr| Expr::binary(Binary::Subtract, from, of);
    let spread = less(largest.clone(), &smallest);
    // What counts up has its bound, or may stop at the largest number of the rules.
    let gaps = bounds.iter().zip(&numbers);
    let gaps = gaps.filter_map(|(&bound, number)| Some(less(Expr::Number(bound?), number)));
    let terms = Vec::from_iter(chain(numbers.clone(), gaps));
    let limit = Expr::Number(largest_constant(game).saturating_add(1));
    let gap = |of| Expr::binary(Binary::Max, less(limit.clone(), of), 0);
    let gaps = chain([&total], &numbers).map(gap);
    let extremes = [largest, smallest, spread];
    let keys = Vec::from_iter(chain!([total.clone()], terms.clone(), extremes, gaps));

    let (mut measure, mut level) = (Vec::new(), Vec::from_iter(steps));
    while measure.is_empty() || !level.is_empty() {
        let ties = |key: &Expr| {
            let mut falls = level
                .iter()
                .map(|step| fall(key, step).filter(|&fall| fall >= 0));
            let ties = falls.fold_options(0, |ties, fall| ties + usize::from(fall == 0))?;
            (ties < level.len().max(1)).then_some(ties)
        };
        let useful = keys.iter().filter_map(|key| Some((key, ties(key)?)));
        let Some((key, _)) = useful.min_by_key(|&(_, ties)| ties) else {
            let alone = weighted(&terms, &Vec::from_iter(steps)).map(|sum| vec![sum]);
            return alone.or_else(|| Some(chain(measure, [weighted(&terms, &level)?]).collect()));
        };
        level.retain(|step| fall(key, step) == Some(0));
        measure.push(key.clone());
    }
    Some(measure)
}

fn fall(key: &Expr, [from, to]: &Step) -> Option<i64> {
    key.value(from).ok()?.checked_sub(key.value(to).ok()?)
}

/// A sum of natural multiples of `terms` that falls in all the `steps`, by the perceptron's rule.
fn weighted(terms: &[Expr], steps: &[&Step]) -> Option<Expr> {
    let direction = |step: &&Step| {
        let small = |term| Some(i128::from(i32::try_from(fall(term, step)?).ok()?));
        let falls: Vec<_> = terms.iter().map(small).collect::<Option<_>>()?;
        let common = falls.iter().fold(0, |all, fall| fall.gcd(&all)).max(1);
        Some(Vec::from_iter(falls.iter().map(|fall| fall / common)))
    };
    let directions: Vec<_> = steps.iter().map(direction).collect::<Option<_>>()?;
    let mut weights = vec![0; terms.len()];
    for _ in 0..CORRECTIONS {
        let total = |falls: &[i128]| falls.iter().zip(&weights).map(|(a, b)| a * b).sum::<i128>();
        let Some(falls) = directions.iter().find(|falls| total(falls) <= 0) else {
            let common = weights.iter().fold(0, |common, weight| weight.gcd(&common));
            let term = |(weight, term): (&i128, &Expr)| match (weight / common) as i64 {
                0 => None,
                1 => Some(term.clone()),
                weight => Some(Expr::binary(Binary::Multiply, weight, term)),
            };
            return Expr::join(Binary::Add, weights.iter().zip(terms).filter_map(term));
        };
        for (weight, fall) in weights.iter_mut().zip(falls) {
            *weight = (*weight + fall).max(0);
        }
    }
    None
}

fn largest_constant(game: &Written) -> i64 {
    let tests = Vec::from_iter(game.moves.iter().flat_map(laststone_check::legality));
    let nodes = tests.iter().flat_map(Expr::nodes);
    nodes.filter_map(Expr::constant).max().unwrap_or(0)
}
