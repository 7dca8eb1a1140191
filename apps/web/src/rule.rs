//! A game's rule, its period and its misère quotient, each with its proof; and the rule as code.

use laststone_report::export::{Export, Language};
use laststone_report::quotient::Quotient;
use laststone_report::words::Line;
use laststone_report::{period, prove};
use serde::Serialize;

use crate::fields::Fields;
use crate::problem::{Problem, Result};

#[derive(Serialize)]
pub struct Finding {
    sentences: Vec<Line>,
    /// For a font of fixed width.
    table: Vec<String>,
    proof: Vec<String>,
    /// Why it goes no further.
    obstacle: Option<Box<Problem>>,
}

pub fn prove(fields: &Fields) -> Result<Finding> {
    let (setup, sequence) = (fields.setup()?, fields.sequence());
    // Each is read alone first, so that a slip names its field.
    let open = || laststone_guess::Question::new(&setup.game, sequence);
    open()?;
    fields.read("where", |condition| Ok(open()?.only(condition)?))?;
    fields.read("claim", |claim| Ok(open()?.claiming(claim)?))?;
    let question = prove::Question {
        game: &setup.game,
        sequence,
        misere: setup.misere,
        claim: fields.text("claim"),
        condition: fields.text("where"),
        explain: true,
    };
    let row = question.row(&fields.resources()?)?;
    Ok(Finding {
        sentences: row.sentences,
        table: row.table,
        proof: row.explanation.unwrap_or_default(),
        obstacle: row.undecided.map(Into::into),
    })
}

pub fn period(fields: &Fields) -> Result<Finding> {
    let setup = fields.setup()?;
    let question = period::Question {
        sequence: fields.sequence(),
        misere: setup.misere,
        explain: true,
        lists_values: false,
    };
    let row = question.row(&setup.game, &fields.resources()?)?;
    let obstacle = row
        .undecided
        .clone()
        .map(|error| period::with_remedy(error).into());
    let sentences = row.sentences("; the table shows it", "");
    Ok(Finding {
        sentences: sentences.into_iter().map(Line::plain).collect(),
        table: Vec::new(),
        proof: row.explanation.unwrap_or_default(),
        obstacle,
    })
}

pub fn quotient(fields: &Fields) -> Result<Finding> {
    let found = Quotient::new(&fields.setup()?.game, None, true, &fields.resources()?)?;
    let mut lines = found.sentences("").into_iter();
    let prose = lines.by_ref().take_while(|line| !line.is_empty());
    Ok(Finding {
        sentences: prose.map(Line::plain).collect(),
        table: lines.collect(),
        proof: found.explanation.unwrap_or_default(),
        obstacle: found.undecided.map(Into::into),
    })
}

pub fn export(fields: &Fields) -> Result<String> {
    let setup = fields.setup()?;
    let export = Export {
        lang: match fields.text("lang") {
            Some("rust") => Language::Rust,
            Some("python") => Language::Python,
            _ => Language::C,
        },
        of: fields.sequence(),
        last: fields.number("upto")?,
        misere: setup.misere,
    };
    Ok(export.code(&setup.game, &fields.resources()?)?.to_string())
}
