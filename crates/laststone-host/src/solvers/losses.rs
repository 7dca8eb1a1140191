//! The outcomes of `n -> n-t if C`, as a list of the losing heaps. Only takes that leave one are
//! tested.

use std::sync::Arc;

use laststone::Period;
use laststone_base::memory::Buffer;
use laststone_base::{Error, Of, Resources};
use laststone_general::General;
use laststone_rules::{Access, Each, Game, Listing, Ply, Ruleset, Variables, Written, fault};

use super::Solver;

/// Up to this heap every take is tested, so that a fault is reported whatever the question.
const TESTED_IN_FULL: u64 = 200;
/// The steps between two looks at the budget.
const BATCH: u64 = 1 << 22;

pub struct Losses {
    game: Arc<Written>,
    is_misere: bool,
    heaps: Option<Buffer<u32>>,
    /// How many heaps are solved.
    solved: u64,
    /// For a far heap that has few positions below it.
    search: General,
}

impl Losses {
    pub fn new(game: &Game, written: &Arc<Written>, of: Of) -> Self {
        Self {
            game: Arc::clone(written),
            is_misere: of == Of::Misere,
            heaps: None,
            solved: 0,
            search: General::untabled(game, of),
        }
    }

    /// Whether a search answers `heap` in a small part of the time that a list up to it would take.
    fn is_sparse(&mut self, heap: u64, resources: &Resources) -> bool {
        let distance = heap.saturating_sub(self.solved);
        distance > 1 << 20
            && self
                .search
                .probe(
                    &[heap],
                    distance.min(resources.walk_budget() / 4),
                    resources,
                )
                .is_ok()
    }

    /// The losing heaps up to `last`, ascending.
    fn up_to(&mut self, last: u64, resources: &Resources) -> Result<&[u32], Error> {
        let losses = match &mut self.heaps {
            Some(losses) => losses,
            none => none.insert(resources.buffer(0, 0)?),
        };
        if last >= self.solved {
            resources.check_walk(last)?;
            u32::try_from(last).map_err(|_| Error::MoveTooLarge)?;
            let meter = &laststone_base::Meter::new(laststone_base::Work::Table, resources);
            let task = resources.task("outcomes", last + 1 - self.solved);
            let (mut spent, mut steps, mut batch_start) = (0, 0, self.solved);
            for heap in self.solved..=last {
                if heap <= TESTED_IN_FULL {
                    self.game
                        .each_option(&[heap], meter, &mut |_, _| Ok(true))?;
                }
                // Most heaps of most games win by a take to the nearest losing one.
                let nearest = losses
                    .last()
                    .map(|&left| [heap, heap - u64::from(left)].map(|number| number as i64));
                let mut wins =
                    nearest.is_some_and(|take| self.game.moves[0].is_legal(&take) == Ok(true));
                steps += 10;
                if !wins {
                    steps += winning_takes(&self.game, heap, losses, &mut |_| {
                        wins = true;
                        false
                    })?;
                }
                if !wins && (!self.is_misere || self.game.has_move(&[heap], meter)?) {
                    losses.push(heap as u32, resources)?;
                }
                self.solved = heap + 1;
                // The cost depends on the losing heaps. Later heaps seldom cost less than these.
                if steps >= BATCH {
                    let heaps = self.solved - batch_start;
                    resources.count_steps(steps)?;
                    spent += steps;
                    resources.check_limits(
                        0,
                        (steps / heaps)
                            .saturating_mul(last - heap)
                            .saturating_add(spent),
                    )?;
                    task.advance(heaps);
                    (steps, batch_start) = (0, self.solved);
                }
            }
        }
        Ok(&losses[..losses.partition_point(|&heap| u64::from(heap) <= last)])
    }
}

/// Gives `each` the takes from `heap` to one of `losses`, ascending. Tells roughly how many steps
/// that took.
fn winning_takes(game: &Written, heap: u64, losses: &[u32], each: Each<u64>) -> Result<u64, Error> {
    let (rule, heap, mut variables) = (&game.moves[0], heap as i64, Variables::default());
    let (mut pending, mut steps) = (rule.all_conditions(), 0);
    variables[0] = heap;
    let takes = rule
        .candidates(0, &mut variables, &mut pending)
        .map_err(|error| fault(game, rule, error, &variables, 0))?;
    let cost = rule.steps(pending);
    for (first, last) in takes.0 {
        let near = &losses[..losses.partition_point(|&left| i64::from(left) <= heap - first)];
        steps += 50;
        for take in near
            .iter()
            .rev()
            .map(|&left| heap - i64::from(left))
            .take_while(|&take| take <= last)
        {
            variables[1] = take;
            steps += cost;
            let is_legal = rule
                .passes(&variables, pending)
                .map_err(|error| fault(game, rule, error, &variables, 1))?;
            if is_legal && !each(take as u64) {
                return Ok(steps);
            }
        }
    }
    Ok(steps)
}

impl Solver for Losses {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        if self.is_sparse(pile[0], resources) {
            return self.search.value(pile, resources);
        }
        Ok((self.up_to(pile[0], resources)?.last() != Some(&(pile[0] as u32))).into())
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        if self.is_sparse(pile[0], resources) && self.search.has_few_moves(pile) {
            return self.search.moves_to(pile, value, resources, listing);
        }
        let game = Arc::clone(&self.game);
        let each = &mut |take| listing.give([Ply::take(take)]);
        winning_takes(&game, pile[0], self.up_to(pile[0], resources)?, each).map(drop)
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        if access.run > access.last / 16 {
            self.up_to(access.last, resources)?;
        }
        Ok(None)
    }

    fn losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        let losses = self
            .up_to(last, resources)?
            .iter()
            .map(|&heap| u64::from(heap));
        losses
            .filter(|&heap| heap >= from[0])
            .all(|heap| each((heap, heap)));
        Ok(())
    }
}
