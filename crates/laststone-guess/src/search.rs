//! Guesses from ever larger tables, until the checker passes a guess.

use std::sync::Arc;

use laststone_base::{Error, Meter, Of, Resources};
use laststone_check::{Automaton, Checker, Logic, MAY_NOT_END, Proof, System, Verdict};
use laststone_rules::expression::Expr;
use laststone_rules::{Ruleset, Written};

use crate::Table;
use crate::formula::{self, Judgement, Wanted};

/// The number systems that are tried, the likeliest first.
const SYSTEMS: [System; 7] = [
    System::BINARY,
    System::FIBONACCI,
    System::Base(3),
    System::Metallic(2),
    System::Metallic(3),
    System::Base(5),
    System::Base(10),
];
/// The most heaps of a table of one number, and the most positions of any.
const HEAPS: usize = 100_000;
const POSITIONS: usize = 6_000_000;
/// The steps of the check that a new guess gets at once.
const CHEAP: u64 = 40_000_000;
/// The steps of copying one position into a table.
const COPY: u64 = 40;

const NO_GUESS: Error = Error::NoProof(
    "no automaton over the digits fits the table, in base 2, 3, 5 or 10 or in the digits of Fibonacci or Pell",
);
const ALL_REFUTED: Error =
    Error::NoProof("each automaton that fits the table was shown to fail beyond it");

/// Gives the table of a side, within these limits.
pub type Tabulate = Box<dyn FnMut(usize, &Resources) -> Result<Table, Error>>;

/// One search for the rule of one game.
pub struct Search<'a> {
    pub game: Arc<Written>,
    /// What is asked. The losses of a game that splits are proved through its nim-values.
    pub goal: Of,
    pub meter: &'a Meter,
    /// The largest so far.
    pub table: Option<Table>,
    /// `None` once a table has met a limit.
    tabulate: Option<Tabulate>,
    checkers: Vec<(System, Result<Checker, Error>)>,
    /// Why there is no proof so far.
    obstacle: Error,
}

impl<'a> Search<'a> {
    pub fn new(game: Arc<Written>, goal: Of, meter: &'a Meter, tabulate: Tabulate) -> Self {
        Self {
            game,
            goal,
            meter,
            table: None,
            tabulate: Some(tabulate),
            checkers: Vec::new(),
            obstacle: NO_GUESS,
        }
    }

    pub fn logic(&self, system: System) -> Logic<'a> {
        let meter = self.meter;
        Logic { system, meter }
    }

    /// What the checker must prove for the sake of the goal.
    pub fn checked_goal(&self) -> Of {
        match self.goal {
            Of::Outcomes if self.game.splits() => Of::Nimbers,
            goal => goal,
        }
    }

    pub fn run(&mut self) -> Result<Proof, Error> {
        if self.goal == Of::Misere && self.game.splits() {
            return Err(Error::NoProof(
                "in misère play, no rule for one position decides a game that splits",
            ));
        }
        self.require_checker()?;
        if self.table.is_none() && !self.grow()? {
            return Err(self.obstacle.clone());
        }
        // A wrong guess can be costly to refute. So a costly check waits until a larger table gives
        // the same guess, or there is no larger one.
        let (mut refuted, mut waiting) = (Vec::new(), Vec::new());
        loop {
            let earlier = std::mem::take(&mut waiting);
            for source in [None].into_iter().chain(SYSTEMS.map(Some)) {
                let Some(guess) = self
                    .guess(source)
                    .filter(|it| !refuted.contains(it) && !waiting.contains(it))
                else {
                    continue;
                };
                let is_confirmed = earlier.contains(&guess);
                match self.attempt(&guess, if is_confirmed { u64::MAX } else { CHEAP }) {
                    Ok(proof) => return Ok(proof),
                    Err(Error::ProofEnded { .. }) if !is_confirmed => waiting.push(guess),
                    Err(_) => refuted.push(guess),
                }
            }
            if !self.grow()? {
                break;
            }
        }
        waiting.sort_by_key(Automaton::states);
        let proof = waiting
            .iter()
            .find_map(|guess| self.attempt(guess, u64::MAX).ok());
        proof
            .or_else(|| self.by_formula())
            .ok_or(self.obstacle.clone())
    }

    /// Checks a claim about every position, in the first number system that can say it.
    pub fn check_claim(&mut self, claim: &Expr) -> Result<Verdict, Error> {
        self.require_checker()?;
        let (goal, mut obstacle) = (self.checked_goal(), None);
        for system in SYSTEMS {
            let logic = self.logic(system);
            let check = || {
                let machine = logic.claim(goal, claim)?;
                self.checker(system)?.check(logic, goal, &machine)
            };
            match logic.meter.within(logic.meter.left() / 2, check) {
                Err(error @ Error::NoProof(_)) => obstacle = obstacle.or(Some(error)),
                verdict => return verdict,
            }
        }
        Err(obstacle.unwrap_or(NO_GUESS))
    }

    /// Makes the next larger table, and tells whether the limits allowed one.
    pub fn grow(&mut self) -> Result<bool, Error> {
        // A little above a power of 2, so that some of it is left to try a guess on.
        let width = self.game.names.len();
        let side = match (&self.table, width) {
            (None, 1) => 288,
            (None, 2) => 36,
            (None, 3) => 18,
            (None, 4) => 9,
            (None, _) => 4,
            (Some(table), 1) => 4 * table.side,
            (Some(table), _) => (2 * table.side).max(9),
        };
        let positions = side.saturating_pow(width as u32);
        let steps = self.meter.left() / 6;
        let fits = side <= HEAPS && positions <= POSITIONS;
        let Some(tabulate) = self.tabulate.as_mut().filter(|_| fits) else {
            return Ok(false);
        };
        let needed = positions as u64 * COPY;
        let table = match needed > steps {
            true => self.meter.afford(u64::MAX).and(Err(NO_GUESS)),
            false => tabulate(side, &self.meter.resources().clone().with_budget(steps)),
        };
        match table {
            Ok(table) => self.table = Some(table),
            Err(fault @ (Error::BadRules(_) | Error::Condition { .. })) => return Err(fault),
            Err(limit) => {
                self.tabulate = None;
                if self.table.is_none() {
                    self.obstacle = limit;
                }
                return Ok(false);
            }
        }
        self.meter.charge(needed);
        Ok(true)
    }

    /// Fails unless some number system fits the rules, and play is proved to end.
    fn require_checker(&mut self) -> Result<(), Error> {
        for system in SYSTEMS {
            match self.checker(system) {
                Err(unfit @ Error::NoProof(_)) if unfit != MAY_NOT_END => {}
                checker => return checker.map(drop),
            }
        }
        self.checker(SYSTEMS[0]).map(drop)
    }

    fn checker(&mut self, system: System) -> Result<Checker, Error> {
        if let Some((_, known)) = self.checkers.iter().find(|(own, _)| *own == system) {
            return known.clone();
        }
        let checker = Checker::new(self.logic(system), &self.game);
        // With more steps it may yet be made.
        if !matches!(checker, Err(Error::ProofEnded { .. })) {
            self.checkers.push((system, checker.clone()));
        }
        checker
    }

    /// The automaton that the table suggests in a number system, or with none that of its period.
    fn guess(&self, system: Option<System>) -> Option<Automaton> {
        let (table, goal) = (self.table.as_ref()?, self.checked_goal());
        let logic = self.logic(system.unwrap_or(System::BINARY));
        self.meter.within(self.meter.left() / 16, || match system {
            Some(_) => crate::machine::machine(logic, table, goal).ok()?,
            None => Wanted::new(&self.game.names, goal)
                .repeat(table)?
                .machine(logic, goal)
                .ok(),
        })
    }

    /// Checks `guess` in at most `steps`. Half of those that are left are kept for later guesses.
    fn attempt(&mut self, guess: &Automaton, steps: u64) -> Result<Proof, Error> {
        let (logic, goal) = (self.logic(guess.system()), self.checked_goal());
        let check = || self.checker(logic.system)?.check(logic, goal, guess);
        let obstacle = match logic.meter.within(steps.min(logic.meter.left() / 2), check) {
            Ok(Verdict::Proved(proof)) => return Ok(proof),
            Ok(Verdict::Wrong { .. }) => ALL_REFUTED,
            Err(obstacle) => obstacle,
        };
        let is_worse = match obstacle {
            Error::NoProof(_) => obstacle == ALL_REFUTED && self.obstacle == NO_GUESS,
            Error::ProofEnded { .. } => steps > CHEAP,
            _ => true,
        };
        if is_worse {
            self.obstacle = obstacle.clone();
        }
        Err(obstacle)
    }

    /// A short formula can have an automaton that is too large to be guessed.
    fn by_formula(&mut self) -> Option<Proof> {
        self.meter.spend(4 * formula::STEPS).ok()?;
        let (table, wanted) = (
            self.table.as_ref()?,
            Wanted::new(&self.game.names, self.checked_goal()),
        );
        let formula = wanted.find(table, |formula| Judgement::by(table, wanted, formula))?;
        match self.check_claim(&formula.expr) {
            Ok(Verdict::Proved(proof)) => Some(proof),
            _ => None,
        }
    }
}
