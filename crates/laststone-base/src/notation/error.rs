//! Why some text is not a number or a game.

use std::fmt::Display;
use std::ops::Range;

/// Why some text could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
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
}

#[doc(hidden)]
impl ParseError {
    /// The characters of the text that the message points at, counted from 0, if it points.
    pub fn place(&self) -> Option<Range<usize>> {
        self.place.clone()
    }

    pub fn pointing_at(mut self, place: Range<usize>) -> Self {
        self.place = Some(place);
        self
    }

    pub fn bad_input(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            advice: None,
            is_limit: false,
            place: None,
        }
    }

    pub fn limit(message: impl Display) -> Self {
        Self {
            is_limit: true,
            ..Self::bad_input(message)
        }
    }

    /// Names the piece of text that it is about.
    pub fn at(mut self, place: impl Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    pub fn hint(mut self, advice: impl Display) -> Self {
        self.advice = Some(advice.to_string());
        self
    }
}
