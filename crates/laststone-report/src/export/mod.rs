//! Source code for perfect play: the proved rule, or else a table.

mod array;
mod language;
mod machine;
mod source;
mod term;

use laststone::Period;
use laststone_base::Remedy;
use laststone_guess::Machine;

use laststone_host::strategy::{Form, Takes, Term, Values};
use laststone_host::{Engine, Game, Resources, Sequence};

use self::array::{Array, Items};
pub use self::language::Language;
use self::language::{Returns, lines};
use self::machine::Digits;
pub use self::source::Source;
use crate::Result;
use crate::words::{capitalized, joined};

/// The code that is asked for.
pub struct Export {
    pub lang: Language,
    /// Outcomes give `wins`, and nim-values `grundy`.
    pub of: Sequence,
    /// The last number of the table, for a game with no short proved rule.
    pub last: Option<u64>,
    pub misere: bool,
}

impl Export {
    /// The file, which is written by [`std::fmt::Display`].
    pub fn code(&self, game: &Game, resources: &Resources) -> Result<Source> {
        let mut engine = Engine::new(resources.clone()).with_misere(self.misere);
        let strategy = engine.strategy(game, self.of, self.last);
        let strategy = strategy.map_err(|error| match error {
            refusal
                if refusal.kind() != laststone_host::ErrorKind::BadInput && self.last.is_none() =>
            {
                refusal.with(Remedy::ExportTable)
            }
            refusal => refusal,
        })?;
        let mut source = Source::new(self.lang, self.of, &strategy.names, strategy.memory);
        let mut about = self.about(game, &strategy.names, strategy.rule);
        if source.names != strategy.names {
            about.push(format!(
                "Its numbers are called {} here.",
                joined(&source.names, ", ")
            ));
        }
        let last = match strategy.form {
            Form::Interval {
                idle,
                smallest,
                period,
            } => source.by_interval(idle, smallest, period),
            Form::Openings(openings) => source.by_openings(openings, self.misere),
            Form::Tables {
                side,
                period,
                values,
                takes,
            } => source.by_tables(side, period, values, takes),
            Form::Proved {
                term,
                machine,
                takes,
            } => source.by_proof(term, &machine, takes),
        };
        let names = joined(&source.names, ", ");
        about.push(match last {
            Some(last) => format!(
                "This covers {names} from 0 to {last}. {}",
                self.lang.beyond(&names)
            ),
            None => format!("This is proved for every {names} from 0 on."),
        });
        (source.about, source.is_bounded) = (about, last.is_some());
        Ok(source)
    }

    /// What the game is, a paragraph at a time.
    fn about(&self, game: &Game, names: &[String], rule: Option<String>) -> Vec<String> {
        let verb = if self.misere { "wins" } else { "loses" };
        let name = game.brief();
        let mut about = vec![format!(
            "Perfect play of the stone game '{name}', by laststone."
        )];
        about.extend(game.rules().filter(|_| !name.starts_with("where ")));
        about.extend(game.multiplier().map(|_| match names.len() {
            1 => "Here n is a heap that nobody has taken from yet.".into(),
            _ => "Here n is the heap, and m the most that may be taken.".into(),
        }));
        about.push(format!("Whoever cannot move {verb}."));
        about.extend(rule.map(|rule| match names {
            _ if rule.starts_with("g(") => format!("The nim-value is g, where {rule}."),
            _ if !rule.contains("losing") => format!("{}.", capitalized(rule)),
            [n] => format!("A heap of {n} is {rule}."),
            _ => format!("A position is {rule}."),
        }));
        about
    }
}

/// Each adds the tables and the functions, and gives the last number that they cover, if any.
impl Source {
    fn by_interval(&mut self, idle: u64, smallest: u64, period: Option<u128>) -> Option<u64> {
        let (lang, n) = (self.lang, &self.names[0]);
        let [low, idle_heaps] = [smallest, idle].map(|number| lang.number(number.into()));
        let mut best_take = Vec::new();
        if idle > 0 {
            best_take.extend(lang.return_if(&format!("{n} < {idle_heaps}"), "0"));
        }
        let period = period.filter(|&period| lang.holds(period));
        let rest = match (idle, period.map(|period| lang.number(period))) {
            (0, None) => n.clone(),
            (0, Some(period)) => format!("{n} % {period}"),
            (_, None) => format!("{n} - {idle_heaps}"),
            (_, Some(period)) => format!("({n} - {idle_heaps}) % {period}"),
        };
        if smallest == 1 {
            best_take.push(lang.result(&rest));
        } else {
            let larger = format!("r - {}", lang.number((smallest - 1).into()));
            best_take.push(lang.define("r", &rest));
            best_take.extend(lang.return_if(&format!("r < {low}"), "0"));
            best_take.extend(lang.return_if(&format!("r - {low} < {low}"), &low));
            best_take.push(lang.result(&larger));
        }
        self.add_best_take(&best_take);
        self.add_wins_by_take(idle);
        None
    }

    fn by_openings(&mut self, openings: Vec<u64>, misere: bool) -> Option<u64> {
        let (lang, len) = (self.lang, openings.len());
        // Python has larger numbers than the table.
        let last = (lang == Language::Python).then_some(u64::MAX);
        let mut body = self.check(last);
        body.extend(lang.return_if("n == 0", "0"));
        body.extend(lines(
            &lang.smallest_part(if misere { "n - 1" } else { "n" }, len),
        ));
        body.push(lang.result(&lang.choice("part <= most", "part", "0")));
        let about = "The smallest winning take from n stones if it may be up to most, or 0.";
        self.tables.push(Array::numbers(
            "OPENINGS",
            "The first heaps that lose in normal play.",
            openings,
        ));
        self.functions.push(lang.function(
            "take_within",
            &["n", "most"],
            about,
            Returns::Number,
            &body,
        ));
        let opening = lang.choice("n == 0", "0", "take_within(n, n - 1)");
        self.add_best_take(&[lang.result(&opening)]);
        self.add_wins_by_take(if misere { 2 } else { 0 });
        last
    }

    fn by_tables(
        &mut self,
        side: u64,
        period: Option<Period>,
        values: Values,
        takes: Option<Takes>,
    ) -> Option<u64> {
        let (lang, n) = (self.lang, self.names[0].clone());
        let last = period.is_none().then_some(side - 1);
        let folded = match period.map(|period| (period.preperiod(), period.length())) {
            None => self.names[1..]
                .iter()
                .fold(None, |place: Option<String>, name| {
                    let place = place.map_or(n.clone(), |place| format!("({place})"));
                    Some(format!("{place} * {side} + {name}"))
                }),
            Some((0, length)) => Some(format!("{n} % {length}")),
            Some((start, 1)) => Some(lang.at_most(&n, start)),
            Some((start, length)) => {
                let folded = format!("{start} + ({n} - {start}) % {length}");
                Some(lang.choice(&format!("{n} < {start}"), &n, &folded))
            }
        };
        // The lines that lead from a position to its place in a table, and that place.
        let (check, place) = (self.check(last), if folded.is_some() { "i" } else { &n });
        let lead = Vec::from_iter(
            check
                .iter()
                .cloned()
                .chain(folded.map(|it| lang.define("i", &it))),
        );
        let looked_up = |value: String| [lead.clone(), vec![lang.result(&value)]].concat();
        let mut idle = None;
        match values {
            Values::ByTake(below) => idle = Some(below),
            Values::Wins(bits) => {
                let about = "A bit for each position, lowest first, that is set if it wins.";
                self.tables.push(Array {
                    name: "WINS".into(),
                    about,
                    items: Items::Bits(bits),
                });
                self.add_value(&looked_up(lang.bit("WINS", place)));
            }
            Values::Nimbers(nimbers) => {
                self.tables.push(Array::numbers(
                    "VALUES",
                    "The nim-value of each position.",
                    nimbers,
                ));
                self.add_value(&looked_up(lang.entry("VALUES", place)));
            }
        }
        match takes {
            Some(Takes::Listed(takes)) => {
                let about = "The smallest winning take from each heap, or 0.";
                self.tables.push(Array::numbers("TAKES", about, takes));
                self.add_best_take(&looked_up(lang.entry("TAKES", place)));
            }
            Some(Takes::FirstOf(moves)) => {
                self.add_best_take(&[check, lang.first_winning(&n, moves.len())].concat());
                self.tables.push(Array::numbers(
                    "MOVES",
                    "The moves that perfect play needs.",
                    moves,
                ));
            }
            None => {}
        }
        idle.into_iter()
            .for_each(|idle| self.add_wins_by_take(idle));
        last
    }

    fn by_proof(
        &mut self,
        term: Option<Term>,
        machine: &Machine,
        takes: Option<Machine>,
    ) -> Option<u64> {
        let is_number = self.of == Sequence::Nimbers;
        let overhang = if is_number && term.is_none() {
            machine.overhang
        } else {
            0
        };
        let digits = Digits::new(machine.system, overhang);
        let last = (self.lang != Language::Python).then_some(digits.last);
        if term.is_none() || takes.is_some() {
            self.read(&digits);
        }
        let value = match term {
            Some(term) => self.by_term(&term, is_number),
            None => self.by_machine(machine, &digits, ""),
        };
        self.add_value(&[self.check(last), value].concat());
        if let Some(takes) = takes {
            let take = self.by_machine(&takes, &digits, "TAKE_");
            self.add_best_take(&[self.check(last), take].concat());
        }
        last
    }
}
