//! Guesses that no more heaps are rare, so that each has the least common value that it cannot reach.

use laststone_base::memory::Buffer;
use laststone_base::{Cpu, Resources, Result};

use super::rare::{Mask, Rare};
use super::reached::{LANES, PAGE, Reached, or};
use super::splits::TakesByKind;

/// A page is worked out for all lanes if one heap in this many needs it, or else heap by heap.
const HEAPS_PER_EAGER: usize = 16;

pub(super) struct Guesser {
    reached: Reached,
    /// For the pages that most heaps need, the ranks that each lane reaches in earlier rows.
    eager: Vec<[u32; LANES]>,
    /// The moves that can stay within a row: how far back the common part is, and the other's rank.
    near: Vec<(usize, usize)>,
    /// For each rank, the ranks of the first page that the next heaps reach by leaving a heap of that
    /// rank. Entry `LANES + i` is for the heap `i` later, so that any lane can read a whole row.
    ahead: Buffer<[u32; 2 * LANES]>,
    /// For each rank, its common value in even lanes and in odd ones.
    common: Vec<[u16; 2]>,
    cpu: Cpu,
}

/// The pages that hold the ranks of all values up to `largest`.
pub(super) fn pages(mask: Mask, largest: u16) -> usize {
    (0..=largest).fold(0, |top, value| top.max(mask.rank(value))) / PAGE + 1
}

impl Guesser {
    /// Goes on from `values`, which must pass the last rare heap by more than any take and a row.
    pub fn new(
        takes: &TakesByKind,
        rare: &Rare,
        values: &[u16],
        largest: u16,
        cpu: Cpu,
        resources: &Resources,
    ) -> Result<Self> {
        let (mask, start) = (rare.mask, values.len());
        let pages = pages(mask, largest);
        let latest = &values[start.saturating_sub(1024)..];
        let needed = Vec::from_iter(latest.iter().map(|&value| mask.rank(value) / PAGE));
        let needing = |page| needed.iter().filter(|&&own| own >= page).count();
        let is_eager = |&page: &usize| needing(page) * HEAPS_PER_EAGER >= latest.len();
        let eager = (0..pages).take_while(is_eager).count();
        let reached = Reached::new(takes, rare, values, (pages, eager), resources)?;
        let near = reached.moves_within(LANES, rare);
        let mut ahead = resources.buffer((pages * PAGE) as u64, [0; 2 * LANES])?;
        for &(back, rare_rank) in &near {
            for reached in 0..PAGE {
                if let Some(ahead) = ahead.get_mut(reached ^ rare_rank) {
                    ahead[LANES + back] |= 1 << reached;
                }
            }
        }
        let common = |heap| (0..=u16::MAX).filter(move |&value| mask.is_common(heap, value));
        let common = common(start).zip(common(start + 1)).map(<[_; 2]>::from);
        Ok(Self {
            reached,
            eager: vec![[0; LANES]; eager],
            near,
            ahead,
            common: common.take(pages * PAGE).collect(),
            cpu,
        })
    }

    /// Fills `values`, a multiple of [`LANES`], with guesses for the heaps after the `known` ones.
    /// It tells how many it made, and stops for good at a value past its pages. More than one of
    /// `threads` are taken from the pool that this is called in.
    pub fn guess(&mut self, known: &[u16], values: &mut [u16], threads: usize) -> usize {
        self.cpu.run(
            #[inline(always)]
            || self.guess_rows(known, values, threads),
        )
    }

    #[inline(always)]
    fn guess_rows(&mut self, known: &[u16], values: &mut [u16], threads: usize) -> usize {
        for (row, values) in values.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let first = known.len() + row * LANES;
            self.reached.start_row(known, first, self.cpu, threads);
            for (page, eager) in self.eager.iter_mut().enumerate() {
                *eager = self.reached.ranks_of_row(page);
            }
            let (mut first_page, mut ranks) = (self.eager[0], [0; LANES]);
            // The next heap's cell is kept apart, since reading it back from the vector would stall.
            let mut reached = first_page[0];
            for lane in 0..LANES {
                let rank = if reached != u32::MAX {
                    reached.trailing_ones() as usize
                } else if let Some(rank) = self.past_the_first_page(&ranks[..lane]) {
                    rank
                } else {
                    return row * LANES + lane;
                };
                ranks[lane] = rank as u32;
                values[lane] = self.common[rank][lane % 2];
                let ahead = &self.ahead[rank];
                reached = first_page[(lane + 1) % LANES] | ahead[LANES + 1];
                first_page = or(first_page, &ahead[LANES - lane..]);
            }
            self.reached.record(&ranks);
        }
        values.len()
    }

    /// The least rank that the heap after the `earlier` ones of its row cannot reach.
    #[inline(always)]
    fn past_the_first_page(&self, earlier: &[u32]) -> Option<usize> {
        let lane = earlier.len();
        for page in 1..self.common.len() / PAGE {
            let mut reached = match self.eager.get(page) {
                Some(eager) => eager[lane],
                None => self.reached.ranks_of_heap(page, lane),
            };
            for &(back, rare_rank) in &self.near {
                if let Some(&rank) = earlier.get(lane.wrapping_sub(back)) {
                    let rank = rank as usize ^ rare_rank;
                    reached |= u32::from(rank / PAGE == page) << (rank % PAGE);
                }
            }
            if reached != u32::MAX {
                return Some(page * PAGE + reached.trailing_ones() as usize);
            }
        }
        None
    }
}
