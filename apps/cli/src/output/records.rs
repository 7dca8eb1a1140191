//! Rows in the chosen format: text, a JSON object a line, or CSV under a header.

use std::io::{self, IsTerminal, StdoutLock, Write};

use clap::ValueEnum;
use laststone_report::record::Record;

use super::{Plain, plain};
use crate::failure::Result;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

pub struct Records {
    format: Format,
    out: Plain,
    csv: csv::Writer<StdoutLock<'static>>,
    /// Held back until the first row, so that a refusal leaves the output empty.
    header: Option<String>,
    /// Whoever watches a terminal sees each row at once.
    is_watched: bool,
}

impl Format {
    /// `columns` is the header of CSV, and `title` that of text.
    pub fn records(self, columns: &str, title: Option<&str>) -> Records {
        let mut csv = csv::WriterBuilder::new();
        csv.has_headers(false).buffer_capacity(1 << 16);
        let header = match self {
            Self::Text => title,
            Self::Json => None,
            Self::Csv => Some(columns),
        };
        Records {
            format: self,
            out: plain(),
            csv: csv.from_writer(io::stdout().lock()),
            header: header.map(String::from),
            is_watched: io::stdout().is_terminal(),
        }
    }

    /// Writes `record` as the only row.
    pub fn write_one(self, columns: &str, record: &impl Record) -> Result<()> {
        let mut records = self.records(columns, None);
        records.write(record)?;
        records.flush()
    }
}

impl Records {
    #[inline]
    pub fn write(&mut self, record: &impl Record) -> Result<()> {
        if self.header.is_some() {
            self.flush()?;
        }
        match self.format {
            Format::Text => record.write_text(&mut self.out)?,
            Format::Json => {
                serde_json::to_writer(&mut self.out, record).map_err(io::Error::from)?;
                self.out.write_all(b"\n")?;
            }
            Format::Csv => self.csv.serialize(record.csv_cells()).map_err(csv_to_io)?,
        }
        if self.is_watched {
            self.flush()
        } else {
            Ok(())
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        if let Some(header) = self.header.take() {
            writeln!(self.out, "{header}")?;
        }
        Ok(self.out.flush().and_then(|()| self.csv.flush())?)
    }
}

/// The crate's own conversion would hide that a pipe was closed.
fn csv_to_io(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
