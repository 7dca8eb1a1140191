//! Values of one heap that repeat, or that grow by the same step in every period.

use itertools::Itertools;
use laststone_base::units::either;
use laststone_base::{Error, Of};
use laststone_check::{Automaton, Logic, VALUE};
use laststone_rules::expression::{Binary, Expr};

use crate::Formula;

/// The most numbers that a formula lists.
const LISTED: usize = 24;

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
    pub fn machine(&self, logic: Logic, goal: Of) -> Result<Automaton, Error> {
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
        let Self {
            start,
            length,
            step,
            values,
        } = self;
        let from = if *start > 0 {
            format!(" from {n} = {start} on")
        } else {
            String::new()
        };
        let growth = if *step > 0 {
            format!(" + {step}")
        } else {
            String::new()
        };
        match goal {
            Of::Nimbers if values[..] == [0] && *step == 1 => format!("g({n}) = {n}"),
            Of::Nimbers if values.len() <= 4 * LISTED => format!(
                "g({n}+{length}) = g({n}){growth}{from}, and the values begin {}",
                values.iter().join(" ")
            ),
            Of::Nimbers => format!("g({n}+{length}) = g({n}){growth}{from}"),
            _ => format!("the outcomes have period {length}{from}"),
        }
    }

    pub fn formula(&self, n: &str, goal: Of) -> Option<Formula> {
        let (text, words) = match goal {
            Of::Nimbers => (self.value_formula(n)?, self.in_words(n, goal)),
            _ => self.loss_formula(n)?,
        };
        Formula::new(text, words, &[n])
    }

    fn loss_formula(&self, n: &str) -> Option<(String, String)> {
        let (start, length) = (self.start, self.length);
        let losses = self.values.iter().positions(|&value| value == 0);
        let (early, later): (Vec<_>, Vec<_>) = losses.partition(|&heap| heap < start);
        let residues = Vec::from_iter(later.iter().map(|heap| heap % length).sorted());
        if !(1..=LISTED).contains(&(early.len() + residues.len())) {
            return None;
        }
        let words = |numbers: &[usize]| either(numbers);
        let mut repeating = Vec::new();
        if start > 0 {
            repeating.push([(); 2].map(|()| format!("{n} >= {start}")));
        }
        if length > 1 {
            let text = member(&format!("{n} % {length}"), &residues);
            repeating.push([text, format!("{n} mod {length} is {}", words(&residues))]);
        }
        let mut cases = Vec::new();
        if !early.is_empty() {
            cases.push([member(n, &early), format!("{n} is {}", words(&early))]);
        }
        let join = |all: &[[String; 2]], at: usize, by| all.iter().map(|one| &one[at]).join(by);
        if !residues.is_empty() {
            cases.push([join(&repeating, 0, " && "), join(&repeating, 1, " and ")]);
        }
        let words = format!("losing exactly when {}", join(&cases, 1, ", or when "));
        Some((join(&cases, 0, " || "), words))
    }

    fn value_formula(&self, n: &str) -> Option<String> {
        let Self {
            start,
            length,
            step,
            values,
        } = self;
        if values.len() > LISTED {
            return None;
        }
        let later = |heap: usize| {
            let (value, step) = (i64::from(values[heap]), i64::from(*step));
            let (term, offset) = match (step, *length as i64) {
                (0, _) => return value.to_string(),
                (step, length) if step == length => (n.into(), value - heap as i64),
                (1, length) => (format!("{n} / {length}"), value - heap as i64 / length),
                (_, 1) => (format!("{step} * {n}"), value - step * heap as i64),
                (_, length) => (
                    format!("{n} / {length} * {step}"),
                    value - heap as i64 / length * step,
                ),
            };
            super::plus(&term, offset)
        };
        // The heaps, or the remainders, that have each value. The commonest value comes last.
        let grouped = |cases: Vec<(String, usize)>| {
            let groups = cases.into_iter().into_group_map().into_iter();
            groups
                .sorted_by_key(|(_, heaps)| (heaps.len(), heaps.iter().min().copied()))
                .collect_vec()
        };
        let early = grouped(
            (0..*start)
                .map(|heap| (values[heap].to_string(), heap))
                .collect(),
        );
        let mut rest = grouped(
            (*start..values.len())
                .map(|heap| (later(heap), heap % length))
                .collect(),
        );
        let (otherwise, _) = rest.pop()?;
        let residue = format!("{n} % {length}");
        let cases = early
            .iter()
            .map(|case| (n, case))
            .chain(rest.iter().map(|case| (&*residue, case)));
        let case = |(of, (value, members)): (&str, &(String, Vec<usize>))| {
            format!("{} ? {value} : ", member(of, members))
        };
        Some(cases.map(case).chain([otherwise]).collect())
    }
}

fn member(of: &str, numbers: &[usize]) -> String {
    match numbers {
        [only] => format!("{of} == {only}"),
        _ => format!("{of} in {{{}}}", numbers.iter().sorted().join(",")),
    }
}
