//! A theorem's proof by cases, as a person would write it.

use itertools::{Itertools, chain};
use laststone_base::Of;
use laststone_base::units::either;
use laststone_check::Case;
use laststone_rules::Move;
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::Expr;

use crate::algebra::{difference, operands};
use crate::{Phrases, Theorem};

/// A term that is the same in all losing positions, or has the same remainder.
struct Invariant {
    term: Expr,
    modulus: Option<Expr>,
}

impl Theorem {
    /// A paragraph at a time; those that are indented make a list. It needs a strategy, and that
    /// proves only outcomes.
    pub(crate) fn by_cases(&self) -> Option<Vec<String>> {
        let cases = self.strategy.as_ref().filter(|_| self.of != Of::Nimbers)?;
        let (phrases, is_misere) = (Phrases::new(&self.game.names), self.of == Of::Misere);
        let region = self.region.as_ref().map(|region| {
            let region = phrases.condition(region);
            format!("Look only at the positions where {region}; no move leads out of them. ")
        });
        let measure = match &self.measure[..] {
            [only] => format!("{}, which is never negative", phrases.value(only)),
            keys => format!(
                "{} in dictionary order, and none of those is ever negative",
                phrases.position(keys)
            ),
        };
        let (unless, stuck) = match is_misere {
            true => (" that has a move", ", or has no move and so wins at once"),
            false => ("", ""),
        };
        let opening = [
            format!(
                "{}Call a position marked if {}. We show that just the marked positions lose.",
                region.unwrap_or_default(),
                phrases.condition(&self.formula)
            ),
            format!("1. Play ends, since every move lowers {measure}."),
        ];
        let has_move = is_misere.then(|| "  Every marked position has a move.".into());
        let third = format!("3. From any other position{unless}, a move leads to a marked one:");
        let replies = cases.iter().zip(phrases.strategy(cases));
        let replies = replies.map(|(case, words)| self.reply(&phrases, case, &words));
        let end = [
            format!(
                "4. By step 1, we may suppose the claim for all that a move leaves. A marked position \
                 then loses, by step 2. Any other wins by step 3{stuck}."
            ),
            "The program has checked the formula, and each case of step 3, for all positions."
                .into(),
        ];
        Some(
            chain!(
                opening,
                self.no_move_joins(&phrases),
                has_move,
                [third],
                replies,
                end
            )
            .collect(),
        )
    }

    fn no_move_joins(&self, phrases: &Phrases) -> Vec<String> {
        let invariant = self.invariant();
        let same = invariant
            .as_ref()
            .map(|Invariant { term, modulus }| match modulus {
                Some(it) => format!(
                    " In all of them {} is the same modulo {}.",
                    phrases.value(term),
                    phrases.value(it)
                ),
                None => format!(" In all of them {} is the same.", phrases.value(term)),
            });
        let one = |rule: &Move| {
            let unknowns = rule.unknowns.iter().map(|unknown| unknown.name.clone());
            let names = Vec::from_iter(chain!(self.game.names.clone(), unknowns));
            let (phrases, left) = (Phrases::new(&names), &rule.parts[0].numbers);
            let reason = match &invariant {
                Some(Invariant { term, modulus }) => format!(
                    "changes that by {}, which from a marked position is never {}",
                    phrases.value(&difference(&term.with(left), term)),
                    modulus.as_ref().map_or("0".into(), |it| format!(
                        "a multiple of {}",
                        phrases.value(it)
                    ))
                ),
                None => self.by_remainders().unwrap_or_else(|| {
                    format!(
                        "would start where {}, and end where {}. No legal one does both",
                        phrases.condition(&self.formula),
                        phrases.condition(&self.formula.with(left))
                    )
                }),
            };
            format!("  The move `{}` {reason}.", rule.text)
        };
        let lead = format!(
            "2. No move joins two marked positions.{}",
            same.unwrap_or_default()
        );
        chain!([lead], self.game.moves.iter().map(one)).collect()
    }

    fn invariant(&self) -> Option<Invariant> {
        let Expr::Binary(Equal, both) = &self.formula else {
            return None;
        };
        let (term, modulus) = match &**both {
            [Expr::Binary(Remainder, a), Expr::Binary(Remainder, b)] if a[1] == b[1] => {
                (difference(&a[0], &b[0]), Some(a[1].clone()))
            }
            [Expr::Binary(Remainder, a), Expr::Number(_)] => (a[0].clone(), Some(a[1].clone())),
            [a, Expr::Number(_)] => (a.clone(), None),
            [a, b] => (difference(a, b), None),
        };
        Some(Invariant { term, modulus }).filter(|it| operands(Xor, &it.term).len() == 1)
    }

    /// Where the formula lists remainders of the heap, those that the takes of a set leave.
    fn by_remainders(&self) -> Option<String> {
        let (heap, runs) = (Expr::Variable(0), self.game.subtraction_runs()?);
        let mut readers = self.formula.nodes().filter_map(|node| match node {
            Expr::Binary(operator, both) if both.contains(&heap) => {
                Some((*operator, both[1].constant()))
            }
            _ => None,
        });
        let Ok((Remainder, Some(modulus @ 1..=100))) = readers.all_equal_value() else {
            return None;
        };
        let marked =
            Vec::from_iter((0..modulus).filter(|&rest| self.formula.holds(&[rest]) == Ok(true)));
        let takes = runs.iter().flat_map(|&(first, last)| first..=last).take(13);
        let image = |take: u64| {
            let rests = marked
                .iter()
                .map(|rest| (rest - take as i64).rem_euclid(modulus));
            format!("{} by taking {take}", either(rests))
        };
        let images = Vec::from_iter(takes.map(image));
        (images.len() < 13).then(|| {
            format!(
                "goes from the remainder {} to {}. None of those is marked",
                either(&marked),
                images.join("; ")
            )
        })
    }

    fn reply(&self, phrases: &Phrases, case: &Case, words: &str) -> String {
        let (left, (first, rest)) = (phrases.position(&case.leaves), words.split_at(1));
        let leaving = if words.contains("leave ") {
            String::new()
        } else {
            format!(", leaving {left}")
        };
        format!("  {}{rest}{leaving}.", first.to_uppercase())
    }
}
