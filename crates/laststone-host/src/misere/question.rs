//! One misère sum: who wins it, and with which moves.

use std::iter::{once, repeat_n};

use laststone_base::memory::bytes_of;
use laststone_base::{Error, ErrorKind, Heap, Meter, Resources, Result, Work};
use laststone_rules::{Listing, Pile, Ply, Run, ply_of};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::forest::copies_that_count;
use super::piles::{Piles, STEPS_A_MOVE};
use super::quotient::Element;
use super::theory::{Term, ended};
use super::{Misere, PAST_SEARCH, direct};

/// A pile of a sum.
pub struct Member {
    /// Which of the games it belongs to.
    pub game: usize,
    pub pile: Pile,
    /// Its first heap in full, which only an octal game needs above 2^64-1.
    pub heap: Heap,
}

pub struct Question<'a> {
    misere: &'a mut Misere,
    members: &'a [Member],
    resources: &'a Resources,
    /// One for each member, or none if some have too many moves to become trees.
    pub(super) terms: SmallVec<[Term; 2]>,
    /// The product of all its terms but one, by the order of the monoid and the element left out.
    contexts: FxHashMap<(usize, Element), Element>,
    /// The steps that have gone into trying its moves.
    steps: u64,
}

impl<'a> Question<'a> {
    pub fn new(
        misere: &'a mut Misere,
        members: &'a [Member],
        resources: &'a Resources,
    ) -> Result<Self> {
        for member in members {
            misere.piles[member.game].check_ends(&member.pile, resources)?;
        }
        let fits = |member: &Member| member.heap.to_u64().is_some();
        let is_limit = |it: &Error| matches!(it.kind(), ErrorKind::Budget | ErrorKind::Memory);
        let term = |Member { game, pile, heap }: &Member| match misere.piles[*game] {
            Piles::Octal(row) => Ok(Term::Octal(row, heap.clone())),
            // A heap is a pile for each last take, which is too many for all but small ones.
            _ if misere.games[*game].ruleset().remembers_take() => {
                misere.term(*game, pile, &resources.within(resources.walk_budget() / 64))
            }
            _ => misere.term(*game, pile, resources),
        };
        let terms = match members.iter().map(term).collect() {
            Err(error) if is_limit(&error) && members.iter().all(fits) => SmallVec::new(),
            terms => terms?,
        };
        Ok(Self {
            misere,
            members,
            resources,
            terms,
            contexts: FxHashMap::default(),
            steps: 0,
        })
    }

    /// Whether the player to move wins.
    pub fn wins(&mut self) -> Result<bool> {
        match self.terms.len() == self.members.len() {
            true => self.misere.theory.wins(&self.terms, self.resources),
            false => self.wins_by_rules(None),
        }
    }

    /// The same, after the move `first` in one member if there is one.
    fn wins_by_rules(&mut self, first: Option<(usize, Ply)>) -> Result<bool> {
        let (games, (search, steps)) = (&self.misere.games, &mut self.misere.direct);
        let part = |member: &Member| ((member.game, member.pile.clone()), 1);
        let position = self.members.iter().map(part).collect();
        let wins = Meter::take_turn(Work::Search, steps, self.resources, |meter| {
            direct::Rules { games, meter }.wins(position, first, search)
        });
        wins.map_err(|error| ended(error, search.wins.len()))
    }

    /// Lists the winning moves in the member that has this `place`.
    pub fn winning_moves(&mut self, place: usize, listing: &mut Listing) -> Result<()> {
        let Member { game, pile, heap } = &self.members[place];
        match self.misere.piles[*game] {
            _ if self.terms.is_empty() => {}
            Piles::Subtraction(_) => return self.by_nimbers(place, listing),
            Piles::Octal(row) => {
                // The sum may have been solved without its own element, or in a smaller monoid.
                if pile[0] >= PAST_SEARCH && self.context(place).is_none() {
                    self.misere.theory.reach(&self.terms, self.resources)?;
                }
                let stand_in = self.misere.theory.stand_in(row, heap);
                if let Some((context, heap)) = self.context(place).zip(stand_in) {
                    self.by_elements(row, heap, context, listing);
                    return Ok(());
                }
            }
            Piles::Listed(..) => {}
        }
        for run in self.moves(place) {
            for ply in run?.plies() {
                if self.loses_after(place, ply)? && !listing.give([ply]) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn moves(&self, place: usize) -> impl Iterator<Item = Result<Run>> + use<> {
        let Member { game, pile, .. } = &self.members[place];
        let meter = Meter::new(Work::Search, self.resources);
        let rules = self.misere.games[*game].ruleset();
        rules.moves(pile).metered(meter)
    }

    /// The period bounds the search for each next move, however large the heap.
    fn by_elements(&self, row: usize, heap: u64, context: Element, listing: &mut Listing) {
        let (theory, monoid) = (&self.misere.theory, self.misere.theory.monoid());
        let loses = |leaves: [u64; 2]| {
            let elements = leaves.iter().flat_map(|&it| theory.heap_element(row, it));
            monoid.loses(elements.fold(context, |x, y| monoid.times(x, y)))
        };
        let code = theory.forest.rows[row].code;
        let splits = code.moves_where(heap, theory.period(row), loses);
        listing.give_bounded(heap, splits.map(ply_of));
    }

    /// Beside the rest of a sum only one nim-heap loses, since a larger one can move to it.
    fn by_nimbers(&mut self, place: usize, listing: &mut Listing) -> Result<()> {
        let Member { game, pile, .. } = &self.members[place];
        // A nim-value is at most the number of moves, and no option has more moves than the heap.
        let counted = (1..).zip(self.moves(place).flatten().flat_map(Run::plies));
        for size in once(0).chain(counted.map(|(count, _)| count)) {
            if self.loses_with(place, &[Term::Nim(size)])?
                && let Piles::Subtraction(nimbers) = &mut self.misere.piles[*game]
            {
                listing.value = size;
                return nimbers.moves(pile, listing, self.resources);
            }
        }
        Ok(())
    }

    fn loses_after(&mut self, place: usize, ply: Ply) -> Result<bool> {
        if self.terms.is_empty() {
            return Ok(!self.wins_by_rules(Some((place, ply)))?);
        }
        let (Member { game, pile, .. }, resources) = (&self.members[place], self.resources);
        let mut left = Vec::new();
        for (pile, count) in self.misere.games[*game].ruleset().after(pile, ply)?.0 {
            let term = self.misere.term(*game, &pile, resources)?;
            let copies = match term {
                Term::Tree(tree) => copies_that_count(tree, count),
                _ => count,
            };
            resources.check_limits(bytes_of::<Term>(4 * copies), 0)?;
            left.extend(repeat_n(term, copies as usize));
        }
        self.loses_with(place, &left)
    }

    /// Whether the sum loses with `left` in the place of one term.
    fn loses_with(&mut self, place: usize, left: &[Term]) -> Result<bool> {
        let (context, theory) = (self.context(place), &mut self.misere.theory);
        let known = context.zip(theory.element(left));
        let terms = left.len() + known.map_or(self.terms.len(), |_| 0);
        let pay = |meter: &Meter| meter.spend(STEPS_A_MOVE + 20 * terms as u64);
        Meter::take_turn(Work::Search, &mut self.steps, self.resources, pay)
            .map_err(|error| theory.ended(error))?;
        if let Some((context, left)) = known {
            return Ok(theory.monoid().loses(theory.monoid().times(context, left)));
        }
        let terms = Vec::from_iter(others(&self.terms, place).chain(left).cloned());
        Ok(!theory.wins(&terms, self.resources)?)
    }

    /// The element of the sum without one term, if the quotient reaches the whole.
    fn context(&mut self, place: usize) -> Option<Element> {
        let theory = &self.misere.theory;
        let own = theory.element([&self.terms[place]])?;
        let key = (theory.monoid().order(), own);
        if let Some(&context) = self.contexts.get(&key) {
            return Some(context);
        }
        let context = theory.element(others(&self.terms, place))?;
        // Few terms are sooner multiplied again than looked up.
        if self.terms.spilled() {
            self.contexts.insert(key, context);
        }
        Some(context)
    }
}

fn others(terms: &[Term], place: usize) -> impl Iterator<Item = &Term> {
    terms[..place].iter().chain(&terms[place + 1..])
}
