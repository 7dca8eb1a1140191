//! Misère sums that nim-values do not decide.

use laststone_base::{Error, Of, Result};
use laststone_rules::sum::Part;
use laststone_rules::{Each, Game, Kind, Ply, Run, Sum};

use super::solve::{list_piles, piles};
use super::{Engine, Solution};
use crate::misere::{Member, Question, Quotient};
use crate::planner;

impl Engine {
    /// The misère quotient of the heaps up to `last`, or of them all. A limit that stops it short is in [`Quotient::undecided`].
    ///
    /// ```
    /// let quotient = laststone_host::Engine::default().quotient(&"kayles".parse()?, None)?;
    /// assert_eq!((quotient.elements.len(), quotient.losing.len()), (40, 9));
    /// assert_eq!(quotient.period.map(|period| period.length()), Some(12));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn quotient(&mut self, game: &Game, last: Option<u64>) -> Result<Quotient> {
        if game.ruleset().width() != Some(1) {
            return Err(Error::bad_input(
                "this game has several heaps, and a quotient is for games of one",
            ));
        }
        let misere = planner::misere(vec![self.known(game)], self.planner.method);
        misere.quotient(last, &self.resources)
    }

    pub(super) fn wins_misere(&mut self, sum: &Sum) -> Result<bool> {
        let (members, misere) = (self.members(sum)?, self.planner.misere(&games_of(sum)));
        Question::new(misere, &members, &self.resources)?.wins()
    }

    pub(super) fn list_misere(&mut self, sum: &Sum, each: Each<Run>) -> Result<Solution> {
        let (members, misere) = (self.members(sum)?, self.planner.misere(&games_of(sum)));
        let (mut question, mut place) = (Question::new(misere, &members, &self.resources)?, 0);
        list_piles(sum, question.wins()?, each, |_, _, listing| {
            place += 1;
            question.winning_moves(place - 1, listing)
        })
    }

    /// What the quotient says of `sum` and its winning move, if one is soon found.
    pub(super) fn by_quotient(&mut self, sum: &Sum, best: Option<Ply>) -> Result<Vec<String>> {
        let left = best.map_or(Ok(Vec::new()), |best| self.members(&sum.after(best)?))?;
        let (members, misere) = (self.members(sum)?, self.planner.misere(&games_of(sum)));
        misere.reason(&members, &left, &self.resources)
    }

    fn members(&mut self, sum: &Sum) -> Result<Vec<Member>> {
        let games = games_of(sum);
        let member = |(part, start): (&Part, usize)| {
            let heaps = &sum.heaps()[start..][..part.width];
            let fits = heaps.iter().all(|heap| heap.to_u64().is_some());
            let (slot, resources) = self.slot(&part.game);
            let pile = if fits || matches!(part.game.0, Kind::Octal(_)) {
                sum.pile(part, start)
            } else if part.game.ruleset().is_subtraction() {
                slot.pile(sum, part, start, Of::Nimbers, resources)?
            } else {
                return Err(Error::HeapTooLarge);
            };
            let game = games.iter().take_while(|&&game| *game != part.game).count();
            let heap = heaps[0].clone();
            Ok(Member { game, pile, heap })
        };
        piles(sum).map(member).collect()
    }
}

/// Each game of `sum` once, in order.
fn games_of(sum: &Sum) -> Vec<&Game> {
    let mut games = Vec::new();
    for (game, _) in sum.games() {
        if !games.contains(&game) {
            games.push(game);
        }
    }
    games
}
