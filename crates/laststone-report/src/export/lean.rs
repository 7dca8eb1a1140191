//! A theorem as one file for Lean 4, which defines the game and proves the formula from nothing.
//!
//! Play ends, no move joins two positions of the formula, and every other position has a move to
//! one. With a strategy to name that move, each of those is linear arithmetic, which Lean decides.

use itertools::join;
use laststone_base::{Error, Meter, Of, Result, Work};
use laststone_guess::{Question, Theorem};
use laststone_host::{Engine, Game, Resources};
use laststone_rules::Move;
use laststone_rules::expression::{Binary, Expr};

use super::Export;
use super::expression::Scope;
use super::loops::left;
use super::moves::{leaves_several, written};
use super::source::Source;
use super::template::lines;
use super::witnesses::{self, Aim, BITS, obstacle};

pub fn write(export: &Export, game: &Game, resources: &Resources) -> Result<Source> {
    let (question, theorem) = theorem(export, game, resources)?;
    let mut source = Source::new(export.lang, None, question.names());
    let how =
        "Written by laststone for Lean 4, with no library. To check it, run `lean` on this file.";
    source.about = [export.rules(game), vec![how.into()]].concat();
    (source.head).extend(export.prefix()?.map(|name| format!("namespace «{name}»")));
    let primed = Vec::from_iter(source.names.iter().map(|name| format!("{name}'")));
    let width = primed.len();
    let templates = &mut source.templates;
    templates.set("p", source.names.join(" "));
    templates.set("q", primed.join(" "));
    templates.set("listed", primed.join(", "));
    templates.set("types", vec!["Int"; width].join(" → "));
    templates.set("blanks", vec!["_"; width].join(", "));
    let proof = Proof {
        theorem: &theorem,
        here: source.scope(&["lower".into()]),
        both: source.scope(&primed),
    };
    for (blank, value) in proof.blanks(&Meter::new(Work::Proof, resources))? {
        source.templates.set(blank, value);
    }
    let sections = match theorem.of {
        Of::Outcomes => "game normal losing lowers no_return normal_proof",
        Of::Misere => "game misere losing lowers no_return misere_proof",
        Of::Nimbers => "game nimbers valued lowers nimbers_proof",
    };
    sections.split(' ').for_each(|name| source.add(name, &[]));
    Ok(source)
}

/// Refuses the rules of which no proof can be written, before any is looked for.
fn theorem(export: &Export, game: &Game, resources: &Resources) -> Result<(Question, Theorem)> {
    if export.last.is_some() || export.observed {
        let cause =
            "Lean is given a proof for every position, and so no table and nothing observed";
        return Err(Error::bad_input(cause));
    }
    let written = written(game)?;
    if leaves_several(&written) {
        let cause = "a proof for Lean is written only for a game that does not split";
        return Err(Error::limit(cause));
    }
    let rules = written.moves.iter().flat_map(|rule| {
        let ends = rule.unknowns.iter().flat_map(|it| [&it.low, &it.high]);
        ends.chain(rule.stated()).chain(left(&rule.parts))
    });
    let what = (rules.chain(&written.region)).find_map(|it| obstacle(it, false));
    refuse("this game's rules have", what)?;

    let question = Question::new(game, export.of)?;
    let mut engine = Engine::new(resources.clone()).with_misere(export.misere);
    let finding = engine.prove(&question)?;
    let none = Error::limit("the rule is proved, but it has no short formula for Lean to check");
    let mut theorem = finding.theorem.ok_or(finding.obstacle.unwrap_or(none))?;
    // It may have been proved of the same game in another spelling, and Lean is shown this one.
    if theorem.game != written {
        (theorem.game, theorem.strategy) = (written, None);
    }
    let parts = nim_sum(&theorem.formula).map_or(vec![&theorem.formula], Vec::from);
    let is_xor = |node: &Expr| matches!(node, Expr::Binary(Binary::Xor, _));
    let has_other_xor = parts.iter().any(|part| part.nodes().any(is_xor));
    let what = obstacle(&theorem.formula, true).or(has_other_xor.then_some(BITS));
    refuse("its formula has", what)?;
    Ok((question, theorem))
}

fn refuse(place: &str, obstacle: Option<&str>) -> Result<()> {
    let cause = |what| format!("a proof for Lean needs linear arithmetic, but {place} {what}");
    obstacle.map_or(Ok(()), |what| Err(Error::limit(cause(what))))
}

struct Proof<'a> {
    theorem: &'a Theorem,
    /// A position's numbers, and then a lower nim-value.
    here: Scope<'a>,
    /// A position's numbers, and then those that a move leaves.
    both: Scope<'a>,
}

impl Proof<'_> {
    /// What the sections of the file are filled with.
    fn blanks(&self, meter: &Meter) -> Result<Vec<(&'static str, String)>> {
        let (game, formula, here) = (&self.theorem.game, &self.theorem.formula, &self.here);
        let (names, width) = (&here.source.names, game.names.len());
        let is_natural = |at| Expr::binary(Binary::AtLeast, Expr::Variable(at), 0);
        let position = Vec::from_iter((0..width).map(is_natural).chain(game.region.clone()));
        let rules = lines((1..).zip(&game.moves).map(|(at, rule)| self.rule(at, rule)));
        let changes = join(names.iter().map(|it| format!("{it}' ≠ {it}")), " ∨ ");

        // The measure of what a move leaves comes first in dictionary order.
        let after = Vec::from_iter((width..2 * width).map(Expr::Variable));
        let natural = |key: &Expr| format!("({} : Int).toNat", self.both.number(key));
        let order = self.theorem.measure.iter().rfold(None, |on_a_tie, key| {
            let (a, b) = (natural(&key.with(&after)), natural(key));
            Some(match on_a_tie {
                None => format!("{a} < {b}"),
                Some(rest) => format!("{a} < {b} ∨ {a} = {b} ∧ ({rest})"),
            })
        });
        let keys = join(self.theorem.measure.iter().map(natural), ", ");
        let own_hints = self.hints(here, formula, None);
        let hints_after = self.hints(&self.both, formula, Some(&after));
        let mut blanks = vec![
            ("position", all(here, &position)),
            ("rules", rules),
            ("changes", changes),
            ("order", order.unwrap_or("False".into())),
            ("measure", here.source.fill("measure", &[&keys])),
            ("hints", lines([own_hints.clone(), hints_after])),
            ("own_hints", own_hints),
        ];
        let (statement, aim, otherwise) = match self.theorem.of {
            Of::Outcomes => (here.truth(formula, true), Aim::Loss, "no_case"),
            Of::Misere => (here.truth(formula, true), Aim::Loss, "is_stuck"),
            Of::Nimbers => (here.number(formula), Aim::LowerValue, "no_case"),
        };
        blanks.push(("formula", statement.0));
        blanks.push(("strategy", self.cases(aim, otherwise, meter)?));
        if self.theorem.of == Of::Misere {
            blanks.push(("any_move", self.cases(Aim::Any, "no_case", meter)?));
        }
        Ok(blanks)
    }

    /// The rule with its stated conditions alone. `Move` adds those that the notation implies.
    fn rule(&self, number: usize, rule: &Move) -> String {
        let (source, names) = (self.here.source, rule.unknowns.iter().enumerate());
        let names = Vec::from_iter(names.map(|(at, it)| source.unknown_name(at, &it.name)));
        let (scope, left) = (source.scope(&names), &rule.parts[0].numbers);
        let tests = Vec::from_iter(witnesses::bounds(rule).chain(rule.stated().iter().cloned()));
        let unknowns = join(names.iter().map(|name| format!(" ({name} : Int)")), "");
        let leaves = join(left.iter().map(|it| scope.number(it).closed()), " ");
        // Lean would read these as the ends of a comment.
        let text = rule.text.replace("/-", "/ -").replace("-/", "- /");
        let tests = all(&scope, &tests);
        source.fill("rule", &[&number, &text, &unknowns, &tests, &leaves])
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
    fn cases(&self, aim: Aim, otherwise: &str, meter: &Meter) -> Result<String> {
        let (source, here, formula) = (self.here.source, &self.here, &self.theorem.formula);
        let cases = witnesses::find(self.theorem, aim, meter)?;
        let used = Expr::all(witnesses::exprs(&cases).chain([formula]).cloned());
        let mut steps = vec![self.hints(here, &used, None)];
        for case in &cases {
            let leaves = witnesses::leaves(&self.theorem.game, case.rule, &case.unknowns);
            let hints = self.hints(here, formula, Some(&leaves));
            let hints = join(hints.lines().map(|hint| format!("{hint}; ")), "");
            let unknown = |it| format!(" {}", here.number(it).closed());
            let (rule, unknowns) = (case.rule + 1, join(case.unknowns.iter().map(unknown), ""));
            if case.test.constant().is_some() {
                steps.push(source.fill("last_case", &[&rule, &unknowns, &hints]));
                return Ok(lines(steps));
            }
            let test = here.truth(&case.test, true);
            steps.push(source.fill("case", &[&test, &rule, &unknowns, &hints]));
        }
        steps.push(source.fill(otherwise, &[]));
        Ok(lines(steps))
    }
}

fn all(scope: &Scope, tests: &[Expr]) -> String {
    scope.all(tests).map_or("True".into(), |all| all.0)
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
