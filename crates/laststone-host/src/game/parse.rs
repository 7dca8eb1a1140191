//! The language of games: a set, a name, a condition, an octal code or `k=...`.

use std::str::FromStr;

use laststone::{Multiplier, Octal};

use super::{Condition, Game, Kind, Series, Set, named};
use crate::ParseError;
use crate::notation::text::{fold, quoted};
use crate::notation::{QUOTING_HINT, Result, fields, number};

/// Bounds the work of listing a union.
const MAX_SERIES: usize = 100;

/// Other spellings of the names.
const ALIASES: [(&str, &str); 4] = [
    ("subtract-a-square", "squares"),
    ("powers-of-two", "powers-of-2"),
    ("grundys-game", "grundy"),
    ("wythoffs-game", "wythoff"),
];

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self> {
        let text = fold(text);
        let text = text.trim().trim_matches(['"', '\'']).trim();
        if let Some((word, condition)) = text.split_at_checked("where".len())
            && word.eq_ignore_ascii_case("where")
            && !condition.starts_with(char::is_alphanumeric)
        {
            return Condition::game(condition);
        }
        let setting = text
            .split_once('=')
            .map(|(name, value)| (spelling(name), value));
        match setting {
            Some((name, k)) if name == "k" => {
                let (numerator, denominator) =
                    number::fraction(k).map_err(|error| error.at("k"))?;
                let k = Multiplier::new(numerator, denominator).map_err(ParseError::bad_input)?;
                Ok(k.into())
            }
            Some((name, code)) if name == "octal" => octal(code.trim()),
            _ if is_octal(text) => octal(text),
            _ if text.contains(['<', '>', '%', '&']) || text.contains("(t") => {
                let unknown = format!("there is no game {}", quoted(text));
                Err(ParseError::bad_input(unknown)
                    .hint("a condition begins with 'where', as in 'where t <= n/2'"))
            }
            _ if text.starts_with(char::is_alphabetic) && !text.contains([',', ';']) => {
                by_name(text)
            }
            _ => set(text).map(Self::from),
        }
    }
}

/// Whether `text` has the form of a code. `4.0` is the number 4, and so a set.
fn is_octal(text: &str) -> bool {
    match text.split_once('.') {
        Some(("" | "0", digits)) => number::is_digits(digits),
        Some(("4", digits)) => number::is_digits(digits.trim_start_matches('0')),
        _ => false,
    }
}

fn octal(code: &str) -> Result<Game> {
    let (whole, places) = code.split_once('.').unwrap_or((code, ""));
    let whole = if whole.is_empty() && !places.is_empty() {
        "0"
    } else {
        whole
    };
    let digits = whole.bytes().chain(places.trim_end_matches('0').bytes());
    let digits = Vec::from_iter(digits.map(|digit| digit.wrapping_sub(b'0')));
    let parsed = Octal::new(if whole.len() == 1 { &digits } else { &[] });
    parsed
        .map(Game::from)
        .map_err(|error| ParseError::bad_input(error).at(quoted(code)))
}

/// A name in lower case, with hyphens between its words and no apostrophes.
fn spelling(text: &str) -> String {
    let lower = text.to_lowercase().replace('\'', "");
    let words = lower.split(|c: char| c.is_whitespace() || c == '_' || c == '-');
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    let alias = ALIASES.iter().find(|(alias, _)| *alias == name);
    alias.map_or(name, |(_, name)| (*name).into())
}

/// The infinite set of this name, if there is one.
fn series(text: &str) -> Result<Option<Series>> {
    let name = spelling(text);
    let Some(base) = name.strip_prefix("powers-of-") else {
        let named = Series::NAMED.into_iter().find(|(known, _)| *known == name);
        return Ok(named.map(|(_, series)| series));
    };
    let invalid = ParseError::bad_input("powers-of-N takes one number of at least 2");
    let base = match number::word(base) {
        Err(error) if error.is_limit() => return Err(error),
        parsed => parsed.ok().filter(|_| !base.contains('-')),
    };
    let powers = base.and_then(Series::powers_of).map(Some);
    powers.ok_or_else(|| {
        let both = "for several, write powers-of-2,powers-of-3";
        invalid.at(quoted(text)).hint(both)
    })
}

fn by_name(text: &str) -> Result<Game> {
    let name = spelling(text);
    if let Some(series) = series(text)? {
        let set = Set::new(Vec::new(), vec![series]);
        return set.map(Game::from).map_err(ParseError::bad_input);
    }
    let found = named().into_iter().find(|(known, _)| *known == name);
    found
        .map(|(_, kind): (_, Kind)| Game(kind))
        .ok_or_else(|| unknown(text, &name))
}

fn unknown(text: &str, name: &str) -> ParseError {
    let likeness = |known: &str| strsim::jaro(known, &name.chars().take(40).collect::<String>());
    let series = Series::NAMED.into_iter().map(|(name, _)| name);
    let names = Vec::from_iter(series.chain(named().map(|(name, _)| name)));
    let nearest = names
        .iter()
        .copied()
        .chain(["fibonacci"])
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let unknown = ParseError::bad_input(format_args!("there is no game {}", quoted(text)));
    let both =
        "fibonacci-nim takes up to twice the last take; fibonacci-numbers takes a Fibonacci number";
    match nearest.filter(|nearest| likeness(nearest) > 0.75) {
        _ if name == "fibonacci" => {
            ParseError::bad_input("'fibonacci' could be two games").hint(both)
        }
        Some("fibonacci") => unknown.hint(both),
        Some(nearest) => unknown.hint(format_args!("did you mean {nearest}?")),
        None => unknown.hint(format_args!(
            "give a set (1,3,7,8), a multiplier (k=3), an octal code (0.77), a condition ('where n % t == 0'), or one of {}",
            names.join(", ")
        )),
    }
}

fn set(text: &str) -> Result<Set> {
    let (opened, closed) = (
        text.matches(['{', '[', '(']).count(),
        text.matches(['}', ']', ')']).count(),
    );
    if opened != closed || text.ends_with([',', ';']) {
        let unfinished = format!("the set {} is not finished", quoted(text));
        return Err(ParseError::bad_input(unfinished).hint(QUOTING_HINT));
    }
    let (mut runs, mut all_series, mut numbers) = (Vec::new(), Vec::new(), String::new());
    for part in text.split_inclusive([',', ';']) {
        let name = part.trim_matches(|c: char| c.is_whitespace() || ",;{}[]()".contains(c));
        match name.starts_with(char::is_alphabetic) {
            true => all_series.push(series(name)?.ok_or_else(|| no_member(name))?),
            false => numbers.push_str(part),
        }
    }
    if all_series.len() > MAX_SERIES {
        let limit = format!("a set joins at most {MAX_SERIES} infinite ones");
        return Err(ParseError::limit(limit));
    }
    fields::split(&numbers, fields::Commas::Separate, |field| {
        run(field).map(|run| runs.push(run))
    })?;
    Set::new(runs, all_series).map_err(ParseError::bad_input)
}

fn no_member(name: &str) -> ParseError {
    let names = Series::NAMED.map(|(name, _)| name.replace('2', "N"));
    ParseError::bad_input("it is not a number, a range or an infinite set")
        .at(quoted(name))
        .hint(format_args!("the infinite sets are {}", names.join(", ")))
}

/// `5`, or `1-5`.
fn run(field: &str) -> Result<(u64, u64)> {
    let mistake = |cause| Err(ParseError::bad_input(cause).at(quoted(field)));
    let (first, last) = match field
        .split_once(['-', '~'])
        .or_else(|| field.split_once(".."))
    {
        _ if field.starts_with(['.', '…']) => {
            return mistake(
                "write a range as 1-5, or an endless set as powers-of-2 or 'where t % 2 == 1'",
            );
        }
        Some(("", _)) => return mistake("a move must be positive"),
        Some((_, "" | ".")) => return mistake("the range has no end"),
        // Only after a power is a second '-' surely a minus, as in 1-2^64-1.
        Some((_, last))
            if last
                .split_once('-')
                .is_some_and(|(end, _)| !end.contains('^')) =>
        {
            return mistake("a range has only two ends");
        }
        Some((first, last)) => (number::word(first)?, number::word(last)?),
        None => number::word(field).map(|only| (only, only))?,
    };
    if first > last {
        return mistake("the range runs backwards (in a set, '-' always makes a range)");
    }
    Ok((first, last))
}
