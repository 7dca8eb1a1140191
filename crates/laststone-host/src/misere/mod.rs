//! Misère play that nim-values do not decide. Piles become game trees, and a sum of those is
//! answered by their quotient, or by a search where that does not reach.

mod direct;
mod forest;
mod lone;
mod piles;
mod question;
mod quotient;
mod search;
mod shown;
mod sums;
mod tail;
mod theory;
mod unsplit;

use laststone_base::{Resources, Result};
use laststone_rules::Game;

use self::piles::Piles;
pub use self::question::{Member, Question};
use self::search::Search;
pub use self::shown::Quotient;
use self::tail::Tail;
use self::theory::{Term, Theory};
pub use self::unsplit::Unsplit;
use crate::solvers::Solver;

/// No search gets to an octal heap this large, so the quotient need not take turns.
const PAST_SEARCH: u64 = 10_000;

/// Misère sums of some games.
pub struct Misere {
    pub games: Vec<Game>,
    piles: Vec<Piles>,
    theory: Theory,
    /// The search by the rules alone, and its steps, however many questions asked.
    direct: (Search<direct::Position>, u64),
}

impl Misere {
    /// `nimbers` gives the solver of a game's nim-values.
    pub fn new(games: Vec<Game>, nimbers: impl Fn(&Game) -> Box<dyn Solver>) -> Self {
        let mut theory = Theory::new();
        let new = |game| Piles::new(game, || nimbers(game), &mut theory);
        let piles = Vec::from_iter(games.iter().map(new));
        if let [Piles::Octal(row)] = piles[..] {
            theory.tail = Some(Tail::new(theory.forest.rows[row].code));
        }
        Self {
            games,
            piles,
            theory,
            direct: (Search::default(), 0),
        }
    }

    /// The term of a pile whose play ends.
    #[inline]
    fn term(&mut self, game: usize, pile: &[u64], resources: &Resources) -> Result<Term> {
        Ok(match &mut self.piles[game] {
            Piles::Octal(row) => Term::Octal(*row, pile[0].into()),
            Piles::Subtraction(nimbers) => Term::Nim(nimbers.value(pile, resources)?),
            Piles::Listed(trees, _) => Term::Tree(match trees.get(pile) {
                Some(&tree) => tree,
                None => self.theory.plant(resources, |forest, meter| {
                    piles::list(self.games[game].ruleset(), pile, trees, forest, meter)
                })?,
            }),
        })
    }
}
