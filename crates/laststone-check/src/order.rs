//! Orders of positions in which no descent goes on for ever.

use itertools::Itertools;
use laststone_rules::expression::{Binary, Expr};

/// A natural number that depends on a position.
#[derive(Clone, Copy)]
enum Key {
    Number(usize),
    Total,
    Largest,
    Smallest,
    /// How far the total is below a number, or 0.
    Below(i64),
}

/// Positions compare by their keys, as words do in a dictionary.
#[derive(Clone)]
pub struct Order(Vec<Key>);

impl Order {
    /// Those worth trying for positions of `width` numbers. Play that counts up may stop at
    /// `limit`.
    pub fn candidates(width: usize, limit: i64) -> Vec<Self> {
        use Key::*;
        let from = |first| Vec::from_iter((0..width).map(|at| Number((first + at) % width)));
        let backwards = Vec::from_iter((0..width).rev().map(Number));
        let mut orders = vec![from(0)];
        if width > 1 {
            orders.insert(0, vec![Total]);
            orders.extend([backwards.clone(), vec![Largest]]);
            orders.extend((1..width).map(from));
            orders.extend([from(0), backwards].map(|rest| [vec![Total], rest].concat()));
            orders.extend([vec![Largest, Total], vec![Smallest, Total]]);
        }
        orders.push(vec![Below(limit)]);
        orders.into_iter().map(Self).collect()
    }

    /// By the largest number, and then as in a dictionary.
    pub fn of_boxes() -> Self {
        Self(vec![Key::Largest])
    }

    pub fn keys(&self, numbers: &[Expr]) -> Vec<Expr> {
        let all = |operator| Expr::join(operator, numbers.to_vec()).unwrap_or(Expr::Number(0));
        let key = |key: &Key| match *key {
            Key::Number(place) => numbers[place].clone(),
            Key::Total => all(Binary::Add),
            Key::Largest => all(Binary::Max),
            Key::Smallest => all(Binary::Min),
            Key::Below(limit) => {
                let gap = Expr::binary(Binary::Subtract, Expr::Number(limit), all(Binary::Add));
                Expr::binary(Binary::Max, gap, Expr::Number(0))
            }
        };
        self.0.iter().map(key).collect()
    }

    /// The condition that one position comes before another.
    pub fn is_before(&self, earlier: &[Expr], later: &[Expr]) -> Expr {
        let keys = self.keys(earlier).into_iter().zip(self.keys(later));
        keys.rfold(Expr::Number(0), |on_a_tie, (a, b)| {
            let is_tie = Expr::binary(Binary::Equal, a.clone(), b.clone());
            let is_less = Expr::binary(Binary::Less, a, b);
            Expr::If(Box::new([is_tie, on_a_tie, is_less]))
        })
    }

    /// What every move lowers.
    pub fn in_words(&self, names: &[String]) -> String {
        let key = |key: &Key| match *key {
            Key::Number(place) => names[place].clone(),
            Key::Total => names.join(" + "),
            Key::Largest => format!("max({})", names.join(", ")),
            Key::Smallest => format!("min({})", names.join(", ")),
            Key::Below(limit) => format!("max({limit} - {}, 0)", names.join(" - ")),
        };
        match &self.0[..] {
            [only] => key(only),
            keys => format!("({}) in dictionary order", keys.iter().map(key).join(", ")),
        }
    }
}
