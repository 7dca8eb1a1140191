//! A game as source code: a player in C, Rust or Python, a sketch, or a proof in Lean.

mod array;
mod best;
mod expression;
mod lean;
mod linear;
mod loops;
mod machine;
mod moves;
mod player;
mod range;
mod source;
mod template;
mod values;
mod witnesses;

use std::fmt::Display;

use laststone_base::{Error, ErrorKind, Remedy, Result};
use laststone_host::{Game, Resources, Sequence};

pub use self::template::Language;

/// The sizes of table that a hint may offer, and the steps in which it must be made.
const OFFERED: [u64; 5] = [1_000, 100, 30, 10, 3];
const OFFER_STEPS: u64 = 100_000_000;

/// The code that is asked for.
#[derive(Clone)]
pub struct Export {
    pub lang: Language,
    /// Outcomes give `wins`, and nim-values `grundy`.
    pub of: Sequence,
    /// The last number of the table, for a game with no short proved rule.
    pub last: Option<u64>,
    pub misere: bool,
    /// What begins every name.
    pub prefix: Option<String>,
    /// Whether a formula will do that is not proved.
    pub observed: bool,
}

impl Export {
    pub fn code(&self, game: &Game, resources: &Resources) -> Result<impl Display + use<>> {
        if self.lang == Language::Lean {
            return lean::write(self, game, resources);
        }
        player::write(self, game, resources).map_err(|error| {
            let is_unproved = error.kind() != ErrorKind::BadInput && self.last.is_none();
            let (quick, mut table) = (resources.at_most(OFFER_STEPS), self.clone());
            let works = |&last: &u64| {
                table.last = Some(last);
                is_unproved && player::write(&table, game, &quick).is_ok()
            };
            match OFFERED.into_iter().find(works) {
                Some(last) => error.with(Remedy::ExportTable(last)),
                None => error,
            }
        })
    }

    /// The game's name, and what it is, a sentence or two at a time.
    fn rules(&self, game: &Game) -> Vec<String> {
        let (name, verb) = (game.brief(), if self.misere { "wins" } else { "loses" });
        let mut rules = vec![format!("The stone game '{name}'.")];
        rules.extend(game.rules().filter(|_| !name.starts_with("where ")));
        rules.extend(game.multiplier().map(|_| {
            "Here n is the heap, and m the most that may be taken. A heap with no m is an opening.".into()
        }));
        rules.push(format!("Whoever cannot move {verb}."));
        rules
    }

    fn prefix(&self) -> Result<Option<String>> {
        let prefix = self.prefix.as_deref().map(|it| it.trim_end_matches('_'));
        let is_name = |name: &str| {
            let is_word = name.is_ascii() && source::words(name).count() == 1;
            is_word && name.starts_with(char::is_alphabetic)
        };
        match prefix.is_none_or(is_name) {
            true => Ok(prefix.map(String::from)),
            false => Err(Error::bad_input(
                "a prefix begins with a letter from a to z, and has only such letters, digits and '_'",
            )),
        }
    }
}
