//! The arguments that several commands share.
//!
//! Numbers and games stay text here and go through `input`, which tells bad input from a limit.

use std::num::NonZeroUsize;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueEnum};
use laststone_host::{Game, Heap, ParseError, Resources, Sequence, Sum};
use laststone_kernels::Shard;
use laststone_report::{Setup, after_take, words};

use crate::failure::{Failure, QUOTING_HINT, Result};
use crate::input::{Input, fields, number, row};
use crate::output::records::Format;
use crate::usage;

const MAX_THREADS: u64 = 256;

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
    /// A set (1,3,7,8), a name (squares, nim, kayles, ...), a multiplier (k=3), an octal code (0.77), a condition ('where t <= n/2'), moves ('a,b -> a-t,b; a,b-t') or @FILE
    #[arg(allow_negative_numbers = true)]
    game: String,
    /// Whoever cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,
    /// In the k-multiple game: the other player has just taken N, which limits the next take
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    last_take: Option<String>,
}

impl GameArgs {
    pub fn parse(&self, input: &Input) -> Result<Setup> {
        let game = input.game(&self.game)?;
        let last_take = optional("--last-take", &self.last_take, number::word)?;
        if let Some(take) = last_take {
            if game.multiplier().is_none() {
                return Err(Failure::bad_input(
                    "--last-take applies only to the k-multiple game, such as fibonacci-nim or k=3",
                ));
            }
            laststone::Position::after_take(0, take)
                .map_err(|error| Failure::from(error).at("--last-take"))?;
        }
        Ok(Setup {
            game,
            misere: self.misere,
            last_take,
        })
    }

    /// The HEAP arguments.
    pub fn heaps(&self, input: &Input, game: &Game, arguments: &[String]) -> Result<Vec<Heap>> {
        let heaps = heaps(input, game, arguments)?;
        // What a shell leaves of {1,3,7,8}, or of 1 ,3 ,7.
        if heaps.len() > 1 && (number::is_digits(&self.game) || arguments[0].starts_with(',')) {
            let set = &self.game;
            let advice = match arguments {
                [_] => "the game comes first, and then the heaps",
                _ => QUOTING_HINT,
            };
            crate::output::warn(format_args!(
                "the set is {{{set}}}, and the rest are heaps; {advice}"
            ));
        }
        Ok(heaps)
    }
}

fn heaps(input: &Input, game: &Game, arguments: &[String]) -> Result<Vec<Heap>> {
    // As one line, so that a number typed as 1 000 is noticed.
    let mut heaps = Vec::new();
    let line = arguments.join(" ");
    fields::each_number(&line, fields::Commas::MayGroup, number::whole, |heap| {
        heaps.push(heap);
        row::check_count(heaps.len() as u64, &input.room)
    })
    .map_err(|failure| usage::for_heaps(failure, game, arguments))?;
    if heaps.is_empty() {
        return Err(Failure::bad_input("no heap was given"));
    }
    Ok(heaps)
}

/// The words after each `--plus`. clap's derive would run them together.
pub struct Plus(Vec<Vec<String>>);

impl Plus {
    /// The position of `heaps`, beside the other games.
    pub fn sum(&self, input: &Input, setup: &Setup, heaps: &[Heap]) -> Result<Sum> {
        let mut sum = Sum::new(setup.game.clone(), heaps.iter().cloned())?;
        for (name, arguments) in self.0.iter().filter_map(|words| words.split_first()) {
            let part = input.game(name).and_then(|game| {
                let heaps = self::heaps(input, &game, arguments)?;
                Ok(sum.plus(game, heaps)?)
            });
            sum = part.map_err(|failure| failure.at("--plus"))?;
        }
        after_take(&mut sum, setup.last_take)?;
        Ok(sum)
    }
}

impl Args for Plus {
    fn augment_args(command: Command) -> Command {
        command.arg(
            Arg::new("plus")
                .long("plus")
                .help("Add heaps of another game to the sum")
                .value_names(["GAME", "HEAP"])
                .num_args(2..)
                .allow_negative_numbers(true)
                .action(ArgAction::Append),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Plus {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let each = matches
            .get_occurrences::<String>("plus")
            .into_iter()
            .flatten();
        Ok(Self(each.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(
        &mut self,
        matches: &ArgMatches,
    ) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|plus| *self = plus)
    }
}

#[derive(Args)]
pub struct Range {
    /// The first heap; with several numbers, the least of each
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
    /// Only the positions in which this holds, such as 'n % 2 == 1' or 'a <= b'
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,
}

impl Range {
    pub fn parse(&self) -> Result<laststone_report::Range> {
        let from = number::whole(&self.from).map_err(|error| Failure::from(error).at("--from"))?;
        let to = number::whole(&self.to).map_err(|error| Failure::from(error).at("--to"))?;
        if from > to {
            return Err(Failure::bad_input(format_args!(
                "--from {} is above --to {}",
                from.brief(),
                to.brief()
            )));
        }
        let condition = self.condition.clone();
        Ok(laststone_report::Range {
            from,
            to,
            condition,
        })
    }
}

#[derive(Args, Clone, Copy)]
pub struct FormatArg {
    /// How to write the results; json is one object a line
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Of {
    #[value(alias = "outcome")]
    Outcomes,
    #[value(aliases = ["nimber", "nim-values", "grundy", "sg"])]
    Nimbers,
}

impl Of {
    pub fn sequence(self, misere: bool) -> Result<Sequence> {
        match self {
            Self::Nimbers if misere => Err(Failure::bad_input(
                "nim-values describe normal play, so --of nimbers does not go with --misere",
            )),
            of => Ok(of.into()),
        }
    }
}

impl From<Of> for Sequence {
    fn from(of: Of) -> Self {
        match of {
            Of::Outcomes => Self::Outcomes,
            Of::Nimbers => Self::Nimbers,
        }
    }
}

/// The values that a period or a rule is asked of.
#[derive(Args)]
pub struct Values {
    /// Which values; their rules can differ
    #[arg(long, value_enum, default_value_t = Of::Outcomes, ignore_case = true)]
    pub of: Of,
    /// Whoever cannot move wins
    #[arg(long, alias = "misère")]
    pub misere: bool,
}

impl Values {
    pub fn sequence(&self) -> Result<Sequence> {
        self.of.sequence(self.misere)
    }

    pub fn noun(&self) -> &'static str {
        words::noun(self.of.into(), self.misere)
    }
}

/// The value of `--shard`.
pub fn shard(text: &Option<String>) -> Result<Shard> {
    let read = |text: &str| {
        let invalid = || Failure::bad_input("write I/N with I from 1 to N, such as 1/8");
        let (number, count) = text.split_once('/').ok_or_else(invalid)?;
        Shard::new(number::word(number)?, number::word(count)?).ok_or_else(invalid)
    };
    let shard = text.as_deref().map_or(Ok(Shard::WHOLE), read);
    shard.map_err(|failure| failure.at("--shard"))
}

pub fn optional<T>(
    flag: &str,
    text: &Option<String>,
    parse: fn(&str) -> std::result::Result<T, ParseError>,
) -> Result<Option<T>> {
    text.as_deref()
        .map(parse)
        .transpose()
        .map_err(|error| Failure::from(error).at(flag))
}
