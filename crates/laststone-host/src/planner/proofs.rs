//! The searches for one game's proofs, so that none is made twice.

use std::sync::Arc;

use laststone_base::{Error, Meter, Of, Resources, Work};
use laststone_general::General;
use laststone_guess::{ProvedRule, Table, Tables};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Access, Bounds, Code, Game, Kind, Written};

use super::Plan;
use crate::solvers::Method;

/// Beside a number that is not, a number below this may be a flag or a count that stays small.
const SMALL: u64 = 64;

#[derive(Default)]
pub struct Proofs(Vec<Attempt>);

struct Attempt {
    of: Of,
    /// The positions that it was asked about, if not all.
    region: Option<Expr>,
    steps: u64,
    found: Result<Arc<dyn ProvedRule>, Error>,
}

impl Proofs {
    /// A rule for the positions of `region`, if a search of so many `steps` proves one. The region
    /// alone is tried first, since it may have a rule where the whole game has none.
    pub fn find(
        &mut self,
        game: &Game,
        of: Of,
        region: Option<&Expr>,
        steps: u64,
        resources: &Resources,
    ) -> Result<Arc<dyn ProvedRule>, Error> {
        if let Some(rule) = self.known(of, region) {
            return Ok(rule);
        }
        let mut attempt = |region| self.attempt(game, of, region, steps, resources);
        region
            .map(|region| attempt(Some(region)))
            .filter(Result::is_ok)
            .unwrap_or_else(|| attempt(None))
    }

    /// Nim-values tell the outcomes too.
    pub fn known(&self, of: Of, region: Option<&Expr>) -> Option<Arc<dyn ProvedRule>> {
        let serves = |attempt: &&Attempt| {
            (attempt.of == of || (attempt.of, of) == (Of::Nimbers, Of::Outcomes))
                && attempt
                    .region
                    .as_ref()
                    .is_none_or(|own| Some(own) == region)
        };
        self.0
            .iter()
            .filter(serves)
            .find_map(|attempt| attempt.found.clone().ok())
    }

    fn attempt(
        &mut self,
        game: &Game,
        of: Of,
        region: Option<&Expr>,
        steps: u64,
        resources: &Resources,
    ) -> Result<Arc<dyn ProvedRule>, Error> {
        let is_same = |attempt: &&Attempt| attempt.of == of && attempt.region.as_ref() == region;
        if let Some(earlier) = self
            .0
            .iter()
            .rfind(is_same)
            .filter(|it| it.steps >= steps / 2)
        {
            return earlier.found.clone();
        }
        let meter = Meter::new(Work::Proof, &resources.clone().with_budget(steps));
        let found = with_tables(game, |game, tables| {
            laststone_guess::prove(&game, of, region, tables, &meter)
        });
        let region = region.cloned();
        self.0.push(Attempt {
            of,
            region,
            steps,
            found: found.clone(),
        });
        found
    }
}

/// Positions like `pile`, if some of its numbers are small and others are not. The small ones are
/// rounded up, so that a batch needs few proofs.
pub fn region_around(pile: &[u64]) -> Option<Expr> {
    pile.iter().find(|&&number| number >= SMALL)?;
    let small = pile
        .iter()
        .enumerate()
        .filter(|(_, number)| **number < SMALL);
    let at_most = |(place, number): (usize, &u64)| {
        let most = (number + 1).next_power_of_two().max(2) - 1;
        Expr::binary(
            Binary::AtMost,
            Expr::Variable(place),
            Expr::Number(most as i64),
        )
    };
    Expr::join(Binary::And, small.map(at_most))
}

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
        let mut bounds = Bounds::cube(sides.len(), 0, 0);
        bounds.high = sides.iter().map(|&side| side as u64 - 1).collect();
        let (plan, resources) = (Plan::new(&tabled, of), &meter.rest());
        if plan == Plan::General {
            let mut solver = General::new(&tabled, of);
            solver.fill(&bounds, part.region.as_ref(), meter)?;
            let value = |pile: &[u64]| solver.metered_value(pile, meter);
            return Table::new(of, part.region.as_ref(), sides, meter, value);
        }
        let mut solver = plan.solver(&tabled, of, Method::Window);
        solver.prepare(Access::whole(0, bounds.high[0]), resources)?;
        Table::new(of, part.region.as_ref(), sides, meter, |pile| {
            solver.value(pile, resources)
        })
    };
    let code = Code::parse(&written.to_string()).and_then(Result::ok);
    let unsorted = code.and_then(|code| Written::parse(&code.written_unsorted()).ok());
    work(unsorted.map_or(written, Arc::new), &tables)
}
