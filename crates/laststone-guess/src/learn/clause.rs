//! Finds a few tests that together hold at many wanted points, and at no banned one.

use itertools::Itertools;
use laststone_base::Meter;
use laststone_rules::expression::Expr;

use super::size;
use crate::algebra::{all, cost, is_test, member, not};

/// How many unfinished clauses are kept, and the most tests in one.
const BEAM: usize = 8;
const DEPTH: usize = 4;
/// What a test costs beside its term and its numbers, and the least that one costs in all.
const TEST: usize = 9;
const CHEAPEST: usize = TEST + 2;
/// Added to each cost where it is set against what is gained, so that one long clause beats two.
const OVERHEAD: usize = 25;

/// Some positions, and the value of each term at each. A *point* is a place in that list.
pub struct Points<'a> {
    pub positions: Vec<&'a [i64]>,
    pub is_near: Vec<bool>,
    pub meter: &'a Meter,
    pub(super) columns: Vec<Column<'a>>,
}

pub(super) struct Column<'a> {
    pub term: &'a Expr,
    pub cost: usize,
    /// The values that it takes, ascending. For each, its characters, if a near point has it.
    pub levels: Vec<(i64, Option<usize>)>,
    /// The level of each point.
    pub ranks: Vec<u32>,
}

/// A condition, and how hard it is to read.
#[derive(Clone)]
pub struct Test {
    pub expr: Expr,
    pub cost: usize,
}

/// That a term is, or is not, in some runs of its levels.
#[derive(Clone)]
struct Literal {
    column: usize,
    runs: Vec<(usize, usize)>,
    is_in: bool,
    cost: usize,
}

#[derive(Clone)]
struct Clause {
    literals: Vec<Literal>,
    cost: usize,
    /// The wanted and the banned points at which it holds.
    points: [Vec<usize>; 2],
}

impl<'a> Points<'a> {
    /// Of the terms that order the points in the same way, only the cheapest is kept.
    pub fn new(
        positions: Vec<&'a [i64]>,
        reach: i64,
        terms: &'a [Expr],
        meter: &'a Meter,
    ) -> Option<Self> {
        meter
            .spend(50 * (positions.len() * terms.len()) as u64)
            .ok()?;
        let is_near = Vec::from_iter(positions.iter().map(|it| size(it).0 <= reach));
        let column = |term: &'a Expr| {
            let values = positions.iter().map(|it| term.value(it));
            let values: Vec<i64> = values.try_collect().ok()?;
            let distinct = Vec::from_iter(values.iter().copied().sorted_unstable().dedup());
            let rank = |value: &i64| distinct.partition_point(|level| level < value) as u32;
            let ranks = Vec::from_iter(values.iter().map(rank));
            let mut levels = Vec::from_iter(distinct.iter().map(|&level| (level, None)));
            for (&rank, _) in ranks.iter().zip(&is_near).filter(|(_, is_near)| **is_near) {
                let (level, characters) = &mut levels[rank as usize];
                let digits = level.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1;
                *characters = Some(digits + usize::from(*level < 0));
            }
            let cost = cost(term).saturating_sub(if is_test(term) { 7 } else { 0 });
            (levels.len() > 1).then_some(Column {
                term,
                cost,
                levels,
                ranks,
            })
        };
        let mut columns = Vec::from_iter(terms.iter().filter_map(column));
        columns.sort_by(|a, b| (&a.ranks, a.cost).cmp(&(&b.ranks, b.cost)));
        columns.dedup_by(|a, b| a.ranks == b.ranks);
        columns.sort_by_key(|it| (it.cost, terms.iter().position(|term| term == it.term)));
        Some(Self {
            positions,
            is_near,
            meter,
            columns,
        })
    }

    /// The clause that covers most `wanted` points for its cost, which is below `most`. It may be
    /// required to cover `all_of_them`.
    pub(super) fn clause(
        &self,
        [wanted, banned]: [&[usize]; 2],
        all_of_them: bool,
        most: usize,
    ) -> Option<Test> {
        let merit = |covered: usize, cost: usize| covered as f32 / (cost + OVERHEAD) as f32;
        // The bits of a float are nearly its logarithm, and are the same on every machine.
        let purity = |[good, bad]: [usize; 2]| (good as f32 / (good + bad) as f32).to_bits() as f32;
        let at_first = purity([wanted.len(), banned.len()]);
        let points = [wanted.to_vec(), banned.to_vec()];
        let mut beam = vec![Clause {
            literals: Vec::new(),
            cost: 0,
            points,
        }];
        let (mut best, mut record, mut counts) = (None, 0.0, Vec::new());
        for _ in 0..DEPTH {
            let mut longer = Vec::new();
            for clause in &beam {
                let totals = clause.points.each_ref().map(Vec::len);
                let is_hopeful = |covered, cost| cost < most && merit(covered, cost) > record;
                if !is_hopeful(totals[0], clause.cost + CHEAPEST) {
                    continue;
                }
                for (at, column) in self.columns.iter().enumerate() {
                    let least = clause.cost + TEST + column.cost;
                    if least >= most || merit(totals[0], least) <= record {
                        break;
                    }
                    let steps = 2 * (totals[0] + totals[1]) + 30 * column.levels.len();
                    self.meter.spend(steps as u64).ok()?;
                    counts.clear();
                    counts.resize(column.levels.len(), [0; 2]);
                    for (side, points) in clause.points.iter().enumerate() {
                        points
                            .iter()
                            .for_each(|&it| counts[column.ranks[it] as usize][side] += 1);
                    }
                    // A test that keeps fewer wanted points than this cannot beat the record.
                    let fewest = match all_of_them {
                        true => totals[0],
                        false => 1.max((record * (least + OVERHEAD) as f32) as usize),
                    };
                    let (mut own, mut own_gain) = (None, 0.0);
                    column.tests(&counts, totals, fewest, |runs, is_in, characters, kept| {
                        let cost = least + characters;
                        if cost >= most {
                            return;
                        }
                        let merit = merit(kept[0], cost);
                        let gain = merit * (purity(kept) - at_first);
                        let literal = || Literal {
                            column: at,
                            runs: runs.to_vec(),
                            is_in,
                            cost: cost - clause.cost,
                        };
                        if kept[1] == 0 && merit > record {
                            (best, record) = (Some(self.narrowed(clause, literal())), merit);
                        } else if kept[1] > 0 && merit > record && gain > own_gain {
                            (own, own_gain) = (Some((kept, literal())), gain);
                        }
                    });
                    longer.extend(own.map(|(kept, literal)| (own_gain, kept, clause, literal)));
                }
            }
            longer.sort_by(|a, b| b.0.total_cmp(&a.0));
            let distinct = longer.into_iter().unique_by(|it| it.1).take(BEAM);
            beam = distinct
                .map(|(.., clause, literal)| self.narrowed(clause, literal))
                .collect();
        }
        let Clause {
            mut literals, cost, ..
        } = best?;
        literals.sort_by_key(|literal| literal.column);
        let expr = all(literals
            .iter()
            .map(|literal| self.columns[literal.column].test(literal)));
        Some(Test { expr, cost })
    }

    fn narrowed(&self, clause: &Clause, literal: Literal) -> Clause {
        let column = &self.columns[literal.column];
        let mut holds = vec![!literal.is_in; column.levels.len()];
        for &(first, last) in &literal.runs {
            holds[first..=last.min(column.levels.len() - 1)].fill(literal.is_in);
        }
        let kept = |points: &Vec<usize>| self.such(points, |it| holds[column.ranks[it] as usize]);
        Clause {
            points: clause.points.each_ref().map(kept),
            cost: clause.cost + literal.cost,
            literals: clause.literals.iter().cloned().chain([literal]).collect(),
        }
    }
}

impl Column<'_> {
    pub fn value(&self, point: usize) -> i64 {
        self.levels[self.ranks[point] as usize].0
    }

    /// Gives `each` test of this term: some runs of levels, whether it must be in them, the
    /// characters of its numbers, and how many of the `counts` it keeps. Those are at least the `fewest`
    /// wanted points, and not all the banned.
    fn tests(
        &self,
        counts: &[[usize; 2]],
        totals: [usize; 2],
        fewest: usize,
        mut each: impl FnMut(&[(usize, usize)], bool, usize, [usize; 2]),
    ) {
        let is_useful = |kept: [usize; 2]| kept[0] >= fewest && kept[1] < totals[1];
        let mut both = |runs: &[(usize, usize)], characters, inside: [usize; 2]| {
            let outside = [totals[0] - inside[0], totals[1] - inside[1]];
            if is_useful(inside) {
                each(runs, true, characters, inside);
            }
            if is_useful(outside) {
                each(runs, false, characters + 1, outside);
            }
        };
        let mut seen = Vec::from_iter(0..counts.len());
        seen.retain(|&rank| counts[rank] != [0; 2]);
        let mut below = [0; 2];
        for &rank in &seen {
            if let Some(characters) = self.levels[rank].1 {
                both(&[(rank, rank)], characters, counts[rank]);
                let above = [0, 1].map(|it| totals[it] - below[it]);
                both(&[(rank, usize::MAX)], characters + 1, above);
            }
            below = [0, 1].map(|side| below[side] + counts[rank][side]);
            if let (Some(characters), 1..) = (self.levels[rank].1, rank) {
                both(&[(0, rank)], characters + 1, below);
            }
        }
        // The levels with no banned point, those with no wanted one, and those with some wanted one.
        let kinds: [fn([usize; 2]) -> bool; 3] = [|it| it[1] == 0, |it| it[0] == 0, |it| it[0] > 0];
        let mut runs = Vec::<(usize, usize)>::with_capacity(seen.len());
        for is_member in kinds.into_iter().filter(|_| counts.len() > 3) {
            let (mut inside, mut goes_on) = ([0; 2], false);
            runs.clear();
            for &rank in &seen {
                let is_in = is_member(counts[rank]) && self.levels[rank].1.is_some();
                match runs.last_mut() {
                    Some((_, last)) if is_in && goes_on => *last = rank,
                    _ => runs.extend(is_in.then_some((rank, rank))),
                }
                inside = [0, 1].map(|it| inside[it] + usize::from(is_in) * counts[rank][it]);
                goes_on = is_in;
            }
            let ends = runs.iter().flat_map(|&(first, last)| [first, last]).dedup();
            let characters = ends
                .map(|end| 1 + self.levels[end].1.unwrap_or(0))
                .sum::<usize>();
            let signs = if runs.len() == 1 { 6 } else { 2 };
            both(&runs, characters + signs, inside);
        }
    }

    fn test(&self, literal: &Literal) -> Expr {
        let level = |rank: usize| self.levels.get(rank).map_or(i64::MAX, |level| level.0);
        let mut runs = Vec::from_iter(literal.runs.iter().map(|run| (level(run.0), level(run.1))));
        if let [(0, 1..)] = literal.runs[..] {
            runs[0].0 = i64::MIN;
        }
        let test = match is_test(self.term) {
            true if runs[0].0 == 1 => self.term.clone(),
            true => not(self.term),
            false => member(self.term, &runs),
        };
        if literal.is_in { test } else { not(&test) }
    }
}
