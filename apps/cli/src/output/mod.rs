//! Results go to standard output; progress, warnings and errors to standard error.

pub mod file;
mod pace;
pub mod progress;
pub mod records;

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use anstyle::{AnsiColor, Style};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const STRONG: Style = Style::new().bold();
const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

pub type Plain = BufWriter<StdoutLock<'static>>;

/// For results in bulk, which have no colour.
pub fn plain() -> Plain {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// A result that is already whole.
pub fn write(bytes: &[u8]) -> io::Result<()> {
    let mut out = plain();
    out.write_all(bytes)?;
    out.flush()
}

/// For sentences. Styles are dropped for pipes and under `NO_COLOR`.
pub fn styled() -> impl Write {
    anstream::stdout().lock()
}

pub fn error(message: impl Display) {
    report(BAD, "error", message);
}

pub fn warn(message: impl Display) {
    report(CAUTION, "warning", message);
}

pub fn note(message: impl Display) {
    report(STRONG, "note", message);
}

fn report(style: Style, label: &str, message: impl Display) {
    // There is nowhere left to report a failure of standard error.
    writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}").ok();
}

/// The items with `separator` between them.
pub fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

/// A phrase that begins with an ASCII letter, as the start of a sentence.
pub fn capitalized(phrase: impl Display) -> String {
    let mut text = phrase.to_string();
    text.get_mut(..1).map(str::make_ascii_uppercase);
    text
}
