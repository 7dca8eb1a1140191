//! The rules and the heaps, as the player sees them.

use std::io::{self, Write};

use itertools::Itertools;
use laststone_host::Sum;
use laststone_report::play::{Round, how_to_move, positions, results, stones, takes};

use crate::failure::Result;

/// The most stones that are drawn.
const DRAWN: u64 = 50;

pub fn write_rules(out: &mut impl Write, round: &Round) -> io::Result<()> {
    let (rules, how) = (round.rules().join("\n"), how_to_move(round.sum()));
    writeln!(
        out,
        "{rules}\n{how} You can also type hint, why, undo, help or quit."
    )
}

pub fn write_heaps(out: &mut impl Write, sum: &Sum) -> Result<()> {
    writeln!(out)?;
    for (game, heaps) in positions(sum) {
        // A written position has one line, and any other has a line for each heap.
        let width = if game.is_written() { heaps.len() } else { 1 };
        for index in heaps.step_by(width) {
            if sum.heaps().len() > width {
                write!(out, "Heap {}: ", index + 1)?;
            }
            if game.is_written() {
                let named = game.names().into_iter().zip(&sum.heaps()[index..]);
                let named = named.map(|(name, it)| format!("{name} = {it}")).join(", ");
                writeln!(out, "{named}: {}", results(sum, index)?)?;
                continue;
            }
            let stones = stones(sum, index);
            write!(out, "{stones} stone{}", if stones == 1 { "" } else { "s" })?;
            if sum.games().count() > 1 {
                write!(out, " of {}", game.brief())?;
            }
            if game.names().len() == 1 && !game.splits() {
                write!(out, " ({})", takes(sum, index)?)?;
            }
            if (1..=DRAWN).contains(&stones) {
                let five = |drawn: u64| "o".repeat((stones - drawn).min(5) as usize);
                write!(out, "\n  {}", (0..stones).step_by(5).map(five).join(" "))?;
            }
            writeln!(out)?;
        }
    }
    Ok(())
}
