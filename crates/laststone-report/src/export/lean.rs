//! A theorem as one file for Lean 4, which defines the game and proves the formula from nothing.
//!
//! Play ends, no move joins two positions of the formula, and every other position has a move to
//! one. With a strategy to name that move, each of those is linear arithmetic, which Lean decides.

use laststone_base::{Error, Meter, Of};
use laststone_check::Case;
use laststone_guess::Theorem;
use laststone_rules::expression::{Binary, Expr, Unary};
use laststone_rules::{Move, Written};

use super::expression::Scope;
use super::loops::left;
use super::moves::leaves_several;
use super::range::Range;
use super::source::Source;
use super::template::lines;
use super::witnesses::{self, Aim};
use crate::Result;
use crate::words::joined;

const BITS: &str = "operations on bits";

impl Source {
    pub(super) fn add_proof(&mut self, theorem: &Theorem, meter: &Meter) -> Result<()> {
        let Theorem { game, of, .. } = theorem;
        let parts = nim_sum(&theorem.formula).map_or(vec![&theorem.formula], Vec::from);
        let is_xor = |node: &Expr| matches!(node, Expr::Binary(Binary::Xor, _));
        let other_xor = parts
            .iter()
            .any(|it| it.nodes().any(is_xor))
            .then_some(BITS);
        if let Some(what) = obstacle(&theorem.formula, true).or(other_xor) {
            return Err(not_linear("its formula has", what));
        }
        let primed = Vec::from_iter(self.names.iter().map(|name| format!("{name}'")));
        let width = primed.len();
        self.templates.set("p", self.names.join(" "));
        self.templates.set("q", primed.join(" "));
        self.templates.set("listed", primed.join(", "));
        self.templates.set("types", vec!["Int"; width].join(" → "));
        self.templates.set("blanks", vec!["_"; width].join(", "));
        let proof = Proof {
            theorem,
            here: self.scope(&["lower".into()], vec![Range::NATURAL; width + 1]),
            both: self.scope(&primed, vec![Range::NATURAL; 2 * width]),
        };
        let (here, formula) = (&proof.here, &theorem.formula);

        let is_natural = |at| Expr::binary(Binary::AtLeast, Expr::Variable(at), Expr::Number(0));
        let position = Vec::from_iter((0..width).map(is_natural).chain(game.region.clone()));
        let rules = lines(
            (1..)
                .zip(&game.moves)
                .map(|(number, rule)| proof.rule(number, rule)),
        );
        let changes = joined(self.names.iter().map(|it| format!("{it}' ≠ {it}")), " ∨ ");
        let (meaning, statement): (_, [&dyn std::fmt::Display; 3]) = match of {
            Of::Nimbers => (
                "nimbers",
                [
                    &"The nim-value, as `solved` shows.",
                    &"Int",
                    &here.number(formula),
                ],
            ),
            _ => (
                if *of == Of::Misere {
                    "misere"
                } else {
                    "normal"
                },
                [
                    &"The positions that lose, as `solved` shows.",
                    &"Prop",
                    &here.truth(formula, true),
                ],
            ),
        };
        let mut file = vec![
            self.fill("game", &[&proof.all(here, &position), &rules, &changes]),
            self.fill(meaning, &[]),
            self.fill("formula", &statement),
            self.fill("lowers", &[&proof.order()]),
        ];

        let after = Vec::from_iter((width..2 * width).map(Expr::Variable));
        let own_hints = proof.hints(here, formula, None);
        let hints = lines([
            own_hints.clone(),
            proof.hints(&proof.both, formula, Some(&after)),
        ]);
        let keys = theorem
            .measure
            .iter()
            .map(|key| format!("{}.toNat", proof.key(key)));
        let measure = self.fill("measure", &[&joined(keys, ", ")]);
        let cases = |aim: Aim, otherwise: &str| {
            Ok::<_, Error>(proof.cases(&witnesses::find(theorem, aim, meter)?, otherwise))
        };
        file.extend((*of != Of::Nimbers).then(|| self.fill("no_return", &[&hints])));
        file.push(match of {
            Of::Nimbers => {
                let strategy = cases(Aim::LowerValue, "no_case")?;
                self.fill("nimbers_proof", &[&own_hints, &hints, &strategy, &measure])
            }
            Of::Misere => {
                let [strategy, any] = [cases(Aim::Loss, "is_stuck")?, cases(Aim::Any, "no_case")?];
                self.fill("misere_proof", &[&strategy, &any, &measure])
            }
            Of::Outcomes => self.fill("normal_proof", &[&cases(Aim::Loss, "no_case")?, &measure]),
        });
        file.into_iter().for_each(|part| self.add(part));
        Ok(())
    }
}

struct Proof<'a> {
    theorem: &'a Theorem,
    /// A position's numbers, and then a lower nim-value.
    here: Scope<'a>,
    /// A position's numbers, and then those that a move leaves.
    both: Scope<'a>,
}

impl Proof<'_> {
    fn all(&self, scope: &Scope, tests: &[Expr]) -> String {
        scope
            .all(tests)
            .map_or("True".into(), |all| all.to_string())
    }

    /// The rule with its stated conditions alone. `Move` adds those that the notation implies.
    fn rule(&self, number: usize, rule: &Move) -> String {
        let source = self.here.source;
        let names = rule.unknowns.iter().enumerate();
        let names = Vec::from_iter(names.map(|(at, it)| source.unknown_name(at, &it.name)));
        let scope = source.scope(&names, vec![Range::NATURAL; rule.width() + names.len()]);
        let tests = Vec::from_iter(witnesses::bounds(rule).chain(rule.stated().iter().cloned()));
        let unknowns = joined(names.iter().map(|name| format!(" ({name} : Int)")), "");
        let leaves = rule.parts[0]
            .numbers
            .iter()
            .map(|it| scope.number(it).closed());
        // Lean would read these as the ends of a comment.
        let text = rule.text.replace("/-", "/ -").replace("-/", "- /");
        let (tests, leaves) = (self.all(&scope, &tests), joined(leaves, " "));
        source.fill("rule", &[&number, &text, &unknowns, &tests, &leaves])
    }

    fn key(&self, key: &Expr) -> String {
        format!("({} : Int)", self.both.number(key))
    }

    /// That the measure of what a move leaves comes first in dictionary order.
    fn order(&self) -> String {
        let width = self.theorem.game.names.len();
        let after = Vec::from_iter((width..2 * width).map(Expr::Variable));
        let keys = self.theorem.measure.iter();
        let order = keys.rfold(None, |on_a_tie, key| {
            let [a, b] = [&key.with(&after), key].map(|it| self.key(it) + ".toNat");
            Some(match on_a_tie {
                None => format!("{a} < {b}"),
                Some(rest) => format!("{a} < {b} ∨ {a} = {b} ∧ ({rest})"),
            })
        });
        order.unwrap_or("False".into())
    }

    /// For each division by an unknown in `expr`, a fact that ties it to the same division in the
    /// position with the numbers `after`; or with none, to that of 0. A nim-sum gets its theorem.
    fn hints(&self, scope: &Scope, expr: &Expr, after: Option<&[Expr]>) -> String {
        let bouton = nim_sum(&self.theorem.formula).map(|parts| {
            let moved = parts.map(|it| after.map_or(it.clone(), |after| it.with(after)));
            let [x, y, z] = moved.map(|it| scope.number(&it).closed());
            scope.source.fill("nim_sum_hint", &[&x, &y, &z])
        });
        let mut hints = Vec::from_iter(bouton);
        for node in expr.nodes() {
            if let Expr::Binary(Binary::Divide | Binary::Remainder, both) = node
                && both[1].constant().is_none()
            {
                let other = after.map_or(Expr::Number(0), |after| both[0].with(after));
                let [x, y, p] = [&both[0], &other, &both[1]].map(|it| scope.number(it).closed());
                let hint = scope.source.fill("hint", &[&x, &y, &p]);
                hints.extend((!hints.contains(&hint)).then_some(hint));
            }
        }
        lines(hints)
    }

    /// Names the move of each case in turn. The template `otherwise` shows that one of them holds.
    fn cases(&self, cases: &[Case], otherwise: &str) -> String {
        let (source, here, formula) = (self.here.source, &self.here, &self.theorem.formula);
        let used = cases
            .iter()
            .flat_map(|case| case.unknowns.iter().chain([&case.test]));
        let used = Expr::join(Binary::And, used.chain([formula]).cloned());
        let mut steps = Vec::from_iter(used.map(|used| self.hints(here, &used, None)));
        for case in cases {
            let leaves = witnesses::leaves(&self.theorem.game, case);
            let hints = self.hints(here, formula, Some(&leaves));
            let hints = joined(hints.lines().map(|hint| format!("{hint}; ")), "");
            let unknowns = case
                .unknowns
                .iter()
                .map(|it| format!(" {}", here.number(it).closed()));
            let (rule, unknowns) = (case.rule + 1, joined(unknowns, ""));
            if case.test.constant().is_some() {
                steps.push(source.fill("last_case", &[&rule, &unknowns, &hints]));
                return lines(steps);
            }
            let test = here.truth(&case.test, true);
            steps.push(source.fill("case", &[&test, &rule, &unknowns, &hints]));
        }
        steps.push(source.fill(otherwise, &[]));
        lines(steps)
    }
}

/// Refuses the rules of which no proof can be written, before any is looked for.
pub fn refuse_rules(game: &Written) -> Result<()> {
    if leaves_several(game) {
        return Err(Error::limit(
            "a proof for Lean is written only for a game that does not split",
        ));
    }
    let rules = game.moves.iter().flat_map(|rule| {
        let ends = rule.unknowns.iter().flat_map(|it| [&it.low, &it.high]);
        ends.chain(rule.stated()).chain(left(&rule.parts))
    });
    let what = rules.chain(&game.region).find_map(|it| obstacle(it, false));
    what.map_or(Ok(()), |what| {
        Err(not_linear("this game's rules have", what))
    })
}

fn not_linear(place: &str, what: &str) -> Error {
    Error::limit(format!(
        "a proof for Lean needs linear arithmetic, but {place} {what}"
    ))
}

/// The three numbers, if `formula` says that their nim-sum is 0.
fn nim_sum(formula: &Expr) -> Option<[&Expr; 3]> {
    if let Expr::Binary(Binary::Equal, sides) = formula
        && let [Expr::Binary(Binary::Xor, outer), Expr::Number(0)] = &**sides
        && let [Expr::Binary(Binary::Xor, inner), z] = &**outer
    {
        return Some([&inner[0], &inner[1], z]);
    }
    None
}

/// What takes `expr` outside linear arithmetic. A formula may divide by an unknown, or be a nim-sum.
pub fn obstacle(expr: &Expr, is_formula: bool) -> Option<&'static str> {
    use Binary::*;
    expr.nodes().find_map(|node| match node {
        _ if node.constant().is_some() => None,
        Expr::Binary(Multiply, both) if both.iter().all(|it| it.constant().is_none()) => {
            Some("a product of two unknowns")
        }
        Expr::Binary(Divide | Remainder, both) => match both[1].constant() {
            Some(1..) => None,
            None if is_formula => None,
            _ => Some("a divisor that is no positive constant"),
        },
        Expr::Binary(Xor, _) if is_formula => None,
        Expr::Binary(BitAnd | BitOr | Xor | ShiftLeft | ShiftRight, _) => Some(BITS),
        Expr::Binary(Power | IsPower, _) => Some("powers"),
        Expr::Unary(Unary::Negate | Unary::Not | Unary::Complement | Unary::Abs, _) => None,
        Expr::Binary(Gcd | HasDigit, _) | Expr::Unary(..) | Expr::In(..) => {
            Some("a function or a set that is not linear")
        }
        _ => None,
    })
}
