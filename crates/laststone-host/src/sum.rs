//! A position, and the moves that its games' rules allow.

use std::ops::Range;

use smallvec::SmallVec;

use crate::family::{Form, Pile};
use crate::{Error, Game, Heap, Method, Ply, Run, Shape};

/// A position: heaps of one game or of several. A move is made in any one of them.
///
/// ```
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
pub(crate) struct Part {
    pub game: Game,
    pub form: Form,
    pub heaps: Range<usize>,
}

impl Sum {
    /// Some heaps of `game`.
    ///
    /// # Errors
    ///
    /// [`Error::Inapplicable`] unless Wythoff's game has exactly two.
    pub fn new(
        game: Game,
        heaps: impl IntoIterator<Item = impl Into<Heap>>,
    ) -> Result<Self, Error> {
        Self::default().plus(game, heaps)
    }

    /// The sum with some heaps of `game` after its own. It fails as [`Sum::new`] does.
    pub fn plus(
        mut self,
        game: Game,
        heaps: impl IntoIterator<Item = impl Into<Heap>>,
    ) -> Result<Self, Error> {
        let (start, form) = (self.heaps.len(), game.form());
        self.heaps.extend(heaps.into_iter().map(Into::into));
        let heaps = start..self.heaps.len();
        check_count(form, heaps.len())?;
        self.parts.push(Part { game, form, heaps });
        Ok(self)
    }

    /// Gives the first game other heaps, with no last takes, and keeps the rest of the sum. A batch
    /// of positions then needs no allocation. It fails as [`Sum::new`] does.
    #[inline]
    pub fn set_heaps(&mut self, heaps: &[Heap]) -> Result<(), Error> {
        let Some((first, others)) = self.parts.split_first_mut() else {
            return Err(Error::Inapplicable("the sum has no game"));
        };
        check_count(first.form, heaps.len())?;
        self.last_takes.clear();
        let before = std::mem::replace(&mut first.heaps.end, heaps.len());
        if before == heaps.len() {
            self.heaps
                .iter_mut()
                .zip(heaps)
                .for_each(|(own, heap)| *own = heap.clone());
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
    pub fn set_last_take(&mut self, index: usize, take: u64) -> Result<(), Error> {
        laststone::Position::after_take(0, take)?;
        if self.part(index).ok_or(NO_SUCH_HEAP)?.form == Form::Limited {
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
        self.parts
            .iter()
            .map(|part| (&part.game, part.heaps.clone()))
    }

    /// The last take from the heap `index` of the k-multiple game, unless it is an opening.
    pub fn last_take(&self, index: usize) -> Option<u64> {
        self.last_takes.get(index).copied().filter(|&take| take > 0)
    }

    /// The legal moves, lazily and ordered by heap, take and the heaps left. Takes stop at 2^64-1.
    pub fn moves(&self) -> impl Iterator<Item = Result<Run, Error>> {
        let starts = self.parts.iter().flat_map(Part::starts);
        starts.flat_map(|start| self.moves_at(start))
    }

    /// The legal moves in the heap `index`, or in the pair of heaps that it is one of.
    pub fn moves_at(&self, index: usize) -> impl Iterator<Item = Result<Run, Error>> + use<> {
        let options = self.part(index).map(|part| {
            let start = part.start_of(index);
            let options = part
                .game
                .family(Method::Auto)
                .options(self.pile(part, start));
            options.map(move |run| Ok(run?.at(start)))
        });
        options.into_iter().flatten()
    }

    /// Makes a move. A heap that is split gives way to its parts, and one that is emptied stays.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`], which leaves the sum as it was.
    pub fn play(&mut self, ply: Ply) -> Result<(), Error> {
        let Ply { index, take, shape } = ply;
        let part = self.part(index).ok_or(Error::IllegalMove)?;
        let start = part.start_of(index);
        let within = Ply::new(index - start, take, shape);
        let family = part.game.family(Method::Auto);
        if self.heaps[index] < take.into() || !family.allows(self.pile(part, start), within)? {
            return Err(Error::IllegalMove);
        }
        self.heaps[index] = self.heaps[index].minus(take);
        match shape {
            Shape::Take if take > 0 => self.set_last_take(index, take)?,
            Shape::Take => {}
            Shape::Both => self.heaps[index + 1] = self.heaps[index + 1].minus(take),
            Shape::Split(smaller) => {
                self.heaps[index] = self.heaps[index].minus(smaller);
                self.insert(index, smaller);
            }
        }
        Ok(())
    }

    /// Whether any of its games has moves for which [`Sum::leaves`] gives heaps.
    pub fn has_leaves(&self) -> bool {
        self.parts
            .iter()
            .any(|part| matches!(part.form, Form::Splitting | Form::Pair))
    }

    /// What a legal move leaves, in a game where the take alone does not say. For an octal game,
    /// the heaps in place of the one it changed, ascending and without zeros. For Wythoff's game,
    /// both heaps.
    pub fn leaves(&self, ply: Ply) -> Option<Vec<Heap>> {
        let part = self.part(ply.index)?;
        match part.form {
            Form::Heap | Form::Limited => None,
            Form::Splitting => Some(ply.leaves(&self.heaps[ply.index])),
            Form::Pair => {
                let is_changed = |index| index == ply.index || ply.shape == Shape::Both;
                let left =
                    |index: usize| self.heaps[index].minus(ply.take * is_changed(index) as u64);
                Some(part.heaps.clone().map(left).collect())
            }
        }
    }

    #[inline]
    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The only part, if the sum is one pile.
    #[inline]
    pub(crate) fn only_pile(&self) -> Option<&Part> {
        match &self.parts[..] {
            [part] if self.heaps.len() == part.form.heaps() => Some(part),
            _ => None,
        }
    }

    /// The pile of `part` that begins with the heap `start`. A larger heap counts as 2^64-1.
    #[inline]
    pub(crate) fn pile(&self, part: &Part, start: usize) -> Pile {
        Pile {
            stones: self.heaps[start].saturated(),
            second: match part.form {
                Form::Heap | Form::Splitting => 0,
                Form::Limited => self.last_take(start).unwrap_or(0),
                Form::Pair => self.heaps[start + 1].saturated(),
            },
        }
    }

    /// The pile that has the heap `index`, as a sum of its own.
    pub(crate) fn pile_alone(&self, index: usize) -> Result<Self, Error> {
        let part = self.part(index).ok_or(NO_SUCH_HEAP)?;
        let heaps = &self.heaps[part.start_of(index)..][..part.form.heaps()];
        let mut alone = Self::new(part.game.clone(), heaps.iter().cloned())?;
        alone.last_takes.extend(self.last_take(index));
        Ok(alone)
    }

    pub(crate) fn part(&self, index: usize) -> Option<&Part> {
        self.parts.iter().find(|part| part.heaps.contains(&index))
    }

    /// Puts a heap of the same game before the heap `index`.
    fn insert(&mut self, index: usize, stones: u64) {
        self.heaps.insert(index, stones.into());
        if index < self.last_takes.len() {
            self.last_takes.insert(index, 0);
        }
        for Part { heaps, .. } in &mut self.parts {
            *heaps = heaps.start + usize::from(heaps.start > index)
                ..heaps.end + usize::from(heaps.end > index);
        }
    }
}

const NO_SUCH_HEAP: Error = Error::Inapplicable("there is no such heap");

impl Part {
    /// The index of each pile's first heap.
    #[inline]
    pub fn starts(&self) -> impl Iterator<Item = usize> + use<> {
        self.heaps.clone().step_by(self.form.heaps())
    }

    pub fn start_of(&self, index: usize) -> usize {
        index - (index - self.heaps.start) % self.form.heaps()
    }
}

fn check_count(form: Form, heaps: usize) -> Result<(), Error> {
    match form {
        Form::Pair if heaps != 2 => Err(Error::Inapplicable(
            "Wythoff's game is played on exactly two heaps",
        )),
        _ => Ok(()),
    }
}
