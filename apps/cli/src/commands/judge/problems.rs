//! Each problem's format, as a thin reader over the solvers.

use std::io::{self, Read, Write};

use laststone::{Moves, Multiplier, Octal, Outcome, SubtractionSet};
use laststone_host::{Engine, Game, Heap, Resources, Span, Sum};

use super::tokens::Tokens;
use crate::failure::{Failure, Result};
use crate::output::Plain;

pub struct Contest<'a> {
    pub tokens: Tokens<'a>,
    pub out: Plain,
    pub resources: &'a Resources,
}

impl<'a> Contest<'a> {
    pub fn leetcode_1510(&mut self) -> Result<()> {
        self.heaps_until_the_end(Moves::Squares, ["true", "false"])
    }

    pub fn stones_1378(&mut self) -> Result<()> {
        self.heaps_until_the_end(Moves::Set(SubtractionSet::STONES_1378), ["1", "0"])
    }

    pub fn hdu_2486(&mut self) -> Result<()> {
        for case in 1..=self.tokens.word("the number of cases")? {
            let stones = self.tokens.word(format_args!("n of case {case}"))?;
            let k = Multiplier::whole(self.tokens.word(format_args!("k of case {case}"))?)?;
            match self.engine().solve(&Sum::new(k.into(), [stones])?)?.best {
                Some(best) => writeln!(self.out, "Case {case}: {}", best.take)?,
                None => writeln!(self.out, "Case {case}: lose")?,
            }
        }
        self.tokens.end()
    }

    pub fn hdu_2516(&mut self) -> Result<()> {
        let (mut engine, game) = (self.engine(), Multiplier::FIBONACCI_NIM.into());
        while let stones @ 1.. = self.tokens.word("the closing 0")? {
            self.verdict(
                &mut engine,
                &game,
                [stones.into()],
                ["First win", "Second win"],
            )?;
        }
        Ok(())
    }

    pub fn cses_1729(&mut self) -> Result<()> {
        let (last, size) = (self.tokens.word("n")?, self.tokens.word("k")?);
        let game = self.tokens.set(size)?;
        self.tokens.end()?;
        let wins = |out: &mut Plain, count| io::copy(&mut io::repeat(b'W').take(count), out);
        let mut written = 0;
        if last > 0 {
            self.engine().losing(&Span::new(game, 1, last), |offset| {
                wins(&mut self.out, offset - written)?;
                written = offset + 1;
                Ok::<_, Failure>(self.out.write_all(b"L")?)
            })?;
        }
        wins(&mut self.out, last - written)?;
        Ok(writeln!(self.out)?)
    }

    pub fn atcoder_dp_k(&mut self) -> Result<()> {
        let (size, heap) = (self.tokens.word("N")?, self.tokens.heap("K")?);
        let game = self.tokens.set(size)?;
        self.tokens.end()?;
        self.verdict(&mut self.engine(), &game, [heap], ["First", "Second"])
    }

    pub fn uva_10404(&mut self) -> Result<()> {
        while let Some(heap) = self.tokens.next()? {
            let size = self.tokens.word("the number of moves")?;
            let game = self.tokens.set(size)?;
            self.verdict(
                &mut self.engine(),
                &game,
                [heap],
                ["Stan wins", "Ollie wins"],
            )?;
        }
        Ok(())
    }

    pub fn s_nim(&mut self) -> Result<()> {
        while let size @ 1.. = self.tokens.word("the first set")? {
            let (mut engine, game) = (self.engine(), self.tokens.set(size)?);
            // A set's line is written whole or not at all.
            let mut line = String::new();
            for _ in 0..self.tokens.word("the number of positions")? {
                let sum = Sum::new(game.clone(), self.tokens.heaps("a position")?)?;
                line.push(pick(engine.outcome(&sum)?, ['W', 'L']));
            }
            writeln!(self.out, "{line}")?;
            // Kattis's problem has one set, and no closing 0.
            if self.tokens.is_at_end()? {
                break;
            }
        }
        Ok(())
    }

    pub fn cses_1730(&mut self) -> Result<()> {
        self.counted_sums(self.engine(), "nim", ["first", "second"])
    }

    pub fn cses_1098(&mut self) -> Result<()> {
        self.counted_sums(self.engine(), "1-3", ["first", "second"])
    }

    pub fn hdu_1907(&mut self) -> Result<()> {
        self.counted_sums(self.engine().with_misere(true), "nim", ["John", "Brother"])
    }

    pub fn cses_2207(&mut self) -> Result<()> {
        let (mut engine, game) = (self.engine(), Octal::GRUNDY.into());
        for case in 1..=self.tokens.word("the number of cases")? {
            let heap = self.tokens.heap(format_args!("case {case}"))?;
            self.verdict(&mut engine, &game, [heap], ["first", "second"])?;
        }
        self.tokens.end()
    }

    pub fn poj_1067(&mut self) -> Result<()> {
        let (mut engine, game) = (self.engine(), "wythoff".parse()?);
        while let Some(first) = self.tokens.next()? {
            let second = self.tokens.heap("the second heap of the last pair")?;
            self.verdict(&mut engine, &game, [first, second], ["1", "0"])?;
        }
        Ok(())
    }

    fn counted_sums(&mut self, mut engine: Engine, game: &str, words: [&str; 2]) -> Result<()> {
        let game = game.parse()?;
        for case in 1..=self.tokens.word("the number of cases")? {
            let heaps = self.tokens.heaps(format_args!("case {case}"))?;
            self.verdict(&mut engine, &game, heaps, words)?;
        }
        self.tokens.end()
    }

    fn heaps_until_the_end(&mut self, moves: Moves<'a>, words: [&str; 2]) -> Result<()> {
        let (mut engine, game) = (self.engine(), moves.into());
        while let Some(heap) = self.tokens.next()? {
            self.verdict(&mut engine, &game, [heap], words)?;
        }
        Ok(())
    }

    fn engine(&self) -> Engine {
        Engine::new(self.resources.clone())
    }

    fn verdict(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        heaps: impl IntoIterator<Item = Heap>,
        words: [&str; 2],
    ) -> Result<()> {
        let outcome = engine.outcome(&Sum::new(game.clone(), heaps)?)?;
        Ok(writeln!(self.out, "{}", pick(outcome, words))?)
    }
}

fn pick<T>(outcome: Outcome, [win, loss]: [T; 2]) -> T {
    if outcome == Outcome::Win { win } else { loss }
}
