//! What else can be decided of a rule with parameters: a claim, a strategy and a period.

use laststone_base::{Of, Result};
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::{Expr, Unary};

use super::digits::op;
use super::{Family, Firsts};
use crate::{Case, Reading, Track, position};

impl Family<'_> {
    /// The first positions in which `test` fails.
    pub fn refute(&self, test: &Expr) -> Result<Firsts> {
        let mut firsts = self.by_pieces(test, |digits, positions| {
            self.first(digits, digits.falsehood(positions, test)?, &[], &[])
        })?;
        firsts.retain(|(_, first)| !first.is_empty());
        Ok(firsts)
    }

    /// Whether the `cases` give a move to a position whose `worth` is 0, from each other position
    /// that has a move.
    pub fn has_strategy(&self, worth: &Expr, cases: &[Case]) -> Result<bool> {
        let pieces = self.by_pieces(worth, |digits, positions| {
            let mut left = digits.truth(positions, worth)?;
            for case in cases {
                let here = digits.truth(&left, &case.test)?;
                for duty in case.duties(self.game, worth) {
                    if !digits.falsehood(&here, &duty)?.is_empty() {
                        return Ok(false);
                    }
                }
                left = self.logic.and_not(&left, &here)?;
            }
            let mut moves = self.game.moves.iter().map(Reading::new);
            moves.try_fold(true, |is_idle, rule| {
                Ok(is_idle && self.legal(digits, &left, &rule)?.is_empty())
            })
        })?;
        Ok(pieces.iter().all(|(_, passes)| *passes))
    }

    /// Whether the values of `formula` repeat along the number `heap` with this least `period`,
    /// from this least `start`. Both depend on the parameters alone.
    pub fn has_period(
        &self,
        formula: &Expr,
        heap: Track,
        [start, period]: &[Expr; 2],
    ) -> Result<bool> {
        let (width, n, one) = (self.game.names.len(), Expr::Variable(heap), Expr::Number(1));
        let repeats = |gap: &Expr| {
            let mut later = position(width);
            later[heap] = op(Add, &n, gap);
            agree(self.of, formula, &formula.with(&later))
        };
        let (is_late, is_last) = (op(AtLeast, &n, start), op(Equal, &op(Add, &n, &one), start));
        let by_start = Expr::If(Box::new([
            repeats(period),
            op(Equal, &is_last, &Expr::Number(0)),
            op(Less, &n, start),
        ]));
        let is_sane = Expr::all([op(AtLeast, start, &0.into()), op(AtLeast, period, &one)]);
        let (is_period, gap) = (op(And, &is_sane, &by_start), Expr::Variable(width));
        let pieces = self.by_pieces(&is_period, |digits, positions| {
            let is_shorter = op(And, &op(AtLeast, &gap, &one), &op(Less, &gap, period));
            let shorter = digits.truth(&digits.every(positions, &[width])?, &is_shorter)?;
            let broken = digits.falsehood(&digits.truth(&shorter, &is_late)?, &repeats(&gap))?;
            let kept = self
                .logic
                .and_not(&shorter, &digits.exists(&[heap], &broken)?)?;
            Ok(kept.is_empty() && digits.falsehood(positions, &is_period)?.is_empty())
        })?;
        Ok(self.game.region.iter().all(|test| self.is_fixed(test))
            && pieces.iter().all(|piece| piece.1))
    }
}

/// That two rules say the same of a position.
pub fn agree(of: Of, a: &Expr, b: &Expr) -> Expr {
    let not = |rule: &Expr| Expr::unary(Unary::Not, rule.clone());
    match of {
        Of::Nimbers => op(Equal, a, b),
        _ => Expr::If(Box::new([a.clone(), b.clone(), not(b)])),
    }
}
