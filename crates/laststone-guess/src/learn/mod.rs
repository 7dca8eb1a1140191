//! Learns a short formula from the values of some positions.
//!
//! The data suggest moduli and lines (`regularity`), and so the *terms* (`terms`). A *clause* is a
//! few tests of terms, joined by "and" (`clause`). A condition is some clauses that cover the losses,
//! or the wins (`cover`), or it lists them (`lists`). A nim-value, like a strategy, is a list of cases
//! (`cases`). Where all that is long, each value of a flag may have its own formula (`slices`).

mod cases;
mod clause;
mod cover;
mod idioms;
mod lists;
mod regularity;
mod slices;
mod terms;

use itertools::{Itertools, chain};
use laststone_base::memory::Reservation;
use laststone_base::{Meter, Of, Result};
use laststone_rules::expression::{Binary, Expr};
use num_integer::Roots;

pub(crate) use self::cases::{Answer, Puzzle};
pub(crate) use self::clause::Points;
pub(crate) use self::idioms::{Idiom, idioms};
pub use self::terms::terms;
use crate::table::{Example, Table, fits};

/// The most guesses that go to the checker, and the most that are made to fit one sample.
const TRIES: usize = 3;
const ROUNDS: usize = 8;
/// The most steps of a second try, with no tests of bits.
const PLAIN: u64 = 30_000_000;
/// The most examples that are kept of a table.
const EXAMPLES: usize = 20_000;
const BYTES_AN_EXAMPLE: u64 = 128;

#[derive(Clone)]
pub struct Sample {
    pub examples: Vec<Example>,
    /// Constants come only from the *near* positions, whose numbers are all at most this. So a
    /// formula cannot list the others, and must explain them.
    pub reach: i64,
}

pub enum Judgement {
    Right,
    WrongAt(Example),
    Unusable,
}

impl Sample {
    /// The smallest of some `examples`, which fill a box. A `whole` box has every position there is.
    pub fn new(examples: impl IntoIterator<Item = Example>, is_whole: bool) -> Self {
        let mut examples = Vec::from_iter(examples);
        examples.sort_by_cached_key(|(position, _)| size(position));
        examples.truncate(EXAMPLES);
        let reach = match examples.last() {
            Some((position, _)) if !is_whole => size(position).0 / 2,
            _ => i64::MAX,
        };
        Self { examples, reach }
    }

    /// The smallest positions of a `table` that are in `domain`.
    pub fn of_table(table: &Table, domain: Option<&Expr>, is_whole: bool) -> Self {
        let mut side = EXAMPLES.nth_root(table.width() as u32) + 1;
        loop {
            let mut count = 0;
            table.visit(side, domain, |_, _| count += 1);
            if count >= EXAMPLES || table.sides.iter().all(|&own| own <= side) {
                return Self::new(table.examples(side, domain), is_whole);
            }
            side += side.div_ceil(2);
        }
    }

    pub fn width(&self) -> usize {
        self.examples.first().map_or(0, |(first, _)| first.len())
    }
}

/// Sets aside the memory for a sample of a table of so many `positions`.
pub(crate) fn reserve(positions: usize, meter: &Meter) -> Result<Reservation> {
    let bytes = BYTES_AN_EXAMPLE * positions.min(EXAMPLES) as u64;
    meter.resources().reserve(bytes)
}

/// Positions are ordered by their largest number, and then by their sum.
pub(crate) fn size(position: &[i64]) -> (i64, i128) {
    let sum = position.iter().map(|&number| i128::from(number)).sum();
    (position.iter().copied().max().unwrap_or(0), sum)
}

/// A formula that `judge` finds right. Where it finds one wrong, the next fits that place too.
/// Each may take so many `steps` to learn, and use these `moduli` beside those that it finds.
pub fn find(
    mut sample: Sample,
    of: Of,
    moduli: &[i64],
    steps: u64,
    meter: &Meter,
    mut judge: impl FnMut(&Expr) -> Judgement,
) -> Option<Expr> {
    let reach = sample.reach;
    for _ in 0..TRIES {
        let formula = meter.within(steps, || sample.formula(of, moduli, meter))?;
        let example = match judge(&formula) {
            Judgement::Right => return Some(formula),
            Judgement::WrongAt(example) => example,
            Judgement::Unusable => break,
        };
        // Far beyond the sample it is an exception, which a formula may name.
        if size(&example.0).0 / 8 > reach {
            sample.reach = sample.reach.max(size(&example.0).0);
        }
        sample.examples.insert(0, example);
    }
    None
}

/// A formula that fits every example, made of these `terms` and of constants.
pub fn fit(sample: &Sample, of: Of, terms: &[Expr], meter: &Meter) -> Option<Expr> {
    let formula = fit_with(sample, of, terms, meter)?;
    // Among other tests, one of bits may be only a riddle for a remainder or two.
    let has_bits = |it: &Expr| {
        it.nodes()
            .any(|it| matches!(it, Expr::Binary(Binary::BitAnd, _)))
    };
    if has_bits(&formula) && !terms.contains(&formula) {
        let plain = Vec::from_iter(terms.iter().filter(|term| !has_bits(term)).cloned());
        return meter
            .within(PLAIN, || fit_with(sample, of, &plain, meter))
            .or(Some(formula));
    }
    Some(formula)
}

fn fit_with(sample: &Sample, of: Of, terms: &[Expr], meter: &Meter) -> Option<Expr> {
    let examples = &sample.examples;
    // Either outcome can be rare.
    let [losses, wins] = [true, false].map(|loses| {
        let places = examples.iter().positions(|it| (it.1 == 0) == loses);
        spread(&Vec::from_iter(places), 128)
    });
    let first = 0..examples.len().min((30_000 / (terms.len() + 1)).max(256));
    let learn = |chosen: &[usize]| {
        let positions = chosen.iter().map(|&at| &examples[at].0[..]).collect();
        let values = Vec::from_iter(chosen.iter().map(|&at| examples[at].1));
        let points = Points::new(positions, sample.reach, terms, meter)?;
        match of {
            Of::Nimbers => points.value(&values, terms),
            _ => points.condition(&Vec::from_iter(values.iter().map(|&value| value == 0))),
        }
    };
    let is_right = |formula: &Expr, at: usize| fits(of, formula, &examples[at].0, examples[at].1);
    let chosen = chain!(first, losses, wins).collect();
    refine(examples.len(), chosen, meter, learn, is_right)
}

/// Learns from the `chosen` of some examples, and adds those that it gets wrong, until none is.
pub(crate) fn refine<T>(
    count: usize,
    mut chosen: Vec<usize>,
    meter: &Meter,
    learn: impl Fn(&[usize]) -> Option<T>,
    is_right: impl Fn(&T, usize) -> bool,
) -> Option<T> {
    for _ in 0..ROUNDS {
        chosen = chosen.into_iter().sorted().dedup().collect();
        let learnt = learn(&chosen)?;
        meter.spend(200 * count as u64).ok()?;
        let wrong = Vec::from_iter((0..count).filter(|&at| !is_right(&learnt, at)));
        if wrong.is_empty() {
            return Some(learnt);
        }
        chosen.extend(chain!(wrong.iter().copied().take(32), spread(&wrong, 64)));
    }
    None
}

/// At most `count` of some items, drawn by chance, since even steps could fall in with a period.
pub(crate) fn spread<T: Clone>(items: &[T], count: usize) -> Vec<T> {
    // A draw of a `usize` would give the web page another sample, and so another formula.
    let mut random = fastrand::Rng::with_seed(1);
    let stretches = items.chunks(items.len().div_ceil(count).max(1));
    let draw = |stretch: &[T]| stretch[random.u64(..stretch.len() as u64) as usize].clone();
    stretches.map(draw).collect()
}
