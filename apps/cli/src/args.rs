//! The arguments that several commands share.
//!
//! A value is refused with a `ParseError`, which tells bad input from a limit.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueEnum};
use laststone_base::notation::QUOTING_HINT;
use laststone_host::{Game, Heap, ParseError, Resources, Sequence, Sum};
use laststone_kernels::Shard;
use laststone_report::{Range, Setup, after_take, last_take};

use crate::failure::{Failure, Result};
use crate::input::{Input, fields, number, row};
use crate::output::records::Format;
use crate::{output, usage};

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Threads for big tables and surveys [default: the machine's cores]
    #[arg(long, global = true, value_name = "N", value_parser = up_to::<256>)]
    threads: Option<u64>,
    /// Refuse work that needs more memory, such as 500MB or 8GiB [default: 2GB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = number::bytes)]
    max_memory: Option<u64>,
    /// The most steps to take [default: 1e9 for a search or a walk, 2e12 for a table]
    #[arg(long, global = true, value_name = "STEPS", value_parser = number::word)]
    pub budget: Option<u64>,
}

impl Limits {
    pub fn resources(&self) -> Resources {
        let mut resources = Resources::default().with_total_budget();
        if let Some(threads) = self.threads.and_then(|it| NonZeroUsize::new(it as usize)) {
            resources = resources.with_threads(threads);
        }
        let resources = (self.max_memory.into_iter()).fold(resources, Resources::with_memory);
        (self.budget.into_iter()).fold(resources, Resources::with_budget)
    }
}

#[derive(Args)]
pub struct GameArgs {
    /// A set (1,3,7,8), a name (squares, nim, kayles, ...), a multiplier (k=3), an octal code (0.77), a condition ('where t <= n/2'), moves ('a,b -> a-t,b; a,b-t') or @FILE
    game: String,
    /// Whoever cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,
    /// In the k-multiple game: the other player has just taken N, which limits the next take
    #[arg(long, value_name = "N", value_parser = last_take)]
    last_take: Option<u64>,
}

impl GameArgs {
    pub fn parse(&self, input: &Input) -> Result<Setup> {
        let game = input.game(&self.game)?;
        if self.last_take.is_some() && game.multiplier().is_none() {
            return Err(Failure::bad_input(
                "--last-take applies only to the k-multiple game, such as fibonacci-nim or k=3",
            ));
        }
        Ok(Setup {
            game,
            misere: self.misere,
            last_take: self.last_take,
        })
    }

    /// The HEAP arguments.
    pub fn heaps(&self, input: &Input, game: &Game, arguments: &[String]) -> Result<Vec<Heap>> {
        let (heaps, set) = (heaps(input, game, arguments)?, &self.game);
        // What a shell leaves of {1,3,7,8}, or of 1 ,3 ,7.
        if heaps.len() > 1 && (number::is_digits(set) || arguments[0].starts_with(',')) {
            let advice = match arguments {
                [_] => "the game comes first, and then the heaps",
                _ => QUOTING_HINT,
            };
            output::warn(format!(
                "the set is {{{set}}}, and the rest are heaps; {advice}"
            ));
        }
        Ok(heaps)
    }
}

fn heaps(input: &Input, game: &Game, arguments: &[String]) -> Result<Vec<Heap>> {
    // As one line, so that a number typed as 1 000 is noticed.
    let (mut heaps, line) = (Vec::new(), arguments.join(" "));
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
    pub fn sum(&self, input: &Input, setup: &Setup, heaps: Vec<Heap>) -> Result<Sum> {
        let mut sum = Sum::new(setup.game.clone(), heaps)?;
        for words in &self.0 {
            let part = input.game(&words[0]).and_then(|game| {
                let heaps = self::heaps(input, &game, &words[1..])?;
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
        let plus = Arg::new("plus").long("plus").action(ArgAction::Append);
        let plus = plus.value_names(["GAME", "HEAP"]).num_args(2..);
        command.arg(plus.help("Add heaps of another game to the sum"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Plus {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let each = matches.get_occurrences("plus").into_iter().flatten();
        Ok(Self(each.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|plus| *self = plus)
    }
}

#[derive(Args)]
pub struct RangeArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The first heap; with several numbers, the least of each
    #[arg(long, value_name = "M", default_value = "0", value_parser = number::whole)]
    from: Heap,
    /// The last heap, which is included
    #[arg(long, value_name = "N", value_parser = number::whole)]
    to: Heap,
    /// Only the positions in which this holds, such as 'n % 2 == 1' or 'a <= b'
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,
}

impl RangeArgs {
    pub fn parse(&self, input: &Input) -> Result<Range> {
        let (setup, from, to) = (self.game.parse(input)?, self.from.clone(), self.to.clone());
        if from > to {
            let cause = format!("--from {} is above --to {}", from.brief(), to.brief());
            return Err(Failure::bad_input(cause));
        }
        let mut range = setup.range(from, to, self.condition.as_deref())?;
        range.shows_progress = !io::stdout().is_terminal();
        Ok(range)
    }
}

#[derive(Args, Clone, Copy)]
pub struct FormatArg {
    /// How to write the results; json is one object a line
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Of {
    #[value(alias = "outcome")]
    Outcomes,
    #[value(aliases = ["nimber", "nim-values", "grundy", "sg"])]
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

/// The values that a period or a rule is asked of.
#[derive(Args)]
pub struct Values {
    /// Which values; their rules can differ
    #[arg(long, value_enum, default_value_t = Of::Outcomes)]
    of: Of,
    /// Whoever cannot move wins
    #[arg(long, alias = "misère")]
    pub misere: bool,
}

impl Values {
    pub fn sequence(&self) -> Result<Sequence> {
        self.of.sequence(self.misere)
    }
}

pub fn up_to<const MOST: u64>(text: &str) -> Result<u64, ParseError> {
    let number = Some(number::word(text)?).filter(|number| (1..=MOST).contains(number));
    number.ok_or_else(|| ParseError::bad_input(format_args!("it must be from 1 to {MOST}")))
}

pub fn shard(text: &str) -> Result<Shard, ParseError> {
    let invalid = || ParseError::bad_input("write I/N with I from 1 to N, such as 1/8");
    let (number, count) = text.split_once('/').ok_or_else(invalid)?;
    Shard::new(number::word(number)?, number::word(count)?).ok_or_else(invalid)
}

/// In every command a choice may be in any case, and `-5` is a value, whose reader says what is
/// wrong with it.
pub fn lenient(command: Command) -> Command {
    command.mut_args(|arg| match arg.get_action().takes_values() {
        true => arg.allow_negative_numbers(true).ignore_case(true),
        false => arg,
    })
}
