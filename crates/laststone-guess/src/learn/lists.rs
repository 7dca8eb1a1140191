//! Conditions that list their points: by position, or by the values of two terms.

use itertools::Itertools;
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::Expr;

use super::clause::{Column, Points, Test};
use crate::algebra::one_of_tuples;

/// The most entries of a list.
const ENTRIES: usize = 64;

impl Points<'_> {
    /// Names near points by the numbers that vary.
    pub(super) fn list(&self, points: &[usize]) -> Option<Test> {
        let is_number = |it: &&Column| matches!(it.term, Expr::Variable(_));
        let numbers = self.columns.iter().filter(is_number);
        let numbers = Vec::from_iter(numbers);
        if points.len() > ENTRIES
            || numbers.is_empty()
            || points.iter().any(|&it| !self.is_near[it])
        {
            return None;
        }
        let list = listed(numbers, points);
        // The terms that were given may leave out a number.
        let holding = (0..self.positions.len()).filter(|&point| self.holds(&list.expr, point));
        (holding.count() == points.len()).then_some(list)
    }

    /// The values that two terms have together at the wanted points, and at no banned one, such as
    /// the remainders of a pattern that repeats in two directions. It costs less than `most`.
    pub(super) fn pairs(&self, [wanted, banned]: [&[usize]; 2], mut most: usize) -> Option<Test> {
        // A bit for each value of a term at some wanted point; none for its other values.
        let bits = |column: &Column| {
            let (mut bits, mut count) = (vec![0u64; column.levels.len()], 0);
            for rank in wanted.iter().map(|&point| column.ranks[point] as usize) {
                if bits[rank] == 0 {
                    (bits[rank], count) = (1u64.checked_shl(count)?, count + 1);
                }
            }
            let bit = |&rank: &u32| bits[rank as usize];
            (count > 1).then(|| Vec::from_iter(column.ranks.iter().map(bit)))
        };
        let columns = self.columns.iter();
        let columns = columns.filter(|it| it.term.nodes().all(is_plain));
        let columns = Vec::from_iter(columns.filter_map(|it| Some((it, bits(it)?))));
        let mut best = None;
        for ((x, of_x), (y, of_y)) in columns.iter().tuple_combinations() {
            self.meter.spend(2 * wanted.len() as u64 + 100).ok()?;
            let (mut rows, row) = ([0; 65], |point: usize| {
                of_x[point].trailing_zeros() as usize
            });
            wanted.iter().for_each(|&it| rows[row(it)] |= of_y[it]);
            let entries = rows.iter().map(|row| row.count_ones() as usize).sum();
            // Entries that each serve only one point have learnt them by heart.
            let is_short = cost(&[x, y], entries) < most && 2 * entries <= wanted.len();
            if is_short && banned.iter().all(|&it| rows[row(it)] & of_y[it] == 0) {
                (most, best) = (cost(&[x, y], entries), Some(vec![*x, *y]));
            }
        }
        Some(listed(best?, wanted))
    }
}

/// That some terms have the values that they have at one of the `points`.
fn listed(mut columns: Vec<&Column>, points: &[usize]) -> Test {
    columns.sort_by_key(|column| column.term.last_variable());
    let entry = |&point: &usize| Vec::from_iter(columns.iter().map(|it| it.value(point)));
    let entries = Vec::from_iter(points.iter().map(entry).sorted().dedup());
    let expr = one_of_tuples(&Vec::from_iter(columns.iter().map(|it| it.term)), &entries);
    let cost = cost(&columns, entries.len());
    Test { expr, cost }
}

/// A list of positions is easy to read, and so is cheap. One of other terms is less so.
fn cost(columns: &[&Column], entries: usize) -> usize {
    let of_column = |column: &&Column| match column.term {
        Expr::Variable(_) => 4 + 2 * entries,
        _ => 2 * column.cost + 3 * entries,
    };
    9 + columns.iter().map(of_column).sum::<usize>()
}

fn is_plain(node: &Expr) -> bool {
    match node {
        Expr::Binary(operator, _) => matches!(operator, Add | Subtract | Multiply | Remainder),
        _ => matches!(node, Expr::Variable(_) | Expr::Number(_)),
    }
}
