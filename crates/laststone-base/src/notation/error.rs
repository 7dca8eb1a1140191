//! Why some text is not a number or a game.

use std::fmt::{self, Display};
use std::ops::Range;

/// Why some text could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    message: String,
    advice: Option<String>,
    is_limit: bool,
    place: Option<Range<usize>>,
}

impl ParseError {
    /// What to write instead, if that can be guessed.
    pub fn advice(&self) -> Option<&str> {
        self.advice.as_deref()
    }

    /// Whether the text was understood, but is past a stated limit.
    pub fn is_limit(&self) -> bool {
        self.is_limit
    }

    /// The characters of the text that the message points at, counted from 0, if it points.
    #[doc(hidden)]
    pub fn place(&self) -> Option<Range<usize>> {
        self.place.clone()
    }

    #[doc(hidden)]
    pub fn pointing_at(self, place: Range<usize>) -> Self {
        Self {
            place: Some(place),
            ..self
        }
    }

    #[doc(hidden)]
    pub fn bad_input(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            advice: None,
            is_limit: false,
            place: None,
        }
    }

    #[doc(hidden)]
    pub fn limit(message: impl Display) -> Self {
        Self {
            is_limit: true,
            ..Self::bad_input(message)
        }
    }

    /// Names the piece of text that it is about.
    #[doc(hidden)]
    pub fn at(self, place: impl Display) -> Self {
        Self {
            message: format!("{place}: {}", self.message),
            ..self
        }
    }

    #[doc(hidden)]
    pub fn hint(self, advice: impl Display) -> Self {
        Self {
            advice: Some(advice.to_string()),
            ..self
        }
    }
}

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ParseError {}
