//! Proves the rule of an infinite set from a finite part of it.
//!
//! A further move changes nothing if it never joins two losing heaps or, for nim-values, two heaps
//! of one value. Once the values repeat, that depends only on the move's remainder.

use std::sync::Arc;

use itertools::Itertools;
use laststone::{Period, SubtractionSet};
use laststone_base::memory::Buffer;
use laststone_base::{Error, Resources, Result, Sequence};
use laststone_kernels::stream::{self, NimStream, OutcomeStream, Stream};
use laststone_rules::{Access, Listing, Ply, Set};

use crate::solvers::solver::{Area, EachRun, ProvedPeriod, Solver};

/// The steps that a proof takes for each heap that it keeps, and for each finite part at least.
const STEPS_A_HEAP: u64 = 16;
const STEPS_A_PART: u64 = 50_000;

/// The values of every heap of an infinite set, with what their proof rests on.
pub struct Rule {
    set: Arc<Set>,
    /// The smallest moves of the set, which alone give the same values.
    pub part: Buffer<u32>,
    pub period: Period,
    /// Which remainders, by the period, the other moves may leave.
    pub residues: Buffer<bool>,
    /// The preperiod and one repeat. Of outcomes, 0 is a loss and 1 a win.
    values: Buffer<u16>,
    sequence: Sequence,
}

impl Rule {
    /// Tries longer and longer parts of `set`, for about `budget` steps.
    pub fn prove(
        set: &Arc<Set>,
        sequence: Sequence,
        budget: u64,
        resources: &Resources,
    ) -> Result<Self> {
        let (mut steps, mut largest) = (budget, 0);
        let mut others = set.takes_up_to(u64::MAX).peekable();
        let mut part: Vec<u32> = Vec::new();
        // No one part may use up the steps: a later one can have a far shorter period.
        while steps >= STEPS_A_PART {
            let share = (steps / 4).max(STEPS_A_PART);
            let next = others.peek().copied().unwrap_or(u64::MAX);
            let bound = match part.len() {
                ..8 => next,
                _ => next.max(largest + largest / 2),
            };
            if bound > (share / STEPS_A_HEAP).min(1 << 28) {
                break;
            }
            while let Some(take) = others.next_if(|&take| take <= bound) {
                part.push(take as u32);
                largest = take;
            }
            let least = others.peek().copied().unwrap_or(u64::MAX);
            let mut left = share;
            let rule = Self::of_part(set, &part, sequence, &mut left, resources)?;
            if let Some(mut rule) = rule.filter(|rule| rule.period.preperiod() <= least) {
                set.mark_residues(least, &mut rule.residues);
                if rule.holds_for_all_moves(&mut left) {
                    return Ok(rule);
                }
            }
            let spent = (share - left).max(STEPS_A_PART);
            resources.count_steps(spent)?;
            steps -= spent;
        }
        Err(Error::Unproved { largest, budget })
    }

    /// The rule of the finite set `part`, if `steps` are enough. They are counted down.
    fn of_part(
        whole: &Arc<Set>,
        part: &[u32],
        sequence: Sequence,
        steps: &mut u64,
        resources: &Resources,
    ) -> Result<Option<Self>> {
        let set = SubtractionSet::new(part)?;
        let cost = STEPS_A_HEAP + stream::steps_per_heap(set, sequence) as u64;
        let heaps = (*steps / cost).min(64 * u64::from(set.largest()) + 4096);
        let period = match sequence {
            _ if heaps <= set.largest().into() => None,
            Sequence::Nimbers if part.len() > u16::MAX.into() => None,
            _ => stream::search(set, sequence, heaps, resources, &mut |_| {})?,
        };
        *steps -= cost * period.map_or(heaps, |period| period.last_folded(set).min(heaps));
        let Some(period) = period else {
            return Ok(None);
        };
        let mut values = resources.buffer(period.preperiod() + period.length(), 0)?;
        match sequence {
            Sequence::Nimbers => NimStream::new(set, resources)?.fill(&mut values),
            Sequence::Outcomes => {
                let mut losing = resources.buffer(values.len().div_ceil(8) as u64, 0)?;
                OutcomeStream::new(set, resources)?.fill(&mut losing);
                for (heap, value) in values.iter_mut().enumerate() {
                    *value = (!losing[heap / 8] >> (heap % 8) & 1).into();
                }
            }
        }
        Ok(Some(Self {
            set: Arc::clone(whole),
            part: resources.hold(part.to_vec())?,
            period,
            residues: resources.buffer(period.length(), false)?,
            values,
            sequence,
        }))
    }

    /// Whether it is shown, within `steps`, that no other move of the set changes a value.
    fn holds_for_all_moves(&self, steps: &mut u64) -> bool {
        let mut residues = (0..).zip(&*self.residues).filter(|(_, is_left)| **is_left);
        residues.all(|(residue, _)| {
            let clash = self.first_clash(residue);
            let cost = 4 * clash.unwrap_or(self.values.len() as u64);
            *steps = steps.saturating_sub(cost);
            clash.is_none() && *steps > 0
        })
    }

    /// A heap that a move with this remainder must not reach, since it would come from one of the
    /// same value. The move is no smaller than the preperiod, so it comes from the cycle.
    pub fn first_clash(&self, residue: u64) -> Option<u64> {
        let length = self.period.length();
        let take = self.period.preperiod().next_multiple_of(length) + residue;
        let matters = |value| value == 0 || self.sequence == Sequence::Nimbers;
        (0..self.values.len() as u64).find(|&heap| {
            let value = self.values[heap as usize];
            matters(value) && self.at(heap + take) == value.into()
        })
    }

    #[inline]
    fn at(&self, heap: u64) -> u64 {
        self.values[self.period.first_like(heap) as usize].into()
    }

    pub fn largest(&self) -> u64 {
        self.part.last().map_or(0, |&take| take.into())
    }

    /// The moves of the finite part that leave `value`. They are the smallest, and reach every value
    /// below the heap's own.
    fn first_moves(&self, heap: u64, value: u64) -> impl Iterator<Item = Ply> {
        let takes = self.part.iter().map(|&take| u64::from(take));
        let legal = takes.take_while(move |&take| take <= heap);
        let wanted = legal.filter(move |take| self.at(heap - take) == value);
        wanted.map(Ply::take)
    }
}

impl Solver for Rule {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64> {
        Ok(self.at(pile[0]))
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, _: &Resources) -> Result<()> {
        let (heap, value, is_stand_in) = (pile[0], listing.value, listing.is_stand_in);
        if self.at(heap) == value || !listing.give(self.first_moves(heap, value)) {
            return Ok(());
        }
        // The other takes end in the cycle, where their remainder decides, or else before it.
        let (start, length) = (self.period.preperiod(), self.period.length());
        let in_cycle = heap.saturating_sub(start);
        let wanted = Vec::from_iter((0..length).map(|residue| {
            let left = in_cycle.checked_sub(residue).map(|left| start + left);
            self.residues[residue as usize] && left.is_some_and(|left| self.at(left) == value)
        }));
        let early = (0..start.min(heap)).filter(|&left| self.at(left) == value);
        let has_more = wanted.contains(&true) || early.clone().next().is_some();
        let candidates = self.set.candidates(in_cycle, &wanted);
        let into_cycle = candidates.filter(|take| wanted[(take % length) as usize]);
        // Of a larger heap, a take that ends before the cycle is too large to list.
        let is_listed = |&take: &u64| !is_stand_in && self.set.contains(take);
        let before_cycle = early.rev().map(|left| heap - left).filter(is_listed);
        let takes = into_cycle.chain(before_cycle).dedup();
        let others = takes.filter(|&take| take > self.largest());
        listing.give_bounded(heap, others.map(Ply::take));
        listing.is_cut |= is_stand_in && has_more;
        Ok(())
    }

    fn best_move(&mut self, pile: &[u64], _: &Resources) -> Result<Option<Ply>> {
        Ok(self.first_moves(pile[0], 0).next())
    }

    fn prepare(&mut self, _: Access, _: &Resources) -> Result<Option<Period>> {
        Ok(Some(self.period))
    }

    fn losing(&mut self, area: &Area, _: &Resources, each: EachRun) -> Result<()> {
        let (from, last) = area.ends();
        (from..=last).all(|heap| self.at(heap) != 0 || each(&[heap], heap));
        Ok(())
    }

    fn period(&mut self, _: &Resources) -> Result<Option<ProvedPeriod>> {
        let settled = self.period.preperiod() + self.largest();
        Ok(Some(ProvedPeriod::new(self.period, Some(settled))))
    }
}
