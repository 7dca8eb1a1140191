//! A solved position as an answer to a person.

use std::io::{self, Write};

use laststone::Outcome;
use laststone_host::{Heap, Run, Sum, either};

use super::record::Solved;
use crate::args::Setup;
use crate::output::{BAD, GOOD, STRONG, capitalized, joined};

/// The most heaps that are named for a game, and the most winning moves besides the first.
const HEAPS: usize = 20;
const OTHERS: usize = 8;

pub(super) fn write(out: &mut impl Write, setup: &Setup, solved: &Solved) -> io::Result<()> {
    let Solved { sum, solution, .. } = solved;
    let parts = sum
        .games()
        .map(|(game, heaps)| format!("{} with {}", game.brief(), stones(&sum.heaps()[heaps])));
    write!(out, "{}", joined(parts, ", plus "))?;
    if let Some(take) = setup.last_take {
        write!(out, ", after a take of {take}")?;
    }
    if setup.misere {
        write!(out, ", misère")?;
    }
    match solution.outcome {
        Outcome::Win => write!(out, ": the player to move {GOOD}wins{GOOD:#}.")?,
        Outcome::Loss => write!(out, ": the player to move {BAD}loses{BAD:#}.")?,
    }
    match (solution.nimber, solved.nimber) {
        (Some(nimber), _) => writeln!(out, " The nim-sum is {nimber}.")?,
        (_, Some(nimber)) => writeln!(out, " The nim-value is {nimber}.")?,
        _ => writeln!(out)?,
    }

    match (solution.outcome, solution.best) {
        (Outcome::Loss, _) => writeln!(out, "No move holds out against perfect play.")?,
        (Outcome::Win, None) => writeln!(out, "They have no legal move.")?,
        (Outcome::Win, Some(best)) => {
            let best = capitalized(format_args!("{:#}", sum.describe(best)));
            writeln!(out, "{STRONG}{best}{STRONG:#}.")?;
            write_others(out, solved)?;
        }
    }
    if let Some(lines) = &solved.explanation {
        writeln!(out, "\n{}", lines.join("\n"))?;
    }
    out.flush()
}

fn stones(heaps: &[Heap]) -> String {
    let named = joined(heaps.iter().take(HEAPS).map(Heap::brief), ", ");
    match heaps {
        [heap] if *heap == 1.into() => "1 stone".into(),
        [_] => format!("{named} stones"),
        _ if heaps.len() > HEAPS => format!("{} heaps of {named}, ...", heaps.len()),
        _ => format!("heaps of {named}"),
    }
}

fn write_others(out: &mut impl Write, solved: &Solved) -> io::Result<()> {
    let Some((first, later)) = solved.moves.split_first() else {
        return Ok(());
    };
    let rest_of_first = first.plies().nth(1).map(|second| {
        let mut run = *first;
        run.first = second;
        run
    });
    let others = Vec::from_iter(rest_of_first.into_iter().chain(later.iter().copied()));
    let named = &others[..others.len().min(OTHERS)];
    let more = match others.len() > OTHERS || solved.solution.is_cut {
        true => ", and there are more, which --format json lists",
        false => "",
    };
    match named {
        [] => Ok(()),
        _ if solved.sum.has_leaves() => {
            let moves = named
                .iter()
                .map(|&run| format!("\n  {:#}", solved.sum.describe(run)));
            writeln!(out, "These also win{more}:{}", joined(moves, ""))
        }
        _ => {
            let takes = named.iter().map(|&run| take(solved.sum, run));
            writeln!(out, "Taking {} also wins{more}.", either(takes))
        }
    }
}

fn take(sum: &Sum, run: Run) -> String {
    sum.describe(run).to_string().replacen("take ", "", 1)
}
