//! Nim-values by peeling them off from the lowest: one pass of the sieve for each value.
//!
//! A heap has value v exactly when it has no smaller value and no move to a heap of value v. So
//! pass v sieves the heaps that earlier passes left open. It needs only one block of those at a
//! time, so the passes form a pipeline, a thread each, and hand the blocks along.

use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Mutex, PoisonError};

use laststone_base::memory::filled;
use laststone_base::{Resources, Result, Task};
use rayon::ThreadPool;
use rayon::prelude::*;

use super::pass::Pass;
use super::plan::{BLOCK_TILES, Plan};
use crate::tile::{self, TILE_BITS, Tile};

/// How often a pass looks for its next block before it sleeps: for some milliseconds.
const POLLS: usize = 10_000;

/// Heaps of which some are open: they have no value yet.
struct Block<'a> {
    tiles: Range<usize>,
    values: &'a mut [u16],
    open: Vec<Tile>,
    open_count: usize,
}

impl Block<'_> {
    /// A guess for the progress bar: late values take as long as early ones, but close fewer heaps.
    fn work_left(&self) -> u64 {
        let open_share = self.open_count as f64 / self.values.len() as f64;
        (weight(&self.tiles) as f64 * open_share.sqrt()) as u64
    }
}

/// A block's share of the time: higher heaps have more moves.
fn weight(tiles: &Range<usize>) -> u64 {
    (tiles.len() * tiles.end.isqrt()) as u64 * 100
}

/// A pass's place in the pipeline.
struct Stage<'a> {
    value: usize,
    input: Receiver<Block<'a>>,
    output: Sender<Block<'a>>,
}

/// The nim-values of the heaps of `plan`, with up to `passes` passes under way in `pool`.
pub(super) fn peel(
    plan: &Plan,
    pool: Option<&ThreadPool>,
    passes: usize,
    has_marks: bool,
    resources: &Resources,
) -> Result<Vec<u16>> {
    let mut values = filled(plan.heaps, 0)?;
    let (output, mut input) = channel();
    let blocks = values.chunks_mut(BLOCK_TILES * plan.heaps_per_column());
    for (tiles, values) in plan.blocks().zip(blocks) {
        let open = filled(tiles.len() * plan.modulus, Tile::FULL)?;
        let _ = output.send(Block {
            tiles,
            open_count: values.len(),
            values,
            open,
        });
    }
    drop(output);

    // Stages start in order, so the one that a stage waits for is always running or done.
    let stages = Mutex::new((0..).map(move |value| {
        let (output, next) = channel();
        Stage {
            value,
            input: std::mem::replace(&mut input, next),
            output,
        }
    }));
    let next_stage = || stages.lock().unwrap_or_else(PoisonError::into_inner).next();
    let total = plan.blocks().map(|tiles| weight(&tiles)).sum();
    let task = resources.task("nim-values", total);
    let work = |_| -> Result<()> {
        while let Some(stage) = next_stage() {
            if !run(stage, plan, has_marks, &task)? {
                break;
            }
        }
        Ok(())
    };
    match pool {
        Some(pool) => pool.install(|| (0..passes).into_par_iter().try_for_each(work))?,
        None => work(0)?,
    }
    drop(stages);
    Ok(values)
}

/// Finds the heaps that have the value of `stage`. Tells whether any heap was still open.
fn run(stage: Stage, plan: &Plan, has_marks: bool, task: &Task) -> Result<bool> {
    let mut blocks = std::iter::from_fn(|| receive(&stage.input)).peekable();
    if blocks.peek().is_none() {
        return Ok(false);
    }
    let value = u16::try_from(stage.value).map_err(|_| laststone::Error::NimberTooLarge)?;
    let (mut pass, mut work_done) = (Pass::new(plan, false, has_marks)?, 0);
    for mut block in blocks {
        let (base, width) = (block.tiles.start * TILE_BITS, block.tiles.len() * TILE_BITS);
        let (open, work_left) = (block.open.clone(), block.work_left());
        pass.sieve(block.tiles.clone(), Some(&open), &mut |plane, index| {
            let index = index - base;
            tile::clear(&mut block.open, plane * width + index);
            // The last column runs past the last heap.
            if let Some(slot) = block.values.get_mut(index * plan.modulus + plane) {
                *slot = value;
                block.open_count -= 1;
            }
        });
        work_done += work_left - block.work_left();
        if block.open_count > 0 {
            // The next stage is gone only if it failed, which it reports itself.
            let _ = stage.output.send(block);
        }
    }
    task.advance(work_done);
    Ok(true)
}

/// The next block, if there is one. A pass that has caught up with the one before waits at every
/// block, and waking a sleeping core can take as long as the block does.
fn receive<T>(input: &Receiver<T>) -> Option<T> {
    for _ in 0..POLLS {
        match input.try_recv() {
            Err(TryRecvError::Empty) => std::thread::yield_now(),
            done => return done.ok(),
        }
    }
    input.recv().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use laststone_base::Cpu;

    #[test]
    fn a_value_past_a_cell_is_an_error() {
        let resources = Resources::default();
        let plan = Plan::new(std::iter::empty, 1, 1, Cpu::best()).unwrap();
        let give = |value| {
            let mut values = [0];
            let (output, input) = channel();
            let block = Block {
                tiles: 0..1,
                values: &mut values,
                open: vec![Tile::FULL],
                open_count: 1,
            };
            output.send(block).unwrap();
            drop(output);
            let stage = Stage {
                value,
                input,
                output: channel().0,
            };
            run(stage, &plan, false, &resources.task("", 0)).map(|_| values[0])
        };
        assert_eq!(give(65_535), Ok(65_535));
        assert_eq!(give(65_536), Err(laststone::Error::NimberTooLarge.into()));
    }
}
