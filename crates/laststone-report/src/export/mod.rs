//! A game as source code: a player in C, Rust or Python, a sketch, or a proof in Lean.

mod array;
mod best;
mod expression;
mod lean;
mod linear;
mod loops;
mod machine;
mod moves;
mod multiple;
mod player;
mod range;
mod sketch;
mod source;
mod template;
mod values;
mod witnesses;

use laststone_base::units::Grouped;
use laststone_base::{Error, ErrorKind, Meter, Remedy, Work};
use laststone_guess::Question;
use laststone_host::{Engine, Game, Resources, Sequence};

use self::player::{Known, Player};
pub use self::source::Source;
use self::template::Syntax;
use crate::Result;

/// The sizes of table that a hint may offer, and the steps in which it must be made.
const OFFERED: [u64; 5] = [1_000, 100, 30, 10, 3];
const OFFER_STEPS: u64 = 100_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Rust,
    Python,
    Arduino,
    Lean,
}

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
    /// The file, which is written by [`std::fmt::Display`].
    pub fn code(&self, game: &Game, resources: &Resources) -> Result<Source> {
        if self.lang == Language::Lean {
            return self.proof(game, resources);
        }
        self.player(game, resources).map_err(|error| {
            let is_unproved = error.kind() != ErrorKind::BadInput && self.last.is_none();
            let quick = resources
                .clone()
                .with_budget(resources.budget_or(OFFER_STEPS).min(OFFER_STEPS));
            let works = |&last: &u64| {
                let last = Some(last);
                Self {
                    last,
                    ..self.clone()
                }
                .player(game, &quick)
                .is_ok()
            };
            match OFFERED.into_iter().filter(|_| is_unproved).find(works) {
                Some(last) => error.with(Remedy::ExportTable(last)),
                None => error,
            }
        })
    }

    fn player(&self, game: &Game, resources: &Resources) -> Result<Source> {
        let syntax = match self.lang {
            Language::C | Language::Arduino => Syntax::C,
            Language::Rust => Syntax::Rust,
            Language::Python => Syntax::Python,
            Language::Lean => Syntax::Lean,
        };
        let mut names = Question::new(game, self.of)?.names().to_vec();
        if game.multiplier().is_some() && (self.of == Sequence::Outcomes || self.last.is_some()) {
            names.truncate(1);
        }
        let mut player = Player {
            export: self,
            game,
            engine: Engine::new(resources.clone()).with_misere(self.misere),
            source: Source::new(syntax, self.prefix()?, &names),
            known: Known::default(),
        };
        if self.lang == Language::Arduino {
            player.admit_sketch()?;
        }
        player.write()?;
        let rules = self.rules(game);
        if self.lang == Language::Arduino {
            player.add_sketch(&rules.join(" "));
        }
        let (mut source, known, name) = (player.source, player.known, game.brief());
        let mut about = vec![match known.observed_to.map(Grouped) {
            None => format!("Perfect play of the stone game '{name}', by laststone."),
            Some(last) => format!(
                "NOT PROVED: this formula was only observed, for numbers up to {last}, and may be \
                 wrong beyond them. It plays the stone game '{name}', by laststone."
            ),
        }];
        about.extend(rules.into_iter().skip(1).chain(known.rule.clone()));
        if source.names != names {
            about.push(format!(
                "Its numbers are called {} here.",
                source.names.join(", ")
            ));
        }
        about.push(coverage(&source, &known));
        source.about = about;
        Ok(source)
    }

    fn proof(&self, game: &Game, resources: &Resources) -> Result<Source> {
        if self.last.is_some() || self.observed {
            return Err(Error::bad_input(
                "Lean is given a proof for every position, and so no table and nothing observed",
            ));
        }
        let written = moves::written(game)?;
        lean::refuse_rules(&written)?;
        let question = Question::new(game, self.of)?;
        let finding = Engine::new(resources.clone())
            .with_misere(self.misere)
            .prove(&question)?;
        let no_formula =
            Error::limit("the rule is proved, but it has no short formula for Lean to check");
        let mut theorem = finding
            .theorem
            .ok_or(finding.obstacle.unwrap_or(no_formula))?;
        // It may have been proved of the same game in another spelling, and Lean is shown this one.
        if theorem.game != written {
            (theorem.game, theorem.strategy) = (written, None);
        }
        let mut source = Source::new(Syntax::Lean, None, question.names());
        source.about = self.rules(game);
        source.about.push("Written by laststone for Lean 4, with no library. To check it, run `lean` on this file.".into());
        source
            .head
            .extend(self.prefix()?.map(|name| format!("namespace «{name}»")));
        source.add_proof(&theorem, &Meter::new(Work::Proof, resources))?;
        Ok(source)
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
        let Some(prefix) = self.prefix.as_deref().map(|it| it.trim_end_matches('_')) else {
            return Ok(None);
        };
        let is_name = prefix.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && prefix
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        match is_name {
            true => Ok(Some(prefix.into())),
            false => Err(Error::bad_input(
                "a prefix begins with a letter from a to z, and has only such letters, digits and '_'",
            )),
        }
    }
}

/// Which numbers the code takes.
fn coverage(source: &Source, known: &Known) -> String {
    let names = source.names.join(", ");
    let mut text = match (source.last, known.observed_to) {
        (Some(last), _) => format!("This covers {names} from 0 to {last}."),
        (None, None) => format!("This is proved for every {names} from 0 on."),
        (None, Some(_)) => format!("This takes every {names} from 0 on."),
    };
    if let Some(largest) = known.largest.filter(|_| known.largest != source.last) {
        text += &format!(" The moves are found up to {largest}.");
    }
    if source.last.or(known.largest).is_some() {
        text += &format!(" {}", source.fill("beyond", &[]));
    }
    text
}
