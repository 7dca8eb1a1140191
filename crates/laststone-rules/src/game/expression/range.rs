//! What follows `in`: a range, a list, an infinite set, a number's divisors, or positions.

use laststone_base::notation::Result;

use super::operators::COMPARISON;
use super::tokens::is_number;
use super::{Binary, Expr, Parser};
use crate::Series;

const HINT: &str = "a range is written 1..5, {1,3,n}, squares or divisors(n)";

/// The numbers from `low` to `high` that pass `test`. With no `high` they never end.
pub struct Range {
    pub low: Expr,
    pub high: Option<Expr>,
    test: Option<Test>,
}

enum Test {
    Equals(Expr),
    In(Series),
    Divides(Expr),
    AnyOf(Vec<Range>),
}

impl Range {
    fn any_of(items: Vec<Self>) -> Self {
        let extreme = |operator, ends: Option<Vec<Expr>>| {
            let end = Expr::join(operator, ends?)?;
            Some(end.constant().map_or(end, Expr::Number))
        };
        let lows = items.iter().map(|item| Some(item.low.clone())).collect();
        let highs = items.iter().map(|item| item.high.clone()).collect();
        Self {
            low: extreme(Binary::Min, lows).unwrap_or(Expr::Number(1)),
            high: extreme(Binary::Max, highs),
            test: Some(Test::AnyOf(items)),
        }
    }

    /// The same with its infinite sets, and nothing else, cut off above `last`.
    pub fn cut_at(self, last: &Expr) -> Self {
        match self.test {
            Some(Test::AnyOf(items)) if self.high.is_none() => {
                Self::any_of(items.into_iter().map(|item| item.cut_at(last)).collect())
            }
            _ => Self {
                high: self.high.or(Some(last.clone())),
                ..self
            },
        }
    }

    /// What a `number` between the ends must pass.
    pub fn test(&self, number: &Expr) -> Option<Expr> {
        let equal = |left, right| Expr::binary(Binary::Equal, left, right);
        Some(match self.test.as_ref()? {
            Test::Equals(only) => equal(number.clone(), only),
            Test::In(series) => Expr::In(Box::new(number.clone()), *series),
            Test::Divides(of) => equal(Expr::binary(Binary::Remainder, of, number), &0.into()),
            Test::AnyOf(items) => Expr::any(items.iter().map(|item| item.contains(number))),
        })
    }

    pub(super) fn contains(&self, number: &Expr) -> Expr {
        let ends = match (&self.high, &self.test) {
            (None, _) | (_, Some(Test::Equals(_) | Test::AnyOf(_))) => Vec::new(),
            (Some(high), _) => vec![(&self.low, number), (number, high)],
        };
        let at_most = |(low, high)| Expr::binary(Binary::AtMost, low, high);
        Expr::all(ends.into_iter().map(at_most).chain(self.test(number)))
    }
}

impl Parser<'_> {
    /// `1..n`, `{1,3,n}`, `squares` or `divisors(n)`. It `is_test` unless it follows `for`.
    pub fn range(&mut self, is_test: bool) -> Result<Range> {
        let range = self.item(is_test)?;
        if let Some(Test::Equals(_)) = range.test {
            return Err(self.unexpected("'..' and the end of the range").hint(HINT));
        }
        Ok(range)
    }

    /// A range, or one number of a list.
    fn item(&mut self, is_test: bool) -> Result<Range> {
        let (low, high, test) = if let Some(series) = self.series() {
            (Expr::Number(1), None, Some(Test::In(series)))
        } else if self.accept("divisors") {
            self.expect("(", "'(' after divisors")?;
            let of = self.before(")", "')'")?;
            (Expr::Number(1), Some(of.clone()), Some(Test::Divides(of)))
        } else if self.accept("{") {
            let mut items = self.list("}", |parser| parser.item(true))?;
            return Ok(match &items[..] {
                [Range { test: None, .. }] => items.remove(0),
                _ => Range::any_of(items),
            });
        } else if is_number(self.peek())
            && self.ahead(1) == "-"
            && is_number(self.ahead(2))
            && [",", "}"].contains(&self.ahead(3))
        {
            self.next += 1;
            let mistake = self.mistake("'-' between two numbers of a list could mean two things");
            return Err(mistake.hint(HINT));
        } else {
            let low = self.nested(|parser| parser.operation(COMPARISON + 1))?;
            if self.accept("..") {
                self.slashes.retain(|_| is_test);
                self.check_member(Binary::AtMost)?;
                let high = self.nested(|parser| parser.operation(COMPARISON + 1))?;
                self.slashes.retain(|_| is_test);
                self.check_member(Binary::AtLeast)?;
                (low, Some(high), None)
            } else {
                self.check_member(Binary::Equal)?;
                (low.clone(), Some(low.clone()), Some(Test::Equals(low)))
            }
        };
        self.slashes.clear();
        Ok(Range { low, high, test })
    }

    /// The name of an infinite set, whose hyphens are tokens of their own.
    fn series(&mut self) -> Option<Series> {
        if self.names.iter().any(|name| name == self.peek()) {
            return None;
        }
        let name = |len| String::from_iter((0..len).map(|at| self.ahead(at))).replace('_', "-");
        let (len, series) = [1, 3, 5]
            .into_iter()
            .find_map(|len| Some((len, Series::named(&name(len))?)))?;
        self.next += len;
        Some(series)
    }

    /// If several numbers in brackets are next: whether they stand alone, and not in a test.
    pub fn is_position(&self) -> Option<bool> {
        let (mut depth, mut has_comma) = (0, false);
        for at in 0.. {
            match (self.ahead(at), depth) {
                ("(", _) | ("{", 1..) => depth += 1,
                (")", 1) if has_comma => {
                    return Some(!["in", "not", "==", "!="].contains(&self.ahead(at + 1)));
                }
                ("", _) | (_, 0) | (")" | "}", 1) => break,
                (")" | "}", _) => depth -= 1,
                (token, _) => has_comma |= token == "," && depth == 1,
            }
        }
        None
    }

    /// `(a,b) in {(0,0),(1,2)}` or `(a,b) == (0,0)`, or the opposite of either.
    pub(super) fn position_test(&mut self) -> Result<Expr> {
        self.next += 1;
        let numbers = self.list(")", |parser| {
            let number = parser.expression()?;
            parser.check_member(Binary::Equal).map(|()| number)
        })?;
        let width = numbers.len();
        let is_same = |parser: &mut Self| {
            parser.expect("(", "a position in brackets")?;
            let items = parser.list(")", |parser| parser.item(true))?;
            if items.len() != width {
                parser.next -= 1;
                return Err(parser.mistake(format_args!("a position has {width} numbers here")));
            }
            let pairs = items.iter().zip(&numbers);
            Ok(Expr::all(pairs.map(|(item, number)| item.contains(number))))
        };
        let is_negated = self.peek() == "!=" || self.accept("not");
        let tests = if self.accept("==") || self.accept("!=") {
            vec![self.nested(is_same)?]
        } else {
            self.expect("in", "'in'")?;
            self.expect("{", "a list of positions, such as {(0,0),(1,2)}")?;
            self.list("}", is_same)?
        };
        Ok(Expr::any(tests).negated_if(is_negated))
    }
}
