//! A proof of a period from half the heaps that Guy and Smith's needs.
//!
//! In a run, each value is decided by the few values before it: those that its moves to common
//! values and its witnesses reach. So once such a window comes again, all that followed it does too.

use laststone::Period;
use memchr::memmem::Finder;

/// Some consecutive values, to be looked for among others.
pub(super) struct Window<'a>(Finder<'a>);

impl<'a> Window<'a> {
    pub fn new(values: &'a [u16]) -> Self {
        Self(Finder::new(bytemuck::cast_slice::<_, u8>(values)))
    }

    /// Where it first starts in `values`, at `from` or later.
    pub fn find(&self, values: &[u16], from: usize) -> Option<usize> {
        let (bytes, mut at) = (bytemuck::cast_slice::<_, u8>(values), 2 * from);
        loop {
            at += self.0.find(bytes.get(at..)?)?;
            if at.is_multiple_of(2) {
                return Some(at / 2);
            }
            at += 1;
        }
    }
}

/// The minimal period, if the last `window` values have come before. Each heap from `from` on must
/// be common, and decided by the `window` values before it.
pub(super) fn period(values: &[u16], from: usize, window: usize) -> Option<Period> {
    let wanted = Window::new(values.get(values.len().checked_sub(window)?..)?);
    let find = |heap| wanted.find(values, heap);
    // The window ends after heap `from`, so that it tells which values are common next.
    let first = find((from + 1).saturating_sub(window))?;
    let length = find(first + 1)? - first;
    let mut pairs = values[..first].iter().zip(&values[length..]);
    let last_exception = pairs.rposition(|(value, later)| value != later);
    let preperiod = last_exception.map_or(0, |heap| heap as u64 + 1);
    Period::new(preperiod, length as u64).ok()
}
