//! `best_move`; and from nim-values, `move_to` and `best_sum_move`.

use laststone_check::Case;
use laststone_host::player::MoveMachine;
use laststone_rules::Part;
use laststone_rules::expression::{Binary, Expr};

use super::array::Array;

use super::range::Range;
use super::source::Source;
use super::template::{Syntax, lines};

impl Source {
    pub(super) fn add_best_move(&mut self, last: Option<u64>, body: String) {
        let check = last.map(|_| self.check(last)).unwrap_or_default();
        let body = lines([check, body]);
        self.add(self.fill("best_move", &[&body]));
    }

    /// The lines that give no move if `test` holds.
    pub(super) fn none_if(&self, test: &str) -> String {
        self.fill("return_if", &[&test, &self.fill("none", &[])])
    }

    pub(super) fn none_if_lost(&self, has_nimbers: bool) -> String {
        let position = self.names.join(", ");
        self.none_if(&match has_nimbers {
            true => format!("$grundy({position}) == 0"),
            false => self.fill("not", &[&format!("$wins({position})")]),
        })
    }

    /// The lines that give the first of some leaves whose test holds, or else no move.
    fn first_of(&self, cases: impl IntoIterator<Item = (Option<String>, String)>) -> String {
        let mut code = Vec::new();
        for (test, leaves) in cases {
            let found = self.fill("found", &[&leaves]);
            let Some(test) = test else {
                code.push(
                    self.templates
                        .try_fill("last_found", &[&leaves])
                        .unwrap_or(found),
                );
                return lines(code);
            };
            code.push(self.fill("if", &[&test, &found]));
        }
        code.push(self.fill("result", &[&self.fill("none", &[])]));
        lines(code)
    }

    /// The move that `best_take` names.
    pub(super) fn by_take(&self, splits: bool) -> String {
        let (n, t) = (Expr::Variable(0), Expr::Variable(1));
        let part = Part {
            count: splits.then(|| Expr::binary(Binary::Greater, n.clone(), t.clone())),
            numbers: vec![Expr::binary(Binary::Subtract, n, t)],
        };
        let scope = self.scope(&["t".into()], vec![Range::NATURAL; 2]);
        let found = self.first_of([(None, scope.leaves(&[part], splits))]);
        let take = self.fill("take", &[&self.names[0]]);
        lines([take, self.none_if("t == 0"), self.signed(found)])
    }

    /// The move of a strategy. Each case is its tests, and the numbers that it leaves.
    pub(super) fn by_cases(&self, cases: &[(Vec<Expr>, Part)], last: Option<u64>) -> String {
        let scope = self.scope(&[], Range::of_position(self.names.len(), last));
        let cases = cases.iter().map(|(tests, part)| {
            let test = scope.all(tests).map(|test| test.to_string());
            (test, scope.leaves(std::slice::from_ref(part), false))
        });
        self.signed(self.first_of(cases))
    }

    /// The move that a machine finds, given the position and `more` numbers.
    pub(super) fn by_ways(
        &mut self,
        ways: &[MoveMachine],
        more: &[String],
        splits: bool,
    ) -> String {
        let machines = Vec::from_iter(ways.iter().map(|way| &way.machine));
        let (lead, calls) = self.add_finder("move", &machines, [&self.names, more].concat());
        let found =
            Vec::from_iter((0..laststone_rules::MAX_UNKNOWNS).map(|at| format!("found[{at}]")));
        let scope = self.scope(&found, vec![Range::NATURAL; self.names.len() + found.len()]);
        let leaves = ways.iter().map(|way| scope.leaves(&way.parts, splits));
        let cases = self.first_of(calls.into_iter().map(Some).zip(leaves));
        lines([lead, self.signed(cases)])
    }

    /// The move in a table that has `stride` numbers for each position in `ranges`.
    pub(super) fn by_list(
        &mut self,
        rows: Vec<u64>,
        ranges: &[(u64, u64)],
        stride: usize,
    ) -> String {
        let about = "For each position, 0 if no move wins. Else 1 more than the count of the \
                     numbers that a winning move leaves, and then those.";
        self.tables.push(Array::numbers("$BEST", about, rows));
        let define = self.fill("define", &[&"i", &self.place(ranges)]);
        lines([define, self.fill("listed", &[&"i", &stride])])
    }

    /// `search` gives a move to the nim-value `value`.
    pub(super) fn add_move_to(&mut self, last: Option<u64>, search: String) {
        let is_lower = format!("$grundy({}) <= value", self.names.join(", "));
        let body = lines([self.check(last), self.none_if(&is_lower), search]);
        self.add(self.fill("move_to", &[&body]));
        self.add(self.fill("best_sum_move", &[]));
    }

    /// The checks of a function whose work Python can do at any size.
    pub(super) fn unless_python(&self, last: Option<u64>) -> Option<u64> {
        last.filter(|_| !self.is(Syntax::Python))
    }
}

/// Each case of a strategy as its test, unless it always holds, and what it leaves.
pub fn cases(strategy: &[Case]) -> Vec<(Vec<Expr>, Part)> {
    let case = |case: &Case| {
        let test = (case.test != Expr::Number(1)).then(|| case.test.clone());
        let (count, numbers) = (None, case.leaves.clone());
        (Vec::from_iter(test), Part { count, numbers })
    };
    strategy.iter().map(case).collect()
}
