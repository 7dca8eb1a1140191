//! Misère play that nim-values do not decide. Piles become game trees, and a sum of those is
//! answered by their quotient, or by a search where that does not reach.

mod forest;
mod lone;

mod direct;
mod piles;
mod quotient;
mod search;
mod shown;
mod tail;
mod theory;
mod unsplit;

use laststone_base::Work;
use laststone_base::memory::bytes_of;
use laststone_base::{Error, ErrorKind, Heap, Meter, Resources};
use laststone_rules::{Game, Listing, Pile, Ply, Run, ply_of};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::direct::DirectSearch;
use self::piles::{Piles, STEPS_A_MOVE};
use self::quotient::Element;
pub use self::shown::Quotient;
use self::tail::Tail;
use self::theory::{Term, Theory, quotient_budget};
pub(crate) use self::unsplit::Unsplit;
use crate::solvers::Solver;

/// No search gets to an octal heap this large, so the quotient need not take turns.
const PAST_SEARCH: u64 = 10_000;

/// Misère sums of some games.
pub(crate) struct Misere {
    games: Vec<Game>,
    piles: Vec<Piles>,
    theory: Theory,
    direct: DirectSearch,
}

/// A pile of a sum.
pub(crate) struct Member {
    /// Which of the games it belongs to.
    pub game: usize,
    pub pile: Pile,
    /// Its first heap in full, which only an octal game needs above 2^64-1.
    pub heap: Heap,
}

/// A sum that is being asked about.
#[derive(Default)]
pub(crate) struct Question {
    terms: SmallVec<[Term; 2]>,
    /// The product of all its terms but one, by the order of the monoid and the element left out.
    contexts: FxHashMap<(usize, Element), Element>,
    /// Its piles, in place of the terms, if some have too many moves to become trees.
    direct: Option<direct::Position>,
    /// The steps that have gone into trying its moves.
    steps: u64,
}

impl Misere {
    /// `nimbers` gives the solver of a game's nim-values.
    pub fn new(games: Vec<Game>, nimbers: impl Fn(&Game) -> Box<dyn Solver>) -> Self {
        let mut theory = Theory::new();
        let piles = Vec::from_iter(
            games
                .iter()
                .map(|game| Piles::new(game, || nimbers(game), &mut theory)),
        );
        if let [Piles::Octal(row)] = piles[..] {
            theory.tail = Some(Tail::new(theory.forest.rows[row].code));
        }
        Self {
            games,
            piles,
            theory,
            direct: DirectSearch::default(),
        }
    }

    pub fn games(&self) -> &[Game] {
        &self.games
    }

    pub fn question(
        &mut self,
        members: &[Member],
        resources: &Resources,
    ) -> Result<Question, Error> {
        for member in members {
            self.piles[member.game].check_ends(&member.pile, resources)?;
        }
        let mut question = Question::default();
        match members
            .iter()
            .map(|member| self.term_of(member, resources))
            .collect::<Result<_, _>>()
        {
            Ok(terms) => question.terms = terms,
            Err(error)
                if matches!(error.kind(), ErrorKind::Budget | ErrorKind::Memory)
                    && members.iter().all(|member| member.heap.to_u64().is_some()) =>
            {
                let parts = members
                    .iter()
                    .map(|member| ((member.game, member.pile.clone()), 1));
                question.direct = Some(parts.collect());
            }
            Err(error) => return Err(error),
        }
        Ok(question)
    }

    fn term_of(&mut self, member: &Member, resources: &Resources) -> Result<Term, Error> {
        match self.piles[member.game] {
            Piles::Octal(row) => Ok(Term::Octal(row, member.heap.clone())),
            // A heap is a pile for each last take, which is too many for all but small ones.
            _ if self.games[member.game].ruleset().remembers_take() => {
                let short = resources.clone().with_budget(resources.walk_budget() / 64);
                self.term(member.game, &member.pile, &short)
            }
            _ => self.term(member.game, &member.pile, resources),
        }
    }

    /// Whether the player to move wins.
    pub fn wins(&mut self, question: &Question, resources: &Resources) -> Result<bool, Error> {
        match &question.direct {
            Some(position) => self.direct.wins(&self.games, position, None, resources),
            None => self.theory.wins(&question.terms, resources),
        }
    }

    /// Lists the winning moves in `member`, which has this `place` in the question.
    pub fn winning_moves(
        &mut self,
        question: &mut Question,
        place: usize,
        member: &Member,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        match self.piles[member.game] {
            _ if question.direct.is_some() => {
                self.by_rules(question, place, member, resources, listing)
            }
            Piles::Subtraction(_) => self.by_nimbers(question, place, member, resources, listing),
            Piles::Octal(row) => {
                // The sum may have been solved without its own element, or in a smaller monoid.
                if member.pile[0] >= PAST_SEARCH && self.context(question, place).is_none() {
                    let budget = quotient_budget(resources);
                    self.theory.reach(&question.terms, budget, resources)?;
                }
                match self
                    .context(question, place)
                    .zip(self.theory.stand_in(row, &member.heap))
                {
                    Some((context, heap)) => self.by_elements(row, heap, context, listing),
                    None => self.by_rules(question, place, member, resources, listing)?,
                }
                Ok(())
            }
            Piles::Listed { .. } => self.by_rules(question, place, member, resources, listing),
        }
    }

    /// The period bounds the search for each next move, however large the heap.
    fn by_elements(&self, row: usize, heap: u64, context: Element, listing: &mut Listing) {
        let (theory, monoid) = (&self.theory, self.theory.monoid());
        let loses = |leaves: [u64; 2]| {
            let elements = leaves
                .into_iter()
                .filter_map(|left| theory.heap_element(row, left));
            monoid.loses(elements.fold(context, |x, y| monoid.times(x, y)))
        };
        let splits = theory.forest.rows[row]
            .code
            .moves_where(heap, theory.period(row), loses);
        listing.give_bounded(heap, splits.map(ply_of));
    }

    /// Beside the rest of a sum only one nim-heap loses, since a larger one can move to it.
    fn by_nimbers(
        &mut self,
        question: &mut Question,
        place: usize,
        member: &Member,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        // A nim-value is at most the number of moves, and no option has more moves than the heap.
        let mut plies = self.games[member.game]
            .ruleset()
            .moves(&member.pile)
            .metered(Meter::new(Work::Search, resources))
            .flatten()
            .flat_map(Run::plies);
        for size in 0.. {
            if self.loses_with(question, place, &[Term::Nim(size)], resources)? {
                if let Piles::Subtraction(nimbers) = &mut self.piles[member.game] {
                    nimbers.moves_to(&member.pile, size, resources, listing)?;
                }
                break;
            }
            if plies.next().is_none() {
                break;
            }
        }
        Ok(())
    }

    fn by_rules(
        &mut self,
        question: &mut Question,
        place: usize,
        member: &Member,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        for run in self.games[member.game]
            .ruleset()
            .moves(&member.pile)
            .metered(Meter::new(Work::Search, resources))
        {
            for ply in run?.plies() {
                let loses = match &question.direct {
                    Some(position) => {
                        !self
                            .direct
                            .wins(&self.games, position, Some((place, ply)), resources)?
                    }
                    None => {
                        let left = self.left(member, ply, resources)?;
                        self.loses_with(question, place, &left, resources)?
                    }
                };
                if loses && !listing.give([ply]) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The terms that `ply` leaves of `member`.
    fn left(
        &mut self,
        member: &Member,
        ply: Ply,
        resources: &Resources,
    ) -> Result<Vec<Term>, Error> {
        let mut left = Vec::new();
        for (pile, count) in self.games[member.game]
            .ruleset()
            .after(&member.pile, ply)?
            .0
        {
            let term = self.term(member.game, &pile, resources)?;
            let copies = match term {
                Term::Tree(tree) => forest::copies_that_count(tree, count),
                _ => count,
            };
            resources.check_limits(bytes_of::<Term>(4 * copies), 0)?;
            left.extend(std::iter::repeat_n(term, copies as usize));
        }
        Ok(left)
    }

    /// Whether the sum loses with `left` in the place of one term.
    fn loses_with(
        &mut self,
        question: &mut Question,
        place: usize,
        left: &[Term],
        resources: &Resources,
    ) -> Result<bool, Error> {
        let known = self.context(question, place).zip(self.theory.element(left));
        let terms = left.len()
            + if known.is_some() {
                0
            } else {
                question.terms.len()
            };
        let (steps, budget) = (&mut question.steps, resources.walk_budget());
        let spent = Meter::take_turn(Work::Search, steps, budget, resources, |meter| {
            meter.spend(STEPS_A_MOVE + 20 * terms as u64)
        });
        spent.map_err(|error| self.theory.ended(error))?;
        if let Some((context, left)) = known {
            let monoid = self.theory.monoid();
            return Ok(monoid.loses(monoid.times(context, left)));
        }
        let terms = Vec::from_iter(question.others(place).chain(left).cloned());
        Ok(!self.theory.wins(&terms, resources)?)
    }

    /// The element of the sum without one term, if the quotient reaches the whole.
    fn context(&self, question: &mut Question, place: usize) -> Option<Element> {
        let key = (
            self.theory.monoid().order(),
            self.theory.element([&question.terms[place]])?,
        );
        if let Some(&context) = question.contexts.get(&key) {
            return Some(context);
        }
        let context = self.theory.element(question.others(place))?;
        // Few terms are sooner multiplied again than looked up.
        if question.terms.spilled() {
            question.contexts.insert(key, context);
        }
        Some(context)
    }

    #[inline]
    fn term(&mut self, game: usize, pile: &[u64], resources: &Resources) -> Result<Term, Error> {
        self.piles[game].term(&self.games[game], pile, &mut self.theory, resources)
    }
}

impl Question {
    fn others(&self, place: usize) -> impl Iterator<Item = &Term> {
        self.terms[..place].iter().chain(&self.terms[place + 1..])
    }
}
