//! Rows of heaps above their outcomes or nim-values.

use std::ops::Range;

use laststone_base::{Error, Sequence};
use laststone_rules::{Game, Sum};

use super::is_nim;
use crate::{Engine, Span};

/// The most heaps that a proof shows, and the most columns of text that they take.
pub const SHOWN: u64 = 100;
const WIDTH: usize = 80;
/// The most lines that the heaps below a position take.
const LINES_BELOW: usize = 9;

/// The values that a proof is about, and how it speaks of them.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub game: &'a Game,
    pub sequence: Sequence,
    pub is_misere: bool,
}

impl Subject<'_> {
    pub fn noun(self) -> &'static str {
        match self.sequence {
            Sequence::Outcomes => "outcome",
            Sequence::Nimbers => "nim-value",
        }
    }

    pub fn definition(self) -> String {
        match (self.sequence, self.is_misere) {
            (Sequence::Nimbers, _) => "A nim-value is the least number that no move reaches.",
            (_, false) => "A heap loses (L) if no move leaves a losing heap, and else it wins (W).",
            (_, true) => "A heap wins (W) if it has no move or can leave a losing heap (L).",
        }
        .into()
    }

    pub fn normal(self) -> Self {
        Self {
            is_misere: false,
            ..self
        }
    }
}

impl Engine {
    /// For each game of `sum`, the values up to its largest heap, if they are few enough to be
    /// worked out by hand.
    pub(super) fn values_below(
        &mut self,
        sum: &Sum,
        sequence: Sequence,
    ) -> Result<Vec<String>, Error> {
        let mut lines = Vec::new();
        for (game, heaps) in sum.games().take(LINES_BELOW) {
            let largest = sum.heaps()[heaps]
                .iter()
                .max()
                .and_then(|heap| heap.to_u64());
            let Some(last @ 1..SHOWN) = largest else {
                continue;
            };
            let rules = game.ruleset();
            let is_one_number = rules.width() == Some(1) && !rules.remembers_take();
            if !is_one_number || is_nim(game) || (rules.splits() && sequence != Sequence::Nimbers) {
                continue;
            }
            let subject = Subject {
                game,
                sequence,
                is_misere: self.is_misere,
            };
            // A written game may have a fault at a heap that this position never becomes.
            let Ok(rows) = self.grid(subject, 0..last + 1, &[]) else {
                continue;
            };
            if lines.len() + rows.len() < LINES_BELOW {
                let values = match sequence {
                    Sequence::Outcomes => "outcomes (L loses, W wins)",
                    Sequence::Nimbers => "values",
                };
                let name = game.brief();
                lines.push(format!(
                    "The {values} for {name}, each found from those before it:"
                ));
                lines.extend(rows);
            }
        }
        Ok(lines)
    }

    /// The heaps from 0 to `last`, or the first of them if they are too many.
    pub(super) fn first_heaps(
        &mut self,
        subject: Subject,
        last: u64,
        marked: &[Range<u64>],
    ) -> Result<Vec<String>, Error> {
        let end = if last < SHOWN { last + 1 } else { SHOWN / 2 };
        self.grid(subject, 0..end, marked)
    }

    /// Rows of heaps above their values, with a line of marks for each of `marked` that is in them.
    pub(super) fn grid(
        &mut self,
        subject: Subject,
        heaps: Range<u64>,
        marked: &[Range<u64>],
    ) -> Result<Vec<String>, Error> {
        let cells = self.cells(subject, heaps.clone())?;
        let widest = cells.iter().map(String::len).max().unwrap_or(0);
        let width = 1 + widest.max((heaps.end - 1).to_string().len());
        let columns = Vec::from_iter(heaps.zip(&cells));
        let mut lines = Vec::new();
        for row in columns.chunks(((WIDTH - 3) / width / 5 * 5).max(2)) {
            let line = |label: &str, cell: &dyn Fn(u64, &str) -> String| {
                let cells = row
                    .iter()
                    .map(|(heap, value)| format!("{:>width$}", cell(*heap, value)));
                format!("  {label}{}", String::from_iter(cells))
                    .trim_end()
                    .to_owned()
            };
            lines.push(line("n", &|heap, _| heap.to_string()));
            lines.push(line(" ", &|_, value| value.into()));
            let mark = |window: &Range<u64>, heap, sign: &str| {
                sign.repeat(if window.contains(&heap) { width - 1 } else { 0 })
            };
            let marks = match marked {
                [a, b] if a.end <= b.start => {
                    vec![line(" ", &|heap, _| {
                        mark(a, heap, "-") + &mark(b, heap, "=")
                    })]
                }
                [a, b] => vec![
                    line(" ", &|heap, _| mark(a, heap, "-")),
                    line(" ", &|heap, _| mark(b, heap, "=")),
                ],
                _ => Vec::new(),
            };
            lines.extend(marks.into_iter().filter(|marks| !marks.is_empty()));
        }
        Ok(lines)
    }

    /// The value of each heap, as it is shown.
    pub(super) fn cells(
        &mut self,
        subject: Subject,
        heaps: Range<u64>,
    ) -> Result<Vec<String>, Error> {
        let span = Span::new(subject.game.clone(), heaps.start, heaps.end - 1);
        let mut cells = vec![String::from("W"); heaps.count()];
        let mut set = |offset: u64, cell| {
            cells[offset as usize] = cell;
            Ok::<_, Error>(())
        };
        match subject.sequence {
            Sequence::Outcomes => self.losing(&span, |offset| set(offset, "L".into()))?,
            Sequence::Nimbers => {
                self.nimbers(&span, |offset, value| set(offset, value.to_string()))?
            }
        }
        Ok(cells)
    }
}
