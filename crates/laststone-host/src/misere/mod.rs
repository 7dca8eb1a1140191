//! Misère play that nim-values do not decide. Piles become game trees, and a sum of those is
//! answered by their quotient, or by a search where that does not reach.

mod direct;
mod forest;
mod lone;
mod piles;
mod quotient;
mod search;
mod shown;
mod sums;
mod tail;
mod theory;
mod unsplit;

use laststone_base::memory::bytes_of;
use laststone_base::{Error, ErrorKind, Heap, Meter, Resources, Result, Work};
use laststone_rules::{Game, Listing, Pile, Ply, Run, ply_of};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::piles::{Piles, STEPS_A_MOVE};
use self::quotient::Element;
use self::search::Search;
pub use self::shown::Quotient;
use self::tail::Tail;
use self::theory::{Term, Theory, ended};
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
    direct: Search<direct::Position>,
    direct_steps: u64,
}

/// A pile of a sum.
pub struct Member {
    /// Which of the games it belongs to.
    pub game: usize,
    pub pile: Pile,
    /// Its first heap in full, which only an octal game needs above 2^64-1.
    pub heap: Heap,
}

/// A sum that is being asked about.
#[derive(Default)]
pub struct Question<'a> {
    members: &'a [Member],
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
        let new = |game| Piles::new(game, || nimbers(game), &mut theory);
        let piles = Vec::from_iter(games.iter().map(new));
        if let [Piles::Octal(row)] = piles[..] {
            theory.tail = Some(Tail::new(theory.forest.rows[row].code));
        }
        Self {
            games,
            piles,
            theory,
            direct: Search::default(),
            direct_steps: 0,
        }
    }

    pub fn question<'a>(
        &mut self,
        members: &'a [Member],
        resources: &Resources,
    ) -> Result<Question<'a>> {
        for member in members {
            self.piles[member.game].check_ends(&member.pile, resources)?;
        }
        let mut question = Question {
            members,
            ..Question::default()
        };
        let is_limit =
            |error: &Error| matches!(error.kind(), ErrorKind::Budget | ErrorKind::Memory);
        let fits = |member: &Member| member.heap.to_u64().is_some();
        let terms = members.iter().map(|member| self.term_of(member, resources));
        match terms.collect() {
            Err(error) if is_limit(&error) && members.iter().all(fits) => {
                let parts = members.iter().map(|it| ((it.game, it.pile.clone()), 1));
                question.direct = Some(parts.collect());
            }
            terms => question.terms = terms?,
        }
        Ok(question)
    }

    fn term_of(&mut self, member: &Member, resources: &Resources) -> Result<Term> {
        match self.piles[member.game] {
            Piles::Octal(row) => Ok(Term::Octal(row, member.heap.clone())),
            // A heap is a pile for each last take, which is too many for all but small ones.
            _ if self.games[member.game].ruleset().remembers_take() => {
                let short = resources.within(resources.walk_budget() / 64);
                self.term(member.game, &member.pile, &short)
            }
            _ => self.term(member.game, &member.pile, resources),
        }
    }

    /// Whether the player to move wins.
    pub fn wins(&mut self, question: &Question, resources: &Resources) -> Result<bool> {
        match &question.direct {
            Some(position) => self.wins_by_rules(position, None, resources),
            None => self.theory.wins(&question.terms, resources),
        }
    }

    fn wins_by_rules(
        &mut self,
        position: &direct::Position,
        first: Option<(usize, Ply)>,
        resources: &Resources,
    ) -> Result<bool> {
        let (games, search) = (&self.games, &mut self.direct);
        let wins = Meter::take_turn(Work::Search, &mut self.direct_steps, resources, |meter| {
            direct::Rules { games, meter }.wins(position, first, search)
        });
        wins.map_err(|error| ended(error, search.wins.len()))
    }

    /// Lists the winning moves in the member that has this `place` in the question.
    pub fn winning_moves(
        &mut self,
        question: &mut Question,
        place: usize,
        listing: &mut Listing,
        resources: &Resources,
    ) -> Result<()> {
        let Member { game, pile, heap } = &question.members[place];
        let meter = Meter::new(Work::Search, resources);
        let runs = self.games[*game].ruleset().moves(pile).metered(meter);
        match self.piles[*game] {
            _ if question.direct.is_some() => {}
            // Beside the rest of a sum only one nim-heap loses, since a larger one can move to it. A
            // nim-value is at most the number of moves, and no option has more moves than the heap.
            Piles::Subtraction(_) => {
                let sizes = (1..).zip(runs.flatten().flat_map(Run::plies));
                for size in std::iter::once(0).chain(sizes.map(|(size, _)| size)) {
                    if self.loses_with(question, place, &[Term::Nim(size)], resources)?
                        && let Piles::Subtraction(nimbers) = &mut self.piles[*game]
                    {
                        listing.value = size;
                        return nimbers.moves(pile, listing, resources);
                    }
                }
                return Ok(());
            }
            Piles::Octal(row) => {
                // The sum may have been solved without its own element, or in a smaller monoid.
                if pile[0] >= PAST_SEARCH && self.context(question, place).is_none() {
                    self.theory.reach(&question.terms, resources)?;
                }
                let context = self.context(question, place);
                if let Some((context, heap)) = context.zip(self.theory.stand_in(row, heap)) {
                    self.by_elements(row, heap, context, listing);
                    return Ok(());
                }
            }
            Piles::Listed(..) => {}
        }
        for run in runs {
            for ply in run?.plies() {
                let loses = match &question.direct {
                    Some(position) => {
                        !self.wins_by_rules(position, Some((place, ply)), resources)?
                    }
                    None => {
                        let left = self.left(*game, pile, ply, resources)?;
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

    /// The period bounds the search for each next move, however large the heap.
    fn by_elements(&self, row: usize, heap: u64, context: Element, listing: &mut Listing) {
        let (theory, monoid) = (&self.theory, self.theory.monoid());
        let loses = |leaves: [u64; 2]| {
            let elements = leaves
                .into_iter()
                .flat_map(|it| theory.heap_element(row, it));
            monoid.loses(elements.fold(context, |x, y| monoid.times(x, y)))
        };
        let code = theory.forest.rows[row].code;
        let splits = code.moves_where(heap, theory.period(row), loses);
        listing.give_bounded(heap, splits.map(ply_of));
    }

    /// The terms that `ply` leaves of `pile`.
    fn left(
        &mut self,
        game: usize,
        pile: &[u64],
        ply: Ply,
        resources: &Resources,
    ) -> Result<Vec<Term>> {
        let mut left = Vec::new();
        for (pile, count) in self.games[game].ruleset().after(pile, ply)?.0 {
            let term = self.term(game, &pile, resources)?;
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
    ) -> Result<bool> {
        let known = self.context(question, place).zip(self.theory.element(left));
        let terms = left.len() + known.map_or(question.terms.len(), |_| 0);
        let spent = Meter::take_turn(Work::Search, &mut question.steps, resources, |meter| {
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
        let own = self.theory.element([&question.terms[place]])?;
        let key = (self.theory.monoid().order(), own);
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
    fn term(&mut self, game: usize, pile: &[u64], resources: &Resources) -> Result<Term> {
        self.piles[game].term(&self.games[game], pile, &mut self.theory, resources)
    }
}

impl Question<'_> {
    fn others(&self, place: usize) -> impl Iterator<Item = &Term> {
        self.terms[..place].iter().chain(&self.terms[place + 1..])
    }
}
