//! Compares a formula with values that repeat, where an automaton would be too large.

use laststone_base::{Error, Meter, Of, Result};
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::Expr;

const UNFIT: Error = Error::NoProof("the formula does not repeat by its form");

/// The first heap that passes `test`, and where `formula` is wrong about `values` that repeat for
/// ever from `start` on. Both must repeat by their form, so that a few heaps decide all.
pub fn against_repeat(
    of: Of,
    [test, formula]: [&Expr; 2],
    (values, start): (&[u32], usize),
    meter: &Meter,
) -> Result<Option<(i64, u32)>> {
    let (start, length) = (start as i64, (values.len() - start) as i64);
    let [a, b] = [test, formula].map(|expr| repeats_from(expr, length).ok_or(UNFIT));
    let end = start.max(a?).max(b?).saturating_add(length);
    meter.spend((end as u64).saturating_mul(10 + test.steps() + formula.steps()))?;
    for heap in 0..end {
        let value = values[heap.min(start + (heap - start) % length) as usize];
        let said = formula.value(&[heap]).map_err(|_| UNFIT)?;
        let is_right = match of {
            Of::Nimbers => said == i64::from(value),
            _ => (said != 0) == (value == 0),
        };
        if !is_right && test.holds(&[heap]).map_err(|_| UNFIT)? {
            return Ok(Some((heap, value)));
        }
    }
    Ok(None)
}

/// A heap from which `expr` has the period `length`, if it reads the heap only by remainders and by
/// comparisons with numbers.
fn repeats_from(expr: &Expr, length: i64) -> Option<i64> {
    let latest = |all: &[Expr]| {
        let later = |start: i64, part| Some(start.max(repeats_from(part, length)?));
        all.iter().try_fold(0, later)
    };
    match expr {
        Expr::Number(_) => Some(0),
        Expr::Variable(_) => None,
        Expr::Unary(_, of) | Expr::In(of, _) => repeats_from(of, length),
        Expr::If(all) => latest(&**all),
        Expr::Binary(operator, both) => match (operator, &**both) {
            (Remainder, [Expr::Variable(_), Expr::Number(modulus @ 1..)]) => {
                (length % modulus == 0).then_some(0)
            }
            (
                Equal | Unequal | Less | AtMost | Greater | AtLeast,
                [Expr::Variable(_), Expr::Number(end)] | [Expr::Number(end), Expr::Variable(_)],
            ) => end.checked_add(1),
            _ => latest(&**both),
        },
    }
}
