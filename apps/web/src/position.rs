//! How the game and its position were understood, and who wins it.

use itertools::Itertools;
use laststone_host::{Sequence, Sum};
use laststone_report::play::{positions, takes};
use laststone_report::solve::Solver;
use laststone_report::sums;
use serde_json::{Value, json};

use crate::fields::Fields;
use crate::kept;
use crate::problem::Result;
use crate::rows::has_pins;

pub fn reading(fields: &Fields) -> Result<Value> {
    let game = fields.game("game")?;
    let rules = match game.rules() {
        Some(rules) => rules,
        None => {
            let takes = takes(&Sum::new(game.clone(), [u64::MAX])?, 0)?;
            format!("A move may {}.", takes.replace("...", "and so on"))
        }
    };
    Ok(json!({
        "rules": rules,
        "hasLastTake": game.multiplier().is_some(),
        "hasPins": has_pins(&game),
        "names": game.names(),
    }))
}

/// A table and a rule need no heaps.
pub fn position(fields: &Fields) -> Result<Value> {
    let sum = fields.text("heaps").map(|_| fields.sum()).transpose()?;
    let rule = Vec::from_iter(sum.iter().map(|_| sums::rule(fields.is("misere", "1"))));
    let (joint, sum) = (sum.as_ref().and_then(sums::joint), sum.unwrap_or_default());
    let parts = positions(&sum).map(|(_, heaps)| match heaps.len() {
        1 => format!("Heap {}", heaps.end),
        _ => format!("Heaps {} to {}", heaps.start + 1, heaps.end),
    });
    let games = || sum.games().map(|(game, _)| game);
    let named = games().zip(fields.parts()).unique_by(|it| it.0.to_string());
    let named =
        named.map(|(game, [field, _])| json!({ "field": field, "title": sums::one_of(game) }));
    Ok(json!({
        "parts": Value::from_iter(parts),
        "games": Value::from_iter(named),
        "names": joint.as_ref().or(games().next()).map_or(Vec::new(), |game| game.names()),
        "rule": rule,
    }))
}

/// Who wins and with which moves, or else the reason.
pub fn solve(fields: &Fields, explains: bool) -> Result<Value> {
    let (setup, sum) = (fields.setup()?, fields.sum()?);
    let mut solver = Solver::new(kept::engine(fields)?, Sequence::Outcomes);
    (solver.explains, solver.lists_moves) = (explains, !explains);
    let mut solved = solver.solve(&sum)?;
    // The reason tells of it, once it has said what that is.
    (solved.solution.nimber, solved.nimber) = (None, None);
    let answer = match solved.explanation {
        Some(reason) => reason.into(),
        None => json!(solved.sentences(&setup, ", and there are more")),
    };
    kept::keep(fields, solver.engine.into_inner());
    Ok(answer)
}
