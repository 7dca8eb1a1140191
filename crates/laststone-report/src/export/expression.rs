//! An expression of the notation, as each language writes it. Truth is kept apart from numbers,
//! and quotients round down.

use std::fmt::{self, Display};

use laststone_rules::expression::{Binary, Expr, Unary};
use laststone_rules::{Part, Series};

use super::range::Range;
use super::source::Source;
use super::template::Syntax::{Lean, Python, Rust};
use super::template::lines;
use crate::words::joined;

/// What the variables are called, and what they can be.
pub struct Scope<'a> {
    pub source: &'a Source,
    pub names: Vec<String>,
    pub ranges: Vec<Range>,
}

/// Some code, and its outermost operator as C spells it. That is empty for a name or a call.
pub struct Text(String, &'static str);

impl Source {
    /// The scope of the position's numbers as signed ones, and then of `others`.
    pub(super) fn scope(&self, others: &[String], ranges: Vec<Range>) -> Scope<'_> {
        let own = (self.names.iter()).map(|name| self.fill("signed_name", &[name]));
        Scope {
            source: self,
            names: own.chain(others.iter().cloned()).collect(),
            ranges,
        }
    }

    /// The lines that make signed copies of the numbers that `code` mentions.
    pub(super) fn signed(&self, code: String) -> String {
        let is_used = |name: &&String| {
            let name = self.fill("signed_name", &[name]);
            (code.split(|it: char| !it.is_alphanumeric() && it != '_')).any(|word| word == name)
        };
        let copies = self.names.iter().filter(is_used);
        let copies = lines(copies.map(|name| self.fill("signed", &[name])));
        lines([copies, code])
    }
}

impl Text {
    /// As an operand of `outer`. It has brackets wherever languages or linters might not agree.
    pub fn within(&self, outer: &str, is_first: bool) -> String {
        let level = |operator: &str| match operator {
            "&&" | "||" => Some(0),
            "==" | "!=" | "<" | "<=" | ">" | ">=" | "!" => Some(1),
            "+" | "-" => Some(2),
            "*" | "/" | "%" => Some(3),
            "negative" => Some(4),
            _ => None,
        };
        let levels = level(self.1).zip(level(outer));
        let chains = match is_first {
            true => self.1 == outer || matches!(levels, Some((2, 2) | (3, 3))),
            false => self.1 == outer && level(outer) == Some(0),
        };
        match self.1.is_empty() || chains || levels.is_some_and(|(own, outer)| own > outer) {
            true => self.0.clone(),
            false => format!("({})", self.0),
        }
    }

    /// With brackets unless it is a name or a call.
    pub fn closed(&self) -> String {
        self.within("", false)
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Scope<'_> {
    /// That the truth of `expr` is `wanted`.
    pub fn truth(&self, expr: &Expr, wanted: bool) -> Text {
        use Binary::*;
        let either = |operators: [&'static str; 2]| operators[usize::from(!wanted)];
        let compare = |relations, a, b| self.infix(either(relations), self.inner(a), self.inner(b));
        let call = |name: &str, of: &[Expr]| match self.call(name, of) {
            call if wanted => call,
            call => Text(self.source.fill("not", &[&call]), "!"),
        };
        match expr {
            _ if expr.constant().is_some() => {
                let truth = (expr.constant() != Some(0)) == wanted;
                Text(self.source.fill(&truth.to_string(), &[]), "")
            }
            Expr::Unary(Unary::Not, of) => self.truth(of, !wanted),
            Expr::Unary(Unary::IsPrime, of) => call("is_prime", &[(**of).clone()]),
            Expr::Unary(Unary::IsSquare, of) => call("is_square", &[(**of).clone()]),
            Expr::In(of, series) => match (membership(of, *series), (**of).clone()) {
                (Some(test), _) => self.truth(&test, wanted),
                (None, of) => call(&format!("in_{series}").replace('-', "_"), &[of]),
            },
            Expr::If(all) => {
                let [test, then, otherwise] = (**all).clone();
                let failed = Expr::unary(Unary::Not, test.clone());
                let cases = [(test, then), (failed, otherwise)];
                let [a, b] = cases.map(|(test, then)| {
                    self.infix("&&", self.truth(&test, true), self.truth(&then, wanted))
                });
                self.infix("||", a, b)
            }
            Expr::Binary(operator, both) => {
                let [a, b] = &**both;
                let join =
                    |signs| self.infix(either(signs), self.truth(a, wanted), self.truth(b, wanted));
                match operator {
                    And => join(["&&", "||"]),
                    Or => join(["||", "&&"]),
                    Equal => compare(["==", "!="], a, b),
                    Unequal => compare(["!=", "=="], a, b),
                    Less => compare(["<", ">="], a, b),
                    AtMost => compare(["<=", ">"], a, b),
                    Greater => compare([">", "<="], a, b),
                    AtLeast => compare([">=", "<"], a, b),
                    IsPower => call("is_power", &**both),
                    HasDigit => call("has_digit", &**both),
                    _ => compare(["!=", "=="], expr, &Expr::Number(0)),
                }
            }
            _ => compare(["!=", "=="], expr, &Expr::Number(0)),
        }
    }

    /// That all the `tests` hold, if there are any.
    pub fn all(&self, tests: &[Expr]) -> Option<Text> {
        let tests = tests.iter().map(|test| self.truth(test, true));
        tests.reduce(|all, next| self.infix("&&", all, next))
    }

    pub fn number(&self, expr: &Expr) -> Text {
        match expr {
            _ if expr.constant().is_some() => match expr.constant().unwrap_or(0) {
                i64::MIN => Text(format!("{} - 1", i64::MIN + 1), "-"),
                number => Text(number.to_string(), if number < 0 { "negative" } else { "" }),
            },
            Expr::Variable(place) => Text(self.names[*place].clone(), ""),
            Expr::Unary(operator, of) => match operator {
                Unary::Negate => Text(format!("-{}", self.inner(of).closed()), "negative"),
                Unary::Complement => self.infix("-", Text("-1".into(), "negative"), self.inner(of)),
                Unary::Abs => self.call("abs", &[(**of).clone()]),
                Unary::Isqrt => self.call("isqrt", &[(**of).clone()]),
                Unary::Popcount => self.call("popcount", &[(**of).clone()]),
                Unary::DigitSum => self.call("digit_sum", &[(**of).clone()]),
                Unary::Not | Unary::IsPrime | Unary::IsSquare => self.counted(expr),
            },
            Expr::Binary(operator, both) => self
                .binary(*operator, both)
                .unwrap_or_else(|| self.counted(expr)),
            Expr::If(all) => self.choice(all, self.number(&all[1])),
            Expr::Number(_) | Expr::In(..) => self.counted(expr),
        }
    }

    /// A number that has 64 bits even if it is made of constants alone.
    pub fn wide(&self, expr: &Expr) -> Text {
        match (self.number(expr), expr.constant()) {
            (Text(text, sign), Some(_)) => Text(self.source.fill("wide", &[&text]), sign),
            _ => self.inner(expr),
        }
    }

    /// What `parts` leave, as the type that the code has for that.
    pub fn leaves(&self, parts: &[Part], splits: bool) -> String {
        let numbers = |parts: &[Part]| {
            let numbers = parts.iter().flat_map(|part| &part.numbers);
            Vec::from_iter(numbers.map(|number| self.number(number).0))
        };
        if self.source.is(Python) {
            let runs = parts.chunk_by(|a, b| a.count.is_none() && b.count.is_none());
            let tuples = runs.map(|run| {
                let copies = run[0]
                    .count
                    .iter()
                    .map(|it| self.number(it).within("*", false));
                let copies = joined(copies.map(|copies| format!(" * {copies}")), "");
                match &numbers(run)[..] {
                    [only] => format!("({only},){copies}"),
                    several => format!("({}){copies}", several.join(", ")),
                }
            });
            Some(joined(tuples, " + "))
                .filter(|all| !all.is_empty())
                .unwrap_or("()".into())
        } else if splits {
            parts
                .chunks(1)
                .fold(self.source.fill("nothing", &[]), |leaves, part| {
                    let copies = self.number(part[0].count.as_ref().unwrap_or(&Expr::Number(1)));
                    (self.source).fill("adding", &[&leaves, &copies, &numbers(part).join(", ")])
                })
        } else {
            self.source.fill("leave", &[&numbers(parts).join(", ")])
        }
    }

    /// A number that is worked on further, so that a choice between constants must be wide.
    fn inner(&self, expr: &Expr) -> Text {
        match expr {
            Expr::If(all) if expr.constant().is_none() => self.choice(all, self.wide(&all[1])),
            _ => self.number(expr),
        }
    }

    fn choice(&self, [test, _, otherwise]: &[Expr; 3], then: Text) -> Text {
        let (test, otherwise) = (self.truth(test, true), self.number(otherwise));
        let is_rust = self.source.is(Rust);
        let then = if then.1 == "?" && !is_rust {
            then.closed()
        } else {
            then.0
        };
        let section = if is_rust && otherwise.1 == "?" {
            "further_choice"
        } else {
            "choice"
        };
        Text(self.source.fill(section, &[&test, &then, &otherwise]), "?")
    }

    fn counted(&self, test: &Expr) -> Text {
        Text(self.source.fill("counted", &[&self.truth(test, true)]), "")
    }

    /// `None` for a test.
    fn binary(&self, operator: Binary, both: &[Expr; 2]) -> Option<Text> {
        use Binary::*;
        let infix = |sign| self.infix(sign, self.inner(&both[0]), self.inner(&both[1]));
        let rounds_down = self.source.is(Python) || self.source.is(Lean);
        let is_natural = both.iter().all(|it| Range::of(it, &self.ranges).low >= 0);
        let is_plain = rounds_down || (is_natural && both[1].constant() != Some(0));
        Some(match operator {
            Add => infix("+"),
            Subtract => infix("-"),
            Multiply => infix("*"),
            Divide if is_plain => infix("/"),
            Divide => self.call("floor_div", both),
            Remainder if is_plain => infix("%"),
            Remainder => self.call("floor_mod", both),
            BitAnd => infix("&"),
            BitOr => infix("|"),
            Xor if self.source.is(Lean) => self.call("xor", both),
            Xor => infix("^"),
            ShiftLeft if rounds_down => infix("<<"),
            ShiftLeft => self.call("shift_left", both),
            ShiftRight if rounds_down => infix(">>"),
            ShiftRight => self.call("shift_right", both),
            Power => self.call("raised", both),
            Gcd => self.call("gcd", both),
            Min => self.call("min", both),
            Max => self.call("max", both),
            Or | And | Equal | Unequal | Less | AtMost | Greater | AtLeast | IsPower | HasDigit => {
                return None;
            }
        })
    }

    fn infix(&self, operator: &'static str, a: Text, b: Text) -> Text {
        let (a, b) = (a.within(operator, true), b.within(operator, false));
        let sign = self.source.templates.try_fill(operator, &[]);
        Text(
            format!("{a} {} {b}", sign.as_deref().unwrap_or(operator)),
            operator,
        )
    }

    /// The language's own function `name` if it has one, and else our helper.
    fn call(&self, name: &str, of: &[Expr]) -> Text {
        let of = Vec::from_iter(of.iter().map(|of| match self.number(of) {
            text if self.source.is(Lean) => text.closed(),
            text => text.0,
        }));
        let values = Vec::from_iter(of.iter().map(|of| of as &dyn Display));
        let own = self.source.templates.try_fill(name, &values);
        Text(
            own.unwrap_or_else(|| format!("${name}({})", of.join(", "))),
            "",
        )
    }
}

/// That `number` is in the set, where the notation has a function for that.
fn membership(number: &Expr, series: Series) -> Option<Expr> {
    let number = number.clone();
    Some(match series {
        Series::PRIMES => Expr::unary(Unary::IsPrime, number),
        Series::SQUARES => Expr::binary(
            Binary::And,
            Expr::binary(Binary::Greater, number.clone(), Expr::Number(0)),
            Expr::unary(Unary::IsSquare, number),
        ),
        _ => Expr::binary(
            Binary::IsPower,
            number,
            Expr::Number(series.base()?.try_into().ok()?),
        ),
    })
}
