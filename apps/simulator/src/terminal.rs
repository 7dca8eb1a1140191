//! The whole terminal, taken over and given back.

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue, style::Print};
use std::io::{self, Result, Write};

/// A blank line and the keys.
const HELP_ROWS: usize = 2;

/// In characters.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Size {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

#[derive(Default)]
pub(crate) struct Terminal {
    shown: (Size, Vec<String>),
}

impl Terminal {
    pub(crate) fn open() -> Result<Self> {
        terminal::enable_raw_mode()?;
        let terminal = Self::default();
        execute!(io::stdout(), EnterAlternateScreen, Hide)?;
        Ok(terminal)
    }

    /// Shows the lines that `draw` makes for the room there is, with `help` below them.
    pub(crate) fn show(&mut self, draw: impl Fn(Size) -> Vec<String>, help: &str) -> Result<()> {
        let (columns, rows) = terminal::size()?;
        let (columns, rows) = (columns.into(), usize::from(rows).saturating_sub(HELP_ROWS));
        let size = Size { columns, rows };
        let mut lines = draw(size);
        lines.extend([String::new(), help.chars().take(size.columns).collect()]);
        if (size, &lines) == (self.shown.0, &self.shown.1) {
            return Ok(());
        }
        let mut frame = Vec::new();
        if size != self.shown.0 {
            queue!(frame, Clear(ClearType::All))?;
        }
        for (line, row) in lines.iter().zip(0..) {
            queue!(frame, MoveTo(0, row), Print(line))?;
        }
        self.shown = (size, lines);
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // There is nowhere left to report a failure.
        execute!(io::stdout(), Show, LeaveAlternateScreen).ok();
        terminal::disable_raw_mode().ok();
    }
}
