//! A game's rule, its period and its misère quotient, each with its proof; and the rule as code.

use laststone_host::Game;
use laststone_report::export::{Export, Language};
use laststone_report::play::positions;
use laststone_report::quotient::Quotient;
use laststone_report::words::Line;
use laststone_report::{period, prove, sums};
use serde::Serialize;

use crate::fields::Fields;
use crate::problem::{Problem, Result};

#[derive(Serialize)]
pub struct Code {
    text: String,
    extension: &'static str,
}

#[derive(Serialize)]
pub struct Finding {
    sentences: Vec<Line>,
    /// For a font of fixed width.
    table: Vec<String>,
    proof: Vec<String>,
    /// Why it goes no further.
    obstacle: Option<Box<Problem>>,
}

/// With several heaps it is about them all, unless the claim names the number of just one.
pub fn prove(fields: &Fields) -> Result<Finding> {
    let (setup, sequence) = (fields.setup()?, fields.sequence());
    // Each is read alone first, so that a slip names its field.
    let read = |game: &Game| -> Result<_> {
        let open = || laststone_guess::Question::new(game, sequence);
        open()?;
        fields.read("where", |condition| Ok(open()?.only(condition)?))?;
        fields.read("claim", |claim| Ok(open()?.claiming(claim)?))
    };
    let sum = fields.sum().ok().filter(|sum| positions(sum).count() > 1);
    let joint = sum.as_ref().and_then(sums::joint);
    let joint = joint.filter(|joint| read(joint).is_ok() || read(&setup.game).is_err());
    let game = joint.as_ref().unwrap_or(&setup.game);
    read(game)?;
    let question = prove::Question {
        game,
        sequence,
        misere: setup.misere,
        claim: fields.text("claim"),
        condition: fields.text("where"),
        explain: true,
    };
    let mut row = question.row(&fields.resources()?)?;
    let subject = match &joint {
        Some(joint) => format!("The heaps are called {}.", joint.names().join(", ")),
        None => format!(
            "This is of {}, not of the whole position.",
            sums::one_of(game)
        ),
    };
    row.sentences.splice(..0, sum.map(|_| Line::plain(subject)));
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
        condition: (fields.text("where").map(String::from))
            .filter(|_| setup.game.names().len() > 1),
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

pub fn export(fields: &Fields) -> Result<Code> {
    let setup = fields.setup()?;
    let (lang, extension) = match fields.text("lang") {
        Some("rust") => (Language::Rust, "rs"),
        Some("python") => (Language::Python, "py"),
        Some("arduino") => (Language::Arduino, "ino"),
        Some("lean") => (Language::Lean, "lean"),
        _ => (Language::C, "c"),
    };
    let export = Export {
        lang,
        of: fields.sequence(),
        last: fields.number("upto")?,
        misere: setup.misere,
        prefix: None,
        observed: false,
    };
    let text = export.code(&setup.game, &fields.resources()?)?.to_string();
    Ok(Code { text, extension })
}
