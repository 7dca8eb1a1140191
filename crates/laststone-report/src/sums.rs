//! A position of several independent parts: how they add up, and all of them as one game.

use laststone_host::{Game, Sum};
use laststone_rules::expression::Expr;
use laststone_rules::{MAX_NUMBERS, Move};

use crate::play::positions;
use crate::words::{joined, name};

/// The Sprague-Grundy theorem.
pub fn rule(misere: bool) -> &'static str {
    match misere {
        false => "Several heaps lose exactly when the nim-sum of their nim-values is 0.",
        true => "In misère play, the outcomes of single heaps do not decide those of several.",
    }
}

/// As in "one heap of nim".
pub fn one_of(game: &Game) -> String {
    match game.names().len() {
        1 => format!("one heap of {}", name(game)),
        _ => format!("one position of {}", name(game)),
    }
}

/// The game whose one position is all of `sum`, with a name for each heap: `a`, `b`, `c`, or `a1`,
/// `b1`, `a2`, `b2` where the parts have names of their own. A game that splits has none.
pub fn joint(sum: &Sum) -> Option<Game> {
    let parts = Vec::from_iter(positions(sum).take(MAX_NUMBERS + 1));
    let letters = ["a", "b", "c", "d", "e", "f", "h", "i"];
    let mut names = Vec::new();
    for (number, (game, _)) in (1..).zip(&parts) {
        match parts.iter().all(|(game, _)| game.names() == ["n"]) {
            true => names.push(letters.get(number - 1)?.to_string()),
            false => names.extend(game.names().iter().map(|name| format!("{name}{number}"))),
        }
    }
    let (mut regions, mut moves) = (Vec::new(), Vec::new());
    for (game, heaps) in parts {
        let written = game
            .written()
            .filter(|own| own.names.len() == heaps.len() && !game.splits())?;
        let own = names.get(heaps.clone())?;
        regions.extend(
            written
                .region
                .iter()
                .map(|region| format!("({})", region.text(own))),
        );
        for rule in &written.moves {
            moves.push(among(
                rule,
                &names[..heaps.start],
                own,
                &names[heaps.end..],
            )?);
        }
    }
    let region = match regions.is_empty() {
        true => String::new(),
        false => format!(" where {}", regions.join(" && ")),
    };
    let (names, moves) = (names.join(","), moves.join("; "));
    format!("{names}{region} -> {moves}").parse().ok()
}

/// A move in the numbers `own`, which leaves the others as they are. Each unknown gets its range
/// in full, since one that is left out would reach the largest number of all the parts.
fn among(rule: &Move, before: &[String], own: &[String], after: &[String]) -> Option<String> {
    let unknowns = ["t", "u", "v", "w"].map(String::from);
    let names = [own, &unknowns].concat();
    let text = |expr: &Expr| expr.text(&names);
    let left = Vec::from_iter(rule.parts.first()?.numbers.iter().map(text));
    let mut written = [before, &left, after].concat().join(",");
    for (name, unknown) in unknowns.iter().zip(&rule.unknowns) {
        written += &format!(
            " for {name} in ({})..({})",
            text(&unknown.low),
            text(&unknown.high)
        );
    }
    if !rule.stated().is_empty() {
        let tests = rule.stated().iter().map(|test| format!("({})", text(test)));
        written += &format!(" if {}", joined(tests, " && "));
    }
    Some(written)
}
