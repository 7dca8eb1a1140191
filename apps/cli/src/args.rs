//! The command line's forms, and the arguments that several commands share.
//!
//! Numbers and games stay text here and go through `input`, which tells bad input from a limit.

use std::num::NonZeroUsize;

use clap::{Args, Parser, Subcommand, ValueEnum};
use laststone::Moves;
use laststone_host::finite::Sequence;
use laststone_host::{Heap, Options, Resources, Rules};

use crate::commands::{judge, losing, period, play, plot, solve, survey, table};
use crate::failure::{Failure, QUOTING_HINT, Result};
use crate::input::game::Game;
use crate::input::{batch, fields, number};

const MAX_THREADS: u64 = 256;

const OVERVIEW: &str = "\
Games:
  1,3,7,8  or  1-3,10    a move takes any member of the set
  squares                ... or any square; also cubes, triangular, primes,
                         powers-of-2 and fibonacci-numbers
  k=3  k=5/2  k=2.5      first take any but all, then up to k times the last take
  fibonacci-nim          the same as k=2

Whoever cannot move loses. Numbers are exact: 1_000_000, 1e18, 10^18+3, 2^64-1.

Examples:
  laststone solve 1,3,7,8 300
  laststone solve fibonacci-nim 100 --explain
  laststone losing squares --to 1e8 --count

Exit status: 0 answered, 1 I/O failure, 2 bad input, 3 past a limit or undecided.";

/// Who wins a stone take-away game, with which move, and why
#[derive(Parser)]
#[command(name = "laststone", version, after_help = OVERVIEW, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Table(table::Table),
    Losing(losing::Losing),
    Period(period::Period),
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
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Threads for big tables and surveys [default: the machine's cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<String>,
    /// Refuse work that needs more memory, such as 500MB or 8GiB [default: 2GB]
    #[arg(long, global = true, value_name = "SIZE")]
    max_memory: Option<String>,
    /// The most steps to take [default: 1e9 for a search or a walk, 2e12 for a table]
    #[arg(long, global = true, value_name = "STEPS")]
    budget: Option<String>,
}

impl Limits {
    /// All but the budget, which a survey applies to each set and not to the whole.
    pub fn resources(&self) -> Result<Resources> {
        let mut resources = Resources::default();
        if let Some(threads) = optional("--threads", &self.threads, number::word)? {
            let valid = NonZeroUsize::new(threads as usize).filter(|_| threads <= MAX_THREADS);
            let invalid =
                || Failure::bad_input(format_args!("--threads must be from 1 to {MAX_THREADS}"));
            resources = resources.with_threads(valid.ok_or_else(invalid)?);
        }
        if let Some(bytes) = optional("--max-memory", &self.max_memory, number::bytes)? {
            resources = resources.with_memory(bytes);
        }
        Ok(resources)
    }

    pub fn budget(&self) -> Result<Option<u64>> {
        optional("--budget", &self.budget, number::word)
    }
}

#[derive(Args)]
pub struct GameArgs {
    /// A set (1,3,7,8), a name (squares, primes, fibonacci-nim, ...) or a multiplier (k=3)
    #[arg(allow_negative_numbers = true)]
    game: String,
    /// Whoever cannot move wins
    #[arg(long)]
    misere: bool,
    /// In the k-multiple game: the other player has just taken N, so the heap is no opening
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    last_take: Option<String>,
}

impl GameArgs {
    pub fn parse(&self) -> Result<(Game, Options)> {
        let game = Game::parse(&self.game)?;
        let last_take = optional("--last-take", &self.last_take, number::word)?;
        if let Some(take) = last_take {
            if !matches!(game.rules()?, Rules::Multiple(_)) {
                return Err(Failure::bad_input(
                    "--last-take applies only to the k-multiple game, such as fibonacci-nim or k=3",
                ));
            }
            laststone::Position::after_take(0, take)
                .map_err(|error| Failure::from(error).at("--last-take"))?;
        }
        Ok((
            game,
            Options {
                misere: self.misere,
                last_take,
                ..Options::default()
            },
        ))
    }

    /// The HEAP arguments.
    pub fn heaps(&self, arguments: &[String]) -> Result<Vec<Heap>> {
        // As one line, so that a number typed as 1 000 is noticed.
        let mut heaps = Vec::new();
        fields::numbers(&arguments.join(" "), fields::Commas::MayGroup, &mut heaps)?;
        if heaps.is_empty() {
            return Err(Failure::bad_input("no heap was given"));
        }
        batch::check_count(heaps.len() as u64)?;
        self.check_sum(&heaps)?;
        let is_one_field = self
            .game
            .chars()
            .all(|c| c.is_ascii_digit() || "-^e".contains(c));
        if heaps.len() > 1 && (is_one_field || arguments[0].starts_with(',')) {
            let set = &self.game;
            crate::output::warn(format_args!(
                "the set is {{{set}}}, and the rest are heaps; {QUOTING_HINT}"
            ));
        }
        Ok(heaps)
    }

    #[inline]
    pub fn check_sum(&self, heaps: &[Heap]) -> Result<()> {
        if heaps.len() > 1 && self.last_take.is_some() {
            return Err(Failure::bad_input(
                "--last-take goes with a single heap only",
            ));
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct Range {
    /// The first heap
    #[arg(
        long,
        value_name = "M",
        default_value = "0",
        allow_negative_numbers = true
    )]
    from: String,
    /// The last heap, which is included
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to: String,
}

impl Range {
    pub fn parse(&self) -> Result<(Heap, Heap)> {
        let from = number::whole(&self.from).map_err(|error| Failure::from(error).at("--from"))?;
        let to = number::whole(&self.to).map_err(|error| Failure::from(error).at("--to"))?;
        if from > to {
            return Err(Failure::bad_input(format_args!(
                "--from {} is above --to {}",
                from.brief(),
                to.brief()
            )));
        }
        Ok((from, to))
    }
}

#[derive(Args, Clone, Copy)]
pub struct FormatArg {
    /// How to write the results; json is one object a line
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Of {
    Outcomes,
    Nimbers,
}

impl Of {
    pub fn sequence(self, misere: bool) -> Result<Sequence> {
        match self {
            Self::Outcomes => Ok(Sequence::Outcomes),
            Self::Nimbers if misere => Err(Failure::bad_input(
                "nim-values describe normal play, so --of nimbers does not go with --misere",
            )),
            Self::Nimbers => Ok(Sequence::Nimbers),
        }
    }
}

/// The values that a period is asked of.
#[derive(Args)]
pub struct Values {
    /// Which values; their periods can differ
    #[arg(long, value_enum, default_value_t = Of::Outcomes, ignore_case = true)]
    pub of: Of,
    /// Whoever cannot move wins
    #[arg(long)]
    pub misere: bool,
}

impl Values {
    pub fn sequence(&self) -> Result<Sequence> {
        self.of.sequence(self.misere)
    }

    pub fn noun(&self) -> &'static str {
        match self.of {
            Of::Outcomes if self.misere => "misère outcomes",
            Of::Outcomes => "outcomes",
            Of::Nimbers => "nim-values",
        }
    }
}

/// The set of `game`; `what` names the command or option that needs one.
pub fn finite_set<'a>(game: &'a Game, what: &str) -> Result<laststone::SubtractionSet<'a>> {
    match game.rules()? {
        Rules::Subtraction(Moves::Set(set)) => Ok(set),
        _ => Err(Failure::bad_input(format_args!(
            "{what} needs a finite set such as 1,3,7,8, and {game} is not one"
        ))),
    }
}

pub fn optional<T>(
    flag: &str,
    text: &Option<String>,
    parse: fn(&str) -> std::result::Result<T, laststone_host::ParseError>,
) -> Result<Option<T>> {
    text.as_deref()
        .map(parse)
        .transpose()
        .map_err(|error| Failure::from(error).at(flag))
}
