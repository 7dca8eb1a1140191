//! The proof for a finite set: a window of heaps that comes back.

use laststone::Period;
use laststone_base::Result;
use laststone_base::primes::prime_factors;

use crate::Engine;
use crate::engine::reason::grid::{SHOWN, Subject};

/// The most heaps that are searched for a sign that no shorter period holds.
const SEARCHED: u64 = 100_000;

impl Engine {
    /// Why `period` holds, in a game where no move takes more than `t`.
    pub(super) fn by_window(&mut self, subject: Subject, period: Period, t: u64) -> Result<String> {
        let (start, length, noun) = (period.preperiod(), period.length(), subject.noun());
        let windows = [start, start + length].map(|first| first..first.saturating_add(t));
        let [first, second] = windows.clone().map(|window| match t {
            1 => format!("heap {}", window.start),
            _ => format!("heaps {} to {}", window.start, window.end - 1),
        });
        let [next, later] = [windows[0].end, windows[1].end];
        let source = if later <= SHOWN {
            self.first_heaps(subject, later - 1, &windows)? + "\nThe marks show"
        } else if t <= SHOWN / 2 {
            let [one, other] = windows.map(|window| self.grid(subject, window, &[]));
            format!("{}\n{}\nThose rows of the table show", one?, other?)
        } else {
            self.first_heaps(subject, later - 1, &[])? + "\nThe table goes on, and shows"
        };
        let (plural, before) = match t {
            1 => ("", "the one before it".into()),
            _ => ("s", format!("those of the {t} before it")),
        };
        Ok(format!(
            "{source} the {noun}{plural} of {first} again at {second}.\n\
             No move takes more than {t}, so a heap's {noun} follows from {before}.\n\
             So heap {later} has the {noun} of heap {next}, and by induction every heap from \
             {start} on\n\
             has the {noun} of the heap {length} above it."
        ))
    }

    /// Further lines on why no shorter period, and no earlier start, would do.
    pub(super) fn why_minimal(&mut self, subject: Subject, period: Period) -> Result<String> {
        let (start, length, mut text) = (period.preperiod(), period.length(), String::new());
        if length > 1 && length <= SEARCHED {
            let cycle = self.values(subject.game, start..start + length, subject.of.sequence())?;
            text += &format!("\nA shorter period would divide {length}, but:");
            for p in prime_factors(length).map(|prime| length / prime) {
                let differs = |at: &u64| cycle[*at as usize] != cycle[((at + p) % length) as usize];
                if let Some(at) = (0..length).find(differs) {
                    let (heap, later) = (start + at, start + at + p);
                    let verb = if p == 1 { "is not" } else { "does not divide" };
                    text += &format!("\n  heaps {heap} and {later} differ, so it {verb} {p}");
                }
            }
        }
        if let Some(early) = start.checked_sub(1) {
            let later = early + length;
            text += &format!("\nIt starts no earlier, since heaps {early} and {later} differ.");
        }
        Ok(text)
    }
}
