//! A formula by cases of a *flag*: a number that has only a few values.

use itertools::{Itertools, chain};
use laststone_base::{Meter, Of};
use laststone_rules::expression::{Binary, Expr};

use super::{Example, Sample, fit, terms};
use crate::algebra::{all, any, by_cases, cost, one_of, operands};
use crate::fits;

/// The most values of a flag.
const VALUES: usize = 12;
/// The cost of a formula above which one by cases is tried too, and the most that may cost.
const LONG: usize = 80;
const LONGEST: usize = 400;

impl Sample {
    /// A formula that fits every example.
    pub(super) fn formula(&self, of: Of, moduli: &[i64], meter: &Meter) -> Option<Expr> {
        let count = |at| {
            let values = self.examples.iter().map(|it| it.0[at]);
            values.unique().take(VALUES + 1).count()
        };
        let counts = Vec::from_iter((0..self.width()).map(count));
        let flags = counts
            .iter()
            .positions(|count| (2..=VALUES).contains(count));
        let flags = Vec::from_iter(flags.filter(|_| counts.contains(&(VALUES + 1))));
        let share = meter.left() / (flags.len() as u64 + 1);
        let whole = || fit(self, of, &terms(self, of, moduli, false, meter)?, meter);
        let whole = meter.within(if flags.is_empty() { share } else { share / 2 }, whole);
        if whole
            .as_ref()
            .is_some_and(|it| cost(it) <= LONG || it.as_list().is_some())
        {
            return whole;
        }
        let sliced = |&flag| meter.within(share, || self.by_flag(flag, of, moduli, meter));
        let sliced = flags.iter().filter_map(sliced);
        let sliced = sliced.filter(|it| cost(it) < LONGEST);
        chain(whole, sliced).min_by_key(cost)
    }

    fn by_flag(&self, flag: usize, of: Of, moduli: &[i64], meter: &Meter) -> Option<Expr> {
        let examples = self.examples.iter().cloned();
        let slices = examples.into_group_map_by(|it| it.0[flag]);
        // The formula of a large value often serves the smaller ones too.
        let mut cases = Vec::<(Vec<i64>, Expr)>::new();
        for (value, examples) in slices.into_iter().sorted().rev() {
            let serves = |it: &Expr| examples.iter().all(|(at, truth)| fits(of, it, at, *truth));
            match cases.iter_mut().find(|(_, formula)| serves(formula)) {
                Some((values, _)) => values.insert(0, value),
                None => {
                    let slice = Self { examples, ..*self };
                    cases.push((vec![value], slice.formula(of, moduli, meter)?));
                }
            }
        }
        cases.sort_by_key(|(values, _)| values[0]);
        let test = |values: &[i64]| one_of(&Expr::Variable(flag), values);
        let cases = cases.into_iter().map(|(values, it)| (test(&values), it));
        if of == Of::Nimbers {
            return by_cases(cases);
        }
        // A clause that holds at no win of any case needs no test of the flag, and may make others
        // needless.
        let wins = || self.examples.iter().filter(|(_, value)| *value > 0);
        let is_general = |it: &Expr| wins().all(|(at, _)| it.holds(at) == Ok(false));
        let mut clauses = Vec::<Expr>::new();
        for (test, formula) in cases {
            let parts = operands(Binary::Or, &formula).into_iter().cloned();
            let (general, own): (Vec<_>, Vec<_>) = parts.partition(is_general);
            clauses.extend(chain(general, [all([test, any(own)])]));
        }
        for at in (0..clauses.len()).rev() {
            let clause = clauses.remove(at);
            let holds = |it: &Expr, example: &Example| it.holds(&example.0) == Ok(true);
            let mut own = self.examples.iter().filter(|it| holds(&clause, it));
            if own.any(|example| !clauses.iter().any(|it| holds(it, example))) {
                clauses.insert(at, clause);
            }
        }
        Some(any(clauses))
    }
}
