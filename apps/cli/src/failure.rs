//! Why a command failed, and the exit status that says so.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use laststone_base::Remedy;
pub use laststone_base::notation::QUOTING_HINT;
use laststone_host::{Error, ErrorKind, ParseError};

pub const BUDGET_HINT: &str = "--budget allows more steps";

/// The values are the exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The reader of the output has gone, which is no fault.
    ClosedPipe = 0,
    Io = 1,
    BadInput = 2,
    Limit = 3,
}

#[derive(Debug)]
pub struct Failure {
    pub kind: Kind,
    /// The engine's error, if it was one, for a hint that helps with some errors only.
    pub cause: Option<Error>,
    message: String,
    line: Option<u64>,
    hint: Option<String>,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    fn new(kind: Kind, message: impl Display) -> Self {
        Self {
            kind,
            cause: None,
            message: message.to_string(),
            line: None,
            hint: None,
        }
    }

    pub fn bad_input(message: impl Display) -> Self {
        Self::new(Kind::BadInput, message)
    }

    pub fn limit(message: impl Display) -> Self {
        Self::new(Kind::Limit, message)
    }

    pub fn io(message: impl Display) -> Self {
        Self::new(Kind::Io, message)
    }

    pub fn is_bad_input(&self) -> bool {
        self.kind == Kind::BadInput
    }

    /// Says what it is about: a value, an option.
    pub fn at(self, place: impl Display) -> Self {
        Self {
            message: format!("{place}: {}", self.message),
            ..self
        }
    }

    /// Names the line of input, unless one is named already.
    pub fn on_line(self, line: u64) -> Self {
        Self {
            line: (self.line).or(matches!(self.kind, Kind::BadInput | Kind::Limit).then_some(line)),
            ..self
        }
    }

    /// Names the file that the input came from, before the line.
    pub fn in_file(mut self, path: &Path) -> Self {
        match self.line.take() {
            _ if self.kind == Kind::Io => self,
            Some(line) => self.at(format_args!("{}, line {line}", path.display())),
            None => self.at(path.display()),
        }
    }

    /// Says what to do about it.
    pub fn hint(self, hint: impl Display) -> Self {
        Self {
            hint: Some(hint.to_string()),
            ..self
        }
    }

    /// Adds a hint after the one that it may have.
    pub fn and_hint(self, hint: impl Display) -> Self {
        match self.hint.clone() {
            Some(first) => self.hint(format_args!("{first}\nhint: {hint}")),
            None => self.hint(hint),
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)?;
        self.hint
            .iter()
            .try_for_each(|hint| write!(f, "\nhint: {hint}"))
    }
}

/// An error of reading names its source where it happens, so a bare one is an error of writing.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        let failure = Self::io(format_args!("cannot write the output: {error}"));
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self {
                kind: Kind::ClosedPipe,
                ..failure
            },
            _ => failure,
        }
    }
}

fn in_flags(remedy: Remedy) -> String {
    match remedy {
        Remedy::Rewrite(advice) => advice,
        Remedy::MoreMemory => "--max-memory raises the limit".into(),
        Remedy::MoreSteps => BUDGET_HINT.into(),
        Remedy::Budget(exponent) => format!("{BUDGET_HINT}; try --budget 1e{exponent}"),
        Remedy::ListValues => "`table GAME --to N` lists the values".into(),
        Remedy::ExportTable => "--to N exports a table of the heaps up to N".into(),
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Error::from(error).into()
    }
}

impl From<laststone::Error> for Failure {
    fn from(error: laststone::Error) -> Self {
        Error::from(error).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::BadInput => Kind::BadInput,
            _ => Kind::Limit,
        };
        let failure = Self {
            cause: Some(error.cause().clone()),
            hint: error.remedy().map(in_flags),
            ..Self::new(kind, &error)
        };
        match (error.cause(), error.kind()) {
            (
                Error::OverMemory {
                    next: Some(next), ..
                },
                ErrorKind::Memory,
            ) => failure.and_hint(format_args!("--budget must rise too: {next}")),
            _ => failure,
        }
    }
}
