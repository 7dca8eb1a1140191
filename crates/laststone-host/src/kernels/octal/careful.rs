//! One heap at a time, with no guess: for games, or stretches of them, where rare heaps keep coming.

use laststone::Split;

use super::rare::Rare;
use super::splits::Takes;

/// The splits that are marked for each value that there could be, before the rest are searched.
const MARKS_PER_VALUE: usize = 4;

/// The nim-value of the heap after the `smaller` ones, and the steps that it took. `seen` has a
/// cell for each value below some power of two that is above all of theirs.
///
/// Marking a split costs ten times as much as comparing it with one value. So only the first
/// splits and the rare ones are marked, and each value that they miss is searched for.
#[inline(always)]
pub(super) fn nimber(
    takes: &Takes,
    rare: Option<&Rare>,
    smaller: &[u16],
    seen: &mut [bool],
) -> (usize, u64) {
    let (heap, marked) = (
        smaller.len(),
        seen.len() * MARKS_PER_VALUE / takes.splitting.len().max(1) + 1,
    );
    seen.fill(false);
    let below_bound = seen.len() - 1;
    let mut mark = |value: u16| seen[usize::from(value) & below_bound] = true;
    let mut steps = 20 + takes.single.len();

    let everything = Split {
        take: heap as u64,
        leaves: [0, 0],
    };
    if takes.game.allows(heap as u64, everything) {
        mark(0);
    }
    for take in takes.single.iter().filter(|&&take| take < heap) {
        mark(smaller[heap - take]);
    }
    let rare_heaps = rare.map_or(&[][..], |rare| &rare.heaps);
    let unmarked_rare = &rare_heaps[rare_heaps.partition_point(|&part| part < marked)..];
    for splits in takes.splits(smaller) {
        let (first, others) = splits.parts(1, marked);
        for (first, other) in first.iter().zip(others.iter().rev()) {
            mark(first ^ other);
        }
        for &part in unmarked_rare {
            splits.value(part).map(&mut mark);
        }
        steps += first.len() / 3 + unmarked_rare.len();
    }

    'values: for value in (0..seen.len()).filter(|&value| !seen[value]) {
        if !rare.is_some_and(|rare| rare.mask.is_common(heap, value as u16)) {
            for splits in takes.splits(smaller) {
                let found = splits.find(value as u16, marked, usize::MAX);
                steps += 20 + found.unwrap_or(splits.end).saturating_sub(marked) / 32;
                if found.is_some() {
                    continue 'values;
                }
            }
        }
        return (value, steps as u64);
    }
    (seen.len(), steps as u64)
}
