//! The language of games: a set, a name, a condition, a written game, a code or `k=...`.

use std::borrow::Cow;
use std::str::FromStr;

use laststone::{Moore, Multiplier, Octal};
use laststone_base::ParseError;
use laststone_base::notation::text::{fold, has_arrow, quoted};
use laststone_base::notation::{QUOTING_HINT, Result, fields, number};

use super::expression::at_most;
use super::{Code, Game, Kind, SHORT_NAMES, Series, Set, Written, named};

/// Bounds the work of listing a union.
const MAX_SERIES: usize = 100;

/// Other spellings of the names.
const ALIASES: [(&str, &str); 6] = [
    ("euclids-game", "euclid"),
    ("staircase-nim", "staircase"),
    ("subtract-a-square", "squares"),
    ("powers-of-two", "powers-of-2"),
    ("grundys-game", "grundy"),
    ("wythoffs-game", "wythoff"),
];

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self> {
        if has_arrow(text) {
            return Written::parse(text).map(Self::from);
        }
        let whole = fold(text);
        let text = whole.trim().trim_matches(['"', '\'']).trim();
        if let Some((word, condition)) = text.split_at_checked("where".len())
            && word.eq_ignore_ascii_case("where")
            && !condition.starts_with(char::is_alphanumeric)
        {
            // With spaces for what was trimmed, so that a slip keeps its place.
            let start = whole.find(text).unwrap_or(0);
            let lead = " ".repeat(whole[..start].chars().count());
            let (game, set) = Written::condition(&(lead.clone() + text), lead.len() + word.len())?;
            return Ok(set.map_or_else(|| game.into(), Self::from));
        }
        let text = &*as_typed(text);
        let is_set = text.starts_with('{') && !text.contains('|');
        if let Some(game) = is_set.then(|| Written::of_parameters(text)).flatten() {
            return game.map(Self::from);
        }
        let (setting, value) = text.split_once('=').unwrap_or_default();
        match &*spelling(setting) {
            "k" => {
                let (above, below) = number::fraction(value).map_err(|error| error.at("k"))?;
                let k = Multiplier::new(above, below).map_err(ParseError::bad_input)?;
                Ok(k.into())
            }
            "octal" => octal(value.trim()),
            "hex" => code(value.trim()),
            _ if text.contains('|') && text.starts_with('{') => {
                let cause =
                    "each player has a set of moves, so the position must say whose turn it is";
                Err(ParseError::bad_input(cause).hint(
                    "write {1,2|1,3} as 'n,s -> n-t,1 for t in {1,2} if s == 0; \
                     n-t,0 for t in {1,3} if s == 1', and give a heap and s",
                ))
            }
            _ if is_code(text) => code(text),
            _ if text.contains(['<', '>', '%', '&']) || text.contains("(t") => {
                let unknown = format!("there is no game {}", quoted(text));
                Err(ParseError::bad_input(unknown).hint(
                    "a condition begins with 'where', as in 'where t <= n/2', \
                     and a written game with its names, as in 'n -> n-t if t <= n/2'",
                ))
            }
            _ if text.starts_with(char::is_alphabetic) && !text.contains([',', ';']) => {
                by_name(text)
            }
            _ => set(text).map(Self::from).map_err(|error| {
                let Some(Ok(game)) = Written::of_parameters(&format!("{{{text}}}")) else {
                    return error;
                };
                error.hint(format_args!("a parameter needs braces: '{game}'"))
            }),
        }
    }
}

/// What books write in another way: a code with a raised point, as `·77`, and a set as `S(2,3,7)`
/// or `take 1, 3 or 7`.
fn as_typed(text: &str) -> Cow<'_, str> {
    let lowered = text.replace(['·', '∙', '⋅', '•'], ".");
    if lowered != text && Code::parse(&lowered).is_some() {
        return format!("hex={lowered}").into();
    }
    if let Some(takes) = text.to_lowercase().strip_prefix("take ") {
        let takes = takes.trim_end_matches('.').trim_end_matches(" stones");
        let takes = takes.replace(" or ", ",").replace(" and ", ",");
        return takes.replace(" to ", "-").into();
    }
    let (name, moves) = text.split_at(text.find(['(', '{', '[']).unwrap_or(0));
    match &*spelling(name.trim_end().trim_end_matches('=')) {
        "s" | "sub" | "subtraction" => moves.into(),
        _ => text.into(),
    }
}

/// Whether `text` has the form of a code. `4.0` and `0.1e3` are numbers, and so sets.
fn is_code(text: &str) -> bool {
    let is_digits = |(whole, places)| matches!(whole, "" | "0") && number::is_digits(places);
    let is_no_number = || number::whole(text).is_err_and(|error| !error.is_limit());
    Code::parse(text).is_some() && (text.split_once('.').is_some_and(is_digits) || is_no_number())
}

/// An octal game if the code is one, or else a written game.
fn code(text: &str) -> Result<Game> {
    let code = match Code::parse(text) {
        Some(Err(_)) if text.bytes().all(|byte| b".01234567".contains(&byte)) => {
            return octal(text);
        }
        Some(code) => code?,
        None => return octal(text),
    };
    let name = code.to_string();
    if code.repeating.is_empty() && code.digits.iter().all(|&digit| digit < 8) {
        return octal(&name);
    }
    let (prefix, game) = (if is_code(&name) { "" } else { "hex=" }, code.written());
    Ok(Written::parse(&game)?
        .named(format!("{prefix}{name}"))
        .into())
}

fn octal(code: &str) -> Result<Game> {
    let (whole, places) = match code.split_once('.') {
        Some(("", places)) if !places.is_empty() => ("0", places),
        parts => parts.unwrap_or((code, "")),
    };
    let digits = whole.bytes().chain(places.trim_end_matches('0').bytes());
    let digits = Vec::from_iter(digits.map(|digit| digit.wrapping_sub(b'0')));
    match Octal::new(if whole.len() == 1 { &digits } else { &[] }) {
        Ok(parsed) => Ok(parsed.into()),
        Err(error) => Err(ParseError::bad_input(error).at(quoted(code))),
    }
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
        return Ok(Series::named(&name));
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
    if let Some((name, moves)) = SHORT_NAMES.into_iter().find(|(known, _)| *known == name) {
        return Ok(Written::parse(moves)?.named(name).into());
    }
    if let Some(k) = name.strip_prefix("moore-") {
        let invalid = "moore-K takes from 1 to K heaps, where K is a number of at least 1";
        let invalid = |_| ParseError::bad_input(invalid).at(quoted(text));
        return Ok(Game(Kind::Moore(Moore::new(k.parse().map_err(invalid)?))));
    }
    let found = named().into_iter().find(|(known, _)| *known == name);
    Ok(Game(found.ok_or_else(|| unknown(text, &name))?.1))
}

fn unknown(text: &str, name: &str) -> ParseError {
    let likeness = |known: &str| strsim::jaro(known, &name.chars().take(40).collect::<String>());
    let mut names = Vec::from(Series::NAMED.map(|(name, _)| name));
    names.extend(named().map(|(name, _)| name));
    names.extend(SHORT_NAMES.map(|(name, _)| name));
    names.push("moore-2");
    let known = names.iter().copied().chain(["fibonacci"]);
    let nearest = known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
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
            "give a set (1,3,7,8), a multiplier (k=3), an octal code (0.77), a condition \
             ('where n % t == 0'), its moves ('a,b -> a-t,b; a,b-t'), or one of {}",
            names.join(", ")
        )),
    }
}

fn set(text: &str) -> Result<Set> {
    let opened = text.matches(['{', '[', '(']).count();
    let closed = text.matches(['}', ']', ')']).count();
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
    at_most(all_series.len(), MAX_SERIES, "a set joins", "infinite ones")?;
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
    // Only after a power is a second '-' surely a minus, as in 1-2^64-1.
    let goes_on = |last: &str| last.split_once('-').is_some_and(|it| !it.0.contains('^'));
    let (first, last) = match field.split_once(['-', '~']).or(field.split_once("..")) {
        _ if field.starts_with(['.', '…']) => {
            return mistake(
                "write a range as 1-5, or an endless set as powers-of-2 or 'where t % 2 == 1'",
            );
        }
        Some(("", _)) => return mistake("a move must be positive"),
        Some((_, "" | ".")) => return mistake("the range has no end"),
        Some((_, last)) if goes_on(last) => return mistake("a range has only two ends"),
        Some((first, last)) => (number::word(first)?, number::word(last)?),
        None => number::word(field).map(|only| (only, only))?,
    };
    if first > last {
        return mistake("the range runs backwards (in a set, '-' always makes a range)");
    }
    Ok((first, last))
}
