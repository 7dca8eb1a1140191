//! Rows of heaps above their outcomes or nim-values.

use std::ops::Range;

use itertools::Itertools;
use laststone_base::{Of, Result};
use laststone_rules::{Game, Sum};

use super::is_nim;
use crate::Engine;

/// The most heaps that a proof shows, and the most columns of text that they take.
pub const SHOWN: u64 = 100;
const WIDTH: usize = 80;
/// The most lines that the heaps below a position take.
const LINES_BELOW: usize = 9;

/// The values that a proof is about, and how it speaks of them.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub game: &'a Game,
    pub of: Of,
}

impl Subject<'_> {
    pub fn noun(self) -> &'static str {
        match self.of {
            Of::Nimbers => "nim-value",
            _ => "outcome",
        }
    }

    pub fn definition(self) -> &'static str {
        match self.of {
            Of::Nimbers => "A nim-value is the least number that no move reaches.",
            Of::Outcomes => {
                "A heap loses (L) if no move leaves a losing heap, and else it wins (W)."
            }
            Of::Misere => "A heap wins (W) if it has no move or can leave a losing heap (L).",
        }
    }
}

impl Engine {
    /// For each game of `sum`, the values up to its largest heap, if they are few enough to be
    /// worked out by hand.
    pub(super) fn values_below(&mut self, sum: &Sum, of: Of) -> Vec<String> {
        let mut lines = Vec::new();
        let values = match of {
            Of::Nimbers => "values",
            _ => "outcomes (L loses, W wins)",
        };
        for (game, heaps) in sum.games().take(LINES_BELOW) {
            let (rules, largest) = (game.ruleset(), sum.heaps()[heaps].iter().max());
            if let Some(last @ 1..SHOWN) = largest.and_then(|heap| heap.to_u64())
                && rules.width() == Some(1)
                && !(rules.remembers_take() || is_nim(game))
                && (of == Of::Nimbers || !rules.splits())
                // A written game may have a fault at a heap that this position never becomes.
                && let Ok(rows) = self.grid(Subject { game, of }, 0..last + 1, &[])
                && lines.len() + rows.lines().count() < LINES_BELOW
            {
                let name = game.brief();
                let title = format!("The {values} for {name}, each found from those before it:");
                lines.push(title);
                lines.extend(rows.lines().map(String::from));
            }
        }
        lines
    }

    /// The heaps from 0 to `last`, or the first of them if they are too many.
    pub(super) fn first_heaps(
        &mut self,
        subject: Subject,
        last: u64,
        marked: &[Range<u64>],
    ) -> Result<String> {
        let end = if last < SHOWN { last + 1 } else { SHOWN / 2 };
        self.grid(subject, 0..end, marked)
    }

    /// Rows of heaps above their values, and marks under two ranges of them, if those are given.
    pub(super) fn grid(
        &mut self,
        subject: Subject,
        heaps: Range<u64>,
        marked: &[Range<u64>],
    ) -> Result<String> {
        let values = self.values(subject.game, heaps.clone(), subject.of.sequence())?;
        let largest = values.iter().copied().fold(heaps.end - 1, u64::max);
        let width = 1 + largest.to_string().len();
        let cell = |heap: u64| match values[(heap - heaps.start) as usize] {
            // The game's `where` leaves it out.
            _ if Sum::new(subject.game.clone(), [heap]).is_err() => "-".into(),
            value if subject.of == Of::Nimbers => value.to_string(),
            value => ["L", "W"][value as usize].into(),
        };
        let mark = |at: usize, heap: u64| {
            let is_marked = marked.get(at).is_some_and(|range| range.contains(&heap));
            ["-", "="][at].repeat(if is_marked { width - 1 } else { 0 })
        };
        let mut lines = Vec::new();
        for row in Vec::from_iter(heaps.clone()).chunks(((WIDTH - 3) / width / 5 * 5).max(2)) {
            let mut add = |label: &str, cell: &dyn Fn(u64) -> String| {
                let cells = row.iter().map(|&heap| format!("{:>width$}", cell(heap)));
                lines.push(format!("  {label}{}", String::from_iter(cells)));
            };
            add("n", &|heap| heap.to_string());
            add(" ", &cell);
            match marked {
                [a, b] if a.end <= b.start => add(" ", &|heap| mark(0, heap) + &mark(1, heap)),
                _ => (0..2).for_each(|at| add(" ", &|heap| mark(at, heap))),
            }
        }
        let trimmed = lines.iter().map(|line| line.trim_end());
        Ok(trimmed.filter(|line| !line.is_empty()).join("\n"))
    }
}
