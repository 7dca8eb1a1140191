//! What `prove` finds for a family: its theorem by cases, or the verdict on a claim.

use itertools::Itertools;
use laststone_base::{Error, Result};
use laststone_check::Case;
use laststone_check::family::is_linear;
use laststone_rules::expression::Expr;

use super::fit::joined;
use super::{EXTRA, FamilyRule, FamilySearch, words};
use crate::algebra::TRUE;
use crate::rule::signed;
use crate::{Counterexample, Finding, Periods, Phrases, ProvedRule, Status};

impl FamilySearch<'_> {
    /// The answer about the positions of `domain`. `None` leaves it to a search for a machine.
    pub fn answer(
        &mut self,
        claim: Option<&Expr>,
        domain: Option<&Expr>,
    ) -> Result<Option<Finding>> {
        // The rest is for a strategy and a period, or else for the search for a machine.
        let meter = self.members.meter;
        let share = meter.left() / 8 * 7;
        let found = match claim {
            Some(claim) => meter.within(share, || self.judge(claim, domain.unwrap_or(&TRUE))),
            None => meter
                .within(share, || self.run())
                .map(|rule| self.proved(rule)),
        };
        let obstacle = match found {
            Ok(finding) => return Ok(Some(finding)),
            Err(fault @ (Error::BadRules(_) | Error::Condition { .. })) => return Err(fault),
            Err(obstacle) => obstacle,
        };
        let formula = joined(&self.branches);
        if claim.is_some() || formula.nodes().all(is_linear) {
            return Ok(None);
        }
        let observed = Finding {
            formula: Some(formula.text(&self.game.names)),
            counterexample: self.counterexample.clone(),
            last: Some(self.members.last() as u64),
            obstacle: Some(obstacle),
            status: Status::Observed,
            ..Finding::default()
        };
        Ok(Some(self.by_cases(observed, None)))
    }

    fn judge(&mut self, claim: &Expr, domain: &Expr) -> Result<Finding> {
        let refuted = |place, why: &str| Finding::refuted(Some(place), vec![why.into()]);
        let is_asked = |place: &Counterexample| {
            let position = Vec::from_iter(place.position.iter().map(|number| number.to_big()));
            domain.holds_exactly(&signed(&position)) == Ok(true)
        };
        match self.check(claim) {
            Ok(Ok(mut rule)) => {
                // A strategy is learnt by the cases of the family's own formula.
                let meter = self.members.meter;
                meter.within(EXTRA, || {
                    self.run()
                        .ok()
                        .and_then(|_| self.add_strategy(&mut rule.theorem))
                });
                return Ok(self.finding(rule));
            }
            Ok(Err(place)) if is_asked(&place) => return Ok(refuted(place, words::BY_CHECKER)),
            _ => {}
        }
        // The claim may be right only in the domain, or be in terms that the moves do not suit.
        let rule = self.run()?;
        Ok(match self.compare(&rule, claim, domain)? {
            Some(at) => refuted(
                Counterexample::new(self.members.of, rule.value(&at), at),
                words::BY_THEOREM,
            ),
            None => {
                let mut finding = self.finding(rule);
                finding.explanation.push(crate::words::comparison(true));
                finding
            }
        })
    }

    fn finding(&self, rule: FamilyRule) -> Finding {
        Finding::of_theorem(rule.theorem, rule.grounds)
    }

    fn proved(&self, mut rule: FamilyRule) -> Finding {
        let meter = self.members.meter;
        let steps = EXTRA.min(meter.left() / 8 * 7);
        let strategies = meter.within(steps, || self.add_strategy(&mut rule.theorem));
        self.by_cases(self.finding(rule), strategies)
    }

    /// The same, with its rule put by cases of the parameters, and with its periods.
    fn by_cases(&self, mut finding: Finding, strategies: Option<Vec<Vec<Case>>>) -> Finding {
        let (names, mut rules) = (&self.game.names, Vec::new());
        let (phrases, heaps) = (Phrases::new(names), &self.members.heaps);
        for (at, branch) in self.branches.iter().enumerate() {
            let rule = phrases.rule(&branch.formula, self.members.of);
            let test = match branch.test == TRUE {
                true => "otherwise".into(),
                false => format!("if {}", phrases.condition(&branch.test)),
            };
            rules.push(format!("{test}, {rule}"));
            let moves = strategies.iter().flat_map(|all| phrases.strategy(&all[at]));
            let lines = words::case(&phrases, heaps, branch, [test, rule], moves.collect());
            finding.cases.extend(lines);
        }
        if let [only] = &self.branches[..] {
            rules = vec![phrases.rule(&only.formula, self.members.of)];
            finding.cases.clear();
        }
        finding.rule = Some(rules.iter().join("; "));
        if let Some(([start, length], passes)) = self.period(&joined(&self.branches)) {
            let [from, period] = [&start, &length].map(|it| match it {
                Expr::If(_) => format!("({})", phrases.value(it)),
                _ => phrases.value(it),
            });
            let periods = Periods {
                words: format!("period {period} and preperiod {from}"),
                last: self.members.last() as u64,
                start: start.text(names),
                length: length.text(names),
                is_proved: passes && finding.status == Status::Proved,
            };
            finding.remarks.push(match periods.is_proved {
                true => format!("The values have {}.", periods.words),
                false => format!(
                    "For parameters up to {}, the values were observed to have {}.",
                    periods.last, periods.words
                ),
            });
            finding.periods = Some(periods);
        }
        finding
    }
}
