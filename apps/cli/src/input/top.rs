//! The lines above a batch's first position: titles, and then a header.
//!
//! A line that is no row is passed over only if a header follows it, so a mistyped heap is never
//! lost.

use super::header::Header;
use super::lines::{Lines, is_filler};
use super::number::is_date;
use super::roles::Wanted;
use super::room::{self, Item};
use super::row::Row;
use super::table::Table;
use super::text::quoted;
use crate::failure::{Failure, Result};

pub const MAX_LINES: usize = 20;

/// Reads the first position into `row`, and gives the table of the rest. `notes` is told what was
/// passed over or picked.
pub fn read(
    lines: &mut Lines,
    wanted: &Wanted,
    row: &mut Row,
    notes: &mut Vec<String>,
) -> Result<Table> {
    let (mut passed, mut is_after_gap) = (Vec::new(), false);
    // The header's line, unless a later one is better; and why the first line after it is no row.
    let (mut header, mut fault): (Option<(u64, Header)>, _) = (None, None);
    while passed.len() <= MAX_LINES
        && let Some((number, line)) = lines.next()?
    {
        let is_padding = |c: char| c.is_whitespace() || ",;\"".contains(c);
        if is_filler(line) || line.chars().all(is_padding) {
            is_after_gap = true;
            continue;
        }
        // The look at its letters spares a line of a million heaps from being split.
        let has_words = line.contains(char::is_alphabetic);
        if has_words || !wanted.columns.is_empty() {
            row.room.hold(Item::Column, room::fields(line))?;
        }
        let above = header.as_ref().map(|(_, above)| above);
        let names = has_words.then(|| Header::split(line)).flatten();
        if let Some(names) = names.filter(|it| is_header(it, above, wanted, is_after_gap)) {
            (header, fault) = (Some((number, names)), None);
        } else {
            match row.read_commented(line, |line, row| first_row(&header, wanted, line, row)) {
                Ok(None) => continue,
                Ok(Some(table)) if row.len() == 0 && table.names.is_empty() => continue,
                Ok(_) if fault.is_some() => break,
                Ok(Some(table)) => {
                    let at = header.map_or(0, |(number, _)| number);
                    for (number, line) in passed {
                        let kind = if number == at { "header" } else { "title" };
                        notes.push(format!("line {number}: {line} was passed over as a {kind}"));
                    }
                    notes.extend(table.note(wanted));
                    return Ok(table);
                }
                Err(failure) => {
                    let may_be_title = failure.is_bad_input() && may_be_title(line.trim());
                    fault.get_or_insert(failure.on_line(number));
                    if !may_be_title {
                        break;
                    }
                }
            }
        }
        passed.push((number, quoted(line.trim())));
        is_after_gap = false;
    }
    let unfollowed = passed.last().map(|(number, line)| {
        let cause = format!("{line} is not a number, and no heap follows it");
        Failure::bad_input(cause).on_line(*number)
    });
    fault.or(unfollowed).map_or(Ok(Table::default()), Err)
}

fn is_header(header: &Header, above: Option<&Header>, wanted: &Wanted, is_after_gap: bool) -> bool {
    let is_wanted = |header: &Header| wanted.names().any(|name| header.has(name));
    match above {
        _ if is_wanted(header) => true,
        Some(above) if is_wanted(above) && above.names.len() > 1 => false,
        Some(above) => header.is_names() && header.outranks(above, is_after_gap),
        None => header.is_names(),
    }
}

fn first_row(
    header: &Option<(u64, Header)>,
    wanted: &Wanted,
    line: &str,
    row: &mut Row,
) -> Result<Table> {
    let mut table = match (header, wanted.names().next()) {
        (Some((number, header)), _) => {
            let picks = wanted.picks(header);
            let table = Table::new(header.clone().fit(line, &picks), wanted);
            table.map_err(|failure| failure.on_line(*number))?
        }
        (None, Some(name)) => {
            let cause = format!("there is no header to name a column {}", quoted(name));
            return Err(Failure::bad_input(cause).hint("--column also takes a number from 1"));
        }
        _ if wanted.columns.is_empty() => Table::new(Header::default(), wanted)?,
        _ => Table::new(Header::numbered(line), wanted)?,
    };
    table.read_whole(line, row).map(|()| table)
}

/// A lone mistyped number is refused at once, without waiting for the next line.
fn may_be_title(line: &str) -> bool {
    !line.starts_with(char::is_numeric)
        || line.contains(char::is_whitespace)
        || is_date(line.trim_end_matches([',', ';']))
}
