//! A move as nested loops over its unknowns, with each condition as a bound if it can be one, and
//! else tested as early as it can be.

use laststone_rules::expression::{Binary::*, Expr, Unary};
use laststone_rules::{Move, Part};

use super::linear::{Linear, is_at_most, shifted};
use super::range::{CEILING, Range, fits, is_total};

/// The most members of a run, and of an infinite set, that are listed.
const SHORT_RUN: usize = 32;
const SPARSE_SET: usize = 5_000;

#[derive(Default)]
pub struct Nest {
    /// How many numbers a position has.
    width: usize,
    /// What the position must pass.
    pub tests: Vec<Expr>,
    pub loops: Vec<Loop>,
    pub parts: Vec<Part>,
    /// Whether it lists an infinite set, and so holds only up to [`CEILING`].
    pub is_cut: bool,
}

pub struct Loop {
    pub name: String,
    pub low: Expr,
    pub high: Expr,
    /// The values to try, if not all. The first tests then keep them within the bounds.
    pub members: Option<Vec<Expr>>,
    pub tests: Vec<Expr>,
}

impl Nest {
    /// For positions whose numbers go up to `last`.
    pub fn new(rule: &Move, last: Option<u64>) -> Self {
        let mut ranges = Range::of_position(rule.width(), None);
        let mut waiting = Vec::from_iter(rule.conditions.iter().cloned().flat_map(Expr::conjuncts));
        let mut nest = Self {
            width: rule.width(),
            tests: simplified(take_ready(&mut waiting, &ranges), &ranges),
            parts: rule.parts.clone(),
            ..Self::default()
        };
        let mut reach = Range::of_position(nest.width, last);
        for (x, unknown) in (nest.width..).zip(&rule.unknowns) {
            let mut ends = [vec![unknown.low.clone()], vec![unknown.high.clone()]];
            ranges.push(between(&unknown.low, &unknown.high, &ranges));
            reach.push(between(&unknown.low, &unknown.high, &reach));
            let top = reach[x].high.clamp(0, CEILING.into()) as u64;
            let (mut members, mut tests) = (None, Vec::new());
            for test in take_ready(&mut waiting, &ranges) {
                if !is_total(&test, &ranges) {
                    tests.push(test);
                } else if members.is_none()
                    && let Some(listed) = members_of(&test, x, top)
                {
                    let is_infinite = test.nodes().any(|node| node.series_of(x).is_some());
                    nest.is_cut |= top == CEILING && is_infinite;
                    members = Some(listed);
                } else if (members.is_some() && matches!(test, Expr::Binary(Equal, _)))
                    || !add_bounds(&test, x, &mut ends)
                {
                    tests.push(test);
                }
            }
            let ([lows, highs], mut limits) = (tightest(ends, &ranges), Vec::new());
            if let Some(members) = &mut members {
                if members.iter().all(|it| it.constant().is_some()) {
                    members.sort_by_key(Expr::constant);
                }
                members.dedup();
                let cuts_low = |end: &&Expr| !members.iter().all(|it| is_at_most(end, it, &ranges));
                let cuts_high =
                    |end: &&Expr| !members.iter().all(|it| is_at_most(it, end, &ranges));
                let at_least = |end| Expr::binary(AtLeast, Expr::Variable(x), end);
                limits.extend(lows.iter().filter(cuts_low).map(at_least));
                limits.extend(highs.iter().filter(cuts_high).map(|end| at_most(x, end)));
            }
            let [low, high] = [(Max, lows), (Min, highs)]
                .map(|(operator, ends)| Expr::join(operator, ends).unwrap_or(Expr::Number(0)));
            ranges[x] = between(&low, &high, &ranges);
            nest.loops.push(Loop {
                name: unknown.name.clone(),
                low,
                high,
                members,
                tests: [limits, simplified(tests, &ranges)].concat(),
            });
        }
        nest
    }

    /// Those of the position's numbers and then of the unknowns, for numbers up to `last`.
    pub fn ranges(&self, last: Option<u64>) -> Vec<Range> {
        let mut ranges = Range::of_position(self.width, last);
        for Loop { low, high, .. } in &self.loops {
            ranges.push(between(low, high, &ranges));
        }
        ranges
    }

    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let loops = self.loops.iter().flat_map(|each| {
            let members = each.members.iter().flatten();
            members.chain([&each.low, &each.high]).chain(&each.tests)
        });
        self.tests.iter().chain(loops).chain(left(&self.parts))
    }

    /// Whether nothing overflows. A loop counts one past its end.
    pub fn fits(&self, ranges: &[Range]) -> bool {
        let ends = Vec::from_iter(self.loops.iter().map(|each| shifted(&each.high, 1)));
        self.exprs().chain(&ends).all(|expr| fits(expr, ranges))
    }

    /// The largest number that it can leave.
    pub fn largest_left(&self, ranges: &[Range]) -> i128 {
        let tests = self.loops.iter().flat_map(|each| &each.tests);
        let tests = Vec::from_iter(tests.chain(&self.tests));
        let largest = |number: &Expr| {
            let bounds = tests.iter().filter_map(|test| match test.as_binary()? {
                (AtMost | Less, own, bound) if own == number => Some(bound),
                _ => None,
            });
            let highs = bounds.chain([number]).map(|it| Range::of(it, ranges).high);
            highs.min()
        };
        let numbers = self.parts.iter().flat_map(|part| &part.numbers);
        numbers.filter_map(largest).max().unwrap_or(0)
    }

    /// The most that an unknown can be above its least value, or above 0.
    pub fn largest_unknown(&self, ranges: &[Range]) -> i128 {
        let span = |it: &Range| it.high.saturating_sub(it.low.min(0));
        ranges.iter().map(span).max().unwrap_or(0)
    }

    /// The most numbers that it can leave, or those of one position.
    pub fn most_left(&self, ranges: &[Range]) -> i128 {
        let count = |part: &Part| (part.count.as_ref()).map_or(1, |it| Range::of(it, ranges).high);
        let parts = self.parts.iter().map(count).fold(0, i128::saturating_add);
        parts.max(1).saturating_mul(self.width as i128)
    }

    /// The most ways to make it that are tried.
    pub fn tries(&self, ranges: &[Range]) -> i128 {
        let loops = self.loops.iter().zip(&ranges[self.width..]);
        let tries = loops.map(|(each, range)| match &each.members {
            Some(members) => members.len() as i128,
            None => range.high.saturating_sub(range.low).saturating_add(1),
        });
        tries.fold(1, i128::saturating_mul)
    }
}

/// The counts and the numbers of `parts`.
pub fn left(parts: &[Part]) -> impl Iterator<Item = &Expr> {
    (parts.iter()).flat_map(|part| part.count.iter().chain(&part.numbers))
}

/// That the variable `x` is at most `end`, with `x < n` for `x <= n - 1`.
fn at_most(x: usize, end: &Expr) -> Expr {
    match end.as_binary() {
        Some((Subtract, above, Expr::Number(1))) => Expr::binary(Less, Expr::Variable(x), above),
        _ => Expr::binary(AtMost, Expr::Variable(x), end),
    }
}

fn between(low: &Expr, high: &Expr, ranges: &[Range]) -> Range {
    Range::new(Range::of(low, ranges).low, Range::of(high, ranges).high)
}

/// Takes out the conditions that need only the variables that have `ranges`. One that might have
/// no value comes last, and waits for those that were written before it, which may guard it.
fn take_ready(waiting: &mut Vec<Expr>, ranges: &[Range]) -> Vec<Expr> {
    let mut is_first = true;
    let mut ready = Vec::from_iter(waiting.extract_if(.., |test| {
        let is_ready =
            test.last_variable() < Some(ranges.len()) && (is_first || is_total(test, ranges));
        is_first &= is_ready;
        is_ready
    }));
    ready.sort_by_key(|test| !is_total(test, ranges));
    ready
}

/// The `tests` without those that plainly hold or come twice, and with `a >= b` for `a - b >= 0`.
pub fn simplified(tests: Vec<Expr>, ranges: &[Range]) -> Vec<Expr> {
    let mut kept = Vec::new();
    for test in tests {
        let test = match (Linear::of_test(&test).as_deref(), &test) {
            (Some(sums), _) if sums.iter().all(|sum| sum.is_never_negative(ranges)) => continue,
            (Some([sum]), Expr::Binary(_, both)) if both[1] == Expr::Number(0) => sum.test(),
            _ => test,
        };
        if !kept.contains(&test) {
            kept.push(test);
        }
    }
    kept
}

/// The values of the variable `x` that pass `test`, if it lists them. Those above `top` may be
/// left out.
fn members_of(test: &Expr, x: usize, top: u64) -> Option<Vec<Expr>> {
    let listed = |members: &mut dyn Iterator<Item = i64>, most: usize| {
        let members = Vec::from_iter(members.take(most + 1).map(Expr::Number));
        (1..=most).contains(&members.len()).then_some(members)
    };
    if let Some(series) = test.series_of(x) {
        let zero = matches!(test, Expr::Unary(Unary::IsSquare, _)).then_some(0);
        let members = zero.into_iter().chain(series.up_to(top));
        return listed(&mut members.map(|it| it as i64), SPARSE_SET);
    }
    match test.as_binary()? {
        (Or, a, b) => Some([members_of(a, x, top)?, members_of(b, x, top)?].concat()),
        (Equal, ..) => match &Linear::of_test(test)?[..] {
            [a, b] if a.bound(x)?.0 == b.bound(x)?.0 => Some(vec![a.bound(x)?.0]),
            _ => None,
        },
        _ => {
            let mut ends = [Vec::new(), Vec::new()];
            let parts = test.clone().conjuncts();
            let is_run = parts.iter().all(|part| add_bounds(part, x, &mut ends));
            match [&ends[0][..], &ends[1][..]] {
                [[Expr::Number(low)], [Expr::Number(high)]] if is_run => {
                    listed(&mut (*low..=*high), SHORT_RUN)
                }
                _ => None,
            }
        }
    }
}

/// Adds what `test` says of the least and the greatest `x`, and tells whether it says no more.
fn add_bounds(test: &Expr, x: usize, ends: &mut [Vec<Expr>; 2]) -> bool {
    match test.as_binary() {
        Some((And, a, b)) => add_bounds(a, x, ends) & add_bounds(b, x, ends),
        Some((Or, a, b)) => {
            let highest = |test| {
                let mut own = [Vec::new(), Vec::new()];
                add_bounds(test, x, &mut own);
                own[1].iter().filter_map(Expr::constant).min()
            };
            let highs = highest(a).zip(highest(b));
            ends[1].extend(highs.map(|(a, b)| Expr::Number(a.max(b))));
            false
        }
        _ => {
            let sums = Linear::of_test(test).unwrap_or_default();
            let bounds = Vec::from_iter(sums.iter().filter_map(|sum| sum.bound(x)));
            let is_whole = !sums.is_empty() && bounds.len() == sums.len();
            for (bound, is_low) in bounds {
                ends[usize::from(!is_low)].push(bound);
            }
            is_whole
        }
    }
}

/// Some lower bounds and some upper ones, without those that follow from another.
fn tightest([lows, highs]: [Vec<Expr>; 2], ranges: &[Range]) -> [Vec<Expr>; 2] {
    let is_natural = lows.iter().any(|low| Range::of(low, ranges).low >= 0);
    let is_lower = |a: &Expr, b: &Expr| match a {
        // A natural number that is at most a quotient is at most its dividend.
        Expr::Binary(Divide, ab) if is_natural && Range::of(&ab[1], ranges).low > 0 => {
            is_at_most(a, b, ranges) || is_at_most(&ab[0], b, ranges)
        }
        _ => is_at_most(a, b, ranges),
    };
    let needed = |bounds: Vec<Expr>, beats: &dyn Fn(&Expr, &Expr) -> bool| {
        let mut kept: Vec<Expr> = Vec::new();
        for bound in bounds {
            if !kept.iter().any(|other| beats(other, &bound)) {
                kept.retain(|other| !beats(&bound, other));
                kept.push(bound);
            }
        }
        kept
    };
    let is_higher = |a: &Expr, b: &Expr| is_at_most(b, a, ranges);
    [needed(lows, &is_higher), needed(highs, &is_lower)]
}
