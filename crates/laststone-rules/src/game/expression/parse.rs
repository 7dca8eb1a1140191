//! Reads an expression by the precedence of its operators, and points at a mistake.

use std::fmt::Display;

use itertools::Itertools;
use laststone_base::ParseError;
use laststone_base::notation::text::quoted;
use laststone_base::notation::{Result, number};

use super::operators::{ATOM, COMPARISON, NOT, Operator, PREFIX, functions, meanings};
use super::rounding::{Side, Slash};
use super::tokens::{is_number, tokens};
use super::{Binary, Expr, Unary};

const MAX_CHARS: usize = 1_000;
const MAX_NESTING: usize = 32;
/// A chain of comparisons repeats its middle, and `in` its left side, so a tree can outgrow its
/// text.
const MAX_NODES: usize = 10_000;

/// The words that cannot be names, besides the functions and the operators.
const KEYWORDS: [&str; 8] = ["for", "in", "if", "plus", "of", "not", "where", "divisors"];

const JOINING_HINT: &str = "join conditions with && or ||";
const DIVISOR_HINT: &str = "for 't divides n', write n % t == 0";

fn infix(token: &str) -> Option<(Binary, u8)> {
    meanings(token).find_map(|meaning| match meaning {
        (Operator::Two(operator), level @ ..ATOM) => Some((operator, level)),
        _ => None,
    })
}

impl Expr {
    /// A whole `text`, in which the variables have these `names`.
    pub fn parse(text: &str, names: &[impl AsRef<str>]) -> Result<Self> {
        let text = laststone_base::notation::text::fold(text);
        let mut parser = Parser::new(&text, 0..text.len())?;
        parser.names = Vec::from_iter(names.iter().map(|name| name.as_ref().to_ascii_lowercase()));
        let expr = parser.expression()?;
        parser.expect("", "an operator").map(|()| expr)
    }
}

/// Reads one stretch of a text, token by token.
pub struct Parser<'a> {
    text: &'a str,
    /// Each with its place in `text`, and in lower case.
    tokens: Vec<(usize, String)>,
    pub next: usize,
    depth: usize,
    /// Of the expression that was read last.
    pub(super) slashes: Vec<Slash>,
    /// The variables that may be used, in lower case.
    pub names: Vec<String>,
    /// What to say of any other name.
    pub names_hint: Option<&'static str>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, bytes: std::ops::Range<usize>) -> Result<Self> {
        let stretch = &text[bytes.clone()];
        let words = stretch.split_whitespace().join(" ");
        let len = words.chars().count();
        at_most(len, MAX_CHARS, "a condition or a move has", "characters")?;
        let lowered = |(at, token): (_, &str)| (bytes.start + at, token.to_ascii_lowercase());
        Ok(Self {
            text,
            tokens: Vec::from_iter(tokens(stretch.trim_end()).into_iter().map(lowered)),
            next: 0,
            depth: 0,
            slashes: Vec::new(),
            names: Vec::new(),
            names_hint: None,
        })
    }

    pub fn expression(&mut self) -> Result<Expr> {
        let test = self.operation(0)?;
        if !self.accept("?") {
            return Ok(test);
        }
        let then = self.before(":", "':' and a value for the other case")?;
        let otherwise = self.nested(Self::expression)?;
        self.slashes.clear();
        Ok(Expr::If(Box::new([test, then, otherwise])))
    }

    /// An expression that stands as a test.
    pub fn condition(&mut self) -> Result<Expr> {
        let expr = self.expression()?;
        if tests_bit_or(&expr) {
            let mistake = "'|' works on bits, so this test is nearly always true";
            return Err(ParseError::bad_input(mistake).hint(DIVISOR_HINT));
        }
        Ok(expr)
    }

    /// Operands, joined by operators that bind at least as tightly as `least`.
    pub(super) fn operation(&mut self, least: u8) -> Result<Expr> {
        let first = self.next;
        let mut left = self.operand()?;
        // The right side of the comparison just read: a < b < c means a < b && b < c.
        let mut compared: Option<(Expr, Side)> = None;
        loop {
            if left.nodes().nth(MAX_NODES).is_some() {
                return Err(ParseError::limit("the comparisons are nested too deeply"));
            }
            let is_negated = self.peek() == "not" && self.ahead(1) == "in";
            if least <= COMPARISON && (is_negated || self.peek() == "in") {
                self.check_member(Binary::Equal)?;
                self.next += 1 + usize::from(is_negated);
                left = self.range(true)?.contains(&left).negated_if(is_negated);
                continue;
            }
            let Some((operator, level)) = infix(self.peek()).filter(|found| found.1 >= least)
            else {
                return Ok(left);
            };
            let beside = [&*self.tokens[self.next - 1].1, self.ahead(1)];
            if self.peek() == "^" && beside.into_iter().any(is_number) {
                let mistake = self.mistake("'^' beside a number could mean two things");
                return Err(mistake.hint("write t**2 for a power, or t xor 2 for the exclusive or"));
            }
            let is_bits =
                |(expr, _): &_| matches!(expr, Expr::Binary(Binary::BitAnd | Binary::BitOr, _));
            if level == COMPARISON && beside[0] != ")" && compared.as_ref().is_some_and(is_bits) {
                let mistake = self.mistake("'&' and '|' work on bits, and cannot join comparisons");
                return Err(mistake.hint(JOINING_HINT));
            }
            let (at, before) = (self.next, self.side(&left, first));
            self.next += 1;
            let right = match operator {
                Binary::Power => self.nested(|parser| parser.operation(PREFIX))?,
                _ => self.operation(level + 1)?,
            };
            let after = self.side(&right, at + 1);
            let middle = compared.take().filter(|_| level == COMPARISON);
            compared = (level == COMPARISON).then(|| (right.clone(), after.clone()));
            let before = middle.as_ref().map_or(before, |(_, side)| side.clone());
            left = match middle {
                Some((middle, _)) => Expr::all([left, Expr::binary(operator, middle, right)]),
                None => Expr::binary(operator, left, right),
            };
            self.join_sides(&before, operator, &after, &left)?;
        }
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth + 1;
        at_most(depth, MAX_NESTING, "an expression is nested", "deep")?;
        self.depth = depth;
        let read = read(self);
        self.depth -= 1;
        read
    }

    fn operand(&mut self) -> Result<Expr> {
        self.slashes.clear();
        let token = self.peek();
        if is_number(token) {
            return self.number();
        } else if let Some(place) = self.names.iter().position(|name| name == token) {
            self.next += 1;
            return Ok(Expr::Variable(place));
        }
        let (operator, level) = match (token, meanings(token).last()) {
            (_, Some((function, ATOM))) => return self.call(function),
            (_, Some((Operator::One(operator), level))) => (operator, level),
            ("not", _) => (Unary::Not, NOT),
            ("(", _) if self.is_position() == Some(false) => return self.position_test(),
            ("(", _) => {
                self.next += 1;
                return self.before(")", "')'");
            }
            _ => return Err(self.unknown()),
        };
        self.next += 1;
        let of = self.nested(|parser| parser.operation(level))?;
        self.slashes.retain_mut(|slash| {
            slash.is_subtracted ^= true;
            operator == Unary::Negate
        });
        Ok(Expr::unary(operator, of))
    }

    fn number(&mut self) -> Result<Expr> {
        let number = match number::whole(self.peek()) {
            Ok(number) => number.to_u64().and_then(|number| number.try_into().ok()),
            Err(error) if error.is_limit() => None,
            Err(_) => {
                let mistake = format!("{} is not a whole number", quoted(self.peek()));
                let hint = "write 2*t for twice t, and 2*t >= n for t >= 0.5 times n";
                return Err(self.mistake(mistake).hint(hint));
            }
        };
        let limit = || ParseError::limit("a number in an expression is at most 2^63-1");
        self.next += 1;
        number.map(Expr::Number).ok_or_else(limit)
    }

    fn call(&mut self, function: Operator) -> Result<Expr> {
        let name = self.peek().to_owned();
        self.next += 1;
        self.expect("(", format_args!("'(' after {name}"))?;
        let call = match function {
            Operator::One(operator) => Expr::unary(operator, self.before(")", "')'")?),
            Operator::Two(operator) => {
                let first = self.before(",", format_args!("',' and a second number for {name}"))?;
                let rest = match operator {
                    Binary::Gcd | Binary::Min | Binary::Max => self.list(")", Self::expression)?,
                    _ => vec![self.before(")", "')'")?],
                };
                Expr::join(operator, [first.clone()].into_iter().chain(rest)).unwrap_or(first)
            }
        };
        self.slashes.clear();
        Ok(call)
    }

    /// A whole expression, and the token `end` after it.
    pub(super) fn before(&mut self, end: &str, wanted: impl Display) -> Result<Expr> {
        let expr = self.nested(Self::expression)?;
        self.expect(end, wanted).map(|()| expr)
    }

    /// What `read` makes of one item or more, with commas between them and the token `end` after.
    pub(super) fn list<T>(
        &mut self,
        end: &str,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![self.nested(&mut read)?];
        while self.accept(",") {
            items.push(self.nested(&mut read)?);
        }
        self.expect(end, format_args!("',' or '{end}'"))?;
        Ok(items)
    }

    /// These tokens as they were typed.
    pub fn source(&self, tokens: std::ops::Range<usize>) -> &'a str {
        self.text[self.tokens[tokens.start].0..self.tokens[tokens.end].0].trim_end()
    }

    pub fn peek(&self) -> &str {
        self.ahead(0)
    }

    /// The token `count` after the next. An empty one marks the end.
    pub fn ahead(&self, count: usize) -> &str {
        let token = self.tokens.get(self.next + count);
        token.map_or("", |token| &token.1)
    }

    /// The tokens from the next on.
    pub fn rest(&self) -> impl Iterator<Item = &str> {
        let tokens = &self.tokens[self.next..self.tokens.len() - 1];
        tokens.iter().map(|token| &*token.1)
    }

    /// Passes over `token`, if it is the next.
    pub fn accept(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next && !token.is_empty());
        is_next
    }

    pub fn expect(&mut self, token: &str, wanted: impl Display) -> Result<()> {
        match self.accept(token) {
            true => Ok(()),
            false => Err(self.unexpected(wanted)),
        }
    }

    /// A name that is not taken yet, as it was typed.
    pub fn new_name(&mut self, taken: &[&str]) -> Result<&'a str> {
        let (place, name) = &self.tokens[self.next];
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || name.contains('.') {
            return Err(self.unexpected("a name, such as n"));
        } else if is_reserved(name) || taken.contains(&&**name) || self.names.contains(name) {
            let taken = "has a meaning already, so choose another name";
            return Err(self.mistake(format_args!("{} {taken}", quoted(name))));
        }
        self.next += 1;
        Ok(&self.text[*place..][..name.len()])
    }

    fn unknown(&self) -> ParseError {
        let names = self.names.join(", ");
        if !self.peek().starts_with(char::is_alphabetic) || is_reserved(self.peek()) {
            return self.unexpected(format_args!("{names}, a number or '('"));
        }
        let functions = functions().join(", ");
        self.mistake(format_args!("{} is not known", quoted(self.peek())))
            .hint(match (self.ahead(1), self.names_hint) {
                ("(", _) => format!("the functions are {functions}"),
                (_, Some(hint)) => hint.into(),
                (_, None) => format!("the names here are {names}"),
            })
    }

    pub fn unexpected(&self, wanted: impl Display) -> ParseError {
        let found = match self.peek() {
            "" => "the end".into(),
            token => quoted(token),
        };
        let mistake = self.mistake(format_args!("expected {wanted}, but found {found}"));
        match self.peek() {
            "=" => mistake.hint("comparisons are written ==, !=, <= and >="),
            "," => mistake.hint(JOINING_HINT),
            ".." | "…" => mistake.hint("a range is written 1..k, and follows 'in' or '{'"),
            "where" => mistake.hint("'where' comes before '->', and a move's condition after 'if'"),
            "divides" | "∣" => mistake.hint(DIVISOR_HINT),
            _ => mistake,
        }
    }

    /// `message`, above the line around the next token with a mark under that.
    pub fn mistake(&self, message: impl Display) -> ParseError {
        const AROUND: usize = 42;
        let (place, token) = &self.tokens[self.next];
        let (before, len) = (&self.text[..*place], token.chars().count());
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let column = before[start..].chars().count();
        let skipped = column.saturating_sub(AROUND);
        let line = self.text[start..].lines().next().unwrap_or_default();
        let shown = line.chars().skip(skipped).take(AROUND + 30);
        let shown = String::from_iter(shown.map(|c| if c.is_control() { '?' } else { c }));
        let lead = if skipped == 0 { "" } else { "... " };
        let indent = " ".repeat(lead.len() + column - skipped);
        let mark = "^".repeat(len.clamp(1, 30));
        let number = match self.text.trim().contains('\n') {
            true => format!("line {}: ", before.matches('\n').count() + 1),
            false => String::new(),
        };
        let first = before.chars().count();
        let shown = shown.trim_end();
        let text = format!("{number}{message}\n  {lead}{shown}\n  {indent}{mark}");
        ParseError::bad_input(text).pointing_at(first..first + len)
    }
}

/// Refuses a `count` above `most`: "`subject` at most 1,000 `things`".
pub fn at_most(count: usize, most: usize, subject: &str, things: &str) -> Result<()> {
    let most = match most {
        _ if count <= most => return Ok(()),
        1_000.. => format!("{},{:03}", most / 1_000, most % 1_000),
        _ => most.to_string(),
    };
    Err(ParseError::limit(format_args!(
        "{subject} at most {most} {things}"
    )))
}

fn is_reserved(word: &str) -> bool {
    KEYWORDS.contains(&word) || meanings(word).next().is_some()
}

/// Whether something like `t | n` stands as a test.
fn tests_bit_or(expr: &Expr) -> bool {
    match expr {
        Expr::Unary(Unary::Not, of) => tests_bit_or(of),
        Expr::Binary(Binary::And | Binary::Or, both) => both.iter().any(tests_bit_or),
        Expr::Binary(Binary::BitOr, both) => both.iter().any(|it| matches!(it, Expr::Variable(_))),
        _ => false,
    }
}
