//! Tells the page how far long work has come.

use std::sync::Mutex;

use laststone_host::Progress;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report(label: &str, share: f64);
}

/// The tasks under way, innermost last: the label of each, its units, and how many are done.
#[derive(Default)]
pub struct Tasks(Mutex<Vec<(&'static str, u64, u64)>>);

impl Progress for Tasks {
    fn start(&self, label: &'static str, total: u64) {
        if let Ok(mut tasks) = self.0.lock() {
            tasks.push((label, total, 0));
        }
    }

    fn advance(&self, units: u64) {
        let Ok(mut tasks) = self.0.lock() else { return };
        if let Some((_, total, done)) = tasks.last_mut() {
            *done = done.saturating_add(units).min(*total);
        }
        // There is one bar, and it is for the outermost task that has reported.
        if let Some(&(label, total, done)) = tasks.iter().find(|(.., done)| *done > 0) {
            report(label, done as f64 / total as f64);
        }
    }

    fn finish(&self) {
        if let Ok(mut tasks) = self.0.lock() {
            tasks.pop();
        }
    }
}
