//! The warning for numbers that a spreadsheet may have rounded.

use std::sync::Once;

use crate::output;

/// Warns, once in a run, if `text` has a number such as `1.23E+05`.
#[inline]
pub fn warn_of_rounding(text: &str) {
    static WARNED: Once = Once::new();
    let follows_digit = |(at, _)| text[..at].ends_with(|c: char| c.is_ascii_digit());
    if text.contains('E') && text.match_indices("E+").any(follows_digit) {
        WARNED.call_once(|| {
            output::warn(
                "a spreadsheet rounds when it writes a number as 1.23E+05; it was read exactly as written",
            );
        });
    }
}
