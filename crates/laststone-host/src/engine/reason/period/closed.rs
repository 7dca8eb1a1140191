//! The short proofs for the games that have a formula.

use laststone::Multiplier;
use laststone_base::Of;
use laststone_rules::Set;

/// Taking any number from `low` to `high`. Only a range from 1 has a proof for misère play here.
pub fn interval(of: Of, low: u64, high: u64) -> String {
    let p = low + high;
    let takes = match low {
        _ if low == high => format!("{low}"),
        _ => format!("{low} to {high}"),
    };
    let lead = match low {
        1 => format!("A move takes from 1 to {high}, so it always changes r."),
        _ => format!(
            "A move takes {takes}, so it lowers r by at least {low},\n\
             or passes a multiple of {p} and raises r by at least {p} - {high} = {low}."
        ),
    };
    let rest = match (low, of) {
        (1, Of::Nimbers) => {
            "Each smaller remainder w is reached, by taking r - w.\n\
             So r is the least number that no move reaches: by induction, the nim-value."
        }
        (1, Of::Outcomes) => {
            "From r = 0, every move therefore leaves another r. From any other, taking r leaves \
             r = 0.\n\
             Heap 0 has no move, so by induction a heap loses exactly when r = 0."
        }
        (1, Of::Misere) => {
            "From r = 1, every move therefore leaves another r. From any other heap but 0, one \
             leaves r = 1.\n\
             Heap 0 has no move and wins, so by induction a heap loses exactly when r = 1."
        }
        (_, Of::Nimbers) => &format!(
            "So every move changes v = r / {low}, rounded down. Each smaller number w is reached,\n\
             by taking (v - w) * {low}, or {high} if that is less.\n\
             So v is the least number that no move reaches: by induction, the nim-value."
        ),
        _ => &format!(
            "From r < {low}, every move therefore leaves r >= {low}.\n\
             From r >= {low}, taking r, or {high} if that is less, leaves r < {low}.\n\
             So by induction a heap loses exactly when r < {low}: one run in each period."
        ),
    };
    format!("Let r be n mod {p}. {lead}\n{rest}")
}

/// Taking any number from `low` on, in normal play.
pub fn at_least(of: Of, low: u64) -> String {
    match (low, of) {
        (1, Of::Nimbers) => "A heap of n can leave each of 0 to n - 1, so by induction its \
            nim-value is n.\nNo value comes twice, so there is no period."
            .into(),
        (1, _) => "The empty heap has no move, and loses.\n\
            Every other heap wins, by taking all its stones."
            .into(),
        (_, Of::Nimbers) => format!(
            "A heap of n can leave each of 0 to n - {low}, so by induction its nim-value is \
             n / {low}, rounded down.\n\
             The values grow without bound, so there is no period."
        ),
        _ => format!(
            "A heap below {low} has no move, and loses. Every other wins, by taking all its stones."
        ),
    }
}

pub fn multiple(of: Of, k: Multiplier) -> String {
    if of == Of::Misere {
        return "An opening heap of 0 or 1 has no move, and wins.\n\
            Any other wins by leaving one stone, which the other player must take."
            .into();
    }
    format!(
        "The losing openings are 0, 1, and then each the last one, a, plus the smallest of\n\
         them, b, that has {k} * b >= a (Schwenk, 1970).\n\
         So they never end, and the gaps b between them grow without bound.\n\
         With a period p, no gap past some point would be above p. So there is no period."
    ) + nor_of_nimbers(of)
}

/// A set that holds a multiple of every number has no period.
pub fn multiples(of: Of, set: &Set) -> String {
    let multiple = set.multiple_of_any().unwrap_or_default();
    format!(
        "The losing heaps never end. Suppose that there were only k. Every other heap is one\n\
         of them plus a move, so at least N/k - 1 of the numbers up to N would be moves.\n\
         But the share of the numbers up to N that are moves tends to 0.\n\
         Now suppose that the outcomes had a period p from some heap on. Some move m is a\n\
         multiple of p: {multiple}.\n\
         Take a losing heap n past that point. Then n + m would lose too, by the period;\n\
         but it wins, by taking m. So there is no period."
    ) + nor_of_nimbers(of)
}

/// The last step, if a proof that outcomes have no period is to be one about nim-values.
fn nor_of_nimbers(of: Of) -> &'static str {
    let step = "\nThe losing heaps are those of nim-value 0, so the nim-values have none either.";
    if of == Of::Nimbers { step } else { "" }
}
