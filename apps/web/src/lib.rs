//! The engine of the web page: a question in JSON, and its answer in JSON.
//!
//! `page/questions.ts` has the same types for the other side.

mod code;
mod fields;
mod kept;
mod play;
mod position;
mod problem;
mod progress;
mod rows;
mod rule;
mod solve;
mod table;

use serde::Serialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fields::Fields;
use crate::problem::{Problem, Result};

/// Answers the question `name` about the page's `fields`, as `{"answer": ...}` or `{"problem": ...}`.
#[wasm_bindgen]
pub fn ask(name: &str, fields: &str) -> String {
    match answer(name, fields) {
        Ok(answer) => json!({ "answer": answer }),
        Err(problem) => json!({ "problem": problem }),
    }
    .to_string()
}

fn answer(name: &str, fields: &str) -> Result<Value> {
    let fields = &Fields(serde_json::from_str(fields).map_err(Problem::unexpected)?);
    match name {
        "respell" => to_json(fields.respelt()),
        "read" => to_json(position::reading(fields)?),
        "position" => to_json(position::position(fields)?),
        "solve" => to_json(solve::sentences(fields)?),
        "explain" => to_json(solve::reason(fields)?),
        "table" => to_json(table::view(fields)?),
        "svg" => to_json(table::svg(fields)?),
        "csv" => to_json(table::csv(fields)?),
        "prove" => to_json(rule::prove(fields)?),
        "quotient" => to_json(rule::quotient(fields)?),
        "period" => to_json(rule::period(fields)?),
        "export" => to_json(rule::export(fields)?),
        "play" => to_json(play::board(fields)?),
        "hint" => to_json(play::hint(fields)?),
        "why" => to_json(play::why(fields)?),
        "move" => to_json(play::chosen(fields)?),
        _ => Err(Problem::unexpected(name)),
    }
}

fn to_json(answer: impl Serialize) -> Result<Value> {
    serde_json::to_value(answer).map_err(Problem::unexpected)
}
