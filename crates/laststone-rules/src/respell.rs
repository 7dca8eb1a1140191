//! Spells what the page's links of format 1 hold so that it keeps its meaning, where it would now
//! be refused as ambiguous.

use laststone_base::notation::fields::{self, Commas};
use laststone_base::notation::text::fold;
use laststone_base::notation::{Result, number};

use crate::Game;
use crate::expression::tokens::{is_number, rounded_down, tokens};

/// A game, a condition, a claim or a number.
pub fn text(old: &str) -> String {
    if old.parse::<Game>().is_ok() {
        return old.into();
    }
    let new = unsigned_exponents(old);
    match new.parse::<Game>() {
        Ok(_) => new,
        Err(_) => rounded_down(&new),
    }
}

/// The heaps of a position, in which `5+5` was one heap of 10.
pub fn heaps(old: &str) -> String {
    let (new, mut heaps) = (unsigned_exponents(old), Vec::new());
    let added: Result<()> = fields::split(&new, Commas::MayGroup, |heap| {
        heaps.push(match number::check_addition(heap) {
            Ok(()) => heap.into(),
            Err(_) => number::whole(heap)?.to_string(),
        });
        Ok(())
    });
    match added.is_ok() && new.contains('+') {
        true => heaps.join(" "),
        false => new,
    }
}

/// With `1.5E3` for `1.5E+3`, which is taken to be exact.
fn unsigned_exponents(text: &str) -> String {
    let mut text = fold(text).into_owned();
    for (at, token) in tokens(&text.clone()).into_iter().rev() {
        let end = at + token.len();
        if is_number(token) && token.ends_with(['e', 'E']) && text[end..].starts_with('+') {
            text.remove(end);
        }
    }
    text
}
