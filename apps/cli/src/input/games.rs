//! Games, one a line or in a column of a table.

use itertools::Itertools;
use laststone_host::Game;

use super::column::Column;
use super::header::Header;
use super::lines::{Lines, TITLE_HINT, is_filler, without_comments};
use super::room::{self, Item};
use super::text::quoted;
use super::{Input, top};
use crate::failure::{Failure, Result};
use crate::output;

const COLUMNS: &[&str] = &["game", "games", "set", "sets"];
/// The most games that are read before any is answered, and the most bytes that they are spelt in.
const CHUNK: usize = 256;
const CHUNK_BYTES: usize = 1 << 16;

#[derive(Default)]
pub struct Games {
    column: Column,
    /// Whether a header or a game has come.
    has_begun: bool,
}

impl Games {
    /// Adds the games that have arrived to `chunk`, each with its line, and tells whether more may
    /// follow. After a failure `chunk` holds those before the bad line.
    pub fn read(&mut self, lines: &mut Lines, chunk: &mut Vec<(u64, Game)>) -> Result<bool> {
        // A note of each line that may be a title, and why it is no game. Such lines are passed over
        // only if a header follows, so a mistyped game is never lost.
        let mut titles: Vec<(String, Failure)> = Vec::new();
        let (mut bytes, input) = (0, lines.input);
        while chunk.is_empty() || (chunk.len() < CHUNK && bytes < CHUNK_BYTES && lines.has_line()) {
            let Some((number, line)) = lines.next()? else {
                let end = || self.column.cells.end().map(|()| false);
                return titles.into_iter().next().map_or_else(end, |it| Err(it.1));
            };
            bytes += line.len();
            let may_be_title = !self.has_begun && titles.len() < top::MAX_LINES && is_words(line);
            match self.game(line, input).map_err(|slip| slip.on_line(number)) {
                Ok(None) if self.has_begun => titles.drain(..).for_each(|it| output::note(it.0)),
                Ok(None) => {}
                Err(slip) if may_be_title => {
                    let title = quoted(line.trim());
                    let note = format!("line {number}: {title} was passed over as a title");
                    titles.push((note, slip.and_hint(TITLE_HINT)));
                }
                _ if !titles.is_empty() => return Err(titles.remove(0).1),
                game => {
                    chunk.extend(game?.map(|game| (number, game)));
                    self.has_begun = true;
                }
            }
        }
        Ok(true)
    }

    fn game(&mut self, line: &str, Input { room, columns, .. }: &Input) -> Result<Option<Game>> {
        if !self.column.cells.is_open && (is_filler(line) || text(line).is_empty()) {
            return Ok(None);
        }
        room.hold(Item::Move, room::fields(line))?;
        if !self.has_begun {
            let is_game = |text: &String| text.parse::<Game>().is_ok();
            let is_header = |header: &Header| {
                (header.named(COLUMNS).is_some() || !columns.is_empty())
                    && header.is_names()
                    && !header.names.iter().chain([&text(line)]).any(is_game)
            };
            if let Some(header) = Header::split(line).filter(is_header) {
                (self.column, self.has_begun) = (Column::new(&header, COLUMNS, columns)?, true);
                return Ok(None);
            } else if !columns.is_empty() {
                self.column = Column::new(&Header::numbered(line), COLUMNS, columns)?;
            }
        }
        let mut cell = text(self.column.cell(line, room)?);
        // Half of a written game would be read as a whole one.
        if cell.matches('"').count() % 2 == 1 {
            return Err(Failure::bad_input("a quote is not closed")
                .hint("a game takes one line here, with ';' between its moves"));
        }
        // A set may be saved with a move in each quoted cell.
        let moves = cell.contains('"').then(|| Header::split(&cell)).flatten();
        let is_move = |name: &String| name.chars().all(|c| c.is_ascii_digit() || c == '-');
        if let Some(moves) = moves.filter(|row| row.names.iter().all(is_move)) {
            cell = moves.names.iter().join(";");
        }
        Ok((!cell.is_empty()).then(|| cell.parse()).transpose()?)
    }
}

/// Whether `line` has words, and no sign of a written game.
fn is_words(line: &str) -> bool {
    line.contains(char::is_alphabetic) && !line.contains(['<', '>', '=', '→', '{'])
}

/// Without comments, and the empty cells with which a spreadsheet pads its shorter rows.
fn text(cell: &str) -> String {
    let text = without_comments(cell);
    text.trim_end_matches([',', ';', '\t', ' ']).trim().into()
}
