//! What is known of a game's rule, or of a claim: proved, refuted, only observed, or nothing.

use laststone_base::{Error, Heap, Of, ParseError, Sequence};
use laststone_check::{Automaton, Logic, Proof, Verdict};
use laststone_rules::Game;
use laststone_rules::expression::{Binary, Expr};
use num_bigint::BigUint;

use crate::Read;

use crate::formula::{self, Judgement, Wanted};
use crate::{Formula, Machine, Repeat, Search, Table, observe, words};

/// The most steps that go into a formula for a rule that is proved already.
const WORDING: u64 = 1_000_000_000;

/// What `prove` is asked.
#[derive(Clone, Debug)]
pub struct Question {
    pub game: Game,
    pub sequence: Sequence,
    names: Vec<String>,
    claim: Option<Formula>,
    domain: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Proved,
    Refuted,
    /// It holds in a table, and may fail anywhere beyond.
    Observed,
    Undecided,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub status: Status,
    /// Such as "losing exactly when a and b are both odd".
    pub rule: Option<String>,
    /// The condition for losing or the nim-value, as an expression.
    pub formula: Option<String>,
    /// The proved rule, where it has no formula.
    pub machine: Option<Machine>,
    /// Where a claim, or a pattern that was observed, is false.
    pub counterexample: Option<Counterexample>,
    /// Without a proof: the last number of the table that was looked at, and what stood in the way.
    pub last: Option<u64>,
    pub obstacle: Option<Error>,
    /// What was checked, and why that settles it, a paragraph at a time.
    pub explanation: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub position: Vec<Heap>,
    /// Its true nim-value; for outcomes, 0 if it loses and 1 if it wins.
    pub value: Heap,
}

/// A machine that is right about every position, and why.
pub struct Truth {
    pub machine: Automaton,
    pub grounds: Vec<String>,
    /// The same values, if a period proved them.
    pub repeat: Option<Repeat>,
}

impl Question {
    /// Asks for the rule of every position.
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
        })
    }

    /// Those of a position's numbers. The k-multiple game has `m`, the most that may be taken.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Asks whether `claim` is the condition for losing, or the nim-value.
    pub fn claiming(self, claim: &str) -> Result<Self, ParseError> {
        let expr = Expr::parse(claim, &self.names)?;
        let text = Vec::from_iter(claim.split_whitespace()).join(" ");
        let words = match self.sequence {
            Sequence::Outcomes => format!("losing exactly when {text}"),
            Sequence::Nimbers => format!("g({}) = {text}", self.names.join(", ")),
        };
        let claim = Some(Formula { text, expr, words });
        Ok(Self { claim, ..self })
    }

    /// Asks only about the positions in which `condition` holds.
    pub fn only(self, condition: &str) -> Result<Self, ParseError> {
        let domain = Some(Expr::parse(condition, &self.names)?);
        Ok(Self { domain, ..self })
    }

    pub fn domain(&self) -> Option<&Expr> {
        self.domain.as_ref()
    }

    pub fn is_open(&self) -> bool {
        self.claim.is_none()
    }

    /// The answer from the moves alone.
    pub fn search(&self, search: &mut Search) -> Result<Finding, Error> {
        search.grow()?;
        if let Some(refuted) = self.refute_by_table(search.goal, search.table.as_ref())? {
            return Ok(refuted);
        }
        let is_direct = self.domain.is_none() && search.goal == search.checked_goal();
        if let Some(claim) = self
            .claim
            .as_ref()
            .filter(|_| self.domain.is_some() && search.goal == search.checked_goal())
            && let Ok(proved) = self.check(claim, search)
            && proved.status == Status::Proved
        {
            return Ok(proved);
        }
        let finding = match &self.claim {
            Some(claim) if is_direct => self.check(claim, search),
            _ => search.run().and_then(|proof| {
                let logic = proof.logic(search.meter);
                self.compare(Truth::new(&proof, search)?, search.goal, logic)
            }),
        };
        finding.or_else(|obstacle| self.observe(search, obstacle))
    }

    fn check(&self, claim: &Formula, search: &mut Search) -> Result<Finding, Error> {
        Ok(match search.check_claim(&claim.expr)? {
            Verdict::Proved(proof) => Finding::proved(claim, words::grounds(&proof, &self.names)),
            Verdict::Wrong { first, right } => {
                let place = Counterexample::new(&first, &right, search.goal);
                Finding::refuted(claim, place, vec![words::BY_CHECKER.into()])
            }
        })
    }

    /// The answer from a machine that is known to be right.
    pub fn compare(&self, truth: Truth, goal: Of, logic: Logic) -> Result<Finding, Error> {
        let Truth {
            machine,
            mut grounds,
            repeat,
        } = truth;
        let own = self.game.written().and_then(|game| game.region.clone());
        let asked = Expr::join(Binary::And, own.into_iter().chain(self.domain.clone()));
        let domain = asked.as_ref().map(|domain| logic.truth(domain));
        let largest = Expr::join(Binary::Max, laststone_check::position(self.names.len()));
        // The first position that is asked about, and where the formula is wrong.
        let first_against = |formula: &Formula| {
            let mut wrong = logic.differences(&logic.claim(goal, &formula.expr)?, &machine)?;
            if let Some(domain) = domain.clone().filter(|_| !wrong.is_empty()) {
                wrong = logic.and(&wrong, &domain?)?;
            }
            let first = logic.first(&wrong, largest.as_slice(), self.names.len())?;
            Ok::<_, Error>(Counterexample::new(&first, &machine, goal))
        };
        if let Some(claim) = &self.claim {
            let place = first_against(claim)?;
            grounds.push(words::comparison(place.is_none()));
            return Ok(match place {
                None => Finding::proved(claim, grounds),
                place => Finding::refuted(claim, place, grounds),
            });
        }

        let wanted = Wanted {
            domain: asked.as_ref().filter(|_| matches!(domain, Some(Ok(_)))),
            ..Wanted::new(&self.names, goal)
        };
        let judge = |formula: &Formula| {
            logic.meter.charge(formula::STEPS);
            match first_against(formula) {
                Ok(None) => Judgement::Right,
                Ok(Some(place)) => place
                    .example()
                    .map_or(Judgement::Unusable, Judgement::WrongAt),
                Err(_) => Judgement::Unusable,
            }
        };
        let table = Table::of_machine(&machine, goal, logic.meter)?;
        let formula = logic.meter.within(WORDING, || wanted.find(&table, judge));
        // A period that only seems to hold is put in words once its machine is seen to be the same.
        let repeat = repeat.or_else(|| {
            let is_right = |repeat: &Repeat| {
                let wrong = logic.differences(&repeat.machine(logic, goal)?, &machine)?;
                Ok::<_, Error>(wrong.is_empty())
            };
            let repeat = wanted
                .repeat(&table)
                .filter(|repeat| formula.is_none() || repeat.grows());
            repeat.filter(|repeat| logic.meter.within(WORDING, || is_right(repeat)) == Ok(true))
        });
        Ok(match (formula, repeat) {
            (Some(mut formula), repeat) => {
                // A value that grows by periods is best said so, unless it is a plain sum.
                if let Some(repeat) =
                    repeat.filter(|repeat| repeat.grows() && formula.text.contains('?'))
                {
                    formula.words = repeat.in_words(&self.names[0], goal);
                }
                grounds.push(words::comparison(true));
                Finding::proved(&formula, grounds)
            }
            (None, repeat) => {
                let shown = match domain {
                    Some(Ok(domain)) => logic.and(&machine, &domain)?,
                    _ => machine,
                };
                let shown = Machine::new(&shown);
                let rule = match repeat {
                    Some(repeat) => repeat.in_words(&self.names[0], goal),
                    None => words::by_machine(&shown, goal, &self.names),
                };
                Finding {
                    machine: Some(shown),
                    ..Finding::in_words(rule, grounds)
                }
            }
        })
    }

    fn refute_by_table(&self, goal: Of, table: Option<&Table>) -> Result<Option<Finding>, Error> {
        let (Some(claim), Some(table)) = (&self.claim, table) else {
            return Ok(None);
        };
        let Some(place) = table.first_against(goal, &claim.expr, self.domain.as_ref()) else {
            return Ok(None);
        };
        let position = table.position(place);
        if let Err(fault) = claim.expr.value(&position) {
            let position = words::position(&self.names, &position);
            let fault = fault.in_words();
            return Err(Error::BadRules(format!("the claim {fault} at {position}")));
        }
        let most = if goal == Of::Nimbers { u32::MAX } else { 1 };
        let place = Counterexample {
            position: Vec::from_iter(position.iter().map(|&number| (number as u64).into())),
            value: u64::from(table.values[place].min(most)).into(),
        };
        let explanation = vec![words::BY_TABLE.into()];
        Ok(Some(Finding::refuted(claim, Some(place), explanation)))
    }

    /// What a table shows, where there is no proof.
    fn observe(&self, search: &mut Search, obstacle: Error) -> Result<Finding, Error> {
        if let Error::BadRules(_) | Error::Condition { .. } = obstacle {
            return Err(obstacle);
        }
        while search.grow()? {}
        let goal = search.goal;
        if let Some(refuted) = self.refute_by_table(goal, search.table.as_ref())? {
            return Ok(refuted);
        }
        let mut finding = Finding {
            status: Status::Undecided,
            rule: None,
            obstacle: Some(obstacle),
            ..Finding::in_words(String::new(), Vec::new())
        };
        let Some(table) = search.table.take() else {
            return Ok(finding);
        };
        finding.last = Some(table.sides.iter().max().map_or(0, |&side| side as u64 - 1));
        let wanted = Wanted {
            domain: self.domain.as_ref(),
            with_any: true,
            ..Wanted::new(&self.names, goal)
        };
        let judge = |formula: &Formula| Judgement::by(&table, wanted, formula);
        if let Some(formula) = self.claim.clone().or_else(|| wanted.find(&table, judge)) {
            if self.is_open() && self.domain.is_none() && goal == search.checked_goal() {
                match self.check(&formula, search) {
                    Ok(proved) if proved.status == Status::Proved => return Ok(proved),
                    checked => {
                        finding.counterexample = checked.ok().and_then(|it| it.counterexample)
                    }
                }
            }
            (finding.rule, finding.formula) = (Some(formula.words), Some(formula.text));
        } else if let [n] = &self.names[..] {
            let repeat = wanted.repeat(&table).map(|repeat| repeat.in_words(n, goal));
            finding.rule = observe::pattern(&table.values, n, goal).or(repeat);
        }
        if finding.rule.is_some() {
            finding.status = Status::Observed;
        }
        Ok(finding)
    }
}

impl Finding {
    pub fn in_words(rule: String, explanation: Vec<String>) -> Self {
        Self {
            status: Status::Proved,
            rule: Some(rule),
            formula: None,
            machine: None,
            counterexample: None,
            last: None,
            obstacle: None,
            explanation,
        }
    }

    pub fn proved(formula: &Formula, explanation: Vec<String>) -> Self {
        Self {
            formula: Some(formula.text.clone()),
            ..Self::in_words(formula.words.clone(), explanation)
        }
    }

    fn refuted(claim: &Formula, place: Option<Counterexample>, explanation: Vec<String>) -> Self {
        Self {
            status: Status::Refuted,
            counterexample: place,
            ..Self::proved(claim, explanation)
        }
    }
}

impl Counterexample {
    /// The position that `first` accepts, if any, with what the machine `right` says of it.
    fn new(first: &Automaton, right: &Automaton, goal: Of) -> Option<Self> {
        let position: Vec<BigUint> = first.completion(&[])?;
        Some(Self {
            value: right.value(goal, &position).into(),
            position: position.into_iter().map(Heap::from).collect(),
        })
    }

    fn example(&self) -> Option<formula::Example> {
        let small = |number: &Heap| i64::try_from(number.to_u64()?).ok();
        let position = self.position.iter().map(small).collect::<Option<_>>()?;
        Some((position, self.value.to_u64()?.try_into().ok()?))
    }
}

impl Truth {
    fn new(proof: &Proof, search: &Search) -> Result<Self, Error> {
        let mut grounds = words::grounds(proof, &search.game.names);
        if search.goal != proof.of() {
            grounds.push("A position loses exactly when its nim-value is 0.".into());
        }
        let machine = proof.machine(search.goal, search.meter)?;
        Ok(Self {
            machine,
            grounds,
            repeat: None,
        })
    }
}
