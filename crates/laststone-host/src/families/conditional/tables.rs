//! The outcomes and nim-values of a condition on the heap, from the definition.
//!
//! Only a take that could change the value is tested. The first heaps test every take, so that a
//! fault such as a division by zero is reported whatever the question.

use crate::game::Condition;
use crate::memory::{Buffer, bytes_of};
use crate::{Error, Resources};

const TESTED_IN_FULL: u64 = 200;
/// The steps between two looks at the budget.
const BATCH: u64 = 1 << 22;

#[derive(Default)]
pub struct Losses {
    heaps: Option<Buffer<u32>>,
    /// How many heaps are solved.
    solved: u64,
}

#[derive(Default)]
pub struct Nimbers {
    values: Option<Buffer<u32>>,
    /// For each value, the last heap that had a move to it.
    reached_by: Option<Buffer<u32>>,
}

impl Losses {
    /// The losing heaps up to `last`, ascending.
    pub fn up_to(
        &mut self,
        last: u64,
        condition: &Condition,
        is_misere: bool,
        resources: &Resources,
    ) -> Result<&[u32], Error> {
        let losses = started(&mut self.heaps, resources)?;
        if last >= self.solved {
            resources.admit_walk(last)?;
            u32::try_from(last).map_err(|_| Error::MoveTooLarge)?;
            let task = resources.task("outcomes", last + 1 - self.solved);
            let (mut spent, mut tests, mut batch_start) = (0, 0, self.solved);
            for heap in self.solved..=last {
                test_in_full(condition, heap)?;
                let takes = losses.iter().rev().map(|&left| heap - u64::from(left));
                let wins = any_legal(condition, heap, takes, &mut tests)?
                    || (is_misere && !any_legal(condition, heap, 1..=heap, &mut tests)?);
                if !wins {
                    losses.push(heap as u32, resources)?;
                }
                self.solved = heap + 1;
                // The cost depends on the losing heaps. Later heaps seldom cost less than these.
                if tests * condition.steps() >= BATCH {
                    let (steps, heaps) = (tests * condition.steps(), self.solved - batch_start);
                    resources.spend(steps)?;
                    spent += steps;
                    let to_come = (steps / heaps).saturating_mul(last - heap);
                    resources.admit(0, to_come.saturating_add(spent))?;
                    task.advance(heaps);
                    (tests, batch_start) = (0, self.solved);
                }
            }
        }
        Ok(&losses[..losses.partition_point(|&heap| u64::from(heap) <= last)])
    }
}

impl Nimbers {
    /// The values of heaps 0 to `last`, and perhaps more.
    pub fn up_to(
        &mut self,
        last: u64,
        condition: &Condition,
        resources: &Resources,
    ) -> Result<&[u32], Error> {
        let values = started(&mut self.values, resources)?;
        let reached_by = started(&mut self.reached_by, resources)?;
        let first = values.len() as u64;
        if last >= first {
            let tests = (last - first)
                .saturating_add(1)
                .saturating_mul(last / 2 + first / 2);
            let steps = tests.saturating_mul(condition.steps());
            resources.admit(bytes_of::<[u32; 2]>(last - first), steps)?;
            resources.spend(steps)?;
            u32::try_from(last).map_err(|_| Error::MoveTooLarge)?;
            // No value is above its heap.
            reached_by.grow(last + 1, u32::MAX, resources)?;
            let task = resources.task("nim-values", tests);
            for heap in first..=last {
                test_in_full(condition, heap)?;
                for (take, &value) in (1..).zip(values.iter().rev()) {
                    let mark = &mut reached_by[value as usize];
                    if *mark != heap as u32 && condition.holds(take, heap)? {
                        *mark = heap as u32;
                    }
                }
                let mex = reached_by
                    .iter()
                    .take_while(|&&by| by == heap as u32)
                    .count();
                values.push(mex as u32, resources)?;
                if heap % 64 == 0 {
                    task.advance(64 * heap);
                }
            }
        }
        Ok(values)
    }
}

fn started<'a>(
    buffer: &'a mut Option<Buffer<u32>>,
    resources: &Resources,
) -> Result<&'a mut Buffer<u32>, Error> {
    Ok(match buffer {
        Some(buffer) => buffer,
        none => none.insert(resources.buffer(0, 0)?),
    })
}

fn test_in_full(condition: &Condition, heap: u64) -> Result<(), Error> {
    match heap {
        ..=TESTED_IN_FULL => (1..=heap).try_for_each(|take| condition.holds(take, heap).map(drop)),
        _ => Ok(()),
    }
}

fn any_legal(
    condition: &Condition,
    heap: u64,
    takes: impl Iterator<Item = u64>,
    tests: &mut u64,
) -> Result<bool, Error> {
    for take in takes {
        *tests += 1;
        if condition.holds(take, heap)? {
            return Ok(true);
        }
    }
    Ok(false)
}
