//! Formulas and moves in words.

use itertools::Itertools;
use laststone_base::Of;
use laststone_base::units::{all_of, either};
use laststone_check::{Case, position};
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::Expr;

use crate::algebra::{Form, TRUE, cost, difference, not, operands, parity_of, simplified};
use crate::learn::{Idiom, idioms};

/// Puts in words what is said of the numbers that have these names.
pub struct Phrases<'a> {
    pub names: &'a [String],
    idioms: Vec<Idiom>,
}

impl<'a> Phrases<'a> {
    pub fn new(names: &'a [String]) -> Self {
        let idioms = idioms(&position(names.len()), true);
        Self { names, idioms }
    }

    /// Such as "losing exactly when a and b are both odd", or "g(n) = n mod 4".
    pub fn rule(&self, formula: &Expr, of: Of) -> String {
        match (of, formula.constant()) {
            (Of::Nimbers, _) => format!("g({}) = {}", self.names.join(", "), self.value(formula)),
            (_, Some(0)) => "never losing".into(),
            (_, Some(_)) => "always losing".into(),
            _ => format!("losing exactly when {}", self.condition(formula)),
        }
    }

    pub fn value(&self, value: &Expr) -> String {
        match value {
            Expr::If(all) => {
                let [then, otherwise] = [&all[1], &all[2]].map(|it| self.value(it));
                format!("{then} if {}; else {otherwise}", self.condition(&all[0]))
            }
            _ => (value.text(self.names).replace(" % ", " mod ")).replace(" ^ ", " xor "),
        }
    }

    /// Such as `(a, b - 1)`, or a lone number.
    pub fn position(&self, numbers: &[Expr]) -> String {
        match numbers {
            [only] => self.value(only),
            _ => format!("({})", numbers.iter().map(|it| self.value(it)).join(", ")),
        }
    }

    pub fn condition(&self, test: &Expr) -> String {
        if let Some([subject, what]) = self.statement(test) {
            return format!("{subject} is {what}");
        } else if let Some([subject, what]) = self.statement(&not(test)) {
            return format!("{subject} is not {what}");
        }
        let Expr::Binary(operator @ (And | Or), _) = *test else {
            return self.value(test);
        };
        let is_joined =
            |it: &Expr| matches!(it, Expr::Binary(And | Or, _)) && self.statement(it).is_none();
        let (mut parts, mut waiting) = (Vec::new(), vec![test]);
        while let Some(part) = waiting.pop() {
            match part {
                Expr::Binary(own, both) if *own == operator && is_joined(part) => {
                    waiting.extend(both.iter().rev());
                }
                _ => parts.push(part),
            }
        }
        let statements: Option<Vec<_>> = parts.iter().map(|part| self.statement(part)).collect();
        let same = statements.filter(|all| all.iter().map(|[_, what]| what).all_equal());
        let words = |part: &&Expr| match operator == And && is_joined(part) {
            true => format!("({})", self.condition(part)),
            false => self.condition(part),
        };
        let joint = match (operator, same) {
            (And, Some(all)) => {
                let each = if all.len() == 2 { "both" } else { "all" };
                let subjects = all_of(all.iter().map(|[subject, _]| subject));
                return format!("{subjects} are {each} {}", all[0][1]);
            }
            (And, _) => " and ",
            _ if parts
                .iter()
                .any(|it| is_joined(it) || words(it).contains(" or ")) =>
            {
                ", or when "
            }
            _ => " or ",
        };
        parts.iter().map(words).join(joint)
    }

    /// The two sides of "is", for a test that can be put so.
    fn statement(&self, test: &Expr) -> Option<[String; 2]> {
        if let Some((_, words, [x, y])) = self.idioms.iter().find(|idiom| idiom.0 == *test) {
            let words = words
                .replace("{x}", &self.value(x))
                .replace("{y}", &self.value(y));
            return words.split_once(" is ").map(|(a, b)| [a.into(), b.into()]);
        }
        let Some(list) = test.as_list() else {
            return match test {
                Expr::Binary(Equal, both) => Some([
                    self.value(&both[0]),
                    format!("equal to {}", self.value(&both[1])),
                ]),
                _ => None,
            };
        };
        let is_lone = list.items.len() == 1;
        let is_number = |it: &&Expr| matches!(it, Expr::Variable(_));
        let is_position = list.subjects.iter().all(is_number);
        if is_lone && list.subjects.len() > 1 && !is_position {
            return None;
        }
        let item = |item: &Vec<(i64, i64)>| match item[..] {
            [(first, last)] if first < last && is_lone => format!("from {first} to {last}"),
            [(first, last)] => [first, last].iter().dedup().join(" to "),
            _ => format!("({})", item.iter().map(|(only, _)| only).join(", ")),
        };
        let subjects = Vec::from_iter(list.subjects.into_iter().cloned());
        let items = list.items;
        Some(match (&subjects[..], either(items.iter().map(item))) {
            ([only], rest) if parity_of(only).is_some() && ["0", "1"].contains(&&*rest) => {
                let parity = if rest == "0" { "even" } else { "odd" };
                [self.value(parity_of(only)?), parity.into()]
            }
            ([sum @ Expr::Binary(Xor, _)], what) => {
                let parts = operands(Xor, sum).into_iter().map(|it| self.value(it));
                [format!("the nim-sum of {}", all_of(parts)), what]
            }
            (_, what) => [self.position(&subjects), what],
        })
    }

    /// Such as "take n mod 4", "take 1 from a and 2 from b" or "leave (b, b)".
    pub fn action(&self, case: &Case) -> String {
        let numbers = position(self.names.len());
        let pairs = numbers.iter().zip(&case.leaves);
        let changes = pairs.filter(|(was, left)| was != left);
        let changes = changes.map(|(was, left)| (was, left, difference(was, left)));
        let changes = Vec::from_iter(changes);
        // An unknown of the move is what the rules call the take.
        let is_take = |(_, left, take): &(&Expr, &Expr, Expr)| {
            let mut unknowns = case.unknowns.iter().map(simplified);
            let is_short = unknowns.contains(take) && cost(take) < cost(left);
            take.constant().map_or(is_short, |take| take > 0)
        };
        if case.leaves.len() > numbers.len() || !changes.iter().all(is_take) {
            return self.leaving(case);
        }
        let take = |(was, _, take): &(&Expr, _, Expr)| match numbers.len() {
            1 => self.value(take),
            _ => format!("{} from {}", self.value(take), self.value(was)),
        };
        format!("take {}", all_of(changes.iter().map(take)))
    }

    /// A long unknown that several numbers depend on is named `t`, which no number can be.
    fn leaving(&self, case: &Case) -> String {
        let (width, names) = (self.names.len(), [self.names, &["t".into()]].concat());
        let long = case.unknowns.iter().find(|unknown| cost(unknown) > 12);
        let with_t = |left: &Expr| {
            let mut form = Form::of(left);
            let parts = form.parts.iter_mut().filter(|(term, _)| Some(term) == long);
            parts.for_each(|(term, _)| *term = Expr::Variable(width));
            form.expr()
        };
        let named = Vec::from_iter(case.leaves.iter().map(with_t));
        let (leaves, meaning) = match (long, named.iter().filter(|it| it.uses(width)).count()) {
            (Some(long), 2..) => (&named, format!(" with t = {}", self.value(long))),
            _ => (&case.leaves, String::new()),
        };
        let phrases = Phrases::new(&names);
        let left = leaves.chunks(width).map(|it| phrases.position(it));
        format!("leave {}{meaning}", all_of(left))
    }

    /// A line for each case, such as "if n is odd, take 1".
    pub fn strategy(&self, cases: &[Case]) -> Vec<String> {
        let line = |(at, case): (usize, &Case)| {
            let (test, action) = (self.condition(&case.test), self.action(case));
            match (case.test == TRUE, at) {
                (true, 0) => action,
                (true, _) => format!("otherwise, {action}"),
                (_, 0) => format!("if {test}, {action}"),
                _ => format!("else if {test}, {action}"),
            }
        };
        cases.iter().enumerate().map(line).collect()
    }
}
