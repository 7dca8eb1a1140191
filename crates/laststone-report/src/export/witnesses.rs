//! The moves that a proof names, wherever it must show that some move does something.

use laststone_base::{Error, Meter, Result};
use laststone_check::{Case, Logic, System};
use laststone_guess::{Theorem, strategy};
use laststone_rules::expression::{Binary, Expr, Unary};
use laststone_rules::{MAX_NUMBERS, MAX_UNKNOWNS, Move, Part, Written};

use super::loops::{Nest, simplified};
use super::moves::between;
use super::range::Range;

/// The most moves that are all named, where no strategy picks among them.
const MOST_NAMED: usize = 64;
pub const BITS: &str = "operations on bits";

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
    let is_linear = |cases: &Vec<Case>| exprs(cases).all(|expr| obstacle(expr, true).is_none());
    let known = theorem.strategy.clone().filter(|_| aim == Aim::Loss);
    let learnt = || learn(theorem, aim, meter).filter(is_linear);
    if let Some(cases) = known.filter(is_linear).or_else(learnt) {
        return Ok(cases);
    }
    let mut cases = every_move(game).ok_or(Error::NoProof(
        "the formula is proved, but no short strategy was found, and a proof for Lean must name the moves",
    ))?;
    for case in &mut cases {
        let (after, lower) = (formula.with(&case.leaves), Expr::Variable(game.names.len()));
        let goal = match aim {
            Aim::Loss => Some(after),
            Aim::Any => None,
            Aim::LowerValue => Some(Expr::binary(Binary::Equal, after, lower)),
        };
        case.test = Expr::all(legality(game, case).into_iter().chain(goal));
    }
    cases.retain(|case| case.test.constant() != Some(0));
    Ok(cases)
}

pub fn exprs(cases: &[Case]) -> impl Iterator<Item = &Expr> {
    (cases.iter()).flat_map(|case| case.unknowns.iter().chain([&case.test]))
}

/// A strategy for the aim. No automaton reads a division by an unknown, so one that has any is
/// only fitted to small positions, and Lean is left to check it.
fn learn(theorem: &Theorem, aim: Aim, meter: &Meter) -> Option<Vec<Case>> {
    let (formula, width) = (theorem.formula.clone(), theorem.game.names.len());
    let fails = Expr::unary(Unary::Not, formula.clone());
    let (game, from, worth) = match aim {
        Aim::Loss => (theorem.game.clone(), fails.clone(), fails),
        Aim::Any => (theorem.game.clone(), formula, Expr::Number(0)),
        Aim::LowerValue if width == MAX_NUMBERS => return None,
        Aim::LowerValue => (
            with_another_number(&theorem.game).into(),
            Expr::binary(Binary::Less, Expr::Variable(width), formula.clone()),
            Expr::binary(Binary::Unequal, formula, Expr::Variable(width)),
        ),
    };
    let from = Expr::all(game.region.clone().into_iter().chain([from]));
    if obstacle(&from, false).is_none() {
        let system = System::BINARY;
        return strategy::find(Logic { system, meter }, &game, &from, &worth);
    }
    let (positions, reach) = strategy::positions(game.names.len(), &from, meter)?;
    let terms = strategy::terms(&game, &worth);
    strategy::fit(&game, &worth, &positions, reach, &terms, meter)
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
        let unknowns = rule.unknowns.iter().map(|it| it.map(moved)).collect();
        let tests = rule.stated().iter().map(moved).collect();
        let parts = vec![Part { count, numbers }];
        Move::new(rule.text.clone(), parts, unknowns, tests)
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
        for (each, range) in nest.loops.iter().zip(&nest.ranges(None)[width..]) {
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
            leaves: leaves(game, rule, &way[width..]),
        }));
    }
    (cases.len() <= MOST_NAMED).then_some(cases)
}

/// That each unknown of `rule` is between its ends.
pub fn bounds(rule: &Move) -> impl Iterator<Item = Expr> {
    let unknowns = (rule.width()..).zip(&rule.unknowns);
    unknowns.flat_map(|(x, it)| between(&it.low, &Expr::Variable(x), &it.high))
}

/// `expr` of a move, with these values for its unknowns.
fn at(expr: &Expr, game: &Written, unknowns: &[Expr]) -> Expr {
    let position = (0..game.names.len()).map(Expr::Variable);
    expr.with(&Vec::from_iter(position.chain(unknowns.iter().cloned())))
}

/// What a move leaves, spelt as its `rule` has it.
pub fn leaves(game: &Written, rule: usize, unknowns: &[Expr]) -> Vec<Expr> {
    let numbers = game.moves[rule].parts[0].numbers.iter();
    numbers.map(|it| at(it, game, unknowns)).collect()
}

/// The conditions under which the case's move is legal, but for those that plainly hold.
fn legality(game: &Written, case: &Case) -> Vec<Expr> {
    let rule = &game.moves[case.rule];
    let tests = bounds(rule).chain(rule.conditions.iter().cloned());
    let tests = tests.map(|test| at(&test, game, &case.unknowns));
    let tests = tests.filter(|test| !test.is_always_true()).collect();
    simplified(tests, &Range::of_position(game.names.len() + 1, None))
}

/// What takes `expr` outside linear arithmetic. A formula may divide by an unknown, or be a nim-sum.
pub fn obstacle(expr: &Expr, is_formula: bool) -> Option<&'static str> {
    use Binary::*;
    expr.nodes().find_map(|node| match node {
        _ if node.constant().is_some() => None,
        Expr::Binary(Multiply, both) if both.iter().all(|it| it.constant().is_none()) => {
            Some("a product of two unknowns")
        }
        Expr::Binary(Divide | Remainder, both) => match both[1].constant() {
            Some(1..) => None,
            None if is_formula => None,
            _ => Some("a divisor that is no positive constant"),
        },
        Expr::Binary(Xor, _) if is_formula => None,
        Expr::Binary(BitAnd | BitOr | Xor | ShiftLeft | ShiftRight, _) => Some(BITS),
        Expr::Binary(Power | IsPower, _) => Some("powers"),
        Expr::Unary(Unary::Negate | Unary::Not | Unary::Complement | Unary::Abs, _) => None,
        Expr::Binary(Gcd | HasDigit, _) | Expr::Unary(..) | Expr::In(..) => {
            Some("a function or a set that is not linear")
        }
        _ => None,
    })
}
