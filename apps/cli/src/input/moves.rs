//! `@FILE`: a set of moves in a file.

use std::path::Path;

use laststone_host::{Game, ParseError};

use super::fields::{self, Commas};
use super::header::{Header, listed, words_of};
use super::lines::{Lines, MAX_LINE_BYTES, is_filler};
use super::text::quoted;
use super::{number, table, top};
use crate::failure::{Failure, Result};
use crate::output;

const COLUMNS: [&str; 5] = ["move", "moves", "take", "takes", "set"];
/// Around a line of a list that is wrapped.
const PUNCTUATION: [char; 10] = ['{', '}', '[', ']', '(', ')', ',', ';', ' ', '\t'];

pub fn read(path: &Path) -> Result<Game> {
    let mut lines = Lines::open(path)?;
    let (game, note) = parse(&mut lines).map_err(|failure| failure.in_file(path))?;
    note.into_iter().for_each(output::note);
    Ok(game)
}

/// The set, and a note of its header if it has one.
pub fn parse(lines: &mut Lines) -> Result<(Game, Option<String>)> {
    // Blank lines stand in for all but the moves, so that the rest keep their numbers.
    let mut text = String::new();
    while let Some(line) = lines.next_row()? {
        text.extend([if is_filler(line) { "" } else { line }, "\n"]);
        if text.len() > MAX_LINE_BYTES {
            return Err(Failure::limit("a file of moves is at most 32 MB long"));
        }
    }
    let mut note = None;
    if let Some((at, header, column)) = header(&text)? {
        note = Some(format!(
            "the moves are under the header {} of line {}",
            quoted(&header.names[column]),
            at + 1
        ));
        text = cells_under(&text, at, header, column)?;
    }
    let filled = || {
        (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim_matches(PUNCTUATION).is_empty())
    };
    // In a column of numbers, `1,234` is not plainly two.
    if filled().nth(1).is_some() {
        for (number, line) in filled().filter(|(_, line)| number::is_grouped(line.trim(), ',')) {
            let numbers = fields::numbers(line, Commas::MayGroup, &mut Vec::new());
            numbers.map_err(|error| Failure::from(error).on_line(number))?;
        }
    }
    let game = set(&text.replace('\n', ";")).map_err(|error| {
        let is_cause = |line: &str| set(line.trim_matches(PUNCTUATION)).as_ref() == Err(&error);
        match filled().find(|(_, line)| is_cause(line)) {
            Some((number, _)) => Failure::from(error).on_line(number),
            None => error.into(),
        }
    })?;
    Ok((game, note))
}

/// The braces keep `0.77` or `k=2` from being taken for a game of another kind.
fn set(moves: &str) -> std::result::Result<Game, ParseError> {
    format!("{{{moves}}}").parse()
}

/// The index of the header's line, the header, and its column of moves.
fn header(text: &str) -> Result<Option<(usize, Header, usize)>> {
    let lines = text
        .lines()
        .enumerate()
        .filter(|(_, line)| !line.is_empty());
    let above_moves = lines
        .take(top::MAX_LINES)
        .take_while(|(_, line)| set(line).is_err() || line.trim_matches(PUNCTUATION).is_empty());
    let mut headers = above_moves
        .filter_map(|(at, line)| Some((at, Header::split(line).filter(Header::is_names)?)))
        .peekable();
    let is_first = headers
        .peek()
        .is_some_and(|(at, _)| text.lines().take(*at).all(str::is_empty));
    let headers = Vec::from_iter(headers);
    let is_moves =
        |name: &String| matches!(&words_of(name)[..], [word] if COLUMNS.contains(&word.as_str()));
    let named = headers
        .iter()
        .rposition(|(_, header)| header.names.iter().any(is_moves));
    let Some((at, header)) = headers
        .into_iter()
        .nth(named.unwrap_or(0))
        .filter(|_| named.is_some() || is_first)
    else {
        return Ok(None);
    };
    match header.names.iter().position(is_moves) {
        None if header.names.len() > 1 => {
            let cause = format!(
                "none of the columns {} is named 'moves'",
                listed(&header.names)
            );
            Err(Failure::bad_input(cause).on_line(at as u64 + 1))
        }
        column => Ok(Some((at, header, column.unwrap_or(0)))),
    }
}

/// `text` with nothing left in it but the cells of `column`, below line `at`.
fn cells_under(text: &str, at: usize, mut header: Header, column: usize) -> Result<String> {
    let mut kept = "\n".repeat(at + 1);
    for (number, line) in (1..).zip(text.lines()).skip(at + 1) {
        match &mut header.cells {
            _ if line.is_empty() => {}
            None => kept += line,
            Some(cells) => {
                if cells.split(line) {
                    if cells
                        .iter()
                        .skip(header.names.len())
                        .any(|cell| !cell.is_empty())
                    {
                        let cause = "the row has more cells than the header has columns";
                        return Err(Failure::bad_input(cause).on_line(number));
                    }
                    kept.extend(["\"", cells.iter().nth(column).unwrap_or(""), "\""]);
                }
            }
        }
        kept.push('\n');
    }
    match header.cells.and_then(|cells| cells.unfinished()) {
        Some(_) => Err(table::unclosed()),
        None => Ok(kept),
    }
}
