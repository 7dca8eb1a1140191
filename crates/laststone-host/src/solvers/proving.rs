//! Looks for a proof once a table would be slow, and answers from it if there is one.

use std::sync::{Arc, Mutex, PoisonError};

use laststone::Period;
use laststone_base::Work;
use laststone_base::{Error, ErrorKind, Meter, Of, Resources};
use laststone_guess::{ProvedRule, Table, Tables};
use laststone_rules::{Access, Code, Each, Game, Kind, Listing, Pile, Ply, Ruleset, Written};

use super::proved::{MOVE_STEPS, Proved, VALUE_STEPS};
use super::{Argument, Method, Proof, Solver};

/// Work of up to so many steps is done at once.
const QUICK: u64 = 30_000_000;
/// No table with a larger number is that quick.
const TABLED: u64 = 1 << 22;
/// A search for a proof gets one step for so many that it would save.
const SHARE: u64 = 16;
/// The most steps of one that nobody asked for, unless the budget is set.
const UNASKED: u64 = 1_500_000_000;

/// Gives `work` the moves of `game` as the prover reads them, and the tables of its solvers.
pub fn with_tables<T>(
    game: &Game,
    work: impl FnOnce(Arc<Written>, Tables) -> Result<T, Error>,
) -> Result<T, Error> {
    let written = game.written().ok_or(Error::NoProof(
        "this game cannot be written down as its moves",
    ))?;
    let is_one_heap = written.names.len() == 1;
    let tables = |part: &Arc<Written>, of, sides: &[usize], meter: &Meter| {
        let tabled = match is_one_heap {
            true => game.clone(),
            false => Game(Kind::Written(Arc::clone(part))),
        };
        let (mut solver, resources) = (super::of(&tabled, of, Method::Window), &meter.rest());
        let corner = Pile::from_iter(sides.iter().map(|&side| side as u64 - 1));
        match corner.iter().all(|&last| last == corner[0]) {
            true => drop(solver.prepare(Access::whole(0, corner[0]), resources)?),
            false => drop(solver.value(&corner, resources)?),
        }
        Table::new(of, part.region.as_ref(), sides, meter, |pile| {
            solver.value(pile, resources)
        })
    };
    let code = Code::parse(&written.to_string()).and_then(Result::ok);
    let unsorted = code.and_then(|code| Written::parse(&code.written_unsorted()).ok());
    work(unsorted.map_or(written, Arc::new), &tables)
}

/// The searches for one game's proofs, so that none is made twice. Clones share them.
#[derive(Clone, Default)]
pub struct Proofs(Arc<Mutex<[Option<Attempt>; 3]>>);

/// The steps that a search had, and what came of it.
type Attempt = (u64, Result<Arc<dyn ProvedRule>, Error>);

impl Proofs {
    /// The proof, if a search finds it in a small part of the steps that it `saves`.
    pub fn get(
        &self,
        game: &Game,
        of: Of,
        saves: u64,
        resources: &Resources,
    ) -> Result<Arc<dyn ProvedRule>, Error> {
        let splits = || game.written().is_some_and(|written| written.splits());
        let of = match of {
            Of::Outcomes if splits() => Of::Nimbers,
            of => of,
        };
        let steps = (saves / SHARE).max(QUICK).min(resources.budget_or(UNASKED));
        let mut attempts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match &attempts[of as usize] {
            Some((tried, found)) if found.is_ok() || *tried >= steps / 4 => found.clone(),
            _ => {
                let meter = Meter::new(Work::Proof, &resources.clone().with_budget(steps));
                let player = with_tables(game, |game, tables| {
                    laststone_guess::prove(&game, of, None, tables, &meter)
                });
                attempts[of as usize].insert((steps, player)).1.clone()
            }
        }
    }
}

/// A solver that has no theory of its own, until a proof takes its place.
pub struct Proving {
    game: Arc<Written>,
    of: Of,
    solver: Box<dyn Solver>,
    proofs: Proofs,
    /// The positions up to this one, in every number, are left to the solver as it is.
    settled: Pile,
    is_proved: bool,
    /// A proof that only a period needed. Small heaps keep their table, and its plainer reasons.
    for_period: Option<Proved>,
}

impl Proving {
    pub fn new(game: &Arc<Written>, of: Of, solver: Box<dyn Solver>, proofs: Proofs) -> Self {
        Self {
            game: Arc::clone(game),
            of,
            solver,
            proofs,
            settled: Pile::from_elem(0, game.names.len()),
            is_proved: false,
            for_period: None,
        }
    }

    /// The solver of a proof, if one is found that `saves` so many steps.
    fn proved(&self, saves: u64, resources: &Resources) -> Option<Proved> {
        let game = Game(Kind::Written(Arc::clone(&self.game)));
        let player = self.proofs.get(&game, self.of, saves, resources).ok()?;
        Some(Proved::new(Arc::clone(&self.game), self.of, player))
    }

    /// Puts that in the solver's place, and tells whether that is news.
    #[cold]
    fn prove(&mut self, saves: u64, resources: &Resources) -> bool {
        let Some(proved) = self.proved(saves, resources).filter(|_| !self.is_proved) else {
            return false;
        };
        self.solver = Box::new(proved);
        self.settled.fill(u64::MAX);
        self.is_proved = true;
        true
    }

    /// Puts a `question` to the solver if it is quick, and else first looks for a proof, which
    /// would answer it in `cost` steps. The question must give out nothing before it fails.
    fn ask<T>(
        &mut self,
        far: &[u64],
        cost: u64,
        resources: &Resources,
        mut question: impl FnMut(&mut dyn Solver, &Resources) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if far.iter().zip(&self.settled).any(|(own, most)| own > most) {
            let quick = resources.budget_or(QUICK).min(QUICK);
            let needed = match question(&mut *self.solver, &resources.clone().with_budget(quick)) {
                Err(Error::OverBudget { needed, .. }) => needed,
                Err(error) if error.kind() != ErrorKind::BadInput => u64::MAX,
                // A search may have answered a huge position, which says nothing of those near it.
                answer if far.iter().any(|&number| number > TABLED) => return answer,
                answer => {
                    self.settle(far);
                    return answer;
                }
            };
            self.settle(far);
            if needed > cost {
                self.prove(needed - cost, resources);
            }
        }
        match question(&mut *self.solver, resources) {
            Err(error)
                if error.kind() != ErrorKind::BadInput && self.prove(u64::MAX, resources) =>
            {
                question(&mut *self.solver, resources)
            }
            answer => answer,
        }
    }

    /// Leaves the positions up to `far` to the solver, with room for its table to grow.
    fn settle(&mut self, far: &[u64]) {
        self.settled = far
            .iter()
            .map(|number| number.saturating_add(number / 2 + 16))
            .collect();
    }

    /// The solver for all the positions from `from` to `last`.
    fn spanning(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
    ) -> Result<&mut dyn Solver, Error> {
        self.prepare(Access::range(from[0], last, false), resources)?;
        self.value(&Pile::from_elem(last, from.len()), resources)?;
        Ok(&mut *self.solver)
    }
}

impl Solver for Proving {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        self.ask(pile, 0, resources, |solver, within| {
            solver.value(pile, within)
        })
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        self.ask(pile, 0, resources, |solver, within| {
            solver.moves_to(pile, value, within, listing)
        })
    }

    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>, Error> {
        self.ask(pile, 0, resources, |solver, within| {
            solver.best_move(pile, within)
        })
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        let each = match (access.questions, self.of) {
            (1.., _) => MOVE_STEPS,
            (_, Of::Nimbers) => VALUE_STEPS,
            _ => 1,
        };
        let (width, settled) = (self.settled.len(), self.settled.clone());
        let positions = access
            .run
            .saturating_pow(width as u32)
            .max(access.questions);
        let (corner, cost) = (
            Pile::from_elem(access.last, width),
            positions.saturating_mul(each),
        );
        let period = self.ask(&corner, cost, resources, |solver, within| {
            solver.prepare(access, within)
        });
        // A solver need not begin a table for so few, so their cost is not known yet.
        if access.run <= access.last / 16 && !self.is_proved {
            self.settled = settled;
        }
        period
    }

    fn losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        let solver = self.spanning(from, last, resources)?;
        solver.losing(from, last, resources, each)
    }

    fn count_losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
    ) -> Result<u128, Error> {
        let solver = self.spanning(from, last, resources)?;
        solver.count_losing(from, last, resources)
    }

    fn losing_positions(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Result<(), Error> {
        let solver = self.spanning(from, last, resources)?;
        solver.losing_positions(from, last, resources, each)
    }

    fn count_positions(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
    ) -> Result<u128, Error> {
        let solver = self.spanning(from, last, resources)?;
        solver.count_positions(from, last, resources)
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<Proof>, Error> {
        let unproved = match self.solver.period(resources) {
            Err(unproved @ Error::NoProof(_)) if !self.is_proved => unproved,
            period => return period,
        };
        let mut proved = self.proved(u64::MAX, resources).ok_or(unproved)?;
        let period = proved.period(resources)?;
        self.for_period = Some(proved);
        Ok(period)
    }

    fn argument(&self) -> Option<Argument> {
        let of_machine = || self.for_period.as_ref()?.argument();
        self.solver.argument().or_else(of_machine)
    }

    fn reason(&mut self, pile: &[u64], resources: &Resources) -> Result<Vec<String>, Error> {
        self.solver.reason(pile, resources)
    }
}
