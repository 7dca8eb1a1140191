//! The GAME argument: a set, a name, or `k=...`.

use std::fmt;

use laststone::{Moves, Multiplier, SubtractionSet};
use laststone_host::Rules;

use super::text::{fold, quoted};
use super::{fields, number};
use crate::failure::{Failure, QUOTING_HINT, Result};

pub const MAX_MOVES: usize = 1_000_000;

const NAMED: [(&str, Rules); 7] = [
    ("squares", Rules::Subtraction(Moves::Squares)),
    ("cubes", Rules::Subtraction(Moves::Cubes)),
    ("triangular", Rules::Subtraction(Moves::Triangular)),
    ("primes", Rules::Subtraction(Moves::Primes)),
    ("powers-of-2", Rules::Subtraction(Moves::PowersOfTwo)),
    (
        "fibonacci-numbers",
        Rules::Subtraction(Moves::FibonacciNumbers),
    ),
    ("fibonacci-nim", Rules::Multiple(Multiplier::FIBONACCI_NIM)),
];

/// A game as it was given, owning its moves.
#[derive(Debug, PartialEq, Eq)]
pub enum Game {
    Set(Vec<u32>),
    Other(Rules<'static>),
}

impl Game {
    pub fn parse(text: &str) -> Result<Self> {
        let text = fold(text);
        let text = text.trim().trim_matches(['"', '\'']).trim();
        if let Some((name, k)) = text.split_once('=')
            && name.trim().eq_ignore_ascii_case("k")
        {
            let (numerator, denominator) =
                number::fraction(k).map_err(|error| Failure::from(error).at("k"))?;
            return Ok(Self::Other(Rules::Multiple(Multiplier::new(
                numerator,
                denominator,
            )?)));
        }
        if text.starts_with(char::is_alphabetic) {
            return named(text).map(Self::Other);
        }
        Self::from_moves(moves(text)?)
    }

    /// A set from moves in any order, with or without repeats.
    pub fn from_moves(mut moves: Vec<u32>) -> Result<Self> {
        moves.sort_unstable();
        moves.dedup();
        SubtractionSet::new(&moves)?;
        Ok(Self::Set(moves))
    }

    pub fn rules(&self) -> Result<Rules<'_>> {
        Ok(match self {
            Self::Set(moves) => Rules::Subtraction(Moves::Set(SubtractionSet::new(moves)?)),
            Self::Other(rules) => *rules,
        })
    }
}

/// Spelt so that it parses again, except that a very long set is cut short.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST: usize = 16;
        match self {
            Self::Set(moves) => {
                let runs = moves
                    .chunk_by(|low, high| high - low == 1)
                    .flat_map(|run| match run {
                        [first, _, _, .., last] => vec![format!("{first}-{last}")],
                        _ => run.iter().map(u32::to_string).collect(),
                    });
                let mut parts: Vec<_> = runs.take(MOST + 1).collect();
                if parts.len() > MOST {
                    parts[MOST] = format!("... ({} moves)", moves.len());
                }
                write!(f, "{{{}}}", parts.join(","))
            }
            Self::Other(rules) => match (NAMED.iter().find(|(_, named)| named == rules), rules) {
                (None, Rules::Multiple(k)) => write!(f, "k={k}"),
                (named, _) => f.write_str(named.map_or("", |(name, _)| name)),
            },
        }
    }
}

/// One move of a set.
pub fn take(stones: u64) -> Result<u32> {
    let too_large = || {
        Failure::limit(format_args!(
            "a move is at most 2^32-1, and {stones} is more"
        ))
    };
    stones.try_into().map_err(|_| too_large())
}

fn named(text: &str) -> Result<Rules<'static>> {
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| c.is_whitespace() || c == '_' || c == '-');
    let name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    let name = match name.as_str() {
        "subtract-a-square" => "squares",
        "powers-of-two" => "powers-of-2",
        name => name,
    };
    if let Some((_, rules)) = NAMED.iter().find(|(known, _)| *known == name) {
        return Ok(*rules);
    }
    let likeness = |known: &str| strsim::jaro(known, &name.chars().take(40).collect::<String>());
    let names = NAMED.map(|(name, _)| name);
    let nearest = names
        .into_iter()
        .chain(["fibonacci"])
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let unknown = Failure::bad_input(format_args!("there is no game {}", quoted(text)));
    let both =
        "fibonacci-nim takes up to twice the last take; fibonacci-numbers takes a Fibonacci number";
    Err(match nearest.filter(|nearest| likeness(nearest) > 0.7) {
        _ if name == "fibonacci" => Failure::bad_input("'fibonacci' could be two games").hint(both),
        Some("fibonacci") => unknown.hint(both),
        Some(nearest) => unknown.hint(format_args!("did you mean {nearest}?")),
        None => unknown.hint(format_args!(
            "give a set (1,3,7,8), a multiplier (k=3), or one of {}",
            names.join(", ")
        )),
    })
}

fn moves(text: &str) -> Result<Vec<u32>> {
    let (opened, closed) = (
        text.matches(['{', '[', '(']).count(),
        text.matches(['}', ']', ')']).count(),
    );
    if opened != closed || text.ends_with([',', ';']) {
        return Err(
            Failure::bad_input(format_args!("the set {} is not finished", quoted(text)))
                .hint(QUOTING_HINT),
        );
    }
    let mut ranges = Vec::new();
    fields::split(text, fields::Commas::Separate, |field| -> Result<()> {
        let mistake = |cause| Failure::bad_input(cause).at(quoted(field));
        let (first, last) = match field
            .split_once(['-', '~'])
            .or_else(|| field.split_once(".."))
        {
            _ if field.starts_with(['.', '…']) => return Err(mistake("write a range as 1-5")),
            Some(("", _)) => return Err(mistake("a move must be positive")),
            Some((_, last)) if last.contains('-') => {
                return Err(mistake("a range has only two ends"));
            }
            Some((_, "" | ".")) => {
                return Err(mistake("the range has no end"));
            }
            Some((first, last)) => (number::word(first)?, number::word(last)?),
            None => number::word(field).map(|only| (only, only))?,
        };
        if first > last {
            return Err(mistake(
                "the range runs backwards (in a set, '-' always makes a range)",
            ));
        }
        ranges.push((first, last));
        Ok(())
    })?;

    ranges.sort_unstable();
    let (mut moves, mut unlisted) = (Vec::new(), 0);
    for (first, last) in ranges {
        let fresh = first.max(unlisted)..=last;
        if fresh.size_hint().0 > MAX_MOVES - moves.len() {
            return Err(too_many_moves());
        }
        for stones in fresh {
            moves.push(take(stones)?);
            unlisted = stones + 1;
        }
    }
    Ok(moves)
}

pub fn too_many_moves() -> Failure {
    Failure::limit("a set has at most 1,000,000 moves")
}
