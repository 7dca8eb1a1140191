//! Linear forms, and the automata that compare them with numbers.

use std::collections::BTreeMap;

use laststone_base::{Error, Result};
use laststone_rules::expression::{Binary, Expr};

use crate::automaton::per_letter;
use crate::{Automaton, Logic, Track};

/// An automaton has about as many states as its largest factor. With these limits, nothing in this
/// file overflows 128 bits.
const LARGEST_FACTOR: i128 = 1 << 20;
const LARGEST_CONSTANT: i128 = 1 << 68;

const TOO_LARGE: Error = Error::NoProof("a factor or a divisor is too large for an automaton");

/// A constant, plus a multiple of each of some natural numbers.
#[derive(Clone, Default)]
pub struct Linear {
    factors: BTreeMap<Track, i128>,
    constant: i128,
}

impl Linear {
    pub fn number(number: i64) -> Self {
        Self {
            constant: number.into(),
            ..Self::default()
        }
    }

    pub fn track(track: Track) -> Self {
        Self {
            factors: [(track, 1)].into(),
            ..Self::default()
        }
    }

    /// `expr`, if it only adds, subtracts, and multiplies by numbers.
    pub fn of(expr: &Expr) -> Option<Self> {
        let (operator, [a, b]) = match expr {
            Expr::Number(number) => return Some(Self::number(*number)),
            Expr::Variable(track) => return Some(Self::track(*track)),
            Expr::Binary(operator @ (Binary::Add | Binary::Subtract | Binary::Multiply), both) => {
                (operator, [Self::of(&both[0])?, Self::of(&both[1])?])
            }
            _ => return None,
        };
        let form = match (operator, a.as_number()) {
            (Binary::Add, _) => a.plus(1, &b),
            (Binary::Subtract, _) => a.plus(-1, &b),
            (_, Some(factor)) => b.times(factor),
            _ => a.times(b.as_number()?),
        };
        form.ok()
    }

    pub fn as_number(&self) -> Option<i128> {
        self.factors.is_empty().then_some(self.constant)
    }

    pub fn constant(&self) -> i128 {
        self.constant
    }

    pub fn factor(&self, track: Track) -> i128 {
        self.factors.get(&track).copied().unwrap_or(0)
    }

    pub fn tracks(&self) -> impl Iterator<Item = Track> {
        self.factors.keys().copied()
    }

    /// This, plus `times` the `other`.
    pub fn plus(&self, times: i128, other: &Self) -> Result<Self> {
        let add = |own: i128, other: i128, most: i128| {
            let sum = other.checked_mul(times).and_then(|x| x.checked_add(own));
            let sum = sum.filter(|sum| (-most..=most).contains(sum));
            sum.ok_or(TOO_LARGE)
        };
        let mut factors = self.factors.clone();
        for (&track, &factor) in &other.factors {
            let own = factors.entry(track).or_default();
            *own = add(*own, factor, LARGEST_FACTOR)?;
        }
        factors.retain(|_, factor| *factor != 0);
        let constant = add(self.constant, other.constant, LARGEST_CONSTANT)?;
        Ok(Self { factors, constant })
    }

    pub fn times(&self, factor: i128) -> Result<Self> {
        Self::default().plus(factor, self)
    }

    /// -1 minus this, which has every bit the other way.
    pub fn complement(&self) -> Result<Self> {
        Self::number(-1).plus(-1, self)
    }
}

impl Logic<'_> {
    /// Where `form` is from 0 to `most`. A state is the sum of the multiples so far.
    pub fn within(self, form: &Linear, most: i128) -> Result<Automaton> {
        let (system, factors) = (self.system, || form.factors.values().copied());
        self.letters(form.factors.len())?;
        let (low, high) = (-form.constant, most - form.constant);
        let sums = per_letter(system, factors(), |factor, digit| factor * digit as i128);
        let negative: i128 = factors().filter(|&factor| factor < 0).sum();
        let positive: i128 = factors().filter(|&factor| factor > 0).sum();

        // The digits that follow spell less than 1 in the last place that was read. So the sum ends
        // between these two, each with as many zeros appended. A pair of one sign only moves away
        // from 0. To keep a state in doubt is never wrong.
        let is_hopeless = |sum: [i128; 2]| {
            let (mut least, mut greatest) = (sum.map(|x| x + negative), sum.map(|x| x + positive));
            loop {
                let is_above = least[0] > high && least.iter().all(|&x| x >= 0);
                let is_below = greatest[0] < low && greatest.iter().all(|&x| x <= 0);
                let is_huge = least[0].abs().max(greatest[0].abs()) > 1 << 110;
                if is_above || is_below || is_huge || (least[0] <= high && greatest[0] >= low) {
                    return is_above || is_below;
                }
                self.meter.charge(10);
                (least, greatest) = (system.append(least, 0), system.append(greatest, 0));
            }
        };
        let follow = |&sum: &[i128; 2], letter: usize| {
            Some(system.append(sum, sums[letter])).filter(|&sum| !is_hopeless(sum))
        };
        let tracks = form.factors.keys().copied().collect();
        self.build(tracks, [0; 2], follow, |sum| (low..=high).contains(&sum[0]))
    }

    pub fn is_zero(self, form: &Linear) -> Result<Automaton> {
        self.within(form, 0)
    }

    /// Where `form` is some natural number. Put so, a large constant costs only its length.
    pub fn is_natural(self, form: &Linear) -> Result<Automaton> {
        let slack = self.new_track();
        let equation = self.is_zero(&form.plus(-1, &Linear::track(slack))?)?;
        self.exists(&[slack], &equation)
    }
}
