//! Tables of outcomes, nim-values and winning takes.

use itertools::Itertools;
use laststone::{Outcome, Period};
use laststone_base::memory::{Reservation, filled};
use laststone_base::units::Grouped;
use laststone_base::{Error, Heap, Meter, Of, Result, Work};
use laststone_kernels::minimal::minimal_period;
use laststone_rules::{Game, Leaves, Run};
use num_integer::Roots;

use super::{Tables, Takes, Values, has_takes};
use crate::engine::{Engine, Span};

/// The most heaps whose takes are all written out, where a list of moves would do.
const SHORT: u64 = 256;
/// The most positions of a table of numbers, and of one of bits.
const MOST_NUMBERS: u64 = 1_000_000;
const MOST_BITS: u64 = 10_000_000;

/// A bit for each position, which is set if it wins.
#[derive(Debug)]
pub struct Bits {
    words: Vec<u64>,
    len: u64,
}

impl Bits {
    fn get(&self, at: u64) -> bool {
        self.words[at as usize / 64] >> (at % 64) & 1 == 1
    }

    fn clear(&mut self, at: u64) {
        self.words[at as usize / 64] &= !(1 << (at % 64));
    }

    /// Eight to a byte, lowest first.
    pub fn bytes(&self) -> impl ExactSizeIterator<Item = u8> {
        (0..self.len.div_ceil(8) as usize).map(|at| {
            let used = (self.len - 8 * at as u64).min(8);
            (self.words[at / 8] >> (at % 8 * 8) & ((1 << used) - 1)) as u8
        })
    }
}

impl Engine {
    /// Tables to the end of the first period, or else to `last`.
    pub(super) fn tables(&mut self, game: &Game, of: Of, last: Option<u64>) -> Result<Tables> {
        let (with_takes, mut memory) = (has_takes(game, of), None);
        let (last, period) = match (self.period_of_tables(game, of, last), last) {
            (Ok((end, period)), None) => (end, Some(period)),
            (Ok((end, period)), Some(last)) if end <= last.max(SHORT) => (end, Some(period)),
            (_, Some(last)) => (last, None),
            (Err(error), None) => return Err(error),
        };
        let is_listed = with_takes && (last <= SHORT || !game.ruleset().is_subtraction());
        let has_numbers = is_listed || of == Of::Nimbers;
        let most = if has_numbers { MOST_NUMBERS } else { MOST_BITS };
        // A number that the game's `where` pins or keeps small has a range of its own.
        let own = ranges(&Span::new(game.clone(), 0, last));
        let last = own.iter().fold(last, |last, range| last.max(range.1));
        let span = Span::new(game.clone(), 0, last);
        let (mut ranges, len) = (ranges(&span), positions(&ranges(&span)));
        if len > most + 1 {
            let (heaps, others): (Vec<_>, _) =
                ranges.iter().partition(|&&range| range == (0, last));
            let side = (most / positions(&others)).nth_root(heaps.len().max(1) as u32);
            let most = Grouped(side.saturating_sub((ranges.len() > 1).into()));
            let last = Grouped(last);
            return Err(Error::limit(format_args!(
                "the code would need a table to heap {last}, and the limit for this game is {most}"
            )));
        }
        let (numbers, resources) = (if has_numbers { len } else { 0 }, &self.resources);
        resources.raise(&mut memory, len / 8 + 8 * numbers)?;
        let words = filled(len.div_ceil(64) as usize, u64::MAX)?;
        let (mut wins, mut numbers) = (Bits { words, len }, filled(numbers as usize, 0)?);
        match of {
            Of::Nimbers => self.nimbers(&span, |offset, nimber| {
                numbers[offset as usize] = nimber;
                Ok::<_, Error>(())
            }),
            _ if is_listed => self.table(&span, false, |entry| {
                numbers[entry.offset as usize] = entry.best.map_or(0, |best| best.take);
                if entry.outcome == Outcome::Loss {
                    wins.clear(entry.offset);
                }
                Ok(())
            }),
            _ => self.losing(&span, |offset| {
                wins.clear(offset);
                Ok(())
            }),
        }?;
        let is_searched = with_takes && !is_listed;
        let moves = is_searched.then(|| self.needed_moves(game, &wins, &mut memory));
        let moves = moves.transpose()?;

        let value = |heap: u64| (wins.get(heap), numbers.get(heap as usize).copied());
        let period = match period.map(|period| minimal_period(period, value)) {
            // Code that made no use of n would not pass a linter.
            Some(period) if period == Period::new(0, 1)? => Some(Period::new(1, 1)?),
            period => period,
        };
        let side = period.map_or(len, |period| period.preperiod() + period.length());
        if period.is_some() {
            ranges = vec![(0, side - 1)];
        }
        let is_busy = |&heap: &u64| value(heap) != (true, Some(0));
        let idle = (0..side).find(is_busy).unwrap_or(side);
        let follows_take =
            is_listed && (idle..side).all(|heap| wins.get(heap) == (numbers[heap as usize] > 0));
        wins.len = side;
        numbers.truncate(wins.len as usize);
        let (values, takes) = match of {
            Of::Nimbers => (Values::Nimbers(numbers), None),
            _ if follows_take => (Values::ByTake(idle), Some(Takes::Listed(numbers))),
            _ if is_listed => (Values::Wins(wins), Some(Takes::Listed(numbers))),
            _ => (Values::Wins(wins), moves.map(Takes::FirstOf)),
        };
        Ok(Tables {
            last,
            ranges,
            period,
            values,
            takes,
            memory,
        })
    }

    /// A row of `stride` numbers for each position of `span`. It begins with 0 if no move wins; else
    /// with 1 more than the count of the numbers that a winning move leaves, and those follow.
    #[doc(hidden)]
    pub fn best_leaves(&mut self, span: &Span, stride: usize) -> Result<(Vec<u64>, Reservation)> {
        let len = positions(&ranges(span)).saturating_mul(stride as u64);
        let memory = self.resources.reserve(len.saturating_mul(8))?;
        let (mut rows, rules) = (filled(len as usize, 0)?, span.game.ruleset());
        self.table(span, false, |entry| {
            let Some(best) = entry.best else {
                return Ok(());
            };
            let pile = Vec::from_iter(span.position(entry.offset).iter().map(Heap::saturated));
            let left = rules.after(&pile, best)?.0;
            let piles = (left.iter()).flat_map(|(pile, copies)| (0..*copies).map(move |_| pile));
            let is_shown = |&&number: &&u64| number > 0 || rules.leaves() == Leaves::All;
            let numbers = Vec::from_iter(piles.flatten().filter(is_shown).copied());
            let row = &mut rows[entry.offset as usize * stride..][..=numbers.len()];
            row[0] = numbers.len() as u64 + 1;
            row[1..].copy_from_slice(&numbers);
            Ok::<_, Error>(())
        })?;
        Ok((rows, memory))
    }

    /// Moves of a set, ascending, among which is the smallest winning take of every heap. Those
    /// that no heap needs are left out for as long as it is quick to tell.
    fn needed_moves(
        &self,
        game: &Game,
        wins: &Bits,
        memory: &mut Option<Reservation>,
    ) -> Result<Vec<u64>> {
        let (resources, words) = (&self.resources, wins.words.len());
        let meter = Meter::new(Work::Table, resources);
        let runs = game.ruleset().moves(&[wins.len - 1]).metered(meter);
        let plies = runs.map_ok(Run::plies).flatten_ok();
        let mut takes = plies.map_ok(|ply| ply.take).peekable();
        let smallest = takes.peek().cloned().transpose()?.unwrap_or(wins.len);
        // The heaps that win with a move, and have had none so far.
        let (mut waiting, mut left) = (resources.buffer(words as u64 + 1, 0u64)?, 0);
        for heap in (smallest..wins.len).filter(|&heap| wins.get(heap)) {
            waiting[heap as usize / 64] |= 1 << (heap % 64);
            left += 1;
        }
        let with_losses = resources.collect((0..words).filter(|&at| wins.words[at] != u64::MAX))?;
        let (mut moves, mut steps) = (Vec::new(), 0);
        while left > 0
            && let Some(take) = takes.next().transpose()?
        {
            let (shift, before) = (take as usize / 64, left);
            let is_quick = steps < 4 * wins.len + 1_000_000;
            let is_reached = |&&at: &&usize| is_quick && at + shift < words;
            for &at in with_losses.iter().take_while(is_reached) {
                let losses = u128::from(!wins.words[at]) << (take % 64);
                for (word, losses) in waiting[at + shift..].iter_mut().zip([losses, losses >> 64]) {
                    left -= (*word & losses as u64).count_ones();
                    *word &= !losses as u64;
                }
                steps += 1;
            }
            if left < before || !is_quick {
                resources.raise(memory, wins.len / 8 + 16 * moves.len() as u64)?;
                moves.push(take);
            }
        }
        // C has no empty array.
        moves.extend(moves.is_empty().then_some(smallest));
        Ok(moves)
    }

    /// A period of the values, and of the first winning moves if those are wanted, with the last
    /// heap of its first repeat. If a table to `last` would do, the search is only about as long.
    fn period_of_tables(
        &mut self,
        game: &Game,
        of: Of,
        last: Option<u64>,
    ) -> Result<(u64, Period)> {
        const NONE: Error = Error::NoProof("this game has no period");
        let (with_takes, game) = (has_takes(game, of), &self.known(game));
        let (slot, resources) = self.slot(game);
        if slot.lacks_theory(of) {
            return Err(NONE);
        }
        let steps = |last: u64| resources.budget_or(last.min(MOST_BITS) * 8 + 10_000_000);
        let search = last.map_or(resources.clone(), |last| resources.within(steps(last)));
        let proof = slot.period(of, &search)?.ok_or(NONE)?;
        let (start, length) = match with_takes {
            true => (proof.settled.ok_or(NONE)?, proof.stride),
            false => (proof.period.preperiod(), proof.period.length()),
        };
        // A period of 1 from heap 0 is written as one from heap 1.
        let end = start.saturating_add(length - 1).max(1);
        Ok((end, Period::new(start, length)?))
    }
}

/// The least and the greatest value of each number.
pub fn ranges(span: &Span) -> Vec<(u64, u64)> {
    let saturated = |(low, high): (Heap, Heap)| (low.saturated(), high.saturated());
    span.ranges().into_iter().map(saturated).collect()
}

fn positions(ranges: &[(u64, u64)]) -> u64 {
    let sides = ranges.iter().map(|it| (it.1 - it.0).saturating_add(1));
    sides.fold(1, u64::saturating_mul)
}
