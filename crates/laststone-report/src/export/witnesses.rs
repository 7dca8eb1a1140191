//! The moves that a proof names, wherever it must show that some move does something.

use laststone_base::{Error, Meter};
use laststone_check::{Case, Logic, System};
use laststone_guess::{Theorem, strategy};
use laststone_rules::expression::{Binary, Expr, Unary};
use laststone_rules::{MAX_NUMBERS, MAX_UNKNOWNS, Move, Part, Written};

use super::lean::obstacle;
use super::loops::{Nest, simplified};
use super::range::Range;
use crate::Result;

/// The most moves that are all named, where no strategy picks among them.
const MOST_NAMED: usize = 64;

/// What a move must leave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// A loss, from a win.
    Loss,
    /// Anything, from a loss.
    Any,
    /// Any lower nim-value, which is the variable after the position's numbers.
    LowerValue,
}

/// Cases of which the first whose test holds meets the aim. If none holds, there is no move.
pub fn find(theorem: &Theorem, aim: Aim, meter: &Meter) -> Result<Vec<Case>> {
    let Theorem { game, formula, .. } = theorem;
    let is_linear = |cases: &Vec<Case>| {
        let mut exprs = cases
            .iter()
            .flat_map(|it| it.unknowns.iter().chain([&it.test]));
        exprs.all(|expr| obstacle(expr, true).is_none())
    };
    let known = theorem.strategy.clone().filter(|_| aim == Aim::Loss);
    let has_room = aim != Aim::LowerValue || game.names.len() < MAX_NUMBERS;
    let learnt = || {
        has_room
            .then(|| learn(theorem, aim, meter))?
            .filter(is_linear)
    };
    if let Some(cases) = known.filter(is_linear).or_else(learnt) {
        return Ok(cases);
    }
    let meets_aim = |case: Case| {
        let after = formula.with(&case.leaves);
        let goal = match aim {
            Aim::Loss => Some(after),
            Aim::Any => None,
            Aim::LowerValue => Some(Expr::binary(
                Binary::Equal,
                after,
                Expr::Variable(game.names.len()),
            )),
        };
        let tests = legality(game, &case).into_iter().chain(goal);
        let test = Expr::join(Binary::And, tests).unwrap_or(Expr::Number(1));
        Case { test, ..case }
    };
    let all = every_move(game).ok_or(Error::NoProof(
        "the formula is proved, but no short strategy was found, and a proof for Lean must name the moves",
    ))?;
    let all = all.into_iter().map(meets_aim);
    Ok(all.filter(|case| case.test.constant() != Some(0)).collect())
}

/// A strategy for the aim. No automaton reads a division by an unknown, so one that has any is
/// only fitted to small positions, and Lean is left to check it.
fn learn(theorem: &Theorem, aim: Aim, meter: &Meter) -> Option<Vec<Case>> {
    let (formula, lower) = (
        theorem.formula.clone(),
        Expr::Variable(theorem.game.names.len()),
    );
    let fails = Expr::unary(Unary::Not, formula.clone());
    let (game, from, worth) = match aim {
        Aim::Loss => (theorem.game.clone(), fails.clone(), fails),
        Aim::Any => (theorem.game.clone(), formula, Expr::Number(0)),
        Aim::LowerValue => (
            with_another_number(&theorem.game).into(),
            Expr::binary(Binary::Less, lower.clone(), formula.clone()),
            Expr::binary(Binary::Unequal, formula, lower),
        ),
    };
    let from = Expr::join(Binary::And, game.region.clone().into_iter().chain([from]))?;
    if obstacle(&from, false).is_none() {
        let system = System::BINARY;
        return strategy::find(Logic { system, meter }, &game, &from, &worth);
    }
    let (positions, reach) = strategy::positions(game.names.len(), &from, meter)?;
    strategy::fit(
        &game,
        &worth,
        &positions,
        reach,
        &strategy::terms(&game, &worth),
        meter,
    )
}

/// The same game with one more number, which no move changes.
fn with_another_number(game: &Written) -> Written {
    let width = game.names.len();
    let places = (0..=width + MAX_UNKNOWNS).filter(|&place| place != width);
    let variables = Vec::from_iter(places.map(Expr::Variable));
    let moved = |expr: &Expr| expr.with(&variables);
    let moves = game.moves.iter().map(|rule| {
        let numbers = rule.parts[0].numbers.iter().map(moved);
        let (count, numbers) = (None, numbers.chain([Expr::Variable(width)]).collect());
        let mut unknowns = rule.unknowns.clone();
        for unknown in &mut unknowns {
            (unknown.low, unknown.high) = (moved(&unknown.low), moved(&unknown.high));
        }
        let tests = rule.stated().iter().map(moved).collect();
        Move::new(
            rule.text.clone(),
            vec![Part { count, numbers }],
            unknowns,
            tests,
        )
    });
    let mut wider = game.with_moves(moves.collect());
    wider.names.push("lower".into());
    wider
}

/// A case for each way to make each move, if those are few.
fn every_move(game: &Written) -> Option<Vec<Case>> {
    let (mut cases, width) = (Vec::new(), game.names.len());
    for (rule, own) in game.moves.iter().enumerate() {
        let nest = Nest::new(own, None);
        let mut ways = vec![Vec::from_iter((0..width).map(Expr::Variable))];
        for (each, range) in nest.loops.iter().zip(&nest.ranges(None, width)[width..]) {
            let run = (range.low..=range.high).take(MOST_NAMED + 1);
            let run = || run.map(|it| Expr::Number(it as i64)).collect();
            let values: Vec<Expr> = each.members.clone().unwrap_or_else(run);
            let longer = ways.iter().flat_map(|way| {
                (values.iter()).map(move |value| [&way[..], &[value.with(way)]].concat())
            });
            ways = longer.take(MOST_NAMED + 1).collect();
        }
        cases.extend(ways.iter().map(|way| Case {
            test: Expr::Number(1),
            rule,
            unknowns: way[width..].to_vec(),
            leaves: own.parts[0].numbers.iter().map(|it| it.with(way)).collect(),
        }));
    }
    (cases.len() <= MOST_NAMED).then_some(cases)
}

/// That each unknown of `rule` is between its ends.
pub fn bounds(rule: &Move) -> impl Iterator<Item = Expr> {
    (rule.width()..)
        .zip(&rule.unknowns)
        .flat_map(|(x, unknown)| {
            let [low, high] = [&unknown.low, &unknown.high].map(Expr::clone);
            let ends = [(low, Expr::Variable(x)), (Expr::Variable(x), high)];
            ends.map(|(a, b)| Expr::binary(Binary::AtMost, a, b))
        })
}

/// The position's numbers, and then the unknowns of the case's move.
fn variables(game: &Written, case: &Case) -> Vec<Expr> {
    let position = (0..game.names.len()).map(Expr::Variable);
    position.chain(case.unknowns.iter().cloned()).collect()
}

/// What the case leaves, spelt as its rule has it.
pub fn leaves(game: &Written, case: &Case) -> Vec<Expr> {
    let (numbers, variables) = (
        &game.moves[case.rule].parts[0].numbers,
        variables(game, case),
    );
    numbers.iter().map(|it| it.with(&variables)).collect()
}

/// The conditions under which the case's move is legal, but for those that plainly hold.
fn legality(game: &Written, case: &Case) -> Vec<Expr> {
    let (rule, variables) = (&game.moves[case.rule], variables(game, case));
    let tests = bounds(rule).chain(rule.conditions.iter().cloned());
    let tests = tests.map(|test| test.with(&variables));
    let tests = tests.filter(|test| test.constant().is_none_or(|truth| truth == 0));
    simplified(tests.collect(), &vec![Range::NATURAL; game.names.len() + 1])
}
