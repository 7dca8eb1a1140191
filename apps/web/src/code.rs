//! A move as a link spells it. Links are kept, so docs/web.md describes these forms.

use laststone_host::{Ply, Shape, Sum};

use crate::problem::{Problem, Result};

/// The most heaps that a move may leave, since each is drawn and is in the link.
const LEFT: usize = 200;

pub fn of(sum: &Sum, ply: Ply) -> Result<String> {
    let (heap, take) = (ply.index + 1, ply.take);
    Ok(match ply.shape {
        Shape::Take => format!("{heap}-{take}"),
        Shape::Split(smaller) => format!("{heap}-{take}-{smaller}"),
        Shape::Both => format!("{heap}-{take}-both"),
        Shape::Down => format!("{heap}-{take}-down"),
        _ => match sum.leaves(ply).filter(|left| left.len() <= LEFT) {
            Some(left) => format!("{heap}-to-{}", itertools::join(left, ".")),
            None => {
                let cause = format!("a move here leaves over {LEFT} heaps, too many to play with");
                return Err(Problem::new(cause));
            }
        },
    })
}

/// The move, which may yet be against the rules, and how many pins stay left of those it takes.
pub fn read(sum: &Sum, code: &str) -> Option<(Ply, u64)> {
    let (heap, rest) = code.split_once('-')?;
    let index = heap.parse::<usize>().ok()?.checked_sub(1)?;
    let (take, end) = rest.split_once('-').unwrap_or((rest, ""));
    if take == "to" {
        let left = end.split_terminator('.').map(|number| number.parse().ok());
        let ply = sum.move_to(index, &left.collect::<Option<Vec<_>>>()?);
        return Some((ply.ok()?, 0));
    }
    let take = take.parse().ok()?;
    let rest = sum.heaps().get(index)?.to_u64()?.checked_sub(take)?;
    let kept = match end {
        "both" => return Some((Ply::new(index, take, Shape::Both), 0)),
        "down" => return Some((Ply::new(index, take, Shape::Down), 0)),
        "" => rest,
        _ => end.trim_start_matches("at-").parse().ok()?,
    };
    let shape = match kept.min(rest.checked_sub(kept)?) {
        0 => Shape::Take,
        smaller => Shape::Split(smaller),
    };
    Some((Ply::new(index, take, shape), kept))
}
