//! An expression of the notation, as each language writes it. Truth is kept apart from numbers,
//! and quotients round down.

use std::fmt::{self, Display};

use itertools::join;
use laststone_rules::expression::{Binary, Expr, Unary};
use laststone_rules::{Part, Series};

use super::range::Range;
use super::source::{Source, words};
use super::template::Language::{Lean, Rust};
use super::template::lines;

/// What the variables are called, and what they can be.
pub struct Scope<'a> {
    pub source: &'a Source,
    pub names: Vec<String>,
    pub ranges: Vec<Range>,
}

/// Some code, and its outermost operator as C spells it. That is empty for a name or a call.
pub struct Text(pub String, &'static str);

impl Source {
    /// The scope of the position's numbers as signed ones, and then of `others`. None is negative.
    pub fn scope(&self, others: &[String]) -> Scope<'_> {
        let own = (self.names.iter()).map(|name| self.fill("signed_name", &[name]));
        Scope {
            source: self,
            names: own.chain(others.iter().cloned()).collect(),
            ranges: Range::of_position(self.names.len() + others.len(), None),
        }
    }

    /// The scope of a position whose numbers go up to `last`.
    pub fn scope_to(&self, last: Option<u64>) -> Scope<'_> {
        let mut scope = self.scope(&[]);
        scope.ranges = Range::of_position(self.names.len(), last);
        scope
    }

    /// `code`, after the lines that make signed copies of the numbers that it mentions.
    pub fn signed(&self, code: String) -> String {
        let names = self.names.iter().zip(self.scope(&[]).names);
        let used = names.filter(|(_, signed)| words(&code).any(|word| word == signed));
        lines([lines(used.map(|it| self.fill("signed", &[it.0]))), code])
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
        let call = |name: &str, of: &[&Expr]| match self.call(name, of) {
            call if wanted => call,
            call => Text(self.source.fill("not", &[&call]), "!"),
        };
        let (operator, [a, b]) = match expr {
            _ if expr.constant().is_some() => {
                let truth = (expr.constant() != Some(0)) == wanted;
                return Text(self.source.fill(&truth.to_string(), &[]), "");
            }
            Expr::Unary(Unary::Not, of) => return self.truth(of, !wanted),
            Expr::Unary(Unary::IsPrime, of) => return call("is_prime", &[of]),
            Expr::Unary(Unary::IsSquare, of) => return call("is_square", &[of]),
            Expr::In(of, series) => match membership(of, *series) {
                Some(test) => return self.truth(&test, wanted),
                None => return call(&format!("in_{series}").replace('-', "_"), &[of]),
            },
            Expr::If(all) => {
                let case = |holds, then| {
                    self.infix("&&", self.truth(&all[0], holds), self.truth(then, wanted))
                };
                return self.infix("||", case(true, &all[1]), case(false, &all[2]));
            }
            Expr::Binary(operator, both) => (*operator, both.each_ref()),
            _ => (Unequal, [expr, &Expr::Number(0)]),
        };
        let join = |signs| self.infix(either(signs), self.truth(a, wanted), self.truth(b, wanted));
        match operator {
            And => join(["&&", "||"]),
            Or => join(["||", "&&"]),
            Equal => compare(["==", "!="], a, b),
            Unequal => compare(["!=", "=="], a, b),
            Less => compare(["<", ">="], a, b),
            AtMost => compare(["<=", ">"], a, b),
            Greater => compare([">", "<="], a, b),
            AtLeast => compare([">=", "<"], a, b),
            IsPower => call("is_power", &[a, b]),
            HasDigit => call("has_digit", &[a, b]),
            _ => compare(["!=", "=="], expr, &Expr::Number(0)),
        }
    }

    /// That all the `tests` hold, if there are any.
    pub fn all(&self, tests: &[Expr]) -> Option<Text> {
        let tests = tests.iter().map(|test| self.truth(test, true));
        tests.reduce(|all, next| self.infix("&&", all, next))
    }

    pub fn number(&self, expr: &Expr) -> Text {
        let counted = || Text(self.source.fill("counted", &[&self.truth(expr, true)]), "");
        match (expr.constant(), expr) {
            (Some(i64::MIN), _) => Text(format!("{} - 1", i64::MIN + 1), "-"),
            (Some(number), _) => Text(number.to_string(), if number < 0 { "negative" } else { "" }),
            (_, Expr::Variable(place)) => Text(self.names[*place].clone(), ""),
            (_, Expr::Unary(operator, of)) => match operator {
                Unary::Negate => Text(format!("-{}", self.inner(of).closed()), "negative"),
                Unary::Complement => self.infix("-", Text("-1".into(), "negative"), self.inner(of)),
                Unary::Abs => self.call("abs", &[of]),
                Unary::Isqrt => self.call("isqrt", &[of]),
                Unary::Popcount => self.call("popcount", &[of]),
                Unary::DigitSum => self.call("digit_sum", &[of]),
                Unary::Not | Unary::IsPrime | Unary::IsSquare => counted(),
            },
            (_, Expr::Binary(operator, both)) => {
                self.binary(*operator, both).unwrap_or_else(counted)
            }
            (_, Expr::If(all)) => self.choice(all, self.number(&all[1])),
            (_, Expr::Number(_) | Expr::In(..)) => counted(),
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
            join(numbers.map(|it| self.number(it)), ", ")
        };
        let copies = |part: &Part| self.number(part.count.as_ref().unwrap_or(&Expr::Number(1)));
        if self.source.is_python() {
            let runs = parts.chunk_by(|a, b| a.count.is_none() && b.count.is_none());
            let tuples = runs.map(|run| {
                let is_lone = run.len() == 1 && run[0].numbers.len() == 1;
                let comma = if is_lone { "," } else { "" };
                match (format!("({}{comma})", numbers(run)), &run[0].count) {
                    (tuple, Some(_)) => format!("{tuple} * {}", copies(&run[0]).within("*", false)),
                    (tuple, None) => tuple,
                }
            });
            let all = tuples.reduce(|all, next| all + " + " + &next);
            all.unwrap_or("()".into())
        } else if splits {
            let adding = |leaves: String, one: &[Part]| {
                format!("$adding({leaves}, {}, {})", copies(&one[0]), numbers(one))
            };
            parts.chunks(1).fold("$NOTHING".into(), adding)
        } else {
            format!("$leave({})", numbers(parts))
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
        let (section, then) = match (self.source.language, then.1, otherwise.1) {
            (Rust, _, "?") => ("further_choice", then.0),
            (language, "?", _) if language != Rust => ("choice", then.closed()),
            _ => ("choice", then.0),
        };
        Text(self.source.fill(section, &[&test, &then, &otherwise]), "?")
    }

    /// `None` for a test.
    fn binary(&self, operator: Binary, both: &[Expr; 2]) -> Option<Text> {
        use Binary::*;
        let infix = |sign| self.infix(sign, self.inner(&both[0]), self.inner(&both[1]));
        let call = |name| self.call(name, &both.each_ref());
        let rounds_down = self.source.is_python() || self.source.language == Lean;
        let is_natural = both.iter().all(|it| Range::of(it, &self.ranges).low >= 0);
        let is_plain = rounds_down || (is_natural && both[1].constant() != Some(0));
        Some(match operator {
            Add => infix("+"),
            Subtract => infix("-"),
            Multiply => infix("*"),
            Divide if is_plain => infix("/"),
            Divide => call("floor_div"),
            Remainder if is_plain => infix("%"),
            Remainder => call("floor_mod"),
            BitAnd => infix("&"),
            BitOr => infix("|"),
            Xor if self.source.language == Lean => call("xor"),
            Xor => infix("^"),
            ShiftLeft if rounds_down => infix("<<"),
            ShiftLeft => call("shift_left"),
            ShiftRight if rounds_down => infix(">>"),
            ShiftRight => call("shift_right"),
            Power => call("raised"),
            Gcd => call("gcd"),
            Min => call("min"),
            Max => call("max"),
            Or | And | Equal | Unequal | Less | AtMost | Greater | AtLeast | IsPower | HasDigit => {
                return None;
            }
        })
    }

    fn infix(&self, operator: &'static str, a: Text, b: Text) -> Text {
        let (a, b) = (a.within(operator, true), b.within(operator, false));
        Text(format!("{a} {} {b}", self.source.sign(operator)), operator)
    }

    /// The language's own function `name` if it has one, and else our helper.
    fn call(&self, name: &str, of: &[&Expr]) -> Text {
        let of = Vec::from_iter(of.iter().map(|of| match self.number(of) {
            text if self.source.language == Lean => text.closed(),
            text => text.0,
        }));
        let values = Vec::from_iter(of.iter().map(|of| of as &dyn Display));
        let own = self.source.templates.fill(name, &values);
        Text(own.unwrap_or(format!("${name}({})", of.join(", "))), "")
    }
}

/// That `number` is in the set, where the notation has a function for that.
fn membership(number: &Expr, series: Series) -> Option<Expr> {
    let with = |operator, other: i64| Expr::binary(operator, number, other);
    let is = |test| Expr::unary(test, number.clone());
    Some(match series {
        Series::PRIMES => is(Unary::IsPrime),
        Series::SQUARES => Expr::binary(Binary::And, with(Binary::Greater, 0), is(Unary::IsSquare)),
        _ => with(Binary::IsPower, series.base()?.try_into().ok()?),
    })
}
