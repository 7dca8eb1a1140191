//! `@FILE`: a set of moves, a written game, a condition or a name, in a file.

use itertools::Itertools;
use laststone_host::{Game, ParseError};

use super::column::Column;
use super::header::Header;
use super::lines::{Lines, TITLE_HINT, uncommented, without_comments};
use super::number::{is_digits, is_grouped};
use super::text::{fold, has_arrow, quoted};
use super::{Input, fields, top};
use crate::failure::{Failure, Result};

const COLUMNS: &[&str] = &["moves", "move", "take", "takes", "set"];
/// Around a line of a list that is wrapped.
const PUNCTUATION: [char; 10] = ['{', '}', '[', ']', '(', ')', ',', ';', ' ', '\t'];

/// The game, and a note of its header if it has one.
pub fn read(mut lines: Lines) -> Result<(Game, Option<String>)> {
    let text = lines.rest()?;
    match read_other(&text) {
        Some(Ok(game)) => Ok((game, None)),
        // The title of a set may look like another game.
        Some(Err(slip)) => read_set(text, lines.input).map_err(|_| slip),
        None => read_set(text, lines.input),
    }
}

/// The game, if `text` looks like a written one, a condition or a name.
fn read_other(text: &str) -> Option<Result<Game>> {
    // `=>` is no arrow, but the parser says so best.
    let is_written = |line: &str| has_arrow(line) || line.contains("=>");
    let mut lines = (text.lines().map(uncommented)).filter(|line| !line.trim().is_empty());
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
    let (above, mut column) = find_column(&text, &input.columns)?;
    let name = quoted(&column.name);
    let note =
        (above > 0).then(|| format!("the moves are under the header {name} of line {above}"));
    if above > 0 || column.others > 0 {
        // Only the column's cells are kept, each on its own line.
        let mut kept = "\n".repeat(above);
        let quote = if column.others > 0 { "\"" } else { "" };
        for (number, line) in (1..).zip(text.lines()).skip(above) {
            let cell = column.cell(line, &input.room);
            let cell = cell.map_err(|failure| failure.on_line(number))?;
            kept.extend([quote, uncommented(cell), quote, "\n"]);
        }
        text = column.cells.end().map(|()| kept)?;
    }
    let rows = (1..).zip(text.lines().map(uncommented));
    let mut rows = rows.filter(|(_, line)| !is_blank(line));
    if rows.clone().nth(1).is_some() {
        for (number, line) in rows.clone().map(|(number, line)| (number, line.trim())) {
            // In a column of numbers, `1,234` is not plainly two; nor, under a header, is `1 234`.
            // The set's own reader refuses a group that begins with 0.
            let groups =
                |&mark: &char| is_grouped(line, mark) && !line.contains(&format!("{mark}0"));
            if let Some(mark) = [',', ' '].into_iter().take(1 + above).find(groups) {
                return Err(Failure::from(fields::ambiguous(line, mark)).on_line(number));
            }
        }
        let counters = rows.clone().map(|(_, line)| counter(line));
        let counts_up = |(a, b): (Option<u64>, _)| a.is_some() && a.map(|a| a.wrapping_add(1)) == b;
        if column.others == 0 && !text.contains('{') && counters.tuple_windows().all(counts_up) {
            let cause = "the first column counts the rows, so it may hold no moves";
            let hint =
                "name the columns, as in 'n moves'; or give --column 2, unless a batch uses it";
            let other = "if every number is a move, put { and } around them all";
            return Err(Failure::bad_input(cause).hint(hint).and_hint(other));
        }
    }
    let game = set(&text).map_err(|error| {
        let cause = rows.find(|row| set(row.1.trim_matches(PUNCTUATION)).as_ref() == Err(&error));
        Failure::from(error).on_line(cause.map_or(0, |(number, _)| number))
    })?;
    Ok((game, note))
}

/// The brackets keep `0.77`, `k=2` or a stray letter from making a game of another kind.
fn set(lines: &str) -> Result<Game, ParseError> {
    format!("[{}]", lines.lines().map(uncommented).join(";")).parse()
}

fn is_blank(line: &str) -> bool {
    uncommented(line).trim_matches(PUNCTUATION).is_empty()
}

/// The first of several numbers, which counts the rows in a b-file of the OEIS.
fn counter(row: &str) -> Option<u64> {
    let row = fold(row);
    let cells = row.split(|c| c == '"' || PUNCTUATION.contains(&c));
    let (first, _) = cells.filter(|cell| !cell.is_empty()).next_tuple()?;
    first.parse().ok()
}

/// How many lines are above the first row, and the column of moves.
fn find_column(text: &str, wanted: &[String]) -> Result<(usize, Column)> {
    let rows = |above| text.lines().skip(above).filter(|line| !is_blank(line));
    let first_row = |above| rows(above).next().unwrap_or("");
    let names_moves = |header: &Header| match wanted {
        [name, ..] if !is_digits(name) => header.has(name),
        _ => header.named(COLUMNS).is_some(),
    };
    // The header is the last line at the top that names the moves, or else the first line.
    let (mut above, mut header) = (0, Header::default());
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty());
    let lines = lines.take_while(|(_, line)| set(line).is_err());
    for (number, line) in lines.take(top::MAX_LINES) {
        if let Some(names) = Header::split(line).filter(Header::is_names) {
            let names = names.fit_labelled(first_row(number), wanted);
            if names_moves(&names) || (above == 0 && first_row(0) == line) {
                (above, header) = (number, names);
            }
        }
    }
    match header.names.len() {
        0 if wanted.is_empty() => return Ok((0, Column::default())),
        1 if !wanted.iter().any(|name| is_digits(name)) => {}
        0 | 1 => header = Header::numbered(first_row(above)),
        _ => {}
    }
    let column = Column::new(&header, COLUMNS, wanted);
    Ok((above, column.map_err(|it| it.on_line(above.max(1) as u64))?))
}
