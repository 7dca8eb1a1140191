//! Learns the winning move as a few cases.
//!
//! The aim is to move, from each position where a condition `from` holds, to positions whose `worth`
//! has the nim-sum 0. To win, that worth is the nim-value, or the condition for winning.

use itertools::{Itertools, chain, iproduct};
use laststone_base::Meter;
use laststone_check::{Case, Logic, against_strategy, position};
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::Expr;
use laststone_rules::{Move, Variables, Written};

use crate::algebra::{
    self, FALSE, Form, TRUE, all, by, cost, difference, is_test, not, offset, operands, simplified,
};
use crate::learn::{Answer, Points, Puzzle, TRIES, refine, size, spread};
use crate::truth;

/// The most positions that are looked at, and the most of those that a strategy is made to fit.
const CELLS: i64 = 200_000;
const POSITIONS: usize = 3_000;
/// The automata that check a larger remainder would take seconds.
const LARGEST_MODULUS: i64 = 5_000;
/// Of the right ways to make one move, this many of the first and of the last get a vote.
const WAYS: usize = 3;

struct Aim<'a> {
    game: &'a Written,
    worth: &'a Expr,
    positions: Vec<&'a [i64]>,
    meter: &'a Meter,
}

/// Cases that the checker has passed.
pub fn find(logic: Logic, game: &Written, from: &Expr, worth: &Expr) -> Option<Vec<Case>> {
    let (width, meter, terms) = (game.names.len(), logic.meter, terms(game, worth));
    if worth
        .nodes()
        .any(|node| modulus(node) > Some(LARGEST_MODULUS))
    {
        return None;
    }
    let (mut positions, mut reach) = positions(width, from, meter)?;
    for _ in 0..TRIES {
        let cases = fit(game, worth, &positions, reach, &terms, meter)?;
        let wrong = against_strategy(logic, game, [from, worth], &cases).ok()?;
        let Some(place) = truth::first(logic, &wrong, width).ok()? else {
            return wrong.is_empty().then_some(cases);
        };
        let place: Vec<i64> = place.iter().map(i64::try_from).try_collect().ok()?;
        reach = reach.max(size(&place).0);
        positions.insert(0, place);
    }
    None
}

/// Some positions where `from` holds, the smallest first, and the reach of those that may be named.
pub fn positions(width: usize, from: &Expr, meter: &Meter) -> Option<(Vec<Vec<i64>>, i64)> {
    let constants = from.nodes().filter_map(Expr::constant);
    let largest = constants
        .filter(|it| (0..CELLS).contains(it))
        .max()
        .unwrap_or(0);
    let side = (3 * largest + 24).min(num_integer::Roots::nth_root(&CELLS, width as u32));
    meter
        .spend(from.steps() * side.pow(width as u32) as u64)
        .ok()?;
    let cells = (0..width).map(|_| 0..side).multi_cartesian_product();
    let cells = cells.filter(|cell| from.holds(cell) == Ok(true));
    let mut positions = Vec::from_iter(cells.sorted_by_key(|cell| size(cell)));
    let far = positions.split_off(positions.len().min(POSITIONS / 2));
    positions.extend(spread(&far, POSITIONS / 2));
    Some((positions, side * 2 / 3))
}

/// Cases that are right at all these `positions`, of which the smallest come first. Constants are
/// taken from those within `reach`.
pub fn fit(
    game: &Written,
    worth: &Expr,
    positions: &[Vec<i64>],
    reach: i64,
    terms: &[Expr],
    meter: &Meter,
) -> Option<Vec<Case>> {
    let aim = |places: &[usize]| {
        let positions = places.iter().map(|&at| &positions[at][..]).collect();
        Aim {
            game,
            worth,
            positions,
            meter,
        }
    };
    let every = Vec::from_iter(0..positions.len());
    let whole = aim(&every);
    let is_right = |cases: &Vec<(Expr, Answer)>, at: usize| match cases
        .iter()
        .find(|(test, _)| test.holds(&positions[at]) == Ok(true))
    {
        Some((_, answer)) => whole.accepts(at, answer),
        None => whole.is_idle(at),
    };
    let with = |values: &[Expr]| {
        let learn = |chosen: &[usize]| {
            let aim = aim(chosen);
            Points::new(aim.positions.clone(), reach, terms, meter)?.cases(&aim, values)
        };
        let chosen = chain!(every.iter().copied().take(200), spread(&every, 200)).collect();
        refine(positions.len(), chosen, meter, learn, is_right)
    };
    // Among many values, some are right in many places only by chance. So the plain ones go first.
    let [plain, more] = values(game, worth, terms);
    let length = |cases: &Vec<(Expr, Answer)>| -> usize {
        let exprs = cases
            .iter()
            .flat_map(|(test, answer)| chain!([test], &answer.values));
        exprs.map(|expr| 5 + cost(expr)).sum()
    };
    let cases = match with(&plain) {
        Some(cases) if cases.len() <= 2 || !worth.nodes().any(is_remainder) => cases,
        Some(cases) => chain!(
            with(&more).filter(|it| 2 * length(it) < length(&cases)),
            [cases]
        )
        .next()?,
        None => with(&more)?,
    };
    Some(
        cases
            .into_iter()
            .map(|(test, answer)| whole.case(test, &answer))
            .collect(),
    )
}

/// What a test may be made of: the parts of the formula, and small sums and their remainders.
pub fn terms(game: &Written, worth: &Expr) -> Vec<Expr> {
    let numbers = position(game.names.len());
    let mut sums = numbers.clone();
    for (x, y) in numbers.iter().tuple_combinations() {
        sums.extend([Subtract, Add].map(|it| Expr::binary(it, x.clone(), y.clone())));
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
                terms.extend(
                    algebra::joined(Xor, others)
                        .into_iter()
                        .flat_map(|others| [difference(part, &others), others]),
                );
            }
        }
    }
    let moduli = moduli(game, worth);
    terms.extend(iproduct!(&sums, &moduli).map(|(sum, &modulus)| by(sum, Remainder, modulus)));
    distinct(terms)
}

/// What an unknown may be: a term of the formula, or what leaves one. Then also any other term, a
/// quotient, or the remainder of a nearby number.
fn values(game: &Written, worth: &Expr, terms: &[Expr]) -> [Vec<Expr>; 2] {
    let numbers = position(game.names.len());
    let from_each = |terms: Vec<Expr>| {
        let wholes = chain!([&FALSE], &numbers);
        let rests = iproduct!(wholes, &terms).map(|(whole, term)| difference(whole, term));
        distinct(chain!([FALSE], terms.iter().cloned(), rests).collect())
    };
    let mut terms = Vec::from_iter(terms.iter().filter(|term| !is_test(term)).cloned());
    let is_plain = |term: &&Expr| {
        let mut remainders = term.nodes().filter(|it| is_remainder(it));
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
                    terms.push(Expr::binary(Remainder, sum, modulus.clone()));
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
    nodes
        .filter_map(modulus)
        .chain([2])
        .unique()
        .take(6)
        .collect()
}

fn modulus(expr: &Expr) -> Option<i64> {
    match expr {
        Expr::Binary(Remainder, both) => both[1].constant().filter(|&modulus| modulus > 1),
        _ => None,
    }
}

fn is_remainder(expr: &Expr) -> bool {
    matches!(expr, Expr::Binary(Remainder, _))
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

fn distinct(terms: Vec<Expr>) -> Vec<Expr> {
    terms
        .into_iter()
        .unique_by(|term| format!("{term:?}"))
        .collect()
}

impl Aim<'_> {
    fn case(&self, test: Expr, answer: &Answer) -> Case {
        let variables = [position(self.game.names.len()), answer.values.clone()].concat();
        let parts = self.game.moves[answer.rule].parts.iter();
        let numbers = parts.flat_map(|part| &part.numbers);
        Case {
            test,
            rule: answer.rule,
            unknowns: answer.values.clone(),
            leaves: numbers.map(|it| simplified(&it.with(&variables))).collect(),
        }
    }

    fn variables(&self, point: usize) -> Variables {
        std::array::from_fn(|place| self.positions[point].get(place).copied().unwrap_or(0))
    }

    fn is_good(&self, rule: &Move, variables: &[i64]) -> Option<bool> {
        let mut sum = 0;
        for part in &rule.parts {
            let mut left = Variables::default();
            for (slot, number) in left.iter_mut().zip(&part.numbers) {
                *slot = number.value(variables).ok()?;
            }
            sum ^= self
                .worth
                .value(&left)
                .ok()
                .filter(|_| part.count.is_none())?;
        }
        Some(sum == 0 && rule.is_legal(variables).ok()?)
    }

    /// Gives `each` the values of a move's unknowns from `level` on, among which are the legal ones.
    /// It is `None` if `each` or the meter has ended that.
    fn ways(
        &self,
        rule: &Move,
        level: usize,
        mut variables: Variables,
        each: &mut impl FnMut(&Variables) -> Option<()>,
    ) -> Option<()> {
        if level == rule.unknowns.len() {
            self.meter.spend(50).ok()?;
            return each(&variables);
        }
        self.meter.spend(300).ok()?;
        let runs = rule
            .candidates(level, &mut variables, &mut rule.all_conditions())
            .ok()?;
        runs.0
            .iter()
            .flat_map(|&(first, last)| first..=last)
            .try_for_each(|value| {
                variables[rule.width() + level] = value;
                self.ways(rule, level + 1, variables, each)
            })
    }
}

impl Puzzle for Aim<'_> {
    fn answers(&self, point: usize) -> Option<Vec<(usize, Vec<i64>)>> {
        let mut answers = Vec::new();
        for (at, rule) in self.game.moves.iter().enumerate() {
            let mut own = Vec::new();
            self.ways(rule, 0, self.variables(point), &mut |way| {
                let is_good = self.is_good(rule, way) == Some(true);
                own.extend(
                    is_good.then(|| (at, way[rule.width()..][..rule.unknowns.len()].to_vec())),
                );
                Some(())
            })?;
            if own.len() > 2 * WAYS {
                own.drain(WAYS..own.len() - WAYS);
            }
            answers.extend(own);
        }
        Some(answers)
    }

    fn accepts(&self, point: usize, answer: &Answer) -> bool {
        let (rule, mut variables) = (&self.game.moves[answer.rule], self.variables(point));
        let mut slots = variables[rule.width()..].iter_mut().zip(&answer.values);
        slots.all(|(slot, value)| {
            value
                .value(self.positions[point])
                .map(|it| *slot = it)
                .is_ok()
        }) && self.is_good(rule, &variables) == Some(true)
    }

    fn is_idle(&self, point: usize) -> bool {
        self.game.moves.iter().all(|rule| {
            let mut is_illegal = |way: &Variables| (rule.is_legal(way) == Ok(false)).then_some(());
            self.ways(rule, 0, self.variables(point), &mut is_illegal)
                .is_some()
        })
    }

    /// That it leaves a loss, and those of its other duties that it ever fails in.
    fn last_resort(&self, answer: &Answer) -> Option<Expr> {
        let mut duties = self.case(TRUE, answer).duties(self.game, self.worth);
        let (mut tests, mut left) = (Vec::new(), self.positions.clone());
        let Expr::Unary(_, worth) = duties.pop()? else {
            return None;
        };
        for test in chain!([not(&worth)], duties) {
            let count = left.len();
            left.retain(|position| test.holds(position) == Ok(true));
            tests.extend((left.len() < count).then_some(test));
        }
        Some(all(tests))
    }
}
