//! A formula in the few operations that C, Rust and Python all have, with truth apart from numbers.

use laststone_base::Of;
use laststone_rules::expression::{Binary, Expr, Unary};

#[derive(Clone, Debug)]
pub enum Term {
    Truth(bool),
    Number(i64),
    /// One of the position's numbers.
    Name(usize),
    Negative(Box<Self>),
    /// The operator is spelt as in C. No quotient depends on which way a language rounds.
    Infix(&'static str, Box<[Self; 2]>),
    /// `min`, `max` or `abs`.
    Call(&'static str, Vec<Self>),
    If(Box<[Self; 3]>),
}

/// A term, and the least and the greatest value that it can have.
type Bounded = (Term, i64, i64);

impl Term {
    /// With numbers up to this, no part of a term overflows 64 bits.
    pub const LARGEST: u64 = 1_000_000_000_000_000_000;

    /// The nim-value that `formula` gives, or that the position wins.
    pub(super) fn new(formula: &Expr, of: Of) -> Option<Self> {
        match of {
            Of::Nimbers => Some(number(formula)?.0),
            _ => truth(formula, false),
        }
    }
}

fn infix(operator: &'static str, left: Term, right: Term) -> Term {
    Term::Infix(operator, Box::new([left, right]))
}

/// That the truth of `expr` is `wanted`.
fn truth(expr: &Expr, wanted: bool) -> Option<Term> {
    use Binary::*;
    let either = |operators: [&'static str; 2]| operators[usize::from(!wanted)];
    let (operator, [a, b]) = match expr {
        Expr::Number(number) => return Some(Term::Truth((*number != 0) == wanted)),
        Expr::Unary(Unary::Not, of) => return truth(of, !wanted),
        Expr::Binary(operator, both) => (operator, &**both),
        _ => return None,
    };
    let relations = match operator {
        And => {
            return Some(infix(
                either(["&&", "||"]),
                truth(a, wanted)?,
                truth(b, wanted)?,
            ));
        }
        Or => {
            return Some(infix(
                either(["||", "&&"]),
                truth(a, wanted)?,
                truth(b, wanted)?,
            ));
        }
        IsPower if *b == Expr::Number(2) => {
            let lower = Expr::binary(Subtract, a.clone(), Expr::Number(1));
            let [is_positive, has_one_bit] = [
                (Greater, a.clone()),
                (Equal, Expr::binary(BitAnd, a.clone(), lower)),
            ]
            .map(|(relation, left)| Expr::binary(relation, left, Expr::Number(0)));
            return truth(&Expr::binary(And, is_positive, has_one_bit), wanted);
        }
        Equal => ["==", "!="],
        Unequal => ["!=", "=="],
        Less => ["<", ">="],
        AtMost => ["<=", ">"],
        Greater => [">", "<="],
        AtLeast => [">=", "<"],
        _ => return None,
    };
    Some(infix(either(relations), number(a)?.0, number(b)?.0))
}

fn number(expr: &Expr) -> Option<Bounded> {
    if let Some(number) = expr.constant() {
        return Some((Term::Number(number), number, number));
    }
    Some(match expr {
        Expr::Variable(place) => (Term::Name(*place), 0, Term::LARGEST as i64),
        Expr::Unary(operator, of) => {
            let (of, low, high) = number(of)?;
            let (least, most) = (high.checked_neg()?, low.checked_neg()?);
            match operator {
                Unary::Negate => (Term::Negative(of.into()), least, most),
                Unary::Abs => (Term::Call("abs", vec![of]), 0, high.max(most)),
                _ => return None,
            }
        }
        Expr::If(parts) => {
            let (then, otherwise) = (number(&parts[1])?, number(&parts[2])?);
            let parts = Box::new([truth(&parts[0], true)?, then.0, otherwise.0]);
            (
                Term::If(parts),
                then.1.min(otherwise.1),
                then.2.max(otherwise.2),
            )
        }
        Expr::Binary(operator, both) => binary(*operator, number(&both[0])?, number(&both[1])?)?,
        _ => return None,
    })
}

fn binary(operator: Binary, (a, low, high): Bounded, (b, least, most): Bounded) -> Option<Bounded> {
    use Binary::*;
    let ends = [(low, least), (low, most), (high, least), (high, most)];
    let ends = ends.map(|(a, b)| operator.apply(a, b).ok());
    let (from, to) = (ends.into_iter().min()??, ends.into_iter().max()??);
    let is_divisor = least == most && (1..1 << 62).contains(&least);
    Some(match operator {
        Add => (infix("+", a, b), from, to),
        Subtract => (infix("-", a, b), from, to),
        Multiply => (infix("*", a, b), from, to),
        Min => (Term::Call("min", vec![a, b]), from, to),
        Max => (Term::Call("max", vec![a, b]), from, to),
        Divide if is_divisor && low >= 0 => (infix("/", a, b), from, to),
        Remainder if is_divisor && low >= 0 => (infix("%", a, b), 0, most - 1),
        Remainder if is_divisor => {
            let positive = infix("+", infix("%", a, b.clone()), b.clone());
            (infix("%", positive, b), 0, most - 1)
        }
        BitAnd if low >= 0 => (infix("&", a, b), 0, high),
        BitAnd | BitOr | Xor => {
            let top = [low, high, least, most]
                .map(i64::unsigned_abs)
                .into_iter()
                .max()?;
            let top = i64::try_from((top + 1).checked_next_power_of_two()?).ok()?;
            let sign = match operator {
                BitAnd => "&",
                BitOr => "|",
                _ => "^",
            };
            (
                infix(sign, a, b),
                if low.min(least) < 0 { -top } else { 0 },
                top,
            )
        }
        _ => return None,
    })
}
