//! The minimal period and preperiod, by baby steps and giant steps.
//!
//! The sequence is made a stride at a time, and only the last window of each stride is looked up,
//! in two landmarks. One moves on at doubling intervals, as in Brent's method, and passes any
//! preperiod. The other stays at the start: when the preperiod is short, as it mostly is, the
//! proof takes one period's worth of heaps and no second pass.

use laststone::{Period, SubtractionSet};
use laststone_base::checkpoint::Checkpoint;
use laststone_base::{Resources, Result};
use serde::{Deserialize, Serialize};

use super::frame::{Frame, Layout, Seed};
use super::landmark::{Landmark, Repeat, hash};
use super::streams::Stream;

/// Short strides are quick to index and long ones quick to run, so a short attempt comes first.
const SHORT_STRIDE: usize = 32;
const SHORT_HEAPS: u64 = 1 << 15;
const LONG_STRIDE: usize = 4096;

/// The heaps between two looks at whether a checkpoint is due.
const HEAPS_PER_LOOK: u64 = 1 << 18;

/// How far a search has come. This is a stored format, and so are the long strides, which space its
/// frames.
#[derive(Serialize, Deserialize)]
enum Stage {
    Period {
        frame: Seed,
        /// The landmark that moves.
        moving: Option<Seed>,
    },
    /// The period, and two frames of which the second is that far ahead.
    Preperiod(u64, [Seed; 2]),
    Proved {
        period: u64,
        preperiod: u64,
    },
}

struct Search<'a, P> {
    set: SubtractionSet<'a>,
    layout: Layout,
    checkpoint: Option<&'a Checkpoint>,
    resources: &'a Resources,
    progress: &'a mut P,
    /// The heaps since the last look at the checkpoint.
    unsaved: u64,
}

fn layout<S: Stream>(largest: u32, least_stride: usize) -> Layout {
    let window = (largest as usize).div_ceil(S::LANES);
    // A look-up hashes a whole window, so a stride must outweigh one.
    Layout {
        window,
        stride: least_stride.max(2 * window).next_multiple_of(S::LANES),
    }
}

/// A bound on the memory of a search.
pub(super) fn bytes<S: Stream>(set: SubtractionSet) -> u64 {
    let layout = layout::<S>(set.largest(), LONG_STRIDE);
    2 * (S::memory(set) + Landmark::<S>::bytes(layout)) + Frame::<S>::bytes(layout)
}

/// The period of `set`, or `None` if none is proved within `budget` heaps. `progress` is told of
/// each stride of heaps.
pub(super) fn search<S: Stream>(
    set: SubtractionSet,
    budget: u64,
    resources: &Resources,
    progress: &mut impl FnMut(u64),
) -> Result<Option<Period>> {
    // A proof is a window that comes back, and it must come back by this heap.
    let Some(limit) = budget.checked_sub(set.largest().into()) else {
        return Ok(None);
    };
    resources.check_limits(bytes::<S>(set), 0)?;
    // The streams reserve their own.
    let _memory = resources.reserve(bytes::<S>(set) - 2 * S::memory(set))?;
    let mut search = Search {
        set,
        layout: layout::<S>(set.largest(), SHORT_STRIDE),
        checkpoint: None,
        resources,
        progress,
        unsaved: 0,
    };
    let mut found = None;
    if u64::from(set.largest()) <= SHORT_HEAPS / 8 {
        found = search.run::<S>(limit.min(SHORT_HEAPS))?;
    }
    search.layout = layout::<S>(set.largest(), LONG_STRIDE);
    search.checkpoint = resources.checkpoint();
    if found.is_none() {
        found = search.run::<S>(limit)?;
    }
    let Some((preperiod, period)) = found else {
        return Ok(None);
    };
    search.save(|| Stage::Proved { period, preperiod })?;
    Ok((preperiod + period <= limit).then_some(Period::new(preperiod, period)?))
}

impl<P: FnMut(u64)> Search<'_, P> {
    /// The preperiod and the period, if a window comes back by heap `limit`.
    fn run<S: Stream>(&mut self, limit: u64) -> Result<Option<(u64, u64)>> {
        let saved = self.checkpoint.map(Checkpoint::load).transpose()?;
        let mut stage = match saved.flatten() {
            None => self.period::<S>(Seed::default(), None, limit)?,
            saved => saved,
        };
        loop {
            stage = match stage {
                None => return Ok(None),
                Some(Stage::Period { frame, moving }) => self.period::<S>(frame, moving, limit)?,
                Some(Stage::Preperiod(period, seeds)) => Some(self.preperiod::<S>(period, seeds)?),
                Some(Stage::Proved { period, preperiod }) => return Ok(Some((preperiod, period))),
            }
        }
    }

    fn period<S: Stream>(
        &mut self,
        frame: Seed,
        moving: Option<Seed>,
        limit: u64,
    ) -> Result<Option<Stage>> {
        let stride = self.layout.stride;
        let landmark = |seed: Seed| Landmark::new(&self.start::<S>(&seed)?.0);
        let mut moving = moving.map(landmark).transpose()?;
        let (mut frame, mut source) = self.start::<S>(&frame)?;
        let first = match frame.first {
            0 => Landmark::new(&frame)?,
            _ => landmark(Seed::default())?,
        };
        // Saving a landmark costs about as much as making this many heaps.
        let first_move = 4 * stride as u64 + u64::from(self.set.largest());
        let stage = |frame: &Frame<S>, moving: &Option<Landmark<S>>| Stage::Period {
            frame: frame.seed(),
            moving: moving.as_ref().map(|moving| moving.frame.seed()),
        };
        while frame.first <= limit {
            match &mut moving {
                Some(moving) if frame.first / 2 >= moving.frame.first => moving.save(&frame),
                None if frame.first >= first_move => moving = Some(Landmark::new(&frame)?),
                _ => {}
            }
            let hash = hash(&frame, 2 * stride);
            let repeat = first
                .find(&frame, hash)
                .or_else(|| moving.as_ref()?.find(&frame, hash));
            if let Some(Repeat { period, preperiod }) = repeat {
                return Ok(Some(match preperiod {
                    Some(preperiod) => Stage::Proved { period, preperiod },
                    None => Stage::Preperiod(period, Default::default()),
                }));
            }
            frame.slide(&mut source);
            self.end_stride(|| stage(&frame, &moving))?;
        }
        self.save(|| stage(&frame, &moving)).map(|()| None)
    }

    /// Runs two copies of the sequence a period apart, until their windows agree.
    fn preperiod<S: Stream>(&mut self, period: u64, seeds: [Seed; 2]) -> Result<Stage> {
        let (mut behind, mut behind_source) = self.start::<S>(&seeds[0])?;
        let (mut ahead, mut ahead_source) = self.start::<S>(&seeds[1])?;
        let stride = self.layout.stride;
        let lead = (period % stride as u64) as usize;
        loop {
            if ahead.first + lead as u64 >= period {
                if let Some(from) = behind.agrees_from(stride, &ahead, stride + lead) {
                    let preperiod = behind.first + from as u64;
                    return Ok(Stage::Proved { period, preperiod });
                }
                behind.slide(&mut behind_source);
            }
            ahead.slide(&mut ahead_source);
            self.end_stride(|| Stage::Preperiod(period, [behind.seed(), ahead.seed()]))?;
        }
    }

    fn start<S: Stream>(&self, seed: &Seed) -> Result<(Frame<S>, S)> {
        Frame::start(self.set, self.layout, seed, self.resources)
    }

    #[inline]
    fn end_stride(&mut self, stage: impl FnOnce() -> Stage) -> Result<()> {
        (self.progress)(self.layout.stride as u64);
        self.unsaved += self.layout.stride as u64;
        if self.unsaved < HEAPS_PER_LOOK {
            return Ok(());
        }
        self.unsaved = 0;
        match self.checkpoint {
            Some(checkpoint) if checkpoint.is_due() => self.save(stage),
            _ => Ok(()),
        }
    }

    fn save(&self, stage: impl FnOnce() -> Stage) -> Result<()> {
        let Some(checkpoint) = self.checkpoint else {
            return Ok(());
        };
        let _seeds = self.resources.reserve(16 * self.layout.window as u64)?;
        checkpoint.save(&stage(), |len| self.resources.buffer(len, 0))
    }
}
