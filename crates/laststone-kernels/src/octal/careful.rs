//! One heap at a time, with no guess: for games, or stretches of them, where rare heaps keep coming.

use super::rare::Rare;
use super::splits::TakesByKind;

/// The splits that are marked for each value that there could be, before the rest are searched.
/// With a mask, only the rare values are searched for, and they are easier to find.
const MARKS_PER_VALUE: usize = 12;
const MARKS_WITH_MASK: usize = 2;

/// The splits whose values are worked out together.
const BATCH: usize = 64;

/// A mark for every value, so that setting one needs no test of its index.
pub(super) type Seen = [u8; 1 << u16::BITS];

/// The nim-value of the heap after the `smaller` ones, and the steps that it took. `bound` is a
/// power of two above all their values.
///
/// Marking a split costs ten times as much as comparing it with one value. So only the first
/// splits and the rare ones are marked, and each value that they miss is searched for.
#[inline(always)]
pub(super) fn nimber(
    takes: &TakesByKind,
    rare: Option<&Rare>,
    smaller: &[u16],
    bound: usize,
    seen: &mut Seen,
) -> (usize, u64) {
    let heap = smaller.len();
    let marks = bound * rare.map_or(MARKS_PER_VALUE, |_| MARKS_WITH_MASK);
    let marked = marks.div_ceil(takes.splitting.len().max(1));
    let marked = marked.next_multiple_of(BATCH) + 1;
    seen[..bound].fill(0);
    let mut mark = |value: u16| seen[usize::from(value)] = 1;
    let mut steps = 30 + takes.single.len();

    if takes.allows(heap, [0, 0]) {
        mark(0);
    }
    for take in takes.single.iter().filter(|&&take| take < heap) {
        mark(smaller[heap - take]);
    }
    let rare_heaps = rare.map_or(&[][..], |rare| &rare.heaps);
    let unmarked_rare = &rare_heaps[rare_heaps.partition_point(|&(part, _)| part < marked)..];
    for splits in takes.splits(smaller) {
        let (mut part, end) = (1, marked.min(splits.end));
        while part + BATCH <= end {
            part += BATCH;
            let batch = splits.below::<BATCH>(part);
            std::hint::black_box(&batch).iter().for_each(|&it| mark(it));
        }
        (part..end).for_each(|part| mark(splits.value(part)));
        for &(part, value) in unmarked_rare {
            if let Some(other) = splits.beside(part) {
                mark(value ^ other);
            }
        }
        steps += (end + 2 * unmarked_rare.len()) / 5;
    }

    'values: for value in memchr::memchr_iter(0, &seen[..bound]) {
        if !rare.is_some_and(|rare| rare.mask.is_common(heap, value as u16)) {
            for splits in takes.splits(smaller) {
                let found = splits.find(value as u16, marked..heap).map(|it| it.end);
                steps += 20 + found.unwrap_or(splits.end).saturating_sub(marked) / 32;
                if found.is_some() {
                    continue 'values;
                }
            }
        }
        return (value, steps as u64);
    }
    (bound, steps as u64)
}
