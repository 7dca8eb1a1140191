//! Reads a condition by the precedence of its operators, and points at a mistake.

use std::fmt::Display;

use super::expr::{Binary, Expr, Unary};
use super::tokens::{is_number, tokens};
use crate::ParseError;
use crate::notation::{Result, number, text::quoted};

const MAX_CHARS: usize = 1_000;
const MAX_NESTING: usize = 32;

const JOINING_HINT: &str = "join conditions with && or ||";
const DIVISOR_HINT: &str = "for 't divides n', write n % t == 0";

// How tightly each kind of operator binds.
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const PREFIX: u8 = 11;

#[derive(Clone, Copy)]
enum Function {
    One(Unary),
    Two(Binary),
}

const FUNCTIONS: [(&str, Function); 11] = [
    ("gcd", Function::Two(Binary::Gcd)),
    ("min", Function::Two(Binary::Min)),
    ("max", Function::Two(Binary::Max)),
    ("abs", Function::One(Unary::Abs)),
    ("isqrt", Function::One(Unary::Isqrt)),
    ("popcount", Function::One(Unary::Popcount)),
    ("digit_sum", Function::One(Unary::DigitSum)),
    ("has_digit", Function::Two(Binary::HasDigit)),
    ("is_prime", Function::One(Unary::IsPrime)),
    ("is_square", Function::One(Unary::IsSquare)),
    ("is_power", Function::Two(Binary::IsPower)),
];

/// As in Python and Rust, bit operations bind more tightly than comparisons.
fn infix(token: &str) -> Option<(Binary, u8)> {
    Some(match token {
        "||" | "or" => (Binary::Or, 1),
        "&&" | "and" => (Binary::And, 2),
        "==" => (Binary::Equal, COMPARISON),
        "!=" | "≠" => (Binary::Unequal, COMPARISON),
        "<" => (Binary::Less, COMPARISON),
        "<=" | "≤" => (Binary::AtMost, COMPARISON),
        ">" => (Binary::Greater, COMPARISON),
        ">=" | "≥" => (Binary::AtLeast, COMPARISON),
        "|" => (Binary::BitOr, 5),
        "^" | "xor" => (Binary::Xor, 6),
        "&" => (Binary::BitAnd, 7),
        "<<" => (Binary::ShiftLeft, 8),
        ">>" => (Binary::ShiftRight, 8),
        "+" => (Binary::Add, 9),
        "-" => (Binary::Subtract, 9),
        "*" => (Binary::Multiply, 10),
        "/" | "//" => (Binary::Divide, 10),
        "%" | "mod" => (Binary::Remainder, 10),
        "**" => (Binary::Power, PREFIX + 1),
        _ => return None,
    })
}

pub fn condition(text: &str) -> Result<Expr> {
    if text.chars().count() > MAX_CHARS {
        return Err(ParseError::limit(
            "a condition has at most 1,000 characters",
        ));
    }
    if text.is_empty() {
        let example = "put it all in quotes: 'where t <= n/2'";
        return Err(ParseError::bad_input("no condition follows 'where'").hint(example));
    }
    let lower = text.to_ascii_lowercase();
    let mut parser = Parser {
        text,
        tokens: tokens(&lower),
        next: 0,
        depth: 0,
    };
    let expr = parser.operation(0)?;
    parser.expect("", "an operator")?;
    if tests_bit_or(&expr) {
        let mistake = ParseError::bad_input("'|' works on bits, so this test is always true");
        return Err(mistake.hint(DIVISOR_HINT));
    }
    Ok(expr)
}

/// Whether something like `t | n` stands as a test. Neither `t` nor `n` is ever 0.
fn tests_bit_or(expr: &Expr) -> bool {
    match expr {
        Expr::Unary(Unary::Not, of) => tests_bit_or(of),
        Expr::Binary(Binary::And | Binary::Or, both) => both.iter().any(tests_bit_or),
        Expr::Binary(Binary::BitOr, both) => {
            both.contains(&Expr::Take) || both.contains(&Expr::Heap)
        }
        _ => false,
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(usize, &'a str)>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// Operands, joined by operators that bind at least as tightly as `least`.
    fn operation(&mut self, least: u8) -> Result<Expr> {
        let mut left = self.operand()?;
        // The right side of the comparison just read: a < b < c means a < b && b < c.
        let mut compared: Option<Expr> = None;
        while let Some((operator, level)) = infix(self.peek()).filter(|found| found.1 >= least) {
            let beside = [self.tokens[self.next - 1].1, self.tokens[self.next + 1].1];
            if self.peek() == "^" && beside.into_iter().any(is_number) {
                let both = "write t**2 for a power, or t xor 2 for the exclusive or";
                return Err(self
                    .mistake("'^' beside a number could mean two things")
                    .hint(both));
            }
            let is_bits =
                |expr: &Expr| matches!(expr, Expr::Binary(Binary::BitAnd | Binary::BitOr, _));
            if level == COMPARISON && beside[0] != ")" && compared.as_ref().is_some_and(is_bits) {
                let mistake = self.mistake("'&' and '|' work on bits, and cannot join comparisons");
                return Err(mistake.hint(JOINING_HINT));
            }
            self.next += 1;
            let right = match operator {
                Binary::Power => self.nested(PREFIX)?,
                _ => self.operation(level + 1)?,
            };
            let middle = compared.take().filter(|_| level == COMPARISON);
            compared = (level == COMPARISON).then(|| right.clone());
            left = match middle {
                Some(middle) => binary(Binary::And, left, binary(operator, middle, right)),
                None => binary(operator, left, right),
            };
            // Chains within chains would double at each level.
            if level == COMPARISON && left.nodes().nth(2 * MAX_CHARS).is_some() {
                return Err(ParseError::limit("the comparisons are nested too deeply"));
            }
        }
        Ok(left)
    }

    fn nested(&mut self, least: u8) -> Result<Expr> {
        if self.depth == MAX_NESTING {
            let limit = format!("a condition is nested at most {MAX_NESTING} deep");
            return Err(ParseError::limit(limit));
        }
        self.depth += 1;
        let expr = self.operation(least);
        self.depth -= 1;
        expr
    }

    fn operand(&mut self) -> Result<Expr> {
        let token = self.peek();
        let function = FUNCTIONS.iter().find(|(name, _)| *name == token);
        let is_known = ["t", "n", "(", "-", "!", "~", "not"].contains(&token);
        if is_number(token) {
            return self.number();
        } else if !is_known && function.is_none() {
            return Err(self.unknown());
        }
        self.next += 1;
        match (token, function) {
            (_, Some(&(name, function))) => self.call(name, function),
            ("t", _) => Ok(Expr::Take),
            ("n", _) => Ok(Expr::Heap),
            ("-", _) => Ok(unary(Unary::Negate, self.nested(PREFIX)?)),
            ("!", _) => Ok(unary(Unary::Not, self.nested(PREFIX)?)),
            ("~", _) => Ok(unary(Unary::Complement, self.nested(PREFIX)?)),
            ("not", _) => Ok(unary(Unary::Not, self.nested(NOT)?)),
            _ => self.before(")", "')'"),
        }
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
        let limit = || ParseError::limit("a number in a condition is at most 2^63-1");
        self.next += 1;
        number.map(Expr::Number).ok_or_else(limit)
    }

    fn call(&mut self, name: &str, function: Function) -> Result<Expr> {
        self.expect("(", format_args!("'(' after {name}"))?;
        Ok(match function {
            Function::One(operator) => unary(operator, self.before(")", "')'")?),
            Function::Two(operator) => {
                let first = self.before(",", format_args!("',' and a second number for {name}"))?;
                binary(operator, first, self.before(")", "')'")?)
            }
        })
    }

    /// A whole expression, and the token `end` after it.
    fn before(&mut self, end: &str, wanted: impl Display) -> Result<Expr> {
        let expr = self.nested(0)?;
        self.expect(end, wanted).map(|()| expr)
    }

    fn peek(&self) -> &'a str {
        self.tokens[self.next].1
    }

    fn expect(&mut self, token: &str, wanted: impl Display) -> Result<()> {
        if self.peek() != token {
            return Err(self.unexpected(wanted));
        }
        self.next += 1;
        Ok(())
    }

    fn unknown(&self) -> ParseError {
        if !self.peek().starts_with(char::is_alphabetic) {
            return self.unexpected("t, n, a number or '('");
        }
        let functions = FUNCTIONS.map(|(name, _)| name).join(", ");
        self.mistake(format_args!("{} is not known", quoted(self.peek())))
            .hint(format_args!(
                "t is the take and n the heap; the functions are {functions}"
            ))
    }

    fn unexpected(&self, wanted: impl Display) -> ParseError {
        let found = match self.peek() {
            "" => "the end".into(),
            token => quoted(token),
        };
        let mistake = self.mistake(format_args!("expected {wanted}, but found {found}"));
        match self.peek() {
            "=" => mistake.hint("comparisons are written ==, !=, <= and >="),
            "," => mistake.hint(JOINING_HINT),
            "divides" | "∣" => mistake.hint(DIVISOR_HINT),
            _ => mistake,
        }
    }

    /// `message`, above the text around the next token with a mark under that.
    fn mistake(&self, message: impl Display) -> ParseError {
        const AROUND: usize = 36;
        let (place, token) = self.tokens[self.next];
        let column = self.text[..place].chars().count();
        let skipped = column.saturating_sub(AROUND);
        let shown = self.text.chars().skip(skipped).take(2 * AROUND);
        let shown = String::from_iter(shown.map(|c| if c.is_control() { '?' } else { c }));
        let lead = if skipped == 0 { "where " } else { "... " };
        let indent = " ".repeat(lead.len() + column - skipped);
        let mark = "^".repeat(token.chars().count().clamp(1, AROUND));
        ParseError::bad_input(format_args!("{message}\n  {lead}{shown}\n  {indent}{mark}"))
    }
}

fn unary(operator: Unary, of: Expr) -> Expr {
    Expr::Unary(operator, Box::new(of))
}

fn binary(operator: Binary, left: Expr, right: Expr) -> Expr {
    Expr::Binary(operator, Box::new([left, right]))
}
