//! Guesses from ever larger tables, until the checker passes a guess.

use std::hash::BuildHasher;
use std::sync::Arc;

use itertools::chain;
use laststone_base::{Error, Meter, Of, Result};
use laststone_check::{Automaton, Checker, Logic, Moves, Proof, System, Verdict};
use laststone_rules::expression::Expr;
use laststone_rules::{Ruleset, Written};
use rustc_hash::FxBuildHasher;

use crate::answers::ProvedMachine;
use crate::growth::{Growth, Tables};
use crate::learn::{self, Judgement, Sample};
use crate::systems::{first_fit, systems};
use crate::{
    Counterexample, FamilySearch, ProvedRule, Read, Repeat, Table, machine, measure, region, sum,
};

/// The steps of the check that a new guess gets at once, or else as many as its table has cost.
const CHEAP: u64 = 16_000_000;

const NO_GUESS: Error = Error::NoProof("no automaton over the digits fits the table");
const NO_GUESS_YET: Error =
    Error::NoProof("no automaton over the digits fits the largest table that the limits allow");
const ALL_REFUTED: Error =
    Error::NoProof("each automaton that fits the table was shown to fail beyond it");

/// Finds and proves the rule of `game`, for at least the positions where `region` holds.
pub fn prove(
    game: &Arc<Written>,
    of: Of,
    region: Option<&Expr>,
    tables: Tables,
    meter: &Meter,
) -> Result<Arc<dyn ProvedRule>> {
    if let Some(mut family) = FamilySearch::new(game, of, region, tables, meter)
        && let Ok(rule) = meter.within(meter.left() / 4 * 3, || family.run())
    {
        return Ok(Arc::new(rule));
    }
    let search = || Search::new(Arc::clone(game), of, region, tables, meter).run();
    let proof = meter.within(meter.left() / 8 * 7, search)?;
    Ok(Arc::new(ProvedMachine::new(proof, of, meter)?))
}

/// One search for the rule of one game.
pub struct Search<'a> {
    pub game: Arc<Written>,
    /// What is asked. The losses of a game that splits are proved through its nim-values.
    pub goal: Of,
    pub meter: &'a Meter,
    /// The largest so far.
    pub table: Option<Table>,
    pub tables: Tables<'a>,
    growth: Growth,
    /// With the game's own region, these tests make one that no move leaves.
    tests: Vec<Expr>,
    /// In the first number system that fits the rules, and then in each that a guess has needed.
    checkers: Result<Vec<Checker>>,
    /// The proof that the game is a sum, once one has been looked for.
    sum: Option<Option<Proof>>,
    /// A hash of what the last formula was sought from.
    last_attempt: Option<u64>,
    /// Why there is no proof so far.
    obstacle: Error,
}

impl<'a> Search<'a> {
    /// For at least the positions where `region` holds.
    pub fn new(
        game: Arc<Written>,
        goal: Of,
        region: Option<&Expr>,
        tables: Tables<'a>,
        meter: &'a Meter,
    ) -> Self {
        let (mut tests, mut bounds) = (Vec::new(), vec![None; game.names.len()]);
        let mut first_checker = || {
            let (logic, moves) =
                first_fit(&game, meter, |logic| Ok((logic, Moves::new(logic, &game)?)))?;
            if let Some(region) = region {
                tests = region::closed(logic, &moves, region)?;
            }
            let moves = moves.within(logic, &tests)?;
            if moves.region().is_some() {
                bounds = region::bounds(logic, moves.inside())?;
            }
            let measure = measure::find(logic, &moves, &bounds)?;
            Ok(vec![Checker::new(logic, moves, &measure)?])
        };
        Self {
            checkers: meter.within(meter.left() / 2, &mut first_checker),
            growth: Growth::new(&game, &tests, &bounds),
            game,
            goal,
            meter,
            table: None,
            tables,
            tests,
            sum: None,
            last_attempt: None,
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

    pub fn run(&mut self) -> Result<Proof> {
        if self.goal == Of::Misere && self.game.splits() {
            return Err(Error::NoProof(
                "in misère play, no rule for one position decides a game that splits",
            ));
        }
        self.checkers.as_ref().map_err(Error::clone)?;
        if let Some(proof) = self.as_sum() {
            return Ok(proof);
        }
        if self.table.is_none() && !self.grow()? {
            return Err(self.growth.limit.clone().unwrap_or(NO_GUESS_YET));
        }
        // A wrong guess can be costly to refute. So a costly check waits until a larger table gives
        // the same guess, or there is no larger one.
        let (mut refuted, mut waiting) = (Vec::new(), Vec::new());
        loop {
            let (earlier, cheap) = (std::mem::take(&mut waiting), CHEAP.max(self.growth.cost));
            let repeats = self.table.as_ref().map(|it| it.repeats(&self.growth.whole));
            for source in chain([None], systems(&self.game).into_iter().map(Some)) {
                let guess = self.guess(source, repeats.as_deref().unwrap_or_default());
                let Some(guess) = guess.filter(|it| !refuted.contains(it) && !waiting.contains(it))
                else {
                    continue;
                };
                let is_confirmed = earlier.contains(&guess);
                match self.attempt(&guess, if is_confirmed { u64::MAX } else { cheap }) {
                    Ok(proof) => return Ok(proof),
                    Err(Error::ProofEnded { .. }) if !is_confirmed => waiting.push(guess),
                    Err(_) => refuted.push(guess),
                }
            }
            if let Some(proof) = self.by_formula(CHEAP.min(self.meter.left() / 32)) {
                return Ok(proof);
            } else if !self.grow()? {
                break;
            }
        }
        let (table, goal) = (self.table.as_ref(), self.checked_goal());
        waiting.retain(|it| table.is_some_and(|table| machine::fits(it, table, goal, 100_000)));
        waiting.sort_by_key(Automaton::states);
        let proof = waiting
            .iter()
            .find_map(|guess| self.attempt(guess, u64::MAX).ok());
        proof
            .or_else(|| self.by_formula(10 * CHEAP))
            .ok_or_else(|| match &self.obstacle {
                unfit if *unfit == NO_GUESS && self.growth.limit.is_some() => NO_GUESS_YET,
                obstacle => obstacle.clone(),
            })
    }

    /// Checks a claim about every position of the region, in the first number system that can say
    /// it.
    pub fn check_claim(&mut self, claim: &Expr) -> Result<Verdict> {
        self.checkers.as_ref().map_err(Error::clone)?;
        let (game, goal, meter) = (Arc::clone(&self.game), self.checked_goal(), self.meter);
        if let Some(proof) = self.as_sum()
            && let Ok(wrong) =
                meter.within(meter.left() / 4, || proof.differences(goal, claim, meter))
            && wrong.is_empty()
        {
            return Ok(Verdict::Proved(proof));
        }
        first_fit(&game, meter, |logic| {
            meter.within(meter.left() / 2, || {
                let machine = logic.claim(goal, claim)?;
                self.checker(logic)?.check(logic, goal, &machine)
            })
        })
    }

    /// Makes the next larger table, and tells whether the limits allowed one.
    pub fn grow(&mut self) -> Result<bool> {
        let (last, goal) = (self.table.as_ref(), self.checked_goal());
        let larger = self.growth.next(last, goal, self.tables, self.meter)?;
        Ok(larger.map(|table| self.table = Some(table)).is_some())
    }

    /// The proof that the game is the sum of its heaps, where it is one and each has a rule.
    fn as_sum(&mut self) -> Option<Proof> {
        let (meter, tables) = (self.meter, self.tables);
        let checker = (self.checkers.as_ref().ok()?.first()).filter(|_| self.goal != Of::Misere)?;
        let of_heap = |game: &Arc<Written>| {
            Search::new(Arc::clone(game), Of::Nimbers, None, tables, meter).run()
        };
        let prove = || sum::prove(checker, meter, of_heap).ok();
        let find = || meter.within(meter.left() / 3, prove);
        self.sum.get_or_insert_with(find).clone()
    }

    fn checker(&mut self, logic: Logic) -> Result<Checker> {
        let checkers = self.checkers.as_mut().map_err(|error| error.clone())?;
        if let Some(known) = checkers.iter().find(|it| it.system() == logic.system) {
            return Ok(known.clone());
        }
        let moves = Moves::new(logic, &self.game)?.within(logic, &self.tests)?;
        let checker = Checker::new(logic, moves, checkers[0].measure())?;
        checkers.push(checker.clone());
        Ok(checker)
    }

    /// The automaton that the table suggests in a number system, or with none that of its `repeats`.
    fn guess(
        &self,
        system: Option<System>,
        repeats: &[Option<(usize, usize)>],
    ) -> Option<Automaton> {
        let (table, goal) = (self.table.as_ref()?, self.checked_goal());
        let first = self.checkers.as_ref().ok()?[0].system();
        let logic = self.logic(system.unwrap_or(first));
        let guess = || match (system, repeats) {
            (Some(_), _) => machine::learn(logic, table, repeats, goal).ok()?,
            (None, [None]) if goal == Of::Nimbers => {
                let inside = |&it: &u32| if it == Table::OUTSIDE { 0 } else { it };
                let values = Vec::from_iter(table.values.iter().map(inside));
                Repeat::apparent(&values)?.machine(logic, goal).ok()
            }
            (None, _) => machine::repeating(logic, table, repeats, goal).ok()?,
        };
        self.meter.within(self.meter.left() / 16, guess)
    }

    /// Checks `guess` in at most `steps`. Half of those that are left are kept for later guesses.
    fn attempt(&mut self, guess: &Automaton, steps: u64) -> Result<Proof> {
        let (logic, goal) = (self.logic(guess.system()), self.checked_goal());
        let check = || self.checker(logic)?.check(logic, goal, guess);
        let obstacle = match logic.meter.within(steps.min(logic.meter.left() / 2), check) {
            Ok(Verdict::Proved(proof)) => return Ok(proof),
            Ok(Verdict::Wrong(wrong)) => {
                self.growth
                    .heed(&wrong.failures.shortest().unwrap_or_default());
                ALL_REFUTED
            }
            Err(obstacle) => obstacle,
        };
        let is_worse = match obstacle {
            Error::NoProof(_) => obstacle == ALL_REFUTED && self.obstacle == NO_GUESS,
            Error::ProofEnded { .. } => steps == u64::MAX,
            _ => true,
        };
        if is_worse {
            self.obstacle = obstacle.clone();
        }
        Err(obstacle)
    }

    /// A short formula can have an automaton that is too large to be guessed.
    fn by_formula(&mut self, steps: u64) -> Option<Proof> {
        let (table, goal, meter) = (self.table.as_ref()?, self.checked_goal(), self.meter);
        let _memory = learn::reserve(table.values.len(), meter).ok()?;
        let (sample, mut proof) = (Sample::of_table(table, None, false), None);
        // A larger table may begin with the same sample.
        let attempt = FxBuildHasher.hash_one((&sample.examples, steps));
        if self.last_attempt.replace(attempt) == Some(attempt) {
            return None;
        }
        learn::find(sample, goal, &[], steps, meter, |formula| {
            meter.within(10 * steps, || match self.check_claim(formula) {
                Ok(Verdict::Proved(own)) => {
                    proof = Some(own);
                    Judgement::Right
                }
                Ok(Verdict::Wrong(it)) => Counterexample::first(&it, goal, meter).ok().into(),
                Err(_) => Judgement::Unusable,
            })
        });
        proof
    }
}
