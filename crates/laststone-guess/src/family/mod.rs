//! One theorem for every value of a game's parameters, the numbers that no move changes.
//!
//! The games with small parameters are the family's `members`. One formula is made to `fit` their
//! tables, the checker proves it for all, and the `rule` then answers for numbers of any size.

mod answer;
mod count;
mod fit;
mod members;
mod rule;
mod words;

use std::sync::Arc;

use itertools::{Itertools, chain};
use laststone_base::{Error, Meter, Of, Result};
use laststone_check::family::{Family, FamilyProof, Firsts, agree};
use laststone_check::{Case, Logic, MAY_NOT_END, Moves, tracks};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Ruleset, Written};
use num_bigint::BigUint;

use self::fit::{Branch, joined};
use self::members::{Member, Members};
pub use self::rule::FamilyRule;
use self::rule::Units;
use crate::algebra::{self, TRUE, all, not};
use crate::learn::spread;
use crate::rule::signed;
use crate::{Counterexample, Tables, Theorem, measure, strategy};

/// A family has at least so many small members. Fewer are better proved as a region of one game.
const FEWEST: usize = 12;
/// How often a member that breaks the formula is added to the others, and its largest size.
const ROUNDS: usize = 4;
const LARGEST: i64 = 3_000;
/// The most positions that a strategy is made to fit.
const POSITIONS: usize = 3_000;
/// The most steps that go into a strategy or a period, once the formula is proved.
const EXTRA: u64 = 500_000_000;

const NO_FORMULA: Error = Error::NoProof("no formula in the parameters fits the tables");
const BROKEN: Error =
    Error::NoProof("the formula that fits the tables was shown to fail beyond them");

/// One search for the theorem of one family.
pub struct FamilySearch<'a> {
    game: &'a Arc<Written>,
    checker: Family<'a>,
    members: Members<'a>,
    known: Vec<Member>,
    measure: Vec<Expr>,
    /// The last formula that fitted every known member, and where it is false, if that is known.
    branches: Vec<Branch>,
    pub counterexample: Option<Counterexample>,
}

impl<'a> FamilySearch<'a> {
    /// For at least the positions where `region` holds, if the game has parameters.
    pub fn new(
        game: &'a Arc<Written>,
        of: Of,
        region: Option<&Expr>,
        tables: Tables<'a>,
        meter: &'a Meter,
    ) -> Option<Self> {
        let family = |region: Option<&Expr>| Family::new(Logic::binary(meter), game, of, region);
        let (mut checker, parameters) = (family(region), game.parameters());
        let heaps = Vec::from_iter(checker.heaps());
        let total = Expr::join(Binary::Add, heaps.iter().copied().map(Expr::Variable))?;
        let members = Members {
            game,
            of,
            parameters,
            heaps,
            tables,
            meter,
        };
        // A region of only large parameters shows nothing, so the whole family stands for it.
        let is_small = |origin: Vec<i64>| 2 * origin.iter().sum::<i64>() <= members.last();
        if !members.origins(checker.domain()).any(is_small) {
            checker = family(None);
        }
        let is_decided = of == Of::Nimbers || !game.splits();
        let is_family = is_decided && members.origins(checker.domain()).nth(FEWEST - 1).is_some();
        is_family.then(|| Self {
            game,
            checker,
            members,
            known: Vec::new(),
            measure: vec![total],
            branches: Vec::new(),
            counterexample: None,
        })
    }

    /// Finds a formula, and has it proved.
    pub fn run(&mut self) -> Result<FamilyRule> {
        self.known = self.members.all(self.checker.domain())?;
        for _ in 0..ROUNDS {
            let fitted = self.members.fit(&self.known).filter(|it| !it.is_empty());
            let is_first = self.branches.is_empty();
            self.branches = fitted.ok_or(if is_first { NO_FORMULA } else { BROKEN })?;
            self.counterexample = None;
            let wrong = match self.check(&joined(&self.branches))? {
                Ok(rule) => return Ok(rule),
                Err(wrong) => self.counterexample.insert(wrong),
            };
            let number = |at: usize| match self.members.parameters.contains(&at) {
                true => i64::try_from(wrong.position[at].to_u64()?)
                    .ok()
                    .filter(|&it| it <= LARGEST),
                false => Some(0),
            };
            let origin: Option<Vec<_>> = (0..self.game.names.len()).map(number).collect();
            let origin = origin.filter(|origin| self.known.iter().all(|it| it.origin != *origin));
            // Its neighbour tells a lone exception from a change for good.
            let origin = origin.ok_or(BROKEN)?;
            let last = self.members.parameters.last().copied().unwrap_or(0);
            let mut next = origin.clone();
            next[last] += 1;
            let is_member = |it: &Vec<i64>| self.checker.domain().holds(it) == Ok(true);
            for origin in [origin, next].into_iter().filter(is_member) {
                let mut member = self.members.one(origin)?;
                member.is_exception = true;
                self.known.push(member);
            }
        }
        Err(BROKEN)
    }

    /// Proves a formula, or gives its first position that is wrong: by the parameters, and then in
    /// the order of play.
    pub fn check(&mut self, formula: &Expr) -> Result<Result<FamilyRule, Counterexample>> {
        let mut verdict = self.checker.check(formula, &self.measure);
        if verdict.as_ref().is_err_and(|error| *error == MAY_NOT_END) {
            let logic = Logic::binary(self.members.meter);
            let moves = Moves::new(logic, self.game)?;
            self.measure = measure::find(logic, &moves, &vec![None; self.game.names.len()])?;
            verdict = self.checker.check(formula, &self.measure);
        }
        Ok(match verdict? {
            Ok(proof) => Ok(self.rule(formula, proof)),
            Err(firsts) => {
                let (width, of) = (self.game.names.len(), self.members.of);
                let mut position = self.least(&firsts, &tracks(of, width))?.unwrap_or_default();
                let value = position.split_off(width).pop();
                // An outcome that is wrong is the other one.
                let value = value.unwrap_or_else(|| {
                    (formula.holds_exactly(&signed(&position)) == Ok(true)).into()
                });
                Err(Counterexample::new(of, value, position))
            }
        })
    }

    /// The first position where `condition` holds and `claim` differs from a proved `rule`.
    fn compare(
        &self,
        rule: &FamilyRule,
        claim: &Expr,
        condition: &Expr,
    ) -> Result<Option<Vec<BigUint>>> {
        let agrees = agree(self.members.of, &rule.theorem.formula, claim);
        let firsts = self
            .checker
            .refute(&algebra::any([not(condition), agrees]))?;
        self.least(&firsts, &Vec::from_iter(0..self.game.names.len()))
    }

    /// Where the heap's values start to repeat, and their period, by cases. It also tells whether
    /// the checker has passed both as the least for `formula`.
    pub fn period(&self, formula: &Expr) -> Option<([Expr; 2], bool)> {
        let ([heap], meter) = (&self.members.heaps[..], self.members.meter) else {
            return None;
        };
        let period = self.members.period(&self.known)?;
        let passes = meter.within(EXTRA, || self.checker.has_period(formula, *heap, &period));
        Some((period, passes == Ok(true)))
    }

    /// Gives `theorem` a strategy, if one is found and proved, and returns that of each branch.
    pub fn add_strategy(&self, theorem: &mut Theorem) -> Option<Vec<Vec<Case>>> {
        let Members { of, meter, .. } = self.members;
        let worth = |formula: &Expr| match of {
            Of::Nimbers => formula.clone(),
            _ => not(formula),
        };
        let (mut strategies, mut cases, mut left) =
            (Vec::new(), Vec::new(), Vec::from_iter(&self.known));
        for branch in &self.branches {
            let own =
                Vec::from_iter(left.extract_if(.., |it| branch.test.holds(&it.origin) == Ok(true)));
            let examples = own
                .iter()
                .flat_map(|it| it.first_examples(&self.members.heaps));
            let mut wins = Vec::from_iter(examples.filter(|it| it.1 > 0).map(|it| it.0.clone()));
            let far = wins.split_off(wins.len().min(POSITIONS / 8));
            wins.extend(spread(&far, POSITIONS));
            let worth = worth(&branch.formula);
            let mut terms = strategy::terms(self.game, &worth);
            terms.extend(chain(branch.terms.clone(), self.members.sums()));
            let own = strategy::fit(self.game, &worth, &wins, i64::MAX, &terms, meter)?;
            let guarded = |case: &Case| Case {
                test: all([branch.test.clone(), case.test.clone()]),
                ..case.clone()
            };
            cases.extend(own.iter().map(guarded));
            strategies.push(own);
        }
        let wins = self.checker.has_strategy(&worth(&theorem.formula), &cases);
        theorem.strategy = wins.ok()?.then_some(cases);
        theorem.strategy.as_ref().map(|_| strategies)
    }

    fn rule(&self, formula: &Expr, proof: FamilyProof) -> FamilyRule {
        let tests = chain(&self.game.region, [self.checker.domain()])
            .cloned()
            .flat_map(Expr::conjuncts);
        let theorem = Theorem {
            game: Arc::clone(self.game),
            of: self.members.of,
            region: Some(all(algebra::distinct(tests.collect()))).filter(|region| *region != TRUE),
            formula: formula.clone(),
            strategy: None,
            measure: self.measure.clone(),
        };
        let grounds = words::grounds(&theorem, &proof);
        FamilyRule {
            theorem,
            proof,
            grounds,
        }
    }

    /// The `numbers` of the one of some `firsts` that has the least parameters.
    fn least(&self, firsts: &Firsts, numbers: &[usize]) -> Result<Option<Vec<BigUint>>> {
        let read = |(piece, only): &(_, _)| {
            Units::read(Logic::binary(self.members.meter), piece, only, numbers)
        };
        let all: Vec<_> = firsts.iter().map(read).try_collect()?;
        let places = &self.members.parameters;
        let parameters =
            |all: &Vec<BigUint>| places.iter().map(|&at| all[at].clone()).collect_vec();
        Ok(all.into_iter().min_by_key(parameters))
    }
}
