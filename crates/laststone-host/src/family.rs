//! What every kind of game answers. Sums, misère play, ranges and reasons are built on this alone.

use laststone::{Outcome, Period};

use crate::{Error, Ply, Resources, Run, Shape};

/// One kind of game: its rules, its nim-values, and the tables that it keeps between questions.
///
/// Moves have indexes within their pile, and come ordered by index, take and the heaps left.
pub(crate) trait Family: Outcomes {
    /// What a pile of this game is made of.
    fn form(&self) -> Form {
        Form::Heap
    }

    /// What a move is, in a sentence, unless the game's name says it.
    fn rules(&self) -> Option<String> {
        None
    }

    /// The legal moves.
    fn options(&self, pile: Pile) -> LegalMoves;

    /// Whether `ply`, which takes no more than its heap has, is legal.
    fn allows(&self, pile: Pile, ply: Ply) -> Result<bool, Error>;

    /// [`Outcomes::prepare`] for nim-values.
    fn prepare_nimbers(&mut self, _: Access, _: &Resources) -> Result<(), Error> {
        Ok(())
    }

    /// The largest heap that can have a nim-value.
    fn last_nimber(&self) -> u64 {
        u64::MAX
    }

    fn nimber(&mut self, pile: Pile, resources: &Resources) -> Result<u64, Error>;

    /// Gives `each` the moves that leave the nim-value `value`, which is not the pile's own.
    fn moves_to(
        &mut self,
        pile: Pile,
        value: u64,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error>;

    /// [`Outcomes::period`] for nim-values.
    fn nimber_period(&mut self, resources: &Resources) -> Result<Option<Proof>, Error>;

    /// Whether nim-values decide misère sums of this game with other tame ones.
    fn is_tame(&self) -> bool {
        false
    }

    /// Misère play of one pile, if there is a better way than a search of the game tree.
    fn misere(&self) -> Option<Box<dyn Outcomes>> {
        None
    }
}

/// Who wins one pile that is played alone. A family answers for normal play.
pub(crate) trait Outcomes: Send {
    /// Readies one table for many questions, or refuses them before any work. Gives a period that
    /// holds at least as far as they go, if it finds one on the way.
    fn prepare(&mut self, _: Access, _: &Resources) -> Result<Option<Period>, Error> {
        Ok(None)
    }

    fn winning_moves(
        &mut self,
        pile: Pile,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error>;

    /// The first winning move.
    fn best_move(&mut self, pile: Pile, resources: &Resources) -> Result<Option<Ply>, Error> {
        let mut best = None;
        self.winning_moves(pile, resources, &mut |run| {
            best = Some(run.first);
            false
        })?;
        Ok(best)
    }

    /// Whether the pile wins by having no legal move, as it does in misère play.
    fn wins_by_default(&self, _: Pile) -> bool {
        false
    }

    fn outcome(&mut self, pile: Pile, resources: &Resources) -> Result<Outcome, Error> {
        let best = self.best_move(pile, resources)?;
        Ok(win_if(best.is_some() || self.wins_by_default(pile)))
    }

    /// Gives `each` the losing heaps from `from` to `last`, as runs with both ends included.
    fn losing(
        &mut self,
        from: Pile,
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        scan_losing(self, from, last, resources, each)
    }

    fn count_losing(
        &mut self,
        from: Pile,
        last: u64,
        resources: &Resources,
    ) -> Result<u128, Error> {
        count_runs(self, from, last, resources)
    }

    /// In a game of two heaps, the losing pair of this rank. Both of its heaps grow with the rank.
    fn losing_pair(&self, _rank: u64) -> Option<[u64; 2]> {
        None
    }

    /// The minimal period, or `None` if there is proved to be none.
    fn period(&mut self, resources: &Resources) -> Result<Option<Proof>, Error>;

    /// Why the pile wins or loses, a line at a time, if the game has a theory of its own.
    fn reason(&mut self, _: Pile, _: &Resources) -> Result<Vec<String>, Error> {
        Ok(Vec::new())
    }
}

/// The part of a position that one move can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pile {
    pub stones: u64,
    /// Its meaning is given by the game's [`Form`]. It is 0 if there is none.
    pub second: u64,
}

/// What a game's piles are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// One heap. `second` is 1 if it stands for a heap above 2^64-1.
    Heap,
    /// One heap, which a move may split.
    Splitting,
    /// One heap. `second` is the last take from it, or 0 for an opening.
    Limited,
    /// Two heaps.
    Pair,
}

/// What is about to be asked.
#[derive(Clone, Copy)]
pub(crate) struct Access {
    /// The largest heap.
    pub last: u64,
    /// The largest heap that must be reached before the first answer can be given.
    pub jump: u64,
    /// How many best moves are asked for.
    pub questions: u64,
    /// Whether those are for the heaps from `jump` to `last`, in order.
    pub is_range: bool,
}

/// A proved, minimal period.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proof {
    pub period: Period,
    /// From this heap on the winning moves repeat too, every `stride` heaps.
    pub settled: u64,
    pub stride: u64,
}

/// Whether a list of moves was complete, for a reader who wanted them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Listed {
    Whole,
    Cut,
}

pub(crate) type LegalMoves = Box<dyn Iterator<Item = Result<Run, Error>>>;

/// Takes the items one at a time, and tells whether it wants more.
pub(crate) type Each<'a, T> = &'a mut dyn FnMut(T) -> bool;

impl Pile {
    pub const fn of(stones: u64) -> Self {
        Self { stones, second: 0 }
    }

    /// The same pile with another number of stones.
    pub const fn with(self, stones: u64) -> Self {
        Self { stones, ..self }
    }

    /// Whether a pile of [`Form::Heap`] stands for a larger one, which has more moves.
    pub const fn is_representative(self) -> bool {
        self.second == 1
    }

    /// The piles that a legal move leaves. One that is absent is empty.
    pub fn after(self, ply: Ply, form: Form) -> [Self; 2] {
        let Self { stones, second } = self;
        let (stones, second, apart) = match (form, ply.shape, ply.index) {
            (_, Shape::Split(part), _) => (stones - ply.take - part, 0, part),
            (_, Shape::Both, _) => (stones - ply.take, second - ply.take, 0),
            (Form::Pair, _, 1) => (stones, second - ply.take, 0),
            // A last take above the heap allows no more than one equal to it.
            (Form::Limited, ..) => (stones - ply.take, ply.take.min(stones - ply.take), 0),
            _ => (stones - ply.take, second, 0),
        };
        [Self { stones, second }, Self::of(apart)]
    }
}

impl Proof {
    pub const fn new(period: Period, settled: u64) -> Self {
        Self {
            period,
            settled,
            stride: period.length(),
        }
    }
}

impl Form {
    /// The heaps in a pile.
    pub const fn heaps(self) -> usize {
        if matches!(self, Self::Pair) { 2 } else { 1 }
    }
}

impl Access {
    /// Heaps up to `last`, in any order.
    pub const fn heaps(last: u64, questions: u64) -> Self {
        Self {
            last,
            jump: last,
            questions,
            is_range: false,
        }
    }

    /// The heaps from `from` to `last` in order, with or without their best moves.
    pub const fn range(from: u64, last: u64, with_moves: bool) -> Self {
        Self {
            last,
            jump: from,
            questions: if with_moves {
                (last - from).saturating_add(1)
            } else {
                0
            },
            is_range: with_moves,
        }
    }

    /// The same questions, about other heaps.
    pub fn map(self, heap: impl Fn(u64) -> u64) -> Self {
        Self {
            last: heap(self.last),
            jump: heap(self.jump),
            ..self
        }
    }
}

/// Up to this heap a list of every move is no longer than a table.
const LISTED_WHOLE: u64 = 10_000_000;

/// Gives `each` all the `moves` that it wants.
#[inline]
pub(crate) fn list(moves: impl IntoIterator<Item = impl Into<Run>>, each: Each<Run>) -> Listed {
    for run in moves {
        if !each(run.into()) {
            break;
        }
    }
    Listed::Whole
}

/// The same for a `heap` that a period answers, whose winning moves can be too many to go through.
pub(crate) fn list_bounded(
    heap: u64,
    mut moves: impl Iterator<Item = Ply>,
    each: Each<Run>,
) -> Listed {
    const MOST: usize = 100_000;
    if heap <= LISTED_WHOLE {
        return list(moves, each);
    }
    let wants_more = moves.by_ref().take(MOST).all(|ply| each(ply.into()));
    match wants_more && moves.next().is_some() {
        true => Listed::Cut,
        false => Listed::Whole,
    }
}

pub(crate) const fn win_if(wins: bool) -> Outcome {
    if wins { Outcome::Win } else { Outcome::Loss }
}

/// [`Outcomes::losing`], by asking about every heap.
pub(crate) fn scan_losing(
    game: &mut (impl Outcomes + ?Sized),
    from: Pile,
    last: u64,
    resources: &Resources,
    each: Each<(u64, u64)>,
) -> Result<(), Error> {
    const REPORT: u64 = 1 << 16;
    resources.admit_walk(last - from.stones)?;
    game.prepare(Access::range(from.stones, last, true), resources)?;
    let task = resources.task("solving", last - from.stones);
    for heap in from.stones..=last {
        if game.outcome(from.with(heap), resources)? == Outcome::Loss && !each((heap, heap)) {
            break;
        }
        if (heap - from.stones) % REPORT == REPORT - 1 {
            task.advance(REPORT);
        }
    }
    Ok(())
}

/// [`Outcomes::count_losing`], by listing.
pub(crate) fn count_runs(
    game: &mut (impl Outcomes + ?Sized),
    from: Pile,
    last: u64,
    resources: &Resources,
) -> Result<u128, Error> {
    let mut count = 0;
    game.losing(from, last, resources, &mut |(first, last)| {
        count += u128::from(last - first) + 1;
        true
    })?;
    Ok(count)
}
