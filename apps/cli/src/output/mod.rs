//! Results go to standard output; progress, warnings and errors to standard error.

pub mod file;
mod pace;
pub mod progress;
pub mod records;

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use anstyle::{AnsiColor, Style};
use laststone_report::words::{Line, Tone};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const STRONG: Style = Style::new().bold();
const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

pub type Plain = BufWriter<StdoutLock<'static>>;

/// For results in bulk, which have no colour.
pub fn plain() -> Plain {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// A result that is already whole.
pub fn write(text: impl Display) -> io::Result<()> {
    let mut out = plain();
    write!(out, "{text}")?;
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

/// A line of an answer, with its stress in colour.
pub fn say(out: &mut impl Write, line: &Line) -> io::Result<()> {
    let style = match line.tone {
        Tone::Plain => Style::new(),
        Tone::Strong => STRONG,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
    };
    let [before, stressed, after] = &line.parts;
    writeln!(out, "{before}{style}{stressed}{style:#}{after}")
}
