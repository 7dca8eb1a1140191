//! `@FILE`: a set of moves, a written game, a condition or a name, in a file.

use std::iter::once;
use std::path::Path;

use laststone_host::{Game, ParseError};

use super::column::{self, Column};
use super::header::Header;
use super::lines::{Lines, TITLE_HINT, uncommented, without_comments};
use super::room::Room;
use super::text::{fold, has_arrow, quoted};
use super::{Input, fields, number, top};
use crate::failure::{Failure, Result};
use crate::output;

const COLUMNS: &[&str] = &["moves", "move", "take", "takes", "set"];
/// Around a line of a list that is wrapped.
const PUNCTUATION: [char; 10] = ['{', '}', '[', ']', '(', ')', ',', ';', ' ', '\t'];

pub fn read(input: &Input, path: &Path) -> Result<Game> {
    let parsed = parse(&mut input.open(path)?);
    input.room.release();
    let (game, note) = parsed.map_err(|failure| failure.in_file(path))?;
    note.into_iter().for_each(output::note);
    Ok(game)
}

/// The game, and a note of its header if it has one.
pub fn parse(lines: &mut Lines) -> Result<(Game, Option<String>)> {
    let text = lines.rest()?;
    let Some(game) = read_other(&text) else {
        return read_set(text, lines.input);
    };
    // The title of a set may look like another game.
    game.map(|game| (game, None))
        .or_else(|slip| read_set(text, lines.input).map_err(|_| slip))
}

/// The game, if `text` looks like a written one, a condition or a name.
fn read_other(text: &str) -> Option<Result<Game>> {
    // `=>` is no arrow, but the parser says so best.
    let is_written = |line: &str| has_arrow(line) || line.contains("=>");
    let mut lines = text
        .lines()
        .map(uncommented)
        .filter(|line| !line.trim().is_empty());
    let first = fold(lines.next()?).to_lowercase();
    let first = first.trim_start_matches([' ', '\t', '"', '\'']);
    // A name, or a set with a parameter.
    let is_name = (first.starts_with(char::is_alphabetic)
        || first.starts_with('{') && first.contains(char::is_alphabetic))
        && lines.clone().next().is_none();
    let parse = || Ok(without_comments(text).parse()?);
    if is_written(first) || first.starts_with("where") || is_name {
        return Some(parse());
    }
    let has_title = |slip: Failure| slip.hint(TITLE_HINT);
    lines.any(is_written).then(|| parse().map_err(has_title))
}

fn read_set(mut text: String, input: &Input) -> Result<(Game, Option<String>)> {
    let (mut note, mut is_whole) = (None, true);
    if let Some((above, mut column)) = find_column(&text, &input.columns)? {
        let name = quoted(column.name());
        note =
            (above > 0).then(|| format!("the moves are under the header {name} of line {above}"));
        is_whole = column.is_alone();
        text = cells_of(&text, above, &mut column, &input.room)?;
    }
    let rows = (1..).zip(text.lines().map(uncommented));
    let rows = rows.filter(|(_, line)| !line.trim_matches(PUNCTUATION).is_empty());
    if rows.clone().nth(1).is_some() {
        for (number, line) in rows.clone() {
            check_thousands(line.trim(), note.is_some())
                .map_err(|failure| failure.on_line(number))?;
        }
        if is_whole && !text.contains('{') && has_counter(rows.clone().map(|(_, line)| line)) {
            let cause = "the first column counts the rows, so it may hold no moves";
            return Err(Failure::bad_input(cause)
                .hint(
                    "name the columns, as in 'n moves'; or give --column 2, unless a batch uses it",
                )
                .and_hint("if every number is a move, put { and } around them all"));
        }
    }
    let game = set(&text).map_err(|error| {
        let is_cause = |line: &str| set(line.trim_matches(PUNCTUATION)).as_ref() == Err(&error);
        match rows.clone().find(|(_, line)| is_cause(line)) {
            Some((number, _)) => Failure::from(error).on_line(number),
            None => error.into(),
        }
    })?;
    Ok((game, note))
}

/// The brackets keep `0.77`, `k=2` or a stray letter from making a game of another kind.
fn set(lines: &str) -> std::result::Result<Game, ParseError> {
    let moves = output::joined(lines.lines().map(uncommented), ";");
    format!("[{moves}]").parse()
}

/// In a column of numbers, `1,234` is not plainly two; nor, under a header, is `1 234`.
fn check_thousands(line: &str, has_header: bool) -> Result<()> {
    // The set's own reader refuses a group that begins with 0.
    let is_grouped =
        |&mark: &char| number::is_grouped(line, mark) && !line.contains(&format!("{mark}0"));
    match once(',').chain(has_header.then_some(' ')).find(is_grouped) {
        Some(mark) => Err(fields::ambiguous(line, mark).into()),
        None => Ok(()),
    }
}

/// Whether each row has several numbers, of which the first counts up, as in a b-file of the OEIS.
fn has_counter<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    let mut counters = rows.map(|row| {
        let row = fold(row);
        let mut cells = row
            .split(|c| c == '"' || PUNCTUATION.contains(&c))
            .filter(|cell| !cell.is_empty());
        cells
            .next()?
            .parse::<u64>()
            .ok()
            .filter(|_| cells.next().is_some())
    });
    let first = counters.next().flatten();
    first.is_some_and(|first| {
        counters
            .zip(1..)
            .all(|(now, step)| now == first.checked_add(step))
    })
}

/// How many lines are above the first row, and the column of moves, unless all are moves.
fn find_column(text: &str, wanted: &[String]) -> Result<Option<(usize, Column)>> {
    let is_blank = |line: &str| uncommented(line).trim_matches(PUNCTUATION).is_empty();
    let first_row = |above| text.lines().skip(above).find(|line| !is_blank(line));
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty());
    let headers = lines
        .take(top::MAX_LINES)
        .take_while(|(_, line)| set(line).is_err())
        .filter_map(|(number, line)| {
            let header = Header::split(line).filter(Header::is_names)?;
            let row = first_row(number).unwrap_or_default();
            Some((number, line, header.fit_labelled(row, wanted)))
        });
    let mut headers = Vec::from_iter(headers);
    let names_moves = |header: &Header| match wanted {
        [name, ..] if !number::is_digits(name) => header.has(name),
        _ => column::named(header, COLUMNS).is_some(),
    };
    let is_first = |line: &str| first_row(0).is_some_and(|first| first == line);
    let place = (headers.iter().rposition(|(.., header)| names_moves(header)))
        .or_else(|| headers.iter().position(|(_, line, _)| is_first(line)));
    let (above, header) = match place.map(|place| headers.swap_remove(place)) {
        Some((above, _, header)) => (above, Some(header)),
        None => (0, None),
    };
    let is_numbered = wanted.iter().any(|name| number::is_digits(name));
    let header = match header {
        Some(header) if header.names.len() > 1 || !is_numbered => header,
        _ if wanted.is_empty() => return Ok(None),
        _ => Header::numbered(first_row(above).unwrap_or_default()),
    };
    let column = Column::new(header, COLUMNS, wanted);
    let column = column.map_err(|failure| failure.on_line(above.max(1) as u64))?;
    Ok(Some((above, column)))
}

/// `text` with nothing left in it but the cells of `column`, below the first `above` lines.
fn cells_of(text: &str, above: usize, column: &mut Column, room: &Room) -> Result<String> {
    let quote = if column.is_alone() { "" } else { "\"" };
    let mut kept = "\n".repeat(above);
    for (number, line) in (1..).zip(text.lines()).skip(above) {
        let cell = column
            .cell(line, room)
            .map_err(|failure| failure.on_line(number))?;
        kept.extend([quote, uncommented(cell), quote, "\n"]);
    }
    column.end().map(|()| kept)
}
