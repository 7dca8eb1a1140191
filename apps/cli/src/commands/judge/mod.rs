//! `laststone judge`

mod problems;
mod tokens;

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use laststone_host::Resources;

use self::problems::Contest;
use self::tokens::Tokens;
use crate::failure::Result;
use crate::input::Input;
use crate::output;

/// Answer a contest problem, in its own input and output format
#[derive(Args)]
#[command(after_help = "\
Examples:
  echo 1 2 4 7 17 | laststone judge leetcode-1510
  laststone judge hdu-2486 input.txt")]
pub struct Judge {
    /// The problem
    #[arg(value_enum)]
    problem: Problem,
    /// Its input [default: standard input]
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Problem {
    /// Squares: heaps until the end
    #[value(name = "leetcode-1510", alias = "leetcode1510")]
    Leetcode1510,
    /// {1,3,7,8}: heaps until the end
    #[value(name = "stones-1378", alias = "stones1378")]
    Stones1378,
    /// The k-multiple game: t, then t pairs n k (also hdu-2580 and poj-3922)
    #[value(name = "hdu-2486", aliases = ["hdu-2580", "poj-3922", "hdu2486", "hdu2580", "poj3922"])]
    Hdu2486,
    /// Fibonacci nim: heaps until a 0
    #[value(name = "hdu-2516", alias = "hdu2516")]
    Hdu2516,
    /// Heaps 1 to n of one set: n k, then k moves
    #[value(name = "cses-1729", alias = "cses1729")]
    Cses1729,
    /// One heap of one set: N K, then N moves
    #[value(alias = "dp_k")]
    AtcoderDpK,
    /// Until the end: n m, then m moves
    #[value(name = "uva-10404", alias = "uva10404")]
    Uva10404,
    /// Sums: until a 0 or the end, a set and its positions (also hdu-1536 and poj-2960)
    #[value(aliases = ["hdu-1536", "poj-2960", "snim", "hdu1536", "poj2960"])]
    SNim,
    /// Nim: t, then t times n and n heaps
    #[value(name = "cses-1730", alias = "cses1730")]
    Cses1730,
    /// Sums of {1,2,3}: t, then t times n and n heaps
    #[value(name = "cses-1098", alias = "cses1098")]
    Cses1098,
    /// The staircase: t, then t times n and n heaps
    #[value(name = "cses-1099", alias = "cses1099")]
    Cses1099,
    /// Grundy's game: t, then t heaps
    #[value(name = "cses-2207", alias = "cses2207")]
    Cses2207,
    /// Misère Nim: t, then t times n and n heaps
    #[value(name = "hdu-1907", alias = "hdu1907")]
    Hdu1907,
    /// Wythoff's game: pairs until the end (also hdu-1527)
    #[value(name = "poj-1067", aliases = ["hdu-1527", "poj1067", "hdu1527"])]
    Poj1067,
}

impl Judge {
    pub fn run(&self, input: &Input, resources: &Resources) -> Result<()> {
        let (lines, rest) = (input.open(&self.file)?, Vec::new());
        let mut contest = Contest {
            tokens: Tokens { lines, rest },
            out: output::plain(),
            resources,
        };
        let answered = match self.problem {
            Problem::Leetcode1510 => contest.until_the_end("squares", ["true", "false"]),
            Problem::Stones1378 => contest.until_the_end("1,3,7,8", ["1", "0"]),
            Problem::Hdu2486 => contest.hdu_2486(),
            Problem::Hdu2516 => contest.hdu_2516(),
            Problem::Cses1729 => contest.cses_1729(),
            Problem::AtcoderDpK => contest.atcoder_dp_k(),
            Problem::Uva10404 => contest.uva_10404(),
            Problem::SNim => contest.s_nim(),
            Problem::Cses1730 => contest.counted_sums("nim", false, ["first", "second"]),
            Problem::Cses1098 => contest.counted_sums("1-3", false, ["first", "second"]),
            Problem::Cses1099 => contest.counted_sums("staircase", false, ["first", "second"]),
            Problem::Cses2207 => contest.cses_2207(),
            Problem::Hdu1907 => contest.counted_sums("nim", true, ["John", "Brother"]),
            Problem::Poj1067 => contest.until_the_end("wythoff", ["1", "0"]),
        };
        answered.map_err(|failure| failure.on_line(contest.tokens.lines.number))?;
        Ok(contest.out.flush()?)
    }
}
