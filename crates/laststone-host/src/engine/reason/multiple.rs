//! Why a heap of the k-multiple game wins or loses: its greedy sum of losing openings.

use itertools::Itertools;
use laststone::{Multiplier, Position, Walk};
use laststone_base::Error;
use laststone_rules::{Sum, position};

use crate::Engine;
use crate::solvers::with_walk;

impl Engine {
    pub(super) fn by_greedy_sum(&mut self, sum: &Sum, k: Multiplier) -> Result<Vec<String>, Error> {
        let pile = &sum.pile(&sum.parts()[0], 0);
        let (own, resources) = (position(pile), &self.resources);
        let limit = k.max_take(own);
        let normal = own
            .misere_equivalent()
            .filter(|_| self.is_misere)
            .unwrap_or(own);
        let (stones, mut lines) = (normal.stones(), Vec::new());
        // What is set aside under misère still lies in the heap.
        let aside = if self.is_misere {
            " and the last stone"
        } else {
            ""
        };
        if self.is_misere && stones > 0 {
            lines.push(format!(
                "Whoever takes the last stone loses, so set it aside and play normally for \
             the other {stones}."
            ));
        }
        let terms: Vec<u64> = with_walk(k, stones, resources, |walk| {
            Ok(walk.decompose(stones)?.collect())
        })?;
        let Some(&smallest) = terms.last() else {
            lines.push("Only the last stone is left to take.".into());
            return Ok(lines);
        };
        let first = Walk::new(k).losing_openings(1)?.take(8).join(", ");
        let legal = if smallest <= limit { "within" } else { "above" };
        lines.push(format!("The losing openings are {first}, ..."));
        lines.push(match (k.numerator(), k.denominator()) {
            (1, 1) => "They are the powers of 2, so the sum below is the heap in binary.".into(),
            (2, 1) => {
                "They are the Fibonacci numbers, so the sum below is the heap's Zeckendorf form."
                    .into()
            }
            _ => format!("After x comes x + t, where t is the least of them with {k} * t >= x."),
        });
        lines.push(match terms.len() {
            1 => format!("{stones} is one of them, so it is the only part of its sum."),
            _ => format!(
                "Using the largest that fits each time, {stones} = {}.",
                terms.iter().join(" + ")
            ),
        });
        lines.extend([
            "By Schwenk's theorem (1970), the player to move wins exactly when the last part \
         is a legal take:"
                .into(),
            "after it the reply falls short of the next part, but after a smaller take it \
         reaches the new last part."
                .into(),
            format!("That part is {smallest}, which is {legal} the limit of {limit}."),
        ]);
        let mut takes = Vec::new();
        self.list(sum, |run| {
            takes.push(run.first.take);
            takes.len() < 8
        })?;
        for take in takes {
            let mut total = 0;
            let kept = Vec::from_iter(terms.iter().take_while(|&&term| {
                total += term;
                total <= stones - take
            }));
            let reply = k.max_take(Position::after_take(pile[0] - take, take)?);
            lines.push(match kept.last() {
            None => format!("  take {take}: that is every part"),
            Some(next) => format!(
                "  take {take}, leaving {}{aside}: the reply is at most {reply}, short of {next}",
                kept.iter().join(" + ")
            ),
        });
        }
        Ok(lines)
    }
}
