//! Values of one heap that repeat, or that grow by the same step in every period.

use itertools::Itertools;
use laststone_base::{Error, Of, Result};
use laststone_check::{Automaton, Logic, VALUE};
use laststone_rules::expression::{Binary, Expr};

use num_bigint::BigUint;

/// The most values that are listed in words.
const LISTED: usize = 96;
/// The most heaps up to the end of a first period that are made a machine.
const STATES: usize = 1 << 15;

/// From heap `start` on, the value of n + `length` is that of n, plus `step`.
#[derive(Clone, PartialEq, Eq)]
pub struct Repeat {
    pub start: usize,
    pub length: usize,
    pub step: u32,
    /// Of the heaps to the end of the first period.
    pub values: Vec<u32>,
}

impl Repeat {
    /// The shortest that the last two thirds of `values` have, at least twice over. So it has a
    /// step only if they rise twice, as outcomes never do.
    pub fn apparent(values: &[u32]) -> Option<Self> {
        let tail = &values[values.len() / 3..];
        // The differences repeat. Their longest borders give that period, as in Knuth-Morris-Pratt.
        let gaps = Vec::from_iter(tail.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])));
        let mut borders = vec![0; gaps.len()];
        for end in 1..gaps.len() {
            let mut border = borders[end - 1];
            while border > 0 && gaps[border] != gaps[end] {
                border = borders[border - 1];
            }
            borders[end] = border + usize::from(gaps[border] == gaps[end]);
        }
        let length =
            Some(gaps.len() - borders.last()?).filter(|&length| length <= gaps.len() / 2)?;
        let step = tail[length].checked_sub(tail[0])?;
        let mut pairs = values.iter().zip(&values[length..]);
        let start = pairs
            .rposition(|(a, b)| b.wrapping_sub(*a) != step)
            .map_or(0, |heap| heap + 1);
        let values = values[..start + length].to_vec();
        Some(Self {
            start,
            length,
            step,
            values,
        })
    }

    pub fn grows(&self) -> bool {
        self.step > 0
    }

    /// `logic` must be that of a base.
    pub fn machine(&self, logic: Logic, goal: Of) -> Result<Automaton> {
        if self.values.len() > STATES {
            return Err(Error::NoProof("the period is too long for an automaton"));
        }
        let start = self.start;
        let plain = logic.periodic(goal, &self.values, start)?;
        if self.step == 0 {
            return Ok(plain);
        }
        let growth = format!("{} * (max(n - {start}, 0) / {})", self.step, self.length);
        let growth = Expr::parse(&growth, &["n"]).map_err(|_| Error::PERIOD_TOO_LONG)?;
        let first = Expr::binary(Binary::Subtract, Expr::Variable(VALUE), growth);
        logic.holds_of(&plain, &[&Expr::Variable(0), &first])
    }

    /// Such as "g(n+4) = g(n) + 4 from n = 1 on, and the first values are 0 1 2 4 3".
    pub fn in_words(&self, n: &str, goal: Of) -> String {
        let (length, values) = (self.length, &self.values);
        let unless_0 = |number: usize, text: String| if number > 0 { text } else { String::new() };
        let from = unless_0(self.start, format!(" from {n} = {} on", self.start));
        let growth = unless_0(self.step as usize, format!(" + {}", self.step));
        match goal {
            Of::Nimbers if values[..] == [0] && self.step == 1 => format!("g({n}) = {n}"),
            Of::Nimbers if (1..=LISTED).contains(&values.len()) => format!(
                "g({n}+{length}) = g({n}){growth}{from}, and the values begin {}",
                values.iter().join(" ")
            ),
            Of::Nimbers => format!("g({n}+{length}) = g({n}){growth}{from}"),
            _ => format!("the outcomes have period {length}{from}"),
        }
    }

    /// It must have no step.
    pub fn value(&self, heap: &BigUint) -> u32 {
        let start = BigUint::from(self.start);
        let place = match *heap < start {
            true => heap.clone(),
            false => (heap - &start) % self.length + start,
        };
        usize::try_from(place).map_or(0, |place| self.values[place])
    }
}
