//! Solves a block of a table's cells, each from the cells that its moves leave.

use std::ops::Range;

use laststone_base::{Of, Resources, Result};
use smallvec::SmallVec;

use crate::cells::{Cell, FLAGS, LOSS, NO_MOVE, SMALL, UNSOLVED, WIN, code, code_by};
use crate::code::LANES;
use crate::lines::{Losses, Sets};
use crate::lower::{Fixed, Stage};
use crate::machine::Lane;
use crate::reached::Reached;
use crate::scan::{Block, FIRST_BATCH, Line, Reader, Scan};

/// A shorter line is simply read.
const LONG: usize = 24;

/// What a table keeps beside its cells.
pub struct Marks {
    pub of: Of,
    /// All its values are below this power of two.
    pub end: u64,
    reached: Reached,
    sets: Sets,
    pub losses: Losses,
}

/// Notes the codes that one position's moves reach: as bits if the cells are bytes.
struct Marker<'a, C> {
    cells: &'a [C],
    marks: &'a mut Marks,
    resources: &'a Resources,
    bits: u64,
    /// It stops at any of these.
    enough: u64,
    /// Whether it needs no move to a win.
    sifts: bool,
}

impl Marks {
    pub fn new(of: Of, cells: u64, resources: &Resources) -> Result<Self> {
        let mut marks = Self {
            of,
            end: 0,
            reached: Reached::new(resources)?,
            sets: Sets::default(),
            losses: Losses::new(resources),
        };
        marks.allow(SMALL, cells, resources).map(|()| marks)
    }

    /// Makes room for the values below `end`, in a table of so many `cells`.
    pub fn allow(&mut self, end: u64, cells: u64, resources: &Resources) -> Result<()> {
        self.reached.allow(end, resources)?;
        let bytes = if end > SMALL { 2 * cells } else { cells };
        (self.end, self.sets) = (end, Sets::new(end + u64::from(LOSS), bytes.max(1 << 21)));
        Ok(())
    }

    /// Solves the cells of `block`, which the first stage has been run on. It stops at a cell whose
    /// value is too large, and gives that with its code.
    pub fn solve<L: Lane, C: Cell>(
        &mut self,
        scan: &mut Scan<L>,
        root: &Stage,
        cells: &mut [C],
        block: Range<usize>,
        stops_early: bool,
        resources: &Resources,
    ) -> Option<(usize, u32)> {
        let single = |own: &Fixed| (own.parts.len() == 1).then(|| own.parts[0]);
        let singles: Option<SmallVec<[usize; 32]>> = root.moves.iter().map(single).collect();
        let (singles, of, last) = (singles.as_deref(), self.of, self.end as u32 + LOSS);
        let enough = 1 << UNSOLVED | u64::from(stops_early) << LOSS;
        for (lane, cell) in block.enumerate() {
            if code(cells[cell]) != UNSOLVED {
                continue;
            }
            let values = &scan.machine.values()[lane..];
            let read = |part: &usize| cells[values[*part].get() as usize];
            let sum = |own: &Fixed| {
                let others = own.parts[1..].iter().map(read);
                others.fold(read(&own.parts[0]), C::plus)
            };
            let mut bits = match singles {
                Some(parts) if stops_early => {
                    let mut codes = parts.iter().map(|part| code(read(part)));
                    let bits = codes.try_fold(0, |bits, code| {
                        (code != LOSS).then(|| bits | 1u64.wrapping_shl(code))
                    });
                    let Some(bits) = bits else {
                        cells[cell] = C::new(WIN);
                        continue;
                    };
                    bits
                }
                Some(parts) => self.mark(parts.iter().map(read)),
                None => self.mark(root.moves.iter().map(sum)),
            };
            if !root.loops.is_empty() && bits & enough == 0 {
                let mut marker = Marker {
                    cells,
                    marks: self,
                    resources,
                    bits,
                    enough,
                    sifts: stops_early,
                };
                bits = marker.loops(scan, root, lane);
                if scan.is_spent() {
                    bits = 1 << UNSOLVED;
                    self.reached.mark([UNSOLVED].into_iter());
                }
            }
            let code = match C::IS_BYTE {
                true if bits & 1 << UNSOLVED != 0 => UNSOLVED,
                true => code_by(of, (bits | FLAGS).trailing_ones(), bits > FLAGS),
                false => self.reached.mex(&self.sets),
            };
            if !C::IS_BYTE {
                self.sets.taken.clear();
            }
            if code >= last {
                return Some((cell, code));
            }
            cells[cell] = C::new(code);
        }
        None
    }

    #[inline(always)]
    fn mark<C: Cell>(&mut self, codes: impl Iterator<Item = C>) -> u64 {
        if C::IS_BYTE {
            return codes.fold(0, |bits, own| bits | 1u64.wrapping_shl(code(own)));
        }
        self.reached.mark(codes);
        u64::from(self.reached.has(UNSOLVED)) << UNSOLVED
    }
}

impl<C: Cell> Marker<'_, C> {
    #[inline(always)]
    fn loops(&mut self, scan: &mut Scan<impl Lane>, root: &Stage, lane: usize) -> u64 {
        loop {
            scan.loops(root, lane, self);
            match self.marks.of {
                Of::Nimbers => return self.bits | self.marks.reached.counted(self.cells),
                // In misère play it matters whether there was any move at all.
                Of::Misere if self.sifts && self.bits & !(1 << NO_MOVE) == 0 => {
                    (self.sifts, self.enough) = (false, !(1 << NO_MOVE));
                }
                _ => return self.bits,
            }
        }
    }

    #[inline(always)]
    fn mark(&mut self, mut codes: impl Iterator<Item = C>) {
        if !C::IS_BYTE || self.marks.of == Of::Nimbers {
            self.bits |= self.marks.mark(codes);
            return;
        }
        let (mut bits, enough) = (self.bits, self.enough);
        codes.any(|own| {
            bits |= 1u64.wrapping_shl(code(own));
            bits & enough != 0
        });
        self.bits = bits;
    }

    /// Marks `count` cells from `low` on by what is remembered of them, and tells the steps.
    #[inline]
    fn recall(&mut self, line @ [low, step, count]: [usize; 3]) -> Option<u64> {
        let (marks, cells) = (&mut *self.marks, self.cells);
        if step == 1 && marks.of == Of::Nimbers {
            if marks.reached.count_run(low..low + count, cells) {
                return Some(10);
            }
        } else if step == 1
            && self.sifts
            && let Some(runs) = marks.losses.among(low..low + count, cells, self.resources)
        {
            let found = runs.last().map_or(WIN, |it| code(cells[it.start.max(low)]));
            self.bits |= 1 << found;
            return (found != WIN || runs.is_empty()).then_some(10);
        }
        let read = marks.sets.take(line, cells, self.resources)?;
        if C::IS_BYTE {
            self.bits |= marks.sets.word(0);
            marks.sets.taken.clear();
        }
        Some(25 + read as u64)
    }

    /// Marks the nim-sums of the cells along several `lines`.
    fn mark_sums(&mut self, lines: &[Line], count: usize) {
        let mut sums = [C::new(LOSS); LANES];
        for done in (0..count).step_by(LANES) {
            let sums = &mut sums[..LANES.min(count - done)];
            for (at, &Line { start, stride }) in lines.iter().enumerate() {
                let (start, len) = ((start + stride * done as i64) as usize, sums.len());
                let add =
                    |(sum, &own): (&mut C, &C)| *sum = if at == 0 { own } else { sum.plus(own) };
                let cell =
                    |place: isize| &self.cells[start.wrapping_add_signed(place * stride as isize)];
                let (sums, cells) = (sums.iter_mut(), self.cells);
                match stride {
                    1 => sums.zip(&cells[start..]).for_each(add),
                    -1 => sums
                        .zip(cells[start + 1 - len..=start].iter().rev())
                        .for_each(add),
                    _ => sums.zip((0..).map(cell)).for_each(add),
                }
            }
            self.mark(sums.iter().copied());
        }
    }
}

impl<C: Cell> Reader for Marker<'_, C> {
    const DESCENDS: bool = false;

    #[inline]
    fn first_batch(&self) -> usize {
        match self.marks.of {
            Of::Nimbers => LANES,
            _ => FIRST_BATCH,
        }
    }

    #[inline]
    fn has_enough(&self) -> bool {
        self.bits & self.enough != 0
    }

    #[inline]
    fn take<L: Lane>(&mut self, block: Block<L>) {
        let cells = self.cells;
        if block.fixed.parts.len() == 1 {
            let column = block.column(0).iter();
            return self.mark(column.map(|cell| cells[cell.get() as usize]));
        }
        let add = |sum: C, cell| sum.plus(cells[cell as usize]);
        let sum = |lane| block.cells(lane).fold(C::new(LOSS), add);
        self.mark(block.lanes.clone().map(sum));
    }

    #[inline(always)]
    fn take_lines(&mut self, lines: &[Line], count: i64) -> Option<u64> {
        let is_still = lines.iter().all(|line| line.stride == 0);
        let count = if is_still { 1 } else { count as usize };
        let &[Line { start, stride }] = lines else {
            self.mark_sums(lines, count);
            return Some(20 + count as u64);
        };
        let low = start.min(start + stride * (count as i64 - 1)) as usize;
        if count >= LONG
            && let Some(steps) = self.recall([low, stride.unsigned_abs() as usize, count])
        {
            return Some(steps);
        }
        let (cells, mut read) = (self.cells, 3);
        self.mark((0..count as i64).map(|place| {
            read += 1;
            cells[(start + stride * place) as usize]
        }));
        Some(read)
    }

    #[inline]
    fn losses(&mut self, span: Range<usize>) -> Option<&[Range<usize>]> {
        let losses = self.sifts.then_some(&mut self.marks.losses)?;
        losses.among(span, self.cells, self.resources)
    }
}
