//! Looks for groups of a position's numbers that are played independently.

use std::sync::Arc;

use laststone_base::{Meter, Result};
use laststone_check::{Checker, Logic, NO_SUM, Proof};
use laststone_rules::Written;

use crate::Read;

/// The proof that the game is the nim-sum of two or more games, each of which `of_heap` proves.
pub fn prove(
    checker: &Checker,
    meter: &Meter,
    of_heap: impl FnMut(&Arc<Written>) -> Result<Proof>,
) -> Result<Proof> {
    let (moves, system) = (checker.moves(), checker.system());
    let (logic, all) = (Logic { system, meter }, 0..moves.width());
    let changed = (0..moves.legal().len()).map(|rule| checker.changed(rule));
    let mut used: Vec<_> = changed.collect::<Option<_>>().ok_or(NO_SUM)?;
    groups(&used)?;

    let first = moves.inside().shortest().ok_or(NO_SUM)?;
    let first = first.iter().map(i64::try_from);
    let first = first.collect::<Result<Vec<_>, _>>().or(Err(NO_SUM))?;
    for (rule, used) in used.iter_mut().enumerate() {
        if checker.reads_only(logic, rule, used, &first)? {
            continue;
        }
        for place in all.clone() {
            let rest = Vec::from_iter(all.clone().filter(|&other| other != place));
            if !used.contains(&place) && !checker.reads_only(logic, rule, &rest, &first)? {
                used.push(place);
            }
        }
    }
    checker.sum(logic, &groups(&used)?, &first, of_heap)
}

/// The smallest groups such that each of the `sets` is within one, if there are several.
fn groups(sets: &[Vec<usize>]) -> Result<Vec<Vec<usize>>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for set in sets.iter().filter(|set| !set.is_empty()) {
        let met = groups.extract_if(.., |group| group.iter().any(|place| set.contains(place)));
        let mut joined = Vec::from_iter(met.flatten().chain(set.iter().copied()));
        joined.sort_unstable();
        joined.dedup();
        groups.push(joined);
    }
    groups.sort();
    (groups.len() > 1).then_some(groups).ok_or(NO_SUM)
}
