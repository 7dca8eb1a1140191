//! The moves of a game, as automata.

use std::sync::Arc;

use laststone_base::{Error, Of, Result};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Move, Part, Written};

use crate::{Automaton, Logic, Reading, VALUE, tracks};

/// The moves from the positions of a region, in one number system.
#[derive(Clone)]
pub struct Moves {
    game: Arc<Written>,
    region: Option<Expr>,
    inside: Automaton,
    legal: Vec<Legal>,
}

/// One of the game's moves.
#[derive(Clone)]
pub struct Legal {
    pub reading: Reading,
    /// The positions of the region, and the numbers of its tracks, for which it may be made.
    pub when: Automaton,
}

impl Moves {
    /// From all the positions that the game has. It fails unless the rules fit automata.
    pub fn new(logic: Logic, game: &Arc<Written>) -> Result<Self> {
        let legal = |rule: &Move| {
            let reading = Reading::new(rule).by_results();
            let when = logic.all(&reading.tests)?;
            Ok::<_, Error>(Legal { reading, when })
        };
        let everywhere = Self {
            game: Arc::clone(game),
            region: None,
            inside: logic.constant(tracks(Of::Outcomes, game.names.len()), true)?,
            legal: game.moves.iter().map(legal).collect::<Result<_, _>>()?,
        };
        everywhere.within(logic, game.region.as_slice())
    }

    /// From only those of its positions that pass all the `tests`.
    pub fn within(&self, logic: Logic, tests: &[Expr]) -> Result<Self> {
        let mut moves = self.clone();
        if !tests.is_empty() {
            let passes = logic.all(tests)?;
            moves.region = Expr::join(Binary::And, self.region.iter().chain(tests).cloned());
            moves.inside = logic.and(&self.inside, &passes)?;
            for rule in &mut moves.legal {
                rule.when = logic.and(&rule.when, &passes)?;
            }
        }
        Ok(moves)
    }

    pub fn game(&self) -> &Arc<Written> {
        &self.game
    }

    pub fn width(&self) -> usize {
        self.game.names.len()
    }

    /// `None` if it has every tuple of numbers.
    pub fn region(&self) -> Option<&Expr> {
        self.region.as_ref()
    }

    /// The positions of the region.
    pub fn inside(&self) -> &Automaton {
        &self.inside
    }

    pub fn legal(&self) -> &[Legal] {
        &self.legal
    }

    /// Some ways to leave a position that fails `test`, with the numbers of that position.
    pub fn failing(
        &self,
        logic: Logic,
        test: impl Fn(&[Expr]) -> Expr,
    ) -> Result<Option<(Automaton, &[Expr])>> {
        for rule in &self.legal {
            for part in &rule.reading.parts {
                let ways = rule.leaving(logic, part)?;
                let ways = logic.and_not(&ways, &logic.truth(&test(&part.numbers))?)?;
                if !ways.is_empty() {
                    return Ok(Some((ways, &part.numbers)));
                }
            }
        }
        Ok(None)
    }
}

impl Legal {
    /// The ways to make it that leave at least one copy of `part`.
    pub fn leaving(&self, logic: Logic, part: &Part) -> Result<Automaton> {
        match &part.count {
            Some(count) => logic.and(&self.when, &logic.truth(count)?),
            None => Ok(self.when.clone()),
        }
    }

    /// The ways to make it that leave a loss, by the `machine`; or, for nim-values, that leave
    /// positions whose nim-sum is [`VALUE`].
    pub fn leads_into(&self, logic: Logic, of: Of, machine: &Automaton) -> Result<Automaton> {
        let value = (of == Of::Nimbers).then_some(Expr::Variable(VALUE));
        let of_part = |part: &Part| {
            let arguments = Vec::from_iter(part.numbers.iter().chain(&value));
            let of_one = logic.holds_of(machine, &arguments)?;
            let Some(count) = part.count.clone() else {
                return Ok(of_one);
            };
            let is_odd = logic.truth(&Expr::binary(Binary::Remainder, count, 2))?;
            let cancelled = logic.and_not(&logic.equals(VALUE, &Expr::Number(0))?, &is_odd)?;
            logic.or(&logic.and(&of_one, &is_odd)?, &cancelled)
        };
        let parts = &self.reading.parts;
        if of != Of::Nimbers && !matches!(parts[..], [Part { count: None, .. }]) {
            return Err(Error::NoProof(
                "outcomes alone do not decide a game that splits",
            ));
        }
        let values: Vec<_> = parts.iter().map(of_part).collect::<Result<_, _>>()?;
        logic.nim_sum(&self.when, &values)
    }
}
