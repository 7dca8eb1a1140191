//! Puts a simpler game in the place of a written one, and turns its moves back into the first's.

use std::sync::Arc;

use laststone_base::{Error, Heap, Meter, Of, Resources, Result, Work};
use laststone_check::{Logic, System};
use laststone_rules::sum::{Part, spread};
use laststone_rules::{Game, Kind, Likeness, Pile, Ply, Run, Sum, Written};
use rustc_hash::FxHashMap;

use super::proofs::region_around;
use super::race::{SHARE, race};
use super::{MOST_SLOTS, Planner};

/// Positions, each with how often a move leaves it.
pub type Positions = Vec<(Vec<Heap>, u64)>;
/// Some parameters, each by its place, with their values.
pub type Given = [(usize, i64)];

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
    let known = match game.likeness()? {
        Likeness::Is(known) => return Some(known),
        Likeness::Seems(known) => known,
    };
    let meter = &Meter::new(Work::Proof, &resources.at_most(30_000_000));
    let system = System::BINARY;
    let is_same = Logic { system, meter }.have_same_moves(game, &*known.written()?);
    is_same.ok()?.then_some(known)
}

impl Planner {
    fn shape(&mut self, game: &Game, resources: &Resources) -> Option<&mut Shape> {
        let Kind::Written(written) = &game.0 else {
            return None;
        };
        Some(self.slot(game).shape.get_or_insert_with(|| {
            Box::new(Shape {
                known: known(written, resources),
                parameters: written.parameters(),
                given: FxHashMap::default(),
                steps: 0,
            })
        }))
    }

    /// What `game` is when some parameters have these `values`: a built-in game, if one has the
    /// same moves.
    pub fn given(&mut self, game: &Game, values: &Given, resources: &Resources) -> Game {
        let (Some(shape), Kind::Written(written)) = (self.shape(game, resources), &game.0) else {
            return game.clone();
        };
        if values.is_empty() {
            return shape.known.as_ref().unwrap_or(game).clone();
        } else if shape.given.len() >= MOST_SLOTS {
            shape.given.clear();
        }
        let new = || {
            let given = Arc::new(written.given(values));
            known(&given, resources).unwrap_or(Game(Kind::Written(given)))
        };
        shape.given.entry(values.into()).or_insert_with(new).clone()
    }

    /// Whether a simpler sum plays as `sum` does.
    #[inline(always)]
    pub fn can_reduce(&mut self, sum: &Sum, resources: &Resources) -> bool {
        let differs = |shape: &mut Shape| shape.known.is_some() || !shape.parameters.is_empty();
        let mut games = sum.parts().iter().map(|part| &part.game);
        games.any(|game| {
            matches!(game.0, Kind::Written(_)) && self.shape(game, resources).is_some_and(differs)
        })
    }

    /// The values `of` its piles are about to be asked for, unless it is a misère sum.
    pub fn reduce<'a>(
        &mut self,
        original: &'a Sum,
        of: Option<Of>,
        resources: &Resources,
    ) -> Result<Reduced<'a>> {
        let (mut sum, mut origins) = (Sum::default(), Vec::new());
        for part in original.parts() {
            let (game, shape) = (&part.game, self.shape(&part.game, resources));
            let parameters = shape.map_or(Vec::new(), |shape| shape.parameters.clone());
            if parameters.is_empty() {
                let (first, heaps) = (sum.heaps().len(), &original.heaps()[part.heaps.clone()]);
                sum = sum.plus(self.given(game, &[], resources), heaps.iter().cloned())?;
                for (index, own) in part.heaps.clone().zip(first..) {
                    if let Some(take) = original.last_take(index) {
                        sum.set_last_take(own, take)?;
                    }
                }
                origins.push((part.heaps.start, Vec::new()));
                continue;
            }
            for start in part.starts() {
                let heaps = &original.heaps()[start..][..part.width];
                let value = |&place: &usize| Some((place, heaps[place].to_u64()?.try_into().ok()?));
                let mut values = Vec::from_iter(parameters.iter().filter_map(value));
                if let Some(of) = of
                    && self.prefers_theorem(game, heaps, &values, of, resources)?
                {
                    values.clear();
                }
                let given = self.given(game, &values, resources);
                sum = sum.plus(given, without(heaps, &values))?;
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
        values: &Given,
        of: Of,
        resources: &Resources,
    ) -> Result<bool> {
        /// A theorem takes about so many steps to answer, and so saves nothing below them.
        const READING: u64 = 100_000;
        let pile = Pile::from_iter(heaps.iter().map(Heap::saturated));
        if values.is_empty() || self.slot(game).rule_for(of, &pile).is_some() {
            return Ok(true);
        }
        let alone = Sum::new(self.given(game, values, resources), without(heaps, values))?;
        let (part, before) = (&alone.parts()[0], resources.steps_taken());
        let by_solver = |planner: &mut Self, within: &_| {
            let slot = planner.slot(&part.game);
            slot.locate(&alone, part, 0, of, within).map(|_| false)
        };
        let by_proof = |planner: &mut Self, within: &_| {
            let solver = planner.slot(game).prove(of, region_around(&pile), within);
            solver.map(|_| Ok(true))
        };
        let is_proved = race(self, resources, by_solver, by_proof)?;

        // No one position of a batch may be slow, though all together are.
        let taken = (resources.steps_taken() - before).saturating_sub(READING);
        let Some(shape) = self.shape(game, resources).filter(|_| !is_proved) else {
            return Ok(true);
        };
        let steps = (shape.steps / SHARE).min(Work::Proof.budget(resources));
        shape.steps += taken;
        Ok(steps > 100 * READING && by_proof(self, &resources.within(steps)).is_some())
    }
}

/// The heaps that are not given.
fn without<'a>(heaps: &'a [Heap], values: &'a Given) -> impl Iterator<Item = Heap> + 'a {
    let free = (0..heaps.len()).filter(|&place| values.iter().all(|given| given.0 != place));
    free.map(|place| heaps[place].clone())
}

impl<'a> Reduced<'a> {
    /// One pile, whose game is `given` when its parameters have these `values`.
    pub fn new(original: &'a Sum, given: Game, values: &Given) -> Result<Self> {
        Ok(Self {
            sum: Sum::new(given, without(original.heaps(), values))?,
            original,
            origins: vec![(0, values.into())],
        })
    }

    /// The simpler part that has the heap `index`; the first heap of the original pile; and the
    /// parameters that it has lost.
    pub fn origin(&self, index: usize) -> (&Part, usize, &Given) {
        let parts = self.sum.parts();
        let place = parts.partition_point(|part| part.heaps.end <= index);
        let (part, (first, values)) = (&parts[place], &self.origins[place]);
        let start = first + part.start_of(index) - part.heaps.start;
        (part, start, values)
    }

    /// The same moves in the original sum, if they need no translation.
    pub fn shifted(&self, mut run: Run) -> Option<Run> {
        let (part, start, _) = self.origin(run.first.index);
        let own = self.original.part(start)?;
        run.first.index -= part.start_of(run.first.index);
        (own.game == part.game || (own.width == 1 && !own.game.splits())).then_some(run.at(start))
    }

    /// What the original move leaves, where the simpler one in the heap `index` leaves `left`.
    pub fn left(&self, index: usize, mut left: Positions) -> Positions {
        for (heaps, _) in &mut left {
            for &(place, value) in self.origin(index).2 {
                heaps.insert(place, (value as u64).into());
            }
        }
        left
    }

    /// The move of the original that `ply` stands for; `None` if its numbers are too large for one.
    pub fn translated(&self, ply: Ply, meter: &Meter) -> Result<Option<Ply>> {
        let ((part, start, _), simple) = (self.origin(ply.index), self.sum.left(ply)?);
        let own = self.original.part(start).ok_or(Error::IllegalMove)?;
        let (pile, rules) = (self.original.pile(own, start), own.game.ruleset());
        if pile.iter().any(|&heap| heap > i64::MAX as u64) {
            return Ok(None);
        }
        // A code leaves no empty heaps, but the written game may leave some, or leave nothing at all.
        let is_code = matches!(part.game.0, Kind::Octal(_));
        let empty = (vec![Heap::from(0); part.width], 1);
        let kept = Vec::from_iter(simple.into_iter().filter(|left| !is_code || *left != empty));
        for empties in 0..if is_code { 3 } else { 1 } {
            let left = [vec![empty.clone(); empties], kept.clone()].concat();
            let numbers = spread(self.left(ply.index, left))?;
            let numbers = Pile::from_iter(numbers.iter().map(Heap::saturated));
            if let Some(ply) = rules.move_to(&pile, &numbers, meter)? {
                return Ok(Some(Run::from(ply).at(start).first));
            }
        }
        Err(Error::IllegalMove)
    }
}
