//! A list of numbers in few words: `0, 2 or 5 to 9`, `0 to 96 in steps of 3`.

use laststone_base::units::{either, run_in_words};

/// The most runs and progressions that a readable list has.
pub const PHRASES: usize = 20;
/// The most progressions that are looked for side by side, and the least terms of each.
const INTERLEAVED: usize = 8;
const TERMS: usize = 4;

/// Ascending `numbers`, unless they take too many words.
pub fn numbers_in_words(numbers: &[u64]) -> Option<String> {
    let runs = numbers.chunk_by(|low, high| high - low == 1);
    if runs.clone().count() <= PHRASES {
        return Some(runs_in_words(runs.map(|run| (run[0], run[run.len() - 1]))));
    }
    let (mut phrases, mut rest) = (Vec::new(), numbers);
    while !rest.is_empty() && phrases.len() <= PHRASES {
        // `max_by_key` keeps the last of equals, which has the fewest progressions.
        let counts = (1..=INTERLEAVED).rev();
        let count = counts.max_by_key(|&count| progressions_len(rest, count) / count)?;
        let len = progressions_len(rest, count);
        let (pattern, later) = rest.split_at(len);
        phrases.extend((0..count).map(|at| {
            let (first, last) = (pattern[at], pattern[at + (len - 1 - at) / count * count]);
            match pattern.get(at + count).map(|next| next - first) {
                None => first.to_string(),
                Some(1) => format!("{first} to {last}"),
                Some(step) => format!("{first} to {last} in steps of {step}"),
            }
        }));
        rest = later;
    }
    (phrases.len() <= PHRASES).then(|| either(phrases))
}

pub fn runs_in_words(runs: impl IntoIterator<Item = (u64, u64)>) -> String {
    either(runs.into_iter().flat_map(|run| run_in_words(run, " to ")))
}

/// How many of the first `numbers` make `count` progressions of one step; 1 if too few do.
fn progressions_len(numbers: &[u64], count: usize) -> usize {
    let steps = || numbers.windows(count + 1).map(|it| it[count] - it[0]);
    let first = steps().next();
    let len = count + steps().take_while(|&step| Some(step) == first).count();
    if len >= TERMS * count { len } else { 1 }
}
