//! A position of several independent parts: how they add up, and all of them as one game.

use laststone_host::{Game, Sum};
use laststone_rules::MAX_NUMBERS;
use laststone_rules::expression::Expr;

use crate::play::positions;
use crate::words::name;

const UNKNOWNS: [&str; 4] = ["t", "u", "v", "w"];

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
        let written =
            (game.written()).filter(|it| it.names.len() == heaps.len() && !game.splits())?;
        let own = [names.get(heaps.clone())?, &UNKNOWNS.map(String::from)].concat();
        let text = |expr: &Expr| expr.text(&own);
        let closed = |expr: &Expr| format!("({})", text(expr));
        regions.extend(written.region.iter().map(closed));
        for rule in &written.moves {
            let mut left = names.clone();
            left.splice(heaps.clone(), rule.parts.first()?.numbers.iter().map(text));
            // Each unknown gets its range in full, since one that is left out would reach the
            // largest number of all the parts.
            let ranges = UNKNOWNS.iter().zip(&rule.unknowns);
            let ranges = ranges
                .map(|(x, it)| format!(" for {x} in {}..{}", closed(&it.low), closed(&it.high)));
            let tests = clause("if", rule.stated().iter().map(closed).collect());
            moves.push(left.join(",") + &String::from_iter(ranges) + &tests);
        }
    }
    let (names, region, moves) = (names.join(","), clause("where", regions), moves.join("; "));
    format!("{names}{region} -> {moves}").parse().ok()
}

/// The `word` and all the `tests`, if there are any.
fn clause(word: &str, tests: Vec<String>) -> String {
    match tests.is_empty() {
        true => String::new(),
        false => format!(" {word} {}", tests.join(" && ")),
    }
}
