//! Checks a monoid against every sum of the trees, and finds the least sum that it gets wrong.
//!
//! It is right if no losing position has a move to a losing one, and every other position with a
//! move has one. The second half is a closure over pairs of elements. Call a position *stuck* in a
//! context if no move in it leaves a loss there. Then X + G is stuck in z just when X is stuck in
//! gz and G is stuck in xz, so it is enough to know which elements have some stuck position.

use laststone_base::memory::Buffer;
use laststone_base::{Meter, Result};

use super::monoid::{Contexts, Element, IDENTITY, Monoid};
use crate::misere::forest::{Position, Tree};

/// A tree, as the monoid sees it.
pub struct Transition {
    pub tree: Tree,
    pub element: Element,
    /// The contexts in which it has a move to a loss.
    pub winning: Contexts,
}

const NEVER: u16 = u16::MAX;

pub struct Verifier {
    /// The trees that were stuck where no sum of earlier ones was.
    needed: Vec<Transition>,
    /// For each element and context, how many of those it takes to build a stuck position.
    stuck: Buffer<u16>,
    /// Sums of the trees so far have just the elements below this.
    reached: usize,
}

impl Verifier {
    pub fn new(monoid: &Monoid, meter: &Meter) -> Result<Self> {
        let order = monoid.order();
        let mut stuck = meter.resources().buffer((order as u64).pow(2), NEVER)?;
        stuck[..order].fill(0);
        Ok(Self {
            needed: Vec::new(),
            stuck,
            reached: 1,
        })
    }

    /// Takes in the sums with one more tree.
    pub fn add(&mut self, new: Transition, monoid: &Monoid, meter: &Meter) -> Result<()> {
        let order = monoid.order();
        let known = &self.stuck[usize::from(new.element) * order..][..order];
        if new.winning.zeroes().all(|z| known[z] != NEVER) {
            return Ok(());
        }
        let count = self.needed.len() as u16 + 1;
        if count == NEVER {
            return Err(Monoid::TOO_LARGE);
        }
        // Paid for ahead, since the table must not be left half done.
        meter.spend(3 * (self.reached * order) as u64)?;
        let blocked =
            Vec::from_iter((0..order).map(|z| if new.winning[z] { NEVER } else { count }));
        let (by_new, mut found) = (monoid.row(new.element), vec![NEVER; order]);
        let mut is_due: Vec<bool> = (0..order).map(|x| x < self.reached).collect();
        while let Some(x) = is_due.iter().position(|&is_due| is_due) {
            is_due[x] = false;
            let from = &self.stuck[x * order..][..order];
            for ((found, &gz), &xz) in found.iter_mut().zip(by_new).zip(monoid.row(x as Element)) {
                *found = from[usize::from(gz)].max(blocked[usize::from(xz)]);
            }
            let xg = usize::from(by_new[x]);
            let mut has_grown = false;
            for (known, &found) in self.stuck[xg * order..][..order].iter_mut().zip(&found) {
                has_grown |= found < *known;
                *known = found.min(*known);
            }
            is_due[xg] |= has_grown;
            self.reached = self.reached.max(xg + 1);
        }
        self.needed.push(new);
        Ok(())
    }

    /// The least sum with `new` in it that is said to win, and has no move to a loss.
    pub fn least_false_win(
        &self,
        new: &Transition,
        monoid: &Monoid,
        meter: &Meter,
    ) -> Result<Option<Position>> {
        let mut sum = Partial {
            position: Position::new(),
            element: IDENTITY,
            rests: monoid.elements().map(|x| !monoid.loses(x)).collect(),
        };
        // After so many copies, the powers of an element and the rests have begun to repeat.
        let mut seen = Vec::new();
        loop {
            meter.spend(8 * monoid.order() as u64)?;
            sum.push(new, monoid);
            if self.can_complete(&sum, self.needed.len()) {
                break;
            }
            let state = (sum.element, sum.rests.clone());
            if seen.contains(&state) {
                return Ok(None);
            }
            seen.push(state);
        }
        meter.spend((self.needed.len() * monoid.order()) as u64)?;
        for (earlier, next) in self.needed.iter().enumerate().rev() {
            while !self.can_complete(&sum, earlier) {
                sum.push(next, monoid);
            }
        }
        Ok(Some(sum.position))
    }

    fn can_complete(&self, sum: &Partial, trees: usize) -> bool {
        let cells = self.stuck[usize::from(sum.element)..].iter();
        let mut column = cells.step_by(sum.rests.len()).zip(&sum.rests);
        column.any(|(&count, &is_open)| is_open && usize::from(count) <= trees)
    }
}

/// The later trees of a false win.
struct Partial {
    position: Position,
    element: Element,
    /// The elements that the rest may have: the whole is said to win, but not by a move in this part.
    rests: Vec<bool>,
}

impl Partial {
    fn push(&mut self, next: &Transition, monoid: &Monoid) {
        let (with_next, with_these) = (monoid.row(next.element), monoid.row(self.element));
        let is_open = |(&x, &y)| self.rests[usize::from(x)] && !next.winning[usize::from(y)];
        self.rests = with_next.iter().zip(with_these).map(is_open).collect();
        self.element = monoid.times(self.element, next.element);
        self.position.push(next.tree);
    }
}

impl Transition {
    /// The least sum that is said to lose, and has a move in this tree to a loss.
    pub fn least_false_loss(&self, monoid: &Monoid) -> Option<Position> {
        let losing = monoid.losing_contexts(self.element);
        let context = self.winning.intersection(losing).next()?;
        let mut position: Position = monoid.least_position(context as Element).collect();
        let place = position.partition_point(|&other| other > self.tree);
        position.insert(place, self.tree);
        Some(position)
    }
}
