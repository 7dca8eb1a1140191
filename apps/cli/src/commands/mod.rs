//! One module for each command, with its arguments and its output.

mod export;
mod judge;
mod losing;
mod period;
mod play;
mod plot;
mod prove;
mod quotient;
mod solve;
mod survey;
mod table;

use clap::{CommandFactory, Parser, Subcommand};

use crate::args::{Limits, lenient};
use crate::failure::Result;
use crate::input::Input;
use crate::output::{self, progress};

const OVERVIEW: &str = "\
Games:
  1,3,7,8  or  1-3,10    a move takes any member of the set
  @moves.txt             ... or of the set in that file
  squares                ... or any square; also cubes, triangular, primes,
                         powers-of-N, prime-powers, factorials, fibonacci-numbers
  1,primes               ... or a member of a union of such sets
  '{1,2,k}'  '{a..b}'    ... or of a set with parameters, which follow the heap
  'where t <= n/2'       a move takes any t from a heap of n for which that holds
  k=3  k=5/2  k=2.5      first take any but all, then up to k times the last take
  fibonacci-nim          the same as k=2
  nim                    a move takes any number
  0.77  kayles  grundy   an octal game, where a move may split a heap; also
                         dawsons-kayles, dawsons-chess, treblecross and officers
  wythoff                two heaps: take from one, or the same from both
  staircase  moore-2     any number of heaps: move stones a step down; take from 1 or 2

Or write the moves down. t is any take, and a result with a negative number is no move:
  'a,b -> a-t,b; a,b-t; a-t,b-t'          the numbers, and what each move leaves
  'n -> n-t; t plus n-t if t < n'         plus splits a position, and if limits a move
  'n -> n-d for d in divisors(n)'         for gives another unknown
  'a,b where a <= b -> a-t,b; a,b-t'      where says which positions exist
  laskers-nim  euclid  empty-and-divide  0.3F  '4.(3)'     short names for such games

Whoever cannot move loses. Numbers are exact: 1_000_000, 1e18, 10^18+3, 2^64-1.

Examples:
  laststone solve 1,3,7,8 300
  laststone solve fibonacci-nim 100 --explain
  laststone solve nim 3 4 5 --plus kayles 7
  laststone losing squares --to 1e8 --count
  laststone export powers-of-4 --lang python

Exit status: 0 answered, 1 I/O failure, 2 bad input, 3 past a limit or undecided.";

/// Who wins a stone take-away game, with which move, and why
#[derive(Parser)]
#[command(name = "laststone", version, after_help = OVERVIEW, max_term_width = 100)]
#[command(mut_subcommands = lenient)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Table(table::Table),
    Losing(losing::Losing),
    Period(period::Period),
    Quotient(quotient::Quotient),
    Prove(prove::Prove),
    Export(export::Export),
    Survey(survey::Survey),
    Play(play::Play),
    Plot(plot::Plot),
    Judge(judge::Judge),
    /// Print a script of tab completions for a shell
    #[command(after_help = "\
Examples:
  source <(laststone completions bash)
  laststone completions fish > ~/.config/fish/completions/laststone.fish")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

pub fn run(cli: Cli, steps: &mut u64) -> Result<()> {
    let (quiet, mut input) = (cli.limits.resources(), cli.input);
    let resources = progress::watched(quiet.clone());
    input.room.resources = resources.clone();
    let result = match cli.command {
        Command::Solve(command) => command.run(&mut input, &resources),
        Command::Table(command) => command.run(&input, &resources),
        Command::Losing(command) => command.run(&input, &resources),
        Command::Period(command) => command.run(&input, &resources, quiet),
        Command::Quotient(command) => command.run(&input, &resources),
        Command::Prove(command) => command.run(&input, &resources),
        Command::Export(command) => command.run(&input, &resources),
        Command::Survey(command) => command.run(quiet, cli.limits.budget),
        Command::Play(command) => command.run(&input, &resources),
        Command::Plot(command) => command.run(&input, &resources),
        Command::Judge(command) => command.run(&input, &resources),
        Command::Completions { shell } => {
            // The generator panics if its writer fails, so it gets one that cannot.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "laststone", &mut script);
            Ok(output::write(String::from_utf8_lossy(&script))?)
        }
    };
    *steps = resources.steps_taken();
    result.map_err(|failure| input.advise(failure))
}
