//! Solves a position from its moves, depth first, on a stack of its own.

use itertools::Itertools;
use laststone_base::memory::Reservation;
use laststone_base::memory::bytes_of;
use laststone_base::{Error, Of, Resources};
use laststone_rules::{Left, Pile, position_in_words};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::General;

/// Roughly the nanoseconds of a position, of a legal move, and of one that is tried in vain.
const STEPS: [u64; 2] = [400, 100];
/// The steps between two reports.
const BATCH: u64 = 1 << 22;

/// The values of positions that no table holds.
#[derive(Default)]
pub struct Memo {
    values: FxHashMap<Pile, u32>,
    memory: Option<Reservation>,
}

/// A position on the stack, and how often its moves have been looked at.
struct Frame {
    pile: Pile,
    visits: u32,
}

/// The steps of one search. Those within a table were checked with its plan, and have a larger
/// budget.
struct Steps {
    outside: u64,
    inside: u64,
    most: u64,
}

impl General {
    #[inline]
    pub(super) fn known(&self, pile: &[u64]) -> Option<u64> {
        let tabled = self.table.as_ref().and_then(|table| table.get(pile));
        tabled
            .or_else(|| self.memo.values.get(pile).copied())
            .map(u64::from)
    }

    /// The value of `root`, if a search of at most `most` steps finds it.
    pub fn probe(&mut self, root: &[u64], most: u64, resources: &Resources) -> Result<u64, Error> {
        if let Some(value) = self.known(root) {
            return Ok(value);
        }
        let (mut steps, mut stack) = (
            Steps {
                outside: 0,
                inside: 0,
                most,
            },
            Vec::new(),
        );
        stack.push(Frame {
            pile: root.into(),
            visits: 0,
        });
        let value = self.search(&mut stack, &mut steps, resources);
        self.probed += steps.outside;
        let largest = |pile: &[u64]| pile.iter().copied().max().unwrap_or(0);
        let reached = stack
            .iter()
            .map(|frame| largest(&frame.pile))
            .max()
            .unwrap_or(0);
        let has_grown = reached / 2 > largest(root);
        value.map_err(|error| match error {
            Error::SearchEnded { .. } | Error::OverMemory { .. } if has_grown => {
                Error::Growing { reached }
            }
            Error::BadRules(fault) if has_grown && fault.contains("overflows") => {
                Error::Growing { reached }
            }
            error => error,
        })
    }

    fn search(
        &mut self,
        stack: &mut Vec<Frame>,
        steps: &mut Steps,
        resources: &Resources,
    ) -> Result<u64, Error> {
        let (mut line, mut memory, mut value) = (FxHashSet::default(), None, 0);
        let (mut task, mut reported) = (None, 0);
        while let Some(frame) = stack.last_mut() {
            let (pile, visits) = (frame.pile.clone(), frame.visits);
            frame.visits += 1;
            let missing = match self.known(&pile) {
                Some(_) => Vec::new(),
                None => self.visit(&pile, visits, steps, resources)?,
            };
            if missing.is_empty() {
                value = self.known(&pile).unwrap_or(0);
                line.remove(&pile);
                stack.pop();
                continue;
            }
            line.insert(pile);
            if let Some(again) = missing.iter().find(|&pile| line.contains(pile)) {
                return Err(circle(stack, again));
            }
            // Twice for the vector's growth, and as much again for `line`.
            let bytes = 4 * bytes_of::<Frame>(1) + bytes_of::<u64>(missing[0].len() as u64);
            resources.raise(&mut memory, bytes * (stack.len() + missing.len()) as u64)?;
            // The smallest goes on top, since the others are likely to need it.
            let missing = missing.into_iter().sorted_unstable().rev().dedup();
            stack.extend(missing.map(|pile| Frame { pile, visits: 0 }));

            if steps.outside + steps.inside - reported > BATCH {
                reported += BATCH;
                resources.count_steps(BATCH)?;
                resources.check_limits(0, steps.inside)?;
                task.get_or_insert_with(|| {
                    resources.task("searching, at most to the budget", steps.most)
                })
                .advance(BATCH);
            }
        }
        Ok(value)
    }

    /// Solves `pile`, or else gives some positions that must be solved first.
    fn visit(
        &mut self,
        pile: &Pile,
        visits: u32,
        steps: &mut Steps,
        resources: &Resources,
    ) -> Result<Vec<Pile>, Error> {
        if let Some(table) = &mut self.table
            && let Some(cost) = table.solve(pile, resources)?
        {
            steps.inside += cost;
            return Ok(Vec::new());
        }
        let (taken, most) = match self.has_table_for(pile) {
            true => (&mut steps.inside, u64::MAX),
            false => (&mut steps.outside, steps.most),
        };
        // One winning move is enough, so at first only a few moves are followed.
        let enough = if self.stops_early {
            1 << (2 * visits).min(30)
        } else {
            usize::MAX
        };
        let (mut missing, mut values, mut memory) = (Vec::new(), Vec::new(), None);
        let mut add = |cost: u64| {
            *taken += cost;
            (*taken <= most).then_some(()).ok_or(Error::SearchEnded {
                positions: self.memo.values.len() as u64,
            })
        };
        add(STEPS[0])?;
        self.game.ruleset().each_option(
            pile,
            &laststone_base::Meter::new(laststone_base::Work::Search, resources),
            &mut |_, Left(left)| {
                add(STEPS[1] + pile.len() as u64)?;
                let mut sum = Some(0);
                for (pile, count) in left {
                    let value = self.known(pile);
                    missing.extend(value.is_none().then(|| pile.clone()));
                    sum = sum
                        .zip(value)
                        .map(|(sum, value)| sum ^ (value * (count % 2)));
                }
                values.extend(sum);
                if (missing.len() + values.len()).is_multiple_of(1 << 12) {
                    let bytes = bytes_of::<Pile>(missing.capacity() as u64)
                        + bytes_of::<u64>((missing.len() * pile.len() + values.capacity()) as u64);
                    resources.raise(&mut memory, 2 * bytes)?;
                }
                if self.stops_early && sum == Some(0) {
                    missing.clear();
                    return Ok(false);
                }
                Ok(missing.len() < enough)
            },
        )?;
        if missing.is_empty() {
            let has_move = !values.is_empty();
            let mex = (0..)
                .zip(values.into_iter().sorted_unstable().dedup())
                .take_while(|(least, value)| least == value)
                .count();
            self.keep(pile, value_by(self.of, mex as u32, has_move), resources)?;
        }
        Ok(missing)
    }

    fn keep(&mut self, pile: &Pile, value: u32, resources: &Resources) -> Result<(), Error> {
        if let Some(table) = &mut self.table
            && table.set(pile, value, resources)?
        {
            return Ok(());
        }
        // A map is under half full just after it doubles, and holds its old cells while it does.
        let Memo { values, memory } = &mut self.memo;
        let bytes = 7 * bytes_of::<(Pile, u32)>(1) / 2 + bytes_of::<u64>(pile.len() as u64);
        let needed = bytes * (values.len() as u64 + 1);
        resources.raise(memory, needed)?;
        values
            .try_reserve(1)
            .map_err(|_| Error::OutOfMemory { needed })?;
        values.insert(pile.clone(), value);
        Ok(())
    }
}

/// The value of a position, from the least value that none of its moves leaves.
pub fn value_by(of: Of, mex: u32, has_move: bool) -> u32 {
    match of {
        Of::Nimbers => mex,
        Of::Outcomes => mex.min(1),
        Of::Misere => mex.min(1) | u32::from(!has_move),
    }
}

/// The positions on the stack that have been visited are the line of play.
fn circle(stack: &[Frame], again: &Pile) -> Error {
    const SHOWN: usize = 10;
    let line = stack
        .iter()
        .filter(|frame| frame.visits > 0)
        .map(|frame| &frame.pile);
    let circle = Vec::from_iter(line.skip_while(|pile| *pile != again));
    let more = (circle.len() > SHOWN).then(|| format!("({} more)", circle.len() - SHOWN));
    let shown = circle
        .into_iter()
        .take(SHOWN)
        .map(position_in_words)
        .chain(more);
    let shown = shown.chain([position_in_words(again)]).join(" -> ");
    Error::BadRules(format!(
        "play can go round in a circle, and so need not end: {shown}"
    ))
}
