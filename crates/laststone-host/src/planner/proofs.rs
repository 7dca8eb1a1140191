//! The searches for one game's proofs, so that none is made twice.

use std::sync::Arc;

use laststone_base::{Error, Meter, Of, Resources, Result, Work};
use laststone_general::General;
use laststone_guess::{ProvedRule, Table, Tables};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Access, Area, Bounds, Code, Game, Kind, Pile, Written};

use super::plan::{self, Plan};
use crate::solvers::Method;
use crate::solvers::proved::RuleSolver;

/// Beside a number that is not, a number below this may be a flag or a count that stays small.
const SMALL: u64 = 64;

pub type Rule = Arc<dyn ProvedRule>;

/// A kind of value, and the positions that it is wanted for, if not all.
#[derive(PartialEq)]
pub struct Scope(pub Of, pub Option<Expr>);

#[derive(Default)]
pub struct Proofs {
    attempts: Vec<Attempt>,
    /// The solvers of the proofs that have won a race, each with what it answers.
    pub winners: Vec<(Scope, RuleSolver)>,
    /// The last pile whose nim-value was raced. Its outcome needs no second table.
    pub valued: Pile,
}

struct Attempt {
    scope: Scope,
    steps: u64,
    found: Result<Rule>,
}

impl Scope {
    /// Nim-values tell the outcomes too.
    pub fn covers(&self, Scope(of, region): &Scope) -> bool {
        (self.0 == *of || (self.0, *of) == (Of::Nimbers, Of::Outcomes))
            && (self.1.is_none() || self.1 == *region)
    }
}

impl Proofs {
    pub fn known(&self, scope: &Scope) -> Option<Rule> {
        let mut wider = self.attempts.iter().filter(|it| it.scope.covers(scope));
        wider.find_map(|attempt| attempt.found.clone().ok())
    }

    /// A rule, if a search proves one within the budget. A region alone is tried first, since it
    /// may have a rule where the whole game has none.
    pub fn find(&mut self, game: &Game, scope: Scope, resources: &Resources) -> Result<Rule> {
        if let Some(rule) = self.known(&scope) {
            return Ok(rule);
        }
        let (steps, of, is_whole) = (Work::Proof.budget(resources), scope.0, scope.1.is_none());
        let earlier = self.attempts.iter().rfind(|it| it.scope == scope);
        let found = match earlier.filter(|attempt| attempt.steps >= steps / 2) {
            Some(earlier) => earlier.found.clone(),
            None => {
                let meter = Meter::new(Work::Proof, resources);
                let found = with_tables(game, |game, tables| {
                    laststone_guess::prove(&game, of, scope.1.as_ref(), tables, &meter)
                });
                self.attempts.push(Attempt {
                    scope,
                    steps,
                    found: found.clone(),
                });
                found
            }
        };
        match found {
            Err(_) if !is_whole => self.find(game, Scope(of, None), resources),
            found => found,
        }
    }
}

/// Positions like `pile`, if some of its numbers are small and others are not. The small ones are
/// rounded up, so that a batch needs few proofs.
pub fn region_around(pile: &[u64]) -> Option<Expr> {
    pile.iter().find(|&&number| number >= SMALL)?;
    let at_most = |place: usize| {
        let most = Expr::Number((pile[place] + 1).next_power_of_two().max(2) as i64 - 1);
        Expr::binary(Binary::AtMost, Expr::Variable(place), most)
    };
    let small = (0..pile.len()).filter(|&place| pile[place] < SMALL);
    Expr::join(Binary::And, small.map(at_most))
}

/// Gives `work` the moves of `game` as the prover reads them, and the tables of its solvers.
pub fn with_tables<T>(
    game: &Game,
    work: impl FnOnce(Arc<Written>, Tables) -> Result<T>,
) -> Result<T> {
    let unwritten = Error::NoProof("this game cannot be written down as its moves");
    let written = game.written().ok_or(unwritten)?;
    let is_one_heap = written.names.len() == 1;
    let tables = |part: &Arc<Written>, of, sides: &[usize], meter: &Meter| {
        let tabled = match is_one_heap {
            true => game.clone(),
            false => Game(Kind::Written(Arc::clone(part))),
        };
        let (mut bounds, region) = (Bounds::cube(sides.len(), 0, 0), part.region.as_ref());
        bounds.high = sides.iter().map(|&side| side as u64 - 1).collect();
        if Plan::new(&tabled, of) == Plan::General {
            let mut solver = General::new(&tabled, of);
            let test = region;
            solver.fill(&Area { bounds, test }, meter)?;
            let value = |pile: &[u64]| solver.metered_value(pile, meter);
            return Table::new(of, region, sides, meter, value);
        }
        let (mut solver, resources) = (plan::solver(&tabled, of, Method::Window), &meter.rest());
        solver.prepare(Access::whole(0, bounds.high[0]), resources)?;
        let value = |pile: &[u64]| solver.value(pile, resources);
        Table::new(of, region, sides, meter, value)
    };
    let code = Code::parse(&written.to_string()).and_then(Result::ok);
    let unsorted = code.and_then(|code| Written::parse(&code.written_unsorted()).ok());
    work(unsorted.map_or(written, Arc::new), &tables)
}
