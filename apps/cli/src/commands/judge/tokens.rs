//! The numbers of a contest input, however they are wrapped across lines.

use std::fmt::Display;

use laststone_host::{Game, Heap};

use crate::failure::{Failure, Result};
use crate::input::fields::{Commas, each_number};
use crate::input::room::Item;
use crate::input::{lines::Lines, number, row};

pub struct Tokens<'a> {
    pub lines: Lines<'a>,
    /// What is left of the current line, last first.
    pub rest: Vec<Heap>,
}

impl Tokens<'_> {
    pub fn is_at_end(&mut self) -> Result<bool> {
        while self.rest.is_empty() {
            let room = &self.lines.input.room;
            let Some((_, line)) = self.lines.next()? else {
                break;
            };
            each_number(line.trim(), Commas::MayGroup, number::cell, |heap| {
                self.rest.push(heap);
                room.hold(Item::Heap, self.rest.len())
            })?;
            self.rest.reverse();
        }
        Ok(self.rest.is_empty())
    }

    /// The next number, or `None` at the end.
    pub fn next(&mut self) -> Result<Option<Heap>> {
        if self.rest.is_empty()
            && let Some(number) = self.lines.next_digits()
        {
            return Ok(Some(number.into()));
        }
        self.is_at_end().map(|_| self.rest.pop())
    }

    /// The next number, which the format says is `what`.
    pub fn heap(&mut self, what: impl Display + Copy) -> Result<Heap> {
        self.next()?
            .ok_or_else(|| Failure::bad_input(format_args!("the input ends before {what}")))
    }

    pub fn word(&mut self, what: impl Display + Copy) -> Result<u64> {
        let too_large = || Failure::limit(format_args!("{what} is above the limit of 2^64-1"));
        self.heap(what)?.to_u64().ok_or_else(too_large)
    }

    /// A count, and that many heaps.
    pub fn heaps(&mut self, what: impl Display + Copy) -> Result<Vec<Heap>> {
        let count = self.word(what)?;
        row::check_count(count, &self.lines.input.room)?;
        let heap = |_| self.heap(format_args!("the last heap of {what}"));
        (0..count).map(heap).collect()
    }

    pub fn set(&mut self, size: u64) -> Result<Game> {
        if size > 1_000_000 {
            return Err(Failure::limit("a set here has at most 1,000,000 moves"));
        }
        self.lines.input.room.hold(Item::Move, size as usize)?;
        let moves = (0..size).map(|_| self.word("the last move of the set"));
        Ok(Game::from_moves(moves.collect::<Result<Vec<_>>>()?)?)
    }

    /// More numbers mean that a count was wrong, or the problem is another.
    pub fn end(&mut self) -> Result<()> {
        match self.next()? {
            None => Ok(()),
            Some(_) => Err(Failure::bad_input("the input goes on after the last case")),
        }
    }
}
