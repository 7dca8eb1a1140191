//! The walk, one move of a cursor at a time, with its levels in the caller's storage.
//!
//! One cursor stays at the heap's largest term from question to question, and steps back as the
//! heap shrinks. A copy of it is used up in finding the smaller terms.

use core::iter::zip;

use super::cursor::{ANY_K, advance_step, came_by_a_smaller_step, retreat, run_length};
use super::greedy::LowSums;
use crate::budget::Budget;
use crate::wide::{add, copy, differ, less, multiply, product_is_less, subtract};
use crate::{Error, Multiplier, Position, words};

/// The smallest take of more than `above` that wins `position` in normal play.
pub(crate) struct Question {
    pub(crate) position: Position,
    pub(crate) above: u64,
}

/// The steps that a move of a cursor counts as: for its division, and for each level's products.
const MOVE_STEPS: u32 = 12;
const LEVEL_STEPS: u32 = 4;

#[derive(Clone, Debug)]
pub struct ResumableWalk {
    pub k: Multiplier,
    floor: u64,
    holds_a_cursor: bool,
    /// The stones, last take and `above` of the question that is under way.
    asked: [u64; 3],
    /// How many terms are found, which is also the level that holds the next.
    found: usize,
    low: LowSums,
    /// The smallest winning take so far, or zero.
    best: u64,
}

impl ResumableWalk {
    pub const fn new(k: Multiplier) -> Self {
        Self {
            k,
            floor: k.floor().get(),
            holds_a_cursor: false,
            asked: [0; 3],
            found: 0,
            low: LowSums::new(0),
            best: 0,
        }
    }

    pub fn answer(
        &mut self,
        storage: &mut [u64],
        question: &Question,
        budget: &mut Budget,
    ) -> Result<Option<u64>, Error> {
        let depth = ANY_K.min(storage.len() / 2);
        let (kept, spare) = storage.split_at_mut(depth);
        self.take_up(question, kept);
        while less(&question.above, &self.low.sum) {
            let levels = match self.found {
                0 => &mut *kept,
                level => spare.get_mut(level..depth).unwrap_or_default(),
            };
            pay_for_a_move(levels, budget).ok_or(Error::Unfinished)?;
            let is_there = self.approach(levels);
            if let (true, [term, ..]) = (is_there, levels) {
                self.note(question, term);
            }
            if !matches!(kept, [_, .., a, b] if !less(&1, a) && !less(&1, b)) {
                self.holds_a_cursor = false;
                let needed = words::for_multiplier(question.position.stones);
                return Err(Error::StorageTooSmall { needed });
            }
            if is_there && self.found == 1 {
                zip(&mut *spare, &*kept).for_each(|(to, from)| copy(to, from));
            }
        }
        Ok(less(&0, &self.best).then_some(self.best))
    }

    /// Starts on `question`, unless that is under way.
    #[inline(never)]
    fn take_up(&mut self, question: &Question, kept: &mut [u64]) {
        let Question { position, above } = question;
        let last_take = position.last_take().unwrap_or(0);
        let mut is_new = !self.holds_a_cursor;
        for (asked, part) in zip(&mut self.asked, &[&position.stones, &last_take, above]) {
            is_new |= differ(asked, part);
            copy(asked, part);
        }
        if is_new {
            (self.found, self.best, self.low) = (0, 0, LowSums::new(position.stones));
        }
        if !self.holds_a_cursor {
            self.holds_a_cursor = true;
            restart(kept);
        }
    }

    /// Takes the next greedy `term` of the heap.
    #[inline(never)]
    fn note(&mut self, question: &Question, term: &u64) {
        if self.low.wins(&self.k, &question.position) {
            copy(&mut self.best, &self.low.sum);
        }
        self.low.drop_term(term);
        self.found += 1;
    }

    /// Makes one move towards the largest term up to the sum, and tells whether it was there already.
    fn approach(&self, levels: &mut [u64]) -> bool {
        match levels {
            [term, _, _, ..] if less(&self.low.sum, term) => self.go_back(levels),
            [_, _, _, ..] => return !self.go_on(levels),
            _ => {}
        }
        false
    }

    #[inline(never)]
    fn go_back(&self, levels: &mut [u64]) {
        let [term, below @ ..] = levels else { return };
        let [step, step_of_step, ..] = below else {
            return;
        };
        let mut excess = *term;
        subtract(&mut excess, &self.low.sum);
        if product_is_less(step, step, &excess, &1) {
            // It takes fewer runs to come up from 1 than terms to go back.
            return restart(levels);
        }
        // Level 1 must be the step that leads to the term.
        if came_by_a_smaller_step(&self.k, term, step, step_of_step) {
            retreat(&self.k, below);
        }
        subtract(term, &below[0]);
    }

    /// Goes to the end of a run, and tells whether there was room for a step.
    #[inline(never)]
    fn go_on(&self, levels: &mut [u64]) -> bool {
        // Level 1 must be the step that leaves the term.
        if matches!(levels, [term, step, ..] if !self.k.reaches(step, term)) {
            advance_step(&self.k, levels);
        }
        let [term, step, ..] = levels else {
            return false;
        };
        let mut room = self.low.sum;
        subtract(&mut room, term);
        if less(&room, step) {
            return false;
        }
        let mut run = run_length(&self.floor, term, step, &self.low.sum);
        multiply(&mut run, step);
        add(term, &run);
        true
    }
}

#[inline(never)]
fn restart(levels: &mut [u64]) {
    levels.fill(1);
}

#[inline(never)]
fn pay_for_a_move(levels: &[u64], budget: &mut Budget) -> Option<()> {
    let in_use = levels.iter().take_while(|term| less(&1, term)).count();
    budget.spend(MOVE_STEPS + LEVEL_STEPS * in_use as u32)
}
