//! How the game and its position were understood. None of this needs the engine.

use itertools::Itertools;
use laststone_host::Sum;
use laststone_report::play::{positions, takes};
use laststone_report::sums;
use serde::Serialize;

use crate::fields::Fields;
use crate::problem::Result;
use crate::rows::has_pins;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    rules: String,
    has_last_take: bool,
    has_pins: bool,
    /// Of a position's numbers.
    names: Vec<String>,
}

#[derive(Default, Serialize)]
pub struct Position {
    parts: Vec<String>,
    games: Vec<Named>,
    names: Vec<String>,
    rule: Vec<String>,
}

#[derive(Serialize)]
struct Named {
    field: String,
    title: String,
}

pub fn reading(fields: &Fields) -> Result<Reading> {
    let game = fields.game("game")?;
    let rules = match game.rules() {
        Some(rules) => rules,
        None => format!(
            "A move may {}.",
            takes(&Sum::new(game.clone(), [u64::MAX])?, 0)?
        )
        .replace("....", "and so on."),
    };
    Ok(Reading {
        rules,
        has_last_take: game.multiplier().is_some(),
        has_pins: has_pins(&game),
        names: game.names().into_iter().map(String::from).collect(),
    })
}

/// A table and a rule need no heaps.
pub fn position(fields: &Fields) -> Result<Position> {
    if fields.text("heaps").is_none() {
        return Ok(Position::default());
    }
    let sum = fields.sum()?;
    let parts = positions(&sum).map(|(_, heaps)| match heaps.len() {
        1 => format!("Heap {}", heaps.end),
        _ => format!("Heaps {} to {}", heaps.start + 1, heaps.end),
    });
    let games = sum.games().zip(fields.parts());
    let games = games.unique_by(|((game, _), _)| game.to_string());
    let joint = sums::joint(&sum);
    let named = joint.as_ref().or(sum.games().map(|(game, _)| game).next());
    Ok(Position {
        parts: parts.collect(),
        games: Vec::from_iter(games.map(|((game, _), [field, _])| Named {
            field,
            title: sums::one_of(game),
        })),
        names: Vec::from_iter(
            named
                .into_iter()
                .flat_map(|game| game.names())
                .map(String::from),
        ),
        rule: vec![sums::rule(fields.is("misere", "1")).into()],
    })
}
