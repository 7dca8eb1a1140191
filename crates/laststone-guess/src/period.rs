//! The period of a proved machine of one heap. That it has one is a sentence that automata decide.

use laststone::Period;
use laststone_base::{Error, Result};
use laststone_check::{Automaton, Logic, Track};
use laststone_rules::expression::{Binary, Expr};

use crate::Read;

/// The minimal period, or `None` if there is none.
pub fn period(logic: Logic, machine: &Automaton) -> Result<Option<Period>> {
    let (heap, length, start): (Track, Track, Track) = (0, 1, 2);
    let [n, p, s] = [heap, length, start].map(Expr::Variable);
    let at_least = |a: &Expr, b| logic.truth(&Expr::binary(Binary::AtLeast, a.clone(), b));

    let mut later = Vec::from_iter(machine.tracks().iter().copied().map(Expr::Variable));
    later[0] = Expr::binary(Binary::Add, n.clone(), p.clone());
    let later = logic.holds_of(machine, &Vec::from_iter(&later))?;
    let changes = logic.and(&logic.differences(machine, &later)?, &at_least(&n, s)?)?;
    let broken = logic.exists(&[heap], &changes)?;
    let repeats = logic.and_not(&at_least(&p, Expr::Number(1))?, &broken)?;

    let least = |track, set: &Automaton| logic.least(track, set);
    let shortest = least(length, &logic.exists(&[start], &repeats)?)?;
    let first = least(start, &logic.and(&repeats, &shortest)?)?;
    let Some(numbers) = logic.over(vec![start, length], &first)?.completion(&[]) else {
        return Ok(None);
    };
    let word = |at: usize| u64::try_from(&numbers[at]).map_err(|_| Error::PERIOD_TOO_LONG);
    Ok(Some(Period::new(word(0)?, word(1)?)?))
}
