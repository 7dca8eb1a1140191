//! A theorem with parameters, and its proof, in words.

use itertools::{Itertools, chain};
use laststone_base::Of;
use laststone_check::family::{FamilyProof, op};
use laststone_rules::expression::{Binary, Expr};

use super::fit::Branch;
use crate::algebra::TRUE;
use crate::{Phrases, Theorem};

pub const BY_CHECKER: &str = "With each heap written as a quotient and a remainder, automata show \
    that the claim agrees with what it says of the moves at all smaller parameters, and with these \
    at every position that comes earlier in play. By induction it is right there, so the moves give \
    the true value here.";

pub const BY_THEOREM: &str = "The game's own rule is proved for all the parameters. The claim \
    differs from it here, and at no position that was asked about and has smaller parameters.";

/// The lines of one case: its `test`, and under that its `rule` and its winning `moves`. A lone
/// heap's remainder is called r.
pub fn case(
    phrases: &Phrases,
    heaps: &[usize],
    branch: &Branch,
    [test, rule]: [String; 2],
    moves: Vec<String>,
) -> Vec<String> {
    let mut lines = vec![rule];
    match &moves[..] {
        [] => {}
        [only] => lines.push(format!("to win: {only}")),
        _ => lines.extend(chain(
            ["to win:".into()],
            moves.iter().map(|it| format!("  {it}")),
        )),
    }
    let heap = Expr::Variable(heaps[0]);
    let rest = phrases.value(&op(Binary::Remainder, &heap, &branch.period));
    let is_short = heaps.len() > 1
        || branch.period.constant().is_some()
        || phrases.names.iter().any(|name| name == "r");
    let (head, name) = match is_short || lines.concat().matches(&rest).count() < 2 {
        true => (format!("  {test}:"), &*rest),
        false => (format!("  {test}, with r = {rest}:"), "r"),
    };
    let indented = |line: &String| format!("    {}", line.replace(&rest, name));
    chain([head], lines.iter().map(indented)).collect()
}

/// A paragraph for each step of the argument.
pub fn grounds(theorem: &Theorem, proof: &FamilyProof) -> Vec<String> {
    let phrases = Phrases::new(&theorem.game.names);
    let changes = proof.pieces().iter().flat_map(|(piece, _)| &piece.changes);
    let units = changes.filter(|change| change.unit != TRUE);
    let units = units.map(|change| phrases.value(&change.unit));
    let units = units.unique().join(", or ");
    let change = match &*units {
        "" => "The rule has only sums and constant divisors, which automata read.".into(),
        _ => format!(
            "Where the rule divides by P = {units}, each heap is written as q*P + r, with \
             0 <= r < P. A move then changes q and r by sums alone, in a few cases of what it \
             borrows from q."
        ),
    };
    let equation = match theorem.of {
        Of::Outcomes => "holds exactly where no move leads to a position where it holds",
        Of::Misere => "holds exactly where there is a move, and none leads to where it holds",
        Of::Nimbers => "gives each position the least value that no move reaches",
    };
    vec![
        format!(
            "1. The formula is {}. Its tests part the parameters into cases that leave none out, \
             and no move leaves its case.",
            theorem.formula.text(phrases.names)
        ),
        format!("2. {change}"),
        format!(
            "3. Play ends: every move lowers {}, and that cannot fall for ever.",
            phrases.position(&theorem.measure)
        ),
        format!("4. The formula {equation}."),
        "5. Steps 3 and 4 were checked for all the positions of each case at once: the automata of \
         those that fail accept nothing. As play ends, by induction only the truth passes step 4."
            .into(),
    ]
}
