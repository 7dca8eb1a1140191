//! Game trees with no rules attached: each is just the sums that it can move to.

use std::sync::Arc;

use laststone::Octal;
use laststone_base::memory::{Reservation, bytes_of};
use laststone_base::{Error, Meter, Result};
use laststone_rules::splitting_takes;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Trees are numbered so that moves lead only to earlier ones.
pub type Tree = u32;

/// A sum of trees, the latest first. So in dictionary order every move leads to a lesser position.
pub type Position = SmallVec<[Tree; 7]>;

/// The game with no move, and the only one that can follow it: the nim-heap of one stone.
pub const ZERO: Tree = 0;
const STAR: Tree = 1;
/// Ends each option in a list.
const END: Tree = Tree::MAX;
/// What a tree takes besides its list, and a heap without one, even as the tables double.
const TREE_BYTES: u64 = 192;
const HEAP_BYTES: u64 = 20;
const STEPS_A_TREE: u64 = 50;

enum Options {
    /// The smaller nim-heaps.
    Nim(u32),
    /// Those of a row's heap. They are too many to keep.
    Octal(u32, u32),
    Listed(Arc<[Tree]>),
}

/// The first heaps of an octal game.
pub struct Row {
    pub code: Octal,
    pub heaps: Vec<Tree>,
    /// How many takes may split a heap, and so about twice the moves for each of its stones.
    splitting_takes: u64,
}

#[derive(Default)]
pub struct Forest {
    pub rows: Vec<Row>,
    options: Vec<Options>,
    /// Those that have been made, by size.
    pub nim_heaps: Vec<Tree>,
    listed: FxHashMap<Arc<[Tree]>, Tree>,
    /// The nim-values of the first trees, which tell the search what moves are likely to win.
    nimbers: Vec<u32>,
    bytes: u64,
    memory: Option<Reservation>,
}

impl Row {
    /// About the moves of `heap`.
    pub fn moves(&self, heap: u64) -> u64 {
        let splits = (heap / 2).saturating_mul(self.splitting_takes);
        splits.saturating_add(self.code.largest_take() + 1)
    }

    /// About the steps that it takes to add the heaps up to `last`.
    pub fn steps_to(&self, last: u64) -> u64 {
        let more = last.saturating_sub(self.heaps.len() as u64 - 1);
        more.saturating_mul(self.moves(last).saturating_add(STEPS_A_TREE))
    }
}

impl Forest {
    pub fn new() -> Self {
        Self {
            options: vec![Options::Nim(0)],
            nim_heaps: vec![ZERO],
            ..Self::default()
        }
    }

    pub fn len(&self) -> usize {
        self.options.len()
    }

    pub fn add_row(&mut self, code: Octal) -> usize {
        let splitting_takes = splitting_takes(code) as u64;
        self.rows.push(Row {
            code,
            heaps: vec![ZERO],
            splitting_takes,
        });
        self.rows.len() - 1
    }

    /// Adds the next heap of `row`.
    pub fn add_heap(&mut self, row: usize, meter: &Meter) -> Result<()> {
        let heap = self.rows[row].heaps.len() as u32;
        meter.spend(STEPS_A_TREE + self.rows[row].moves(heap.into()))?;
        self.hold(TREE_BYTES, meter)?;
        let options = Options::Octal(row as u32, heap);
        let tree = match self.equal_nim_heap(&options) {
            Some(size) => self.nim_heap(size, meter)?,
            None => self.push(options)?,
        };
        self.rows[row].heaps.push(tree);
        Ok(())
    }

    /// Adds the next heap of `row`, which is known to play as `tree` does.
    pub fn add_heap_as(&mut self, row: usize, tree: Tree, meter: &Meter) -> Result<()> {
        meter.spend(2 * STEPS_A_TREE)?;
        self.hold(HEAP_BYTES, meter)?;
        self.rows[row].heaps.push(tree);
        Ok(())
    }

    /// The tree with these options, which is new only if no other has them.
    pub fn add_listed(&mut self, options: &mut [Position], meter: &Meter) -> Result<Tree> {
        options.iter_mut().for_each(|option| self.tidy(option));
        options.sort_unstable();
        let distinct = options.chunk_by(|a, b| a == b).map(|equal| &equal[0]);
        let list = Arc::from_iter(distinct.flat_map(|parts| parts.iter().copied().chain([END])));
        let options = Options::Listed(Arc::clone(&list));
        if let Some(size) = self.equal_nim_heap(&options) {
            return self.nim_heap(size, meter);
        }
        if let Some(&tree) = self.listed.get(&list) {
            return Ok(tree);
        }
        self.hold(TREE_BYTES + bytes_of::<Tree>(list.len() as u64), meter)?;
        let tree = self.push(options)?;
        self.listed.insert(list, tree);
        Ok(tree)
    }

    pub fn nim_heap(&mut self, size: u64, meter: &Meter) -> Result<Tree> {
        let more = size.saturating_sub(self.nim_heaps.len() as u64 - 1);
        if more > 0 {
            meter.spend(more.saturating_mul(STEPS_A_TREE))?;
            self.hold(more.saturating_mul(TREE_BYTES), meter)?;
        }
        for _ in 0..more {
            let tree = self.push(Options::Nim(self.nim_heaps.len() as u32))?;
            self.nim_heaps.push(tree);
        }
        Ok(self.nim_heaps[size as usize])
    }

    /// Counts memory that is held for as long as the trees are.
    pub fn hold(&mut self, bytes: u64, meter: &Meter) -> Result<()> {
        let total = self.bytes.saturating_add(bytes);
        meter.resources().raise(&mut self.memory, total)?;
        self.bytes = total;
        Ok(())
    }

    fn push(&mut self, options: Options) -> Result<Tree> {
        if self.len() >= END as usize {
            let limit = "misère play follows at most 2^32-1 different heaps";
            return Err(Error::NoProof(limit));
        }
        self.options.push(options);
        Ok(self.len() as Tree - 1)
    }

    /// Whether `test` holds for some option of `tree`. An option may have [`ZERO`] among its parts.
    #[inline]
    pub fn any_option(&self, tree: Tree, test: impl FnMut(&[Tree]) -> bool) -> bool {
        self.any(&self.options[tree as usize], test)
    }

    #[inline]
    pub fn each_option(&self, tree: Tree, mut each: impl FnMut(&[Tree])) {
        self.any_option(tree, |parts| {
            each(parts);
            false
        });
    }

    #[inline]
    fn any(&self, options: &Options, mut test: impl FnMut(&[Tree]) -> bool) -> bool {
        match *options {
            Options::Nim(size) => self.nim_heaps[..size as usize].chunks(1).any(test),
            Options::Octal(row, heap) => {
                let Row { code, heaps, .. } = &self.rows[row as usize];
                let wanted = |[a, b]: [u64; 2]| test(&[heaps[b as usize], heaps[a as usize]]);
                code.moves_where(heap.into(), None, wanted).next().is_some()
            }
            Options::Listed(ref list) => {
                let mut options = list.split_inclusive(|&part| part == END);
                options.any(|option| test(&option[..option.len() - 1]))
            }
        }
    }

    /// About how many options `tree` has.
    pub fn size(&self, tree: Tree) -> u64 {
        match self.options[tree as usize] {
            Options::Nim(size) => size.into(),
            Options::Octal(row, heap) => self.rows[row as usize].moves(heap.into()),
            Options::Listed(ref list) => list.len() as u64,
        }
    }

    /// The size of `tree`, if it is a nim-heap.
    #[inline]
    fn nim_size(&self, tree: Tree) -> Option<u32> {
        match self.options[tree as usize] {
            Options::Nim(size) => Some(size),
            _ => None,
        }
    }

    /// The misère mex rule (Conway, On Numbers and Games, chapter 12): a game whose options are
    /// nim-heaps, one of them of size 0 or 1, plays in every sum as the least that is missing.
    fn equal_nim_heap(&self, options: &Options) -> Option<u64> {
        let mut sizes = Vec::new();
        let add = |sum: u32, &part: &Tree| {
            let size = self.nim_size(part)?;
            (sum.min(size) <= 1).then_some(sum ^ size)
        };
        let is_other = |parts: &[Tree]| {
            let size = parts.iter().try_fold(0, add);
            size.map(|size| sizes.push(size)).is_none()
        };
        if self.any(options, is_other) {
            return None;
        }
        (sizes.iter().min() <= Some(&1)).then(|| mex(&sizes).into())
    }

    pub fn find_nimbers(&mut self, last: Tree, meter: &Meter) -> Result<()> {
        for tree in self.nimbers.len() as Tree..=last {
            let (size, mut reached) = (self.nim_size(tree), Vec::new());
            if size.is_none() {
                meter.spend(4 * self.size(tree))?;
                self.each_option(tree, |parts| reached.push(self.nim_sum(parts)));
            }
            self.nimbers.push(size.unwrap_or_else(|| mex(&reached)));
        }
        Ok(())
    }

    #[inline]
    pub fn nim_sum(&self, parts: &[Tree]) -> u32 {
        let nimbers = parts.iter().map(|&part| self.nimbers[part as usize]);
        nimbers.fold(0, |sum, nimber| sum ^ nimber)
    }

    /// Puts the parts in order. A nim-heap of odd size is the one before it and a star, and two
    /// stars cancel, even in misère play.
    #[inline]
    pub fn tidy(&self, position: &mut Position) {
        let mut has_star = false;
        position.retain(|part| {
            if let Some(size) = self.nim_size(*part) {
                has_star ^= size & 1 == 1;
                *part = self.nim_heaps[size as usize & !1];
            }
            *part != ZERO
        });
        position.sort_unstable_by(|a, b| b.cmp(a));
        if has_star {
            position.push(STAR);
        }
    }
}

/// How many of `count` copies of `tree` make a difference to a sum.
pub fn copies_that_count(tree: Tree, count: u64) -> u64 {
    if tree <= STAR { count % 2 } else { count }
}

/// The least number that is not among `values`.
fn mex(values: &[u32]) -> u32 {
    let mut is_missing = vec![true; values.len() + 1];
    for &value in values {
        is_missing[values.len().min(value as usize)] = false;
    }
    let first = is_missing.iter().position(|&is_missing| is_missing);
    first.unwrap_or(values.len()) as u32
}
