//! A proof of a period from half the heaps that Guy and Smith's needs.
//!
//! In a run, each value is decided by the few values before it: those that its moves to common
//! values and its witnesses reach. So once such a window comes again, all that followed it does too.

use laststone::Period;
use memchr::memmem::Finder;

/// The minimal period, if the last `window` values have come before. Each heap from `from` on must
/// be common, and decided by the `window` values before it.
pub(super) fn period(values: &[u16], from: usize, window: usize) -> Option<Period> {
    let finder = Finder::new(bytemuck::cast_slice::<_, u8>(
        values.get(values.len().checked_sub(window)?..)?,
    ));
    let bytes = bytemuck::cast_slice::<_, u8>(values);
    let find = |heap: usize| {
        let mut at = 2 * heap;
        loop {
            at += finder.find(bytes.get(at..)?)?;
            if at.is_multiple_of(2) {
                return Some(at / 2);
            }
            at += 1;
        }
    };
    // The window ends after heap `from`, so that it tells which values are common next.
    let first = find((from + 1).saturating_sub(window))?;
    let length = find(first + 1)? - first;
    let mut pairs = values[..first].iter().zip(&values[length..]);
    let last_exception = pairs.rposition(|(value, later)| value != later);
    Period::new(
        last_exception.map_or(0, |heap| heap as u64 + 1),
        length as u64,
    )
    .ok()
}
