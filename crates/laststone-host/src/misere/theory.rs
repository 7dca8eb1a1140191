//! Who wins a sum of trees. A search and a quotient take turns, and the first to know answers.

use laststone::Period;
use laststone_base::{Error, ErrorKind, Heap, Meter, Resources, Result, Work};

use super::forest::{Forest, Position, Row, Tree};
use super::quotient::{Element, IDENTITY, Monoid, Quotient};
use super::search::Search;
use super::sums::Sums;
use super::tail::Tail;

/// The steps of the first turn, which is the search's. It is all that a small position needs.
const FIRST_TURN: u64 = 1 << 16;
/// A nim-heap above this is first tried against the smaller ones, before any tree is made for it.
const SMALL_NIM_HEAP: u64 = 256;

/// A part of a sum. Its tree may not have been made, and may never be.
#[derive(Clone)]
pub enum Term {
    Tree(Tree),
    Nim(u64),
    /// A heap of the octal game in this row of the forest.
    Octal(usize, Heap),
}

pub struct Theory {
    pub forest: Forest,
    quotient: Quotient,
    /// One for each row of the forest.
    rows: Vec<Elements>,
    /// There is one if the only game is an octal one.
    pub tail: Option<Tail>,
    search: Search<Position>,
    /// The steps that each has taken, however many questions asked, and where the next turns end.
    search_steps: u64,
    quotient_steps: u64,
    turn: u64,
}

/// The elements of an octal game's first heaps. If they have a period it holds for ever: the
/// argument of Guy and Smith carries over (Plambeck and Siegel, 2008).
#[derive(Clone, Default)]
struct Elements {
    first: Vec<Element>,
    period: Option<Period>,
    /// How many there were at the last look for a period.
    looked_at: usize,
}

/// The latest tree that some terms need, and the largest heap of each row.
struct Needs {
    tree: Tree,
    heaps: Vec<u64>,
}

impl Theory {
    pub fn new() -> Self {
        Self {
            forest: Forest::new(),
            quotient: Quotient::trivial(),
            rows: Vec::new(),
            tail: None,
            search: Search::default(),
            search_steps: 0,
            quotient_steps: 0,
            turn: FIRST_TURN,
        }
    }

    pub fn add_row(&mut self, code: laststone::Octal) -> usize {
        self.rows.push(Elements::default());
        self.forest.add_row(code)
    }

    /// It changes only by growing, so its order tells whether an element is still good.
    pub fn monoid(&self) -> &Monoid {
        self.quotient.monoid()
    }

    pub fn period(&self, row: usize) -> Option<Period> {
        self.rows[row].period
    }

    /// The element of a heap, if the quotient has reached it and all below it.
    #[inline]
    pub fn heap_element(&self, row: usize, heap: u64) -> Option<Element> {
        let Elements { first, period, .. } = &self.rows[row];
        let heap = match period {
            Some(period) if heap >= first.len() as u64 => period.first_like(heap),
            _ => heap,
        };
        first.get(usize::try_from(heap).ok()?).copied()
    }

    /// A 64-bit heap whose first moves have the same elements.
    pub fn stand_in(&self, row: usize, heap: &Heap) -> Option<u64> {
        heap.to_u64().or_else(|| {
            let length = self.period(row)?.length();
            Some(u64::MAX - (u64::MAX - heap.residue(length)) % length)
        })
    }

    /// The element of a sum, if the quotient has reached all of it.
    #[inline]
    pub fn element<'a>(&self, terms: impl IntoIterator<Item = &'a Term>) -> Option<Element> {
        terms.into_iter().try_fold(IDENTITY, |product, term| {
            let element = match term {
                Term::Octal(row, heap) => self.heap_element(*row, self.stand_in(*row, heap)?),
                _ => self.quotient.element(&[self.tree(term)?]),
            };
            Some(self.monoid().times(product, element?))
        })
    }

    fn tree(&self, term: &Term) -> Option<Tree> {
        let (trees, place) = match term {
            Term::Tree(tree) => return Some(*tree),
            Term::Nim(size) => (&self.forest.nim_heaps[..], *size),
            Term::Octal(row, heap) => (&self.forest.rows[*row].heaps[..], heap.saturated()),
        };
        trees.get(usize::try_from(place).ok()?).copied()
    }

    /// Whether the player to move wins the sum.
    #[inline]
    pub fn wins(&mut self, terms: &[Term], resources: &Resources) -> Result<bool> {
        match self.element(terms) {
            Some(element) => Ok(!self.monoid().loses(element)),
            None => Ok(self.wins_by_large_nim_heap(terms, resources)?
                || self.take_turns(terms, resources)?),
        }
    }

    /// Whether the sum has one large nim-heap, which can be cut down to leave a loss.
    fn wins_by_large_nim_heap(&mut self, terms: &[Term], resources: &Resources) -> Result<bool> {
        let is_large = |term: &&Term| matches!(term, Term::Nim(size) if *size > SMALL_NIM_HEAP);
        if terms.iter().filter(is_large).count() != 1 {
            return Ok(false);
        }
        let mut left = Vec::from_iter(terms.iter().filter(|term| !is_large(term)).cloned());
        for size in 0..SMALL_NIM_HEAP {
            self.plant(resources, |_, meter| meter.spend(20 * terms.len() as u64))?;
            left.push(Term::Nim(size));
            if !self.wins(&left, resources)? {
                return Ok(true);
            }
            left.pop();
        }
        Ok(false)
    }

    fn take_turns(&mut self, terms: &[Term], resources: &Resources) -> Result<bool> {
        let (needs, most) = (self.needs(terms, resources)?, resources.walk_budget());
        let refusal = loop {
            let limit = self.turn.min(most);
            let turn = &resources.within(limit);
            match self.search(terms, &needs, turn) {
                Err(Error::OverBudget { needed, budget }) if budget == limit && needed <= most => {}
                Err(error) => break error,
                wins => return wins,
            }
            if self.extend(&needs, turn).is_ok() {
                return self.wins(terms, resources);
            }
            self.turn = self.turn.saturating_mul(2);
        };
        let is_searchable = self.steps_to_grow(&needs) <= most;
        match self.extend(&needs, resources) {
            Ok(()) => self.wins(terms, resources),
            Err(_) if is_searchable => Err(self.ended(refusal)),
            Err(error) => Err(error),
        }
    }

    /// Makes trees, at the search's expense.
    pub fn plant<T>(
        &mut self,
        resources: &Resources,
        make: impl FnOnce(&mut Forest, &Meter) -> Result<T>,
    ) -> Result<T> {
        let made = Meter::take_turn(Work::Search, &mut self.search_steps, resources, |meter| {
            make(&mut self.forest, meter)
        });
        made.map_err(|error| self.ended(error))
    }

    pub fn ended(&self, error: Error) -> Error {
        ended(error, self.search.wins.len() + self.forest.len())
    }

    fn needs(&mut self, terms: &[Term], resources: &Resources) -> Result<Needs> {
        let (mut tree, mut heaps) = (0, vec![0; self.rows.len()]);
        for term in terms {
            match *term {
                Term::Tree(own) => tree = tree.max(own),
                Term::Nim(size) => {
                    let own = self.plant(resources, |forest, meter| forest.nim_heap(size, meter));
                    tree = tree.max(own?);
                }
                Term::Octal(row, ref heap) => heaps[row] = heaps[row].max(heap.saturated()),
            }
        }
        Ok(Needs { tree, heaps })
    }

    fn steps_to_grow(&self, needs: &Needs) -> u64 {
        let rows = self.forest.rows.iter().zip(&needs.heaps);
        let steps = rows.map(|(row, &last)| row.steps_to(last));
        steps.fold(0, u64::saturating_add)
    }

    fn search(&mut self, terms: &[Term], needs: &Needs, resources: &Resources) -> Result<bool> {
        let (steps, mut spent) = (self.steps_to_grow(needs), self.search_steps);
        let wins = Meter::take_turn(Work::Search, &mut spent, resources, |meter| {
            if steps > 0 {
                meter.afford(steps)?;
                while let Some(row) = shortest_row(&self.forest, needs, |_| true) {
                    self.forest.add_heap(row, meter)?;
                }
            }
            let mut root = Position::from_iter(terms.iter().filter_map(|term| self.tree(term)));
            self.forest.tidy(&mut root);
            if self.quotient.element(&root).is_none() {
                self.forest.find_nimbers(root[0], meter)?;
            }
            let sums = Sums {
                forest: &self.forest,
                quotient: &self.quotient,
                meter,
            };
            sums.wins(root, &mut self.search)
        });
        self.search_steps = spent;
        wins
    }

    /// Extends the quotient to all of `terms`. Its budget is apart from that of the search.
    pub fn reach(&mut self, terms: &[Term], resources: &Resources) -> Result<()> {
        let needs = self.needs(terms, resources)?;
        self.extend(&needs, resources)
    }

    fn extend(&mut self, needs: &Needs, resources: &Resources) -> Result<()> {
        let (forest, quotient, rows) = (&mut self.forest, &mut self.quotient, &mut self.rows);
        let (steps, tail) = (&mut self.quotient_steps, &mut self.tail);
        Meter::take_turn(Work::Quotient, steps, resources, |meter| {
            loop {
                for (elements, row) in rows.iter_mut().zip(&forest.rows) {
                    elements.catch_up(row, quotient);
                }
                let is_open = |row: usize| rows[row].period.is_none();
                let open = (0..rows.len()).filter(|&row| is_open(row));
                let lasts = open.map(|row| (rows[row].first.len() as u64 - 1, needs.heaps[row]));
                let lagging = lasts.filter(|(last, needed)| last < needed).min();
                if lagging.is_none() && quotient.element(&[needs.tree]).is_some() {
                    return Ok(());
                }
                let order = quotient.monoid().order();
                let step = match shortest_row(forest, needs, is_open) {
                    Some(row) if quotient.elements().len() == forest.len() => match tail {
                        Some(tail) => {
                            tail.add_heap(forest, quotient.monoid(), &rows[row].first, meter)
                        }
                        None => forest.add_heap(row, meter),
                    },
                    _ => quotient.extend(forest, meter),
                };
                step.map_err(|error| match (error.kind(), lagging) {
                    (ErrorKind::Budget, Some((last, _))) => Error::QuotientEnded { last },
                    (ErrorKind::Budget, None) => Error::SearchEnded {
                        positions: forest.len() as u64,
                    },
                    _ => {
                        quotient.unfinished = None;
                        error
                    }
                })?;
                if quotient.monoid().order() != order {
                    rows.fill(Elements::default());
                }
            }
        })
    }
}

impl Elements {
    fn catch_up(&mut self, row: &Row, quotient: &Quotient) {
        let later = row.heaps[self.first.len()..].iter();
        let known = later.map_while(|&tree| quotient.element(&[tree]));
        self.first.extend(known);
        if self.period.is_none() && self.first.len() > self.looked_at + self.looked_at / 16 {
            (self.period, self.looked_at) = (row.code.period(&self.first), self.first.len());
        }
    }
}

/// What `error` means when it ends a search for good, with so many positions `solved`.
pub fn ended(error: Error, solved: usize) -> Error {
    let positions = solved as u64;
    match error {
        Error::OverBudget { .. } => Error::SearchEnded { positions },
        _ => error,
    }
}

/// The row that grows next. They keep abreast, since the quotient takes the trees in order.
fn shortest_row(forest: &Forest, needs: &Needs, is_open: impl Fn(usize) -> bool) -> Option<usize> {
    let len = |row: usize| forest.rows[row].heaps.len() as u64;
    let short = (0..forest.rows.len()).filter(|&row| is_open(row) && len(row) <= needs.heaps[row]);
    short.min_by_key(|&row| len(row))
}
