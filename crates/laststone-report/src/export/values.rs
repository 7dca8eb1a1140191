//! `wins`, `grundy` and `best_take`, from a range of takes, from tables or from a formula.

use laststone_base::Sequence;
use laststone_host::player::{Interval, Tables, Takes, Values};
use laststone_rules::expression::Expr;

use super::array::{Array, Items};
use super::range::Range;
use super::source::Source;
use super::template::{Syntax, lines};
use crate::Result;

impl Source {
    /// Adds `wins`, or `grundy`.
    pub(super) fn add_value(&mut self, of: Sequence, body: String) {
        let position = match &self.names[..] {
            [n] => format!("{n} stones"),
            names => format!("the position {}", names.join(", ")),
        };
        let (kind, name, about) = match of {
            Sequence::Outcomes => (
                "truth_function",
                "wins",
                "Whether the player to move wins from",
            ),
            Sequence::Nimbers => ("number_function", "grundy", "The nim-value of"),
        };
        self.add_function(kind, name, &format!("{about} {position}."), body);
    }

    pub(super) fn add_best_take(&mut self, body: String) {
        let n = &self.names[0];
        let about = format!("The smallest winning take from {n} stones, or 0 if there is none.");
        self.add_function("number_function", "best_take", &about, body);
    }

    /// A position wins if the function `name` is not 0 there, or its heap is below `idle`.
    pub(super) fn add_wins_by(&mut self, name: &str, idle: u64) {
        let test = format!("${name}({}) != 0", self.names.join(", "));
        let or = self.templates.try_fill("||", &[]).unwrap_or("||".into());
        let test = match idle {
            0 => test,
            _ => format!("{} < {} {or} {test}", self.names[0], self.number(idle)),
        };
        self.add_value(Sequence::Outcomes, self.fill("result", &[&test]));
    }

    pub(super) fn by_interval(&mut self, interval: Interval) {
        let (n, Interval { idle, smallest, .. }) = (&self.names[0], interval);
        let [low, idle_heaps, above] = [smallest, idle, smallest - 1].map(|it| self.number(it));
        let return_if = |test: String, value: &str| self.fill("return_if", &[&test, &value]);
        let mut body =
            Vec::from_iter((idle > 0).then(|| return_if(format!("{n} < {idle_heaps}"), "0")));
        let fits = |&period: &u128| self.is(Syntax::Python) || period <= u64::MAX.into();
        let rest = match (idle, interval.period.filter(fits).map(|it| self.number(it))) {
            (0, None) => n.clone(),
            (0, Some(period)) => format!("{n} % {period}"),
            (_, None) => format!("{n} - {idle_heaps}"),
            (_, Some(period)) => format!("({n} - {idle_heaps}) % {period}"),
        };
        body.extend(match smallest {
            1 => vec![self.fill("result", &[&rest])],
            _ => vec![
                self.fill("define", &[&"r", &rest]),
                return_if(format!("r < {low}"), "0"),
                return_if(format!("r - {low} < {low}"), &low),
                self.fill("result", &[&format!("r - {above}")]),
            ],
        });
        self.add_best_take(lines(body));
        self.add_wins_by("best_take", idle);
    }

    /// The place of the position in a table of all whose numbers are in `ranges`.
    pub(super) fn place(&self, ranges: &[(u64, u64)]) -> String {
        let terms = self
            .names
            .iter()
            .zip(ranges)
            .enumerate()
            .map(|(at, (name, range))| {
                let step: u64 = ranges[at + 1..]
                    .iter()
                    .map(|(low, high)| high - low + 1)
                    .product();
                match (range.0, step) {
                    (0, 1) => name.clone(),
                    (0, _) => format!("{name} * {step}"),
                    (low, 1) => format!("{name} - {low}"),
                    (low, _) => format!("({name} - {low}) * {step}"),
                }
            });
        Vec::from_iter(terms).join(" + ")
    }

    pub(super) fn by_tables(&mut self, tables: Tables) {
        let n = self.names[0].clone();
        let last = tables.period.is_none().then_some(tables.last);
        let place = match tables.period.map(|it| (it.preperiod(), it.length())) {
            None => self.place(&tables.ranges),
            Some((0, length)) => format!("{n} % {length}"),
            Some((start, 1)) => self.fill("at_most", &[&n, &start]),
            Some((start, length)) => {
                let folded = format!("{start} + ({n} - {start}) % {length}");
                self.fill("choice", &[&format!("{n} < {start}"), &n, &folded])
            }
        };
        let (check, at) = (self.check(last), if place == n { &n } else { "i" });
        let define = (place != n).then(|| self.fill("define", &[&at, &place]));
        let looked_up = |source: &Self, kind: &str, table: &str| {
            let result = source.fill("result", &[&source.fill(kind, &[&table, &at])]);
            lines([check.clone(), define.clone().unwrap_or_default(), result])
        };
        let mut idle = None;
        match tables.values {
            Values::ByTake(below) => idle = Some(below),
            Values::Wins(bits) => {
                self.tables.push(Array {
                    name: "$WINS".into(),
                    about: "A bit for each position, lowest first, that is set if it wins.",
                    items: Items::Bits(bits),
                });
                self.add_value(Sequence::Outcomes, looked_up(self, "bit", "$WINS"));
            }
            Values::Nimbers(nimbers) => {
                let about = "The nim-value of each position.";
                self.tables.push(Array::numbers("$VALUES", about, nimbers));
                self.add_value(Sequence::Nimbers, looked_up(self, "entry", "$VALUES"));
            }
        }
        match tables.takes {
            Some(Takes::Listed(takes)) => {
                let about = "The smallest winning take from each heap, or 0.";
                self.tables.push(Array::numbers("$TAKES", about, takes));
                self.add_best_take(looked_up(self, "entry", "$TAKES"));
            }
            Some(Takes::FirstOf(moves)) => {
                let first = self.fill("first_winning", &[&n, &moves.len()]);
                self.add_best_take(lines([check, first]));
                let about = "The moves that perfect play needs.";
                self.tables.push(Array::numbers("$MOVES", about, moves));
            }
            None => {}
        }
        if let Some(idle) = idle {
            self.add_wins_by("best_take", idle);
        }
        self.limit(last);
        self.memory.extend(tables.memory);
    }

    /// The `formula` is the condition for losing, or the nim-value.
    pub(super) fn by_formula(&mut self, of: Sequence, formula: &Expr) -> Result<()> {
        let last = self.reach(&[formula])?;
        let scope = self.scope(&[], Range::of_position(self.names.len(), last));
        let result = match of {
            Sequence::Outcomes => self.fill("result", &[&scope.truth(formula, false)]),
            Sequence::Nimbers => self.fill("signed_result", &[&scope.number(formula)]),
        };
        self.add_value(of, lines([self.check(last), self.signed(result)]));
        self.limit(last);
        Ok(())
    }
}
