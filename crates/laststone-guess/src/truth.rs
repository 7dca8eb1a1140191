//! Values that are proved, and the formulas that the checker finds to be the same.

use itertools::{Itertools, chain};
use laststone_base::{Error, Meter, Of, Result};
use laststone_check::{
    Automaton, Case, Logic, Proof, Summand, System, VALUE, against_repeat, position,
};
use laststone_rules::expression::{Binary, Expr};
use num_bigint::BigUint;
use num_integer::{Roots, lcm};

use crate::algebra::{FALSE, TRUE, by, compare, cost, difference, joined, offset};
use crate::learn::{self, Judgement, Sample};
use crate::table::volume;
use crate::{Counterexample, Read, Repeat, Table, answers, region, strategy};

/// The positions of a first sample and of a second, and the most steps of learning from each.
const SAMPLES: [(usize, u64); 2] = [(1_500, 150_000_000), (20_000, 500_000_000)];
/// The same, where there is little hope of a formula.
const GLANCE: (usize, u64) = (1_500, 10_000_000);
/// The cost of a formula for a sum, below which no other is looked for.
const PLAIN_SUM: usize = 60;

/// What is right about every position of a region that no move leaves.
pub enum Truth {
    Proof(Proof),
    /// The values of one heap, by a period that the game's own solver has proved.
    Period(Repeat),
}

/// The values `of` a [`Truth`], at the positions that pass `test`.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub truth: &'a Truth,
    pub of: Of,
    pub test: &'a Expr,
    pub meter: &'a Meter,
}

impl Truth {
    pub fn whole<'a>(&'a self, of: Of, meter: &'a Meter) -> Part<'a> {
        Part {
            truth: self,
            of,
            test: &TRUE,
            meter,
        }
    }
}

impl<'a> Part<'a> {
    pub fn logic(self) -> Logic<'a> {
        match self.truth {
            Truth::Proof(proof) => proof.logic(self.meter),
            Truth::Period(_) => Logic::binary(self.meter),
        }
    }

    fn width(self) -> usize {
        match self.truth {
            Truth::Proof(proof) => proof.checker().moves().width(),
            Truth::Period(_) => 1,
        }
    }

    /// All the positions that the truth is about.
    pub fn region(self) -> Option<&'a Expr> {
        match self.truth {
            Truth::Proof(proof) => proof.checker().moves().region(),
            Truth::Period(_) => None,
        }
    }

    fn positions(self) -> Result<Automaton> {
        let tests = Vec::from_iter(chain!(self.region(), [self.test]).cloned());
        let logic = self.logic();
        logic.over((0..self.width()).collect(), &logic.all(&tests)?)
    }

    fn whole_machine(self) -> Result<Automaton> {
        match self.truth {
            Truth::Proof(proof) => proof.machine(self.of, self.meter),
            Truth::Period(repeat) => repeat.machine(self.logic(), self.of),
        }
    }

    pub fn machine(self) -> Result<Automaton> {
        self.logic().and(&self.whole_machine()?, &self.positions()?)
    }

    /// Where `formula` is wrong, and the largest number is least.
    pub fn against(self, formula: &Expr) -> Result<Option<Counterexample>> {
        let (logic, of, meter) = (self.logic(), self.of, self.meter);
        let mut wrong = match self.truth {
            Truth::Proof(proof) => proof.differences(of, formula, meter)?,
            Truth::Period(Repeat { values, start, .. }) => {
                let by_form = || against_repeat(of, [self.test, formula], (values, *start), meter);
                if let Ok(place) = meter.within(meter.left() / 8, by_form) {
                    let wrong = |(heap, value): (i64, u32)| {
                        Counterexample::new(of, value.into(), vec![(heap as u64).into()])
                    };
                    return Ok(place.map(wrong));
                }
                logic.differences(&logic.claim(of, formula)?, &self.whole_machine()?)?
            }
        };
        if !wrong.is_empty() {
            wrong = logic.and(&wrong, &self.positions()?)?;
        }
        if wrong.is_empty() {
            return Ok(None);
        }
        let largest = Expr::join(Binary::Max, position(self.width()));
        let first = logic.first(&wrong, largest.as_slice(), self.width())?;
        let at = first.completion(&[]).ok_or(Error::NumberTooLarge)?;
        Ok(Some(Counterexample::new(of, self.value(&at), at)))
    }

    fn value(self, position: &[BigUint]) -> BigUint {
        match self.truth {
            Truth::Proof(proof) => answers::value(proof, position),
            Truth::Period(repeat) => repeat.value(&position[0]).into(),
        }
    }

    /// A short formula, which the checker has found to be right.
    pub fn formula(self) -> Option<Expr> {
        let sum = self.nim_sum().filter(|sum| self.against(sum) == Ok(None));
        if *self.test == TRUE && sum.as_ref().is_some_and(|sum| cost(sum) < PLAIN_SUM) {
            return sum;
        }
        let judge = |formula: &Expr| match self.against(formula) {
            Ok(None) => Judgement::Right,
            wrong => wrong.ok().flatten().into(),
        };
        // A nim-sum is seldom bettered. And digits that are no base's prove a rule mostly where sums
        // and remainders cannot say it.
        let is_unlikely = (*self.test == TRUE && sum.is_some())
            || matches!(self.logic().system, System::Metallic(_));
        let samples = if is_unlikely { &[GLANCE][..] } else { &SAMPLES };
        let period = match self.truth {
            Truth::Period(repeat) => vec![repeat.length as i64],
            Truth::Proof(_) => Vec::new(),
        };
        let learnt = samples.iter().find_map(|&(count, steps)| {
            let sample = self.sample(count).ok()?;
            learn::find(sample, self.of, &period, steps, self.meter, judge)
        });
        chain!(learnt, sum).min_by_key(cost)
    }

    /// The proof, if it is of a sum of games, and the nim-value of each in its own numbers.
    fn summands(self) -> Option<(&'a Proof, Vec<Expr>)> {
        let Truth::Proof(proof) = self.truth else {
            return None;
        };
        let value = |summand: &Summand| {
            let truth = Truth::Proof(summand.proof.clone());
            truth.whole(Of::Nimbers, self.meter).formula()
        };
        let values = proof.summands().iter().map(value);
        Some((proof, values.collect::<Option<_>>()?))
    }

    /// A strategy that makes the nim-sum 0, if this is a sum of games.
    pub fn strategy_of_sum(self) -> Option<Vec<Case>> {
        let (proof, values) = self.summands().filter(|(_, values)| values.len() > 1)?;
        proof.strategy_of_sum(&values, self.meter, strategy::find)
    }

    fn nim_sum(self) -> Option<Expr> {
        let (proof, mut values) = self.summands()?;
        for (value, summand) in values.iter_mut().zip(proof.summands()) {
            let numbers = summand.places.iter().copied().map(Expr::Variable);
            *value = value.with(&numbers.collect_vec());
        }
        values.retain(|value| *value != FALSE);
        match (self.of, values.len()) {
            (Of::Nimbers, _) => joined(Binary::Xor, values),
            (_, ..2) => None,
            (_, 2) => {
                let plain = compare(&difference(&values[0], &values[1]), Binary::Equal, 0);
                chain!(joined(Binary::Equal, values), [plain]).min_by_key(cost)
            }
            _ => Some(by(&joined(Binary::Xor, values)?, Binary::Equal, 0)),
        }
    }

    /// The first positions, about `count` of them if the test leaves the box full.
    fn sample(self, count: usize) -> Result<Sample> {
        let passes = |(position, _): &(Vec<i64>, u32)| self.test.holds(position) == Ok(true);
        let proof = match self.truth {
            Truth::Proof(proof) => proof,
            Truth::Period(repeat) => {
                let mut sample = sample_of(repeat, count);
                sample.examples.retain(passes);
                return Ok(sample);
            }
        };
        let bounds = self.bounds(count)?;
        let open = bounds.iter().filter(|side| side.is_none()).count() as u32;
        let side = (count / volume(bounds.iter().flatten()))
            .nth_root(open.max(1))
            .max(8);
        let sides = Vec::from_iter(bounds.iter().map(|it| it.unwrap_or(side)));
        let table = Table::of_proof(proof, self.of, &sides, self.meter)?;
        let _memory = learn::reserve(table.values.len(), self.meter)?;
        let mut sample = Sample::of_table(&table, Some(self.test), open == 0);
        let flags = bounds.iter().flatten();
        sample.reach = flags.fold(sample.reach, |it, &side| it.max(side as i64));
        Ok(sample)
    }

    /// How many values each number has, if those are at most `most`.
    fn bounds(self, most: usize) -> Result<Vec<Option<usize>>> {
        let side = |bound: Option<i64>| Some(bound.filter(|&it| it < most as i64)? as usize + 1);
        let bounds = region::bounds(self.logic(), &self.positions()?)?;
        Ok(bounds.into_iter().map(side).collect())
    }

    /// The only number that has no bound, and how the values repeat in it. They are listed if the
    /// other numbers are pinned.
    pub fn repeat(self) -> Option<(usize, Repeat)> {
        if let Truth::Period(repeat) = self.truth {
            return Some((0, repeat.clone()));
        }
        SAMPLES
            .iter()
            .find_map(|&(count, _)| self.repeat_within(count))
    }

    fn repeat_within(self, count: usize) -> Option<(usize, Repeat)> {
        let logic = self.logic();
        let bounds = self.bounds(count).ok()?;
        let open = bounds.iter().positions(Option::is_none);
        let (place, sample) = (open.exactly_one().ok()?, self.sample(count).ok()?);
        let rows = sample.examples.into_iter().map(|(mut position, value)| {
            let heap = position.remove(place);
            (position, (heap, value))
        });
        let repeats = rows.into_group_map().into_values().map(|row| {
            let is_whole = (0..).zip(&row).all(|(at, (heap, _))| at == *heap);
            Repeat::apparent(&Vec::from_iter(row.iter().map(|it| it.1))).filter(|_| is_whole)
        });
        let repeat = repeats.reduce(|a, b| {
            let (a, b) = a.zip(b).filter(|(a, b)| !a.grows() && !b.grows())?;
            let (start, length) = (a.start.max(b.start), lcm(a.length, b.length));
            (length < count).then(|| Repeat {
                start,
                length,
                step: 0,
                values: Vec::new(),
            })
        })??;

        let (machine, mut later) = (self.machine().ok()?, position(self.width()));
        let from = by(&later[place], Binary::AtLeast, repeat.start as i64);
        later[place] = offset(&later[place], repeat.length as i64);
        let value = offset(&Expr::Variable(VALUE), repeat.step.into());
        later.extend((self.of == Of::Nimbers).then_some(value));
        let changes = || {
            let later = logic.holds_of(&machine, &Vec::from_iter(&later))?;
            logic.and(&logic.differences(&machine, &later)?, &logic.truth(&from)?)
        };
        changes().ok()?.is_empty().then_some((place, repeat))
    }

    pub fn is_sum(self) -> bool {
        matches!(self.truth, Truth::Proof(proof) if proof.summands().len() > 1)
    }

    /// Whether the test leaves out no position of the region.
    pub fn is_whole(self) -> bool {
        let whole = self.truth.whole(self.of, self.meter);
        let is_all = |own| Ok(own) == whole.positions();
        *self.test == TRUE || self.positions().is_ok_and(is_all)
    }
}

/// Up to `count` heaps from 0, and those around some first changes of value.
fn sample_of(repeat: &Repeat, count: usize) -> Sample {
    let (reach, values) = (repeat.values.len(), &repeat.values);
    let changes = (1..reach).filter(|&heap| values[heap] != values[heap - 1]);
    let edges = chain!(changes.take(100), [repeat.start]).flat_map(|it| [it, it + repeat.length]);
    let edges = edges.flat_map(|heap| [heap.saturating_sub(1), heap]);
    let heaps = chain!(0..(3 * reach).clamp(24, count), edges)
        .sorted()
        .dedup();
    let example = |heap: usize| (vec![heap as i64], repeat.value(&heap.into()));
    Sample {
        examples: heaps.map(example).collect(),
        reach: reach as i64,
    }
}
