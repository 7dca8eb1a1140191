//! The moves of a written game: each legal choice of a move and of its unknowns.

use std::collections::HashSet;
use std::iter::once;
use std::sync::Arc;

use itertools::{Either, Itertools};
use laststone_base::{Error, Meter, Resources, Work};
use smallvec::SmallVec;

use super::{EachOption, Leaves, Left, LegalMoves, Pile, Ruleset, STEPS_A_TRY};
use crate::expression::{Binary, Expr, Fault};
use crate::{Choice, Move, Pending, Ply, Run, Shape, Variables, Written};

/// Roughly the nanoseconds of narrowing one move to a result.
const STEPS_TO_NARROW: u64 = 5_000;
/// The longest run of takes that is gathered, so that the first comes at once from any heap.
const LONGEST_RUN: u64 = 1 << 20;

/// The variables of each legal choice, and `None` for each that was tried in vain.
type Choices = Box<dyn Iterator<Item = Result<Option<Variables>, Error>>>;

pub fn variables(pile: &[u64]) -> Result<Variables, Error> {
    let mut variables = Variables::default();
    for (variable, &number) in variables.iter_mut().zip(pile) {
        *variable = number.try_into().map_err(|_| Error::NumberTooLarge)?;
    }
    Ok(variables)
}

/// The error for a `fault` in the move `rule`, when the first `known` of its unknowns have values.
#[cold]
pub fn fault(
    game: &Written,
    rule: &Move,
    fault: Fault,
    variables: &Variables,
    known: usize,
) -> Error {
    let fault = fault.in_words();
    if game.is_condition {
        let [heap, take] = [0, 1].map(|at| variables[at] as u64);
        return Error::Condition { fault, take, heap };
    }
    let names = game.names.iter().chain(
        rule.unknowns
            .iter()
            .take(known)
            .map(|unknown| &unknown.name),
    );
    let values = names
        .zip(variables)
        .map(|(name, value)| format!("{name} = {value}"))
        .join(", ");
    Error::BadRules(format!("the move '{}' {fault} at {values}", rule.text))
}

/// The move `rule` with the unknowns in `variables`, which must be legal, and what it leaves.
pub fn ply(game: &Written, rule: usize, variables: &Variables) -> Result<(Ply, Left), Error> {
    let (own, width) = (&game.moves[rule], game.names.len());
    let value = |expr: &Expr| match expr.value(variables) {
        Ok(value) => Ok(value as u64),
        Err(error) => Err(fault(game, own, error, variables, usize::MAX)),
    };
    let mut left = Left::default();
    for part in &own.parts {
        if let count @ 1.. = part.count.as_ref().map_or(Ok(1), value)? {
            left.0
                .push((part.numbers.iter().map(value).try_collect()?, count));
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

/// The choices for `rule`, once the unknowns before `level` have values.
fn choices(
    game: Arc<Written>,
    rule: usize,
    level: usize,
    mut variables: Variables,
    mut pending: Pending,
    descends: bool,
) -> Choices {
    let own = &game.moves[rule];
    let (x, is_last) = (own.width() + level, level + 1 == own.depth());
    let values = match own.candidates(level, &mut variables, &mut pending) {
        Ok(values) if descends => Either::Left(values.into_values().rev()),
        Ok(values) => Either::Right(values.into_values()),
        Err(error) => return Box::new(once(Err(fault(&game, own, error, &variables, level)))),
    };
    let each = values.map(move |value| {
        variables[x] = value;
        variables
    });
    if !is_last {
        let later = move |variables| {
            choices(
                Arc::clone(&game),
                rule,
                level + 1,
                variables,
                pending,
                descends,
            )
            .chain([Ok(None)])
        };
        return Box::new(each.flat_map(later));
    }
    Box::new(each.map(move |variables| {
        let own = &game.moves[rule];
        let passes = own.passes(&variables, pending);
        let passes = passes.map_err(|error| fault(&game, own, error, &variables, usize::MAX))?;
        Ok(passes.then_some(variables))
    }))
}

/// Each legal move with what it leaves, and `None` for each that was tried in vain.
fn tries(
    game: &Arc<Written>,
    pile: &[u64],
    descends: bool,
) -> impl Iterator<Item = Result<Option<(Ply, Left)>, Error>> + use<> {
    let (game, variables) = (Arc::clone(game), variables(pile));
    (0..game.moves.len()).flat_map(move |rule| {
        let game = Arc::clone(&game);
        let choices = match variables.clone() {
            Ok(variables) => choices(
                Arc::clone(&game),
                rule,
                0,
                variables,
                game.moves[rule].all_conditions(),
                descends,
            ),
            Err(error) => Box::new(once(Err(error))),
        };
        choices.map(move |choice| {
            choice?
                .map(|variables| ply(&game, rule, &variables))
                .transpose()
        })
    })
}

/// Joins the runs that follow one another, up to about `longest` takes. Each try still gives an item, to be paid for.
fn joined(
    tries: impl Iterator<Item = Result<Option<Run>, Error>> + 'static,
    longest: u64,
) -> LegalMoves {
    let (mut tries, mut start) = (tries.peekable(), None::<Run>);
    LegalMoves::from_tries(std::iter::from_fn(move || {
        let Some(Ok(Some(run))) = tries.peek().cloned() else {
            return tries.next();
        };
        tries.next();
        let run = start
            .take()
            .and_then(|start| start.join(run))
            .unwrap_or(run);
        let goes_on = matches!(tries.peek(), Some(Ok(Some(next))) if run.join(*next).is_some());
        start = Some(run).filter(|run| goes_on && run.largest_take - run.first.take < longest);
        Some(Ok(start.is_none().then_some(run)))
    }))
}

/// The first legal move that `is_wanted`.
fn first_option(
    game: &Arc<Written>,
    pile: &[u64],
    meter: &Meter,
    is_wanted: impl Fn(&Left) -> bool,
) -> Result<Option<Ply>, Error> {
    for tried in tries(game, pile, false) {
        meter.spend(STEPS_A_TRY)?;
        if let Some((ply, _)) = tried?.filter(|(_, left)| is_wanted(left)) {
            return Ok(Some(ply));
        }
    }
    Ok(None)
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
            rule.is_legal(&variables)
                .ok()
                .filter(|&is_legal| is_legal)?;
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
        if let Some(runs) = self.take().and_then(|take| take_runs(take, pile)) {
            return runs;
        }
        let (is_take, mut seen) = (self.take().is_some(), HashSet::new());
        let distinct = tries(self, pile, false).map_ok(move |tried| {
            let (ply, _) = tried.filter(|(_, left)| is_take || seen.insert(left.sorted()))?;
            Some(Run::from(ply))
        });
        joined(distinct, LONGEST_RUN)
    }

    fn allows(&self, pile: &[u64], ply: Ply) -> Result<bool, Error> {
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
            rule.is_legal(&variables)
                .map_err(|error| fault(self, rule, error, &variables, usize::MAX))
        })
    }

    fn after(&self, pile: &[u64], ply: Ply) -> Result<Left, Error> {
        let Shape::Choice(Choice { rule, values }) = ply.shape else {
            return Left::by_shape(pile, ply);
        };
        let mut variables = variables(pile)?;
        variables[pile.len()..][..values.len()].copy_from_slice(&values);
        Ok(self::ply(self, rule.into(), &variables)?.1)
    }

    /// The largest takes come first, since they leave the least to search.
    fn each_option(&self, pile: &[u64], meter: &Meter, each: EachOption) -> Result<(), Error> {
        // Smaller numbers are sieved, at less than the cost of a try.
        if let Some(&largest) = pile.iter().max().filter(|&&largest| largest >> 32 > 0) {
            let each_move = self.moves.iter().map(|rule| rule.steps_to_factor(largest));
            meter.spend(each_move.sum())?;
        }
        for tried in tries(self, pile, true) {
            meter.spend(STEPS_A_TRY)?;
            if let Some((ply, left)) = tried?
                && !each(ply, &left)?
            {
                break;
            }
        }
        Ok(())
    }

    /// Each part must be one of the piles that are wanted, and that condition narrows the unknowns.
    fn move_to(&self, pile: &[u64], numbers: &[u64], meter: &Meter) -> Result<Option<Ply>, Error> {
        let wanted = Left(
            numbers
                .chunks(pile.len())
                .map(|pile| (Pile::from_slice(pile), 1))
                .collect(),
        );
        if !numbers.len().is_multiple_of(pile.len()) {
            return Ok(None);
        } else if let Some(ply) = plain_move(self, pile, &wanted) {
            return Ok(Some(ply));
        }
        let wanted = wanted.sorted();
        meter.spend(STEPS_TO_NARROW * self.moves.len() as u64)?;
        let narrowed = |rule: &Move| {
            let is_wanted = |part: &crate::Part| {
                let equals = |(pile, _): &(Pile, u64)| {
                    let pairs = part.numbers.iter().zip(pile);
                    Expr::join(
                        Binary::And,
                        pairs.map(|(left, &number)| {
                            Expr::binary(Binary::Equal, left.clone(), Expr::Number(number as i64))
                        }),
                    )
                };
                let is_absent = part
                    .count
                    .iter()
                    .map(|count| Expr::binary(Binary::Equal, count.clone(), Expr::Number(0)));
                Expr::join(
                    Binary::Or,
                    is_absent.chain(wanted.0.iter().filter_map(equals)),
                )
                .unwrap_or(Expr::Number(0))
            };
            rule.parts
                .iter()
                .map(is_wanted)
                .fold(rule.clone(), |rule, test| rule.and(test))
        };
        let game = Arc::new(self.with_moves(self.moves.iter().map(narrowed).collect()));
        first_option(&game, pile, meter, |left| left.sorted() == wanted)
    }

    fn has_move(&self, pile: &[u64], meter: &Meter) -> Result<bool, Error> {
        Ok(first_option(self, pile, meter, |_| true)?.is_some())
    }

    fn width(&self) -> Option<usize> {
        Some(self.names.len())
    }

    fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    fn splits(&self) -> bool {
        self.moves
            .iter()
            .any(|rule| rule.parts.len() > 1 || rule.parts[0].count.is_some())
    }

    fn leaves(&self) -> Leaves {
        if self.is_condition {
            Leaves::None
        } else {
            Leaves::All
        }
    }

    fn is_subtraction(&self) -> bool {
        self.subtraction().is_some()
    }

    fn interval(&self) -> Option<(u64, Option<u64>)> {
        let &[(smallest, largest)] = &self.subtraction_runs()?[..] else {
            return None;
        };
        Some((
            smallest,
            Some(largest).filter(|&largest| largest < i64::MAX as u64),
        ))
    }

    fn surely_ends(&self) -> bool {
        !self.splits() && (0..self.names.len()).all(|place| self.never_raises(place))
    }
}

/// The takes of `n -> n-t` as whole runs, if narrowing finds them all.
fn take_runs(take: &Move, pile: &[u64]) -> Option<LegalMoves> {
    let mut pending = take.all_conditions();
    let runs = take
        .candidates(0, &mut variables(pile).ok()?, &mut pending)
        .ok()?;
    let runs = runs
        .0
        .into_iter()
        .map(|(first, last)| Run::takes(first as u64..=last as u64));
    (pending == 0).then(|| joined(runs.map(|run| Ok(Some(run))), u64::MAX))
}
