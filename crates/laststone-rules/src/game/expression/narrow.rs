//! Finds the values of one unknown that pass a test, without trying each.

use std::cell::RefCell;

use itertools::Itertools;
use num_integer::Integer;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::divisors::with_divisors;
use super::trend::Floors;
use super::{Binary, Expr, Unary};
use crate::Series;

/// Fewer values than this are simply tried.
const FEW: u64 = 16;
/// The most members of an infinite set that are kept in a list.
const MOST_MEMBERS: usize = 1 << 17;

/// The members of an infinite set up to some number, which comes first.
type Listed = (u64, Vec<u64>);

/// Some numbers, as ascending runs with both ends included.
#[derive(Clone, Default)]
pub struct Runs(pub SmallVec<[(i64, i64); 2]>);

/// How a test depends on the unknown `x`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Narrowing {
    /// In no way that is known.
    Opaque,
    /// Not at all.
    Fixed(Expr),
    /// It holds where this, which is linear in `x`, is not negative.
    Linear(Expr),
    /// It changes once at most as `x` rises.
    Monotone(Expr),
    /// It holds where `x` divides this.
    Divides(Expr),
    Member(Series),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
}

impl Narrowing {
    pub fn new(test: &Expr, x: usize, floors: Floors) -> Self {
        let of = |test| Self::new(test, x, floors);
        let is_positive = floors[x] > Some(0);
        if !test.uses(x) {
            return Self::Fixed(test.clone());
        } else if let Some(series) = test.series_of(x).filter(|_| is_positive) {
            return Self::Member(series);
        }
        let (operator, [left, right]) = match test {
            Expr::Unary(Unary::Not, test) => return Self::Not(Box::new(of(test))),
            Expr::Binary(operator, both) => (operator, &**both),
            _ => return Self::Opaque,
        };
        let at_most = |low: &Expr, high: &Expr| {
            let gap = Expr::binary(Binary::Subtract, high, low);
            match gap.is_linear(x) {
                true => Self::Linear(gap),
                false if gap.trend(x, floors).is_none() => Self::Opaque,
                false => Self::Monotone(Expr::binary(Binary::AtMost, low, high)),
            }
        };
        let less = |low, high| at_most(&Expr::binary(Binary::Add, low, 1), high);
        let equal = || match (left.as_binary(), right) {
            (Some((Binary::Remainder, of, by)), Expr::Number(0))
                if is_positive && *by == Expr::Variable(x) && !of.uses(x) =>
            {
                Self::Divides(of.clone())
            }
            _ => Self::And(Box::new([at_most(left, right), at_most(right, left)])),
        };
        match operator {
            Binary::Or => Self::Or(Box::new([of(left), of(right)])),
            Binary::And => {
                let mut both = [of(left), of(right)];
                both.sort_by_key(Self::lists_members);
                Self::And(Box::new(both))
            }
            Binary::AtMost => at_most(left, right),
            Binary::AtLeast => at_most(right, left),
            Binary::Less => less(left, right),
            Binary::Greater => less(right, left),
            Binary::Equal => equal(),
            Binary::Unequal => Self::Not(Box::new(equal())),
            _ => Self::Opaque,
        }
    }

    /// Whether it can drop any value.
    pub fn narrows(&self) -> bool {
        match self {
            Self::And(both) => both.iter().any(Self::narrows),
            _ => !self.has(|part| *part == Self::Opaque),
        }
    }

    /// Whether it is best applied last, when the fewest values are left.
    pub fn lists_members(&self) -> bool {
        self.has(|part| matches!(part, Self::Member(_)))
    }

    /// Roughly the nanoseconds that its divisors cost, where the `variables` have these values.
    #[inline]
    pub fn steps_to_factor(&self, variables: &[i64]) -> u64 {
        let largest = variables
            .iter()
            .fold(0, |most, it| it.unsigned_abs().max(most));
        // Smaller numbers are sieved, at less than the cost of a try.
        match largest >> 32 > 0 && self.has(|part| matches!(part, Self::Divides(_))) {
            true => 4 * largest.isqrt().isqrt(),
            false => 0,
        }
    }

    /// Whether some part that has no parts itself `is_it`.
    fn has(&self, is_it: fn(&Self) -> bool) -> bool {
        match self {
            Self::Not(of) => of.has(is_it),
            Self::And(both) | Self::Or(both) => both.iter().any(|part| part.has(is_it)),
            _ => is_it(self),
        }
    }

    /// Drops from `values` some that fail the test, and tells whether all the rest pass it. Where
    /// an expression has no value it drops nothing, so that the test itself can report that.
    pub fn apply(&self, values: &mut Runs, x: usize, variables: &mut [i64]) -> bool {
        let Some((low, high)) = values.ends() else {
            return true;
        };
        let mut at = |expr: &Expr, value| {
            variables[x] = value;
            expr.value(variables).ok()
        };
        let kept = match self {
            Self::Opaque => None,
            Self::Fixed(test) => at(test, low).map(|it| if it == 0 { NONE } else { (low, high) }),
            Self::Linear(gap) => not_negative((low, high), |value| at(gap, value)),
            Self::Monotone(test) => passing((low, high), |value| at(test, value)),
            Self::Divides(of) => return at(of, low).map(|it| values.keep_divisors(it)).is_some(),
            Self::Member(series) => return values.keep_members(*series),
            Self::Not(of) => {
                let mut failing = values.clone();
                let is_exact = of.apply(&mut failing, x, variables);
                if is_exact {
                    *values = values.without(&failing);
                }
                return is_exact;
            }
            Self::And(both) => {
                return both[0].apply(values, x, variables) & both[1].apply(values, x, variables)
                    || values.0.is_empty();
            }
            Self::Or(both) => {
                let mut first = values.clone();
                let is_exact = both[0].apply(&mut first, x, variables);
                *values = values.without(&first);
                let is_exact = is_exact & both[1].apply(values, x, variables);
                values.0 = first.0.iter().merge(&values.0).copied().collect();
                return is_exact;
            }
        };
        kept.map(|ends| values.keep_between(ends)).is_some()
    }
}

/// The first and the last of some numbers.
type Ends = (i64, i64);

const NONE: Ends = (1, 0);

/// Where a `linear` function is not negative.
#[inline]
fn not_negative((low, high): Ends, mut linear: impl FnMut(i64) -> Option<i64>) -> Option<Ends> {
    let first = linear(low)?;
    let slope = linear(low + i64::from(low < high))?.checked_sub(first)?;
    Some(match (first, slope) {
        (0.., 0..) => (low, high),
        (..0, ..=0) => NONE,
        (0.., _) => (low, low.saturating_add(first / slope.checked_neg()?)),
        _ => (low.checked_sub(Integer::div_floor(&first, &slope))?, high),
    })
}

/// Where a `test` that changes once at most holds, by bisection.
fn passing((low, high): Ends, mut test: impl FnMut(i64) -> Option<i64>) -> Option<Ends> {
    let (first, last) = (test(low)?, test(high));
    if last == Some(first) {
        return Some(if first == 0 { NONE } else { (low, high) });
    }
    let (mut same, mut other) = (low, high);
    while same + 1 < other {
        match same.midpoint(other) {
            middle if test(middle) == Some(first) => same = middle,
            middle => other = middle,
        }
    }
    // An overflow does no harm among the values that fail.
    test(other)?;
    match first {
        0 => last.map(|_| (other, high)),
        _ => Some((low, same)),
    }
}

impl Runs {
    #[inline]
    pub fn between(low: i64, high: i64) -> Self {
        match low <= high {
            true => Self(smallvec![(low, high)]),
            false => Self::default(),
        }
    }

    /// How many numbers there are.
    pub fn count(&self) -> u64 {
        let length = |&(first, last): &Ends| last.abs_diff(first).saturating_add(1);
        self.0.iter().map(length).fold(0, u64::saturating_add)
    }

    pub fn into_values(self) -> impl DoubleEndedIterator<Item = i64> {
        self.0.into_iter().flat_map(|(first, last)| first..=last)
    }

    /// The runs, of which those that touch are one.
    pub fn joined(self) -> impl Iterator<Item = Ends> {
        let join = |a: Ends, b: Ends| (a.1 + 1 == b.0).then_some((a.0, b.1)).ok_or((a, b));
        self.0.into_iter().coalesce(join)
    }

    #[inline]
    pub fn ends(&self) -> Option<(i64, i64)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    #[inline]
    fn keep_between(&mut self, (low, high): Ends) {
        self.0.retain(|run| {
            *run = (run.0.max(low), run.1.min(high));
            run.0 <= run.1
        });
    }

    fn keep_divisors(&mut self, number: i64) {
        match number.unsigned_abs() {
            0 => {}
            _ if self.count() < FEW.max(number.unsigned_abs().isqrt() / 16).min(1 << 16) => {
                self.keep(|value| number % value == 0)
            }
            size => with_divisors(size, |list| self.keep_listed(list)),
        }
    }

    fn keep_members(&mut self, series: Series) -> bool {
        // They are kept so that no position lists them again.
        thread_local!(static LISTS: RefCell<FxHashMap<Series, Listed>> = RefCell::default());
        let high = self.ends().map_or(0, |ends| ends.1 as u64);
        if self.count() < FEW.max(self.0.len() as u64 + 1) {
            self.keep(|value| series.contains(value as u64));
            return true;
        }
        LISTS.with_borrow_mut(|lists| {
            let (last, members) = lists.entry(series).or_default();
            if *last < high && members.len() < MOST_MEMBERS {
                *members = series.sieved(2 * high).take(MOST_MEMBERS).collect();
                *last = members.get(MOST_MEMBERS - 1).map_or(2 * high, |&last| last);
            }
            (high <= *last).then(|| self.keep_listed(members)).is_some()
        })
    }

    fn keep(&mut self, passes: impl Fn(i64) -> bool) {
        let values = std::mem::take(self).into_values();
        self.0 = values.filter(|&it| passes(it)).map(|it| (it, it)).collect();
    }

    /// The numbers are positive, and `list` is ascending.
    fn keep_listed(&mut self, list: &[u64]) {
        let within = |&(first, last): &(i64, i64)| {
            let later = &list[list.partition_point(|&member| member < first as u64)..];
            &later[..later.partition_point(|&member| member <= last as u64)]
        };
        let members = self.0.iter().flat_map(within).map(|&it| it as i64);
        self.0 = members.map(|member| (member, member)).collect();
    }

    /// All but `part`, each of whose runs is within one of these.
    fn without(&self, part: &Self) -> Self {
        let (mut rest, mut holes) = (Self::default(), part.0.iter().peekable());
        for &(first, last) in &self.0 {
            let mut start = Some(first);
            while let Some(hole) = holes.next_if(|hole| hole.0 <= last) {
                let before = start.filter(|&start| start < hole.0);
                rest.0.extend(before.map(|start| (start, hole.0 - 1)));
                start = hole.1.checked_add(1);
            }
            let after = start.filter(|&start| start <= last);
            rest.0.extend(after.map(|start| (start, last)));
        }
        rest
    }
}
