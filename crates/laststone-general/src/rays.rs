//! A *ray* is a move that goes any distance in one direction, as each of Wythoff's does. It reaches
//! all that its line has held so far, so no value comes twice on a line.
//!
//! If all moves are rays, each line needs only a bit for "it has a loss", and a word serves 64
//! lines. A line's cells are a fixed distance apart, so a ring holds all the lines in progress.

use itertools::Itertools;
use laststone_base::memory::Buffer;
use laststone_base::{Of, Resources, Result};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Move, Pile, Written};

use crate::grid::{FIRST, Grid};
use crate::reached::ones;

/// What one step of `rule` takes from each number, if it is a ray.
pub fn step(rule: &Move) -> Option<Vec<Expr>> {
    let ([part], [unknown]) = (&rule.parts[..], &rule.unknowns[..]) else {
        return None;
    };
    let is_kept = |place: usize| part.numbers.get(place) == Some(&Expr::Variable(place));
    let is_steady = |expr: &Expr| (0..=rule.width()).all(|at| is_kept(at) || !expr.uses(at));
    let take = Expr::Variable(rule.width());
    let taken = |(place, number): (usize, &Expr)| match number.as_binary() {
        Some((Binary::Subtract, from, taken)) if *from == Expr::Variable(place) => {
            let step = match taken.as_binary() {
                Some((Binary::Multiply, a, step)) if *a == take => step,
                Some((Binary::Multiply, step, b)) if *b == take => step,
                _ => return (*taken == take).then_some(Expr::Number(1)),
            };
            (is_steady(step) && step.floor(&rule.floors) >= Some(0)).then(|| step.clone())
        }
        _ => is_kept(place).then_some(Expr::Number(0)),
    };
    let is_ray = unknown.is_implied && part.count.is_none() && rule.stated().iter().all(is_steady);
    is_ray.then(|| part.numbers.iter().enumerate().map(taken).collect())?
}

/// The steps of all the moves, if they are rays that are the same from every position.
pub fn steps(game: &Written) -> Option<Vec<Pile>> {
    let constant = |rule: &Move| {
        let step = step(rule).filter(|_| rule.stated().is_empty() && rule.width() > 1)?;
        let step = step.iter().map(|own| Some(own.constant()? as u64));
        let step: Option<Pile> = step.collect();
        step.filter(|step| step.iter().any(|&taken| taken > 0))
    };
    game.moves.iter().map(constant).collect()
}

/// The bytes and the steps of [`losses`].
pub fn cost(steps: &[Pile], grid: &Grid) -> (u64, u64) {
    let (len, rings) = (
        grid.end - FIRST,
        steps.iter().filter_map(|step| grid.cell(step)),
    );
    let bits = rings.fold(len, u64::saturating_add);
    (bits / 8, len / 32 * steps.len() as u64)
}

/// A bit for each cell, set for the losses. The grid starts at 0, and its rows fill whole words.
pub fn losses(steps: &[Pile], grid: &Grid, of: Of, resources: &Resources) -> Result<Buffer<u64>> {
    let mut losses = resources.buffer(grid.end / 64, 0u64)?;
    let last = grid.bounds.len() - 1;
    let len = grid.bounds[last].count() as usize / 64;
    let ray = |step| Some((step, (grid.cell(step)? - FIRST) as usize));
    let rays = steps.iter().map(Pile::as_slice).filter_map(ray);
    let (along, across): (Vec<_>, Vec<_>) = rays.partition(|&(_, distance)| distance < 64 * len);
    let ring =
        |&(_, distance): &(_, usize)| resources.buffer((distance / 64 / len * len) as u64, 0u64);
    let mut rings: Vec<_> = across.iter().map(ring).try_collect()?;
    // For each ray along the rows, the last row in which each of its lines had a loss.
    let rows = |&(_, distance): &(_, usize)| resources.buffer(distance as u64, usize::MAX);
    let mut met: Vec<_> = along.iter().map(rows).try_collect()?;
    let has_one_a_row = along.iter().any(|&(_, distance)| distance == 1);
    let (task, mut wins) = (resources.task("solving", grid.end / 64), vec![0; len]);
    let mut pile = Pile::from_elem(0, last + 1);
    let rows = losses[FIRST as usize / 64..].chunks_mut(len);
    for (start, row) in (0..).step_by(len).zip(rows) {
        wins.fill(0);
        for ((step, _), ring) in across.iter().zip(&mut rings) {
            let at = start % ring.len();
            let (lines, goes_on) = (&mut ring[at..][..len], fits(&step[..last], &pile));
            shift(
                lines,
                if goes_on {
                    step[last] as usize
                } else {
                    64 * len
                },
            );
            add(&mut wins, lines);
        }
        for cell in ones(wins.iter().map(|word| !word)) {
            pile[last] = cell as u64;
            let is_won = met.iter().any(|met| met[cell % met.len()] == start);
            if !is_won && (of != Of::Misere || steps.iter().any(|step| fits(step, &pile))) {
                row[cell / 64] |= 1 << (cell % 64);
                for (&(_, distance), met) in along.iter().zip(&mut met) {
                    met[cell % distance] = start;
                }
                if has_one_a_row {
                    break;
                }
            }
        }
        for ring in &mut rings {
            let at = start % ring.len();
            add(&mut ring[at..], row);
        }
        let has_room = |&at: &usize| pile[at] < grid.bounds[at].high as u64;
        let place = (0..last).rfind(has_room).unwrap_or(0);
        pile[place] += 1;
        pile[place + 1..].fill(0);
        if start / len % 4096 == 4095 {
            task.advance(4096 * len as u64);
        }
    }
    Ok(losses)
}

#[inline]
fn add(words: &mut [u64], more: &[u64]) {
    std::iter::zip(words, more).for_each(|(word, more)| *word |= more);
}

#[inline]
fn fits(step: &[u64], pile: &[u64]) -> bool {
    step.iter().zip(pile).all(|(taken, number)| taken <= number)
}

/// Moves every bit up by `places`.
#[inline]
fn shift(words: &mut [u64], places: usize) {
    let (whole, part) = (places / 64, places as u32 % 64);
    if whole > 0 {
        words.copy_within(..words.len() - whole, whole);
        words[..whole].fill(0);
    }
    if part > 0 {
        words.iter_mut().fold(0, |carry, word| {
            std::mem::replace(word, *word << part | carry) >> (64 - part)
        });
    }
}
