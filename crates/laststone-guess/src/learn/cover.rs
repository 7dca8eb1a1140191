//! Tells some points from others by a few clauses, and a list of exceptions.

use itertools::{Itertools, chain};
use laststone_rules::expression::{Binary, Expr};

use super::clause::{Points, Test};
use crate::algebra::{FALSE, TRUE, all, any, by, member, not};

/// The cost of one plain test, of two, and the most of any condition that is worth reading.
const ONE_TEST: usize = 22;
pub const SHORT: usize = 45;
pub const LONGEST: usize = 260;

impl Points<'_> {
    /// A condition that holds at just the points that are `true`.
    pub fn condition(&self, truth: &[bool]) -> Option<Expr> {
        let (wanted, banned): (Vec<_>, Vec<_>) = (0..truth.len()).partition(|&point| truth[point]);
        // A few losses are listed, unless one plain test says them.
        if let Some(list) = self.list(&wanted).filter(|list| list.cost < LONGEST / 2) {
            let plain = self.separate([&wanted, &banned], list.cost.min(ONE_TEST));
            return Some(plain.unwrap_or(list).expr);
        } else if let Some(short) = self.separate([&wanted, &banned], SHORT) {
            return Some(short.expr);
        }
        let patched = self.patched(&wanted, &banned)?;
        let plain = self.separate([&wanted, &banned], patched.cost);
        Some(plain.unwrap_or(patched).expr)
    }

    /// The rule of the far points, with its exceptions among the near ones.
    fn patched(&self, wanted: &[usize], banned: &[usize]) -> Option<Test> {
        let far = [wanted, banned].map(|it| self.such(it, |point| !self.is_near[point]));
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

    /// The cheaper of a cover of the wanted points, and the opposite of one of the banned.
    pub fn separate(&self, [wanted, banned]: [&[usize]; 2], most: usize) -> Option<Test> {
        if wanted.is_empty() || banned.is_empty() {
            let expr = if banned.is_empty() { TRUE } else { FALSE };
            return Some(Test { expr, cost: 0 });
        }
        let direct = self.cover([wanted, banned], most);
        let opposite = self.cover(
            [banned, wanted],
            direct.as_ref().map_or(most, |it| it.cost - 1),
        );
        opposite
            .map(|it| Test {
                expr: not(&it.expr),
                ..it
            })
            .or(direct)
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
                pair.iter()
                    .dedup()
                    .collect_vec()
                    .into_iter()
                    .rev()
                    .for_each(|&at| drop(clauses.remove(at)));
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

    /// Names near points by the numbers that vary. A list is easy to read, and so is cheap.
    fn list(&self, points: &[usize]) -> Option<Test> {
        let place = |term: &Expr| match *term {
            Expr::Variable(place) => Some(place),
            _ => None,
        };
        let places = Vec::from_iter(self.columns.iter().filter_map(|it| place(it.term)).sorted());
        let key = |point: usize| Vec::from_iter(places.iter().map(|&it| self.positions[point][it]));
        if points.len() > 64 || places.is_empty() || points.iter().any(|&it| !self.is_near[it]) {
            return None;
        }
        let keys = Vec::from_iter(points.iter().map(|&point| key(point)).sorted().dedup());
        let equal = |(&place, &number)| by(&Expr::Variable(place), Binary::Equal, number);
        let expr = match places[..] {
            [only] => {
                let runs = keys.chunk_by(|low, high| low[0] + 1 == high[0]);
                let runs = runs.map(|run| (run[0][0], run[run.len() - 1][0]));
                member(&Expr::Variable(only), &Vec::from_iter(runs))
            }
            _ => any(keys
                .iter()
                .map(|key| all(places.iter().zip(key).map(equal)))),
        };
        // The terms that were given may leave out a number.
        let count = (0..self.positions.len())
            .filter(|&point| self.holds(&expr, point))
            .count();
        let cost = 9 + places.len() * (4 + 2 * keys.len());
        (count == points.len()).then_some(Test { expr, cost })
    }

    pub fn holds(&self, test: &Expr, point: usize) -> bool {
        test.holds(self.positions[point]) == Ok(true)
    }

    pub fn such(&self, points: &[usize], is_kept: impl Fn(usize) -> bool) -> Vec<usize> {
        points
            .iter()
            .copied()
            .filter(|&point| is_kept(point))
            .collect()
    }
}

fn total(clauses: &[Test]) -> usize {
    clauses.iter().map(|clause| clause.cost).sum()
}
