//! A proved period, and its rule in words when that is short enough to read.

use itertools::Itertools;
use laststone::Period;

use super::slot::Of;
use super::{Engine, Span};
use crate::{Error, Game, Sequence, either};

/// The most runs of losing heaps, and the most nim-values, that a rule in words lists.
const RUNS: usize = 20;
const VALUES: u64 = 100;

/// How the values of a game's heaps repeat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Periodicity {
    /// Proved and minimal; `None` if there is proved to be no period.
    pub period: Option<Period>,
    /// Such as "losing exactly when n mod 3 is 0", if that is short enough to read.
    pub rule: Option<String>,
}

impl Engine {
    /// Proves the period of `sequence`, or that there is none. Nim-values describe normal play.
    pub fn period(&mut self, game: &Game, sequence: Sequence) -> Result<Periodicity, Error> {
        let of = match sequence {
            Sequence::Outcomes => Of::Outcomes {
                misere: self.is_misere,
            },
            Sequence::Nimbers => Of::Nimbers,
        };
        let (slot, resources) = self.slot(game);
        let period = slot.period(of, resources)?.map(|proof| proof.period);
        let rule = match (period, sequence) {
            (None, _) => None,
            (Some(period), Sequence::Outcomes) => self.outcomes_in_words(game, period)?,
            (Some(period), Sequence::Nimbers) => self.nimbers_in_words(game, period)?,
        };
        Ok(Periodicity { period, rule })
    }

    fn outcomes_in_words(&mut self, game: &Game, period: Period) -> Result<Option<String>, Error> {
        let (start, length) = (period.preperiod(), period.length());
        let aligned = start
            .checked_next_multiple_of(length)
            .ok_or(Error::PERIOD_TOO_LONG)?;
        let Some(residues) = self.losing_in_words(game, aligned, length)? else {
            return Ok(None);
        };
        let repeating = format!("n mod {length} is {residues}");
        Ok(self
            .losing_in_words(game, 0, start)?
            .map(|early| match (start, &*early, &*residues) {
                (_, "", "") => "never losing".into(),
                (_, _, "") => format!("losing exactly when n is {early}"),
                (0, ..) if length == 1 => "always losing".into(),
                (0, ..) => format!("losing exactly when {repeating}"),
                (_, "", _) if length == 1 => format!("losing exactly when n >= {start}"),
                (_, "", _) => format!("losing exactly when n >= {start} and {repeating}"),
                _ if length == 1 => {
                    format!("losing exactly when n is {early}, or when n >= {start}")
                }
                _ => format!(
                    "losing exactly when n is {early}, or when n >= {start} and {repeating}"
                ),
            }))
    }

    /// Which of `len` heaps lose, counted from `from`: "0, 2 or 5 to 9". `None` if there are too many.
    fn losing_in_words(
        &mut self,
        game: &Game,
        from: u64,
        len: u64,
    ) -> Result<Option<String>, Error> {
        let mut runs: Vec<(u64, u64)> = Vec::new();
        if len > 0 {
            let span = Span::new(game.clone(), from, crate::Heap::from(from).plus(len - 1));
            self.losing_runs(&span, &mut |(first, last)| {
                match runs.last_mut() {
                    Some((_, end)) if *end + 1 == first => *end = last,
                    _ => runs.push((first, last)),
                }
                runs.len() <= RUNS
            })?;
        }
        Ok((runs.len() <= RUNS)
            .then(|| either(runs.into_iter().flat_map(crate::units::run_in_words))))
    }

    fn nimbers_in_words(&mut self, game: &Game, period: Period) -> Result<Option<String>, Error> {
        let len = period.preperiod().saturating_add(period.length());
        if len > VALUES {
            return Ok(None);
        }
        let mut values = Vec::new();
        self.nimbers(&Span::new(game.clone(), 0, len - 1), |_, nimber| {
            values.push(nimber);
            Ok::<_, Error>(())
        })?;
        let (early, repeat) = values.split_at(period.preperiod() as usize);
        let (early, repeat) = (early.iter().join(" "), repeat.iter().join(" "));
        Ok(Some(match &*early {
            "" => format!("nim-values repeat {repeat}"),
            _ => format!("nim-values begin {early}, then repeat {repeat}"),
        }))
    }
}

/// The minimal period and preperiod of `value`, which is known to repeat with `period`.
pub fn minimal_period<T: Eq>(period: Period, value: impl Fn(u64) -> T) -> Period {
    let (start, mut length) = (period.preperiod(), period.length());
    let repeats = |known: u64, by: u64| {
        (start..start + known - by).all(|heap| value(heap) == value(heap + by))
    };
    // The minimal period divides every other.
    let (mut unfactored, mut prime) = (length, 2);
    while unfactored > 1 {
        if unfactored % prime != 0 {
            prime = if prime * prime > unfactored {
                unfactored
            } else {
                prime + 1
            };
            continue;
        }
        unfactored /= prime;
        if repeats(length, length / prime) {
            length /= prime;
        }
    }
    let last_exception = (0..start).rfind(|&heap| value(heap) != value(heap + length));
    Period::new(last_exception.map_or(0, |heap| heap + 1), length).unwrap_or(period)
}
