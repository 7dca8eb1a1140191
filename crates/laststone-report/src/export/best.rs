//! The bodies of `best_move` and `move_to`.

use laststone_check::Case;
use laststone_host::player::MoveMachine;
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{MAX_UNKNOWNS, Part};

use super::source::Source;
use super::template::lines;

impl Source {
    /// The lines that give no move if `test` holds.
    pub fn none_if(&self, test: String) -> String {
        self.fill("return_if", &[&test, &self.fill("none", &[])])
    }

    /// The lines that give the first of some leaves whose test holds, or else no move.
    fn first_of(&self, cases: impl IntoIterator<Item = (Option<String>, String)>) -> String {
        let (mut code, mut end) = (Vec::new(), self.fill("result", &[&self.fill("none", &[])]));
        for (test, leaves) in cases {
            let found = self.fill("found", &[&leaves]);
            let Some(test) = test else {
                end = (self.templates.fill("last_found", &[&leaves])).unwrap_or(found);
                break;
            };
            code.push(self.fill("if", &[&test, &found]));
        }
        self.signed(lines([lines(code), end]))
    }

    /// The move that `best_take` names.
    pub fn by_take(&self, splits: bool) -> String {
        let [n, t] = [0, 1].map(Expr::Variable);
        let part = Part {
            count: splits.then(|| Expr::binary(Binary::Greater, &n, &t)),
            numbers: vec![Expr::binary(Binary::Subtract, n, t)],
        };
        let leaves = self.scope(&["t".into()]).leaves(&[part], splits);
        let take = self.fill("take", &[&self.names[0]]);
        let none = self.none_if("t == 0".into());
        lines([take, none, self.first_of([(None, leaves)])])
    }

    /// The move of a strategy.
    pub fn by_cases(&self, cases: &[Case], last: Option<u64>) -> String {
        let scope = self.scope_to(last);
        self.first_of(cases.iter().map(|case| {
            let test = (case.test != Expr::Number(1)).then(|| scope.truth(&case.test, true).0);
            let (count, numbers) = (None, case.leaves.clone());
            (test, scope.leaves(&[Part { count, numbers }], false))
        }))
    }

    /// The move that a machine finds, given the position and `more` numbers.
    pub fn by_ways(&mut self, ways: &[MoveMachine], more: &[String], splits: bool) -> String {
        let machines = Vec::from_iter(ways.iter().map(|way| &way.machine));
        let (lead, calls) = self.add_finder("move", &machines, [&self.names, more].concat());
        let found = Vec::from_iter((0..MAX_UNKNOWNS).map(|at| format!("found[{at}]")));
        let scope = self.scope(&found);
        let leaves = ways.iter().map(|way| scope.leaves(&way.parts, splits));
        lines([lead, self.first_of(calls.into_iter().map(Some).zip(leaves))])
    }

    /// The move in a table that has `stride` numbers for each position in `ranges`.
    pub fn by_list(&mut self, rows: Vec<u64>, ranges: &[(u64, u64)], stride: usize) -> String {
        let about = "For each position, 0 if no move wins. Else 1 more than the count of the \
                     numbers that a winning move leaves, and then those.";
        self.add_table("$BEST", about, rows);
        let define = self.fill("define", &[&"i", &self.place(ranges)]);
        lines([define, self.fill("listed", &[&"i", &stride])])
    }
}
