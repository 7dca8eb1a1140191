//! What the constants of an expression decide.

use super::{Binary, Expr};

impl Expr {
    /// The same, with each part that has no variable worked out.
    pub fn folded(&self) -> Self {
        let folded = match self {
            Self::Number(_) | Self::Variable(_) => return self.clone(),
            Self::Unary(operator, of) => Self::unary(*operator, of.folded()),
            Self::In(of, series) => Self::In(Box::new(of.folded()), *series),
            Self::If(all) => match all.each_ref().map(Self::folded) {
                [Self::Number(0), _, chosen] | [Self::Number(_), chosen, _] => chosen,
                all => Self::If(Box::new(all)),
            },
            Self::Binary(operator, both) => match (operator, both.each_ref().map(Self::folded)) {
                (Binary::And, [Self::Number(0), _]) => Self::Number(0),
                (Binary::Or, [left, _]) if left.is_always_true() => Self::Number(1),
                (Binary::Add | Binary::Subtract, [kept, Self::Number(0)])
                | (Binary::Multiply | Binary::Divide, [kept, Self::Number(1)])
                | (Binary::Multiply, [Self::Number(1), kept]) => kept,
                (_, both) => Self::Binary(*operator, Box::new(both)),
            },
        };
        folded.constant().map_or(folded, Self::Number)
    }

    pub fn is_always_true(&self) -> bool {
        self.constant().is_some_and(|value| value != 0)
    }

    /// Two natural numbers that `variable` is between wherever this holds, by its comparisons with
    /// constants. The second is `u64::MAX` if they set no limit.
    pub fn ends_of(&self, variable: usize) -> (u64, u64) {
        use Binary::*;
        const ANY: (u64, u64) = (0, u64::MAX);
        let Some((operator, a, b)) = self.as_binary() else {
            return ANY;
        };
        let end = |end: &Self, other: &Self| {
            (*other == Self::Variable(variable)).then(|| Some(end.constant()?.max(0) as u64))?
        };
        let [left, right] = [a, b].map(|side| side.ends_of(variable));
        match (operator, end(a, b), end(b, a)) {
            (And, ..) => (left.0.max(right.0), left.1.min(right.1)),
            (Or, ..) => (left.0.min(right.0), left.1.max(right.1)),
            (Equal, Some(end), _) | (Equal, _, Some(end)) => (end, end),
            (AtLeast, Some(end), _) | (AtMost, _, Some(end)) => (0, end),
            (Greater, Some(end), _) | (Less, _, Some(end)) => (0, end.saturating_sub(1)),
            (AtMost, Some(end), _) | (AtLeast, _, Some(end)) => (end, u64::MAX),
            (Less, Some(end @ 1..), _) | (Greater, _, Some(end @ 1..)) => (end + 1, u64::MAX),
            _ => ANY,
        }
    }
}
