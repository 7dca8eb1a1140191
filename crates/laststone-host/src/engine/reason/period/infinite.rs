//! The proof for an infinite set, by the remainders of its moves.

use std::sync::Arc;

use laststone::Period;
use laststone_base::{Of, Result};
use laststone_rules::{Game, Series, Set};

use super::Subject;
use crate::Engine;
use crate::engine::numbers::numbers_in_words;
use crate::solvers::infinite::{PROOF_STEPS, Rule};

/// The longest period whose every remainder is tried.
const LONGEST: u64 = 5_000;

impl Engine {
    pub(super) fn by_residues(
        &mut self,
        subject: Subject,
        set: &Arc<Set>,
        period: Period,
    ) -> Result<String> {
        let (of, budget) = (subject.of, self.resources.budget_or(PROOF_STEPS));
        let rule = Rule::prove(set, of.sequence(), budget, &self.resources)?;
        let game = &Game::from_moves(rule.part.iter().map(|&take| take.into()))?;
        let (start, p) = (period.preperiod(), period.length());
        let window = self.by_window(Subject { game, of }, period, rule.largest())?;
        let minimal = self.why_minimal(Subject { game, of }, period)?;

        let listed =
            |holds: &dyn Fn(&u64) -> bool| numbers_in_words(&Vec::from_iter((0..p).filter(holds)));
        let mut others = match listed(&|&r| rule.residues[r as usize]) {
            Some(residues) => format!("Every other move is {residues} mod {p}:"),
            None => format!("The other moves leave only some remainders mod {p}:"),
        };
        let line = |&series| format!("\n  {}", why_residues(series, p));
        others.extend(set.series().iter().map(line));
        if set.has_run_above(rule.largest()) {
            others += "\n  the moves that are given as numbers are checked one by one";
        }

        let alike = match of {
            Of::Nimbers => "heaps of one nim-value",
            _ => "losing heaps",
        };
        let clashes = (p <= LONGEST).then(|| listed(&|&r| rule.first_clash(r).is_some()));
        let mut clashes = match clashes.flatten() {
            Some(clashes) => format!("But two {alike} differ by {clashes} mod {p}."),
            None => format!("A check of each shows that no two {alike} differ by it mod {p}."),
        };
        if start > 0 {
            clashes += &format!("\n(The larger is {start} or more, since every other move is.)");
        }
        let (definition, part, noun) = (subject.definition(), game.brief(), subject.noun());
        Ok(format!(
            "{definition}\nFirst allow only the moves {part}.\n{window}\n{others}\n{clashes}\n\
             So no other move joins two {alike}, and by induction on the heap,\n\
             allowing them all changes no {noun}.{minimal}"
        ))
    }
}

fn why_residues(series: Series, p: u64) -> String {
    match (series, series.base()) {
        (_, Some(b)) => {
            format!("each power of {b} is {b} times the last, so their remainders run in a cycle")
        }
        (Series::PrimePowers, _) => format!(
            "a power of a prime has no factor in common with {p}, unless that prime divides {p}"
        ),
        _ => format!("a prime has no factor in common with {p}, unless it divides {p}"),
    }
}
