//! Tips for a command line that has been refused.

use clap::error::ErrorKind::{InvalidSubcommand, UnknownArgument};
use clap::error::{ContextKind, ContextValue};
use laststone_base::notation::number::{is_digits, whole};
use laststone_base::notation::{QUOTING_HINT, text::fold};
use laststone_host::Game;

use crate::failure::{Failure, Result};

/// Adds to `mistake` what was probably meant. `arguments` are those after the program's name.
pub fn advised(mut mistake: clap::Error, arguments: &[String]) -> clap::Error {
    let command = context(&mistake, ContextKind::InvalidSubcommand);
    let tip = match (mistake.kind(), &*context(&mistake, ContextKind::InvalidArg)) {
        (InvalidSubcommand, _) => for_game(&command, arguments),
        (UnknownArgument, "--explain" | "--why") => {
            Some("solve and period give reasons with --explain".into())
        }
        (UnknownArgument, word) => for_number(word, arguments),
        _ => None,
    };
    if let Some(tip) = tip.map(|tip| ContextValue::StyledStrs(vec![tip.into()])) {
        mistake.remove(ContextKind::SuggestedSubcommand);
        mistake.insert(ContextKind::Suggested, tip);
    }
    mistake
}

pub fn context(mistake: &clap::Error, kind: ContextKind) -> String {
    mistake.get(kind).map_or(String::new(), |it| it.to_string())
}

/// Points to the flag, if the refused `text` asks for misère play in a word.
pub fn for_misere(failure: Failure, text: &str) -> Failure {
    match text.to_lowercase().replace('è', "e").contains("misere") {
        true => failure.hint("misère play is a flag: laststone solve nim 3 4 5 --misere"),
        false => failure,
    }
}

/// Points to the flag, if the refused HEAP `arguments` have another game among them.
pub fn for_heaps(failure: Failure, game: &Game, arguments: &[String]) -> Failure {
    let is_game = |word: &String| whole(word).is_err() && word.parse::<Game>().is_ok();
    // A game is followed by its heaps.
    if arguments.iter().rev().skip(1).any(is_game) {
        return failure.and_hint("another game is added with --plus: solve nim 3 --plus kayles 4");
    }
    match arguments.iter().find_map(|word| range(word)) {
        Some(_) if game.names().is_empty() => failure,
        Some(range) => failure.hint(format!(
            "for each heap of a range: laststone table GAME {range}"
        )),
        None => for_misere(failure, &arguments.join(" ")),
    }
}

/// Refuses `--column` if none of the `arguments` is input that could have columns.
pub fn check_columns(columns: &[String], arguments: &[String]) -> Result<()> {
    let is_input = |word: &String| fold(word) == "-" || fold(word).starts_with('@');
    match columns.is_empty() || arguments.iter().any(is_input) {
        true => Ok(()),
        false => Err(Failure::bad_input(
            "--column picks from a table, so it goes with - or @FILE",
        )),
    }
}

/// `20-25` or `20..25`, as flags.
fn range(word: &str) -> Option<String> {
    let (first, last) = (["..=", "..", "-"].iter()).find_map(|to| word.split_once(to))?;
    (word.len() <= 80 && whole(first).ok()? <= whole(last).ok()?)
        .then(|| format!("--from {first} --to {last}"))
}

/// A game where the command should be.
fn for_game(word: &str, arguments: &[String]) -> Option<String> {
    let is_game = word.starts_with('@') || word.parse::<Game>().is_ok();
    let is_last = arguments.last().is_some_and(|last| last == word);
    let heaps = if is_last { "HEAP" } else { "..." };
    let is_plain = !word.contains([' ', '{', '(', '[', ';', '\'']);
    let word = if is_plain { word } else { "GAME" };
    is_game.then(|| format!("a command comes before the game: laststone solve {word} {heaps}"))
}

/// A number that no argument was waiting for.
fn for_number(word: &str, arguments: &[String]) -> Option<String> {
    let takes_range = |command: &str| ["table", "losing", "plot"].contains(&command);
    let game = arguments.iter().skip_while(|it| !takes_range(it)).nth(1);
    // What a shell leaves of a set begins with a lone move.
    let is_whole_game = game.is_some_and(|game| !is_digits(game) && !game.ends_with(','));
    let tip = match range(word) {
        _ if !is_whole_game => QUOTING_HINT.into(),
        Some(range) => format!("a range is given as {range}"),
        _ => format!("the last heap is given as --to {word}, and the first as --from"),
    };
    word.starts_with(|c: char| c.is_ascii_digit())
        .then_some(tip)
}
