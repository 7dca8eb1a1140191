//! A refusal in the page's own terms.

use std::fmt::Display;
use std::ops::Range;

use laststone_base::Remedy;
use laststone_base::notation::QUOTING_HINT;
use laststone_host::{Error, ParseError};
use laststone_report::words::capitalized;
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Box<Problem>>;

#[derive(Default, Serialize)]
pub struct Problem {
    message: String,
    advice: Option<String>,
    /// The name of the field that is at fault, and which of its characters.
    field: Option<String>,
    place: Option<Range<usize>>,
    offer: Option<Offer>,
}

/// A button that asks again, with one field changed.
#[derive(Serialize)]
struct Offer {
    label: &'static str,
    field: &'static str,
    value: String,
}

impl Problem {
    pub fn new(message: impl Display) -> Box<Self> {
        Error::bad_input(message).into()
    }

    /// A fault of the page, and not of what was typed.
    pub fn unexpected(cause: impl Display) -> Box<Self> {
        Self::new(format_args!("the page has gone wrong: {cause}"))
    }

    pub fn in_field(mut self: Box<Self>, name: &str) -> Box<Self> {
        self.field = Some(name.into());
        self
    }

    fn advising(mut self: Box<Self>, advice: &str) -> Box<Self> {
        self.advice = Some(sentence(advice));
        self
    }

    fn offering(
        mut self: Box<Self>,
        label: &'static str,
        field: &'static str,
        value: impl Display,
    ) -> Box<Self> {
        let value = value.to_string();
        self.offer = Some(Offer {
            label,
            field,
            value,
        });
        self
    }
}

impl From<Error> for Box<Problem> {
    fn from(refusal: Error) -> Self {
        let problem = Self::new(Problem {
            message: sentence(&refusal.to_string()),
            ..Problem::default()
        });
        match refusal.remedy() {
            Some(Remedy::Rewrite(advice)) if advice != QUOTING_HINT => problem.advising(&advice),
            Some(Remedy::MoreMemory) => {
                problem.advising("a page has no more memory. Try smaller numbers")
            }
            Some(Remedy::MoreSteps) => problem.offering("Allow more work", "budget", "1e13"),
            Some(Remedy::Budget(power)) => {
                problem.offering("Search further", "budget", format!("1e{power}"))
            }
            Some(Remedy::ListValues) => problem.offering("See the table", "view", "table"),
            Some(Remedy::ExportTable(last)) => {
                problem.offering("Write a table instead", "upto", last)
            }
            _ => problem,
        }
    }
}

/// A first word such as `k` or `fibonacci-nim` is notation, and keeps its case.
fn sentence(phrase: &str) -> String {
    let first = phrase.split([' ', ':', ',']).next().unwrap_or_default();
    let is_word = ["a", "nim-values"].contains(&first)
        || (first.len() > 1 && first.chars().all(char::is_alphabetic));
    let end = if phrase.ends_with(['.', '?']) {
        ""
    } else {
        "."
    };
    match is_word {
        true => capitalized(phrase) + end,
        false => format!("{phrase}{end}"),
    }
}

impl From<ParseError> for Box<Problem> {
    fn from(error: ParseError) -> Self {
        let (place, message) = (error.place(), error.to_string());
        // The lines after the first point at the place, for a terminal.
        let end = place.as_ref().and(message.find('\n'));
        Self::new(Problem {
            place,
            message: sentence(&message[..end.unwrap_or(message.len())]),
            ..*Self::from(Error::from(error))
        })
    }
}
