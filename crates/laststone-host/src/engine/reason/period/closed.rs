//! The short proofs for the games that have a formula.

use laststone::Multiplier;
use laststone_base::Sequence;

use super::Subject;

/// Taking any number from 1 to `high`.
pub fn up_to(subject: Subject, high: u64) -> Vec<String> {
    let p = high + 1;
    let lead =
        format!("Let r be n mod {p}. A move takes from 1 to {high}, so it always changes r.");
    let rest = match (subject.sequence, subject.is_misere) {
        (Sequence::Nimbers, _) => [
            "Each smaller remainder w is reached, by taking r - w.",
            "So r is the least number that no move reaches: by induction, the nim-value.",
        ],
        (_, false) => [
            "From r = 0, every move therefore leaves another r. From any other, taking r \
             leaves r = 0.",
            "Heap 0 has no move, so by induction a heap loses exactly when r = 0.",
        ],
        (_, true) => [
            "From r = 1, every move therefore leaves another r. From any other heap but \
             0, one leaves r = 1.",
            "Heap 0 has no move and wins, so by induction a heap loses exactly when r = 1.",
        ],
    };
    [lead].into_iter().chain(rest.map(String::from)).collect()
}

pub fn interval(subject: Subject, (low, high): (u64, u64)) -> Vec<String> {
    let p = low + high;
    let takes = match low == high {
        true => format!("{low}"),
        false => format!("{low} to {high}"),
    };
    let mut lines = vec![
        format!("Let r be n mod {p}. A move takes {takes}, so it lowers r by at least {low},"),
        format!("or passes a multiple of {p} and raises r by at least {p} - {high} = {low}."),
    ];
    lines.extend(match subject.sequence {
        Sequence::Outcomes => [
            format!("From r < {low}, every move therefore leaves r >= {low}."),
            format!("From r >= {low}, taking r, or {high} if that is less, leaves r < {low}."),
            format!("So by induction a heap loses exactly when r < {low}: one run in each period."),
        ],
        Sequence::Nimbers => [
            format!(
                "So every move changes v = r / {low}, rounded down. Each smaller \
                number w is reached,"
            ),
            format!("by taking (v - w) * {low}, or {high} if that is less."),
            "So v is the least number that no move reaches: by induction, the nim-value.".into(),
        ],
    });
    lines
}

/// Taking any number from `low` on.
pub fn at_least(subject: Subject, low: u64) -> Vec<String> {
    match (low, subject.sequence) {
        (1, _) => nim(subject),
        (_, Sequence::Outcomes) => vec![format!(
            "A heap below {low} has no move, and loses. Every other wins, by taking all its stones."
        )],
        (_, Sequence::Nimbers) => vec![
            format!(
                "A heap of n can leave each of 0 to n - {low}, so by induction its \
                 nim-value is n / {low}, rounded down."
            ),
            "The values grow without bound, so there is no period.".into(),
        ],
    }
}

fn nim(subject: Subject) -> Vec<String> {
    let lines = match subject.sequence {
        Sequence::Outcomes => [
            "The empty heap has no move, and loses.",
            "Every other heap wins, by taking all its stones.",
        ],
        Sequence::Nimbers => [
            "A heap of n can leave each of 0 to n - 1, so by induction its nim-value is n.",
            "No value comes twice, so there is no period.",
        ],
    };
    lines.map(String::from).into()
}

pub fn multiple(subject: Subject, k: Multiplier) -> Vec<String> {
    if subject.is_misere {
        return vec![
            "An opening heap of 0 or 1 has no move, and wins.".into(),
            "Any other wins by leaving one stone, which the other player must take.".into(),
        ];
    }
    let mut lines = vec![
        "The losing openings are 0, 1, and then each the last one, a, plus the smallest of".into(),
        format!("them, b, that has {k} * b >= a (Schwenk, 1970)."),
        "So they never end, and the gaps b between them grow without bound.".into(),
        "With a period p, no gap past some point would be above p. So there is no period.".into(),
    ];
    lines.extend(nor_of_nimbers(subject));
    lines
}

/// The last step, if a proof that outcomes have no period is to be one about nim-values.
pub fn nor_of_nimbers(subject: Subject) -> Option<String> {
    let step = "The losing heaps are those of nim-value 0, so the nim-values have none either.";
    (subject.sequence == Sequence::Nimbers).then(|| step.into())
}
