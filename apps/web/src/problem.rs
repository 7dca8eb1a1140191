//! A refusal in the page's own terms.

use std::fmt::Display;

use laststone_base::Remedy;
use laststone_base::notation::QUOTING_HINT;
use laststone_host::Error;
use laststone_report::words::capitalized;
use serde_json::{Value, json};

pub type Result<T> = std::result::Result<T, Problem>;

/// An error, and the name of the field that is at fault.
pub struct Problem(Error, Option<String>);

impl<E: Into<Error>> From<E> for Problem {
    fn from(error: E) -> Self {
        Self(error.into(), None)
    }
}

impl Problem {
    pub fn new(message: impl Display) -> Self {
        Error::bad_input(message).into()
    }

    /// A fault of the page, and not of what was typed.
    pub fn unexpected(cause: impl Display) -> Self {
        Self::new(format_args!("the page has gone wrong: {cause}"))
    }

    pub fn in_field(self, name: &str) -> Self {
        Self(self.0, Some(name.into()))
    }

    pub fn json(self) -> Value {
        let (Self(error, field), mut message) = (&self, self.0.to_string());
        let place = match error {
            Error::Text(slip) => slip.place(),
            _ => None,
        };
        // The lines after the first point at the place, for a terminal.
        message.truncate((place.as_ref().and(message.find('\n'))).unwrap_or(usize::MAX));
        // An offer is a button that asks again, with one field changed.
        let offer =
            |label, field, value: &str| json!({ "label": label, "field": field, "value": value });
        let mut problem = json!({ "message": sentence(&message), "field": field, "place": place });
        let (key, remedy) = match error.remedy() {
            Some(Remedy::Rewrite(advice)) if advice != QUOTING_HINT => {
                ("advice", sentence(&advice).into())
            }
            Some(Remedy::MoreMemory) => (
                "advice",
                "A page has no more memory. Try smaller numbers.".into(),
            ),
            Some(Remedy::MoreSteps) => ("offer", offer("Allow more work", "budget", "1e13")),
            Some(Remedy::Budget(power)) => (
                "offer",
                offer("Search further", "budget", &format!("1e{power}")),
            ),
            Some(Remedy::ListValues) => ("offer", offer("See the table", "view", "table")),
            Some(Remedy::ExportTable(last)) => (
                "offer",
                offer("Write a table instead", "upto", &last.to_string()),
            ),
            _ => return problem,
        };
        problem[key] = remedy;
        problem
    }
}

/// A first word such as `k` or `fibonacci-nim` is notation, and keeps its case.
fn sentence(phrase: &str) -> String {
    let first = phrase.split([' ', ':', ',']).next().unwrap_or_default();
    let is_word = ["a", "nim-values"].contains(&first)
        || (first.len() > 1 && first.chars().all(char::is_alphabetic));
    let has_end = phrase.ends_with(['.', '?']);
    let text = format!("{phrase}{}", if has_end { "" } else { "." });
    if is_word { capitalized(text) } else { text }
}
