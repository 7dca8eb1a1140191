//! Proves that a sum of terms is negative, by replacing one term at a time with a bound on it.

use laststone_rules::expression::interval::Interval;
use laststone_rules::expression::{Binary, Expr, Unary};

/// The most replacements in one proof.
const TRIES: u32 = 100;
/// Larger coefficients are given up on, so that no product overflows.
const LARGEST: i128 = 1 << 40;

/// A constant, and multiples of expressions that are not sums.
#[derive(Clone, Default)]
pub struct Linear<'a> {
    constant: i128,
    terms: Vec<(&'a Expr, i128)>,
}

/// What is known wherever a move is legal.
pub struct Facts<'a> {
    variables: Vec<Interval>,
    /// None of these is positive.
    sums: Vec<Linear<'a>>,
}

impl<'a> Linear<'a> {
    /// Adds `expr` so many `times`.
    pub fn plus(mut self, times: i128, expr: &'a Expr) -> Self {
        let factor = |expr: &Expr| {
            let product = i128::from(expr.constant()?) * times;
            (product.abs() < LARGEST).then_some(product)
        };
        match (expr, expr.as_binary()) {
            (Expr::Number(number), _) => self.constant += times * i128::from(*number),
            (Expr::Unary(Unary::Negate, of), _) => return self.plus(-times, of),
            (_, Some((Binary::Add, a, b))) => return self.plus(times, a).plus(times, b),
            (_, Some((Binary::Subtract, a, b))) => return self.plus(times, a).plus(-times, b),
            (_, Some((Binary::Multiply, a, b))) => match (factor(a), factor(b)) {
                (Some(times), _) => return self.plus(times, b),
                (_, Some(times)) => return self.plus(times, a),
                _ => self.add_term(times, expr),
            },
            _ => self.add_term(times, expr),
        }
        self
    }

    pub fn shifted(mut self, by: i128) -> Self {
        self.constant += by;
        self
    }

    fn between(a: &'a Expr, b: &'a Expr) -> Self {
        Self::default().plus(1, a).plus(-1, b)
    }

    fn add_term(&mut self, times: i128, term: &'a Expr) {
        let times = times + self.times(term);
        self.terms.retain(|own| own.0 != term);
        self.terms.extend((times != 0).then_some((term, times)));
    }

    fn times(&self, term: &Expr) -> i128 {
        let own = self.terms.iter().find(|own| own.0 == term);
        own.map_or(0, |own| own.1)
    }

    /// A sum without `term`, which is negative only if this is, given that `fact` is not positive.
    fn without(&self, term: &Expr, fact: &Self) -> Option<Self> {
        let (own, other) = (self.times(term), fact.times(term));
        let mut sum = Self::default();
        for (part, scale) in [(self, other.abs()), (fact, -own.abs())] {
            let constant = part.constant.checked_mul(scale)?;
            sum.constant = sum.constant.checked_add(constant)?;
            for &(term, times) in &part.terms {
                sum.add_term(times * scale, term);
            }
        }
        (own.signum() == other.signum()).then_some(sum)
    }
}

impl<'a> Facts<'a> {
    pub fn new(tests: &'a [Expr], variables: Vec<Interval>) -> Self {
        let mut sums = Vec::new();
        for (operator, a, b) in tests.iter().filter_map(Expr::as_binary) {
            let (below, above) = (Linear::between(a, b), Linear::between(b, a));
            match operator {
                Binary::Less => sums.push(below.shifted(1)),
                Binary::AtMost => sums.push(below),
                Binary::Greater => sums.push(above.shifted(1)),
                Binary::AtLeast => sums.push(above),
                Binary::Equal => sums.extend([below, above]),
                _ => {}
            }
        }
        Self { variables, sums }
    }

    pub fn is_negative(&self, sum: &Linear<'a>) -> bool {
        self.proves(sum, &mut { TRIES }, 0)
    }

    /// A test that is the same as `test` given these facts, or `None` if it follows from them.
    pub fn rest_of(&self, test: &'a Expr) -> Option<Expr> {
        use Binary::*;
        let is_below = |a, b, gap: i128| self.is_negative(&Linear::between(a, b).shifted(gap - 1));
        match test.as_binary() {
            Some((Or, a, b)) => Some(Expr::binary(Or, self.rest_of(a)?, self.rest_of(b)?)),
            Some((AtLeast, a, b)) if is_below(b, a, 0) => None,
            Some((Unequal, a, b)) if is_below(a, b, 1) || is_below(b, a, 1) => None,
            Some((Unequal, a, b)) if is_below(a, b, 0) => Some(Expr::binary(Less, a, b)),
            _ => Some(test.clone()),
        }
    }

    fn interval(&self, expr: &Expr) -> Interval {
        Interval::of(expr, &self.variables).0
    }

    fn proves(&self, sum: &Linear<'a>, tries: &mut u32, depth: u32) -> bool {
        let is_small = sum.terms.iter().all(|term| term.1.abs() < LARGEST);
        if *tries == 0 || !is_small || sum.constant.abs() > LARGEST << 64 {
            return false;
        }
        *tries -= 1;
        let most = |&(term, times): &(&Expr, i128)| {
            let Interval { low, high } = self.interval(term);
            times * i128::from(if times > 0 { high } else { low })
        };
        if sum.constant + sum.terms.iter().map(most).sum::<i128>() < 0 {
            return true;
        }
        // The largest term goes first, and a move's unknowns before the position's numbers.
        let size = |term: &&(&Expr, i128)| (term.0.nodes().count(), term.0.last_variable());
        let Some(&(term, times)) = sum.terms.iter().max_by_key(size).filter(|_| depth < 6) else {
            return false;
        };
        let mut rest = sum.clone();
        rest.add_term(-times, term);
        let mut proves = |sum: Linear<'a>| self.proves(&sum, tries, depth + 1);
        let cases = match term {
            Expr::If(all) => &all[1..],
            Expr::Binary(Binary::Max, both) if times > 0 => &both[..],
            Expr::Binary(Binary::Min, both) if times < 0 => &both[..],
            _ => &[],
        };
        if !cases.is_empty() {
            return cases.iter().all(|it| proves(rest.clone().plus(times, it)));
        }
        let own = self.bounds(term);
        let facts = own.iter().chain(&self.sums);
        let mut bounded = facts.filter_map(|fact| sum.without(term, fact));
        bounded.any(&mut proves) || proves(rest.shifted(most(&(term, times))))
    }

    /// Sums with `term` that are not positive, as its operator shows.
    fn bounds(&self, term: &'a Expr) -> Vec<Linear<'a>> {
        let (below, above) = (|a| Linear::between(term, a), |a| Linear::between(a, term));
        let (operator, [a, b]) = match term {
            Expr::Unary(Unary::Isqrt, a) => return vec![below(a)],
            Expr::Unary(Unary::Popcount | Unary::DigitSum, a) if self.interval(a).low >= 0 => {
                return vec![below(a)];
            }
            Expr::Binary(operator, both) => (operator, &**both),
            _ => return Vec::new(),
        };
        let (least, divisor) = (self.interval(a).low, i128::from(self.interval(b).low));
        match operator {
            Binary::Min => vec![below(a), below(b)],
            Binary::Max => vec![above(a), above(b)],
            Binary::Divide if (1..LARGEST).contains(&divisor) && b.constant().is_some() => {
                let multiple = Linear::default().plus(divisor, term).plus(-1, a);
                let remainder = Linear::default().plus(1, a).plus(-divisor, term);
                vec![multiple, remainder.shifted(1 - divisor)]
            }
            _ if least < 0 || divisor < 0 => Vec::new(),
            Binary::Divide => vec![below(a).plus(divisor.clamp(1, 2) - 1, term)],
            Binary::ShiftRight => vec![below(a).plus(divisor.min(1), term)],
            Binary::Remainder => vec![below(a), below(b).shifted(1)],
            Binary::BitAnd => vec![below(a), below(b)],
            Binary::BitOr => vec![above(a), above(b)],
            Binary::Multiply | Binary::ShiftLeft if divisor > 0 => vec![above(a)],
            _ => Vec::new(),
        }
    }
}
