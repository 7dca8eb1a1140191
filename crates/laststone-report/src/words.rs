//! The pieces that sentences are made of.

use std::fmt::Display;

use laststone_host::{Game, Sequence};
use serde::Serialize;

/// A line of an answer, of which one part may be stressed.
#[derive(Serialize)]
pub struct Line {
    /// Before the stress, in it, and after it.
    pub parts: [String; 3],
    pub tone: Tone,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Strong,
    Good,
    Bad,
}

impl Line {
    pub fn plain(text: impl Into<String>) -> Self {
        Self::stressed(Tone::Plain, [&text.into(), "", ""])
    }

    pub fn stressed(tone: Tone, parts: [&str; 3]) -> Self {
        let parts = parts.map(String::from);
        Self { parts, tone }
    }
}

/// The game's spelling, in quotes if it is a list of moves.
pub fn name(game: &Game) -> String {
    match game.brief() {
        moves if moves.contains("->") => format!("'{moves}'"),
        name => name,
    }
}

/// What the values of `sequence` are called.
pub fn noun(sequence: Sequence, misere: bool) -> &'static str {
    match sequence {
        Sequence::Outcomes if misere => "misère outcomes",
        Sequence::Outcomes => "outcomes",
        Sequence::Nimbers => "nim-values",
    }
}

/// A phrase that begins with an ASCII letter, as the start of a sentence.
pub fn capitalized(phrase: impl Display) -> String {
    let mut text = phrase.to_string();
    text.get_mut(..1).map(str::make_ascii_uppercase);
    text
}
