//! `moves`, printed from the game's own rules, and the constants that say what it covers.

use std::sync::Arc;

use itertools::join;
use laststone_base::{Error, Result};
use laststone_rules::expression::{Binary::AtMost, Expr};
use laststone_rules::{Game, Kind, Written};

use super::expression::Scope;
use super::linear::shifted;
use super::loops::{Loop, Nest};
use super::range::{CEILING, Range, fits, largest};
use super::source::Source;
use super::template::{Language, lines};

/// The most numbers that one move may leave, where no memory is allocated.
const MOST_LEFT: i128 = 1_000;
/// A longer list of constants is a table.
const SHORT_LIST: usize = 16;

/// A game's moves as loops, for positions whose numbers go up to `last`.
pub fn nests(game: &Game, last: Option<u64>) -> Result<Vec<Nest>> {
    let nest = |rule| {
        let mut nest = Nest::new(rule, last);
        // An octal code leaves no empty heap, where the notation must leave a 0.
        if matches!(game.0, Kind::Octal(_)) {
            nest.parts.retain(|part| part.numbers != [Expr::Number(0)]);
        }
        nest
    };
    Ok(written(game)?.moves.iter().map(nest).collect())
}

/// The greatest `measure` of a move, over the positions whose numbers go up to `last`.
pub fn most(nests: &[Nest], last: Option<u64>, measure: fn(&Nest, &[Range]) -> i128) -> i128 {
    let each = nests.iter().map(|nest| measure(nest, &nest.ranges(last)));
    each.max().unwrap_or(0)
}

/// The game in the notation. A set whose text would be too long for that is built without it.
pub fn written(game: &Game) -> Result<Arc<Written>> {
    let (None, Kind::Subtraction(set)) = (game.written(), &game.0) else {
        let too_long = "the moves of this game do not fit the notation";
        return game.written().ok_or(Error::limit(too_long));
    };
    let take = &Expr::Variable(1);
    let run = |(first, last)| Expr::all(between(first as i64, take, last as i64));
    let member = |&series: &_| Expr::In(take.clone().into(), series);
    let series = set.series().iter().map(member);
    let test = Expr::any(set.own_runs(CEILING).map(run).chain(series));
    let nim = Written::parse("n -> n-t")?;
    Ok(nim.with_moves(vec![nim.moves[0].and(test)]).into())
}

/// Whether a move may leave more than one position, which not every octal code does.
pub fn leaves_several(game: &Written) -> bool {
    game.moves.iter().any(|rule| rule.only_part().is_none())
}

/// That `x` is from `low` to `high`.
pub fn between(low: impl Into<Expr>, x: &Expr, high: impl Into<Expr>) -> [Expr; 2] {
    [Expr::binary(AtMost, low, x), Expr::binary(AtMost, x, high)]
}

impl Source {
    /// The largest number for which `expr` of a position can be worked out, unless all are.
    pub fn reach(&self, expr: &Expr) -> Result<Option<u64>> {
        let passes = |last| fits(expr, &Range::of_position(self.names.len(), Some(last)));
        (!self.is_python())
            .then(|| largest(CEILING, passes))
            .transpose()
    }

    pub fn add_is_position(&mut self, region: &Expr) -> Result<()> {
        let last = self.reach(region)?;
        let result = self.fill("result", &[&self.scope_to(last).truth(region, true)]);
        let body = self.checked(last, [self.signed(result)]);
        let about = "Whether the game has this position.";
        self.add("truth_function", &[&"is_position", &about, &body]);
        self.limit(last);
        self.has_region = true;
        Ok(())
    }

    /// The largest number up to `asked` for which no move overflows or leaves what `wins` does not
    /// cover, and which passes `more`. It is `None` if Python needs no limit.
    pub fn largest(
        &self,
        nests: &[Nest],
        asked: Option<u64>,
        more: impl Fn(u64) -> bool,
    ) -> Result<Option<u64>> {
        let is_unlimited = self.is_python() && nests.iter().all(|nest| !nest.is_cut);
        let passes = |last: u64| {
            let fits = |nest: &Nest| nest.fits(&nest.ranges(Some(last)));
            let has_room = most(nests, Some(last), Nest::most_left) <= MOST_LEFT;
            let left = most(nests, Some(last), Nest::largest_left);
            self.last.is_none_or(|covered| left <= covered.into())
                && (is_unlimited || (has_room && nests.iter().all(fits) && more(last)))
        };
        match self.last.into_iter().chain(asked).min() {
            None if is_unlimited => Ok(None),
            last => largest(last.unwrap_or(CEILING).min(CEILING), passes).map(Some),
        }
    }

    pub fn add_head(&mut self, largest: u64, most_left: i128, splits: bool) {
        self.templates.set("largest", self.number(largest));
        self.templates.set("most_left", most_left);
        let leaves = if splits { "some_left" } else { "one_left" };
        let head = ["head", leaves].map(|section| self.templates.fill(section, &[]));
        self.head.extend(head.into_iter().flatten());
    }

    /// Adds a function like `moves`, for numbers up to `last`.
    pub fn add_moves(
        &mut self,
        [name, about]: [&str; 2],
        nests: &[Nest],
        splits: bool,
        last: Option<u64>,
    ) {
        let (width, mut tables, mut body) = (self.names.len(), Vec::new(), Vec::new());
        for (rule, nest) in (1..).zip(nests) {
            let names = (width..).zip(&nest.loops).map(|(x, each)| {
                let is_used = nest.exprs().any(|it| it.uses(x));
                let mark = if is_used { "" } else { "_" };
                format!("{mark}{}", self.unknown_name(x - width, &each.name))
            });
            let mut scope = self.scope(&Vec::from_iter(names));
            scope.ranges = nest.ranges(last);
            let leaves = scope.leaves(&nest.parts, splits);
            // From the innermost loop out. Each level's tests guard what is inside it.
            let guarded = |tests: &[Expr], inner: Option<String>| match (scope.all(tests), inner) {
                (None, inner) => inner.unwrap_or_else(|| self.fill("give", &[&leaves])),
                (Some(test), Some(inner)) => self.fill("if", &[&test, &inner]),
                _ if self.language == Language::Rust && tests == [Expr::Number(0)] => {
                    self.fill("never", &[&leaves])
                }
                (Some(test), _) if self.is_python() => self.fill("give_if", &[&test, &leaves]),
                (Some(test), _) => self.fill("give_if", &[&test.within("&&", true), &leaves]),
            };
            let inner = (nest.loops.iter().enumerate()).rfold(None, |inner, (level, each)| {
                let (id, inner) = (format!("{rule}{level}"), guarded(&each.tests, inner));
                let x = &scope.names[width + level];
                let table = format!("${}_{id}", name.to_uppercase());
                let Some(numbers) = long_list(each) else {
                    return Some(self.repeated(each, &scope, [x, &id, &inner]));
                };
                let code = self.fill("for_table", &[x, &table, &numbers.len(), &id, &inner]);
                tables.push((table, numbers));
                Some(code)
            });
            body.push(guarded(&nest.tests, inner));
        }
        for (table, numbers) in tables {
            self.add_table(&table, "The values of an unknown.", numbers);
        }
        let body = self.checked(last, [self.signed(lines(body))]);
        self.add("moves", &[&name, &about, &body]);
    }

    /// The loop of the variable `x` around `body`.
    fn repeated(&self, each: &Loop, scope: &Scope, [x, id, body]: [&String; 3]) -> String {
        // Rust takes the type of an unknown from the first of its values.
        let typed = |expr, is_needed: bool| match is_needed && self.language == Language::Rust {
            true => scope.wide(expr),
            false => scope.number(expr),
        };
        let low = typed(&each.low, each.high.constant().is_some());
        match each.members.as_deref() {
            Some([only]) => self.fill("with", &[x, &typed(only, true), body]),
            Some(members) => {
                let list = join((0..).zip(members).map(|(at, it)| typed(it, at == 0)), ", ");
                self.fill("for_each", &[x, &list, &members.len(), id, body])
            }
            None if self.is_python() => {
                let end = scope.number(&shifted(&each.high, 1));
                self.fill("for", &[x, &low, &end, body])
            }
            None => {
                let [low, high] = [low, scope.number(&each.high)].map(|it| it.within("<=", false));
                self.fill("for", &[x, &low, &high, body])
            }
        }
    }
}

/// The values of an unknown, if they are to be in a table.
fn long_list(each: &Loop) -> Option<Vec<u64>> {
    let members = each.members.as_ref().filter(|it| it.len() > SHORT_LIST)?;
    (members.iter().map(|it| it.constant()?.try_into().ok())).collect()
}
