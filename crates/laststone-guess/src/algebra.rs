//! Builds expressions in the form that a person would write.

use itertools::{Itertools, chain};
use laststone_rules::expression::Binary::{self, *};
use laststone_rules::expression::{Expr, Unary};

pub const FALSE: Expr = Expr::Number(0);
pub const TRUE: Expr = Expr::Number(1);

/// A constant, plus a multiple of each of some terms that are no sums.
#[derive(Default)]
pub struct Form {
    pub parts: Vec<(Expr, i64)>,
    pub constant: i64,
}

impl Form {
    pub fn of(expr: &Expr) -> Self {
        Self::default().plus(1, expr)
    }

    pub fn plus(mut self, times: i64, expr: &Expr) -> Self {
        if let Some(number) = expr.constant() {
            self.constant = self.constant.wrapping_add(times.wrapping_mul(number));
            return self;
        }
        let term = match expr {
            Expr::Unary(Unary::Negate, of) => return self.plus(times.wrapping_neg(), of),
            Expr::Binary(operator, both) => match (operator, &**both) {
                (Add, [a, b]) => return self.plus(times, a).plus(times, b),
                (Subtract, [a, b]) => return self.plus(times, a).plus(times.wrapping_neg(), b),
                (Multiply, [Expr::Number(factor), of] | [of, Expr::Number(factor)]) => {
                    return self.plus(times.wrapping_mul(*factor), of);
                }
                (_, [a, b]) => Expr::binary(*operator, simplified(a), simplified(b)),
            },
            Expr::If(all) => match all[0].constant() {
                Some(test) => return self.plus(times, &all[if test != 0 { 1 } else { 2 }]),
                None => expr.clone(),
            },
            _ => expr.clone(),
        };
        match self.parts.iter_mut().find(|(own, _)| *own == term) {
            Some((_, factor)) => *factor = factor.wrapping_add(times),
            None => self.parts.push((term, times)),
        }
        self.parts.retain(|(_, factor)| *factor != 0);
        self
    }

    /// The parts whose factors have this `sign`, without it.
    fn side(&self, sign: i64) -> impl Iterator<Item = Expr> {
        let parts = self.parts.iter().filter(move |it| it.1.signum() == sign);
        parts.map(|(term, factor)| match (factor.wrapping_abs(), term) {
            (1, _) => term.clone(),
            (factor, Expr::Binary(Divide | Remainder, _)) => by(term, Multiply, factor),
            (factor, _) => Expr::binary(Multiply, factor, term),
        })
    }

    /// What is added comes before what is taken away.
    pub fn expr(&self) -> Expr {
        let less = |first| {
            self.side(-1)
                .fold(first, |a, b| Expr::binary(Subtract, a, b))
        };
        match joined(Add, self.side(1)) {
            Some(added) => offset(&less(added), self.constant),
            None => match (joined(Add, self.side(-1)), self.constant) {
                (Some(taken), 0) => Expr::unary(Unary::Negate, taken),
                _ => less(Expr::Number(self.constant)),
            },
        }
    }
}

/// With like terms gathered, and constants worked out.
pub fn simplified(expr: &Expr) -> Expr {
    Form::of(expr).expr()
}

pub fn difference(a: &Expr, b: &Expr) -> Expr {
    Form::of(a).plus(-1, b).expr()
}

/// The sum of the numbers at some places, each times its factor.
pub fn weighted(factors: impl IntoIterator<Item = (usize, i64)>) -> Expr {
    let add = |form: Form, (at, factor)| form.plus(factor, &Expr::Variable(at));
    factors.into_iter().fold(Form::default(), add).expr()
}

/// Such as `term % 3`.
pub fn by(term: &Expr, operator: Binary, number: i64) -> Expr {
    Expr::binary(operator, term, number)
}

/// `term + 2`, `term - 2`, or the term alone.
pub fn offset(term: &Expr, number: i64) -> Expr {
    match number {
        0 => term.clone(),
        1.. => by(term, Add, number),
        _ => by(term, Subtract, number.wrapping_neg()),
    }
}

pub fn joined(operator: Binary, operands: impl IntoIterator<Item = Expr>) -> Option<Expr> {
    let join = |a, b| Expr::binary(operator, a, b);
    operands.into_iter().reduce(join)
}

/// What `operator` joins, in order. A list stays whole.
pub fn operands(operator: Binary, expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Binary(own, both) if *own == operator && expr.as_list().is_none() => {
            both.iter().flat_map(|it| operands(operator, it)).collect()
        }
        _ => vec![expr],
    }
}

pub fn all(tests: impl IntoIterator<Item = Expr>) -> Expr {
    let tests = Vec::from_iter(tests.into_iter().filter(|test| *test != TRUE));
    match tests.contains(&FALSE) {
        true => FALSE,
        false => joined(And, tests).unwrap_or(TRUE),
    }
}

pub fn any(tests: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::any(tests.into_iter().filter(|test| *test != FALSE))
}

/// The same test, without the constants that change nothing.
pub fn pruned(test: &Expr) -> Expr {
    match test.as_binary() {
        Some((And, a, b)) => all([a, b].map(pruned)),
        Some((Or, a, b)) => any([a, b].map(pruned)),
        _ => test.clone(),
    }
}

/// The value of the first case whose test holds. The last needs no test.
pub fn by_cases(cases: impl DoubleEndedIterator<Item = (Expr, Expr)>) -> Option<Expr> {
    cases.rfold(None, |rest, (test, value)| match rest {
        Some(rest) => Some(Expr::If(Box::new([test, value, rest]))),
        None => Some(value),
    })
}

/// Compares a term with a number. `a - b == 2` is written `a == b + 2`.
pub fn compare(term: &Expr, relation: Binary, number: i64) -> Expr {
    let form = Form::of(term);
    let (Some(left), Some(right)) = (joined(Add, form.side(1)), joined(Add, form.side(-1))) else {
        return by(term, relation, number);
    };
    match (relation, number - form.constant) {
        (AtMost, -1) => Expr::binary(Less, left, right),
        (AtLeast, 1) => Expr::binary(Greater, left, right),
        (_, number) => Expr::binary(relation, left, offset(&right, number)),
    }
}

/// That `term` is in one of some runs of numbers. A lone run may have no first, or no last.
pub fn member(term: &Expr, runs: &[(i64, i64)]) -> Expr {
    let run = |&(first, last): &(i64, i64)| match last - first {
        0 | 1 => any((first..=last).map(|number| by(term, Equal, number))),
        _ => all([Expr::binary(AtMost, first, term), by(term, AtMost, last)]),
    };
    match *runs {
        [(i64::MIN, last)] => compare(term, AtMost, last),
        [(first, i64::MAX)] => compare(term, AtLeast, first),
        [(first, last)] if first == last => compare(term, Equal, first),
        _ => any(runs.iter().map(run)),
    }
}

/// That `term` is one of some ascending `values`.
pub fn one_of(term: &Expr, values: &[i64]) -> Expr {
    let runs = values.chunk_by(|low, high| low + 1 == *high);
    let runs = runs.map(|it| (it[0], it[it.len() - 1]));
    member(term, &runs.collect_vec())
}

/// That some `terms` have the values of one of the `entries`, which ascend.
pub fn one_of_tuples(terms: &[&Expr], entries: &[Vec<i64>]) -> Expr {
    let equal = |(term, &value): (&&Expr, &i64)| by(term, Equal, value);
    match terms {
        [only] => one_of(only, &entries.concat()),
        _ => any(entries
            .iter()
            .map(|it| all(terms.iter().zip(it).map(equal)))),
    }
}

/// The opposite of a test, with `!` only where nothing else says it.
pub fn not(test: &Expr) -> Expr {
    let is_list = |it: &Expr| {
        let list = it.as_list();
        list.is_some_and(|list| list.items.len() > 1 || list.items[0][0].0 < list.items[0][0].1)
    };
    let (operator, [a, b]) = match test {
        Expr::Number(number) => return Expr::Number((*number == 0).into()),
        Expr::Unary(Unary::Not, of) if is_test(of) => return (**of).clone(),
        Expr::Binary(operator, both) if !is_list(test) => (*operator, &**both),
        _ => {
            let negated = Expr::unary(Unary::Not, test.clone());
            return chain(other_remainders(test), [negated])
                .min_by_key(cost)
                .unwrap_or(FALSE);
        }
    };
    let opposite = match (operator, b) {
        (And, _) => return any([not(a), not(b)]),
        (Or, _) => return all([not(a), not(b)]),
        (Equal, Expr::Number(rest @ (0 | 1))) if parity_of(a).is_some() => {
            return by(a, Equal, 1 - rest);
        }
        (Equal, _) => Unequal,
        (Unequal, _) => Equal,
        (Less, _) => AtLeast,
        (AtLeast, _) => Less,
        (Greater, _) => AtMost,
        (AtMost, _) => Greater,
        _ => return Expr::unary(Unary::Not, test.clone()),
    };
    Expr::binary(opposite, a, b)
}

/// For a list of remainders, a list of the others.
fn other_remainders(test: &Expr) -> Option<Expr> {
    let list = test.as_list()?;
    let term = list.subjects.iter().exactly_one().ok()?;
    let modulus = modulus(term).filter(|&it| it <= 1_000)?;
    let is_listed = |rest: &i64| {
        list.items
            .iter()
            .any(|it| (it[0].0..=it[0].1).contains(rest))
    };
    let others = (0..modulus).filter(|rest| !is_listed(rest));
    Some(one_of(term, &others.collect_vec()))
}

/// The `m` of `x % m`.
pub fn modulus(expr: &Expr) -> Option<i64> {
    match expr {
        Expr::Binary(Remainder, both) => both[1].constant().filter(|&modulus| modulus > 1),
        _ => None,
    }
}

pub fn distinct(terms: Vec<Expr>) -> Vec<Expr> {
    let terms = terms.into_iter();
    terms.unique_by(|term| format!("{term:?}")).collect()
}

/// The `x` of `x % 2`.
pub fn parity_of(term: &Expr) -> Option<&Expr> {
    match term {
        Expr::Binary(Remainder, both) if both[1] == Expr::Number(2) => Some(&both[0]),
        _ => None,
    }
}

/// Whether its form makes it 0 or 1.
pub fn is_test(expr: &Expr) -> bool {
    match expr {
        Expr::In(..) | Expr::Unary(Unary::Not | Unary::IsPrime | Unary::IsSquare, _) => true,
        Expr::Binary(operator, _) => matches!(operator, Or | And | IsPower) || operator.compares(),
        _ => false,
    }
}

/// How hard it is to read: its characters, and more for what makes a riddle of a plain fact.
pub fn cost(expr: &Expr) -> usize {
    let extra = |node: &Expr| match node {
        Expr::Binary(BitAnd | BitOr, _) => 10,
        Expr::Binary(IsPower, _) => 11,
        Expr::Binary(Xor | Gcd, _) | Expr::In(..) => 6,
        Expr::Binary(Remainder | Divide, _) => 1,
        Expr::Binary(Equal, both)
            if matches!(both[1], Expr::Variable(_)) && parity_of(&both[0]).is_some() =>
        {
            2
        }
        _ => 0,
    };
    let names = vec!["x"; expr.last_variable().map_or(0, |last| last + 1)];
    expr.text(&names).len() + expr.nodes().map(extra).sum::<usize>()
}
