//! The misère quotient of some game trees (Plambeck and Siegel, 2008): a finite monoid in which each
//! tree has an element, and a sum loses just when the product of its elements does.

mod monoid;
mod presentation;
mod refine;
mod verify;

use laststone_base::{Meter, Resources, Result, Work};

use self::monoid::Contexts;
pub use self::monoid::{Element, IDENTITY, Monoid};
use self::refine::refine;
use self::verify::{Transition, Verifier};
use super::forest::{Forest, Position, Tree, ZERO};

/// A monoid and an element for each of the first trees, which may be wrong.
pub struct Guess {
    monoid: Monoid,
    elements: Vec<Element>,
}

/// The quotient of the first trees. It is proved for all their sums.
pub struct Quotient {
    proved: Guess,
    verifier: Verifier,
    /// How far the work on the next tree got before its steps ran out.
    pub unfinished: Option<Guess>,
}

impl Quotient {
    /// That of the game with no move.
    pub fn trivial() -> Self {
        let meter = &Meter::new(Work::Quotient, &Resources::default());
        let monoid = Monoid::new(vec![(IDENTITY, ZERO)], &[false], |x, _| x, meter);
        let monoid = monoid.expect("one element is within the default limits");
        Self {
            verifier: Verifier::new(&monoid, meter).expect("as is its one context"),
            proved: Guess {
                monoid,
                elements: vec![IDENTITY],
            },
            unfinished: None,
        }
    }

    #[inline]
    pub fn monoid(&self) -> &Monoid {
        &self.proved.monoid
    }

    /// The element of each tree so far.
    #[inline]
    pub fn elements(&self) -> &[Element] {
        &self.proved.elements
    }

    /// The element of a sum, if all its trees have one.
    #[inline]
    pub fn element(&self, parts: &[Tree]) -> Option<Element> {
        let known = self.elements().len();
        let is_known = parts.iter().all(|&part| (part as usize) < known);
        is_known.then(|| self.proved.product(parts))
    }

    /// Takes in the next tree. After an error the quotient is as it was, and a later call goes on.
    pub fn extend(&mut self, forest: &Forest, meter: &Meter) -> Result<()> {
        let mut guess = match &mut self.unfinished {
            Some(guess) => guess,
            None => match self.fit(forest, meter)? {
                Some(guess) => self.unfinished.insert(guess),
                None => return Ok(()),
            },
        };
        self.verifier = loop {
            match guess.verify(forest, meter)? {
                Ok(verifier) => break verifier,
                Err(wrong) => {
                    let refined = refine(&guess.monoid, &guess.elements, &wrong, forest, meter)?;
                    guess = self.unfinished.insert(refined);
                }
            }
        };
        std::mem::swap(&mut self.proved, guess);
        self.unfinished = None;
        Ok(())
    }

    /// Gives the next tree an element that exists, or else gives the first guess at a larger monoid.
    fn fit(&mut self, forest: &Forest, meter: &Meter) -> Result<Option<Guess>> {
        let Guess { monoid, elements } = &self.proved;
        meter.spend((monoid.order() as u64).pow(2) / 64)?;
        let (tree, mut nearest) = (elements.len() as Tree, None);
        let mut new = self.proved.transition(tree, forest, meter)?;
        for element in monoid.elements() {
            new.element = element;
            if !new.winning.is_disjoint(monoid.losing_contexts(element)) {
                continue;
            }
            let wrong = self.verifier.least_false_win(&new, monoid, meter)?;
            if wrong.is_none() {
                self.verifier.add(new, monoid, meter)?;
                self.proved.elements.push(element);
                return Ok(None);
            }
            nearest.get_or_insert(element);
        }
        let elements = [elements, &[nearest.unwrap_or(IDENTITY)][..]].concat();
        refine(monoid, &elements, &[tree], forest, meter).map(Some)
    }
}

impl Guess {
    #[inline]
    fn product(&self, parts: &[Tree]) -> Element {
        let elements = parts.iter().map(|&part| self.elements[part as usize]);
        let product = elements.reduce(|x, y| self.monoid.times(x, y));
        product.unwrap_or(IDENTITY)
    }

    /// A tree that has no element yet gets the identity.
    fn transition(&self, tree: Tree, forest: &Forest, meter: &Meter) -> Result<Transition> {
        let element = *self.elements.get(tree as usize).unwrap_or(&IDENTITY);
        let order = self.monoid.order();
        meter.spend(2 * (forest.size(tree) + order as u64))?;
        let (mut is_reached, mut winning) = (vec![false; order], Contexts::with_capacity(order));
        forest.each_option(tree, |parts| {
            is_reached[usize::from(self.product(parts))] = true
        });
        for option in self.monoid.elements().filter(|&x| is_reached[x as usize]) {
            winning.union_with(self.monoid.losing_contexts(option));
        }
        Ok(Transition {
            tree,
            element,
            winning,
        })
    }

    /// The proof that it is right, or the least position that it gets wrong. It is known to be right
    /// on those without the last tree.
    fn verify(&self, forest: &Forest, meter: &Meter) -> Result<Result<Verifier, Position>> {
        let (monoid, mut wrong) = (&self.monoid, Vec::new());
        let mut verifier = Verifier::new(monoid, meter)?;
        for tree in 1..self.elements.len() as Tree {
            let next = self.transition(tree, forest, meter)?;
            wrong.extend(next.least_false_loss(monoid));
            if tree as usize + 1 == self.elements.len() {
                wrong.extend(verifier.least_false_win(&next, monoid, meter)?);
                if let Some(least) = wrong.drain(..).min() {
                    return Ok(Err(least));
                }
            }
            verifier.add(next, monoid, meter)?;
        }
        Ok(Ok(verifier))
    }
}
