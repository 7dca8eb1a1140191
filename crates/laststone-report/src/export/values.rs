//! `wins`, `grundy` and `best_take`: from a range of takes, from tables, from a formula, or by a
//! walk along the losing openings of the k-multiple game.

use laststone::Multiplier;
use laststone_base::{Result, Sequence};
use laststone_host::player::{Interval, Tables, Takes, Values};
use laststone_rules::expression::Expr;

use super::array::{Array, Items};
use super::source::Source;
use super::template::lines;

impl Source {
    /// Adds `wins`, or `grundy`.
    pub fn add_value(&mut self, of: Sequence, body: String) {
        let position = match &self.names[..] {
            [n] => format!("{n} stones"),
            names => format!("the position {}", names.join(", ")),
        };
        if of == Sequence::Nimbers {
            let about = format!("The nim-value of {position}.");
            self.add("number_function", &[&"grundy", &about, &body]);
        } else {
            let about = format!("Whether the player to move wins from {position}.");
            self.add("truth_function", &[&"wins", &about, &body]);
        }
    }

    pub fn add_best_take(&mut self, body: String) {
        let n = &self.names[0];
        let about = format!("The smallest winning take from {n} stones, or 0 if there is none.");
        self.add("number_function", &[&"best_take", &about, &body]);
    }

    /// A position wins if the function `name` is not 0 there, or its heap is below `idle`.
    pub fn add_wins_by(&mut self, name: &str, idle: u64) {
        let (n, or, call) = (&self.names[0], self.sign("||"), self.call(name));
        let test = match idle {
            0 => format!("{call} != 0"),
            _ => format!("{n} < {} {or} {call} != 0", self.number(idle)),
        };
        self.add_value(Sequence::Outcomes, self.fill("result", &[&test]));
    }

    pub fn by_interval(&mut self, interval: Interval) {
        let (n, Interval { idle, smallest, .. }) = (&self.names[0], interval);
        let [low, idle_heaps, above] = [smallest, idle, smallest - 1].map(|it| self.number(it));
        let return_if = |test: String, value: &str| self.fill("return_if", &[&test, &value]);
        let fits = |&period: &u128| self.is_python() || period <= u64::MAX.into();
        let rest = match (idle, interval.period.filter(fits).map(|it| self.number(it))) {
            (0, None) => n.clone(),
            (0, Some(period)) => format!("{n} % {period}"),
            (_, None) => format!("{n} - {idle_heaps}"),
            (_, Some(period)) => format!("({n} - {idle_heaps}) % {period}"),
        };
        let take = match smallest {
            1 => self.fill("result", &[&rest]),
            _ => lines([
                self.fill("define", &[&"r", &rest]),
                return_if(format!("r < {low}"), "0"),
                return_if(format!("r - {low} < {low}"), &low),
                self.fill("result", &[&format!("r - {above}")]),
            ]),
        };
        let is_idle = (idle > 0).then(|| return_if(format!("{n} < {idle_heaps}"), "0"));
        self.add_best_take(lines(is_idle.into_iter().chain([take])));
        self.add_wins_by("best_take", idle);
    }

    /// The place of the position in a table of all whose numbers are in `ranges`.
    pub fn place(&self, ranges: &[(u64, u64)]) -> String {
        let terms = self.names.iter().enumerate().map(|(at, name)| {
            let sides = ranges[at + 1..].iter().map(|(low, high)| high - low + 1);
            match (ranges[at].0, sides.product::<u64>()) {
                (0, 1) => name.clone(),
                (0, step) => format!("{name} * {step}"),
                (low, 1) => format!("{name} - {low}"),
                (low, step) => format!("({name} - {low}) * {step}"),
            }
        });
        itertools::join(terms, " + ")
    }

    pub fn by_tables(&mut self, tables: Tables) {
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
        let at = if place == n { &n } else { "i" };
        let define = (place != n).then(|| self.fill("define", &[&at, &place]));
        let start = self.checked(last, define);
        let looked_up = |kind: &str, table: &str| {
            let entry = self.fill(kind, &[&table, &at]);
            lines([start.clone(), self.fill("result", &[&entry])])
        };
        let (wins, grundy) = (looked_up("bit", "$WINS"), looked_up("entry", "$VALUES"));
        let (take, mut idle) = (looked_up("entry", "$TAKES"), None);
        match tables.values {
            Values::ByTake(below) => idle = Some(below),
            Values::Wins(bits) => {
                let about = "A bit for each position, lowest first, that is set if it wins.";
                let (name, items) = ("$WINS".into(), Items::Bits(bits));
                self.tables.push(Array { name, about, items });
                self.add_value(Sequence::Outcomes, wins);
            }
            Values::Nimbers(nimbers) => {
                self.add_table("$VALUES", "The nim-value of each position.", nimbers);
                self.add_value(Sequence::Nimbers, grundy);
            }
        }
        match tables.takes {
            Some(Takes::Listed(takes)) => {
                let about = "The smallest winning take from each heap, or 0.";
                self.add_table("$TAKES", about, takes);
                self.add_best_take(take);
            }
            Some(Takes::FirstOf(moves)) => {
                let first = self.fill("first_winning", &[&n, &moves.len()]);
                self.add_best_take(self.checked(last, [first]));
                self.add_table("$MOVES", "The moves that perfect play needs.", moves);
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
    pub fn by_formula(&mut self, of: Sequence, formula: &Expr) -> Result<()> {
        let last = self.reach(formula)?;
        let scope = self.scope_to(last);
        let result = match of {
            Sequence::Outcomes => self.fill("result", &[&scope.truth(formula, false)]),
            Sequence::Nimbers => self.fill("signed_result", &[&scope.number(formula)]),
        };
        self.add_value(of, self.checked(last, [self.signed(result)]));
        self.limit(last);
        Ok(())
    }

    /// Adds `take_within`, `moves` and `best_move`; and for outcomes `best_take` and `wins`, which
    /// are of an opening.
    pub fn by_multiplier(&mut self, k: Multiplier, of: Sequence, is_misere: bool) {
        let (p, q) = (k.numerator(), k.denominator());
        // The largest take whose multiple fits 64 bits.
        let safe = ((u128::from(q) << 64) - 1) / u128::from(p);
        let values = [p, q, safe as u64, p / q, p % q].map(|it| self.number(it));
        let values = values.each_ref().map(|it| it as &dyn std::fmt::Display);
        let times = match self.templates.fill("times_fine_fraction", &values) {
            _ if q == 1 => self.fill("times_whole", &[values[0], values[2]]),
            Some(fine) if q.checked_mul(p % q).is_none() => fine,
            _ => self.fill("times_fraction", &values),
        };
        // Each level is at least about k times the next, and twice it. The last two rest at 1.
        let levels = u64::MAX.ilog((p / q).max(2)) + 4;
        let one_less = self.fill("one_less", &[]);
        let heap = if is_misere { &one_less } else { "n" };
        self.templates.set("width", 2);
        self.add_head(u64::MAX, 2, false);
        self.add("take_within", &[&times, &levels, &heap]);
        self.add("multiple_moves", &[]);
        if of == Sequence::Outcomes {
            self.add_best_take(self.fill("result", &[&format!("$take_within(n, {one_less})")]));
            self.add_wins_by("best_take", if is_misere { 2 } else { 0 });
        }
    }
}
