//! Why a heap of the k-multiple game wins or loses: its greedy sum of losing openings.

use itertools::Itertools;
use laststone::{Multiplier, Position, Walk};
use laststone_base::Result;
use laststone_rules::{Sum, position};

use super::LINES;
use crate::Engine;
use crate::solvers::multiple::with_walk;

impl Engine {
    pub(super) fn by_greedy_sum(&mut self, sum: &Sum, k: Multiplier) -> Result<String> {
        let own = position(&sum.pile(&sum.parts()[0], 0));
        let normal = own.misere_equivalent().filter(|_| self.is_misere);
        let (limit, stones) = (k.max_take(own), normal.unwrap_or(own).stones());
        let terms: Vec<u64> = with_walk(k, stones, &self.resources, |walk| {
            Ok(walk.decompose(stones)?.collect())
        })?;
        let Some(&smallest) = terms.last() else {
            return Ok("Only the last stone is left to take.".into());
        };
        // What is set aside under misère still lies in the heap.
        let (mut text, mut aside) = (String::new(), "");
        if self.is_misere {
            aside = " and the last stone";
            text = format!(
                "Whoever takes the last stone loses, so set it aside and play normally for the \
                 other {stones}.\n"
            );
        }
        let first = Walk::new(k).losing_openings(1)?.take(8).join(", ");
        let openings = match (k.numerator(), k.denominator()) {
            (1, 1) => "They are the powers of 2, so the sum below is the heap in binary.",
            (2, 1) => {
                "They are the Fibonacci numbers, so the sum below is the heap's Zeckendorf form."
            }
            _ => &format!("After x comes x + t, where t is the least of them with {k} * t >= x."),
        };
        let parts = match (terms.len(), terms.iter().join(" + ")) {
            (1, _) => format!("{stones} is one of them, so it is the only part of its sum."),
            (_, terms) => format!("Using the largest that fits each time, {stones} = {terms}."),
        };
        let legal = if smallest <= limit { "within" } else { "above" };
        text += &format!(
            "The losing openings are {first}, ...\n{openings}\n{parts}\n\
             By Schwenk's theorem (1970), the player to move wins exactly when the last part is a \
             legal take:\n\
             after it the reply falls short of the next part, but after a smaller take it reaches \
             the new last part.\n\
             That part is {smallest}, which is {legal} the limit of {limit}."
        );
        let mut takes = Vec::new();
        self.list(sum, |run| {
            takes.push(run.first.take);
            takes.len() < LINES
        })?;
        for take in takes {
            let mut total = 0;
            let kept = Vec::from_iter(terms.iter().take_while(|&&term| {
                total += term;
                total <= stones - take
            }));
            let reply = k.max_take(Position::after_take(own.stones() - take, take)?);
            text += &match (kept.last(), kept.iter().join(" + ")) {
                (None, _) => format!("\n  take {take}: that is every part"),
                (Some(next), kept) => format!(
                    "\n  take {take}, leaving {kept}{aside}: the reply is at most {reply}, short of {next}"
                ),
            };
        }
        Ok(text)
    }
}
