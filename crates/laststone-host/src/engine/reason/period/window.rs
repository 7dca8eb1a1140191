//! The proof for a finite set: a window of heaps that comes back.

use laststone::Period;
use laststone_base::Error;
use laststone_base::primes::prime_factors;

use crate::Engine;
use crate::engine::reason::grid::{SHOWN, Subject};

/// The most heaps that are searched for a sign that no shorter period holds.
const SEARCHED: u64 = 100_000;

impl Engine {
    /// Why `period` holds, in a game where no move takes more than `largest`.
    pub(super) fn by_window(
        &mut self,
        subject: Subject,
        period: Period,
        largest: u64,
    ) -> Result<Vec<String>, Error> {
        let (start, length, noun) = (period.preperiod(), period.length(), subject.noun());
        let windows = [start, start + length].map(|first| first..first.saturating_add(largest));
        let [first, second] = windows.clone().map(|window| match largest {
            1 => format!("heap {}", window.start),
            _ => format!("heaps {} to {}", window.start, window.end - 1),
        });
        let mut lines = Vec::new();
        let source = if windows[1].end <= SHOWN {
            lines.extend(self.first_heaps(subject, windows[1].end - 1, &windows)?);
            "The marks show"
        } else if largest <= SHOWN / 2 {
            for window in &windows {
                lines.extend(self.grid(subject, window.clone(), &[])?);
            }
            "Those rows of the table show"
        } else {
            lines.extend(self.first_heaps(subject, windows[1].end - 1, &[])?);
            "The table goes on, and shows"
        };
        let before = match largest {
            1 => "the one before it".into(),
            _ => format!("those of the {largest} before it"),
        };
        let plural = if largest == 1 { "" } else { "s" };
        let [next, later] = windows.map(|window| window.end);
        lines.extend([
            format!("{source} the {noun}{plural} of {first} again at {second}."),
            format!("No move takes more than {largest}, so a heap's {noun} follows from {before}."),
            format!(
                "So heap {later} has the {noun} of heap {next}, and by induction \
                every heap from {start} on"
            ),
            format!("has the {noun} of the heap {length} above it."),
        ]);
        Ok(lines)
    }

    /// Why no shorter period, and no earlier start, would do.
    pub(super) fn why_minimal(
        &mut self,
        subject: Subject,
        period: Period,
    ) -> Result<Vec<String>, Error> {
        let (start, length) = (period.preperiod(), period.length());
        let mut lines = Vec::new();
        if length > 1 && length <= SEARCHED {
            let cycle = self.cells(subject, start..start + length)?;
            lines.push(format!("A shorter period would divide {length}, but:"));
            for shorter in prime_factors(length).map(|prime| length / prime) {
                let differs =
                    |&at: &u64| cycle[at as usize] != cycle[((at + shorter) % length) as usize];
                lines.extend((0..length).find(differs).map(|at| {
                    let (heap, later) = (start + at, start + at + shorter);
                    let verb = if shorter == 1 {
                        "is not"
                    } else {
                        "does not divide"
                    };
                    format!("  heaps {heap} and {later} differ, so it {verb} {shorter}")
                }));
            }
        }
        if let Some(early) = start.checked_sub(1) {
            let later = early + length;
            lines.push(format!(
                "It starts no earlier, since heaps {early} and {later} differ."
            ));
        }
        Ok(lines)
    }
}
