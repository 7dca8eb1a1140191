//! The change of numbers: each large number x is written as `high * unit + low`.
//!
//! With 0 <= low < unit, every natural number has just one such pair of digits. So a sentence about
//! the numbers is a sentence about their digits, and there the product need never be worked out:
//!
//! - Sums, and multiples by a constant, go digit by digit. They may leave `low` outside its range.
//! - `low // unit` is then what must be carried. It is found by cases, one for each value that it
//!   takes, and if it takes too many the sentence is refused.
//! - After the carry, a number has the sign of its first digit that is not 0, its quotient by the
//!   unit is `high`, and its remainder is `low`.
//!
//! What is left has only sums of digits, which an automaton reads. It may first be changed again,
//! by a second unit.

use laststone_base::{Error, Result};
use laststone_rules::expression::{Binary, Expr, Unary};

use crate::{Automaton, Logic, Track};

/// The most that is carried, the largest constant that divides a number of two digits, and the most
/// units in a divisor or a factor.
const CARRY: i64 = 24;
const DIVISOR: i64 = 64;
const UNITS: i64 = 8;
/// A low digit keeps its number's track. The high digits of each change lie so many tracks on.
const STRIDE: Track = 1_000;

const ZERO: Expr = Expr::Number(0);
pub const UNFIT: Error =
    Error::NoProof("no change of numbers leaves only sums in the rule and the moves");

/// The `unit` must be at least 1, and read none of the numbers that are `split`.
#[derive(Clone, Debug)]
pub struct Change {
    pub unit: Expr,
    pub split: Vec<Track>,
}

/// Makes automata that read the digits which these `changes` give, the first change first.
#[derive(Clone, Copy)]
pub struct Digits<'a> {
    pub logic: Logic<'a>,
    pub changes: &'a [Change],
}

/// `high * unit + low`, which is an expression's value in the tuples of `when`.
struct Value {
    when: Automaton,
    high: Expr,
    low: Expr,
}

impl Change {
    /// The track of the high digit of `number`, where `later` changes follow this one.
    pub fn high(number: Track, later: usize) -> Track {
        number + STRIDE * (later + 1)
    }
}

/// The tracks of the digits of some `numbers`, the highest digit of each first.
pub fn tracks(changes: &[Change], numbers: &[Track]) -> Vec<Track> {
    let digits = |&number: &Track| {
        let changes = changes.iter().rev().enumerate().rev();
        let own = changes.filter(move |(_, change)| change.split.contains(&number));
        let highs = own.map(move |(later, _)| Change::high(number, later));
        highs.chain([number])
    };
    numbers.iter().flat_map(digits).collect()
}

impl Digits<'_> {
    /// The tuples of `within`, each with every value of some more `numbers`.
    pub fn every(self, within: &Automaton, numbers: &[Track]) -> Result<Automaton> {
        let Some(Change { unit, split }) = self.changes.first() else {
            return Ok(within.clone());
        };
        let mut within = self.below().every(within, numbers)?;
        for &number in numbers.iter().filter(|number| split.contains(number)) {
            let is_digit = Expr::binary(Binary::Less, Expr::Variable(number), unit);
            within = self.below().truth(&within, &is_digit)?;
        }
        Ok(within)
    }

    /// The tuples that `set` has for some values of these `numbers`.
    pub fn exists(self, numbers: &[Track], set: &Automaton) -> Result<Automaton> {
        self.logic.exists(&tracks(self.changes, numbers), set)
    }

    /// The tuples of `within` in which `test` fails.
    pub fn falsehood(self, within: &Automaton, test: &Expr) -> Result<Automaton> {
        self.logic.and_not(within, &self.truth(within, test)?)
    }

    /// The tuples of `within` in which `test` holds. A branch that none of them takes is not read.
    pub fn truth(self, within: &Automaton, test: &Expr) -> Result<Automaton> {
        use Binary::*;
        let logic = self.logic;
        if within.is_empty() {
            return Ok(within.clone());
        } else if self.changes.is_empty() {
            return logic.and(within, &logic.truth(test)?);
        } else if self.is_plain(test) {
            return self.below().truth(within, test);
        }
        let branch = |test, then, otherwise| {
            let holds = self.truth(within, test)?;
            let otherwise = self.truth(&logic.and_not(within, &holds)?, otherwise)?;
            logic.or(&self.truth(&holds, then)?, &otherwise)
        };
        match test {
            Expr::Unary(Unary::Not, of) => self.falsehood(within, of),
            Expr::Binary(And, both) => self.truth(&self.truth(within, &both[0])?, &both[1]),
            Expr::Binary(Or, both) => branch(&both[0], &Expr::Number(1), &both[1]),
            Expr::If(all) => branch(&all[0], &all[1], &all[2]),
            Expr::Binary(relation, both) if relation.compares() => {
                let [a, b] = (**both).clone();
                // A take's bound is the largest number. The last, a parameter, often settles it.
                if let (AtMost, Expr::Binary(Max, ends)) = (relation, &b) {
                    let [y, z] = (**ends).clone().map(|end| op(AtMost, &a, &end));
                    return self.truth(within, &op(Or, &z, &y));
                }
                let mut all = logic.constant(Vec::new(), false)?;
                for value in self.values(within, &op(Subtract, &a, &b))? {
                    let values = match value.high {
                        ZERO => vec![value],
                        _ => self.carried(&value)?,
                    };
                    for Value { when, high, low } in values {
                        let [by_high, by_low] = [&high, &low].map(|it| op(*relation, it, &ZERO));
                        let sign = match high {
                            ZERO => by_low,
                            _ => Expr::If(Box::new([high, by_high, by_low])),
                        };
                        all = logic.or(&all, &self.below().truth(&when, &sign)?)?;
                    }
                }
                Ok(all)
            }
            _ => self.truth(within, &op(Unequal, test, &ZERO)),
        }
    }

    fn below(self) -> Self {
        let changes = &self.changes[1..];
        Self { changes, ..self }
    }

    /// Whether this change leaves `expr` as it is.
    fn is_plain(self, expr: &Expr) -> bool {
        expr.nodes().all(|node| match node {
            Expr::Variable(number) => !self.changes[0].split.contains(number),
            Expr::If(_) => false,
            _ => is_linear(node),
        })
    }

    /// The value of `expr`, by cases that part `within`.
    fn values(self, within: &Automaton, expr: &Expr) -> Result<Vec<Value>> {
        use Binary::*;
        let only = |high| {
            let (when, low) = (within.clone(), expr.clone());
            Ok(vec![Value { when, high, low }])
        };
        let choose = |test: &Expr, then: &Expr, otherwise: &Expr| {
            let holds = self.truth(within, test)?;
            let mut values = self.values(&self.logic.and_not(within, &holds)?, otherwise)?;
            values.extend(self.values(&holds, then)?);
            Ok(values)
        };
        match expr {
            _ if within.is_empty() => Ok(Vec::new()),
            _ if self.is_plain(expr) => only(ZERO),
            Expr::Variable(x) => only(Expr::Variable(Change::high(*x, self.changes.len() - 1))),
            Expr::If(all) => choose(&all[0], &all[1], &all[2]),
            Expr::Unary(Unary::Not, of) => choose(of, &ZERO, &Expr::Number(1)),
            Expr::Unary(Unary::Negate, of) => self.values(within, &op(Subtract, &ZERO, of)),
            Expr::Unary(Unary::Abs, of) => {
                choose(&op(Less, of, &ZERO), &op(Subtract, &ZERO, of), of)
            }
            Expr::Binary(Min, both) => choose(&op(Less, &both[0], &both[1]), &both[0], &both[1]),
            Expr::Binary(Max, both) => choose(&op(Less, &both[0], &both[1]), &both[1], &both[0]),
            Expr::Binary(operator, _) if operator.compares() || matches!(operator, And | Or) => {
                choose(expr, &Expr::Number(1), &ZERO)
            }
            Expr::Binary(operator, both) => {
                let mut values = Vec::new();
                for a in self.values(within, &both[0])? {
                    for b in self.values(&a.when, &both[1])? {
                        let when = b.when.clone();
                        let (high, low) = (a.high.clone(), a.low.clone());
                        values.extend(self.binary(*operator, Value { when, high, low }, &b)?);
                    }
                }
                Ok(values)
            }
            _ => Err(UNFIT),
        }
    }

    /// Both operands have the same tuples.
    fn binary(self, operator: Binary, a: Value, b: &Value) -> Result<Vec<Value>> {
        use Binary::*;
        let value = |when: &Automaton, high, low| {
            let when = when.clone();
            Value { when, high, low }
        };
        let only = |high, low| Ok(vec![value(&a.when, high, low)]);
        let constant = |of: &Value| of.low.constant().filter(|_| of.high == ZERO);
        let low = op(operator, &a.low, &b.low);
        let are_small = a.high == ZERO && b.high == ZERO;
        match (operator, constant(&a), constant(b)) {
            (_, Some(_), Some(_)) => return only(ZERO, low),
            (Add | Subtract, ..) => return only(op(operator, &a.high, &b.high), low),
            (Multiply, Some(_), _) => return only(op(Multiply, &b.high, &a.low), low),
            (Multiply, _, Some(_)) => return only(op(Multiply, &a.high, &b.low), low),
            (Multiply, ..) if are_small => {
                for (x, y) in [(&a, b), (b, &a)] {
                    if let Some(units) = self.units(y)? {
                        return only(op(Multiply, &x.low, &units), ZERO);
                    }
                }
            }
            // The high digit is a multiple of the divisor, and a rest that joins the low digit.
            (Divide | Remainder, _, Some(divisor @ 1..=DIVISOR)) if !are_small => {
                let (rest, mut values) = (op(Remainder, &a.high, &b.low), Vec::new());
                for units in (0..divisor).map(Expr::Number) {
                    let when = self.below().truth(&a.when, &op(Equal, &rest, &units))?;
                    let low = op(Add, &a.low, &op(Multiply, &self.changes[0].unit, &units));
                    let high = match operator {
                        Divide => op(Divide, &a.high, &b.low),
                        _ => ZERO,
                    };
                    values.push(value(&when, high, op(operator, &low, &b.low)));
                }
                return Ok(values);
            }
            (Divide | Remainder, _, None) if b.high == ZERO => {
                if let Some(units) = self.units(b)? {
                    let divide = |Value { when, high, low }| match operator {
                        Divide => value(&when, ZERO, op(Divide, &high, &units)),
                        _ => value(&when, op(Remainder, &high, &units), low),
                    };
                    return Ok(self.carried(&a)?.into_iter().map(divide).collect());
                } else if are_small && self.changes.len() == 1 {
                    let divide = |(when, quotient, rest)| {
                        let low = if operator == Divide { quotient } else { rest };
                        value(&when, ZERO, low)
                    };
                    let quotients = self.quotients(&a, &b.low)?;
                    return Ok(quotients.into_iter().map(divide).collect());
                }
            }
            _ => {}
        }
        are_small.then(|| only(ZERO, low)).ok_or(UNFIT)?
    }

    /// How many times the unit a value with no high digit is, if that is always the same.
    fn units(self, value: &Value) -> Result<Option<Expr>> {
        if !value.low.nodes().all(is_linear) {
            return Ok(None);
        }
        for units in (1..=UNITS).map(Expr::Number) {
            let multiple = op(Binary::Multiply, &self.changes[0].unit, &units);
            let is_equal = op(Binary::Equal, &value.low, &multiple);
            if value.low == multiple || self.below().falsehood(&value.when, &is_equal)?.is_empty() {
                return Ok(Some(units));
            }
        }
        Ok(None)
    }

    /// The same value, with 0 <= low < unit.
    fn carried(self, value: &Value) -> Result<Vec<Value>> {
        let carry = |(when, carry, low)| {
            let high = op(Binary::Add, &value.high, &carry);
            Value { when, high, low }
        };
        let quotients = self.quotients(value, &self.changes[0].unit)?;
        Ok(quotients.into_iter().map(carry).collect())
    }

    /// Each quotient of the low digit by `divisor`: where it is that, the quotient, and the rest.
    fn quotients(self, of: &Value, divisor: &Expr) -> Result<Vec<(Automaton, Expr, Expr)>> {
        use Binary::*;
        let rest = |quotient| {
            op(
                Subtract,
                &of.low,
                &op(Multiply, divisor, &Expr::from(quotient)),
            )
        };
        let reaches = |quotient| op(AtLeast, &rest(quotient), &ZERO);
        let (below, mut cases) = (self.below(), Vec::new());
        if !below
            .truth(&of.when, &op(AtMost, divisor, &ZERO))?
            .is_empty()
        {
            return Err(UNFIT);
        }
        let natural = below.truth(&of.when, &reaches(0))?;
        let negative = self.logic.and_not(&of.when, &natural)?;
        for (mut left, mut quotient, step) in [(natural, 0, 1), (negative, -1, -1)] {
            let beyond = |left: &Automaton, quotient| match step {
                1 => below.truth(left, &reaches(quotient + 1)),
                _ => below.falsehood(left, &reaches(quotient)),
            };
            while !left.is_empty() {
                // Most carries are tiny, and spare the large automaton of the limit.
                if quotient == 3 * step && !beyond(&left, CARRY * step)?.is_empty() {
                    return Err(UNFIT);
                }
                let later = beyond(&left, quotient)?;
                let when = self.logic.and_not(&left, &later)?;
                cases.extend(
                    (!when.is_empty()).then(|| (when, Expr::Number(quotient), rest(quotient))),
                );
                (left, quotient) = (later, quotient + step);
            }
        }
        Ok(cases)
    }
}

/// Whether the operator at the top of `expr` is no product of two unknowns, nor a division by one.
pub fn is_linear(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(Binary::Multiply, both) => both.iter().any(|it| it.constant().is_some()),
        Expr::Binary(Binary::Divide | Binary::Remainder, both) => both[1].constant().is_some(),
        _ => true,
    }
}

/// `a` and `b` joined by `operator`, without a 0 or a 1 that plainly changes nothing.
pub fn op(operator: Binary, a: &Expr, b: &Expr) -> Expr {
    use Binary::*;
    match (operator, a, b) {
        (Add | Subtract, _, &ZERO) | (Multiply | Divide, _, Expr::Number(1)) => a.clone(),
        (Multiply, &ZERO, _) | (Multiply, _, &ZERO) | (Remainder, _, Expr::Number(1)) => ZERO,
        _ => Expr::binary(operator, a, b),
    }
}
