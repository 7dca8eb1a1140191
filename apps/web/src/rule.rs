//! A game's rule, its period and its misère quotient, each with its proof; and the rule as code.

use laststone_host::{Error, Game};
use laststone_report::export::{Export, Language};
use laststone_report::play::positions;
use laststone_report::quotient::Quotient;
use laststone_report::words::Line;
use laststone_report::{period, prove, sums};
use serde_json::{Value, json};

use crate::fields::Fields;
use crate::problem::{Problem, Result};

/// `table` is for a font of fixed width, and `obstacle` says why it goes no further.
fn finding(
    sentences: Vec<Line>,
    table: Vec<String>,
    proof: Option<Vec<String>>,
    obstacle: Option<Error>,
) -> Value {
    json!({
        "sentences": sentences,
        "table": table,
        "proof": proof.unwrap_or_default(),
        "obstacle": obstacle.map(|error| Problem::from(error).json()),
    })
}

/// With several heaps it is about them all, unless the claim names the number of just one.
pub fn prove(fields: &Fields) -> Result<Value> {
    let (setup, sequence) = (fields.setup()?, fields.sequence());
    // Each is read alone first, so that a slip names its field.
    let read = |game: &Game| -> Result<_> {
        let open = || laststone_host::Question::new(game, sequence);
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
    let (names, one) = (game.names().join(", "), sums::one_of(game));
    let subject = match joint {
        Some(_) => format!("The heaps are called {names}."),
        None => format!("This is of {one}, not of the whole position."),
    };
    row.sentences.splice(..0, sum.map(|_| Line::plain(subject)));
    Ok(finding(
        row.sentences,
        row.table,
        row.explanation,
        row.undecided,
    ))
}

pub fn period(fields: &Fields) -> Result<Value> {
    let setup = fields.setup()?;
    let question = period::Question {
        condition: (fields.text("where")).filter(|_| setup.game.names().len() > 1),
        sequence: fields.sequence(),
        misere: setup.misere,
        explain: true,
        lists_values: false,
    };
    let row = question.row(&setup.game, &fields.resources()?)?;
    let sentences = row.sentences("; the table shows it", "");
    let sentences = sentences.into_iter().map(Line::plain).collect();
    let obstacle = row.undecided.map(period::with_remedy);
    Ok(finding(sentences, Vec::new(), row.explanation, obstacle))
}

pub fn quotient(fields: &Fields) -> Result<Value> {
    let row = Quotient::new(&fields.setup()?.game, None, true, &fields.resources()?)?;
    let [verdict, table] = row.sentences("");
    let verdict = verdict.into_iter().map(Line::plain).collect();
    Ok(finding(verdict, table, row.explanation, row.undecided))
}

pub fn export(fields: &Fields) -> Result<Value> {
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
    Ok(json!({ "text": text, "extension": extension }))
}
