//! Misère sums that nim-values do not decide.

use laststone_base::{Error, Of, Resources};
use laststone_rules::{Each, Game, Listing, Ply, Run, Sum};

use super::{Engine, Solution};
use crate::misere::{Member, Misere, Quotient};

impl Engine {
    /// The misère quotient of the heaps up to `last`, or of them all. A limit that stops it short is in [`Quotient::undecided`].
    ///
    /// ```
    /// let quotient = laststone_host::Engine::default().quotient(&"kayles".parse()?, None)?;
    /// assert_eq!((quotient.elements.len(), quotient.losing.len()), (40, 9));
    /// assert_eq!(quotient.period.map(|period| period.length()), Some(12));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn quotient(&mut self, game: &Game, last: Option<u64>) -> Result<Quotient, Error> {
        if game.ruleset().width() != Some(1) {
            return Err(Error::bad_input(
                "this game has several heaps, and a quotient is for games of one",
            ));
        }
        let game = self.known(game);
        self.planner
            .new_misere(&game)
            .quotient(last, &self.resources)
    }

    pub(super) fn wins_misere(&mut self, sum: &Sum) -> Result<bool, Error> {
        let members = self.members(sum)?;
        let (misere, resources) = self.misere(sum);
        let question = misere.question(&members, resources)?;
        misere.wins(&question, resources)
    }

    pub(super) fn list_misere(&mut self, sum: &Sum, each: Each<Run>) -> Result<Solution, Error> {
        let members = self.members(sum)?;
        let (misere, resources) = self.misere(sum);
        let mut question = misere.question(&members, resources)?;
        let mut wants_more = misere.wins(&question, resources)?;
        let mut solution = Solution::new(None, wants_more);
        let starts = sum.parts().iter().flat_map(|part| part.starts());
        for ((place, member), start) in members.iter().enumerate().zip(starts) {
            if !wants_more {
                break;
            }
            let each = &mut |run: Run| {
                solution.best.get_or_insert(run.at(start).first);
                wants_more = each(run.at(start));
                wants_more
            };
            let mut listing = Listing::new(each);
            listing.is_stand_in = member.heap.to_u64().is_none();
            misere.winning_moves(&mut question, place, member, resources, &mut listing)?;
            solution.is_cut |= listing.is_cut;
        }
        Ok(solution)
    }

    /// What the quotient says of `sum` and its winning move, if one is soon found.
    pub(super) fn by_quotient(
        &mut self,
        sum: &Sum,
        best: Option<Ply>,
    ) -> Result<Vec<String>, Error> {
        let left = best
            .map(|best| self.members(&sum.after(best)?))
            .transpose()?;
        let members = self.members(sum)?;
        let (misere, resources) = self.misere(sum);
        misere.reason(&members, left.as_deref(), resources)
    }

    fn members(&mut self, sum: &Sum) -> Result<Vec<Member>, Error> {
        let (games, mut members) = (games_of(sum), Vec::new());
        for part in sum.parts() {
            let game = games.iter().take_while(|&&game| *game != part.game).count();
            let (slot, resources) = self.slot(&part.game);
            for start in part.starts() {
                let heaps = &sum.heaps()[start..][..part.width];
                let pile = match part.game.0 {
                    laststone_rules::Kind::Octal(_) => sum.pile(part, start),
                    _ if heaps.iter().all(|heap| heap.to_u64().is_some()) => sum.pile(part, start),
                    _ if part.game.ruleset().is_subtraction() => {
                        slot.pile(sum, part, start, Of::Nimbers, resources)?
                    }
                    _ => return Err(Error::HeapTooLarge),
                };
                members.push(Member {
                    game,
                    pile,
                    heap: heaps[0].clone(),
                });
            }
        }
        Ok(members)
    }

    fn misere(&mut self, sum: &Sum) -> (&mut Misere, &Resources) {
        (self.planner.misere(&games_of(sum)), &self.resources)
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
