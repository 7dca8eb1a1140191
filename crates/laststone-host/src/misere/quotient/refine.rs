//! Mends a monoid that gets a position wrong: enlarge it until that position is the least of its
//! element, solve the least position of every element, and merge what no context tells apart.

use laststone_base::memory::Buffer;
use laststone_base::{Meter, Result};
use rustc_hash::FxHashMap;

use super::Guess;
use super::monoid::{Element, IDENTITY, Monoid};
use crate::misere::forest::{Forest, Position, Tree};

/// Roughly the nanoseconds that it takes to solve a state, and to split the classes at one.
const STEPS_TO_SOLVE: u64 = 200;
const STEPS_TO_SPLIT: u64 = 5;
const UNSEEN: u32 = u32::MAX;

/// An element of the enlarged monoid: a few trees are counted, and the rest have an old element.
#[derive(Clone, Copy, Default)]
struct State {
    rest: Element,
    counts: u32,
}

/// A state, and its least position: that of an earlier state, and a tree.
#[derive(Clone, Copy, Default)]
struct Found {
    state: State,
    earlier: u32,
    tree: Tree,
}

struct Enlarged<'a> {
    monoid: &'a Monoid,
    elements: &'a [Element],
    /// What each counted tree does to the counts. Other trees have an empty table.
    counters: Vec<Vec<u32>>,
    /// The states in the order of their least positions, and each state's place among them.
    found: Buffer<Found>,
    places: Buffer<u32>,
    loses: Buffer<bool>,
    /// The trees that are no product of earlier ones.
    generators: Vec<Tree>,
}

/// A guess that is right on `wrong`, given one that is right on all lesser positions.
pub fn refine(
    monoid: &Monoid,
    elements: &[Element],
    wrong: &[Tree],
    forest: &Forest,
    meter: &Meter,
) -> Result<Guess> {
    let counted = counters(monoid, elements, wrong);
    let mut sizes = counted.iter().map(|(_, start, period)| start + period);
    let states = sizes.try_fold(monoid.order() as u32, u32::checked_mul);
    let states = states.ok_or(Monoid::TOO_LARGE)?;
    meter.spend(states.into())?;
    let mut places = meter.resources().buffer(states.into(), UNSEEN)?;
    places[0] = 0;
    let (mut counters, mut unit) = (vec![Vec::new(); elements.len()], 1);
    for (tree, start, period) in counted {
        let size = start + period;
        let step = |counts| match counts / unit % size == size - 1 {
            true => counts + unit - period * unit,
            false => counts + unit,
        };
        counters[tree as usize] = (0..states / monoid.order() as u32).map(step).collect();
        unit *= size;
    }
    let mut enlarged = Enlarged {
        monoid,
        elements,
        counters,
        found: meter.resources().buffer(1, Found::default())?,
        places,
        loses: meter.resources().buffer(1, false)?,
        generators: Vec::new(),
    };
    for tree in 0..elements.len() as Tree {
        enlarged.reach(tree, forest, meter)?;
    }
    let classes = enlarged.classes(meter)?;
    enlarged.merged(&classes, meter)
}

/// Counts copies of a tree up to a start, and from there on modulo a period.
type Counter = (Tree, u32, u32);

/// Counters that set `wrong` apart from every lesser position. As much of it as is the least of its
/// element needs none, and each one that is saved makes the enlarged monoid several times smaller.
fn counters(monoid: &Monoid, elements: &[Element], wrong: &[Tree]) -> Vec<Counter> {
    let (mut counters, mut rest) = (Vec::new(), Vec::new());
    for copies in wrong.chunk_by(|a, b| a == b).rev() {
        let (tree, more) = (copies[0], [copies, &rest].concat());
        let times = |x, &tree: &Tree| monoid.times(x, elements[tree as usize]);
        let element = more.iter().fold(IDENTITY, times);
        if monoid.least_position(element).eq(more.iter().copied()) {
            rest = more;
        } else {
            // The count must still tell the old element, and its parity nearly always matters.
            let (start, period) = monoid.cycle(elements[tree as usize]);
            let (start, period) = (start.max(copies.len() as u32), num_integer::lcm(period, 2));
            counters.push((tree, start, period));
        }
    }
    counters
}

impl Enlarged<'_> {
    #[inline]
    fn times(&self, mut state: State, tree: Tree) -> State {
        match self.counters[tree as usize].get(state.counts as usize) {
            Some(&counts) => state.counts = counts,
            None => state.rest = self.monoid.times(self.elements[tree as usize], state.rest),
        }
        state
    }

    #[inline]
    fn plus(&self, state: State, parts: &[Tree]) -> State {
        parts.iter().fold(state, |sum, &part| self.times(sum, part))
    }

    #[inline]
    fn index(&self, state: State) -> usize {
        state.counts as usize * self.monoid.order() + usize::from(state.rest)
    }

    #[inline]
    fn place(&self, state: State) -> u32 {
        self.places[self.index(state)]
    }

    /// Finds and solves the states whose least position begins with `tree`.
    fn reach(&mut self, tree: Tree, forest: &Forest, meter: &Meter) -> Result<()> {
        if self.place(self.times(State::default(), tree)) != UNSEEN {
            return Ok(());
        }
        self.generators.push(tree);
        let mut earlier = 0;
        while let Some(from) = self.found.get(earlier as usize) {
            let state = self.times(from.state, tree);
            if self.place(state) == UNSEEN {
                meter.spend(STEPS_TO_SOLVE + forest.size(tree))?;
                let found = Found {
                    state,
                    earlier,
                    tree,
                };
                let (index, loses) = (self.index(state), !self.wins(found, forest));
                self.loses.push(loses, meter.resources())?;
                self.places[index] = self.found.len() as u32;
                self.found.push(found, meter.resources())?;
            }
            earlier += 1;
        }
        Ok(())
    }

    /// Its options are lesser positions, so their states are solved already.
    fn wins(&self, mut found: Found, forest: &Forest) -> bool {
        let mut later = Position::new();
        loop {
            let earlier = self.found[found.earlier as usize];
            if later.last() != Some(&found.tree) {
                let others = self.plus(earlier.state, &later);
                let loses =
                    |option: &[Tree]| self.loses[self.place(self.plus(others, option)) as usize];
                if forest.any_option(found.tree, loses) {
                    return true;
                }
            }
            if found.earlier == 0 {
                return false;
            }
            later.push(found.tree);
            found = earlier;
        }
    }

    /// Parts the states that some context tells apart. The generators commute, so splitting by one
    /// never unsettles those before it.
    fn classes(&self, meter: &Meter) -> Result<Buffer<Element>> {
        let (resources, states, mut count) = (meter.resources(), self.found.len() as u64, 2);
        let mut classes = resources.collect(self.loses.iter().map(|&it| Element::from(it)))?;
        let (mut next, mut images) = (resources.buffer(states, 0)?, resources.buffer(states, 0)?);
        for &tree in &self.generators {
            for (next, found) in next.iter_mut().zip(self.found.iter()) {
                *next = self.place(self.times(found.state, tree));
            }
            loop {
                meter.spend(STEPS_TO_SPLIT * states)?;
                for (image, &next) in images.iter_mut().zip(next.iter()) {
                    *image = classes[next as usize];
                }
                match split(&mut classes, &images, count)? {
                    0 => break,
                    added => count += added,
                }
            }
        }
        Ok(classes)
    }

    /// The monoid of the classes, numbered in the order of their least positions.
    fn merged(&self, classes: &[Element], meter: &Meter) -> Result<Guess> {
        let (mut numbers, mut firsts) = (FxHashMap::default(), Vec::new());
        for (place, &class) in classes.iter().enumerate() {
            numbers.entry(class).or_insert_with(|| {
                firsts.push(place);
                (firsts.len() - 1) as Element
            });
        }
        let element = |place: u32| numbers[&classes[place as usize]];
        let first = |x: usize| self.found[firsts[x]];
        let times = |x: Element, tree| element(self.place(self.times(first(x.into()).state, tree)));
        let least = |x| (element(first(x).earlier), first(x).tree);
        let loses = Vec::from_iter(firsts.iter().map(|&place| self.loses[place]));
        let trees = 0..self.elements.len() as Tree;
        Ok(Guess {
            monoid: Monoid::new((0..firsts.len()).map(least).collect(), &loses, times, meter)?,
            elements: trees.map(|tree| times(IDENTITY, tree)).collect(),
        })
    }
}

/// Splits each of `count` classes by the images of its members. Tells how many that adds.
fn split(classes: &mut [Element], images: &[Element], count: usize) -> Result<usize> {
    let (mut first_images, mut added) = (vec![None; count], FxHashMap::default());
    for (class, &image) in classes.iter_mut().zip(images) {
        if *first_images[usize::from(*class)].get_or_insert(image) != image {
            let new = count + added.len();
            if new >= Element::MAX.into() {
                return Err(Monoid::TOO_LARGE);
            }
            *class = *added.entry((*class, image)).or_insert(new as Element);
        }
    }
    Ok(added.len())
}
