//! Learns the winning move as a few cases.
//!
//! The aim is to move, from each position where a condition `from` holds, to positions whose `worth`
//! has the nim-sum 0. To win, that worth is the nim-value, or the condition for winning.

mod terms;

use itertools::{Itertools, chain};
use laststone_base::Meter;
use laststone_check::{Case, Logic, against_strategy, position};
use laststone_rules::expression::Expr;
use laststone_rules::{Move, Variables, Written};

pub use self::terms::terms;
use self::terms::values;
use crate::Read;
use crate::algebra::{TRUE, all, modulus, not, simplified};
use crate::learn::{Answer, Points, Puzzle, refine, size, spread};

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
    let ((mut positions, mut reach), mut failures) = (positions(width, from, meter)?, Vec::new());
    for side in [4 * reach, 6 * reach, 0] {
        let cases = fit(game, worth, &positions, reach, &terms, meter)?;
        let wrong = against_strategy(logic, game, [from, worth], &cases).ok()?;
        if wrong.is_empty() {
            return Some(cases);
        }
        let place = logic.over((0..width).collect(), &wrong).ok()?.shortest()?;
        let place: Vec<i64> = place.iter().map(i64::try_from).try_collect().ok()?;
        reach = reach.max(size(&place).0.min(side / 3));
        failures.push(place);
        // Cases that fit only by chance fail in a larger box.
        positions = [failures.clone(), in_box(width, from, side, meter)?.0].concat();
    }
    None
}

/// Some positions where `from` holds, the smallest first, and the reach of those that may be named.
pub fn positions(width: usize, from: &Expr, meter: &Meter) -> Option<(Vec<Vec<i64>>, i64)> {
    let constants = from.nodes().filter_map(Expr::constant);
    let largest = constants.filter(|it| (0..CELLS).contains(it)).max();
    in_box(width, from, 3 * largest.unwrap_or(0) + 24, meter)
}

fn in_box(width: usize, from: &Expr, side: i64, meter: &Meter) -> Option<(Vec<Vec<i64>>, i64)> {
    let side = side.min(num_integer::Roots::nth_root(&CELLS, width as u32));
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
    let cases = match with(&plain) {
        Some(cases) if cases.len() <= 2 || worth.nodes().all(|it| modulus(it).is_none()) => cases,
        Some(cases) => with(&more)
            .filter(|it| 2 * it.len() <= cases.len())
            .unwrap_or(cases),
        None => with(&more)?,
    };
    let case = |(test, answer)| whole.case(test, &answer);
    Some(cases.into_iter().map(case).collect())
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
            let worth = self.worth.value(&left).ok();
            sum ^= worth.filter(|_| part.count.is_none())?;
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
        for value in runs.0.iter().flat_map(|&(first, last)| first..=last) {
            variables[rule.width() + level] = value;
            self.ways(rule, level + 1, variables, each)?;
        }
        Some(())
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
            let value = value.value(self.positions[point]);
            value.map(|it| *slot = it).is_ok()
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
