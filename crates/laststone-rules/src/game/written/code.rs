//! Hexadecimal and repeating codes, such as `0.3F` and `4.(3)`, written out as moves.

use std::fmt;

use itertools::Itertools;
use laststone_base::notation::Result;

use crate::expression::at_most;

const MAX_DIGITS: usize = 64;

/// What a take of `t` leaves, for each bit of its digit. No heap that is left is empty.
const LEAVING: [(&str, &str, &str); 4] = [
    ("0", "", "t == n"),
    ("n-t", "", "t < n"),
    ("x plus n-t-x", " for x in 1..(n-t)//2", ""),
    ("x plus y plus n-t-x-y", THREE_SORTED, ""),
];
const THREE_SORTED: &str = " for x in 1..(n-t)//3 for y in x..(n-t-x)//2";
const THREE: &str = " for x in 1..n-t-2 for y in 1..n-t-x-1";

/// Digit `t` says what taking `t` stones may leave: the sum of 1 for nothing, 2 for one heap, 4 for
/// two and 8 for three.
pub struct Code {
    pub digits: Vec<u8>,
    /// These follow, again and again.
    pub repeating: Vec<u8>,
}

impl Code {
    /// `None` if `text` has not the form of a code.
    pub fn parse(text: &str) -> Option<Result<Self>> {
        let (whole, places) = text.split_once('.')?;
        let (places, repeating) = match places.strip_suffix([')', ']']) {
            Some(open) => open
                .split_once(['(', '['])
                .filter(|parts| !parts.1.is_empty())?,
            None => (Some(places).filter(|places| !places.is_empty())?, ""),
        };
        let digit = |digit: char| Some(digit.to_digit(16)? as u8);
        let read = |text: &str| text.chars().map(digit).collect::<Option<Vec<_>>>();
        let whole = read(if whole.is_empty() { "0" } else { whole })
            .filter(|whole| matches!(whole[..], [0 | 4 | 8 | 12]))?;
        let (mut digits, mut repeating) = ([whole, read(places)?].concat(), read(repeating)?);
        if repeating.iter().all(|&digit| digit == 0) {
            repeating.clear();
            let last = digits.iter().rposition(|&digit| digit != 0).unwrap_or(0);
            digits.resize(last.max(1) + 1, 0);
        }
        let len = digits.len() + repeating.len();
        Some(at_most(len, MAX_DIGITS, "a code has", "digits").map(|()| Self { digits, repeating }))
    }

    /// The same with three heaps in any order, which is more to search but far less for an
    /// automaton.
    pub fn written_unsorted(&self) -> String {
        self.written().replace(THREE_SORTED, THREE)
    }

    /// The game in the notation.
    pub fn written(&self) -> String {
        let (start, period) = (self.digits.len(), self.repeating.len());
        let mut moves = Vec::new();
        for (bit, (left, unknowns, test)) in LEAVING.into_iter().enumerate() {
            let has_bit = |digit: &u8| digit >> bit & 1 == 1;
            let takes = |digits: &[u8]| digits.iter().positions(has_bit).join(",");
            let mut push = |range: String, more: &str| {
                let tests = [test, more].iter().filter(|it| !it.is_empty()).join(" && ");
                let word = if tests.is_empty() { "" } else { " if " };
                moves.push(format!("{left} for t in {range}{unknowns}{word}{tests}"));
            };
            let (early, later) = (takes(&self.digits), takes(&self.repeating));
            if !early.is_empty() {
                push(format!("{{{early}}}"), "");
            }
            if !later.is_empty() {
                let some = format!("(t-{start}) % {period} in {{{later}}}");
                let is_all = self.repeating.iter().all(has_bit);
                push(format!("{start}..n"), if is_all { "" } else { &some });
            }
        }
        // A game needs a move, and this one is never legal.
        moves.extend(moves.is_empty().then(|| "n".into()));
        format!("n -> {}", moves.join("; "))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |digits: &[u8]| digits.iter().map(|digit| format!("{digit:X}")).join("");
        let (whole, places) = self.digits.split_at(1);
        write!(f, "{}.{}", spell(whole), spell(places))?;
        match &self.repeating[..] {
            [] => Ok(()),
            repeating => write!(f, "({})", spell(repeating)),
        }
    }
}
