//! The moves of a subtraction game: runs of numbers, and infinite series such as the squares.

use std::sync::Arc;

use itertools::Itertools;
use laststone::Moves;
use laststone_base::memory::Buffer;
use laststone_base::units::run_in_words;
use laststone_base::{Error, Resources, Result};

use super::series::{Members, Series};

/// A set of at least one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set {
    /// Ascending, with both ends included, and with a gap after each.
    runs: Vec<(u64, u64)>,
    series: Vec<Series>,
}

impl Set {
    /// The union of `runs`, which may come in any order and overlap, and `series`.
    pub fn new(
        mut runs: Vec<(u64, u64)>,
        mut series: Vec<Series>,
    ) -> Result<Self, laststone::Error> {
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let joins = next.0 <= run.1.saturating_add(1);
            run.1 = if joins { run.1.max(next.1) } else { run.1 };
            joins
        });
        series.sort_by_cached_key(Series::to_string);
        series.dedup();
        match runs.first() {
            Some((0, _)) => Err(laststone::Error::ZeroMove),
            None if series.is_empty() => Err(laststone::Error::EmptySet),
            _ => Ok(Self { runs, series }),
        }
    }

    /// An infinite set of which only `runs`, if any, are small enough to be played.
    pub fn beginning_with(runs: Vec<(u64, u64)>) -> Self {
        let series = vec![Series::Unlisted];
        Self { runs, series }
    }

    pub fn series(&self) -> &[Series] {
        &self.series
    }

    pub fn has_run_above(&self, take: u64) -> bool {
        self.runs.last().is_some_and(|run| run.1 > take)
    }

    pub fn has_named_series(&self) -> bool {
        self.series.iter().any(|series| *series != Series::Unlisted)
    }

    pub fn is_finite(&self) -> bool {
        self.series.is_empty()
    }

    /// The smallest and largest moves, if every number between them is a move and no other is.
    pub fn as_interval(&self) -> Option<(u64, u64)> {
        match (&self.runs[..], self.is_finite()) {
            (&[run], true) => Some(run),
            _ => None,
        }
    }

    /// The set as the core names it, for the kernels that are tuned to those.
    pub fn as_named(&self) -> Option<Moves<'static>> {
        match (&self.runs[..], &self.series[..]) {
            ([], [Series::Named(moves)]) => Some(*moves),
            _ => None,
        }
    }

    pub fn smallest(&self) -> u64 {
        let least = |series: &Series| series.up_to(u64::MAX).next();
        let of_series = self.series.iter().filter_map(least);
        let of_runs = self.runs.first().map(|run| run.0);
        of_series.chain(of_runs).min().unwrap_or(u64::MAX)
    }

    /// The largest move of a finite set.
    pub fn largest(&self) -> Option<u64> {
        self.is_finite().then_some(self.runs.last()?.1)
    }

    pub fn contains(&self, take: u64) -> bool {
        let run = self.runs.get(self.runs.partition_point(|run| run.1 < take));
        run.is_some_and(|run| run.0 <= take) || self.series.iter().any(|each| each.contains(take))
    }

    /// The greatest common divisor of a finite set's moves, and the set divided by it.
    pub fn divided(self: &Arc<Self>) -> (u64, Arc<Self>) {
        let divisor = |unit, &(first, last): &(u64, u64)| match num_integer::gcd(unit, first) {
            unit @ 2.. if first == last => Some(unit),
            _ => None,
        };
        match self.runs.iter().try_fold(0, divisor) {
            Some(unit) if self.is_finite() => {
                let runs = self.runs.iter().map(|run| (run.0 / unit, run.1 / unit));
                let divided = Self::new(runs.collect(), Vec::new());
                (unit, Arc::new(divided.expect("a finite set has moves")))
            }
            _ => (1, Arc::clone(self)),
        }
    }

    /// The moves of at most `last` stones, lazily and in ascending runs.
    pub fn runs_up_to(self: &Arc<Self>, last: u64) -> Box<dyn Iterator<Item = (u64, u64)>> {
        if self.is_finite() {
            return Box::new(self.own_runs(last));
        }
        let of_series = self.series.iter().map(|series| series.up_to(last));
        let mut singles = of_series.kmerge().dedup().peekable();
        let (mut runs, mut covered) = (self.own_runs(last).peekable(), 0);
        // What a run covers is passed over only when more is asked for, since it can be very long.
        Box::new(std::iter::from_fn(move || {
            if covered == last {
                return None;
            }
            while singles.next_if(|&take| take <= covered).is_some() {}
            let single = singles.peek().copied();
            let run = runs.next_if(|run| single.is_none_or(|take| run.0 <= take));
            let next = run.or(single.map(|take| (take, take)))?;
            covered = next.1;
            Some(next)
        }))
    }

    /// The moves of at most `last` stones, one at a time. For very many it is quicker than runs.
    pub fn takes_up_to(self: &Arc<Self>, last: u64) -> Members {
        self.merged(last, |series| series.sieved(last))
    }

    /// Moves up to `last`, ascending, among which are all that leave a `wanted` remainder.
    pub fn candidates(self: &Arc<Self>, last: u64, wanted: &[bool]) -> Members {
        self.merged(last, |series| series.candidates(last, wanted))
    }

    /// [`Series::mark_residues`] for the whole set.
    pub fn mark_residues(&self, least: u64, marks: &mut [bool]) {
        for &(first, last) in &self.runs {
            for take in (first.max(least)..=last).take(marks.len()) {
                marks[(take % marks.len() as u64) as usize] = true;
            }
        }
        for series in &self.series {
            series.mark_residues(least, marks);
        }
    }

    /// Why it holds a multiple of every number p, if it does. Then it has no period: its density
    /// is zero, so its losing heaps never end, and a period would put two of them a move apart.
    pub fn multiple_of_any(&self) -> Option<&'static str> {
        self.series.iter().find_map(|each| each.multiple_of_any())
    }

    /// The moves of at most `last` stones, as the kernels take them.
    pub fn listed(self: &Arc<Self>, last: u64, resources: &Resources) -> Result<Buffer<u32>> {
        let narrow = |take: u64| u32::try_from(take).map_err(|_| Error::MoveTooLarge);
        let runs = self.runs.iter().take_while(|run| run.0 <= last);
        let count = runs.map(|&(first, end)| Ok(u64::from(narrow(end.min(last))?) - first + 1));
        let mut moves = resources.buffer(count.sum::<Result<_, Error>>()?, 0)?;
        for (at, take) in self.takes_up_to(last).enumerate() {
            match moves.get_mut(at) {
                Some(cell) => *cell = narrow(take)?,
                None => moves.push(narrow(take)?, resources)?,
            }
        }
        Ok(moves)
    }

    /// The runs that were given beside the infinite sets, as far as `last`.
    pub fn own_runs(self: &Arc<Self>, last: u64) -> impl Iterator<Item = (u64, u64)> + use<> {
        let set = Arc::clone(self);
        (0..self.runs.partition_point(|run| run.0 <= last))
            .map(move |at| (set.runs[at].0, set.runs[at].1.min(last)))
    }

    fn merged(self: &Arc<Self>, last: u64, members: impl Fn(Series) -> Members) -> Members {
        let listed: Members = Box::new(self.own_runs(last).flat_map(|(first, last)| first..=last));
        if self.is_finite() {
            return listed;
        }
        let parts = self.series.iter().map(|&series| members(series));
        Box::new(parts.chain([listed]).kmerge().dedup())
    }

    /// As a list of the notation of written games.
    pub fn as_range(&self) -> String {
        let runs = self.runs.iter().flat_map(|&run| run_in_words(run, ".."));
        let series = self.series.iter().map(Series::to_string);
        format!("{{{}}}", runs.chain(series).join(","))
    }

    /// Spelt so that it parses again, unless it has more than `most` numbers and ranges.
    pub fn spelling(&self, most: usize) -> String {
        let parts = self.runs.iter().flat_map(|&run| run_in_words(run, "-"));
        let mut parts = Vec::from_iter(parts.take(most.saturating_add(1)));
        if let Some(cut) = parts.get_mut(most) {
            let count: u64 = self.runs.iter().map(|(first, last)| last - first + 1).sum();
            *cut = format!("... ({count} moves)");
        }
        parts.extend(self.series.iter().map(Series::to_string));
        match &parts[..] {
            [name] if self.runs.is_empty() => name.clone(),
            _ => format!("{{{}}}", parts.join(",")),
        }
    }
}

impl From<Moves<'_>> for Set {
    fn from(moves: Moves<'_>) -> Self {
        let listed = match moves {
            Moves::Set(set) => set.as_slice(),
            _ => &[],
        };
        let runs = listed.chunk_by(|low, high| high - low == 1);
        let runs = runs.map(|run| (run[0].into(), run[run.len() - 1].into()));
        let named = Series::NAMED.into_iter().map(|(_, series)| series);
        let series = named.filter(|series| matches!(series, Series::Named(own) if *own == moves));
        Self {
            runs: runs.collect(),
            series: series.collect(),
        }
    }
}
