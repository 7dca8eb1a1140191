//! What is known of one game's period, in each format.

use std::io::{self, Write};

use laststone_host::Error;
use serde::Serialize;
use serde_json::Value;

use super::Progress;
use crate::record::{Extra, Record};

#[derive(Default, Serialize)]
pub struct Row {
    pub(super) of: &'static str,
    /// Each is a number, or an expression in the game's parameters.
    pub(super) preperiod: Option<Value>,
    pub(super) period: Option<Value>,
    pub(super) rule: Option<String>,
    pub(super) game: String,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    pub(super) condition: Option<String>,
    pub(super) status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) observed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) prefix: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cycle: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Vec<String>>,
    #[serde(flatten)]
    pub(super) progress: Option<Progress>,
    #[serde(skip)]
    pub undecided: Option<Error>,
    /// The period and the preperiod in words.
    #[serde(skip)]
    pub(super) repeat: Option<String>,
    /// An octal game is known by the period of its nim-values, which text gives as well.
    #[serde(skip)]
    pub(super) of_nimbers: Option<String>,
    #[serde(skip)]
    pub(super) noun: &'static str,
    #[serde(skip)]
    pub(super) brief: String,
    /// Whether it is one of a table, with a line for each game.
    #[serde(skip)]
    pub is_listed: bool,
    #[serde(skip)]
    pub(super) has_explanation_cell: bool,
}

impl Row {
    /// The first line of a table.
    pub const TITLE: &str = "    period  preperiod  game";

    pub(super) fn undecided(mut self, error: Error, progress: Progress) -> Self {
        (self.status, self.undecided, self.progress) = ("undecided", Some(error), Some(progress));
        self
    }

    fn line(&self) -> String {
        let [period, preperiod] = [&self.period, &self.preperiod].map(|length| match length {
            Some(Value::String(text)) => text.clone(),
            Some(number) => number.to_string(),
            None if self.undecided.is_some() => "?".into(),
            None => "none".into(),
        });
        let start = format!("{period:>10} {preperiod:>10}  {}", self.brief);
        match (&self.rule, &self.observed, &self.progress) {
            (Some(rule), ..) => format!("{start}: {rule}"),
            (_, Some(observed), _) => format!("{start}: only observed {observed}"),
            (.., Some(progress)) => format!("{start}: {}", progress.reason),
            _ => start,
        }
    }

    /// `to_lists` says where a long rule is listed, and `to_nimbers` how to ask for nim-values.
    pub fn sentences(&self, to_lists: &str, to_nimbers: &str) -> Vec<String> {
        let subject = match self.brief.starts_with("where ") {
            true => format!("The {} of '{}'", self.noun, self.brief),
            false => format!("The {} of {}", self.noun, self.brief),
        };
        let rule = self.rule.as_ref().map(|rule| format!("Rule: {rule}."));
        let lines = match (&self.observed, &self.progress, &self.repeat) {
            (Some(observed), ..) => return vec![format!("Not proved, but observed {observed}.")],
            (_, Some(progress), _) => return progress.sentences(&subject),
            (.., None) => [
                Some(format!("{subject} are proved to have no period.")),
                rule,
                None,
            ],
            (.., Some(repeat)) => [
                Some(format!("{subject} have {repeat}, both proved and minimal.")),
                rule.or_else(|| Some(format!("The rule has no short form in words{to_lists}."))),
                (self.of_nimbers.as_ref())
                    .map(|it| format!("Its nim-values{to_nimbers} have {it}.")),
            ],
        };
        lines.into_iter().flatten().collect()
    }
}

impl Record for Row {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let sentences = || self.sentences("; `table` and `losing` list it", " (--of nimbers)");
        let (text, end) = match self.is_listed {
            true => (self.line(), "\n"),
            false => (sentences().join("\n"), ""),
        };
        match &self.explanation {
            Some(lines) => writeln!(out, "{text}\n\n{}{end}", lines.join("\n")),
            None => writeln!(out, "{text}"),
        }
    }

    fn csv_cells(&self) -> impl Serialize {
        let explanation = self.explanation.as_ref().map(|lines| lines.join("\n"));
        let progress = self.progress.as_ref();
        (
            (self.of, &self.preperiod, &self.period, &self.rule),
            (&self.game, self.status, &self.observed),
            Extra(self.has_explanation_cell.then_some(explanation)),
            progress.map(|progress| &progress.searched),
            progress.map(|progress| &progress.reason),
        )
    }
}
