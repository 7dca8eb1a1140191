//! What is known of one game's period, in each format.

use std::io::{self, Write};

use laststone_host::{Error, Game, Sequence};
use serde::Serialize;
use serde_json::Value;

use super::Progress;
use crate::record::{Exact, Extra, Record};
use crate::words::joined;
use crate::words::noun;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The period is proved, or that there is none.
    Proved,
    Undecided,
}

/// Of a period or a preperiod.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Length {
    Number(Exact),
    /// An expression in the game's parameters.
    Formula(String),
}

#[derive(Serialize)]
pub struct Row {
    of: &'static str,
    pub preperiod: Option<Length>,
    pub period: Option<Length>,
    pub rule: Option<String>,
    game: String,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    condition: Option<String>,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prefix: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycle: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Vec<String>>,
    #[serde(flatten)]
    pub(super) progress: Option<Progress>,
    #[serde(skip)]
    pub undecided: Option<Error>,
    /// An octal game is known by the period of its nim-values, which text gives as well.
    #[serde(skip)]
    pub of_nimbers: Option<laststone::Period>,
    /// The period and the preperiod in words, if they depend on parameters.
    #[serde(skip)]
    pub(super) by_cases: Option<String>,
    #[serde(skip)]
    noun: &'static str,
    #[serde(skip)]
    brief: String,
    /// Whether it is one of a table, with a line for each game.
    #[serde(skip)]
    pub is_listed: bool,
    #[serde(skip)]
    pub has_explanation_cell: bool,
}

impl Row {
    pub(super) fn new(game: &Game, sequence: Sequence, misere: bool) -> Self {
        Self {
            of: match sequence {
                Sequence::Outcomes => "outcomes",
                Sequence::Nimbers => "nimbers",
            },
            preperiod: None,
            period: None,
            rule: None,
            game: game.to_string(),
            condition: None,
            status: Status::Undecided,
            observed: None,
            prefix: None,
            cycle: None,
            explanation: None,
            progress: None,
            undecided: None,
            of_nimbers: None,
            by_cases: None,
            noun: noun(sequence, misere),
            brief: game.brief(),
            is_listed: false,
            has_explanation_cell: false,
        }
    }

    /// Says that it speaks only of the positions where `condition` holds.
    pub(super) fn restrict(&mut self, condition: &str) {
        let condition = joined(condition.split_whitespace(), " ");
        self.brief = format!("{}, where {condition},", self.brief);
        self.condition = Some(condition);
    }

    pub fn title() -> String {
        format!("{:>10}{:>11}  game", "period", "preperiod")
    }

    fn write_line(&self, out: &mut impl Write) -> io::Result<()> {
        let cell = |length: &Option<Length>| match (length, self.status) {
            (Some(Length::Number(number)), _) => number.0.to_string(),
            (Some(Length::Formula(formula)), _) => formula.clone(),
            (None, Status::Proved) => "none".into(),
            (None, Status::Undecided) => "?".into(),
        };
        let (period, preperiod) = (cell(&self.period), cell(&self.preperiod));
        write!(out, "{period:>10} {preperiod:>10}  {}", self.brief)?;
        match (&self.rule, &self.observed, &self.progress) {
            (Some(rule), ..) => writeln!(out, ": {rule}"),
            (_, Some(observed), _) => writeln!(out, ": only observed {observed}"),
            (.., Some(progress)) => writeln!(out, ": {}", progress.reason),
            _ => writeln!(out),
        }
    }

    /// `to_lists` says where a long rule is listed, and `to_nimbers` how to ask for nim-values.
    pub fn sentences(&self, to_lists: &str, to_nimbers: &str) -> Vec<String> {
        if let Some(observed) = &self.observed {
            return vec![format!("Not proved, but observed {observed}.")];
        }
        let subject = match self.brief.starts_with("where ") {
            true => format!("The {} of '{}'", self.noun, self.brief),
            false => format!("The {} of {}", self.noun, self.brief),
        };
        if let Some(progress) = &self.progress {
            return progress.sentences(&subject);
        }
        if let (Some(repeat), Some(rule)) = (&self.by_cases, &self.rule) {
            let repeat = format!("{subject} have {repeat}, both proved and minimal.");
            return vec![repeat, format!("Rule: {rule}.")];
        }
        let (Some(Length::Number(Exact(period))), Some(Length::Number(Exact(preperiod)))) =
            (&self.period, &self.preperiod)
        else {
            let rule = self.rule.iter().map(|rule| format!("Rule: {rule}."));
            return [format!("{subject} are proved to have no period.")]
                .into_iter()
                .chain(rule)
                .collect();
        };
        let mut lines = vec![
            format!(
                "{subject} have period {period} and preperiod {preperiod}, both proved and minimal."
            ),
            match &self.rule {
                Some(rule) => format!("Rule: {rule}."),
                None => format!("The rule is too long to put in words{to_lists}."),
            },
        ];
        lines.extend(self.of_nimbers.map(|period| {
            let (length, preperiod) = (period.length(), period.preperiod());
            format!("Its nim-values{to_nimbers} have period {length} and preperiod {preperiod}.")
        }));
        lines
    }
}

impl Record for Row {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        match self.is_listed {
            true => self.write_line(out)?,
            false => {
                let lines = self.sentences("; `table` and `losing` list it", " (--of nimbers)");
                writeln!(out, "{}", lines.join("\n"))?;
            }
        }
        if let Some(lines) = &self.explanation {
            let end = if self.is_listed { "\n" } else { "" };
            writeln!(out, "\n{}{end}", lines.join("\n"))?;
        }
        Ok(())
    }

    fn csv_cells(&self) -> impl Serialize {
        let explanation = self.explanation.as_ref().map(|lines| lines.join("\n"));
        let progress = self.progress.as_ref();
        (
            self.of,
            &self.preperiod,
            &self.period,
            &self.rule,
            &self.game,
            self.status,
            &self.observed,
            Extra(self.has_explanation_cell.then_some(explanation)),
            progress.map(|progress| &progress.searched),
            progress.map(|progress| &progress.reason),
        )
    }
}
