//! Why a command failed: the engine's error or one of I/O, with its place in the input.

use std::fmt::{self, Display};
use std::io;

use laststone_base::Remedy;
use laststone_host::{Error, ErrorKind, ParseError};

pub const BUDGET_HINT: &str = "--budget allows more steps";

#[derive(Debug, Default)]
pub struct Failure {
    /// The exit status. It is 0 if the reader of the output has gone, which is no fault.
    pub status: u8,
    /// The engine's error, unless it is one of I/O.
    pub error: Option<Box<Error>>,
    message: String,
    /// Of the input, from 1, if one is to blame.
    line: u64,
    hints: Vec<String>,
}

pub type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub fn bad_input(message: impl Display) -> Self {
        Error::bad_input(message).into()
    }

    pub fn limit(message: impl Display) -> Self {
        Error::limit(message).into()
    }

    /// `verb` is what could not be done to `file`.
    pub fn io(verb: &str, file: impl Display, error: io::Error) -> Self {
        Self {
            status: (error.kind() != io::ErrorKind::BrokenPipe).into(),
            message: format!("cannot {verb} {file}: {error}"),
            ..Self::default()
        }
    }

    pub fn is_bad_input(&self) -> bool {
        self.status == 2
    }

    /// Says what it is about: a value, an option.
    pub fn at(mut self, place: impl Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    /// Names the line of input that caused it, unless one is named already.
    pub fn on_line(mut self, line: u64) -> Self {
        if self.line == 0 && self.error.is_some() {
            self.line = line;
        }
        self
    }

    /// Names the file that the input came from, before the line.
    pub fn in_file(mut self, path: impl Display) -> Self {
        match std::mem::take(&mut self.line) {
            _ if self.error.is_none() => self,
            0 => self.at(path),
            line => self.at(format_args!("{path}, line {line}")),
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
        if self.line > 0 {
            write!(f, "line {}: ", self.line)?;
        }
        f.write_str(&self.message)?;
        (self.hints.iter()).try_for_each(|hint| write!(f, "\nhint: {hint}"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let mut hints = Vec::from_iter(error.remedy().map(in_flags));
        if let (Error::OverMemory { next, .. }, ErrorKind::Memory) = (error.cause(), error.kind()) {
            let budget = |next| format!("--budget must rise too: {next}");
            hints.extend(next.iter().map(budget));
        }
        let is_bad_input = error.kind() == ErrorKind::BadInput;
        Self {
            status: if is_bad_input { 2 } else { 3 },
            message: error.to_string(),
            error: Some(error.cause().clone().into()),
            line: 0,
            hints,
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
        Remedy::ExportTable(last) => {
            format!("--to N exports a table of the heaps up to N, such as --to {last}")
        }
    }
}

/// An error of reading names its source where it happens, so a bare one is an error of writing.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::io("write", "the output", error)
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
