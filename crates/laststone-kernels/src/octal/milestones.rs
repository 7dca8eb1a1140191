//! What a run remembers of the heaps that it forgets: a window of values every so often.
//!
//! A window decides all later guesses, so any forgotten heap can be made again from the one before it.
//! And a window that comes again shows the period. As in Brent's method, the one that is looked for
//! moves on each time that the run has doubled.

use std::borrow::Cow;

use laststone_base::memory::Buffer;
use laststone_base::{Resources, Result};
use serde::{Deserialize, Serialize};

use super::cycle::Window;

/// The most windows, after the first. Fewer are kept where they would outgrow the first values.
const MOST: usize = 1 << 10;

pub(super) struct Milestones {
    pub layout: Layout,
    windows: Buffer<u16>,
}

/// This is a stored format.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Layout {
    /// How many first values the run keeps, and how many of the latest. The first window ends there.
    pub kept: usize,
    /// The values in a window.
    width: usize,
    /// The heaps from one window to the next.
    spacing: u64,
    /// The windows that end by this heap have been looked at.
    scanned: u64,
    /// The distance at which a window has come again, which ends the scan.
    period: Option<u64>,
}

pub(super) type Saved<'a> = (Layout, Cow<'a, [u16]>);

impl Milestones {
    /// `first` are the values that are kept, an even number, and a guess reads `reach` values.
    pub fn new(first: &[u16], reach: usize, resources: &Resources) -> Result<Self> {
        let (kept, width) = (first.len(), (reach + 1).next_multiple_of(64));
        let layout = Layout {
            kept,
            width,
            spacing: kept as u64,
            scanned: kept as u64,
            period: None,
        };
        let windows = resources.collect(first[kept - width..].iter().copied())?;
        Ok(Self { layout, windows })
    }

    pub fn saved(&self) -> Saved<'_> {
        (self.layout, Cow::Borrowed(&self.windows))
    }

    pub fn resume((layout, windows): Saved, resources: &Resources) -> Result<Self> {
        let windows = resources.hold(windows.into_owned())?;
        Ok(Self { layout, windows })
    }

    pub fn count(&self) -> usize {
        self.windows.len() / self.layout.width
    }

    /// The heap after a window.
    pub fn end(&self, index: usize) -> u64 {
        self.layout.kept as u64 + index as u64 * self.layout.spacing
    }

    /// The first heap of a window, and its values.
    pub fn window(&self, index: usize) -> (u64, &[u16]) {
        let width = self.layout.width;
        let values = &self.windows[index * width..][..width];
        (self.end(index) - width as u64, values)
    }

    /// The last window that starts at `heap` or before.
    pub fn before(&self, heap: u64) -> Option<usize> {
        let index = heap.checked_sub(self.window(0).0)? / self.layout.spacing;
        Some(index.min(self.count() as u64 - 1) as usize)
    }

    /// The window that is looked for.
    fn mark(&self) -> usize {
        (self.count() - 1).checked_ilog2().map_or(0, |bit| 1 << bit)
    }

    /// A window that has come again, and after how many heaps it first did.
    pub fn repeat(&self) -> Option<(usize, u64)> {
        Some((self.mark(), self.layout.period?))
    }

    /// Takes in the new heaps of `values`, whose places are `forgotten` heaps too low.
    pub fn scan(&mut self, values: &[u16], forgotten: u64, resources: &Resources) -> Result<()> {
        let (width, heaps) = (self.layout.width, values.len() as u64 + forgotten);
        let place = |heap: u64| (heap - forgotten) as usize;
        while self.layout.period.is_none() && self.layout.scanned < heaps {
            let (next, (marked, mark)) = (self.end(self.count()), self.window(self.mark()));
            let values = &values[..place(next.min(heaps))];
            let found = Window::new(mark).find(values, place(self.layout.scanned) + 1 - width);
            self.layout.period = found.map(|place| place as u64 + forgotten - marked);
            if found.is_none() && next <= heaps {
                self.add(&values[values.len() - width..], resources)?;
            }
            self.layout.scanned = next.min(heaps);
        }
        Ok(())
    }

    /// Adds the next window, and drops every other one when there are too many.
    fn add(&mut self, window: &[u16], resources: &Resources) -> Result<()> {
        let Layout { kept, width, .. } = self.layout;
        let (index, len) = (self.count(), self.windows.len());
        self.windows.grow((len + width) as u64, 0, resources)?;
        self.windows[len..].copy_from_slice(window);
        if index.is_power_of_two() && index >= (kept / width / 2).clamp(2, MOST) {
            for index in 1..=index / 2 {
                let from = 2 * index * width;
                self.windows.copy_within(from..from + width, index * width);
            }
            self.windows.shrink((index / 2 + 1) * width);
            self.layout.spacing *= 2;
        }
        Ok(())
    }
}
