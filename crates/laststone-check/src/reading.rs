//! When a move is legal, from just what was written.

use itertools::chain;
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::Expr;
use laststone_rules::{Move, Part};

use crate::{Track, position};

/// A move whose unknowns are worked out from natural numbers, its `tracks`. Each way to make the
/// move comes from just one choice of those.
#[derive(Clone)]
pub struct Reading {
    /// It is legal exactly when all of these hold.
    pub tests: Vec<Expr>,
    pub tracks: Vec<Track>,
    pub unknowns: Vec<Expr>,
    pub parts: Vec<Part>,
}

/// All the conditions of a move, in the position's numbers and its unknowns: those that were
/// stated, the unknowns' ranges, that nothing is negative, and that something changes.
pub fn legality(rule: &Move) -> Vec<Expr> {
    let at_most = |low: &Expr, high: &Expr| Expr::binary(AtMost, low, high);
    let mut tests = rule.stated().to_vec();
    for (place, unknown) in (rule.width()..).zip(&rule.unknowns) {
        let value = Expr::Variable(place);
        tests.push(at_most(&unknown.low, &value));
        tests.push(at_most(&value, &unknown.high));
    }
    let parts = rule.parts.iter();
    let left = parts.flat_map(|part| chain(&part.count, &part.numbers));
    tests.extend(left.map(|number| at_most(&Expr::Number(0), number)));

    // Nothing changes if one position is left in all, and it is the same.
    let count = |part: &Part| part.count.clone().unwrap_or(Expr::Number(1));
    let is_another = |part: &Part| {
        let pairs = part.numbers.iter().zip(position(rule.width()));
        let differences = pairs.filter(|(left, was)| *left != was);
        let differs = differences.map(|(left, was)| Expr::binary(Unequal, left, was));
        Expr::binary(And, count(part), Expr::any(differs))
    };
    let total = Expr::join(Add, rule.parts.iter().map(count)).unwrap_or(Expr::Number(0));
    let is_not_one = Expr::binary(Unequal, total, 1);
    let others = rule.parts.iter().map(is_another);
    tests.push(Expr::any(chain([is_not_one], others)));
    tests
}

/// The same move, with these `variables` in place of its own. `leaves` picks what each part leaves.
pub fn rewritten(rule: &Move, variables: &[Expr], leaves: impl Fn(Vec<Expr>) -> Vec<Expr>) -> Move {
    let own = |expr: &Expr| expr.with(variables);
    let parts = rule.parts.iter().map(|part| Part {
        count: part.count.as_ref().map(own),
        numbers: leaves(part.numbers.iter().map(own).collect()),
    });
    let unknowns = rule.unknowns.iter().map(|unknown| unknown.map(own));
    let (text, tests) = (rule.text.clone(), rule.stated().iter().map(own));
    Move::new(text, parts.collect(), unknowns.collect(), tests.collect())
}

impl Reading {
    /// An unknown that might be negative is counted from its lower bound.
    pub fn new(rule: &Move) -> Self {
        let (width, mut variables) = (rule.width(), position(rule.width()));
        for unknown in &rule.unknowns {
            let low = unknown.low.with(&variables);
            let track = Expr::Variable(variables.len());
            variables.push(match low.constant() {
                Some(0..) => track,
                _ => Expr::binary(Add, low, track),
            });
        }
        let as_written = Self {
            tests: legality(rule),
            tracks: (width..variables.len()).collect(),
            unknowns: position(variables.len()).split_off(width),
            parts: rule.parts.clone(),
        };
        as_written.map(|expr| expr.with(&variables))
    }

    /// The same, where the track of `t` holds `a - t` or `a + t` if the move leaves that. A machine
    /// can then read what is left without any sum. No way is lost, since that is never negative.
    pub fn by_results(mut self) -> Self {
        for track in self.tracks.clone() {
            let own = Expr::Variable(track);
            let solved = |result: &Expr| {
                let Expr::Binary(operator, both) = result else {
                    return None;
                };
                let [from, by] = (**both).clone();
                match operator {
                    _ if by != own || from.uses(track) => None,
                    Subtract => Some((result.clone(), Expr::binary(Subtract, from, by))),
                    Add => Some((result.clone(), Expr::binary(Subtract, by, from))),
                    _ => None,
                }
            };
            let results = || self.parts.iter().flat_map(|part| &part.numbers);
            if results().all(|result| *result != own)
                && let Some((result, before)) = results().find_map(solved)
            {
                let mut variables = position(self.tracks[0] + self.tracks.len());
                variables[track] = before;
                self = self.map(|expr| match *expr == result {
                    true => own.clone(),
                    false => expr.with(&variables),
                });
            }
        }
        self
    }

    pub(crate) fn map(&self, change: impl Fn(&Expr) -> Expr) -> Self {
        let all = |exprs: &[Expr]| exprs.iter().map(&change).collect();
        let part = |part: &Part| Part {
            count: part.count.as_ref().map(&change),
            numbers: all(&part.numbers),
        };
        Self {
            tests: all(&self.tests),
            tracks: self.tracks.clone(),
            unknowns: all(&self.unknowns),
            parts: self.parts.iter().map(part).collect(),
        }
    }
}
