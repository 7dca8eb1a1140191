//! A proved period, and its rule in words when that is short enough to read.

use itertools::Itertools;
use laststone::Period;
use laststone_base::units::Grouped;
use laststone_base::{Error, Heap, Meter, Of, Result, Sequence, Work};
use laststone_guess::{Table, observe};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Bounds, Game};
use num_integer::gcd;

use super::numbers::{PHRASES, numbers_in_words, runs_in_words};
use super::span::ends;
use super::{Engine, Span};
use crate::planner::SEVERAL_HEAPS;

/// The most losing heaps that are searched for progressions, and the most nim-values, in a rule.
const LOSSES: u64 = 20_000;
const VALUES: u64 = 100;
/// The most values of the other numbers, for each of which a period is found.
const LINES: u64 = 1_000;
/// The last heap in which a pattern is looked for.
const OBSERVED: u64 = 10_000;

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
    ///
    /// ```
    /// use laststone_host::{Engine, Sequence};
    ///
    /// let proved = Engine::default().period(&"powers-of-2".parse()?, Sequence::Outcomes)?;
    /// assert_eq!(proved.period.map(|period| period.length()), Some(3));
    /// assert_eq!(proved.rule.as_deref(), Some("losing exactly when n mod 3 is 0"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn period(&mut self, game: &Game, sequence: Sequence) -> Result<Periodicity> {
        self.period_in(&Span::new(game.clone(), 0, 0), sequence)
    }

    /// The same in the one number of `span` that is a heap, whatever its range. The others must be
    /// pinned, or be bounded: the period is then the least that holds for all their values.
    ///
    /// ```
    /// use laststone_host::{Engine, Sequence, Span};
    ///
    /// let span = Span::new("{1,2,k}".parse()?, 0, 0).only("k == 9")?;
    /// let proved = Engine::default().period_in(&span, Sequence::Outcomes)?;
    /// assert_eq!(proved.period.map(|period| period.length()), Some(10));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn period_in(&mut self, span: &Span, sequence: Sequence) -> Result<Periodicity> {
        let (span, of) = (&mut self.simpler(span, false).span, self.of(sequence));
        let period = if span.width() == 1 {
            // The period is that of the game, whichever of its heaps the condition picks.
            *span = Span::new(span.game.clone(), 0, 0);
            self.period_of_heap(&span.game, of)?
        } else {
            self.period_of_lines(span, of)?
        };
        let rule = match (period.filter(|_| span.is_line()), sequence) {
            (Some(period), Sequence::Outcomes) => self.outcomes_in_words(span, period)?,
            (Some(period), Sequence::Nimbers) => self.nimbers_in_words(span, period)?,
            (None, _) => None,
        };
        Ok(Periodicity { period, rule })
    }

    fn period_of_lines(&mut self, span: &Span, of: Of) -> Result<Option<Period>> {
        let test = span.test();
        let is_heap = |&place: &usize| ends(test, place).1 == u64::MAX;
        let Ok(heap) = (0..span.width()).filter(is_heap).exactly_one() else {
            return Err(Error::bad_input(SEVERAL_HEAPS));
        };
        let others = (0..span.width()).map(|at| if at == heap { (0, 0) } else { ends(test, at) });
        let (low, high) = others.map(|(low, high)| (low, high.max(low))).unzip();
        let (lines, mut all) = (Bounds { low, high }, Some(Period::new(0, 1)?));
        if lines.positions() > LINES {
            return Err(Error::limit(format_args!(
                "a period is found for at most {LINES} values of the other numbers"
            )));
        }
        lines.each(|values| {
            let pin = |place: usize| {
                let value = Expr::Number(values[place] as i64);
                Expr::binary(Binary::Equal, Expr::Variable(place), value)
            };
            let line = span.and((0..span.width()).filter(|&place| place != heap).map(pin));
            let simple = self.simpler(&line, false).span;
            let period = if simple.width() == 1 {
                self.period_of_heap(&simple.game, of)?
            } else {
                let (slot, resources) = self.slot(&span.game);
                let rule = slot.rule(of, test, resources)?;
                rule.period(of, heap, line.test(), &Meter::new(Work::Proof, resources))?
            };
            all = all.zip(period).map(common_period).transpose()?;
            Ok::<_, Error>(all.is_some())
        })?;
        Ok(all)
    }

    fn period_of_heap(&mut self, game: &Game, of: Of) -> Result<Option<Period>> {
        let resources = self.resume_period(game, of)?;
        let proof = self.slot(game).0.period(of, &resources)?;
        Ok(proof.map(|proof| proof.period))
    }

    /// A pattern that the first heaps follow, in words that name those heaps. It is not proved, and
    /// may break at any later one.
    pub fn observe(&mut self, game: &Game, sequence: Sequence) -> Result<Option<String>> {
        // A search of the game tree would not get far enough to see one.
        if self.is_misere && sequence == Sequence::Outcomes && game.splits()
            || game.ruleset().width() != Some(1)
        {
            return Ok(None);
        }
        let values = self.values(game, 0..OBSERVED + 1, sequence)?;
        let (of, sides) = (self.of(sequence), [values.len()]);
        let meter = &Meter::new(Work::Table, &self.resources);
        let table = Table::new(of, None, &sides, meter, |heap| Ok(values[heap[0] as usize]))?;
        let pattern = observe::pattern(&table, None, of, &["n".into()], &self.resources);
        Ok(pattern.map(|(words, _)| format!("in heaps 0 to {}: {words}", Grouped(OBSERVED))))
    }

    fn outcomes_in_words(&mut self, line: &Span, period: Period) -> Result<Option<String>> {
        let (start, length) = (period.preperiod(), period.length());
        let aligned = start.checked_next_multiple_of(length);
        let aligned = aligned.ok_or(Error::PERIOD_TOO_LONG)?;
        let Some(residues) = self.losing_in_words(line, aligned, length)? else {
            return Ok(None);
        };
        let Some(early) = self.losing_in_words(line, 0, start)? else {
            return Ok(None);
        };
        let later = match (start, length) {
            (0, _) => format!("n mod {length} is {residues}"),
            (_, 1) => format!("n >= {start}"),
            _ => format!("n >= {start} and n mod {length} is {residues}"),
        };
        Ok(Some(match (&*early, &*residues) {
            ("", "") => "never losing".into(),
            (_, "") => format!("losing exactly when n is {early}"),
            _ if (start, length) == (0, 1) => "always losing".into(),
            ("", _) => format!("losing exactly when {later}"),
            _ => format!("losing exactly when n is {early}, or when {later}"),
        }))
    }

    /// Which of `len` heaps lose, counted from `from`: "0, 2 or 5 to 9". `None` if there are too
    /// many.
    fn losing_in_words(&mut self, line: &Span, from: u64, len: u64) -> Result<Option<String>> {
        let (mut runs, mut losses): (Vec<(u64, u64)>, u64) = (Vec::new(), 0);
        if len > 0 {
            let span = line.between(from, Heap::from(from).plus(len - 1));
            self.losing_runs(&span, &mut |(first, last)| {
                match runs.last_mut() {
                    Some((_, end)) if *end + 1 == first => *end = last,
                    _ => runs.push((first, last)),
                }
                losses = losses.saturating_add(last - first).saturating_add(1);
                runs.len() <= PHRASES || losses <= LOSSES
            })?;
        }
        Ok(if runs.len() <= PHRASES {
            Some(runs_in_words(runs))
        } else if losses <= LOSSES {
            let losing = runs.into_iter().flat_map(|(first, last)| first..=last);
            numbers_in_words(&Vec::from_iter(losing))
        } else {
            None
        })
    }

    fn nimbers_in_words(&mut self, line: &Span, period: Period) -> Result<Option<String>> {
        let len = period.preperiod().saturating_add(period.length());
        if len > VALUES {
            return Ok(None);
        }
        let mut values = Vec::new();
        self.nimbers(&line.between(0, len - 1), |_, nimber| {
            values.push(nimber);
            Ok::<_, Error>(())
        })?;
        // A bare list cannot show that some heaps are left out.
        if (values.len() as u64) < len {
            return Ok(None);
        }
        let (early, repeat) = values.split_at(period.preperiod() as usize);
        let (early, repeat) = (early.iter().join(" "), repeat.iter().join(" "));
        Ok(Some(match &*early {
            "" => format!("nim-values repeat {repeat}"),
            _ => format!("nim-values begin {early}, then repeat {repeat}"),
        }))
    }
}

/// The least period that holds wherever these two do.
fn common_period((a, b): (Period, Period)) -> Result<Period> {
    let length = (a.length() / gcd(a.length(), b.length())).checked_mul(b.length());
    let start = a.preperiod().max(b.preperiod());
    Ok(Period::new(start, length.ok_or(Error::PERIOD_TOO_LONG)?)?)
}
