//! A span of a written game, as one of a simpler game.

use std::sync::Arc;

use laststone_base::{Error, Meter, Resources, Result, Work};
use laststone_rules::{Kind, Pile, Ply, Sum, substitutes};

use super::{Engine, Span};
use crate::planner::Reduced;

/// Up to this heap, a written game lists its moves sooner than a code's are turned into them.
const LISTED_AS_WRITTEN: u64 = 10_000;

/// A span of a simpler game that has the same positions, in the same order.
pub(super) struct Simpler<'a> {
    pub span: Span,
    original: &'a Span,
    /// The parameters that it has lost.
    values: Vec<(usize, i64)>,
}

impl Engine {
    /// `span` with its pinned parameters given, and of a built-in game if it is then one.
    pub(super) fn simpler<'a>(&mut self, original: &'a Span, with_moves: bool) -> Simpler<'a> {
        let (mut span, mut values) = (original.clone(), Vec::new());
        if let Kind::Written(game) = &original.game.0 {
            let ranges = original.ranges();
            let pinned = |place: usize| {
                let (low, high) = original.condition.as_ref()?.ends_of(place);
                (low == high && ranges[place] == (low.into(), high.into()))
                    .then_some((place, low as i64))
            };
            values.extend(game.parameters().into_iter().filter_map(pinned));
            let given = self.planner.given(&original.game, &values, &self.resources);
            let is_short = with_moves && values.is_empty() && span.to <= LISTED_AS_WRITTEN.into();
            // The built-in game of Wythoff lists each pair only once.
            if given.lists_pairs_once() || (is_short && matches!(given.0, Kind::Octal(_))) {
                values.clear();
            } else {
                let given_values = substitutes(&values);
                let rest = span.test().map(|test| test.with(&given_values).folded());
                span.condition = rest.filter(|rest| !rest.is_always_true()).map(Arc::new);
                span.game = given;
            }
        }
        Simpler {
            span,
            original,
            values,
        }
    }
}

impl Simpler<'_> {
    /// The original's numbers for a position of the simpler span.
    pub fn numbers(&self, simple: &[u64]) -> Pile {
        let mut numbers = Pile::from_slice(simple);
        for &(place, value) in &self.values {
            numbers.insert(place, value as u64);
        }
        numbers
    }

    /// The original's move for `ply`, in the position that has this `offset`.
    #[inline]
    pub fn translated(
        &self,
        offset: u64,
        ply: Option<Ply>,
        resources: &Resources,
    ) -> Result<Option<Ply>> {
        let game = &self.original.game;
        let differs = || *game != self.span.game && (game.splits() || !self.values.is_empty());
        let Some(ply) = ply.filter(|_| game.is_written() && differs()) else {
            return Ok(ply);
        };
        let position = Sum::new(game.clone(), self.original.position(offset))?;
        let reduced = Reduced::new(&position, self.span.game.clone(), &self.values)?;
        let translated = reduced.translated(ply, &Meter::new(Work::Search, resources))?;
        translated.map(Some).ok_or(Error::NumberTooLarge)
    }
}
