//! A finite commutative monoid in which some elements lose.

use fixedbitset::FixedBitSet;
use laststone_base::memory::{Buffer, Reservation};
use laststone_base::{Error, Meter, Result};

use crate::misere::forest::Tree;

/// Elements are numbered in the order of their least positions, so the identity is 0.
pub type Element = u16;
pub const IDENTITY: Element = 0;

/// A set of elements, each standing for the rest of a sum.
pub type Contexts = FixedBitSet;

pub struct Monoid {
    products: Buffer<Element>,
    /// The least position of each element: that of an earlier one, and a tree.
    least: Vec<(Element, Tree)>,
    /// For each element, the contexts in which it loses.
    losing: Vec<Contexts>,
    _losing_memory: Reservation,
}

impl Monoid {
    pub const TOO_LARGE: Error =
        Error::NoProof("the misère quotient outgrows the limit of 65,535 elements");

    /// `times` is asked only about the trees in `least`.
    pub fn new(
        least: Vec<(Element, Tree)>,
        loses: &[bool],
        times: impl Fn(Element, Tree) -> Element,
        meter: &Meter,
    ) -> Result<Self> {
        let order = least.len();
        let cells = (order as u64).pow(2);
        meter.spend(2 * cells)?;
        let mut products = meter.resources().buffer(cells, IDENTITY)?;
        let _losing_memory = meter.resources().reserve(cells / 8)?;
        let mut by_tree = Vec::new();
        for (x, &(earlier, tree)) in least.iter().enumerate() {
            let (above, row) = products.split_at_mut(x * order);
            if x == 0 {
                (0..).zip(&mut row[..order]).for_each(|(y, xy)| *xy = y);
                continue;
            }
            if x == 1 || tree != least[x - 1].1 {
                by_tree = (0..order).map(|y| times(y as Element, tree)).collect();
            }
            let before = &above[usize::from(earlier) * order..];
            for (xy, &y) in row[..order].iter_mut().zip(before) {
                *xy = by_tree[usize::from(y)];
            }
        }
        let losing = products.chunks(order).map(|row| {
            let word = |chunk: &[Element]| {
                let bits = chunk.iter().rev().map(|&xy| loses[usize::from(xy)]);
                bits.fold(0, |word, bit| word << 1 | usize::from(bit))
            };
            Contexts::with_capacity_and_blocks(order, row.chunks(usize::BITS as usize).map(word))
        });
        Ok(Self {
            losing: losing.collect(),
            products,
            least,
            _losing_memory,
        })
    }

    pub fn order(&self) -> usize {
        self.least.len()
    }

    pub fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        0..self.order() as Element
    }

    /// The elements that are no product of earlier ones.
    pub fn generators(&self) -> impl Iterator<Item = Element> {
        let is_tree = |&x: &Element| self.least[usize::from(x)].0 == IDENTITY;
        self.elements().skip(1).filter(is_tree)
    }

    pub fn losing(&self) -> impl Iterator<Item = Element> {
        self.elements().filter(|&x| self.loses(x))
    }

    /// The first power of `x` that comes again, and after how many more.
    pub fn cycle(&self, x: Element) -> (u32, u32) {
        let (mut exponents, mut power, mut exponent) = (vec![None; self.order()], IDENTITY, 0);
        loop {
            if let Some(first) = exponents[usize::from(power)].replace(exponent) {
                return (first, exponent - first);
            }
            (power, exponent) = (self.times(power, x), exponent + 1);
        }
    }

    /// The products of `x` with every element.
    #[inline]
    pub fn row(&self, x: Element) -> &[Element] {
        &self.products[usize::from(x) * self.order()..][..self.order()]
    }

    #[inline]
    pub fn times(&self, x: Element, y: Element) -> Element {
        self.products[usize::from(x) * self.order() + usize::from(y)]
    }

    #[inline]
    pub fn loses(&self, x: Element) -> bool {
        self.losing[0][usize::from(x)]
    }

    pub fn losing_contexts(&self, x: Element) -> &Contexts {
        &self.losing[usize::from(x)]
    }

    /// The least position of `x`, its latest tree first.
    pub fn least_position(&self, x: Element) -> impl Iterator<Item = Tree> {
        std::iter::successors(Some(x), |&x| Some(self.least[usize::from(x)].0))
            .take_while(|&x| x != IDENTITY)
            .map(|x| self.least[usize::from(x)].1)
    }
}
