//! Questions about every heap of a range, each played alone.

use laststone::{Outcome, Period, Position};
use num_bigint::BigUint;

use super::Engine;
use super::slot::{Of, Slot};
use crate::family::{Access, Each, Form, Outcomes, Pile, win_if};
use crate::{Error, Game, Heap, Ply, Resources};

/// The heaps of one game from a first to a last, both included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    game: Game,
    from: Heap,
    to: Heap,
    last_take: u64,
}

/// One heap of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// How far the heap is past the first of the span.
    pub offset: u64,
    /// For the player to move.
    pub outcome: Outcome,
    /// Its nim-value, if that was asked for and the game has one for this heap.
    pub nimber: Option<u64>,
    /// The first winning move.
    pub best: Option<Ply>,
}

impl Span {
    /// The heaps of `game` from `from` to `to`; or `from` alone, if `to` is below it.
    pub fn new(game: Game, from: impl Into<Heap>, to: impl Into<Heap>) -> Self {
        let from = from.into();
        Self {
            game,
            to: to.into().max(from.clone()),
            from,
            last_take: 0,
        }
    }

    /// The same heaps just after a take of `take`, if there is one. That limits the next take in the
    /// k-multiple game, and means nothing in the others.
    ///
    /// # Errors
    ///
    /// For a take of 0.
    pub fn after_take(self, take: Option<u64>) -> Result<Self, Error> {
        take.map(|take| Position::after_take(0, take)).transpose()?;
        let last_take = take
            .filter(|_| self.game.form() == Form::Limited)
            .unwrap_or(0);
        Ok(Self { last_take, ..self })
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The piles that stand for the first heap and the last.
    pub(super) fn ends(
        &self,
        slot: &mut Slot,
        of: Of,
        resources: &Resources,
    ) -> Result<(Pile, u64), Error> {
        if slot.family.form() == Form::Pair {
            return Err(Error::Inapplicable(
                "Wythoff's game has two heaps, so it has losing pairs but no table of single heaps",
            ));
        }
        let more = u64::try_from(self.to.to_big() - self.from.to_big());
        let more = more.map_err(|_| Error::RangeTooLong)?;
        let stones = slot.representative(&self.from, more, of, resources)?;
        Ok((self.pile(stones), stones + more))
    }

    fn pile(&self, stones: u64) -> Pile {
        Pile {
            stones,
            second: self.last_take,
        }
    }
}

impl Engine {
    /// Gives `each` an entry for every heap, until it fails. Misère play has no nim-values, and
    /// those of the k-multiple game stop at 30,000 stones.
    pub fn table<E: From<Error>>(
        &mut self,
        span: &Span,
        with_nimbers: bool,
        mut each: impl FnMut(Entry) -> Result<(), E>,
    ) -> Result<(), E> {
        let misere = self.is_misere;
        let (slot, resources) = self.slot(&span.game);
        // The costlier table goes first, so that a refusal comes before any work.
        let mut valued = None;
        if with_nimbers && !misere {
            let (from, last) = span.ends(slot, Of::Nimbers, resources)?;
            let last = last.min(slot.family.last_nimber());
            if from.stones <= last {
                slot.family
                    .prepare_nimbers(Access::range(from.stones, last, false), resources)?;
                valued = Some((from.stones, last - from.stones));
            }
        }
        let (from, last) = span.ends(slot, Of::Outcomes { misere }, resources)?;
        slot.alone(misere)
            .prepare(Access::range(from.stones, last, true), resources)?;
        for offset in 0..=last - from.stones {
            let (alone, pile) = (slot.alone(misere), from.with(from.stones + offset));
            let best = alone.best_move(pile, resources)?;
            let outcome = win_if(best.is_some() || alone.wins_by_default(pile));
            let nimber = valued
                .filter(|&(_, more)| offset <= more)
                .map(|(first, _)| slot.family.nimber(from.with(first + offset), resources));
            let nimber = nimber.transpose()?;
            each(Entry {
                offset,
                outcome,
                nimber,
                best,
            })?;
        }
        Ok(())
    }

    /// Gives `each` every heap, as its distance from the first, with its nim-value in normal play.
    pub fn nimbers<E: From<Error>>(
        &mut self,
        span: &Span,
        mut each: impl FnMut(u64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let (slot, resources) = self.slot(&span.game);
        let (from, last) = span.ends(slot, Of::Nimbers, resources)?;
        // Plots and counts show nothing before the end, so the whole range must be within reach now.
        slot.family
            .prepare_nimbers(Access::heaps(last, 0), resources)?;
        (from.stones..=last).try_for_each(|heap| {
            each(
                heap - from.stones,
                slot.family.nimber(from.with(heap), resources)?,
            )
        })
    }

    /// Gives `each` the losing heaps, as distances from the first, until it fails.
    pub fn losing<E: From<Error>>(
        &mut self,
        span: &Span,
        mut each: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut result = Ok(());
        self.losing_runs(span, &mut |(first, last)| {
            result = (first..=last).try_for_each(&mut each);
            result.is_ok()
        })?;
        result
    }

    /// The same in runs, with both ends included. One may go on where another ends.
    pub(super) fn losing_runs(&mut self, span: &Span, each: Each<(u64, u64)>) -> Result<(), Error> {
        let misere = self.is_misere;
        let (slot, resources) = self.slot(&span.game);
        let (from, last) = span.ends(slot, Of::Outcomes { misere }, resources)?;
        let each = &mut |(first, last): (u64, u64)| each((first - from.stones, last - from.stones));
        let alone = slot.alone(misere);
        match alone.prepare(Access::range(from.stones, last, false), resources)? {
            Some(period) => repeat_losing(alone, period, from, last, resources, each),
            None => alone.losing(from, last, resources, each),
        }
    }

    /// How many heaps lose, or in Wythoff's game how many pairs. Whole periods, and runs of losing
    /// heaps, are counted without a visit.
    pub fn count_losing(&mut self, span: &Span) -> Result<Heap, Error> {
        if span.game.has_pairs() {
            return self
                .ranks(span)
                .map(|ranks| (ranks.end - ranks.start).into());
        }
        let (misere, from) = (self.is_misere, span.pile(span.from.saturated()));
        let (slot, resources) = self.slot(&span.game);
        let last = slot.representative(&span.to, 0, Of::Outcomes { misere }, resources)?;
        let alone = slot.alone(misere);
        let Some(period) = alone.prepare(Access::heaps(last, 0), resources)? else {
            return Ok(BigUint::from(alone.count_losing(from, last, resources)?).into());
        };
        let (start, length) = (period.preperiod(), period.length());
        let mut count = |first: u64, heaps: u64| match heaps {
            0 => Ok(0),
            _ => alone.count_losing(from.with(first), first + (heaps - 1), resources),
        };
        let (early, repeated) = (count(0, start)?, count(start, length)?);
        let mut below = |end: BigUint| match u64::try_from(&end) {
            Ok(end) if end <= start => count(0, end).map(BigUint::from),
            _ => {
                let rest = Heap::from(&end - start).residue(length);
                Ok((end - start) / length * repeated + early + count(start, rest)?)
            }
        };
        Ok((below(span.to.to_big() + 1u8)? - below(span.from.to_big())?).into())
    }

    /// Gives `each` the losing pairs of Wythoff's game that have both heaps in the span, with the
    /// smaller heap first, until it fails.
    pub fn losing_pairs<E: From<Error>>(
        &mut self,
        span: &Span,
        each: impl FnMut([u64; 2]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (ranks, misere) = (self.ranks(span)?, self.is_misere);
        let alone = self.slot(&span.game).0.alone(misere);
        ranks
            .filter_map(|rank| alone.losing_pair(rank))
            .try_for_each(each)
    }

    fn ranks(&mut self, span: &Span) -> Result<std::ops::Range<u64>, Error> {
        if !span.game.has_pairs() {
            return Err(Error::Inapplicable(
                "only a game of two heaps has losing pairs",
            ));
        }
        let (from, to) = (
            span.from.saturated(),
            span.to.to_u64().ok_or(Error::HeapTooLarge)?,
        );
        let misere = self.is_misere;
        let alone = self.slot(&span.game).0.alone(misere);
        let ranks_while = |holds: &dyn Fn([u64; 2]) -> bool| {
            (0..u64::BITS - 1).rev().fold(0, |count: u64, bit| {
                let more = count | 1 << bit;
                if alone.losing_pair(more - 1).is_some_and(holds) {
                    more
                } else {
                    count
                }
            })
        };
        let start = ranks_while(&|[smaller, _]| smaller < from);
        Ok(start..ranks_while(&|[_, larger]| larger <= to).max(start))
    }
}

/// [`Outcomes::losing`] with one period solved and then repeated, so that a long range costs no more
/// than its losing heaps do.
fn repeat_losing(
    alone: &mut dyn Outcomes,
    period: Period,
    from: Pile,
    last: u64,
    resources: &Resources,
    each: Each<(u64, u64)>,
) -> Result<(), Error> {
    const MOST_RUNS: usize = 1 << 14;
    let (start, length) = (from.stones.max(period.preperiod()), period.length());
    let Some(end) = start.checked_add(length - 1).filter(|&end| end < last) else {
        return alone.losing(from, last, resources, each);
    };
    let (mut runs, mut wants_more) = (Vec::new(), true);
    alone.losing(from, end, resources, &mut |(first, last)| {
        if last >= start && runs.len() <= MOST_RUNS {
            runs.push((first.max(start), last));
        }
        wants_more = each((first, last));
        wants_more
    })?;
    match runs.len() {
        _ if !wants_more => Ok(()),
        0 => Ok(()),
        1..=MOST_RUNS => {
            let shifts = (1..).map_while(|repeats| length.checked_mul(repeats));
            shifts
                .flat_map(|shift| runs.iter().map(move |&(first, end)| (first, end, shift)))
                .map_while(|(first, end, shift)| {
                    let first = first.checked_add(shift).filter(|&first| first <= last)?;
                    Some((first, end.saturating_add(shift).min(last)))
                })
                .all(each);
            Ok(())
        }
        _ => alone.losing(from.with(end + 1), last, resources, each),
    }
}
