//! What `prove` is asked, and the way from a search or a period to its answer.

use std::sync::Arc;

use laststone_base::{Error, Meter, Of, ParseError, Sequence};
use laststone_check::{Automaton, Proof, Verdict, is_wythoff};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Game, Ruleset, Written};

use crate::algebra::{cost, offset};
use crate::truth::{Part, Truth};
use crate::{
    Counterexample, Finding, Machine, Phrases, Read, Repeat, Reply, Search, Status, Theorem,
};
use crate::{FamilySearch, observe, words};

/// The cost of a formula, above which a period says the same better.
const LONG: usize = 100;
/// The most steps that go into the nim-values of a game that splits, for the sake of its move.
const SPLITS: u64 = 100_000_000;

/// Which rule of a game is wanted, or which claim is to be decided.
#[derive(Clone, Debug)]
pub struct Question {
    #[doc(hidden)]
    pub game: Game,
    #[doc(hidden)]
    pub sequence: Sequence,
    names: Vec<String>,
    /// With its text.
    claim: Option<(Expr, String)>,
    domain: Option<Expr>,
    wants_cases: bool,
}

impl Question {
    /// Asks for the rule of every position. It fails if a position has any number of heaps.
    pub fn new(game: &Game, sequence: Sequence) -> Result<Self, Error> {
        if game.ruleset().width().is_none() {
            return Err(Error::bad_input(
                "a position of this game has any number of heaps, and a rule is for a fixed number; write the game down for as many as you need",
            ));
        }
        let names = game
            .written()
            .map_or(vec!["n".into()], |written| written.names.clone());
        Ok(Self {
            game: game.clone(),
            sequence,
            names,
            claim: None,
            domain: None,
            wants_cases: false,
        })
    }

    /// Those of a position's numbers. The k-multiple game has `m`, the most that may be taken.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Asks whether `claim` is the condition for losing, or the nim-value.
    pub fn claiming(self, claim: &str) -> Result<Self, ParseError> {
        let text = Vec::from_iter(claim.split_whitespace()).join(" ");
        let claim = Some((Expr::parse(claim, &self.names)?, text));
        Ok(Self { claim, ..self })
    }

    /// Asks only about the positions in which `condition` holds.
    pub fn only(self, condition: &str) -> Result<Self, ParseError> {
        let domain = Some(Expr::parse(condition, &self.names)?);
        Ok(Self { domain, ..self })
    }

    /// Asks that the explanation be a proof by cases, wherever there is a strategy. That takes longer.
    pub fn by_cases(self, wants_cases: bool) -> Self {
        Self {
            wants_cases,
            ..self
        }
    }

    #[doc(hidden)]
    pub fn domain(&self) -> Option<&Expr> {
        self.domain.as_ref()
    }

    #[doc(hidden)]
    pub fn claim(&self) -> Option<&Expr> {
        self.claim.as_ref().map(|(claim, _)| claim)
    }

    /// The answer from the moves alone.
    #[doc(hidden)]
    pub fn search(&self, search: &mut Search) -> Result<Finding, Error> {
        if self.claim.is_some() {
            search.grow()?;
        }
        if let Some(refuted) = self.refute_by_table(search)? {
            return Ok(refuted);
        }
        let (game, meter) = (Arc::clone(&search.game), search.meter);
        let family = FamilySearch::new(&game, search.goal, self.domain(), search.tables, meter);
        let answer = |mut family: FamilySearch| family.answer(self.claim(), self.domain());
        match family.map_or(Ok(None), answer)? {
            Some(finding) if self.claim.is_some() => return Ok(self.about_claim(finding)),
            Some(finding) => return Ok(finding),
            None => {}
        }
        (self.prove(search)).or_else(|obstacle| self.observe(search, obstacle))
    }

    /// The answer from values that are proved to repeat, for these `grounds`.
    #[doc(hidden)]
    pub fn by_period(
        &self,
        repeat: Repeat,
        of: Of,
        grounds: Vec<String>,
        meter: &Meter,
    ) -> Result<Finding, Error> {
        let truth = Truth::Period(repeat);
        self.answer(truth.whole(of, meter), self.game.written(), grounds)
    }

    fn prove(&self, search: &mut Search) -> Result<Finding, Error> {
        let claim = self
            .claim()
            .filter(|_| search.goal == search.checked_goal());
        // The checker's region may be wider than the domain, so only there is its word the last.
        let proof = match (claim.map(|claim| search.check_claim(claim)), &self.domain) {
            (Some(Ok(Verdict::Proved(proof))), _) => proof,
            (Some(Ok(Verdict::Wrong(wrong))), None) => {
                let place = Counterexample::first(&wrong, search.goal, search.meter)?;
                return Ok(self.refuted(Some(place), vec![words::BY_CHECKER.into()]));
            }
            (Some(Err(obstacle)), None) => return Err(obstacle),
            _ => search.run()?,
        };
        self.by_proof(proof, search)
    }

    fn by_proof(&self, proof: Proof, search: &Search) -> Result<Finding, Error> {
        let mut grounds = words::grounds(&proof, &self.names);
        if search.goal != proof.of() {
            grounds.push("A position loses exactly when its nim-value is 0.".into());
        }
        let (truth, game) = (Truth::Proof(proof), Some(Arc::clone(&search.game)));
        self.answer(truth.whole(search.goal, search.meter), game, grounds)
    }

    fn answer(
        &self,
        whole: Part,
        game: Option<Arc<Written>>,
        mut grounds: Vec<String>,
    ) -> Result<Finding, Error> {
        let Part { of, meter, .. } = whole;
        let part = self.domain().map(|test| Part { test, ..whole });
        let part = part.filter(|part| !part.is_whole()).unwrap_or(whole);
        let formula = match self.claim() {
            Some(claim) => match part.against(claim)? {
                None => Some(claim.clone()),
                place => {
                    grounds.push(words::comparison(false));
                    return Ok(self.refuted(place, grounds));
                }
            },
            None => meter.within(meter.left() / 2, || part.formula()),
        };
        grounds.extend(formula.iter().map(|_| words::comparison(true)));

        // A move may leave the domain, so the strategy needs a formula for the whole region.
        let general = formula.clone().and_then(|formula| {
            let holds = part.test == whole.test || whole.against(&formula) == Ok(None);
            holds.then_some(formula).or_else(|| whole.formula())
        });
        let mut finding = match game.zip(general) {
            Some((game, formula)) => {
                let theorem = Theorem::new(whole, game, formula);
                let proof = self.wants_cases.then(|| theorem.by_cases(whole.logic()));
                Finding::of_theorem(theorem, proof.flatten().unwrap_or(grounds))
            }
            None => Finding::in_words(String::new(), grounds),
        };
        let is_general = finding.theorem.as_ref().map(|it| &it.formula) == formula.as_ref();
        if finding.theorem.is_some() && !is_general {
            finding.explanation.push(words::NARROWED.into());
        }
        if of == Of::Outcomes && finding.strategy.is_none() {
            finding.strategy = meter.within(SPLITS, || splitting_strategy(whole));
        }
        finding.formula = formula.as_ref().map(|formula| formula.text(&self.names));
        if self.claim.is_some() {
            return Ok(self.about_claim(finding));
        }

        let phrases = Phrases::new(&self.names);
        let is_long = |it: &Expr| cost(it) > LONG || matches!(it, Expr::If(_));
        let repeat = formula.as_ref().is_none_or(is_long).then(|| part.repeat());
        let repeat = repeat
            .flatten()
            .filter(|(_, it)| formula.is_none() || it.length > 1);
        let by_repeat = repeat.map(|(place, repeat)| repeat.in_words(&self.names[place], of));
        finding.rule = by_repeat.or(formula.as_ref().map(|formula| phrases.rule(formula, of)));
        if formula.is_none() {
            match (part.machine(), &finding.rule) {
                (Ok(machine), _) => self.describe(part, &machine, &mut finding),
                (Err(obstacle), None) if !part.is_sum() => return Err(obstacle),
                _ => {}
            }
        }
        if part.is_sum() && finding.strategy.is_none() {
            finding.rule.get_or_insert(words::by_sum(of));
            finding.remarks.push(words::WIN_A_SUM.into());
        }
        if self.game.multiplier().is_some() && self.domain.is_none() {
            let most = offset(&Expr::Variable(0), -1);
            let test = &Expr::binary(Binary::Equal, Expr::Variable(1), most);
            let opening = Part { test, ..whole }.formula();
            let remark = |it| format!("As an opening: {}.", phrases.rule(&it, of));
            finding.remarks.extend(opening.map(remark));
        }
        Ok(finding)
    }

    /// Adds the `machine` of a rule that has no formula, and any words that say the same.
    fn describe(&self, part: Part, machine: &Automaton, finding: &mut Finding) {
        let (shown, of, meter) = (Machine::new(machine), part.of, part.meter);
        if of != Of::Nimbers && finding.rule.is_none() {
            let is_right = |&gap: &u8| is_wythoff(part.logic(), machine, gap) == Ok(true);
            let has_pair = |&gap: &u8| machine.contains(&[1, 1 + gap].map(Into::into));
            let gap = (1..=20).filter(|_| self.names.len() == 2).find(has_pair);
            let gap = meter.within(meter.left() / 2, || gap.filter(is_right));
            finding.rule = (gap.map(|gap| words::by_pairs(gap, &self.names)))
                .or_else(|| words::by_first_digit(&shown, &self.names));
        }
        let is_needed = finding.rule.is_none();
        finding
            .rule
            .get_or_insert_with(|| words::by_machine(&shown, of, &self.names));
        finding.machine = Some((shown, is_needed));
    }

    /// The same, with the claim as its rule and its formula.
    fn about_claim(&self, finding: Finding) -> Finding {
        let formula = self.claim.as_ref().map(|(_, text)| text.clone());
        let rule = formula.as_ref().map(|text| match self.sequence {
            Sequence::Outcomes => format!("losing exactly when {text}"),
            Sequence::Nimbers => format!("g({}) = {text}", self.names.join(", ")),
        });
        Finding {
            rule,
            formula,
            ..finding
        }
    }

    fn refuted(&self, counterexample: Option<Counterexample>, explanation: Vec<String>) -> Finding {
        self.about_claim(Finding::refuted(counterexample, explanation))
    }

    fn refute_by_table(&self, search: &Search) -> Result<Option<Finding>, Error> {
        let (Some(claim), Some(table)) = (self.claim(), &search.table) else {
            return Ok(None);
        };
        let Some((position, value)) = table.first_against(search.goal, claim, self.domain()) else {
            return Ok(None);
        };
        if let Err(fault) = claim.value(&position) {
            let (position, fault) = (words::position(&self.names, &position), fault.in_words());
            return Err(Error::BadRules(format!("the claim {fault} at {position}")));
        }
        let position = position.iter().map(|&it| (it as u64).into()).collect();
        let place = Counterexample::new(search.goal, value.into(), position);
        Ok(Some(
            self.refuted(Some(place), vec![words::BY_TABLE.into()]),
        ))
    }

    /// What a table shows, where there is no proof.
    fn observe(&self, search: &mut Search, obstacle: Error) -> Result<Finding, Error> {
        if let Error::BadRules(_) | Error::Condition { .. } = obstacle {
            return Err(obstacle);
        }
        while search.grow()? {}
        if let Some(refuted) = self.refute_by_table(search)? {
            return Ok(refuted);
        }
        let mut finding = Finding {
            obstacle: Some(obstacle),
            ..Finding::default()
        };
        let (of, Some(table)) = (search.goal, &search.table) else {
            return Ok(finding);
        };
        finding.last = Some(table.sides.iter().max().map_or(0, |&side| side as u64 - 1));
        if self.claim.is_some() {
            if observe::is_ample(table, self.domain()) {
                finding = self.about_claim(Finding {
                    status: Status::Observed,
                    ..finding
                });
            }
            return Ok(finding);
        }
        let resources = search.meter.resources();
        let Some((rule, formula)) =
            observe::pattern(table, self.domain(), of, &self.names, resources)
        else {
            return Ok(finding);
        };
        let claim = formula.as_ref().filter(|_| of == search.checked_goal());
        match claim.map(|claim| search.check_claim(claim)) {
            Some(Ok(Verdict::Proved(proof))) => return self.by_proof(proof, search),
            Some(Ok(Verdict::Wrong(wrong))) if self.domain.is_none() => {
                finding.counterexample = Counterexample::first(&wrong, of, search.meter).ok()
            }
            _ => {}
        }
        finding.formula = formula.map(|formula| formula.text(&self.names));
        Ok(Finding {
            status: Status::Observed,
            rule: Some(rule),
            ..finding
        })
    }
}

/// The outcomes of the heaps that a split leaves do not tell that of their sum. Their nim-values do.
fn splitting_strategy(outcomes: Part) -> Option<Vec<Reply>> {
    let Truth::Proof(proof) = outcomes.truth else {
        return None;
    };
    let game = Some(proof.checker().moves().game()).filter(|game| game.splits())?;
    let values = outcomes.truth.whole(Of::Nimbers, outcomes.meter);
    let theorem = Theorem::new(values, Arc::clone(game), values.formula()?);
    Finding::of_theorem(theorem, Vec::new()).strategy
}
