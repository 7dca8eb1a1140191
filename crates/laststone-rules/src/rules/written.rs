//! The moves of a written game: each legal choice of a move and of its unknowns.

use std::collections::HashSet;
use std::iter::once;
use std::sync::Arc;

use itertools::Itertools;
use laststone_base::{Error, Meter, Resources, Result, Work};
use smallvec::SmallVec;

use super::{EachOption, Leaves, Left, LegalMoves, Pile, Ruleset, STEPS_A_TRY};
use crate::expression::interval::Interval;
use crate::expression::{Binary, Expr, Fault};
use crate::{Choice, Move, Part, Ply, Run, Shape, Variables, Written};

/// Roughly the nanoseconds of narrowing one move to a result.
const STEPS_TO_NARROW: u64 = 5_000;
/// The longest run of takes that is gathered, so that the first comes at once from any heap.
const LONGEST_RUN: u64 = 1 << 20;

pub fn variables(pile: &[u64]) -> Result<Variables> {
    let mut variables = Variables::default();
    for (variable, &number) in variables.iter_mut().zip(pile) {
        *variable = number.try_into().map_err(|_| Error::NumberTooLarge)?;
    }
    Ok(variables)
}

/// The error for a `fault` in the move `rule`, whose first unknowns have values in `variables`.
#[cold]
fn fault(game: &Written, rule: &Move, fault: Fault, variables: &[i64]) -> Error {
    let fault = fault.in_words();
    if let (true, &[heap, take, ..]) = (game.is_condition, variables) {
        let [heap, take] = [heap as u64, take as u64];
        return Error::Condition { fault, take, heap };
    }
    let unknowns = rule.unknowns.iter().map(|unknown| &unknown.name);
    let values = game.names.iter().chain(unknowns).zip(variables);
    let values = values.map(|(name, value)| format!("{name} = {value}"));
    let (text, values) = (&rule.text, values.format(", "));
    Error::BadRules(format!("the move '{text}' {fault} at {values}"))
}

/// The move `rule` with the unknowns in `variables`, which must be legal, and what it leaves.
pub fn ply(game: &Written, rule: usize, variables: &Variables) -> Result<(Ply, Left)> {
    let (own, width) = (&game.moves[rule], game.names.len());
    let value = |expr: &Expr| match expr.value(variables) {
        Ok(value) => Ok(value as u64),
        Err(error) => Err(fault(game, own, error, variables)),
    };
    let mut left = Left::default();
    for part in &own.parts {
        if let count @ 1.. = part.count.as_ref().map_or(Ok(1), value)? {
            let pile = part.numbers.iter().map(value).try_collect()?;
            left.0.push((pile, count));
        }
    }
    let ply = match &left.0[..] {
        [(rest, 1)] if width == 1 && rest[0] < variables[0] as u64 => {
            Ply::take(variables[0] as u64 - rest[0])
        }
        _ => Ply::choice(rule as u8, std::array::from_fn(|at| variables[width + at])),
    };
    Ok((ply, left))
}

/// Each legal move with what it leaves, and `None` for each that was tried in vain.
fn tries(
    game: Arc<Written>,
    mut variables: Variables,
    descends: bool,
) -> impl Iterator<Item = Result<Option<(Ply, Left)>>> {
    // For each unknown so far, the values that are left, and the conditions that they must pass.
    let (mut rule, mut loops) = (0, Vec::new());
    std::iter::from_fn(move || {
        loop {
            let (own, level) = (game.moves.get(rule)?, loops.len());
            let (known, mut pending) = (own.width() + level, own.all_conditions());
            let failed = |error, all: &[i64]| Some(Err(fault(&game, own, error, &all[..known])));
            if let Some((values, tests)) = loops.last_mut() {
                let Some(value) = (match descends {
                    true => DoubleEndedIterator::next_back(values),
                    false => Iterator::next(values),
                }) else {
                    loops.pop();
                    variables[known - 1] = 0;
                    match level {
                        1 => rule += 1,
                        _ => return Some(Ok(None)),
                    }
                    continue;
                };
                (variables[known - 1], pending) = (value, *tests);
            }
            if level == own.depth() {
                return match own.passes(&variables, pending) {
                    Ok(true) => Some(ply(&game, rule, &variables).map(Some)),
                    Ok(false) => Some(Ok(None)),
                    Err(error) => failed(error, &variables),
                };
            }
            match own.candidates(level, &mut variables, &mut pending) {
                Ok(values) => loops.push((values.into_values(), pending)),
                Err(error) => return failed(error, &variables),
            }
        }
    })
}

/// Joins the runs that follow one another. Each try still gives an item, to be paid for.
fn joined(tries: impl Iterator<Item = Result<Option<Run>>> + 'static) -> LegalMoves {
    let (mut tries, mut start) = (tries.peekable(), None::<Run>);
    LegalMoves::from_tries(std::iter::from_fn(move || {
        let run = match tries.next() {
            Some(Ok(Some(run))) => start.and_then(|start| start.join(run)).unwrap_or(run),
            other => return other,
        };
        let goes_on = matches!(tries.peek(), Some(Ok(Some(next))) if run.join(*next).is_some());
        start = Some(run).filter(|run| goes_on && run.largest_take - run.first.take < LONGEST_RUN);
        Some(Ok(start.is_none().then_some(run)))
    }))
}

/// The first legal move that `is_wanted`.
fn find(
    game: &Arc<Written>,
    pile: &[u64],
    descends: bool,
    meter: &Meter,
    mut is_wanted: impl FnMut(Ply, &Left) -> Result<bool>,
) -> Result<Option<Ply>> {
    let variables = variables(pile)?;
    let each_move = game.moves.iter().map(|it| it.steps_to_factor(&variables));
    meter.spend(each_move.sum())?;
    for tried in tries(Arc::clone(game), variables, descends) {
        meter.spend(STEPS_A_TRY)?;
        if let Some((ply, left)) = tried?
            && is_wanted(ply, &left)?
        {
            return Ok(Some(ply));
        }
    }
    Ok(None)
}

/// `rule` where each part is one of the piles that are `wanted`, which narrows the unknowns.
fn leaving(rule: &Move, pile: &[u64], wanted: &Left) -> Move {
    let is_wanted = |part: &Part| {
        let equal = |(left, &number): (_, &u64)| Expr::binary(Binary::Equal, left, number as i64);
        let leaves = |(pile, _): &(Pile, u64)| Expr::all(part.numbers.iter().zip(pile).map(equal));
        let is_absent = part.count.iter().zip(&[0]).map(equal);
        Expr::any(is_absent.chain(wanted.0.iter().map(leaves)))
    };
    let mut tests = rule.stated().to_vec();
    tests.extend(rule.parts.iter().map(is_wanted));
    // A test narrows only its last unknown, so the earlier ones need bounds of their own.
    if rule.unknowns.len() > 1 {
        let position = Vec::from_iter(pile.iter().map(|&number| Interval::point(number as i64)));
        let Some(intervals) = rule.intervals(&tests, &position) else {
            return rule.with_tests(vec![0.into()]);
        };
        for (x, own) in intervals.iter().enumerate().skip(pile.len()) {
            tests.push(Expr::binary(Binary::AtLeast, Expr::Variable(x), own.low));
            tests.push(Expr::binary(Binary::AtMost, Expr::Variable(x), own.high));
        }
    }
    rule.with_tests(tests)
}

/// A move that leaves just `wanted`, in that order, if each of its unknowns is a number that is left
/// or taken. Most moves are written so, and trying those few is much quicker than narrowing.
fn plain_move(game: &Written, pile: &[u64], wanted: &Left) -> Option<Ply> {
    let (mut variables, width) = (variables(pile).ok()?, pile.len());
    let mut likely = SmallVec::<[i64; 12]>::new();
    for (place, &before) in variables[..width].iter().enumerate() {
        let left = wanted.0.iter().take(3).map(|(left, _)| left[place] as i64);
        likely.extend(left.clone().chain([left.fold(before, i64::wrapping_sub)]));
    }
    let mut rules = game.moves.iter().enumerate();
    rules.find_map(|(index, rule)| {
        let unknowns = rule.unknowns.len();
        (0..likely.len().pow(unknowns as u32).min(64)).find_map(|mut choice| {
            for variable in &mut variables[width..][..unknowns] {
                (*variable, choice) = (likely[choice % likely.len()], choice / likely.len());
            }
            variables[width + unknowns..].fill(0);
            (rule.is_legal(&variables) == Ok(true)).then_some(())?;
            let (ply, left) = ply(game, index, &variables).ok()?;
            (left == *wanted).then_some(ply)
        })
    })
}

impl Ruleset for Arc<Written> {
    fn description(&self) -> Option<String> {
        Some(self.in_words())
    }

    fn notation(&self) -> Option<String> {
        Some(self.written_out())
    }

    fn moves(&self, pile: &[u64]) -> LegalMoves {
        let variables = match variables(pile) {
            Ok(variables) => variables,
            Err(error) => return LegalMoves::from_tries(once(Err(error))),
        };
        if let Some(runs) = self.take_runs(variables[0]) {
            return LegalMoves::new(runs.map(|(first, last)| Run::takes(first..=last)));
        }
        let (is_take, mut seen) = (self.take().is_some(), HashSet::new());
        let distinct = tries(Arc::clone(self), variables, false).map_ok(move |tried| {
            let (ply, _) = tried.filter(|(_, left)| is_take || seen.insert(left.sorted()))?;
            Some(Run::from(ply))
        });
        joined(distinct)
    }

    fn allows(&self, pile: &[u64], ply: Ply) -> Result<bool> {
        let (mut variables, width) = (variables(pile)?, pile.len());
        let rule = match ply.shape {
            Shape::Take if self.take().is_some() => {
                variables[1] = ply.take as i64;
                self.moves.first()
            }
            Shape::Take if width == 1 && ply.take > 0 => {
                let meter = &Meter::new(Work::Search, &Resources::default());
                return Ok(self.move_to(pile, &[pile[0] - ply.take], meter)?.is_some());
            }
            Shape::Choice(Choice { rule, values }) if (ply.index, ply.take) == (0, 0) => {
                variables[width..][..values.len()].copy_from_slice(&values);
                self.moves.get(usize::from(rule))
            }
            _ => None,
        };
        rule.map_or(Ok(false), |rule| {
            let is_legal = rule.is_legal(&variables);
            is_legal.map_err(|error| fault(self, rule, error, &variables))
        })
    }

    fn after(&self, pile: &[u64], ply: Ply) -> Result<Left> {
        let Shape::Choice(Choice { rule, values }) = ply.shape else {
            return Left::by_shape(pile, ply);
        };
        let mut variables = variables(pile)?;
        variables[pile.len()..][..values.len()].copy_from_slice(&values);
        Ok(self::ply(self, rule.into(), &variables)?.1)
    }

    /// The largest takes come first, since they leave the least to search.
    fn each_option(&self, pile: &[u64], meter: &Meter, each: EachOption) -> Result<()> {
        let has_enough = |ply, left: &Left| Ok(!each(ply, left)?);
        find(self, pile, true, meter, has_enough).map(drop)
    }

    fn move_to(&self, pile: &[u64], numbers: &[u64], meter: &Meter) -> Result<Option<Ply>> {
        let piles = numbers.chunks(pile.len());
        let wanted = Left(piles.map(|pile| (pile.into(), 1)).collect());
        if !numbers.len().is_multiple_of(pile.len()) {
            return Ok(None);
        } else if let Some(ply) = plain_move(self, pile, &wanted) {
            return Ok(Some(ply));
        }
        let wanted = wanted.sorted();
        meter.spend(STEPS_TO_NARROW * self.moves.len() as u64)?;
        let moves = self.moves.iter().map(|rule| leaving(rule, pile, &wanted));
        let game = Arc::new(self.with_moves(moves.collect()));
        let is_wanted = |_, left: &Left| Ok(left.sorted() == wanted);
        find(&game, pile, false, meter, is_wanted)
    }

    fn has_move(&self, pile: &[u64], meter: &Meter) -> Result<bool> {
        Ok(find(self, pile, false, meter, |_, _| Ok(true))?.is_some())
    }

    fn width(&self) -> Option<usize> {
        Some(self.names.len())
    }

    fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    fn splits(&self) -> bool {
        self.moves.iter().any(|rule| rule.only_part().is_none())
    }

    fn leaves(&self) -> Leaves {
        match self.is_condition {
            true => Leaves::None,
            false => Leaves::All,
        }
    }

    fn is_subtraction(&self) -> bool {
        self.subtraction().is_some()
    }

    fn interval(&self) -> Option<(u64, Option<u64>)> {
        let &[(smallest, largest)] = &self.subtraction_runs()?[..] else {
            return None;
        };
        Some((smallest, (largest < i64::MAX as u64).then_some(largest)))
    }

    fn surely_ends(&self) -> bool {
        let shrinks = |rule: &Move| (0..rule.width()).all(|place| rule.never_raises(place));
        !self.splits() && self.moves.iter().all(shrinks)
    }
}
