//! Why a command failed: the engine's error or one of I/O, with its place in the input.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use laststone_base::Remedy;
pub use laststone_base::notation::QUOTING_HINT;
use laststone_host::{Error, ErrorKind, ParseError};

pub const BUDGET_HINT: &str = "--budget allows more steps";

#[derive(Debug)]
pub struct Failure {
    cause: Cause,
    line: Option<u64>,
    /// What it is about, with ": " after each part.
    place: String,
    hints: Vec<String>,
}

#[derive(Debug)]
enum Cause {
    Refused(Box<Error>),
    Io(io::Error),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    fn new(cause: Cause, hints: Vec<String>) -> Self {
        Self {
            cause,
            line: None,
            place: String::new(),
            hints,
        }
    }

    pub fn bad_input(message: impl Display) -> Self {
        Error::bad_input(message).into()
    }

    pub fn limit(message: impl Display) -> Self {
        Error::limit(message).into()
    }

    pub fn unreadable(source: impl Display, error: io::Error) -> Self {
        Self::new(Cause::Io(error), Vec::new()).at(format_args!("cannot read {source}"))
    }

    pub fn unwritable(target: impl Display, error: io::Error) -> Self {
        Self::new(Cause::Io(error), Vec::new()).at(format_args!("cannot write {target}"))
    }

    /// The engine's error, unless it is one of I/O.
    pub fn error(&self) -> Option<&Error> {
        match &self.cause {
            Cause::Refused(error) => Some(error.cause()),
            Cause::Io(_) => None,
        }
    }

    pub fn is_bad_input(&self) -> bool {
        self.error().map(Error::kind) == Some(ErrorKind::BadInput)
    }

    /// It is 0 if the reader of the output has gone, which is no fault.
    pub fn status(&self) -> u8 {
        match &self.cause {
            Cause::Io(error) => (error.kind() != io::ErrorKind::BrokenPipe).into(),
            Cause::Refused(_) if self.is_bad_input() => 2,
            Cause::Refused(_) => 3,
        }
    }

    /// Says what it is about: a value, an option.
    pub fn at(mut self, place: impl Display) -> Self {
        self.place = format!("{place}: {}", self.place);
        self
    }

    /// Names the line of input that caused it, unless one is named already.
    pub fn on_line(mut self, line: u64) -> Self {
        self.line = self.line.or(self.error().map(|_| line));
        self
    }

    /// Names the file that the input came from, before the line.
    pub fn in_file(mut self, path: &Path) -> Self {
        match self.line.take() {
            _ if self.error().is_none() => self,
            Some(line) => self.at(format_args!("{}, line {line}", path.display())),
            None => self.at(path.display()),
        }
    }

    /// Says what to do about it, in place of any earlier hint.
    pub fn hint(mut self, hint: impl Display) -> Self {
        self.hints.clear();
        self.and_hint(hint)
    }

    pub fn and_hint(mut self, hint: impl Display) -> Self {
        self.hints.push(hint.to_string());
        self
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        match &self.cause {
            Cause::Refused(error) => write!(f, "{}{error}", self.place)?,
            Cause::Io(error) => write!(f, "{}{error}", self.place)?,
        }
        (self.hints.iter()).try_for_each(|hint| write!(f, "\nhint: {hint}"))
    }
}

/// An error of reading names its source where it happens, so a bare one is an error of writing.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::unwritable("the output", error)
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Error::from(error).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let mut hints = Vec::from_iter(error.remedy().map(in_flags));
        if let (Error::OverMemory { next, .. }, ErrorKind::Memory) = (error.cause(), error.kind()) {
            hints.extend(
                next.iter()
                    .map(|next| format!("--budget must rise too: {next}")),
            );
        }
        Self::new(Cause::Refused(Box::new(error)), hints)
    }
}

fn in_flags(remedy: Remedy) -> String {
    match remedy {
        Remedy::Rewrite(advice) => advice,
        Remedy::MoreMemory => "--max-memory raises the limit".into(),
        Remedy::MoreSteps => BUDGET_HINT.into(),
        Remedy::Budget(exponent) => format!("{BUDGET_HINT}; try --budget 1e{exponent}"),
        Remedy::ListValues => "`table GAME --to N` lists the values".into(),
        Remedy::ExportTable(last) => {
            format!("--to N exports a table of the heaps up to N, such as --to {last}")
        }
    }
}

impl From<laststone::Error> for Failure {
    fn from(error: laststone::Error) -> Self {
        Error::from(error).into()
    }
}
