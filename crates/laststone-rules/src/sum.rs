//! A position, and the moves that its games' rules allow.

use std::ops::Range;
use std::rc::Rc;

use laststone_base::{Error, Heap, Meter, Resources, Result, Work};
use smallvec::SmallVec;

use crate::{Game, Kind, Leaves, Pile, Ply, Run, Shape, position_in_words};

/// A position: heaps of one game or of several. A move is made in any one of them.
///
/// ```
/// # use laststone_rules as laststone_host;
/// use laststone_host::{Ply, Shape, Sum};
///
/// let mut sum = Sum::new("kayles".parse()?, [7])?.plus("nim".parse()?, [3])?;
/// sum.play(Ply::new(0, 1, Shape::Split(2)))?;
/// assert_eq!(sum.heaps(), [2.into(), 4.into(), 3.into()]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    heaps: Vec<Heap>,
    /// The last take from each heap, as far as any is known; 0 for none.
    last_takes: Vec<u64>,
    parts: SmallVec<[Part; 1]>,
}

/// The heaps of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub game: Game,
    /// How many heaps make a pile.
    pub width: usize,
    pub remembers_take: bool,
    pub heaps: Range<usize>,
}

impl Sum {
    /// Some heaps of `game`.
    ///
    /// # Errors
    ///
    /// [`Error::Inapplicable`] unless they make whole positions (pairs, in Wythoff's game) that the game's `where` allows.
    pub fn new(game: Game, heaps: impl IntoIterator<Item = impl Into<Heap>>) -> Result<Self> {
        Self::default().plus(game, heaps)
    }

    /// The sum with some heaps of `game` after its own. It fails as [`Sum::new`] does.
    pub fn plus(
        mut self,
        game: Game,
        heaps: impl IntoIterator<Item = impl Into<Heap>>,
    ) -> Result<Self> {
        let (start, remembers_take) = (self.heaps.len(), game.ruleset().remembers_take());
        self.heaps.extend(heaps.into_iter().map(Into::into));
        let heaps = start..self.heaps.len();
        let width = width(&game, heaps.len())?;
        check_region(&game, &self.heaps[start..])?;
        self.parts.push(Part {
            game,
            width,
            remembers_take,
            heaps,
        });
        Ok(self)
    }

    /// Gives the first game other heaps, with no last takes, and keeps the rest of the sum. A batch
    /// of positions then needs no allocation. It fails as [`Sum::new`] does.
    #[inline]
    pub fn set_heaps(&mut self, heaps: &[Heap]) -> Result<()> {
        let Some((first, others)) = self.parts.split_first_mut() else {
            return Err(Error::bad_input("the sum has no game"));
        };
        if first.heaps.end != heaps.len() {
            first.width = width(&first.game, heaps.len())?;
        }
        check_region(&first.game, heaps)?;
        self.last_takes.clear();
        let before = std::mem::replace(&mut first.heaps.end, heaps.len());
        if before == heaps.len() {
            self.heaps[..before].clone_from_slice(heaps);
            return Ok(());
        }
        self.heaps.splice(..before, heaps.iter().cloned());
        for Part { heaps: own, .. } in others {
            *own = own.start - before + heaps.len()..own.end - before + heaps.len();
        }
        Ok(())
    }

    /// Records that `take` stones were last taken from the heap `index`, which limits the next take
    /// in the k-multiple game and means nothing in the others.
    ///
    /// # Errors
    ///
    /// For a take of 0, and if there is no such heap.
    pub fn set_last_take(&mut self, index: usize, take: u64) -> Result<()> {
        laststone::Position::after_take(0, take)?;
        if self.part(index).ok_or(NO_SUCH_HEAP)?.remembers_take {
            self.last_takes.resize(self.heaps.len(), 0);
            self.last_takes[index] = take;
        }
        Ok(())
    }

    /// The heaps of all the games, in order.
    pub fn heaps(&self) -> &[Heap] {
        &self.heaps
    }

    /// Each game, with the indexes of its heaps.
    pub fn games(&self) -> impl Iterator<Item = (&Game, Range<usize>)> {
        self.parts.iter().map(|it| (&it.game, it.heaps.clone()))
    }

    /// The last take from the heap `index` of the k-multiple game, unless it is an opening.
    pub fn last_take(&self, index: usize) -> Option<u64> {
        self.last_takes.get(index).copied().filter(|&take| take > 0)
    }

    /// The legal moves, lazily and ordered by heap, take and the heaps left, or in a written game
    /// as they are written. Takes stop at 2^64-1, and the list at the default budget of a search.
    ///
    /// ```
    /// # use laststone_rules as laststone_host;
    /// use laststone_host::Sum;
    ///
    /// let mut takes = Vec::new();
    /// for run in Sum::new("1-3,7".parse()?, [9])?.moves() {
    ///     takes.extend(run?.plies().map(|ply| ply.take));
    /// }
    /// assert_eq!(takes, [1, 2, 3, 7]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(&self) -> impl Iterator<Item = Result<Run>> {
        self.moves_within(&Resources::default())
    }

    /// The same, within the budget of `resources`.
    #[doc(hidden)]
    pub fn moves_within(
        &self,
        resources: &Resources,
    ) -> impl Iterator<Item = Result<Run>> + use<'_> {
        let meter = Rc::new(Meter::new(Work::Search, resources));
        let starts = self.parts.iter().flat_map(Part::starts);
        starts.flat_map(move |start| self.metered_moves(start, Rc::clone(&meter)))
    }

    /// The legal moves in the heap `index`, or in the position of several heaps that it is one of.
    pub fn moves_at(&self, index: usize) -> impl Iterator<Item = Result<Run>> + use<> {
        let meter = Meter::new(Work::Search, &Resources::default());
        self.metered_moves(index, Rc::new(meter))
    }

    fn metered_moves(
        &self,
        index: usize,
        meter: Rc<Meter>,
    ) -> impl Iterator<Item = Result<Run>> + use<> {
        let moves = self.part(index).map(|part| {
            let start = part.start_of(index);
            let moves = part.game.ruleset().moves(&self.pile(part, start));
            moves.metered(meter).map(move |run| Ok(run?.at(start)))
        });
        moves.into_iter().flatten()
    }

    /// The move that leaves `numbers` in place of the heap `index`, or of the position of several
    /// heaps that it is one of. They are as [`Sum::leaves`] gives them, with the parts in any
    /// order.
    ///
    /// ```
    /// # use laststone_rules as laststone_host;
    /// let mut sum = laststone_host::Sum::new("empty-and-divide".parse()?, [12, 7])?;
    /// sum.play(sum.move_to(0, &[5, 7])?)?;
    /// assert_eq!(sum.heaps(), [5.into(), 7.into()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is none.
    pub fn move_to(&self, index: usize, numbers: &[u64]) -> Result<Ply> {
        let part = self.part(index).ok_or(Error::IllegalMove)?;
        let start = part.start_of(index);
        let heaps = &self.heaps[start..][..part.width];
        if heaps.iter().any(|heap| heap.to_u64().is_none()) {
            return Err(Error::HeapTooLarge);
        }
        let meter = &Meter::new(Work::Search, &Resources::default());
        let pile = self.pile(part, start);
        let ply = part.game.ruleset().move_to(&pile, numbers, meter)?;
        Ok(Run::from(ply.ok_or(Error::IllegalMove)?).at(start).first)
    }

    /// Makes a move. A heap that is split gives way to its parts, and one that is emptied stays.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`], which leaves the sum as it was.
    pub fn play(&mut self, ply: Ply) -> Result<()> {
        let part = self.part(ply.index).ok_or(Error::IllegalMove)?;
        let (start, width) = (part.start_of(ply.index), part.width);
        let left = spread(self.left(ply)?)?;
        let (end, new_end) = (start + width, start + left.len());
        self.heaps.splice(start..end, left);
        if start < self.last_takes.len() {
            self.last_takes.splice(start..end, vec![0; new_end - start]);
        }
        for Part { heaps, .. } in &mut self.parts {
            let moved = |at: usize| if at < end { at } else { at - end + new_end };
            *heaps = moved(heaps.start)..moved(heaps.end);
        }
        match ply.shape {
            Shape::Take if ply.take > 0 => self.set_last_take(ply.index, ply.take),
            _ => Ok(()),
        }
    }

    /// The position that `ply` leaves. For our front ends: others clone the sum, and play.
    #[doc(hidden)]
    pub fn after(&self, ply: Ply) -> Result<Self> {
        let mut next = self.clone();
        next.play(ply).map(|()| next)
    }

    /// Whether any of its games has moves for which [`Sum::leaves`] gives heaps.
    pub fn has_leaves(&self) -> bool {
        let mut games = self.parts.iter().map(|part| part.game.ruleset());
        games.any(|rules| rules.leaves() != Leaves::None)
    }

    /// What a legal move leaves, in a game where the take alone does not say. For an octal game,
    /// the heaps in place of the one it changed, ascending and without zeros. For the others, the
    /// numbers of the positions left, in order and with zeros, unless there are over a million.
    ///
    /// ```
    /// # use laststone_rules as laststone_host;
    /// use laststone_host::{Ply, Shape, Sum};
    ///
    /// let sum = Sum::new("kayles".parse()?, [7])?;
    /// assert_eq!(sum.leaves(Ply::new(0, 2, Shape::Split(1))), Some(vec![1.into(), 4.into()]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn leaves(&self, ply: Ply) -> Option<Vec<Heap>> {
        let (part, heap) = (self.part(ply.index)?, &self.heaps[ply.index]);
        match part.game.ruleset().leaves() {
            Leaves::None => None,
            // The move is known to be legal, and showing that again would be a search.
            Leaves::All if part.width == 1 && ply.shape == Shape::Take => {
                (*heap >= Heap::from(ply.take)).then(|| vec![heap.minus(ply.take)])
            }
            Leaves::Nonempty => Some(ply.leaves(heap)),
            Leaves::All => self.left(ply).and_then(spread).ok(),
        }
    }

    /// The positions that `ply` leaves in place of one, each with how often, if it is legal.
    #[doc(hidden)]
    pub fn left(&self, ply: Ply) -> Result<Vec<(Vec<Heap>, u64)>> {
        let part = self.part(ply.index).ok_or(Error::IllegalMove)?;
        let (start, rules) = (part.start_of(ply.index), part.game.ruleset());
        let (pile, index) = (self.pile(part, start), ply.index - start);
        let ply = Ply { index, ..ply };
        if pile[index] < ply.take || !rules.allows(&pile, ply)? {
            return Err(Error::IllegalMove);
        }
        let heaps = |pile: Pile| Vec::from_iter(pile.into_iter().take(part.width).map(Heap::from));
        let left = rules.after(&pile, ply)?.0.into_iter();
        let mut left = Vec::from_iter(left.map(|(pile, count)| (heaps(pile), count)));
        // The rules saw a larger heap as 2^64-1, so what is left of it lacks the rest.
        let rests = left.last_mut().into_iter().flat_map(|(heaps, _)| heaps);
        for (rest, heap) in rests.zip(&self.heaps[start..]) {
            if heap.to_u64().is_none() {
                *rest = heap.minus(u64::MAX).plus(rest.saturated());
            }
        }
        Ok(left)
    }

    #[inline]
    #[doc(hidden)]
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Whether nim-values decide its misère play.
    #[doc(hidden)]
    pub fn is_tame(&self) -> bool {
        self.parts
            .iter()
            .all(|it| it.game.ruleset().is_subtraction())
    }

    /// The only part, if the sum is one pile.
    #[inline]
    #[doc(hidden)]
    pub fn only_pile(&self) -> Option<&Part> {
        match &self.parts[..] {
            [part] if self.heaps.len() == part.width => Some(part),
            _ => None,
        }
    }

    /// The pile of `part` that begins with the heap `start`. A larger heap counts as 2^64-1.
    #[inline]
    #[doc(hidden)]
    pub fn pile(&self, part: &Part, start: usize) -> Pile {
        let heaps = &self.heaps[start..][..part.width];
        let [only] = heaps else {
            return heaps.iter().map(Heap::saturated).collect();
        };
        let numbers = [only.saturated(), self.last_take(start).unwrap_or(0), 0];
        Pile::from_buf_and_len(numbers, 1 + usize::from(part.remembers_take))
    }

    /// The pile that has the heap `index`, as a sum of its own.
    #[doc(hidden)]
    pub fn pile_alone(&self, index: usize) -> Result<Self> {
        let part = self.part(index).ok_or(NO_SUCH_HEAP)?;
        let heaps = &self.heaps[part.start_of(index)..][..part.width];
        let mut alone = Self::new(part.game.clone(), heaps.iter().cloned())?;
        alone.last_takes.extend(self.last_take(index));
        Ok(alone)
    }

    #[doc(hidden)]
    pub fn part(&self, index: usize) -> Option<&Part> {
        let before = self.parts.partition_point(|part| part.heaps.end <= index);
        self.parts.get(before)
    }
}

const NO_SUCH_HEAP: Error =
    Error::Inapplicable(std::borrow::Cow::Borrowed("there is no such heap"));

impl Part {
    /// The index of each pile's first heap.
    #[inline]
    pub fn starts(&self) -> impl Iterator<Item = usize> + use<> {
        self.heaps.clone().step_by(self.width)
    }

    pub fn start_of(&self, index: usize) -> usize {
        index - (index - self.heaps.start) % self.width
    }
}

/// How many of `heaps` make a pile.
#[inline]
fn width(game: &Game, heaps: usize) -> Result<usize> {
    match game.ruleset().width().unwrap_or(heaps.max(1)) {
        1 => Ok(1),
        width if heaps.is_multiple_of(width) => Ok(width),
        2 if !game.is_written() => Err(Error::bad_input(
            "a position of this game is two heaps, so give two, or more pairs for a sum",
        )),
        width => Err(Error::bad_input(format_args!(
            "a position of this game is the numbers {}, so give {width}, or more whole positions for a sum",
            game.names().join(", ")
        ))),
    }
}

/// Refuses the positions that the game's `where` leaves out.
#[inline]
fn check_region(game: &Game, heaps: &[Heap]) -> Result<()> {
    let Kind::Written(game) = &game.0 else {
        return Ok(());
    };
    let Some(region) = &game.region else {
        return Ok(());
    };
    for position in heaps.chunks(game.names.len()) {
        let numbers = Vec::from_iter(position.iter().map(|heap| heap.to_big().into()));
        if region.holds_exactly(&numbers) != Ok(true) {
            return Err(Error::bad_input(format_args!(
                "{} is not a position of this game, which needs {}",
                position_in_words(position.iter().map(Heap::brief)),
                region.text(&game.names)
            )));
        }
    }
    Ok(())
}

/// The heaps of `positions`, one after another.
pub fn spread(positions: Vec<(Vec<Heap>, u64)>) -> Result<Vec<Heap>> {
    const MOST: u64 = 1_000_000;
    if positions.iter().map(|it| it.1).fold(0, u64::saturating_add) > MOST {
        let many = "this move leaves over a million positions, which is too many to play on";
        return Err(Error::bad_input(many));
    }
    let copies = |(heaps, count)| std::iter::repeat_n(heaps, count as usize).flatten();
    Ok(positions.into_iter().flat_map(copies).collect())
}
