//! Which table to make next. A side grows only while the evidence asks for more of that number.

use std::sync::Arc;

use laststone_base::{Error, Meter, Of, Result};
use laststone_rules::Written;
use laststone_rules::expression::{Binary, Expr};
use num_bigint::BigUint;

use crate::table::{Table, volume};

/// The longest side, and the most positions.
const SIDE: usize = 100_000;
const POSITIONS: usize = 6_000_000;
/// Numbers with a bound begin with their whole range, if together they have so few values.
const FLAGS: usize = 256;

/// Gives the values of a game in a box that has these sides.
pub type Tables<'a> = &'a dyn Fn(&Arc<Written>, Of, &[usize], &Meter) -> Result<Table>;

pub struct Growth {
    /// It has only the positions of the region.
    game: Arc<Written>,
    /// For each number, a side that goes one past the region.
    pub whole: Vec<usize>,
    /// For each number, the most that it has been where a guess was wrong.
    wrong: Vec<usize>,
    /// The steps of the last table.
    pub cost: u64,
    /// What a table was refused for, once one has been.
    pub limit: Option<Error>,
}

impl Growth {
    /// For the positions that pass `tests`, whose numbers keep to `bounds`.
    pub fn new(game: &Arc<Written>, tests: &[Expr], bounds: &[Option<i64>]) -> Self {
        let game = Expr::join(Binary::And, tests.to_vec()).map_or(Arc::clone(game), |test| {
            let moves = game.moves.iter().map(|rule| rule.and(test.clone()));
            let mut within = game.with_moves(moves.collect());
            within.region = Expr::join(Binary::And, game.region.iter().cloned().chain([test]));
            Arc::new(within)
        });
        let whole = |bound: &Option<i64>| usize::try_from(bound.as_ref()?.checked_add(2)?).ok();
        Self {
            game,
            whole: bounds
                .iter()
                .map(|it| whole(it).unwrap_or(usize::MAX))
                .collect(),
            wrong: vec![0; bounds.len()],
            cost: 0,
            limit: None,
        }
    }

    /// Notes that a guess was wrong at `position`.
    pub fn heed(&mut self, position: &[BigUint]) {
        for (most, number) in self.wrong.iter_mut().zip(position) {
            *most = number.try_into().unwrap_or(usize::MAX).max(*most);
        }
    }

    /// The table after `last`, unless there is none within the limits.
    pub fn next(
        &mut self,
        last: Option<&Table>,
        of: Of,
        tables: Tables,
        meter: &Meter,
    ) -> Result<Option<Table>> {
        let sides = last.map_or_else(|| self.first_sides(), |last| self.longer_sides(last));
        let is_too_large = volume(&sides) > POSITIONS || sides.iter().any(|&side| side > SIDE);
        if self.limit.is_some() || is_too_large || last.is_some_and(|last| last.sides == sides) {
            return Ok(None);
        }
        let before = meter.spent();
        let table = meter.within(meter.left() / 3, || tables(&self.game, of, &sides, meter));
        self.cost = meter.spent() - before;
        match table {
            Ok(table) => return Ok(Some(table)),
            Err(fault @ (Error::BadRules(_) | Error::Condition { .. })) => return Err(fault),
            Err(limit) => self.limit = Some(limit),
        }
        Ok(None)
    }

    /// Each is a little above a power of 2, so that some of it is left to try a guess on.
    fn first_sides(&self) -> Vec<usize> {
        let mut flags = 1usize;
        let is_flag = |&side: &usize| {
            let is_flag = flags.saturating_mul(side) <= FLAGS;
            flags *= if is_flag { side } else { 1 };
            is_flag
        };
        let are_flags = Vec::from_iter(self.whole.iter().map(is_flag));
        let open = are_flags.iter().filter(|&&is| !is).count();
        let side = match (self.whole.len(), open) {
            (1, _) => 288,
            (_, 1) => 72,
            (_, 2) if flags == 1 => 36,
            (_, 2 | 3) => 18,
            (_, 4) => 9,
            _ => 4,
        };
        let first =
            |(&whole, is_flag): (&usize, bool)| if is_flag { whole } else { whole.min(side) };
        self.whole.iter().zip(are_flags).map(first).collect()
    }

    /// The numbers in which `last` does not repeat grow, and those in which a guess failed beyond
    /// it. If there are none, all do.
    fn longer_sides(&self, last: &Table) -> Vec<usize> {
        let (mut sides, repeats) = (last.sides.clone(), last.repeats(&self.whole));
        let open = Vec::from_iter((0..sides.len()).filter(|&at| sides[at] < self.whole[at]));
        let asks = |at: &&usize| {
            !matches!(repeats[**at], Some((_, end)) if end < sides[**at])
                || self.wrong[**at] >= sides[**at]
        };
        let asking = Vec::from_iter(open.iter().filter(asks).copied());
        let factor = if sides.len() == 1 { 4 } else { 2 };
        for at in if asking.is_empty() { open } else { asking } {
            sides[at] = (factor * sides[at]).max(9).min(self.whole[at]);
        }
        sides
    }
}
