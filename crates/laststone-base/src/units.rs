//! Large numbers and lists, written for people.

use std::fmt;

/// A count with its thousands marked: `1,000,000`.
pub struct Grouped(pub u64);

impl fmt::Display for Grouped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 1000, self.0 % 1000) {
            (0, units) => write!(f, "{units}"),
            (thousands, units) => write!(f, "{},{units:03}", Self(thousands)),
        }
    }
}

/// A size in decimal units: `12.5 MB`.
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 7] = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];
        let power = self.0.max(1).ilog10() / 3;
        let hundredths = (u128::from(self.0) * 100).div_ceil(1000u128.pow(power));
        write!(f, "{} {}", hundredths as f64 / 100.0, UNITS[power as usize])
    }
}

/// `a`, `a or b`, `a, b or c`.
pub fn either(items: impl IntoIterator<Item = impl ToString>) -> String {
    list_in_words(items, "or")
}

/// The items with commas between them, but `conjunction` before the last.
fn list_in_words(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Each number of a short run, or else its two ends with `dash` between them: `701 to 1000`.
pub fn run_in_words((first, last): (u64, u64), dash: &str) -> Vec<String> {
    match last - first {
        ..3 => (first..=last).map(|number| number.to_string()).collect(),
        _ => vec![format!("{first}{dash}{last}")],
    }
}

/// `nothing`, `a`, `a and b`, `a, b and c`.
pub fn all_of(items: impl IntoIterator<Item = impl ToString>) -> String {
    match list_in_words(items, "and") {
        list if list.is_empty() => "nothing".into(),
        list => list,
    }
}

/// The lines of some paragraphs.
pub fn as_lines(paragraphs: impl IntoIterator<Item = String>) -> Vec<String> {
    let text = Vec::from_iter(paragraphs).join("\n");
    text.lines().map(String::from).collect()
}
