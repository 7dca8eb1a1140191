//! A game as an owned value, and its names.

pub mod expression;
mod parse;
mod series;
mod set;
mod written;

use std::fmt;
use std::sync::Arc;

use laststone::{Moore, Moves, Multiplier, Octal};
use laststone_base::Result;

pub use series::Series;
pub use set::Set;
pub use written::{
    Code, MAX_NUMBERS, MAX_UNKNOWNS, Move, Part, Pending, Unknown, Variables, Written, gather,
    substitutes,
};

/// The rules of a game. It is read from, and written as, the command's GAME argument.
///
/// ```
/// # use laststone_rules as laststone_host;
/// use laststone_host::Game;
///
/// let game: Game = "{8, 7, 3, 1}".parse()?;
/// assert_eq!(game.to_string(), "{1,3,7,8}");
/// assert_eq!(game, Game::from_moves([1, 3, 7, 8])?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game(#[doc(hidden)] pub Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Subtraction(Arc<Set>),
    Nim,
    Multiple(Multiplier),
    Octal(Octal),
    Wythoff,
    Staircase,
    Moore(Moore),
    Written(Arc<Written>),
}

/// The written games that have a short name.
const SHORT_NAMES: [(&str, &str); 3] = [
    ("laskers-nim", "n -> n-t; t plus n-t if 2*t <= n"),
    ("euclid", "a,b -> a,b-t*a if a > 0; a-t*b,b if b > 0"),
    ("empty-and-divide", "a,b -> t,a-t if t < a; t,b-t if t < b"),
];

/// The other games that have a name of their own. Infinite sets are named in [`Series`].
fn named() -> [(&'static str, Kind); 10] {
    let octal = |digits| Kind::Octal(Octal::new(digits).unwrap_or(Octal::KAYLES));
    [
        ("fibonacci-nim", Kind::Multiple(Multiplier::FIBONACCI_NIM)),
        ("nim", Kind::Nim),
        ("wythoff", Kind::Wythoff),
        ("staircase", Kind::Staircase),
        ("grundy", Kind::Octal(Octal::GRUNDY)),
        ("kayles", Kind::Octal(Octal::KAYLES)),
        ("dawsons-kayles", octal(&[0, 0, 7])),
        ("dawsons-chess", octal(&[0, 1, 3, 7])),
        ("treblecross", octal(&[0, 0, 0, 7])),
        ("officers", octal(&[0, 6])),
    ]
}

impl Game {
    /// The subtraction game with these moves, in any order and with or without repeats.
    ///
    /// # Errors
    ///
    /// If there is no move, or one is 0.
    pub fn from_moves(moves: impl IntoIterator<Item = u64>) -> Result<Self> {
        let runs = moves.into_iter().map(|take| (take, take)).collect();
        Ok(Set::new(runs, Vec::new())?.into())
    }

    /// Whether a move takes any member of a finite set.
    pub fn is_finite_set(&self) -> bool {
        matches!(&self.0, Kind::Subtraction(set) if set.is_finite())
    }

    /// The k of a k-multiple game.
    pub fn multiplier(&self) -> Option<Multiplier> {
        match self.0 {
            Kind::Multiple(k) => Some(k),
            _ => None,
        }
    }

    /// Its spelling for a sentence, in which a very long one is cut short.
    pub fn brief(&self) -> String {
        match &self.0 {
            Kind::Subtraction(set) => set.spelling(16),
            Kind::Written(game) => game.brief(),
            _ => self.to_string(),
        }
    }
}

/// Spelt so that it parses again.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = named().into_iter().find(|(_, kind)| *kind == self.0);
        match (&self.0, name) {
            (Kind::Subtraction(set), _) => f.write_str(&set.spelling(usize::MAX)),
            (Kind::Written(game), _) => game.fmt(f),
            (Kind::Moore(moore), _) => write!(f, "moore-{}", moore.k()),
            (Kind::Multiple(k), None) => write!(f, "k={k}"),
            // Alone, 4.0 is the set {4}.
            (Kind::Octal(code), None) if code.to_string() == "4.0" => write!(f, "octal={code}"),
            (Kind::Octal(code), None) => code.fmt(f),
            (_, name) => f.write_str(name.map_or("", |(name, _)| name)),
        }
    }
}

impl From<Set> for Game {
    fn from(set: Set) -> Self {
        Self(Kind::Subtraction(Arc::new(set)))
    }
}

impl From<Written> for Game {
    fn from(game: Written) -> Self {
        Self(Kind::Written(Arc::new(game)))
    }
}

impl From<Moves<'_>> for Game {
    fn from(moves: Moves<'_>) -> Self {
        Set::from(moves).into()
    }
}

impl From<Multiplier> for Game {
    fn from(k: Multiplier) -> Self {
        Self(Kind::Multiple(k))
    }
}

impl From<Octal> for Game {
    fn from(code: Octal) -> Self {
        Self(Kind::Octal(code))
    }
}
