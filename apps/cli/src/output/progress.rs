//! A progress bar with an estimate, for work that lasts over a second, on a terminal only.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use console::Term;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use laststone_base::Task;
use laststone_host::{Heap, Progress, Resources};

use super::pace::Pace;

const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
/// What the longest estimate and a short bar need beside the label.
const ROOM: usize = 46;

/// Adds a bar to `resources` if someone is watching.
pub fn watched(resources: Resources) -> Resources {
    if io::stderr().is_terminal() {
        resources.with_progress(Arc::new(Bars::default()))
    } else {
        resources
    }
}

/// The tasks under way, innermost last.
#[derive(Default)]
struct Bars(Mutex<Vec<Bar>>);

struct Bar {
    label: &'static str,
    view: ProgressBar,
    pace: Pace,
    next_draw: Duration,
}

impl Progress for Bars {
    fn start(&self, label: &'static str, total: u64) {
        if let Ok(mut bars) = self.0.lock() {
            bars.push(Bar {
                label,
                view: ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden()),
                pace: Pace::new(total),
                next_draw: PATIENCE,
            });
        }
    }

    fn advance(&self, units: u64) {
        if let Ok(mut bars) = self.0.lock()
            && let Some(bar) = bars.last_mut()
        {
            bar.pace.advance(units, bar.view.elapsed());
            // There is one line, and it is for the outermost task that has reported.
            if let Some(bar) = bars.iter_mut().find(|bar| bar.pace.done() > 0) {
                bar.draw();
            }
        }
    }

    fn finish(&self) {
        if let Some(bar) = self.0.lock().ok().and_then(|mut bars| bars.pop()) {
            bar.view.finish_and_clear();
        }
    }
}

impl Bar {
    fn draw(&mut self) {
        let elapsed = self.view.elapsed();
        if elapsed < self.next_draw {
            return;
        }
        self.next_draw = elapsed + REDRAW;
        // `wide_msg` is cut at the edge, where a wrapped line could not be drawn over.
        let template = match usize::from(Term::stderr().size().1) {
            columns if columns >= self.label.len() + ROOM => {
                "{prefix} [{wide_bar}] {percent:>2}%{msg}"
            }
            _ => "{percent:>2}%{wide_msg}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.view.set_style(style.progress_chars("=> "));
        }
        let left = self.pace.left(elapsed);
        self.view
            .set_message(left.map_or(String::new(), |left| format!(", {left}")));
        self.view.set_position(self.pace.done());
        if self.view.is_hidden() {
            self.view.set_prefix(self.label);
            self.view.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.view.tick();
    }
}

/// Shows how far through a range the rows have come, from the first row on.
pub struct RangeProgress<'a> {
    resources: Option<&'a Resources>,
    total: u64,
    task: Option<Task>,
    shown: u64,
    /// The clock is read once in `stride` rows, which adapts to their cost.
    stride: u32,
    rows: u32,
    reported: Instant,
}

impl<'a> RangeProgress<'a> {
    pub fn new(resources: &'a Resources, from: &Heap, to: &Heap) -> Self {
        let total = (to.to_big() - from.to_big()).try_into().unwrap_or(u64::MAX);
        Self {
            resources: Some(resources),
            total,
            task: None,
            shown: 0,
            stride: 1,
            rows: 0,
            reported: Instant::now(),
        }
    }

    /// For rows that go to standard output: on a terminal they are their own progress.
    pub fn unless_on_screen(self) -> Self {
        Self {
            resources: self.resources.filter(|_| !io::stdout().is_terminal()),
            ..self
        }
    }

    #[inline]
    pub fn reach(&mut self, offset: u64) {
        self.rows += 1;
        if self.rows >= self.stride {
            self.report(offset);
        }
    }

    fn report(&mut self, offset: u64) {
        let since = std::mem::replace(&mut self.reported, Instant::now()).elapsed();
        self.rows = 0;
        self.stride = if since < REDRAW / 50 {
            (2 * self.stride).min(1 << 12)
        } else {
            self.stride.div_ceil(4)
        };
        if let Some(resources) = self.resources {
            let task = self
                .task
                .get_or_insert_with(|| resources.task("listing", self.total));
            task.advance(offset - std::mem::replace(&mut self.shown, offset));
        }
    }
}
