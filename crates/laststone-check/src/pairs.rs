//! Whether a machine accepts the losses of Wythoff's game, or of one of its kin.

use laststone_base::{Error, Result};
use laststone_rules::expression::Expr;

use crate::{Automaton, Logic};

/// Whether `set` has just the pairs (x, x + `gap` * k) for k = 0, 1, 2, ..., in either order, where
/// each x is the least number in no earlier pair. That is so if each k has one pair, x rises with k,
/// and each number has one partner: the least unused number is then in this pair or a later one, so
/// it is at least this x, which is unused too.
pub fn is_wythoff(logic: Logic, set: &Automaton, gap: u8) -> Result<bool> {
    let read = |text: &str| {
        let text = text.replace("gap", &gap.to_string());
        Expr::parse(&text, &["x", "y", "k"]).map_err(Error::from)
    };
    let has = |a, b| logic.holds_of(set, &[&read(a)?, &read(b)?]);
    let never = |a: &Automaton, b: &Automaton, test| {
        let both = logic.and(&logic.and(a, &logic.truth(&read(test)?)?)?, b)?;
        Ok::<_, Error>(both.is_empty())
    };
    let always = |track, set| Ok::<_, Error>(logic.not(&logic.exists(&[track], set)?)?.is_empty());
    let (partners, pairs) = (has("x", "y")?, has("x", "x + gap * k")?);
    Ok(logic.differences(&partners, &has("y", "x")?)?.is_empty()
        && always(1, &partners)?
        && never(&partners, &has("x", "k")?, "y < k")?
        && never(&partners, &partners, "(y - x) % gap != 0")?
        && always(0, &pairs)?
        && never(&pairs, &has("y", "y + gap * k")?, "x < y")?
        && never(&pairs, &has("y", "y + gap * k + gap")?, "x >= y")?)
}
