//! Fits one formula to the members of a family, by cases of the parameters.
//!
//! The largest member that no formula fits yet gives a *class*: the large members that have its
//! remainders by some modulus, and whose periods lie on one line. The class's formula is learnt in
//! terms of the heaps' remainders by that period. A small member may be a class of its own.

use itertools::{Itertools, chain, iproduct, repeat_n};
use laststone_base::Of;
use laststone_check::family::op;
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::Expr;

use super::members::{Member, Members};
use crate::Repeat;
use crate::algebra::{self, Form, by, difference, offset, simplified, weighted};
use crate::learn::{self, Answer, Points, Puzzle, Sample};

/// The most formulas, the largest modulus of a class, and how many moduli are tried for each.
const FORMULAS: usize = 20;
const MODULUS: i64 = 30;
const TRIES: usize = 3;

/// The first case whose `test` of the parameters holds gives the formula.
#[derive(Clone)]
pub struct Branch {
    pub test: Expr,
    pub formula: Expr,
    pub period: Expr,
    /// What it was learnt from.
    pub terms: Vec<Expr>,
}

/// For each formula, whether it fits each member.
struct Fits(Vec<Vec<bool>>);

impl Puzzle for Fits {
    fn answers(&self, member: usize) -> Option<Vec<(usize, Vec<i64>)>> {
        let formulas = self.0.iter().positions(|fits| fits[member]);
        Some(formulas.map(|formula| (formula, Vec::new())).collect())
    }

    fn accepts(&self, member: usize, answer: &Answer) -> bool {
        self.0[answer.rule][member]
    }
}

/// All the cases as one expression.
pub fn joined(branches: &[Branch]) -> Expr {
    let cases = branches
        .iter()
        .map(|it| (it.test.clone(), it.formula.clone()));
    algebra::by_cases(cases).unwrap_or(algebra::FALSE)
}

impl Members<'_> {
    pub fn fit(&self, members: &[Member]) -> Option<Vec<Branch>> {
        let (mut learnt, mut fits) = (Vec::<Branch>::new(), Vec::<Vec<bool>>::new());
        loop {
            let left = (0..members.len()).filter(|&at| !fits.iter().any(|fits| fits[at]));
            let left = Vec::from_iter(left.map(|at| &members[at]));
            if left.is_empty() {
                break;
            }
            let seed = left
                .iter()
                .rfind(|it| it.period > 0 && learnt.len() < FORMULAS)?;
            let mut classes = self.classes(seed, &left).take(TRIES);
            let branch = classes.find_map(|(class, period)| self.learn(&class, period))?;
            let formula = &branch.formula;
            let own = Vec::from_iter(members.iter().map(|it| it.fits(self.of, formula)));
            let count = members.iter().zip(&own).filter(|it| *it.1);
            let count: usize = count.map(|(member, _)| member.examples.len()).sum();
            self.meter.spend(formula.steps() * count as u64).ok()?;
            learnt.push(branch);
            fits.push(own);
        }
        // Where one short period serves many members, a formula in a multiple of it would hide that.
        let is_plain = |at: usize| learnt[at].period.constant().is_some();
        for at in (0..fits.len()).filter(|&at| is_plain(at)) {
            let own = Vec::from_iter(fits[at].iter().positions(|&fits| fits));
            for (other, &member) in iproduct!(0..fits.len(), &own) {
                fits[other][member] &= is_plain(other) || 8 * own.len() < members.len();
            }
        }
        let (origins, terms) = (members.iter().map(|it| &it.origin[..]), self.tests());
        let cases = Points::new(origins.collect(), i64::MAX, &terms, self.meter)?
            .cases(&Fits(fits), &[])?;
        let branch = |(test, answer): (Expr, Answer)| Branch {
            test,
            ..learnt[answer.rule].clone()
        };
        Some(cases.into_iter().map(branch).collect())
    }

    /// The start and the length of the members' periods, by cases.
    pub fn period(&self, members: &[Member]) -> Option<[Expr; 2]> {
        let terms = Vec::from_iter(chain(self.sums(), self.tests()));
        let fit = |key: fn(&Member) -> i64| {
            let examples = members.iter().map(|it| (it.origin.clone(), key(it) as u32));
            let sample = Sample::new(examples, true);
            learn::fit(&sample, Of::Nimbers, &terms, self.meter)
        };
        let repeat = members.iter().all(|it| it.period > 0 && it.step == 0);
        repeat.then(|| Some([fit(|it| it.start)?, fit(|it| it.period)?]))?
    }

    /// The classes of `seed` among some `members`, each with its period. Those whose losses also
    /// lie on a line come first, since they likely share a pattern.
    fn classes<'m>(
        &self,
        seed: &'m Member,
        members: &[&'m Member],
    ) -> impl Iterator<Item = (Vec<&'m Member>, Expr)> {
        let is_kin = |it: &Member, modulus: i64| {
            let (own, other) = (&seed.origin, &it.origin);
            let mut pairs = self.parameters.iter().tuple_combinations();
            own.iter()
                .zip(other)
                .all(|(a, b)| 3 * b >= *a && (a - b) % modulus == 0)
                && pairs.all(|(&x, &y)| own[x].cmp(&own[y]) == other[x].cmp(&other[y]))
        };
        let class = |modulus| {
            let class = Vec::from_iter(members.iter().copied().filter(|it| is_kin(it, modulus)));
            // A multiple of a period is a period too.
            let (period, misses) = self.line(&class, |it| it.period)?;
            let is_period = |it: &&Member| {
                period
                    .value(&it.origin)
                    .is_ok_and(|own| own > 0 && own.checked_rem(it.period) == Some(0))
            };
            let losses = |it: &Member| {
                let first = it.examples.iter().take((it.start + it.period) as usize);
                modulus * first.filter(|(_, value)| *value == 0).count() as i64
            };
            let is_straight = |(a, b, c): (&&Member, &&Member, &&Member)| {
                (losses(b) - losses(a)) * (c.size - b.size)
                    == (losses(c) - losses(b)) * (b.size - a.size)
            };
            let is_bent =
                self.parameters.len() == 1 && !class.iter().tuple_windows().all(is_straight);
            (class.len() >= 3 && 4 * misses < class.len() && class.iter().all(is_period))
                .then_some((is_bent, class, period))
        };
        let classes = (1..=MODULUS)
            .filter_map(class)
            .sorted_by_key(|class| class.0);
        let classes = classes
            .map(|(_, class, period)| (class, period))
            .take(TRIES - 1);
        let is_exception = seed.is_exception;
        classes.chain(is_exception.then(|| (vec![seed], Expr::Number(seed.period))))
    }

    /// The line through the last of some `members` that has the `key` of most, and how many it
    /// misses.
    fn line(&self, members: &[&Member], key: impl Fn(&Member) -> i64) -> Option<(Expr, usize)> {
        let last = members.last()?;
        let line = |sum: Expr| {
            let gap = |it: &Member| Some(key(it) - sum.value(&it.origin).ok()?);
            let misses = members.iter().filter(|it| gap(it) != gap(last)).count();
            Some((simplified(&offset(&sum, gap(last)?)), misses))
        };
        self.sums().filter_map(line).min_by_key(|line| line.1)
    }

    /// Small multiples of the parameters and their sums, the simplest first.
    pub fn sums(&self) -> impl Iterator<Item = Expr> {
        let factors = match self.parameters.len() {
            1 => 0..=12i64,
            2 => -1..=3,
            _ => 0..=1,
        };
        let all = repeat_n(factors, self.parameters.len()).multi_cartesian_product();
        let all = all.sorted_by_key(|all| all.iter().map(|it| it.abs()).sum::<i64>());
        all.map(|factors| weighted(self.parameters.iter().copied().zip(factors)))
    }

    /// The terms that tell cases apart.
    fn tests(&self) -> Vec<Expr> {
        let numbers = Vec::from_iter(self.parameters.iter().copied().map(Expr::Variable));
        let moduli = 2..=MODULUS.min(self.last() / 3);
        let mut terms =
            Vec::from_iter(iproduct!(&numbers, moduli).map(|(x, m)| by(x, Remainder, m)));
        for (x, y) in iproduct!(&numbers, &numbers).filter(|(x, y)| x != y) {
            terms.extend([1, 2].map(|times| Form::of(x).plus(-times, y).expr()));
            let twice = Form::default().plus(2, &by(y, Max, 1)).expr();
            terms.push(difference(&Expr::binary(Remainder, x, twice), y));
        }
        chain(numbers, terms).collect()
    }

    /// A formula that fits a whole `class`.
    fn learn(&self, class: &[&Member], period: Expr) -> Option<Branch> {
        let terms = self.terms(class, &period)?;
        // A nim-value that grows in each period is learnt without its growth.
        let step = self.line(class, |it| it.step)?.0;
        let periods = op(Divide, &Expr::Variable(self.heaps[0]), &period);
        let grows = step != algebra::FALSE && self.heaps.len() == 1;
        let step = if grows { step } else { algebra::FALSE };
        let growth = op(Multiply, &periods, &step);
        let examples = class.iter().flat_map(|it| it.first_examples(&self.heaps));
        let examples = examples.map(|(position, value)| {
            let rest = i64::from(*value) - growth.value(position).ok()?;
            Some((position.clone(), rest.try_into().ok()?))
        });
        let (examples, reach) = (examples.collect::<Option<_>>()?, i64::MAX);
        let mut formula = learn::fit(&Sample { examples, reach }, self.of, &terms, self.meter)?;
        if grows {
            formula = Form::of(&growth).plus(1, &formula).expr();
        }
        let is_right = class.iter().all(|it| it.fits(self.of, &formula));
        is_right.then_some(Branch {
            test: algebra::TRUE,
            formula,
            period,
            terms,
        })
    }

    /// Each heap and its remainder, less the sums of parameters that they can reach; the remainders
    /// of those by short periods; and what ties the heaps together.
    fn terms(&self, class: &[&Member], period: &Expr) -> Option<Vec<Expr>> {
        let (last, is_alone) = (class.last()?, class.len() == 1);
        // The heaps below the parameters show the period of the game without them.
        let early = Vec::from_iter(last.examples.iter().take(last.size as usize).map(|it| it.1));
        let early = Repeat::apparent(&early).map(|repeat| repeat.length as i64);
        let moduli = chain!([2], early, period.constant()).filter(|&it| it > 1);
        let moduli = moduli.unique().collect_vec();
        let heaps = Vec::from_iter(self.heaps.iter().copied().map(Expr::Variable));
        let each =
            |all: &[Expr], it, by| Vec::from_iter(all.iter().map(|x| Expr::binary(it, x, by)));
        let rests = match period {
            Expr::Number(1) => heaps.clone(),
            _ => each(&heaps, Remainder, period),
        };

        // Each with the most that it can be in the last member.
        let mut bases = Vec::from_iter(rests.iter().map(|rest| (rest.clone(), last.period)));
        if class.iter().any(|it| it.start > 0) {
            bases.extend(heaps.iter().map(|heap| (heap.clone(), last.start)));
        }
        for (x, y) in rests.iter().tuple_combinations() {
            bases.extend([Subtract, Add].map(|it| (Expr::binary(it, x, y), 2 * last.period)));
        }
        let mut terms = Vec::new();
        for ((base, most), sum) in iproduct!(&bases, Vec::from_iter(self.sums())) {
            let reach = if is_alone { 0 } else { most + last.size / 2 };
            if sum == algebra::FALSE || (1..=reach).contains(&sum.value(&last.origin).ok()?) {
                let gap = difference(base, &sum);
                terms.extend(moduli.iter().map(|&modulus| by(&gap, Remainder, modulus)));
                terms.push(gap);
            }
        }

        let divides = |it: &Expr| {
            let blocks = |of: &&Member| of.period.checked_div(it.value(&of.origin).ok()?);
            !is_alone && class.iter().map(blocks).fold_options(0, i64::max) > Some(1)
        };
        let parameters = self.parameters.iter().map(|&at| Expr::Variable(at));
        let divisors = Vec::from_iter(chain(parameters.filter(divides), [2.into()]));
        let mut nim_sums = Vec::from_iter(Expr::join(Xor, rests.clone()));
        for divisor in &divisors {
            let blocks = each(&rests, Divide, divisor);
            for block in &blocks {
                terms.extend([block.clone(), by(block, Remainder, 2)]);
            }
            terms.extend(each(&rests, Remainder, divisor));
            nim_sums.extend(Expr::join(Xor, blocks));
        }
        Some([terms, nim_sums].concat())
    }
}
