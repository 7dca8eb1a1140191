//! Tests that read their numbers only through remainders, such as `(a%7 xor b%7) == (a+c)%5`.
//!
//! A state is then just those remainders, and whatever is done with them costs nothing.

use std::cell::Cell;

use itertools::Itertools;
use laststone_base::Result;
use laststone_rules::expression::{Binary, Expr};

use crate::{Automaton, Linear, Logic, per_letter};

/// A sum, and what it is divided by.
type Remainder = (Linear, i64);

impl Logic<'_> {
    /// Where `test` holds, if it is of that kind and has a value everywhere.
    pub(crate) fn by_remainders(self, test: &Expr) -> Result<Option<Automaton>> {
        let mut remainders = Vec::new();
        let Some(test) = in_remainders(test, &mut remainders) else {
            return Ok(None);
        };
        let tracks = remainders.iter().flat_map(|(sum, _)| sum.tracks());
        let (system, tracks) = (self.system, Vec::from_iter(tracks.unique()));
        self.letters(tracks.len())?;
        let worth = |(sum, _): &Remainder| {
            per_letter(system, &tracks, |&track, digit| {
                sum.factor(track) * digit as i128
            })
        };
        let worths = Vec::from_iter(remainders.iter().map(worth));
        let follow = |state: &Vec<[i128; 2]>, letter: usize| {
            let next = |(at, (_, divisor)): (usize, &Remainder)| {
                let sum = system.append(state[at], worths[at][letter]);
                sum.map(|sum| sum.rem_euclid((*divisor).into()))
            };
            Some(remainders.iter().enumerate().map(next).collect())
        };
        let (has_fault, steps) = (Cell::new(false), test.steps());
        let accepts = |state: &Vec<[i128; 2]>| {
            let value = |([so_far, _], (sum, divisor)): (&[i128; 2], &Remainder)| {
                (so_far + sum.constant()).rem_euclid((*divisor).into()) as i64
            };
            self.meter.charge(steps);
            let holds = test.holds(&Vec::from_iter(state.iter().zip(&remainders).map(value)));
            has_fault.set(has_fault.get() || holds.is_err());
            holds == Ok(true)
        };
        let set = self.build(tracks, vec![[0; 2]; remainders.len()], follow, accepts)?;
        Ok((!has_fault.get()).then_some(set))
    }
}

/// `expr` with a variable for each of its `remainders`, if it has no other.
fn in_remainders(expr: &Expr, remainders: &mut Vec<Remainder>) -> Option<Expr> {
    if let Expr::Binary(Binary::Remainder, both) = expr
        && let (Some(sum), Some(divisor @ 1..)) = (Linear::of(&both[0]), both[1].constant())
    {
        remainders.push((sum, divisor));
        return Some(Expr::Variable(remainders.len() - 1));
    }
    let mut part = |part: &Expr| in_remainders(part, remainders);
    Some(match expr {
        Expr::Number(_) => expr.clone(),
        Expr::Variable(_) => return None,
        Expr::Unary(operator, of) => Expr::unary(*operator, part(of)?),
        Expr::Binary(operator, both) => Expr::binary(*operator, part(&both[0])?, part(&both[1])?),
        Expr::If(all) => Expr::If(Box::new([part(&all[0])?, part(&all[1])?, part(&all[2])?])),
        Expr::In(of, series) => Expr::In(Box::new(part(of)?), *series),
    })
}
