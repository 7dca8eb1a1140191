//! The moves of a written game: each legal choice of a move and of its unknowns.

use std::collections::HashSet;
use std::iter::once;
use std::sync::Arc;

use itertools::{Either, Itertools};
use laststone_base::Error;

use super::{Leaves, Left, LegalMoves, Pile, Ruleset, Tried};
use crate::expression::{Binary, Expr, Fault};
use crate::{Choice, Move, Pending, Ply, Run, Shape, Variables, Written};

/// The most values that are tried in a row for the next legal move, where no budget is at hand.
const MOST_TRIES: u64 = 200_000_000;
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

/// The legal moves, in the order in which they are written.
fn options(
    game: &Arc<Written>,
    pile: &[u64],
) -> impl Iterator<Item = Result<(Ply, Left), Error>> + use<> {
    let mut in_vain = 0;
    tries(game, pile, false).filter_map(move |tried| {
        in_vain = if matches!(tried, Ok(None)) {
            in_vain + 1
        } else {
            0
        };
        let too_rare = Error::NoProof("no further move was found in 200,000,000 tries");
        if in_vain == MOST_TRIES {
            Some(Err(too_rare))
        } else {
            tried.transpose()
        }
    })
}

/// Joins the runs that follow one another, up to about `longest` takes.
fn joined(runs: impl Iterator<Item = Result<Run, Error>> + 'static, longest: u64) -> LegalMoves {
    Box::new(runs.peekable().batching(move |runs| {
        let mut run = runs.next()?;
        while let Ok(own) = &mut run
            && own.largest_take - own.first.take < longest
            && let Some(longer) = runs.peek().and_then(|next| own.join(*next.as_ref().ok()?))
        {
            *own = longer;
            runs.next();
        }
        Some(run)
    }))
}

impl Ruleset for Arc<Written> {
    fn description(&self) -> Option<String> {
        Some(self.in_words())
    }

    fn notation(&self) -> Option<String> {
        let moves = self.moves.iter().map(|rule| &rule.text).join("; ");
        Some(format!("{} -> {moves}", self.names.join(",")))
    }

    fn moves(&self, pile: &[u64]) -> LegalMoves {
        if let Some(runs) = self.take().and_then(|take| take_runs(take, pile)) {
            return runs;
        }
        let (is_take, mut seen) = (self.take().is_some(), HashSet::new());
        let distinct =
            options(self, pile).filter_ok(move |(_, left)| is_take || seen.insert(left.sorted()));
        joined(distinct.map_ok(|(ply, _)| Run::from(ply)), LONGEST_RUN)
    }

    fn allows(&self, pile: &[u64], ply: Ply) -> Result<bool, Error> {
        let (mut variables, width) = (variables(pile)?, pile.len());
        let rule = match ply.shape {
            Shape::Take if self.take().is_some() => {
                variables[1] = ply.take as i64;
                self.moves.first()
            }
            Shape::Take if width == 1 && ply.take > 0 => {
                return Ok(self.move_to(pile, &[pile[0] - ply.take])?.is_some());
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
    fn each_option(&self, pile: &[u64], each: Tried) -> Result<(), Error> {
        for tried in tries(self, pile, true) {
            if !each(tried?.as_ref().map(|(ply, left)| (*ply, left)))? {
                break;
            }
        }
        Ok(())
    }

    /// Each part must be one of the piles that are wanted, and that condition narrows the unknowns.
    fn move_to(&self, pile: &[u64], numbers: &[u64]) -> Result<Option<Ply>, Error> {
        let wanted = Left(
            numbers
                .chunks(pile.len())
                .map(|pile| (Pile::from_slice(pile), 1))
                .collect(),
        )
        .sorted();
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
        let found = options(&game, pile)
            .filter_ok(|(_, left)| left.sorted() == wanted)
            .next();
        Ok(found.transpose()?.map(|(ply, _)| ply))
    }

    fn has_move(&self, pile: &[u64]) -> Result<bool, Error> {
        Ok(options(self, pile).next().transpose()?.is_some())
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
    (pending == 0).then(|| joined(runs.map(Ok), u64::MAX))
}
