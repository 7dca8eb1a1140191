//! The numbers of a contest input, however they are wrapped across lines.

use laststone_host::{Game, Heap};

use crate::failure::{Failure, Kind, Result};
use crate::input::{fields, lines::Lines};

pub struct Tokens<'a> {
    lines: Lines<'a>,
    /// What is left of the current line, last first.
    rest: Vec<Heap>,
}

impl<'a> Tokens<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self {
            lines,
            rest: Vec::new(),
        }
    }

    /// Adds the line that was being read to a failure that the input caused.
    pub fn locate(&self, failure: Failure) -> Failure {
        match (failure.kind, self.lines.number()) {
            (Kind::Io | Kind::ClosedPipe, _) | (_, 0) => failure,
            (_, line) => failure.on_line(line),
        }
    }

    /// The next number, or `None` at the end.
    pub fn next(&mut self) -> Result<Option<Heap>> {
        while self.rest.is_empty() {
            let Some(line) = self.lines.next()? else {
                break;
            };
            fields::numbers(line, fields::Commas::MayGroup, &mut self.rest)?;
            self.rest.reverse();
        }
        Ok(self.rest.pop())
    }

    /// The next number, which the format says is `what`.
    pub fn heap(&mut self, what: &str) -> Result<Heap> {
        self.next()?
            .ok_or_else(|| Failure::bad_input(format_args!("the input ends before {what}")))
    }

    pub fn word(&mut self, what: &str) -> Result<u64> {
        let too_large = || Failure::limit(format_args!("{what} is above the limit of 2^64-1"));
        self.heap(what)?.to_u64().ok_or_else(too_large)
    }

    pub fn set(&mut self, size: u64) -> Result<Game> {
        if size > 1_000_000 {
            return Err(Failure::limit("a set here has at most 1,000,000 moves"));
        }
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
