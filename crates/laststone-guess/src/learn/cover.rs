//! Tells some points from others by a few clauses, and a list of exceptions.

use itertools::{Itertools, chain};
use laststone_rules::expression::Expr;

use super::clause::{Points, Test};
use super::size;
use crate::algebra::{FALSE, TRUE, all, any, not};

/// The cost of one plain test, of two, and the most of any condition that is worth reading.
const ONE_TEST: usize = 22;
pub const SHORT: usize = 45;
pub const LONGEST: usize = 260;

impl Points<'_> {
    /// A condition that holds at just the points that are `true`.
    pub fn condition(&self, truth: &[bool]) -> Option<Expr> {
        let (wanted, banned): (Vec<_>, Vec<_>) = (0..truth.len()).partition(|&point| truth[point]);
        // A few losses are listed, unless one plain test says them, or far shorter tests.
        if let Some(list) = self.list(&wanted).filter(|list| list.cost < LONGEST / 2) {
            let most = list.cost.min(ONE_TEST).max(list.cost / 3);
            let plain = self.separate([&wanted, &banned], most);
            return Some(plain.unwrap_or(list).expr);
        } else if let Some(short) = self.separate([&wanted, &banned], SHORT) {
            return Some(short.expr);
        }
        // The exceptions may be near the origin, or all along the axes.
        let patched = self.patched([&wanted, &banned], |point| !self.is_near[point]);
        let patched = patched.or_else(|| self.patched([&wanted, &banned], self.inside()?))?;
        let plain = self.separate([&wanted, &banned], patched.cost);
        Some(plain.unwrap_or(patched).expr)
    }

    /// The rule of the far points, with its exceptions among the others.
    fn patched(
        &self,
        [wanted, banned]: [&[usize]; 2],
        is_far: impl Fn(usize) -> bool,
    ) -> Option<Test> {
        let far = [wanted, banned].map(|it| self.such(it, &is_far));
        let far = [&far[0][..], &far[1]];
        let rule = self
            .separate(far, SHORT)
            .or_else(|| self.separate(far, LONGEST))?;
        let holds = |point| self.holds(&rule.expr, point);
        let (kept, missed): (Vec<_>, Vec<_>) = wanted.iter().partition(|&&point| holds(point));
        let but = self.separate([&kept, &self.such(banned, holds)], LONGEST - rule.cost)?;
        let also = self.separate([&missed, banned], LONGEST - rule.cost - but.cost)?;
        let cost = rule.cost + but.cost + also.cost;
        let expr = any([all([rule.expr, but.expr]), also.expr]);
        Some(Test { expr, cost })
    }

    /// Whether a point is away from the axes, where several numbers have no bound.
    fn inside(&self) -> Option<impl Fn(usize) -> bool> {
        let largest = self.positions.iter().map(|it| size(it).0).max()?;
        let is_open = |&at: &usize| self.positions.iter().any(|it| 2 * it[at] > largest);
        let open = Vec::from_iter((0..self.positions[0].len()).filter(is_open));
        (open.len() > 1).then_some(move |point: usize| {
            open.iter()
                .all(|&at| 4 * self.positions[point][at] > largest)
        })
    }

    /// The cheapest of a list of the wanted points, a cover of them, and the opposite of a cover of
    /// the banned.
    pub fn separate(&self, [wanted, banned]: [&[usize]; 2], most: usize) -> Option<Test> {
        if wanted.is_empty() || banned.is_empty() {
            let expr = if banned.is_empty() { TRUE } else { FALSE };
            return Some(Test { expr, cost: 0 });
        }
        let list = (most > SHORT)
            .then(|| self.pairs([wanted, banned], most))
            .flatten();
        let most = list.as_ref().map_or(most, |list| list.cost);
        let direct = self.cover([wanted, banned], most).or(list);
        let most = direct.as_ref().map_or(most, |it| it.cost - 1);
        let Some(Test { expr, cost }) = self.cover([banned, wanted], most) else {
            return direct;
        };
        let expr = not(&expr);
        Some(Test { expr, cost })
    }

    /// Takes the best clause while points are left, and at each step tries to finish with one.
    fn cover(&self, [wanted, banned]: [&[usize]; 2], mut most: usize) -> Option<Test> {
        let (mut clauses, mut left, mut best) = (Vec::<Test>::new(), wanted.to_vec(), None);
        while let Some(spare) = most.checked_sub(total(&clauses)) {
            if let Some(last) = self.only_clause([&left, banned], spare) {
                most = total(&clauses) + last.cost;
                best = Some(Vec::from_iter(chain!(clauses.clone(), [last])));
            }
            let Some(next) = self.clause([&left, banned], false, most - total(&clauses)) else {
                break;
            };
            let count = left.len();
            left.retain(|&point| !self.holds(&next.expr, point));
            clauses.push(next);
            if left.is_empty() {
                best = Some(clauses);
                break;
            } else if (count - left.len()) * 16 < count {
                break;
            }
        }
        let mut clauses = best?;
        while self.shorten(&mut clauses, [wanted, banned]) {}
        let cost = total(&clauses);
        let expr = any(clauses.into_iter().map(|clause| clause.expr));
        Some(Test { expr, cost })
    }

    /// Learns one clause or two again, from the points that only they cover, if that saves something.
    fn shorten(&self, clauses: &mut Vec<Test>, [wanted, banned]: [&[usize]; 2]) -> bool {
        let covers = |point| {
            clauses
                .iter()
                .positions(move |it| self.holds(&it.expr, point))
        };
        let covers = Vec::from_iter(wanted.iter().map(|&point| Vec::from_iter(covers(point))));
        let places = 0..if clauses.len() > 1 { clauses.len() } else { 0 };
        for pair in places.combinations_with_replacement(2) {
            let is_own = |at: &usize| covers[*at].iter().all(|clause| pair.contains(clause));
            let own = Vec::from_iter((0..wanted.len()).filter(is_own).map(|at| wanted[at]));
            let most = pair.iter().dedup().map(|&at| clauses[at].cost).sum();
            let shorter = (!own.is_empty()).then(|| self.only_clause([&own, banned], most));
            if !matches!(shorter, Some(None)) {
                for &at in pair.iter().rev().dedup() {
                    clauses.remove(at);
                }
                clauses.splice(pair[0]..pair[0], shorter.flatten());
                return true;
            }
        }
        false
    }

    /// One clause for all the wanted points, or a list of them.
    fn only_clause(&self, points: [&[usize]; 2], most: usize) -> Option<Test> {
        let list = self.list(points[0]).filter(|list| list.cost < most);
        let most = list.as_ref().map_or(most, |list| list.cost);
        self.clause(points, true, most).or(list)
    }

    pub fn holds(&self, test: &Expr, point: usize) -> bool {
        test.holds(self.positions[point]) == Ok(true)
    }

    pub fn such(&self, points: &[usize], is_kept: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut points = points.to_vec();
        points.retain(|&point| is_kept(point));
        points
    }
}

fn total(clauses: &[Test]) -> usize {
    clauses.iter().map(|clause| clause.cost).sum()
}
