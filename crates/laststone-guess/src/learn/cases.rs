//! Learns a list of cases: "if this test holds, then this answer; or else if ...".

use std::cmp::Reverse;

use itertools::{Itertools, chain, iproduct};
use laststone_check::position;
use laststone_rules::expression::Expr;
use rustc_hash::FxHashMap;

use super::cover::{LONGEST, SHORT};
use super::{Points, spread};
use crate::algebra::{FALSE, Form, by_cases, cost, difference, is_test, offset, simplified};

/// The most cases, how many points vote on each answer, and how many proposals are then tried.
const CASES: usize = 20;
const VOTERS: usize = 32;
const PROPOSALS: usize = 3;

/// One of several rules, and the numbers that it needs, each a term plus a constant.
#[derive(Clone)]
pub struct Answer {
    pub rule: usize,
    pub values: Vec<Expr>,
}

/// What is to be answered at each point.
pub trait Puzzle {
    /// Some right answers, as rules and their numbers.
    fn answers(&self, point: usize) -> Option<Vec<(usize, Vec<i64>)>>;

    fn accepts(&self, point: usize, answer: &Answer) -> bool;

    /// Whether no case may hold there.
    fn is_idle(&self, _: usize) -> bool {
        false
    }

    /// A test for just where `answer` is right, to be used if none is learnt.
    fn last_resort(&self, _: &Answer) -> Option<Expr> {
        None
    }
}

/// Each position, and its nim-value.
impl Puzzle for (&[&[i64]], &[u32]) {
    fn answers(&self, point: usize) -> Option<Vec<(usize, Vec<i64>)>> {
        Some(vec![(0, vec![self.1[point].into()])])
    }

    fn accepts(&self, point: usize, answer: &Answer) -> bool {
        answer.values[0].value(self.0[point]) == Ok(self.1[point].into())
    }
}

impl Points<'_> {
    /// An expression that has these `values`.
    pub fn value(&self, values: &[u32], terms: &[Expr]) -> Option<Expr> {
        let with = |terms: &[Expr]| {
            let cases = self
                .cases(&(&self.positions[..], values), terms)?
                .into_iter();
            let value = by_cases(cases.map(|(test, mut it)| (test, it.values.remove(0))));
            value.filter(|it| cost(it) < 2 * LONGEST)
        };
        let plain = Vec::from_iter(chain!([FALSE], position(self.positions.first()?.len())));
        let terms = terms.iter().filter(|term| !is_test(term));
        let terms = Vec::from_iter(chain!(&plain, terms).cloned());
        let sum = self
            .sum_of_two(values, &terms)
            .map(|sum| [&plain[..], &[sum]].concat());
        // A clever value must be much shorter than plain ones.
        let mut best: Option<Expr> = None;
        for terms in chain!(sum, [terms, plain]) {
            if best.as_ref().is_none_or(|best| matches!(best, Expr::If(_))) {
                let is_fair = |it: &Expr| {
                    best.as_ref()
                        .is_none_or(|best| 2 * cost(it) < 3 * cost(best))
                };
                best = with(&terms).filter(is_fair).or(best);
            }
        }
        best
    }

    /// A term plus a multiple of another that gives the later half of the values, but for a constant.
    /// A hash that is linear finds the first term from the second.
    fn sum_of_two(&self, values: &[u32], terms: &[Expr]) -> Option<Expr> {
        let points = spread(&Vec::from_iter(values.len() / 2..values.len()), 64);
        let hash = |value: &dyn Fn(usize) -> Option<i64>| {
            let (mut random, first) = (fastrand::Rng::with_seed(1), value(*points.first()?)?);
            points.iter().try_fold(0i64, |sum, &point| {
                let change = value(point)?.wrapping_sub(first);
                Some(sum.wrapping_add(change.wrapping_mul(random.i64(..))))
            })
        };
        let of_term = |term: &Expr| hash(&|point| term.value(self.positions[point]).ok());
        let by_cost = terms
            .iter()
            .sorted_by_cached_key(|term| Reverse(cost(term)));
        let hashed = Vec::from_iter(by_cost.filter_map(|term| Some((of_term(term)?, term))));
        let cheapest = FxHashMap::from_iter(hashed.iter().copied());
        let wanted = hash(&|point| Some(values[point].into()))?;
        let sums = iproduct!(&hashed, -4..=32i64).filter_map(|((hash, second), factor)| {
            let first = cheapest.get(&wanted.wrapping_sub(hash.wrapping_mul(factor)))?;
            Some(Form::of(first).plus(factor, second).expr())
        });
        sums.min_by_key(cost)
    }

    /// Cases that answer every point that is not idle.
    pub fn cases(&self, puzzle: &impl Puzzle, terms: &[Expr]) -> Option<Vec<(Expr, Answer)>> {
        let count = self.positions.len();
        let (idle, busy): (Vec<_>, Vec<_>) = (0..count).partition(|&point| puzzle.is_idle(point));
        let (mut answers, mut left) = (Vec::new(), busy.clone());
        while !left.is_empty() {
            let proposals = self.proposals(puzzle, &spread(&left, VOTERS), terms)?;
            self.meter
                .spend(200 * (proposals.len() * left.len()) as u64)
                .ok()?;
            let rest = |it: Answer| (self.such(&left, |point| !puzzle.accepts(point, &it)), it);
            let merit = |(rest, it): &(Vec<_>, Answer)| {
                let length: usize = it.values.iter().map(cost).sum();
                Reverse(1_000 * (left.len() - rest.len()) / (length + 40))
            };
            let (rest, answer) = proposals.into_iter().map(rest).min_by_key(merit)?;
            if answers.len() == CASES || rest.len() == left.len() {
                return None;
            }
            let right = Vec::from_iter((0..count).map(|point| puzzle.accepts(point, &answer)));
            answers.push((answer, right));
            left = rest;
        }

        // The answer with the cheapest test goes first, since it makes the later tests easier.
        let (mut cases, mut left) = (Vec::new(), [busy, idle].concat());
        while !answers.is_empty() {
            let sides = |at: usize| {
                let is_alone = |point: usize| answers.iter().positions(|it| it.1[point]).eq([at]);
                let is_wrong = |point: usize| !answers[at].1[point];
                [self.such(&left, is_alone), self.such(&left, is_wrong)]
            };
            let sides = Vec::from_iter((0..answers.len()).map(sides));
            if let Some(needless) = sides.iter().rposition(|[own, _]| own.is_empty()) {
                answers.remove(needless);
                continue;
            }
            let mut first = None;
            for (at, [own, wrong]) in sides.iter().enumerate() {
                let most = first.as_ref().map_or(SHORT, |(_, cost, _)| *cost);
                let test = self.separate([own, wrong], most);
                first = test.map(|it| (at, it.cost, it.expr)).or(first);
            }
            let longer = |at: usize| {
                let test = self.separate([&sides[at][0], &sides[at][1]], LONGEST / 2)?;
                Some((at, test.expr))
            };
            let (at, test) = (first.map(|(at, _, test)| (at, test)))
                .or_else(|| [answers.len() - 1, 0].into_iter().find_map(longer))
                .or_else(|| Some((0, puzzle.last_resort(&answers[0].0)?)))?;
            let own: Vec<_>;
            (own, left) = left
                .into_iter()
                .partition(|&point| self.holds(&test, point));
            // Where the test holds, a plainer answer may be the same.
            let mut answer = answers.remove(at).0;
            for value in &mut answer.values {
                self.make_plain(value, &own);
            }
            cases.push((test, answer));
        }
        Some(cases)
    }

    /// Puts a constant, or a number plus one, in place of a `value` that is no more at the `points`.
    fn make_plain(&self, value: &mut Expr, points: &[usize]) {
        let plain = chain!([FALSE], position(self.positions[0].len())).filter_map(|term| {
            let rest = difference(value, &term);
            let mut rests = points
                .iter()
                .map(|&point| rest.value(self.positions[point]));
            let rest = rests.all_equal_value().ok()?.ok()?;
            Some(simplified(&offset(&term, rest)))
        });
        if let Some(plain) = plain.min_by_key(cost) {
            *value = plain;
        }
    }

    /// For each rule, the answers that most of the `voters` agree on, found a number at a time.
    fn proposals(
        &self,
        puzzle: &impl Puzzle,
        voters: &[usize],
        terms: &[Expr],
    ) -> Option<Vec<Answer>> {
        let mut ballots = Vec::new();
        for (voter, &point) in voters.iter().enumerate() {
            let answers = puzzle.answers(point)?.into_iter();
            ballots.extend(answers.map(|(rule, it)| (rule, voter, it)));
        }
        ballots.sort();
        let column = |term: &Expr| {
            let values = voters
                .iter()
                .map(|&point| term.value(self.positions[point]));
            values.collect::<Result<Vec<_>, _>>().ok()
        };
        let columns = terms
            .iter()
            .filter_map(|term| Some((term, cost(term), column(term)?)));
        let columns = Vec::from_iter(columns);
        let start = |ballots: &[(usize, _, _)]| {
            let (rule, values) = (ballots[0].0, Vec::new());
            (Answer { rule, values }, ballots.to_vec())
        };
        let mut open = Vec::from_iter(ballots.chunk_by(|a, b| a.0 == b.0).map(start));
        let mut proposals = Vec::new();
        while let Some((answer, ballots)) = open.pop() {
            let at = answer.values.len();
            if at == ballots[0].2.len() {
                proposals.push(answer);
                continue;
            }
            self.meter
                .spend(30 * (columns.len() * (ballots.len() + VOTERS)) as u64)
                .ok()?;
            let votes = ballots.iter().map(|(_, voter, it)| (*voter, it[at]));
            let votes = votes.dedup().collect_vec();
            let tallies = columns.iter().filter_map(|(term, cost, column)| {
                let gaps = votes
                    .iter()
                    .map(|&(voter, value)| value.wrapping_sub(column[voter]));
                let counted = gaps.sorted_unstable().dedup_with_count();
                let (count, gap) =
                    counted.max_by_key(|&(count, gap)| (count, Reverse(gap.unsigned_abs())))?;
                let merit =
                    1_000 * count / (cost + 40 + 4 * usize::from(gap != 0 && **term != FALSE));
                Some((Reverse(merit), *term, column, gap))
            });
            let ranked = tallies.sorted_by_key(|it| it.0);
            let distinct = ranked.unique_by(|(.., column, gap)| {
                Vec::from_iter(column.iter().map(|it| it.wrapping_add(*gap)))
            });
            for (_, term, column, gap) in distinct.take(if at < 2 { PROPOSALS } else { 1 }) {
                let (mut answer, mut ballots) = (answer.clone(), ballots.clone());
                answer.values.push(simplified(&offset(term, gap)));
                ballots.retain(|(_, voter, it)| it[at].wrapping_sub(column[*voter]) == gap);
                open.insert(0, (answer, ballots));
            }
        }
        Some(proposals)
    }
}
