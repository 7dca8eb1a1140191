//! What the checker did, and why that is a proof.

use std::fmt::Display;

use itertools::Itertools;
use laststone_base::Of;
use laststone_base::units::{Grouped, either, run_in_words};
use laststone_check::{Basis, Proof, System};

use crate::Machine;

pub const BY_TABLE: &str = "A table, worked out from the moves, has the value of that position. \
    The claim holds wherever the largest number is smaller.";

pub const BY_CHECKER: &str = "Every move leads to an earlier position, in an order that has no \
    endless descent. Automata over the digits show that at all the positions before this one the \
    claim agrees with what it says of their moves. By induction it is right there, so the moves \
    give the true value here.";

pub const NARROWED: &str = "The formula that is given was checked to agree with that rule in every \
    position that was asked about.";

pub const WIN_A_SUM: &str = "To win, lower the nim-value of one heap to the nim-sum of the others.";

/// A paragraph for each step of the argument.
pub fn grounds(proof: &Proof, names: &[String]) -> Vec<String> {
    let machine = match proof.basis() {
        Basis::Machine(machine) => machine,
        Basis::Sum(summands) => {
            let lead = "Each move reads and changes only one part of the position. So the nim-value \
                is the nim-sum of those of the parts, by the theorem of Sprague and Grundy.";
            let of_parts = summands.iter().flat_map(|summand| {
                let names = &summand.proof.checker().moves().game().names;
                [
                    vec![format!("The nim-values of {}:", names.join(", "))],
                    grounds(&summand.proof, names),
                ]
                .concat()
            });
            return [lead.into()].into_iter().chain(of_parts).collect();
        }
    };
    let order = match proof.checker().measure() {
        [only] => only.text(names),
        keys => format!(
            "({}) in dictionary order",
            keys.iter().map(|key| key.text(names)).join(", ")
        ),
    };
    let (equation, unique) = match proof.of() {
        Of::Outcomes => (
            "accepts a position exactly when no move leads to one that it accepts",
            "the losing positions are the only set",
        ),
        Of::Misere => (
            "accepts a position exactly when it has a move, and none leads to one that it accepts",
            "the losing positions are the only set",
        ),
        Of::Nimbers => (
            "gives each position the least value that no move reaches, where several positions \
             have the nim-sum of theirs",
            "the nim-values are the only values",
        ),
    };
    vec![
        format!(
            "1. The rule is a machine of {} that reads the numbers in {}, highest digit first.",
            states(machine.states() - 1),
            machine.system()
        ),
        format!(
            "2. Play ends: every position that a move leaves has a smaller {order}, and that \
             cannot fall for ever."
        ),
        format!("3. The machine {equation}."),
        "4. Steps 2 and 3 were checked for all positions at once. They speak only of sums and \
             of the machine, so the positions where one fails are those that some automaton \
             accepts. Those automata were built from the moves, and accept nothing."
            .into(),
        format!("5. As play ends, by induction {unique} for which step 3 holds."),
    ]
}

pub fn comparison(agrees: bool) -> String {
    let verdict = match agrees {
        true => "agrees with that rule in every position that was asked about",
        false => "differs from that rule, and at no position whose largest number is smaller",
    };
    format!("The formula was checked, and {verdict}.")
}

pub fn by_machine(machine: &Machine, goal: Of, names: &[String]) -> String {
    let (size, system) = (states(machine.rows.len()), machine.system);
    let names = names.join(", ");
    match goal {
        Of::Nimbers => format!(
            "g({names}) is the one number g for which a machine of {size} accepts {names}, g in {system}"
        ),
        _ => format!("losing exactly when a machine of {size} accepts {names} in {system}"),
    }
}

pub fn by_sum(of: Of) -> String {
    match of {
        Of::Nimbers => "the nim-value is the nim-sum of those of the heaps".into(),
        _ => "losing exactly when the nim-values of the heaps have the nim-sum 0".into(),
    }
}

/// The golden ratio is from W. A. Wythoff, "A modification of the game of nim" (1907).
pub fn by_pairs(gap: u8, names: &[String]) -> String {
    let is_free = |letter: &&str| !names.iter().any(|name| name == letter);
    let [x, k] = [["x", "u", "p"], ["k", "j", "i"]]
        .map(|it| it.into_iter().find(is_free).unwrap_or_default());
    let (times, golden) = match gap {
        1 => (
            String::new(),
            format!("; so {x} is {k} times the golden ratio, rounded down"),
        ),
        _ => (gap.to_string(), String::new()),
    };
    format!(
        "losing exactly when {} are the pair {x} and {x} + {times}{k}, in either order, for some \
         {k} = 0, 1, 2, ..., where {x} is the least number in no earlier pair{golden}",
        names.join(" and ")
    )
}

/// For a machine of one heap whose first digit decides.
pub fn by_first_digit(machine: &Machine, names: &[String]) -> Option<String> {
    let ([n], System::Base(base), [first, rest]) = (names, machine.system, &machine.rows[..])
    else {
        return None;
    };
    let is_settled = machine.accepts[1] && rest.iter().all(|&next| next == Some(1));
    let digits = Vec::from_iter(first.iter().positions(|&next| next == Some(1)));
    let runs = digits.chunk_by(|low, high| low + 1 == *high);
    let digits =
        either(runs.flat_map(|it| run_in_words((it[0] as u64, it[it.len() - 1] as u64), " to ")));
    let zero = if machine.accepts[0] {
        format!("{n} is 0, or ")
    } else {
        String::new()
    };
    (is_settled && !first[1..].contains(&Some(0))).then(|| {
        format!("losing exactly when {zero}the first digit of {n} in base {base} is {digits}")
    })
}

/// Such as "a = 1, b = 2".
pub fn position(names: &[String], numbers: &[impl Display]) -> String {
    let pairs = names.iter().zip(numbers);
    pairs
        .map(|(name, number)| format!("{name} = {number}"))
        .join(", ")
}

fn states(count: usize) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} state{plural}", Grouped(count as u64))
}
