//! Whether two games of one or two numbers have the same moves.

use laststone_base::{Error, Result};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Part, Written};

use crate::{Automaton, Logic, Reading};

impl Logic<'_> {
    /// Empty heaps make no difference, and nor does the order of two heaps. That is right if an
    /// empty heap has no move in one of the games, since it then has none in the other.
    pub fn have_same_moves(self, one: &Written, other: &Written) -> Result<bool> {
        let left = [(); 2].map(|()| self.new_track());
        let (one, other) = (self.moves(one, left)?, self.moves(other, left)?);
        Ok(self.combine(&one, &other, |a, b| a != b)?.is_empty())
    }

    /// Each position with the two numbers that a move leaves, on the tracks `left`.
    fn moves(self, game: &Written, left: [usize; 2]) -> Result<Automaton> {
        let mut all = self.constant(Vec::new(), false)?;
        for rule in &game.moves {
            let Reading {
                mut tests,
                tracks,
                parts,
                ..
            } = Reading::new(rule).by_results();
            let numbers =
                two_numbers(&parts).ok_or(Error::NoProof("a move leaves over two numbers"))?;
            let is_left =
                |(track, number)| Expr::binary(Binary::Equal, Expr::Variable(track), number);
            tests.extend(left.into_iter().zip(numbers).map(is_left));
            all = self.or(&all, &self.exists(&tracks, &self.all(&tests)?)?)?;
        }
        Ok(all)
    }
}

/// A position of two numbers, or else the smaller and the larger heap.
fn two_numbers(parts: &[Part]) -> Option<[Expr; 2]> {
    let mut heaps = Vec::new();
    for Part { count, numbers } in parts {
        match (count, &numbers[..], parts.len()) {
            (None, [a, b], 1) => return Some([a.clone(), b.clone()]),
            (None, [heap], _) => heaps.push(heap),
            (Some(Expr::Number(2)), [heap], _) => heaps.extend([heap; 2]),
            _ => return None,
        }
    }
    match heaps[..] {
        [heap] => Some([Expr::Number(0), heap.clone()]),
        [a, b] => Some([Binary::Min, Binary::Max].map(|end| Expr::binary(end, a, b))),
        _ => None,
    }
}
