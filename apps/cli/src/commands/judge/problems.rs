//! Each problem's format, as a thin reader over the solvers.

use std::io::{self, Read, Write};

use laststone::{Multiplier, Octal, Outcome};
use laststone_host::{Engine, Game, Heap, Resources, Span, Sum};

use super::tokens::Tokens;
use crate::failure::{Failure, Result};
use crate::output::Plain;

pub struct Contest<'a> {
    pub tokens: Tokens<'a>,
    pub out: Plain,
    pub resources: &'a Resources,
}

impl Contest<'_> {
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
        let game = Multiplier::FIBONACCI_NIM.into();
        let mut referee = self.referee(game, ["First win", "Second win"])?;
        while let stones @ 1.. = self.tokens.word("the closing 0")? {
            referee.write(&mut self.out, &[stones.into()])?;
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
        self.referee(game, ["First", "Second"])?
            .write(&mut self.out, &[heap])
    }

    pub fn uva_10404(&mut self) -> Result<()> {
        while let Some(heap) = self.tokens.next()? {
            let size = self.tokens.word("the number of moves")?;
            let game = self.tokens.set(size)?;
            self.referee(game, ["Stan wins", "Ollie wins"])?
                .write(&mut self.out, &[heap])?;
        }
        Ok(())
    }

    pub fn s_nim(&mut self) -> Result<()> {
        while let size @ 1.. = self.tokens.word("the first set")? {
            let game = self.tokens.set(size)?;
            let mut referee = self.referee(game, ["W", "L"])?;
            // A set's line is written whole or not at all.
            let mut line = String::new();
            for _ in 0..self.tokens.word("the number of positions")? {
                line += referee.verdict(&self.tokens.heaps("a position")?)?;
            }
            writeln!(self.out, "{line}")?;
            // Kattis's problem has one set, and no closing 0.
            if self.tokens.is_at_end()? {
                break;
            }
        }
        Ok(())
    }

    pub fn cses_2207(&mut self) -> Result<()> {
        let mut referee = self.referee(Octal::GRUNDY.into(), ["first", "second"])?;
        for case in 1..=self.tokens.word("the number of cases")? {
            let heap = self.tokens.heap(format_args!("case {case}"))?;
            referee.write(&mut self.out, &[heap])?;
        }
        self.tokens.end()
    }

    pub fn counted_sums(&mut self, game: &str, misere: bool, words: Words) -> Result<()> {
        let mut referee = self.referee(game.parse()?, words)?;
        referee.engine = referee.engine.with_misere(misere);
        for case in 1..=self.tokens.word("the number of cases")? {
            let heaps = self.tokens.heaps(format_args!("case {case}"))?;
            referee.write(&mut self.out, &heaps)?;
        }
        self.tokens.end()
    }

    /// Single heaps, or Wythoff's pairs.
    pub fn until_the_end(&mut self, game: &str, words: Words) -> Result<()> {
        let mut referee = self.referee(game.parse()?, words)?;
        let mut heaps = referee.position.heaps().to_vec();
        while let Some(first) = self.tokens.next()? {
            heaps[0] = first;
            if let [_, second] = &mut heaps[..] {
                *second = self.tokens.heap("the second heap of the last pair")?;
            }
            referee.write(&mut self.out, &heaps)?;
        }
        Ok(())
    }

    fn engine(&self) -> Engine {
        Engine::new(self.resources.clone())
    }

    fn referee(&self, game: Game, words: Words) -> Result<Referee> {
        let blank = vec![0; 1 + usize::from(game.has_pairs())];
        Ok(Referee {
            engine: self.engine(),
            position: Sum::new(game, blank)?,
            words,
        })
    }
}

/// What is written for a win of the player to move, and for a loss.
type Words = [&'static str; 2];

/// Says who wins each position of one game.
struct Referee {
    engine: Engine,
    position: Sum,
    words: Words,
}

impl Referee {
    #[inline]
    fn verdict(&mut self, heaps: &[Heap]) -> Result<&'static str> {
        self.position.set_heaps(heaps)?;
        let is_loss = self.engine.outcome(&self.position)? == Outcome::Loss;
        Ok(self.words[usize::from(is_loss)])
    }

    #[inline]
    fn write(&mut self, out: &mut Plain, heaps: &[Heap]) -> Result<()> {
        out.write_all(self.verdict(heaps)?.as_bytes())?;
        Ok(out.write_all(b"\n")?)
    }
}
