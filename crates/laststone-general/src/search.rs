//! Solves a position from its moves, depth first, on a stack of its own.

use std::cmp::Reverse;

use itertools::Itertools;
use laststone_base::memory::bytes_of;
use laststone_base::{Error, Meter, Of, Result, Work};
use laststone_rules::{EachOption, Game, Left, position_in_words};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::cells::{Cell, FLAGS, LOSS, NO_MOVE, UNSOLVED, WIN, code_by};
use crate::course::intervals;
use crate::grid::ESCAPE;
use crate::machine::Lane;
use crate::scan::{Block, FIRST_BATCH, Reader, Scanner, scanning};
use crate::space::{OUTSIDE, Space};

/// Roughly the nanoseconds of a position, of a lowered move, and of a move by the plain rules.
const STEPS: [u64; 3] = [100, 5, 100];

pub struct Search {
    pub game: Game,
    pub of: Of,
    /// Whether play is known never to go round in a circle.
    pub is_ordered: bool,
    /// Where there is none, or a move escapes it, the plain rules give the moves.
    pub scanner: Option<Scanner>,
    /// A second one, for listing moves while the first searches what they leave.
    pub lister: Option<Scanner>,
    pub space: Space,
}

/// A position on the line of play.
struct Frame {
    key: u64,
    /// Where the positions that it waits for begin.
    waiting: usize,
    /// How often its moves have been gone through, and whether that was to the end.
    visits: u8,
    is_whole: bool,
}

#[derive(Default)]
struct Stack {
    frames: Vec<Frame>,
    waiting: Vec<u64>,
    /// A bit for each code that the last visit reached.
    reached: Vec<u64>,
    /// The steps of visits by the plain rules. No table has planned those.
    unplanned: u64,
}

/// Notes what one position's moves reach, and which of those must be solved first.
struct Visit<'a> {
    space: &'a mut Space,
    stack: &'a mut Stack,
    /// It stops once so many positions wait.
    most: usize,
    stops_early: bool,
    escapes: bool,
    moves: u64,
}

impl Search {
    pub fn stops_early(&self) -> bool {
        self.of != Of::Nimbers && self.is_ordered
    }

    /// Fills its table as far as the cell `last` needs, or else to its end.
    pub fn fill(&mut self, last: Option<u64>, meter: &Meter) -> Result<()> {
        match self.space.table.as_mut().zip(self.scanner.as_mut()) {
            Some((table, scanner)) => table.fill(scanner, last, meter),
            None => Ok(()),
        }
    }

    /// The code of the position `key`.
    #[inline(always)]
    pub fn solve(&mut self, key: u64, meter: &Meter) -> Result<u32> {
        match self.space.code(key) {
            UNSOLVED => self.search(key, meter),
            code => Ok(code),
        }
    }

    fn search(&mut self, root: u64, meter: &Meter) -> Result<u32> {
        let mut stack = Stack::default();
        let Err(error) = self.descend(root, &mut stack, meter) else {
            return Ok(self.space.code(root));
        };
        let largest = |key| self.space.pile(key).into_iter().max().unwrap_or(0);
        let line = stack.frames.iter().map(|frame| largest(frame.key));
        let reached = line.max().unwrap_or(0);
        let may_grow = |scanner: &Scanner| {
            let pile = self.space.pile(root);
            intervals(&pile, &pile).is_some_and(|asked| scanner.course.may_grow(&asked))
        };
        let has_grown = reached / 2 > largest(root) && self.scanner.as_ref().is_some_and(may_grow);
        Err(match error {
            Error::OverBudget { .. } | Error::OverMemory { .. } if has_grown => {
                Error::Growing { reached }
            }
            // So large a number is a step from overflow, whatever the fault.
            Error::BadRules(_) if has_grown && reached > 1 << 31 => Error::Growing { reached },
            Error::OverBudget { .. } => Error::SearchEnded {
                positions: self.space.memo.len() as u64,
            },
            error => error,
        })
    }

    fn descend(&mut self, root: u64, stack: &mut Stack, meter: &Meter) -> Result<()> {
        let (mut line, mut memory, mut counted) = (FxHashSet::default(), None, 0);
        let (mut next, stops_early) = (Some(root), self.stops_early());
        loop {
            if let Some(key) = next.take() {
                if !self.is_ordered && !line.insert(key) {
                    return Err(self.circle(&stack.frames, key));
                }
                stack.frames.push(Frame {
                    key,
                    waiting: stack.waiting.len(),
                    visits: 0,
                    is_whole: false,
                });
                // Twice, since they grow by doubling.
                let words = 3 * stack.frames.len() + stack.waiting.len() + 2 * line.len();
                let bytes = 2 * bytes_of::<u64>(words as u64);
                if bytes > counted + 4096 {
                    meter.resources().raise(&mut memory, bytes)?;
                    counted = bytes;
                }
            }
            let Some(top) = stack.frames.last() else {
                return Ok(());
            };
            let (key, waiting) = (top.key, top.waiting);
            let awaited = stack.waiting[waiting..].last();
            let code = match awaited.map(|&own| (own, self.space.code(own))) {
                Some((own, UNSOLVED)) => {
                    next = Some(own);
                    continue;
                }
                Some((_, LOSS)) if stops_early => WIN,
                Some(_) => {
                    stack.waiting.pop();
                    continue;
                }
                None if stops_early && top.is_whole => LOSS,
                None => self.visit(key, stack, meter)?,
            };
            if code != UNSOLVED {
                self.space.set(key, code, meter.resources())?;
                stack.waiting.truncate(waiting);
                stack.frames.pop();
                if !self.is_ordered {
                    line.remove(&key);
                }
            }
        }
    }

    /// The code of the last position on the stack, or else it adds some that must be solved first.
    fn visit(&mut self, key: u64, stack: &mut Stack, meter: &Meter) -> Result<u32> {
        let (top, start) = (stack.frames.len() - 1, stack.waiting.len());
        let stops_early = self.stops_early();
        let mut scanner = self.scanner.as_mut().filter(|_| key < OUTSIDE);
        if let (Some(table), Some(scanner)) = (&mut self.space.table, &mut scanner)
            && !scanner.root.loops.is_empty()
        {
            table.solve(scanner, key..key + 1, meter)?;
            if let code @ LOSS.. = table.cells.get(key) {
                return Ok(code);
            }
        }
        // One winning move is enough, so at first only a few are followed.
        let mut visit = Visit {
            space: &mut self.space,
            most: start + (FIRST_BATCH << (1 + 2 * stack.frames[top].visits.min(7))),
            stack,
            stops_early,
            escapes: scanner.is_none(),
            moves: 0,
        };
        visit.begin(start);
        if let Some(scanner) = scanner {
            let root = &*scanner.root;
            let (_, steps) = scanning!(scanner, meter.left() / 4, |scan| {
                scan.load(root, key, 1);
                let is_whole =
                    scan.fixed(root, 0..1, &mut visit) && scan.loops(root, 0, &mut visit);
                if !is_whole && scan.is_spent() {
                    scan.steps = meter.left();
                }
            });
            meter.spend(steps.saturating_add(STEPS[0] + STEPS[1] * visit.moves))?;
        }
        if visit.escapes {
            visit.begin(start);
            visit.by_rules(&self.game, key, meter)?;
        }
        let (is_whole, is_won) = (!visit.has_enough(), visit.is_won());
        let (waiting, reached) = (&mut stack.waiting, &mut stack.reached);
        stack.frames[top].visits = stack.frames[top].visits.saturating_add(1);
        stack.frames[top].is_whole = is_whole;
        if waiting.len() > start && !is_won {
            match self.is_ordered {
                true => waiting[start..].reverse(),
                // The smallest go first, so that a circle is met before play runs off upwards.
                false => waiting[start..].sort_unstable_by_key(|&key| Reverse(key)),
            }
            return Ok(UNSOLVED);
        }
        let has_move = reached[0] >> LOSS != 0;
        reached[0] |= FLAGS;
        let full = reached.iter().take_while(|&&word| word == u64::MAX).count();
        let mex = 64 * full as u32 + reached.get(full).map_or(0, |word| word.trailing_ones());
        Ok(code_by(self.of, mex, has_move))
    }

    fn circle(&self, frames: &[Frame], again: u64) -> Error {
        const SHOWN: usize = 10;
        let keys = frames.iter().map(|frame| frame.key);
        let circle = Vec::from_iter(keys.skip_while(|&key| key != again));
        let more = (circle.len() > SHOWN).then(|| format!("({} more)", circle.len() - SHOWN));
        let words = |key| position_in_words(self.space.pile(key));
        let shown = circle.into_iter().take(SHOWN).map(words).chain(more);
        let shown = shown.chain([words(again)]).join(" -> ");
        let cause = "play can go round in a circle, and so need not end";
        Error::BadRules(format!("{cause}: {shown}"))
    }
}

impl Visit<'_> {
    #[inline]
    fn is_won(&self) -> bool {
        self.stops_early && self.stack.reached[0] >> LOSS & 1 == 1
    }

    fn begin(&mut self, start: usize) {
        self.stack.waiting.truncate(start);
        self.stack.reached.clear();
        self.stack.reached.push(0);
    }

    /// Notes one move, which leaves the positions `keys`.
    #[inline]
    fn note(&mut self, keys: impl Iterator<Item = u64>) {
        let code = keys.fold(LOSS, |sum, key| {
            let code = self.space.code(key);
            self.escapes |= key == ESCAPE;
            if code == UNSOLVED {
                self.stack.waiting.push(key);
            }
            sum.plus(code)
        });
        let (reached, word) = (&mut self.stack.reached, code as usize / 64);
        if word >= reached.len() {
            reached.resize(word + 1, 0);
        }
        reached[word] |= 1 << (code % 64);
        self.moves += u64::from(code != NO_MOVE);
    }

    fn by_rules(&mut self, game: &Game, key: u64, meter: &Meter) -> Result<()> {
        let (pile, resources, before) = (self.space.pile(key), meter.resources(), meter.spent());
        let budget = Work::Search.budget(resources);
        let left = budget.saturating_sub(self.stack.unplanned);
        self.escapes = false;
        let each: EachOption = &mut |_, Left(left)| {
            let mut keys = SmallVec::<[u64; 4]>::new();
            for (pile, count) in left {
                // Equal parts cancel in pairs, but must still be solved.
                let key = self.space.key(pile, resources)?;
                keys.extend(std::iter::repeat_n(key, 2 - (count % 2) as usize));
            }
            meter.spend(STEPS[2] + pile.len() as u64)?;
            self.note(keys.into_iter());
            // A small position goes through all its moves, so that a slip in the rules is met.
            Ok(!self.has_enough() || self.moves < 256 && pile.iter().all(|&number| number < 256))
        };
        meter.within(left, || {
            meter.spend(3 * STEPS[2])?;
            game.ruleset().each_option(&pile, meter, each)
        })?;
        self.stack.unplanned += meter.spent() - before;
        Ok(())
    }
}

impl Reader for Visit<'_> {
    #[inline]
    fn has_enough(&self) -> bool {
        self.is_won() || self.escapes || self.stack.waiting.len() >= self.most
    }

    #[inline]
    fn take<L: Lane>(&mut self, block: Block<L>) {
        for lane in block.lanes.clone() {
            self.note(block.cells(lane));
        }
    }
}
