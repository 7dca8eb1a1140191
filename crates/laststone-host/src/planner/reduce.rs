//! Puts a simpler game in the place of a written one, and turns its moves back into the first's.

use std::sync::Arc;

use laststone_base::{Error, Heap, Meter, Of, Resources, Work};
use laststone_check::{Logic, System};
use laststone_rules::sum::Part;
use laststone_rules::{Game, Kind, Likeness, Pile, Ply, Run, Sum, Written};
use rustc_hash::FxHashMap;

use super::{MOST_SLOTS, Planner, race};

/// Positions, each with how often a move leaves it.
type Left = Vec<(Vec<Heap>, u64)>;

/// What a written game is. It is found once.
pub struct Shape {
    /// The built-in game that has the same moves.
    known: Option<Game>,
    parameters: Vec<usize>,
    /// What it has become for some values of those.
    given: FxHashMap<Vec<(usize, i64)>, Game>,
    /// The steps that all such games have taken, which one theorem would save.
    steps: u64,
}

/// A sum that plays as another does, pile for pile.
pub struct Reduced<'a> {
    pub sum: Sum,
    pub original: &'a Sum,
    /// For each part: where its heaps begin in the original, and which parameters it has lost.
    origins: Vec<(usize, Vec<(usize, i64)>)>,
}

/// The built-in game that has the same moves as `game`.
fn known(game: &Arc<Written>, resources: &Resources) -> Option<Game> {
    const STEPS: u64 = 30_000_000;
    match game.likeness()? {
        Likeness::Is(known) => Some(known),
        Likeness::Seems(known) => {
            let meter = &Meter::new(
                Work::Proof,
                &resources
                    .clone()
                    .with_budget(resources.budget_or(STEPS).min(STEPS)),
            );
            let logic = Logic {
                system: System::BINARY,
                meter,
            };
            logic
                .have_same_moves(game, &*known.written()?)
                .ok()?
                .then_some(known)
        }
    }
}

impl Planner {
    fn shape<'a>(
        &mut self,
        game: &'a Game,
        resources: &Resources,
    ) -> Option<(&'a Arc<Written>, &mut Shape)> {
        let Kind::Written(written) = &game.0 else {
            return None;
        };
        let new = || Shape {
            known: known(written, resources),
            parameters: written.parameters(),
            given: FxHashMap::default(),
            steps: 0,
        };
        Some((
            written,
            self.slot(game).shape.get_or_insert_with(|| Box::new(new())),
        ))
    }

    /// The built-in game that has the same moves, or else `game`.
    pub fn known(&mut self, game: &Game, resources: &Resources) -> Game {
        let known = self
            .shape(game, resources)
            .and_then(|(_, shape)| shape.known.clone());
        known.unwrap_or_else(|| game.clone())
    }

    /// What `game` is when some parameters have these `values`.
    pub fn given(&mut self, game: &Game, values: &[(usize, i64)], resources: &Resources) -> Game {
        let Some((written, shape)) = self.shape(game, resources).filter(|_| !values.is_empty())
        else {
            return self.known(game, resources);
        };
        if shape.given.len() >= MOST_SLOTS {
            shape.given.clear();
        }
        let new = || {
            let given = Arc::new(written.given(values));
            known(&given, resources).unwrap_or(Game(Kind::Written(given)))
        };
        shape.given.entry(values.into()).or_insert_with(new).clone()
    }

    /// `None` if it is as simple as it gets. The values `of` its piles are about to be asked for,
    /// unless it is a misère sum.
    #[inline]
    pub fn reduce<'a>(
        &mut self,
        sum: &'a Sum,
        of: Option<Of>,
        resources: &Resources,
    ) -> Result<Option<Box<Reduced<'a>>>, Error> {
        let mut is_reducible = |part: &Part| {
            let shape = self.shape(&part.game, resources);
            shape.is_some_and(|(_, shape)| shape.known.is_some() || !shape.parameters.is_empty())
        };
        match sum.parts().iter().any(&mut is_reducible) {
            true => self
                .reduce_parts(sum, of, resources)
                .map(|reduced| Some(Box::new(reduced))),
            false => Ok(None),
        }
    }

    fn reduce_parts<'a>(
        &mut self,
        original: &'a Sum,
        of: Option<Of>,
        resources: &Resources,
    ) -> Result<Reduced<'a>, Error> {
        let (mut sum, mut origins) = (Sum::default(), Vec::new());
        for part in original.parts() {
            let shape = self.shape(&part.game, resources);
            let parameters = shape.map_or(Vec::new(), |(_, shape)| shape.parameters.clone());
            if parameters.is_empty() {
                let first = sum.heaps().len();
                sum = sum.plus(
                    self.known(&part.game, resources),
                    original.heaps()[part.heaps.clone()].iter().cloned(),
                )?;
                for (index, own) in part.heaps.clone().zip(first..) {
                    original
                        .last_take(index)
                        .map_or(Ok(()), |take| sum.set_last_take(own, take))?;
                }
                origins.push((part.heaps.start, Vec::new()));
                continue;
            }
            for start in part.starts() {
                let heaps = &original.heaps()[start..][..part.width];
                let value = |&place: &usize| Some((place, heaps[place].to_u64()?.try_into().ok()?));
                let mut values = Vec::from_iter(parameters.iter().filter_map(value));
                if let Some(of) = of
                    && self.prefers_theorem(&part.game, heaps, &values, of, resources)?
                {
                    values.clear();
                }
                sum = sum.plus(
                    self.given(&part.game, &values, resources),
                    without(heaps, &values),
                )?;
                origins.push((start, values));
            }
        }
        Ok(Reduced {
            sum,
            original,
            origins,
        })
    }

    /// Whether a theorem for all the `values` of the parameters answers `heaps` sooner than the
    /// game that these make.
    fn prefers_theorem(
        &mut self,
        game: &Game,
        heaps: &[Heap],
        values: &[(usize, i64)],
        of: Of,
        resources: &Resources,
    ) -> Result<bool, Error> {
        /// A theorem takes about so many steps to answer, and so saves nothing below them.
        const READING: u64 = 100_000;
        const SHARE: u64 = 16;
        let pile = Pile::from_iter(heaps.iter().map(Heap::saturated));
        if values.is_empty() || self.slot(game).rule_for(of, &pile).is_some() {
            return Ok(true);
        }
        let alone = Sum::new(self.given(game, values, resources), without(heaps, values))?;
        let (part, before) = (&alone.parts()[0], resources.steps_taken());
        let by_solver = |planner: &mut Self, within: &Resources| {
            planner
                .slot(&part.game)
                .locate(&alone, part, 0, of, within)
                .map(|_| false)
        };
        let by_proof = |planner: &mut Self, steps| {
            planner
                .slot(game)
                .prove_for(of, &pile, steps, resources)
                .then_some(Ok(true))
        };
        let is_proved = race(self, resources, by_solver, by_proof)?;

        // No one position of a batch may be slow, though all together are.
        let taken = (resources.steps_taken() - before).saturating_sub(READING);
        let Some((_, shape)) = self.shape(game, resources).filter(|_| !is_proved) else {
            return Ok(true);
        };
        let earlier = shape.steps;
        shape.steps += taken;
        let steps = (earlier / SHARE).min(Work::Proof.budget(resources));
        Ok(steps > 100 * READING && self.slot(game).prove_for(of, &pile, steps, resources))
    }
}

/// The heaps that are not given.
fn without<'a>(heaps: &'a [Heap], values: &'a [(usize, i64)]) -> impl Iterator<Item = Heap> + 'a {
    let free = heaps
        .iter()
        .enumerate()
        .filter(|(place, _)| values.iter().all(|given| given.0 != *place));
    free.map(|(_, heap)| heap.clone())
}

impl<'a> Reduced<'a> {
    /// One pile, whose game is `given` when its parameters have these `values`.
    pub fn new(original: &'a Sum, given: Game, values: &[(usize, i64)]) -> Result<Self, Error> {
        let sum = Sum::new(given, without(original.heaps(), values))?;
        Ok(Self {
            sum,
            original,
            origins: vec![(0, values.into())],
        })
    }

    /// The simpler part that has the heap `index`; the first heap of the original pile; and the
    /// parameters that it has lost.
    pub fn origin(&self, index: usize) -> (&Part, usize, &[(usize, i64)]) {
        let place = self
            .sum
            .parts()
            .partition_point(|part| part.heaps.end <= index);
        let (part, (start, values)) = (&self.sum.parts()[place], &self.origins[place]);
        (
            part,
            start + part.start_of(index) - part.heaps.start,
            values,
        )
    }

    /// The same moves in the original sum, if they need no translation.
    pub fn shifted(&self, run: Run) -> Option<Run> {
        let (part, start, _) = self.origin(run.first.index);
        let own = self.original.part(start)?;
        let is_same = own.game == part.game || (own.width == 1 && !own.game.splits());
        let mut shifted = run;
        shifted.first.index = start + run.first.index - part.start_of(run.first.index);
        is_same.then_some(shifted)
    }

    /// What the original move leaves, where the simpler one in the heap `index` leaves `left`.
    pub fn left(&self, index: usize, mut left: Left) -> Left {
        for (heaps, _) in &mut left {
            for &(place, value) in self.origin(index).2 {
                heaps.insert(place, (value as u64).into());
            }
        }
        left
    }

    /// The move of the original that `ply` stands for; `None` if its numbers are too large for one.
    pub fn translated(&self, ply: Ply, meter: &Meter) -> Result<Option<Ply>, Error> {
        let ((part, start, _), simple) = (self.origin(ply.index), self.sum.left(ply)?);
        let own = self.original.part(start).ok_or(Error::IllegalMove)?;
        if self.original.heaps()[start..][..own.width]
            .iter()
            .any(|heap| heap.saturated() > i64::MAX as u64)
        {
            return Ok(None);
        }
        // A code leaves no empty heaps, but the written game may leave some, or leave nothing at all.
        let is_code = matches!(part.game.0, Kind::Octal(_));
        let empty = (vec![Heap::from(0); part.width], 1);
        let kept = Vec::from_iter(simple.into_iter().filter(|left| !is_code || *left != empty));
        for empties in 0..if is_code { 3 } else { 1 } {
            let left = self.left(
                ply.index,
                [vec![empty.clone(); empties], kept.clone()].concat(),
            );
            let numbers = laststone_rules::sum::spread(left)?;
            let numbers = Pile::from_iter(numbers.iter().map(Heap::saturated));
            if let Some(ply) =
                own.game
                    .ruleset()
                    .move_to(&self.original.pile(own, start), &numbers, meter)?
            {
                return Ok(Some(Run::from(ply).at(start).first));
            }
        }
        Err(Error::IllegalMove)
    }
}
