//! Where play can go: the order in which it passes the positions, and the bounds of each number.

use std::sync::Arc;

use itertools::{Itertools, izip};
use laststone_rules::expression::interval::Interval;
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Move, Ruleset, Written};

use crate::linear::{Facts, Linear};

/// An interval for each number of a position.
pub type Intervals = Vec<Interval>;

/// A number that may rise to this is taken to have no bound.
pub const ENDLESS: i64 = 1 << 61;

/// The sum of the numbers at some `places`. Moves should lower it, unless it `rises`.
#[derive(Clone)]
pub struct Measure {
    pub places: Vec<usize>,
    pub rises: bool,
}

/// What the moves of a game show, whatever the position.
pub struct Course {
    pub game: Arc<Written>,
    /// For each move, all that makes it legal.
    pub tests: Vec<Vec<Expr>>,
    /// In the dictionary order of these, as far as it is known, a move leaves earlier positions.
    pub order: Vec<Measure>,
    /// Whether that is proved of every move, so that play never goes round in a circle.
    pub is_ordered: bool,
    pub never_rises: Vec<bool>,
    pub never_falls: Vec<bool>,
    total_never_rises: bool,
}

/// What is known where a move is legal, the numbers before it, and those of a position it leaves.
struct Change<'a>(&'a Facts<'a>, &'a [Expr], &'a [Expr]);

impl Measure {
    pub fn of(place: usize, rises: bool) -> Self {
        let places = vec![place];
        Self { places, rises }
    }

    fn total(places: Vec<usize>) -> Self {
        let rises = false;
        Self { places, rises }
    }
}

impl Change<'_> {
    /// Whether it takes `measure` at least so many `steps` in the right direction.
    fn advances(&self, measure: &Measure, steps: i128) -> bool {
        let sign = if measure.rises { -1 } else { 1 };
        let Self(facts, before, after) = self;
        let change = measure.places.iter().fold(Linear::default(), |sum, &at| {
            sum.plus(sign, &after[at]).plus(-sign, &before[at])
        });
        facts.is_negative(&change.shifted(steps - 1))
    }
}

impl Course {
    pub fn new(game: Arc<Written>) -> Self {
        let width = game.names.len();
        let tests = Vec::from_iter(game.moves.iter().map(|rule| tests(&game, rule)));
        let any = vec![Interval::NATURAL; width];
        let before = &Vec::from_iter((0..width).map(Expr::Variable));
        let facts =
            |(rule, tests): (&Move, _)| Some(Facts::new(tests, rule.intervals(tests, &any)?));
        let facts = Vec::from_iter(izip!(&game.moves, tests.iter().map(Vec::as_slice)).map(facts));
        let mut changes = Vec::new();
        for (rule, facts) in izip!(&game.moves, &facts) {
            let pairs = facts.iter().cartesian_product(&rule.parts);
            changes.extend(pairs.map(|(facts, part)| Change(facts, before, &part.numbers)));
        }
        let keeps = |changes: &[Change], measure: &Measure| {
            changes.iter().all(|change| change.advances(measure, 0))
        };
        let [never_rises, never_falls] = [false, true].map(|rises| {
            Vec::from_iter((0..width).map(|place| keeps(&changes, &Measure::of(place, rises))))
        });
        let total_never_rises = keeps(&changes, &Measure::total((0..width).collect()));

        // Each next measure need only suit the moves that may leave those before it as they are.
        let is_fixed = |place: &usize| never_rises[*place] && never_falls[*place];
        let mut places = Vec::from_iter((0..width).sorted_by_key(|place| !is_fixed(place)));
        let (mut order, mut has_total) = (Vec::new(), false);
        while !places.is_empty() {
            let single = places.iter().cartesian_product([false, true]);
            let found = single
                .map(|(&place, rises)| Measure::of(place, rises))
                .chain((!has_total && places.len() > 1).then(|| Measure::total(places.clone())))
                .find(|measure| keeps(&changes, measure));
            let Some(measure) = found else { break };
            changes.retain(|change| !change.advances(&measure, 1));
            has_total |= measure.places.len() > 1;
            places.retain(|&place| measure.places != [place]);
            order.push(measure);
        }
        // A move that leaves all the numbers as they are is no move.
        let is_ordered = changes.is_empty() || places.is_empty() && !game.splits();
        order.extend(places.iter().map(|&place| Measure::of(place, false)));
        Self {
            game,
            tests,
            order,
            is_ordered,
            never_rises,
            never_falls,
            total_never_rises,
        }
    }

    /// Whether play from the positions `asked` may grow without end, for all that the moves show.
    pub fn may_grow(&self, asked: &[Interval]) -> bool {
        let falls = self.is_ordered && self.order.iter().all(|measure| !measure.rises);
        !falls && self.reach(asked).iter().any(|own| own.high >= ENDLESS)
    }

    /// Bounds on each position that one move can leave from those of `bounds`.
    pub fn results<'a>(&'a self, bounds: &[Interval]) -> impl Iterator<Item = Intervals> {
        let legal =
            |(rule, tests): (&'a Move, &Vec<_>)| Some((rule, rule.intervals(tests, bounds)?));
        let moves = self.game.moves.iter().zip(&self.tests).filter_map(legal);
        moves.flat_map(|(rule, variables)| {
            let interval = move |number| Interval::of(number, &variables).0;
            let parts = rule.parts.iter();
            parts.map(move |part| part.numbers.iter().map(&interval).collect())
        })
    }

    /// The most that the numbers can add up to, in play from the positions `asked`.
    pub fn most_total(&self, asked: &[Interval]) -> i64 {
        match self.total_never_rises {
            true => total(asked),
            false => i64::MAX,
        }
    }

    /// Bounds on all that play can reach from the positions `asked`.
    pub fn reach(&self, asked: &[Interval]) -> Intervals {
        let (total, mut limits) = (self.most_total(asked), asked.to_vec());
        for (place, limit) in limits.iter_mut().enumerate() {
            if !self.never_falls[place] {
                limit.low = 0;
            }
            if !self.never_rises[place] {
                limit.high = total;
            }
        }
        let next = |bounds: &Intervals| {
            let mut next = asked.to_vec();
            for left in self.results(bounds) {
                for (own, left, &limit) in izip!(&mut next, left, &limits) {
                    *own = own.hull(left.within(limit));
                }
            }
            next
        };
        // An end that still moves after a few moves goes to its limit, and then comes back.
        let (mut bounds, mut moves) = (next(&asked.to_vec()), 1);
        loop {
            let (before, after) = (bounds.clone(), next(&bounds));
            for (own, after, limit) in izip!(&mut bounds, &after, &limits) {
                if after.low < own.low {
                    own.low = limit.low;
                }
                if after.high > own.high {
                    own.high = if moves < 4 { after.high } else { limit.high };
                }
            }
            if bounds == before {
                return next(&after);
            }
            moves += 1;
        }
    }
}

/// The intervals from `low` to `high`, unless a number is too large for a written game.
pub fn intervals(low: &[u64], high: &[u64]) -> Option<Intervals> {
    let interval =
        |(&low, &high): (&u64, &u64)| Some(Interval::new(low as i64, i64::try_from(high).ok()?));
    low.iter().zip(high).map(interval).collect()
}

/// The most that the numbers add up to.
pub fn total(bounds: &[Interval]) -> i64 {
    bounds.iter().map(|it| it.high).fold(0, i64::saturating_add)
}

/// The game's region, the bounds of the unknowns, and the conditions that do not follow from those.
fn tests(game: &Written, rule: &Move) -> Vec<Expr> {
    let at_most = |a: &Expr, b: &Expr| Expr::binary(Binary::AtMost, a, b);
    let unknowns = (rule.width()..).map(Expr::Variable).zip(&rule.unknowns);
    let bounds = unknowns.flat_map(|(x, own)| [at_most(&own.low, &x), at_most(&x, &own.high)]);
    let region = game.region.iter().cloned().flat_map(Expr::conjuncts);
    let (stated, implied) = rule.conditions.split_at(rule.stated().len());
    let mut tests = Vec::from_iter(region.chain(bounds).chain(stated.iter().cloned()));
    if let Some(variables) = rule.intervals(&tests, &vec![Interval::NATURAL; rule.width()]) {
        let facts = Facts::new(&tests, variables);
        let left = Vec::from_iter(implied.iter().filter_map(|test| facts.rest_of(test)));
        tests.extend(left);
    }
    tests
}
