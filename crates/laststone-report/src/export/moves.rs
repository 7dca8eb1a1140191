//! `moves`, printed from the game's own rules, and the constants that say what it covers.

use std::sync::Arc;

use laststone_base::Error;
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Game, Kind, Written};

use super::array::Array;
use super::expression::Scope;
use super::linear::shifted;
use super::loops::{Loop, Nest};
use super::range::{CEILING, Range, fits, largest};
use super::source::Source;
use super::template::{Syntax, lines};
use crate::Result;
use crate::words::joined;

/// The most numbers that one move may leave, where no memory is allocated.
const MOST_LEFT: i128 = 1_000;
/// A longer list of constants is a table.
const SHORT_LIST: usize = 16;

/// A game's moves as loops.
pub struct Rules {
    pub game: Arc<Written>,
    pub nests: Vec<Nest>,
    /// Whether a move may leave any number of positions, and not always one.
    pub splits: bool,
}

impl Rules {
    /// For positions whose numbers go up to `last`.
    pub fn new(game: &Game, last: Option<u64>) -> Result<Self> {
        let written = written(game)?;
        let mut nests = Vec::from_iter(written.moves.iter().map(|rule| Nest::new(rule, last)));
        // An octal code leaves no empty heap, where the notation must leave a 0.
        for nest in nests
            .iter_mut()
            .filter(|_| matches!(game.0, Kind::Octal(_)))
        {
            nest.parts.retain(|part| part.numbers != [Expr::Number(0)]);
        }
        Ok(Self {
            game: written,
            nests,
            splits: game.splits(),
        })
    }

    /// The greatest `measure` of a move, over the positions whose numbers go up to `last`.
    pub fn most(&self, last: Option<u64>, measure: fn(&Nest, &[Range]) -> i128) -> i128 {
        let width = self.game.names.len();
        let each = (self.nests.iter()).map(|nest| measure(nest, &nest.ranges(last, width)));
        each.max().unwrap_or(0)
    }

    pub fn most_left(&self, last: u64) -> i128 {
        let parts = self.most(Some(last), Nest::most_parts).max(1);
        parts.saturating_mul(self.game.names.len() as i128)
    }
}

/// The game in the notation. A set whose text would be too long for that is built without it.
pub fn written(game: &Game) -> Result<Arc<Written>> {
    let set = match (game.written(), &game.0) {
        (Some(written), _) => return Ok(written),
        (None, Kind::Subtraction(set)) => set,
        _ => {
            return Err(Error::limit(
                "the moves of this game do not fit the notation",
            ));
        }
    };
    let take = || Expr::Variable(1);
    let runs = set.own_runs(CEILING).map(|(first, last)| {
        let [first, last] = [first, last].map(|end| Expr::Number(end as i64));
        let ends = [(first, take()), (take(), last)];
        let [low, high] = ends.map(|(a, b)| Expr::binary(Binary::AtMost, a, b));
        Expr::binary(Binary::And, low, high)
    });
    let series = set.series().iter().map(|&it| Expr::In(take().into(), it));
    let test = Expr::join(Binary::Or, runs.chain(series)).unwrap_or(Expr::Number(0));
    let nim = Written::parse("n -> n-t")?;
    Ok(nim.with_moves(vec![nim.moves[0].and(test)]).into())
}

/// Whether a move may leave more than one position, which not every octal code does.
pub fn leaves_several(game: &Written) -> bool {
    (game.moves.iter()).any(|rule| rule.parts.len() > 1 || rule.parts[0].count.is_some())
}

impl Source {
    /// The largest number for which `exprs` of a position can be worked out, unless all are.
    pub(super) fn reach(&self, exprs: &[&Expr]) -> Result<Option<u64>> {
        let ranges = |last| Range::of_position(self.names.len(), Some(last));
        let passes = |last| exprs.iter().all(|expr| fits(expr, &ranges(last)));
        match self.is(Syntax::Python) {
            true => Ok(None),
            false => largest(CEILING, passes).map(Some).ok_or_else(too_large),
        }
    }

    pub(super) fn add_is_position(&mut self, region: &Expr) -> Result<()> {
        let last = self.reach(&[region])?;
        let scope = self.scope(&[], Range::of_position(self.names.len(), last));
        let body = self.signed(self.fill("result", &[&scope.truth(region, true)]));
        let about = "Whether the game has this position.";
        let body = lines([self.check(last), body]);
        self.add_function("truth_function", "is_position", about, body);
        self.limit(last);
        self.has_region = true;
        Ok(())
    }

    /// The largest number up to `most` for which no move overflows or leaves what `wins` does not
    /// cover, and which passes `more`. It is `None` if Python needs no limit.
    pub(super) fn largest(
        &self,
        rules: &Rules,
        most: Option<u64>,
        more: impl Fn(u64) -> bool,
    ) -> Result<Option<u64>> {
        let is_unlimited = self.is(Syntax::Python) && rules.nests.iter().all(|nest| !nest.is_cut);
        let passes = |last: u64| {
            let fits = |nest: &Nest| nest.fits(&nest.ranges(Some(last), self.names.len()));
            let left = rules.most(Some(last), Nest::largest_left);
            let has_room = rules.most_left(last) <= MOST_LEFT;
            self.last.is_none_or(|covered| left <= covered.into())
                && (is_unlimited || (has_room && rules.nests.iter().all(fits) && more(last)))
        };
        match self.last.into_iter().chain(most).min() {
            None if is_unlimited => Ok(None),
            last => largest(last.unwrap_or(CEILING).min(CEILING), passes)
                .map(Some)
                .ok_or_else(too_large),
        }
    }

    pub(super) fn add_head(&mut self, largest: u64, most_left: i128, splits: bool) {
        self.templates.set("largest", self.number(largest));
        self.templates.set("most_left", most_left);
        let leaves = if splits { "some_left" } else { "one_left" };
        let head = ["head", leaves].map(|section| self.templates.try_fill(section, &[]));
        self.head.extend(head.into_iter().flatten());
    }

    /// Adds a function like `moves`, for numbers up to `last`.
    pub(super) fn add_moves(&mut self, name: &str, about: &str, rules: &Rules, last: Option<u64>) {
        let (mut tables, mut body) = (Vec::new(), Vec::new());
        for (rule, nest) in (1..).zip(&rules.nests) {
            let width = self.names.len();
            let names = (width..).zip(&nest.loops).map(|(x, each)| {
                let name = self.unknown_name(x - width, &each.name);
                match nest.exprs().any(|it| it.uses(x)) {
                    true => name,
                    false => format!("_{name}"),
                }
            });
            let scope = self.scope(&Vec::from_iter(names), nest.ranges(last, width));
            let leaves = scope.leaves(&nest.parts, rules.splits);
            // From the innermost loop out. Each level's tests guard what is inside it.
            let guarded = |tests: &[Expr], inner: Option<String>| match (scope.all(tests), inner) {
                (None, None) => self.fill("give", &[&leaves]),
                (_, None) if self.is(Syntax::Rust) && tests == [Expr::Number(0)] => {
                    self.fill("never", &[&leaves])
                }
                (Some(test), None) if self.is(Syntax::Python) => {
                    self.fill("if", &[&test, &self.fill("give", &[&leaves])])
                }
                (Some(test), None) => self.fill("give_if", &[&test.within("&&", true), &leaves]),
                (None, Some(inner)) => inner,
                (Some(test), Some(inner)) => self.fill("if", &[&test, &inner]),
            };
            let inner = (nest.loops.iter().enumerate()).rfold(None, |inner, (level, each)| {
                let (id, inner) = (format!("{rule}{level}"), guarded(&each.tests, inner));
                let table = format!("${}_{id}", name.to_uppercase());
                let (code, numbers) =
                    self.repeated(each, &scope, width + level, [&id, &table], &inner);
                tables.extend(
                    numbers.map(|it| Array::numbers(table, "The values of an unknown.", it)),
                );
                Some(code)
            });
            body.push(guarded(&nest.tests, inner));
        }
        self.tables.extend(tables);
        let body = lines([self.check(last), self.signed(lines(body))]);
        self.add(self.fill("moves", &[&name, &about, &body]));
    }

    /// The loop of the variable `x` around `body`, and the numbers of its table if it needs one.
    fn repeated(
        &self,
        each: &Loop,
        scope: &Scope,
        x: usize,
        [id, table]: [&str; 2],
        body: &str,
    ) -> (String, Option<Vec<u64>>) {
        let name = &scope.names[x];
        // Rust takes the type of an unknown from the first of its values.
        let typed = |expr, is_needed: bool| match is_needed && self.is(Syntax::Rust) {
            true => scope.wide(expr),
            false => scope.number(expr),
        };
        let Some(members) = &each.members else {
            let low = typed(&each.low, each.high.constant().is_some());
            let code = match self.templates.syntax {
                Syntax::Python => self.fill(
                    "for",
                    &[name, &low, &scope.number(&shifted(&each.high, 1)), &body],
                ),
                _ => {
                    let [low, high] =
                        [low, scope.number(&each.high)].map(|it| it.within("<=", false));
                    self.fill("for", &[name, &low, &high, &body])
                }
            };
            return (code, None);
        };
        let natural = |member: &Expr| u64::try_from(member.constant()?).ok();
        let numbers: Option<Vec<u64>> = members.iter().map(natural).collect();
        let numbers = numbers.filter(|numbers| numbers.len() > SHORT_LIST);
        let list = members
            .iter()
            .enumerate()
            .map(|(at, it)| typed(it, at == 0));
        let code = match (members.len(), &numbers) {
            (1, _) => self.fill("with", &[name, &joined(list, ""), &body]),
            (len, None) => self.fill("for_each", &[name, &joined(list, ", "), &len, &id, &body]),
            (len, Some(_)) => self.fill("for_table", &[name, &table, &len, &id, &body]),
        };
        (code, numbers)
    }
}

fn too_large() -> Error {
    Error::limit(
        "even from the smallest positions, a move may reach a number that the code cannot cover",
    )
}
