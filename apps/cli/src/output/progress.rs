//! A progress bar with an estimate, for work that lasts over a second, on a terminal only.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use console::Term;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use laststone_host::{Progress, Resources};

use super::pace::Pace;

const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
/// What the longest estimate and a short bar need beside the label.
const ROOM: usize = 46;

/// Adds a bar to `resources` if someone is watching.
pub fn watched(resources: Resources) -> Resources {
    match io::stderr().is_terminal() {
        true => resources.with_progress(Arc::new(Bars::default())),
        false => resources,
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
        let template = match usize::from(Term::stderr().size().1) >= self.label.len() + ROOM {
            true => "{prefix} [{wide_bar}] {percent:>2}%{msg}",
            false => "{percent:>2}%{wide_msg}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.view.set_style(style.progress_chars("=> "));
        }
        let left = self.pace.left(elapsed).map(|left| format!(", {left}"));
        self.view.set_message(left.unwrap_or_default());
        self.view.set_position(self.pace.done());
        if self.view.is_hidden() {
            self.view.set_prefix(self.label);
            self.view.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.view.tick();
    }
}
