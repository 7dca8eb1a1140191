//! The proofs for an infinite set: by the remainders of its moves, or that it has no period.

use std::sync::Arc;

use laststone::Period;
use laststone_base::{Error, Sequence};
use laststone_rules::{Game, Series, Set};

use super::Subject;
use crate::Engine;
use crate::engine::numbers_in_words;
use crate::solvers::infinite::{Rule, proof_budget};

/// The longest period whose every remainder is tried.
const LONGEST: u64 = 5_000;

impl Engine {
    pub(super) fn by_residues(
        &mut self,
        subject: Subject,
        set: &Arc<Set>,
        period: Period,
    ) -> Result<Vec<String>, Error> {
        let budget = proof_budget(&self.resources);
        let rule = Rule::prove(set, subject.sequence, budget, &self.resources)?;
        let part = Game::from_moves(rule.part.iter().map(|&take| take.into()))?;
        let (start, p) = (period.preperiod(), period.length());
        let mut lines = vec![
            subject.definition(),
            format!("First allow only the moves {}.", part.brief()),
        ];
        let of_part = Subject {
            game: &part,
            ..subject
        };
        lines.extend(self.by_window(of_part, period, rule.largest())?);

        let listed = |numbers: Vec<u64>| numbers_in_words(&numbers);
        let residues = listed(Vec::from_iter(
            (0..p).filter(|&r| rule.residues[r as usize]),
        ));
        lines.push(match residues {
            Some(residues) => format!("Every other move is {residues} mod {p}:"),
            None => format!("The other moves leave only some remainders mod {p}:"),
        });
        lines.extend(set.series().iter().map(|&series| why_residues(series, p)));
        if set.has_run_above(rule.largest()) {
            lines.push("  the moves that are given as numbers are checked one by one".into());
        }

        let alike = match subject.sequence {
            Sequence::Outcomes => "losing heaps",
            Sequence::Nimbers => "heaps of one nim-value",
        };
        let clashes = (p <= LONGEST).then(|| (0..p).filter(|&r| rule.first_clash(r).is_some()));
        lines.push(
            match clashes.and_then(|clashes| listed(clashes.collect())) {
                Some(clashes) => format!("But two {alike} differ by {clashes} mod {p}."),
                None => format!("A check of each shows that no two {alike} differ by it mod {p}."),
            },
        );
        if start > 0 {
            lines.push(format!(
                "(The larger is {start} or more, since every other move is.)"
            ));
        }
        lines.extend([
            format!("So no other move joins two {alike}, and by induction on the heap,"),
            format!("allowing them all changes no {}.", subject.noun()),
        ]);
        lines.extend(self.why_minimal(of_part, period)?);
        Ok(lines)
    }
}

fn why_residues(series: Series, p: u64) -> String {
    match (series, series.base()) {
        (_, Some(base)) => {
            format!(
                "  each power of {base} is {base} times the last, so their remainders \
                 run in a cycle"
            )
        }
        (Series::PrimePowers, _) => {
            format!(
                "  a power of a prime has no factor in common with {p}, unless that \
                 prime divides {p}"
            )
        }
        _ => format!("  a prime has no factor in common with {p}, unless it divides {p}"),
    }
}

pub fn no_period(subject: Subject, set: &Set) -> Vec<String> {
    let multiple = set.multiple_of_any().unwrap_or_default();
    let mut lines = Vec::from(
        [
            "The losing heaps never end. Suppose that there were only k. Every other heap is one",
            "of them plus a move, so at least N/k - 1 of the numbers up to N would be moves.",
            "But the share of the numbers up to N that are moves tends to 0.",
            "Now suppose that the outcomes had a period p from some heap on. Some move m is a",
            &format!("multiple of p: {multiple}."),
            "Take a losing heap n past that point. Then n + m would lose too, by the period;",
            "but it wins, by taking m. So there is no period.",
        ]
        .map(String::from),
    );
    lines.extend(super::closed::nor_of_nimbers(subject));
    lines
}
