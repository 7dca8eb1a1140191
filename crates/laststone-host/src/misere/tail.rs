//! The large heaps of an octal game, where misère play has become normal play.
//!
//! Say that every sum with a heap from n up has its outcome of normal play, as long as no heap is
//! as large as 2n + t. Then every sum with a larger heap has too, by induction: each move leaves a
//! heap of n or more. So two such heaps of one nim-value are alike in all sums of the game, and the
//! second needs no look at its moves. That does not hold beside the heaps of another game.

use itertools::Itertools;
use laststone::Octal;
use laststone_base::{Meter, Result};
use laststone_kernels::octal::OctalValues;
use rustc_hash::FxHashMap;

use super::forest::{Forest, Tree};
use super::quotient::{Element, IDENTITY, Monoid};

/// Most quotients close before this heap, and need no nim-values.
const FIRST_LOOK: u64 = 256;

pub struct Tail {
    nimbers: OctalValues,
    /// The heaps below this have their nim-values.
    valued: u64,
    /// The n above, once it is proved.
    pub start: Option<u64>,
    /// A heap from there on for each nim-value that has come.
    trees: FxHashMap<u32, Tree>,
}

impl Tail {
    pub fn new(code: Octal) -> Self {
        Self {
            nimbers: OctalValues::new(code),
            valued: 0,
            start: None,
            trees: FxHashMap::default(),
        }
    }

    /// Adds the next heap to the only row of `forest`. The earlier ones have these `elements`.
    pub fn add_heap(
        &mut self,
        forest: &mut Forest,
        monoid: &Monoid,
        elements: &[Element],
        meter: &Meter,
    ) -> Result<()> {
        let (code, heap) = (forest.rows[0].code, elements.len() as u64);
        if heap >= FIRST_LOOK.max(self.valued) {
            self.nimbers.reach(heap + heap / 8, &meter.rest())?;
            self.valued = heap + heap / 8;
            if self.start.is_none() {
                meter.spend(4 * (monoid.order() as u64).pow(2) + 20 * heap)?;
                let nimbers = (0..heap).map(|heap| self.nimber(heap, meter));
                let nimbers: Vec<u32> = nimbers.try_collect()?;
                let start = first_normal_heap(monoid, elements, &nimbers);
                self.start = start.filter(|start| 2 * start + code.largest_take() <= heap);
            }
        }
        if self.start.is_none() {
            return forest.add_heap(0, meter);
        }
        let nimber = self.nimber(heap, meter)?;
        match self.trees.get(&nimber) {
            Some(&tree) => forest.add_heap_as(0, tree, meter),
            None => {
                forest.add_heap(0, meter)?;
                let tree = forest.rows[0].heaps[heap as usize];
                self.trees.insert(nimber, tree);
                Ok(())
            }
        }
    }

    fn nimber(&mut self, heap: u64, meter: &Meter) -> Result<u32> {
        self.nimbers.reach(heap, meter.resources())?;
        Ok(self.nimbers.nimber(heap).get())
    }
}

/// The heap from which all give a sum its outcome of normal play, if elements tell nim-values.
fn first_normal_heap(monoid: &Monoid, elements: &[Element], nimbers: &[u32]) -> Option<u64> {
    let heaps = elements.iter().copied().zip(nimbers.iter().copied());
    let heaps = Vec::from_iter(heaps.unique());
    let (mut of_element, mut sums) = (vec![None; monoid.order()], vec![(IDENTITY, 0)]);
    of_element[usize::from(IDENTITY)] = Some(0);
    let mut next = 0;
    while let Some(&(x, value)) = sums.get(next) {
        for &(y, own) in &heaps {
            let (y, sum) = (monoid.times(x, y), value ^ own);
            match of_element[usize::from(y)].replace(sum) {
                None => sums.push((y, sum)),
                Some(other) if other != sum => return None,
                Some(_) => {}
            }
        }
        next += 1;
    }
    let loses = |x, y| monoid.loses(monoid.times(x, y));
    let differs = |&(x, own): &_| sums.iter().any(|&(y, value)| loses(x, y) != (own == value));
    let unusual = Vec::from_iter(heaps.into_iter().filter(differs).map(|heap| heap.0));
    Some(elements.iter().rposition(|x| unusual.contains(x))? as u64 + 1)
}
