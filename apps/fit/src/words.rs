//! What the toy's screens call a game and its numbers.

use anyhow::{Result, bail};
use itertools::Itertools;
use laststone_demo::Display;
use laststone_rules::Game;

/// Four of the OLED's pages.
const MOST_LINES: usize = 12;

/// A letter for each number of a position. A game that has too many is refused.
pub(crate) fn letters(game: &Game) -> Result<Vec<String>> {
    let names = match game.multiplier() {
        Some(_) => vec!["n".into(), "m".into()],
        None => Vec::from_iter(game.names().iter().map(ToString::to_string)),
    };
    let count = names.len();
    match count {
        _ if game.splits() => bail!("its moves can change the number of heaps"),
        0 => bail!("it has any number of heaps. Write it for up to three, as `a,b,c -> ...`"),
        4.. => bail!("it has {count} numbers, and a board shows three"),
        _ => {}
    }
    let initials = Vec::from_iter(names.iter().filter_map(|name| name.get(..1)));
    let letters = match initials.iter().unique().count() == count {
        true => &initials[..],
        false => &["a", "b", "c"][..count],
    };
    Ok(letters.iter().map(ToString::to_string).collect())
}

/// The rule, in lines that fit the OLED.
pub(crate) fn rule(game: &Game, is_misere: bool) -> String {
    let written = game.to_string();
    let rule = match (game.multiplier(), game.rules()) {
        (Some(k), _) => format!("Take up to m stones. Then m is {k} times your take"),
        _ if written.contains("->") => written,
        (_, Some(sentence)) => sentence.trim_end_matches('.').into(),
        (_, None) => format!("Take any of {written}"),
    };
    // The fonts have only ASCII.
    let rule = rule.replace(|letter: char| !letter.is_ascii(), "?");
    let mut lines = Vec::new();
    let mut rest = rule.trim();
    while rest.len() > Display::RULE_WIDTH {
        let after = |marks: &[char]| rest[..Display::RULE_WIDTH].rfind(marks).map(|at| at + 1);
        let end = after(&[';']).or(after(&[' '])).or(after(&[',']));
        let (line, after) = rest.split_at(end.unwrap_or(Display::RULE_WIDTH));
        lines.push(line.trim_end());
        rest = after.trim_start();
    }
    lines.push(rest);
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES - 1.., ["..."]);
    }
    lines.extend(is_misere.then_some("(the last move loses)"));
    lines.join("\n")
}
