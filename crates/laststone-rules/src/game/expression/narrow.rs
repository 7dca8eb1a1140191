//! Finds the values of one unknown that pass a test, without trying each.

use std::cell::RefCell;

use itertools::Itertools;

use num_integer::Integer;
use smallvec::{SmallVec, smallvec};

use super::divisors::with_divisors;
use super::trend::Floors;
use super::{Binary, Expr, Fault, Unary};
use crate::Series;

/// Fewer values than this are simply tried.
const FEW: u64 = 16;
/// The most members of an infinite set that are kept in a list.
const MOST_MEMBERS: usize = 1 << 17;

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
            let gap = Expr::binary(Binary::Subtract, high.clone(), low.clone());
            match gap.is_linear(x) {
                true => Self::Linear(gap),
                false if gap.trend(x, floors).is_none() => Self::Opaque,
                false => Self::Monotone(Expr::binary(Binary::AtMost, low.clone(), high.clone())),
            }
        };
        let less = |low: &Expr, high| {
            at_most(
                &Expr::binary(Binary::Add, low.clone(), Expr::Number(1)),
                high,
            )
        };
        let equal = || match (left, right) {
            (Expr::Binary(Binary::Remainder, both), Expr::Number(0))
                if is_positive && both[1] == Expr::Variable(x) && !both[0].uses(x) =>
            {
                Self::Divides(both[0].clone())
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
            _ => self.is_exact(),
        }
    }

    fn is_exact(&self) -> bool {
        match self {
            Self::Not(of) => of.is_exact(),
            Self::And(both) | Self::Or(both) => both.iter().all(Self::is_exact),
            _ => *self != Self::Opaque,
        }
    }

    /// Whether it is best applied last, when the fewest values are left.
    pub fn lists_members(&self) -> bool {
        match self {
            Self::Not(of) => of.lists_members(),
            Self::And(both) | Self::Or(both) => both.iter().any(Self::lists_members),
            _ => matches!(self, Self::Member(_)),
        }
    }

    /// Whether it finds the divisors of some number.
    pub fn factors(&self) -> bool {
        match self {
            Self::Not(of) => of.factors(),
            Self::And(both) | Self::Or(both) => both.iter().any(Self::factors),
            _ => matches!(self, Self::Divides(_)),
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
            expr.value(variables)
        };
        let kept = match self {
            Self::Opaque => None,
            Self::Fixed(test) => at(test, low)
                .ok()
                .map(|holds| if holds == 0 { NONE } else { (low, high) }),
            Self::Linear(gap) => not_negative(low, high, |value| at(gap, value).ok()),
            Self::Monotone(test) => passing(low, high, |value| at(test, value)),
            Self::Divides(of) => {
                return at(of, low).is_ok_and(|number| values.keep_divisors(number));
            }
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
        kept.map(|(low, high)| values.keep_between(low, high))
            .is_some()
    }
}

const NONE: (i64, i64) = (1, 0);

/// Where a `linear` function is not negative.
#[inline]
fn not_negative(
    low: i64,
    high: i64,
    mut linear: impl FnMut(i64) -> Option<i64>,
) -> Option<(i64, i64)> {
    let first = linear(low)?;
    let slope = if low < high {
        linear(low + 1)?.checked_sub(first)?
    } else {
        0
    };
    Some(match (first, slope) {
        (0.., 0..) => (low, high),
        (..0, ..=0) => NONE,
        (0.., _) => (low, low.saturating_add(first / slope.checked_neg()?)),
        _ => (low.checked_sub(Integer::div_floor(&first, &slope))?, high),
    })
}

/// Where a `test` that changes once at most holds, by bisection.
fn passing(
    low: i64,
    high: i64,
    mut test: impl FnMut(i64) -> Result<i64, Fault>,
) -> Option<(i64, i64)> {
    let first = test(low).ok()?;
    let last = test(high);
    if last == Ok(first) {
        return Some(if first == 0 { NONE } else { (low, high) });
    }
    let (mut same, mut other) = (low, high);
    while same + 1 < other {
        let middle = same.midpoint(other);
        *(if test(middle) == Ok(first) {
            &mut same
        } else {
            &mut other
        }) = middle;
    }
    // An overflow does no harm among the values that fail.
    test(other).ok()?;
    if first == 0 {
        last.ok().map(|_| (other, high))
    } else {
        Some((low, same))
    }
}

impl Runs {
    #[inline]
    pub fn between(low: i64, high: i64) -> Self {
        if low <= high {
            Self(smallvec![(low, high)])
        } else {
            Self::default()
        }
    }

    /// How many numbers there are.
    pub fn count(&self) -> u64 {
        let lengths = self
            .0
            .iter()
            .map(|&(first, last)| last.abs_diff(first).saturating_add(1));
        lengths.fold(0, u64::saturating_add)
    }

    pub fn into_values(self) -> impl DoubleEndedIterator<Item = i64> {
        self.0.into_iter().flat_map(|(first, last)| first..=last)
    }

    #[inline]
    pub fn ends(&self) -> Option<(i64, i64)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    #[inline]
    fn keep_between(&mut self, low: i64, high: i64) {
        self.0.retain(|run| {
            *run = (run.0.max(low), run.1.min(high));
            run.0 <= run.1
        });
    }

    fn keep_divisors(&mut self, number: i64) -> bool {
        match number.unsigned_abs() {
            0 => {}
            _ if self.count() < FEW.max(number.unsigned_abs().isqrt() / 16).min(1 << 16) => {
                self.keep(|value| number % value == 0)
            }
            size => with_divisors(size, |list| self.keep_listed(list)),
        }
        true
    }

    fn keep_members(&mut self, series: Series) -> bool {
        thread_local! {
            /// The members of each set up to some number, kept so that no position lists them
            /// again.
            static LISTS: RefCell<Vec<(Series, u64, Vec<u64>)>> = const { RefCell::new(Vec::new()) };
        }
        let high = self.ends().map_or(0, |ends| ends.1 as u64);
        if self.count() < FEW.max(self.0.len() as u64 + 1) {
            self.keep(|value| series.contains(value as u64));
            return true;
        }
        LISTS.with_borrow_mut(|lists| {
            let place = lists
                .iter()
                .position(|list| list.0 == series)
                .unwrap_or_else(|| {
                    lists.push((series, 0, Vec::new()));
                    lists.len() - 1
                });
            let (_, last, members) = &mut lists[place];
            if *last < high && members.len() < MOST_MEMBERS {
                *members = series.sieved(2 * high).take(MOST_MEMBERS).collect();
                *last = members.get(MOST_MEMBERS - 1).map_or(2 * high, |&last| last);
            }
            (high <= *last).then(|| self.keep_listed(members)).is_some()
        })
    }

    fn keep(&mut self, passes: impl Fn(i64) -> bool) {
        let passing = std::mem::take(self)
            .into_values()
            .filter(|&value| passes(value));
        self.0 = passing.map(|value| (value, value)).collect();
    }

    /// The numbers are positive, and `list` is ascending.
    fn keep_listed(&mut self, list: &[u64]) {
        let within = |&(first, last): &(i64, i64)| {
            let later = &list[list.partition_point(|&member| member < first as u64)..];
            &later[..later.partition_point(|&member| member <= last as u64)]
        };
        let members = self.0.iter().flat_map(within);
        *self = Self(
            members
                .map(|&member| (member as i64, member as i64))
                .collect(),
        );
    }

    /// All but `part`, each of whose runs is within one of these.
    fn without(&self, part: &Self) -> Self {
        let (mut rest, mut holes) = (Self::default(), part.0.iter().peekable());
        for &(first, last) in &self.0 {
            let mut start = Some(first);
            while let Some(hole) = holes.next_if(|hole| hole.0 <= last) {
                rest.0.extend(
                    start
                        .filter(|&start| start < hole.0)
                        .map(|start| (start, hole.0 - 1)),
                );
                start = hole.1.checked_add(1);
            }
            rest.0.extend(
                start
                    .filter(|&start| start <= last)
                    .map(|start| (start, last)),
            );
        }
        rest
    }
}
