//! The engine of the web page: a question in JSON, and its answer in JSON.
//!
//! `page/questions.ts` has the type of each answer.

mod code;
mod fields;
mod kept;
mod play;
mod position;
mod problem;
mod progress;
mod rows;
mod rule;
mod table;

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fields::Fields;
use crate::problem::{Problem, Result};

/// Answers the question `name` about the page's `fields`, as `{"answer": ...}` or `{"problem": ...}`.
#[wasm_bindgen]
pub fn ask(name: &str, fields: &str) -> String {
    match answer(name, fields) {
        Ok(answer) => format!("{{\"answer\":{answer}}}"),
        Err(problem) => json!({ "problem": problem.json() }).to_string(),
    }
}

fn answer(name: &str, fields: &str) -> Result<Value> {
    let fields = &Fields(serde_json::from_str(fields).map_err(Problem::unexpected)?);
    match name {
        "respell" => Ok(fields.respelt()),
        "read" => position::reading(fields),
        "position" => position::position(fields),
        "solve" | "explain" => position::solve(fields, name == "explain"),
        "table" => table::view(fields),
        "svg" => table::svg(fields),
        "csv" => table::csv(fields),
        "prove" => rule::prove(fields),
        "quotient" => rule::quotient(fields),
        "period" => rule::period(fields),
        "export" => rule::export(fields),
        "play" => play::replay(fields, play::board),
        "hint" => play::replay(fields, play::hint),
        "why" => play::replay(fields, |game| Ok(game.round.why()?.into())),
        "move" => play::replay(fields, play::chosen),
        _ => Err(Problem::unexpected(name)),
    }
}
