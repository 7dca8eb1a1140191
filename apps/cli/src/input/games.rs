//! Games, one a line or in a column of a table.

use laststone_host::Game;

use super::column::{self, Column};
use super::header::Header;
use super::lines::{Lines, TITLE_HINT, is_filler, without_comments};
use super::room::{self, Item};
use super::text::quoted;
use super::top::MAX_LINES;
use crate::failure::{Failure, Result};
use crate::output;

const COLUMNS: &[&str] = &["game", "games", "set", "sets"];

pub struct Games<'a> {
    pub lines: Lines<'a>,
    /// Whether no header or game has come yet.
    is_new: bool,
    /// A note of each line that may be a title, and why it is no game. Such lines are passed over
    /// only if a header follows, so a mistyped game is never lost.
    titles: Vec<(String, Failure)>,
    column: Option<Column>,
}

impl<'a> Games<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self {
            lines,
            is_new: true,
            titles: Vec::new(),
            column: None,
        }
    }

    /// Reads a line. It adds its game, if it has one, to `games` with the line's number, and gives
    /// its length. At the end of the input it gives `None`.
    pub fn read(&mut self, games: &mut Vec<(u64, Game)>) -> Result<Option<usize>> {
        let Some(line) = self.lines.next_row()?.map(String::from) else {
            self.refuse_titles()?;
            return self.column.iter().try_for_each(Column::end).map(|()| None);
        };
        let number = self.lines.number();
        match self.game(&line).map_err(|failure| failure.on_line(number)) {
            Ok(None) => {}
            Err(slip) if self.is_new && self.titles.len() < MAX_LINES && may_be_title(&line) => {
                let title = quoted(line.trim());
                let note = format!("line {number}: {title} was passed over as a title");
                self.titles.push((note, slip.and_hint(TITLE_HINT)));
            }
            game => {
                self.is_new = false;
                self.refuse_titles()?;
                games.extend(game?.map(|game| (number, game)));
            }
        }
        Ok(Some(line.len()))
    }

    fn refuse_titles(&mut self) -> Result<()> {
        let first = self.titles.drain(..).next();
        first.map_or(Ok(()), |(_, slip)| Err(slip))
    }

    fn game(&mut self, line: &str) -> Result<Option<Game>> {
        let is_in_cell = self
            .column
            .as_ref()
            .is_some_and(|column| column.end().is_err());
        if !is_in_cell && (is_filler(line) || text(line).is_empty()) {
            return Ok(None);
        }
        let (room, wanted) = (&self.lines.input.room, &self.lines.input.columns);
        room.hold(Item::Move, room::fields(line))?;
        if self.is_new {
            let is_header = |header: &Header| {
                (column::named(header, COLUMNS).is_some() || !wanted.is_empty())
                    && header.is_names()
                    && header
                        .names
                        .iter()
                        .all(|name| name.parse::<Game>().is_err())
                    && text(line).parse::<Game>().is_err()
            };
            if let Some(header) = Header::split(line).filter(is_header) {
                self.column = Some(Column::new(header, COLUMNS, wanted)?);
                self.is_new = false;
                (self.titles.drain(..)).for_each(|(note, _)| output::note(note));
                return Ok(None);
            } else if !wanted.is_empty() {
                self.column = Some(Column::new(Header::numbered(line), COLUMNS, wanted)?);
            }
        }
        let cell = match &mut self.column {
            Some(column) => text(column.cell(line, room)?),
            None if quotes_each_move(line) => text(&line.replace('"', "")),
            None => text(line),
        };
        // Half of a written game would be read as a whole one.
        if cell.matches('"').count() % 2 == 1 {
            return Err(Failure::bad_input("a quote is not closed")
                .hint("a game takes one line here, with ';' between its moves"));
        }
        Ok((!cell.is_empty()).then(|| cell.parse()).transpose()?)
    }
}

/// Whether `line` is a set saved with a move in each quoted cell, as in `"1","2","3"`.
fn quotes_each_move(line: &str) -> bool {
    let mut cells = line.split('"').skip(1).step_by(2);
    line.matches('"').count().is_multiple_of(2)
        && cells.all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether `line` has words, and no sign of a written game.
fn may_be_title(line: &str) -> bool {
    line.contains(char::is_alphabetic) && !line.contains(['<', '>', '=', '→', '{'])
}

/// Without comments, and the empty cells with which a spreadsheet pads its shorter rows.
fn text(cell: &str) -> String {
    let text = without_comments(cell);
    text.trim_end_matches([',', ';', '\t', ' ']).trim().into()
}
