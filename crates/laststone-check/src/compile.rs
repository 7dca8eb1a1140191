//! Turns an expression into the automaton of the numbers for which it holds.
//!
//! Numbers here have no limit, so nothing overflows. An expression that might divide by zero is
//! refused, since a divisor must be a constant.

use itertools::iproduct;
use laststone::Moves;
use laststone_base::{Error, Result};
use laststone_rules::Series;
use laststone_rules::expression::{Binary, Expr, Unary};

use crate::{Automaton, Linear, Logic, System, Track};

/// One of the cases into which an expression's value falls. They never overlap, and leave no gap.
#[derive(Clone)]
struct Case {
    /// Where it holds. There it allows just one value of each `hidden` track.
    when: Automaton,
    value: Linear,
    hidden: Vec<Track>,
}

impl Logic<'_> {
    /// Where `expr` is not 0. Each variable is the track of its number.
    pub fn truth(self, expr: &Expr) -> Result<Automaton> {
        use Binary::*;
        if !matches!(expr, Expr::Binary(And | Or, _))
            && let Some(set) = self.by_remainders(expr)?
        {
            return Ok(set);
        }
        match expr {
            // A nim-sum is 0 just where its two sides are equal, and that needs no bits.
            Expr::Binary(Xor, both) => self.truth(&Expr::Binary(Unequal, both.clone())),
            Expr::Binary(Equal, both)
                if both[1] == Expr::Number(0) && matches!(both[0], Expr::Binary(Xor, _)) =>
            {
                self.not(&self.truth(&both[0])?)
            }
            Expr::Unary(Unary::Not, of) => self.not(&self.truth(of)?),
            Expr::Binary(And, both) => self.and(&self.truth(&both[0])?, &self.truth(&both[1])?),
            Expr::Binary(Or, both) => self.or(&self.truth(&both[0])?, &self.truth(&both[1])?),
            Expr::Binary(relation, both) if relation.compares() => {
                let differences = self.pairs(both, |case, b| {
                    let value = case.value.plus(-1, b)?;
                    Ok(vec![Case { value, ..case }])
                })?;
                self.anywhere(&differences, |difference| match relation {
                    Equal => self.is_zero(difference),
                    Unequal => self.not(&self.is_zero(difference)?),
                    Less => self.is_natural(&difference.complement()?),
                    AtMost => self.is_natural(&difference.times(-1)?),
                    Greater => self.not(&self.is_natural(&difference.times(-1)?)?),
                    _ => self.is_natural(difference),
                })
            }
            Expr::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = self.truth(condition)?;
                let then = self.and(&self.truth(then)?, &condition)?;
                self.or(&then, &self.and_not(&self.truth(otherwise)?, &condition)?)
            }
            Expr::In(member, series) => self.holds_of(&self.series(Some(*series))?, &[member]),
            Expr::Binary(IsPower, both) => {
                let base = both[1].constant().and_then(|base| base.try_into().ok());
                self.holds_of(&self.series(base.and_then(Series::powers_of))?, &[&both[0]])
            }
            _ => self.anywhere(&self.cases(expr)?, |value| self.not(&self.is_zero(value)?)),
        }
    }

    /// Where the `arguments` are natural numbers that `set` accepts, one for each of its tracks.
    pub fn holds_of(self, set: &Automaton, arguments: &[&Expr]) -> Result<Automaton> {
        let (mut tracks, mut equations) = (Vec::new(), Vec::new());
        for &argument in arguments {
            match *argument {
                Expr::Variable(track) if !tracks.contains(&track) => tracks.push(track),
                _ => {
                    let track = self.new_track();
                    tracks.push(track);
                    equations.push((track, self.equals(track, argument)?));
                }
            }
        }
        let substitute =
            |set, (track, equation)| self.exists(&[track], &self.and(&set, &equation)?);
        equations
            .into_iter()
            .try_fold(set.renamed(tracks), substitute)
    }

    /// Where `track` is the value of `expr`.
    pub fn equals(self, track: Track, expr: &Expr) -> Result<Automaton> {
        let is_equal = |value: &Linear| self.is_zero(&value.plus(-1, &Linear::track(track))?);
        self.anywhere(&self.cases(expr)?, is_equal)
    }

    /// Where the last track's bits are `rule` of those of the other two.
    pub fn bitwise(
        self,
        tracks: [Track; 3],
        rule: impl Fn(bool, bool) -> bool,
    ) -> Result<Automaton> {
        if self.system != System::BINARY {
            return Err(Error::NoProof("bits and nim-sums need base 2"));
        }
        let follow = |_: &[(); 0], bits: usize| {
            (rule(bits & 4 != 0, bits & 2 != 0) == (bits & 1 != 0)).then_some([])
        };
        self.build(tracks.into(), [], follow, |_| true)
    }

    /// The members of a series that are a 1 and then groups of zeros.
    fn series(self, series: Option<Series>) -> Result<Automaton> {
        let group = match (self.system, series.and_then(Series::base)) {
            (System::FIBONACCI, _) if series == Some(Series::Named(Moves::FibonacciNumbers)) => {
                Some(1)
            }
            (System::Base(radix), Some(base)) => {
                (1..64).find(|&zeros| u64::from(radix).checked_pow(zeros) == Some(base))
            }
            _ => None,
        };
        let group = group.ok_or(Error::NoProof(
            "an automaton can read no infinite set but the powers of its base, or the Fibonacci numbers",
        ))?;
        let follow = |&[zeros]: &[Option<u32>; 1], digit: usize| match (zeros, digit) {
            (None, 1) => Some([Some(0)]),
            (_, 0) => Some([zeros.map(|zeros| (zeros + 1) % group)]),
            _ => None,
        };
        self.build(vec![0], [None], follow, |&[zeros]| zeros == Some(0))
    }

    /// Where `test` holds of the value.
    fn anywhere(
        self,
        cases: &[Case],
        test: impl Fn(&Linear) -> Result<Automaton>,
    ) -> Result<Automaton> {
        let mut all = self.constant(Vec::new(), false)?;
        for case in cases {
            let holds = self.and(&case.when, &test(&case.value)?)?;
            all = self.or(&all, &self.exists(&case.hidden, &holds)?)?;
        }
        Ok(all)
    }

    fn cases(self, expr: &Expr) -> Result<Vec<Case>> {
        use Binary::*;
        let always = |value| {
            let (when, hidden) = (self.constant(Vec::new(), true)?, Vec::new());
            Ok::<_, Error>(Case {
                when,
                value,
                hidden,
            })
        };
        if let Some(form) = Linear::of(expr).or_else(|| expr.constant().map(Linear::number)) {
            return Ok(vec![always(form)?]);
        }
        let mut cases = Vec::new();
        match expr {
            Expr::Number(_) | Expr::Variable(_) => unreachable!("those are linear"),
            Expr::Unary(Unary::Not, _)
            | Expr::In(..)
            | Expr::Binary(
                Or | And | Equal | Unequal | Less | AtMost | Greater | AtLeast | IsPower,
                _,
            ) => {
                let values = [1, 0].map(Linear::number);
                cases = self.choose(always(Linear::default())?, &self.truth(expr)?, values)?;
            }
            Expr::If(parts) => {
                let holds = self.truth(&parts[0])?;
                for (branch, guard) in [(&parts[2], self.not(&holds)?), (&parts[1], holds)] {
                    for case in self.cases(branch)? {
                        let when = self.and(&case.when, &guard)?;
                        cases.push(Case { when, ..case });
                    }
                }
            }
            Expr::Unary(operator, of) => {
                for case in self.cases(of)? {
                    cases.extend(self.of_one(*operator, case)?);
                }
            }
            Expr::Binary(operator, both) => {
                cases = self.pairs(both, |case, b| self.of_two(*operator, case, b))?;
            }
        }
        // Each track multiplies the alphabet, so those that are no longer needed go at once.
        let tidy = |mut case: Case| {
            let is_needed = |track: &&Track| case.value.factor(**track) != 0;
            let (kept, done): (_, Vec<_>) = case.hidden.iter().partition(is_needed);
            (case.when, case.hidden) = (self.exists(&done, &case.when)?, kept);
            Ok(case)
        };
        cases.retain(|case| !case.when.is_empty());
        cases.into_iter().map(tidy).collect()
    }

    /// Gives `join` each case of both operands at once, with the first's value, and the second's.
    fn pairs(
        self,
        [a, b]: &[Expr; 2],
        join: impl Fn(Case, &Linear) -> Result<Vec<Case>>,
    ) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for (a, b) in iproduct!(self.cases(a)?, self.cases(b)?) {
            let (when, hidden) = (self.and(&a.when, &b.when)?, [a.hidden, b.hidden].concat());
            if !when.is_empty() {
                cases.extend(join(Case { when, hidden, ..a }, &b.value)?);
            }
        }
        Ok(cases)
    }

    /// Parts `case` in two: the first value where `condition` holds, and the second elsewhere.
    fn choose(self, case: Case, condition: &Automaton, values: [Linear; 2]) -> Result<Vec<Case>> {
        let guards = [
            self.and(&case.when, condition)?,
            self.and_not(&case.when, condition)?,
        ];
        let part = |(when, value)| Case {
            when,
            value,
            ..case.clone()
        };
        Ok(guards.into_iter().zip(values).map(part).collect())
    }

    fn of_one(self, operator: Unary, case: Case) -> Result<Vec<Case>> {
        let a = case.value.clone();
        let value = match operator {
            Unary::Negate => a.times(-1)?,
            Unary::Complement => a.complement()?,
            Unary::Abs => {
                return self.choose(case, &self.is_natural(&a)?, [a.clone(), a.times(-1)?]);
            }
            _ => return Err(NO_AUTOMATON),
        };
        Ok(vec![Case { value, ..case }])
    }

    fn of_two(self, operator: Binary, case: Case, b: &Linear) -> Result<Vec<Case>> {
        use Binary::*;
        let a = case.value.clone();
        let value = match (operator, a.as_number(), b.as_number()) {
            (Add, ..) => a.plus(1, b)?,
            (Subtract, ..) => a.plus(-1, b)?,
            (Multiply, Some(factor), _) => b.times(factor)?,
            (Multiply, _, Some(factor)) => a.times(factor)?,
            (ShiftLeft, _, Some(bits @ 0..=64)) => a.times(1 << bits)?,
            (ShiftRight, _, Some(bits @ 0..=64)) => return self.divide(case, 1 << bits, false),
            (Divide | Remainder, _, Some(divisor)) if divisor != 0 => {
                return self.divide(case, divisor, operator == Remainder);
            }
            (Min | Max, ..) => {
                let mut values = [a.clone(), b.clone()];
                values.rotate_left((operator == Min).into());
                return self.choose(case, &self.is_natural(&a.plus(-1, b)?)?, values);
            }
            (BitAnd, ..) => return self.bits(case, b, |a, b| a & b),
            (BitOr, ..) => return self.bits(case, b, |a, b| a | b),
            (Xor, ..) => return self.bits(case, b, |a, b| a ^ b),
            (Multiply | Divide | Remainder | ShiftLeft | ShiftRight | Power, ..) => {
                return Err(Error::NoProof(
                    "an automaton can multiply and divide only by a constant, and never divide by 0",
                ));
            }
            _ => return Err(NO_AUTOMATON),
        };
        Ok(vec![Case { value, ..case }])
    }

    /// The quotient is the whole number that leaves a remainder between 0 and the divisor.
    fn divide(self, case: Case, divisor: i128, wants_rest: bool) -> Result<Vec<Case>> {
        let track = self.new_track();
        let part = |quotient: Linear| {
            let rest = case.value.plus(-divisor, &quotient)?;
            let fits = self.within(&rest.times(divisor.signum())?, divisor.abs() - 1)?;
            Ok::<_, Error>(Case {
                when: self.and(&case.when, &fits)?,
                value: if wants_rest { rest } else { quotient },
                hidden: [&case.hidden[..], &[track]].concat(),
            })
        };
        let natural = Linear::track(track);
        Ok(vec![part(natural.complement()?)?, part(natural)?])
    }

    /// A negative number is the complement of a natural one, as in two's complement.
    fn bits(self, case: Case, b: &Linear, rule: fn(bool, bool) -> bool) -> Result<Vec<Case>> {
        let tracks @ [x, y, z] = [(); 3].map(|()| self.new_track());
        let signed = |track, is_negative| match is_negative {
            true => Linear::track(track).complement(),
            false => Ok(Linear::track(track)),
        };
        let mut cases = Vec::new();
        for (a_sign, b_sign) in iproduct!([false, true], [false, true]) {
            let sign = rule(a_sign, b_sign);
            let mut result = self.bitwise(tracks, |a, b| rule(a ^ a_sign, b ^ b_sign) ^ sign)?;
            for (track, operand, is_negative) in [(x, &case.value, a_sign), (y, b, b_sign)] {
                let equation = self.is_zero(&operand.plus(-1, &signed(track, is_negative)?)?)?;
                result = self.exists(&[track], &self.and(&result, &equation)?)?;
            }
            cases.push(Case {
                when: self.and(&case.when, &result)?,
                value: signed(z, sign)?,
                hidden: [&case.hidden[..], &[z]].concat(),
            });
        }
        Ok(cases)
    }
}

const NO_AUTOMATON: Error = Error::NoProof(
    "an automaton cannot test for primes or squares, or take roots, digits or a gcd",
);
