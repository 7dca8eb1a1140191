//! Writes an expression with few brackets, so that the parser reads it back.

use itertools::Itertools;

use super::operators::{ATOM, BITS, CHOICE, COMPARISON, Operator, PREFIX, SUM, sign};
use super::{Binary, Expr, Unary};

/// A test that is written `n % 7 in {0,2..4}` or `(a,b) in {(0,0),(1,2)}`.
pub struct List<'a> {
    pub subjects: Vec<&'a Expr>,
    /// The least and the greatest value of each subject. Only a lone subject has two that differ.
    pub items: Vec<Vec<(i64, i64)>>,
}

impl Expr {
    /// In the notation, with these `names` for its variables.
    pub fn text(&self, names: &[impl AsRef<str>]) -> String {
        let names = Vec::from_iter(names.iter().map(AsRef::as_ref));
        self.spelt(&names).0
    }

    /// The same test as a list, if it compares the same subjects with numbers in each alternative.
    pub fn as_list(&self) -> Option<List<'_>> {
        use Binary::*;
        let one = |subject, low, high| {
            let (subjects, items) = (vec![subject], vec![vec![(low, high)]]);
            Some(List { subjects, items })
        };
        match self.as_binary()? {
            (Equal, subject, Self::Number(only)) => one(subject, *only, *only),
            (And, Self::Binary(AtMost, from), Self::Binary(AtMost, to)) => match (&**from, &**to) {
                ([Self::Number(low), a], [b, Self::Number(high)]) if a == b && low < high => {
                    one(a, *low, *high)
                }
                _ => None,
            },
            (And, a, b) => {
                let (a, b) = (a.as_list()?, b.as_list()?);
                let subjects = [a.subjects, b.subjects].concat();
                let items = [a.items, b.items].concat();
                let is_point =
                    items.len() == 2 && items.iter().flatten().all(|(low, high)| low == high);
                let items = vec![items.concat()];
                is_point.then_some(List { subjects, items })
            }
            (Or, a, b) => {
                let (mut a, b) = (a.as_list()?, b.as_list()?);
                a.items.extend(b.items);
                (a.subjects == b.subjects).then_some(a)
            }
            _ => None,
        }
    }

    /// The text, and how tightly it binds.
    fn spelt(&self, names: &[&str]) -> (String, u8) {
        let at = |expr: &Self, least: u8| match expr.spelt(names) {
            (text, level) if level < least => format!("({text})"),
            (text, _) => text,
        };
        let (tested, keyword) = match self {
            Self::Unary(Unary::Not, of) => (&**of, "not in"),
            _ => (self, "in"),
        };
        if let Some(List { subjects, items }) = tested.as_list() {
            let tuple = |parts: Vec<String>| match &parts[..] {
                [only] => only.clone(),
                _ if parts.concat().contains(' ') => format!("({})", parts.join(", ")),
                _ => format!("({})", parts.join(",")),
            };
            let subject = tuple(subjects.iter().map(|it| at(it, SUM)).collect());
            let run = |&(low, high): &(i64, i64)| [low, high].iter().dedup().join("..");
            let item = |item: &Vec<_>| tuple(item.iter().map(run).collect());
            match (&items[..], items[0][0]) {
                ([_], (low, high)) if low == high => {}
                ([_], (low, high)) if keyword == "in" => {
                    return (format!("{low} <= {subject} <= {high}"), COMPARISON);
                }
                _ => {
                    let items = items.iter().map(item).join(",");
                    return (format!("{subject} {keyword} {{{items}}}"), COMPARISON);
                }
            }
        }
        if let Self::In(of, series) = tested {
            return (format!("{} {keyword} {series}", at(of, SUM)), COMPARISON);
        }
        match self {
            Self::Number(i64::MIN) => (format!("{} - 1", i64::MIN + 1), SUM),
            Self::Number(number @ ..0) => (number.to_string(), PREFIX),
            Self::Number(number) => (number.to_string(), ATOM),
            Self::Variable(place) => (names[*place].into(), ATOM),
            Self::In(..) => unreachable!("it was written above"),
            Self::If(all) => {
                let [test, then] = [&all[0], &all[1]].map(|part| at(part, CHOICE + 1));
                (format!("{test} ? {then} : {}", at(&all[2], CHOICE)), CHOICE)
            }
            Self::Unary(operator, of) => match sign(Operator::One(*operator)) {
                (sign, PREFIX) => (format!("{sign}{}", at(of, ATOM)), PREFIX),
                (name, _) => (format!("{name}({})", at(of, CHOICE)), ATOM),
            },
            Self::Binary(operator, both) => {
                let (sign, level) = sign(Operator::Two(*operator));
                // Few readers know how bit operations bind, so those get more brackets than needed.
                let is_chain = matches!(both[0], Self::Binary(first, _) if first == *operator);
                let least = match level {
                    ..COMPARISON => [level; 2],
                    COMPARISON => [SUM; 2],
                    SUM..PREFIX => [level, level + 1],
                    BITS..SUM => [if is_chain { level } else { PREFIX }, PREFIX],
                    ATOM => [CHOICE; 2],
                    _ => [ATOM; 2],
                };
                let [a, b] = [0, 1].map(|side| at(&both[side], least[side]));
                let is_digit = |c: char| c.is_ascii_digit();
                let text = match sign {
                    "min" | "max" if is_chain => format!("{}, {b})", &a[..a.len() - 1]),
                    _ if level == ATOM => format!("{sign}({a}, {b})"),
                    "^" if a.ends_with(is_digit) || b.starts_with(is_digit) => {
                        format!("{a} xor {b}")
                    }
                    _ => format!("{a} {sign} {b}"),
                };
                (text, level)
            }
        }
    }
}
