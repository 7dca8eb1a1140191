//! Finds the moves that leave one value.

use std::ops::Range;

use laststone_base::memory::Buffer;
use laststone_base::{Meter, Result};
use laststone_rules::{Kind, Left, Listing, Ply, Written, written_ply};

use crate::cells::{Cell, LOSS};
use crate::grid::ESCAPE;
use crate::machine::Lane;
use crate::rays;
use crate::scan::{Block, Reader, scanning};
use crate::search::Search;
use crate::space::OUTSIDE;

/// Moves with what they leave.
pub struct Found {
    pub moves: Buffer<(Ply, Left)>,
    /// Whether there may be more.
    pub is_cut: bool,
    /// How many more are tried once one is found.
    tries: u64,
}

struct Finder<'a> {
    search: &'a mut Search,
    game: &'a Written,
    meter: &'a Meter,
    code: u32,
    found: &'a mut Found,
    /// Whether the present loop is along a ray, and whether it has met the value.
    is_ray: bool,
    has_met: bool,
    /// Whether no move has escaped.
    result: Result<bool>,
}

impl Found {
    fn tried(&mut self, moves: u64) {
        self.tries = self.tries.saturating_sub(moves);
        self.is_cut = self.tries == 0 && !self.moves.is_empty();
    }
}

impl Search {
    /// The moves from `key` that leave the value of `code`.
    pub fn moves_to(&mut self, key: u64, code: u32, meter: &Meter) -> Result<Found> {
        // An outcome may have been settled without a look at most moves, and they can have no end.
        let may_cut = self.stops_early() && self.space.table.is_none();
        let most = may_cut.then_some(Listing::MOST as u64);
        let mut found = Found {
            moves: meter.resources().hold(Vec::new())?,
            is_cut: false,
            tries: most.unwrap_or(u64::MAX),
        };
        if self.solve(key, meter)? == code || self.lowered_moves(key, code, &mut found, meter)? {
            return Ok(found);
        }
        found.moves.shrink(0);
        let (game, pile) = (self.game.clone(), self.space.pile(key));
        game.ruleset().each_option(&pile, meter, &mut |ply, left| {
            let mut sum = LOSS;
            for (pile, _) in left.0.iter().filter(|(_, count)| count % 2 == 1) {
                let key = self.space.key(pile, meter.resources())?;
                sum = sum.plus(self.solve(key, meter)?);
            }
            if sum == code {
                found.moves.push((ply, left.clone()), meter.resources())?;
            }
            found.tried(1);
            Ok(!found.is_cut)
        })?;
        Ok(found)
    }

    /// Tells whether the lowered moves could give them.
    fn lowered_moves(
        &mut self,
        key: u64,
        code: u32,
        found: &mut Found,
        meter: &Meter,
    ) -> Result<bool> {
        // A built-in game names its moves in its own way.
        if !matches!(self.game.0, Kind::Written(_)) || key >= OUTSIDE {
            return Ok(false);
        }
        let Some(mut lister) = self.lister.take().or_else(|| self.scanner.clone()) else {
            return Ok(false);
        };
        let (game, root) = (&*lister.course.game, &*lister.root);
        let mut finder = Finder {
            search: self,
            game,
            meter,
            code,
            found,
            is_ray: false,
            has_met: false,
            result: Ok(true),
        };
        let (_, steps) = scanning!(lister, meter.left(), |scan| {
            scan.load(root, key, 1);
            scan.fixed(root, 0..1, &mut finder);
            for own in &root.loops {
                let is_long = scan.machine.get(own.count) > 256;
                finder.is_ray = is_long && rays::step(&game.moves[own.rule]).is_some();
                finder.has_met = false;
                if !finder.has_enough() {
                    scan.one_loop(own, &mut finder);
                }
            }
        });
        let result = finder.result;
        self.lister = Some(lister);
        result.and_then(|is_whole| meter.spend(steps).map(|()| is_whole))
    }
}

impl Finder<'_> {
    #[inline]
    fn try_all<L: Lane>(&mut self, block: &Block<L>) -> Result<bool> {
        for lane in block.lanes.clone() {
            let mut sum = LOSS;
            for cell in block.cells(lane) {
                if cell == ESCAPE {
                    return Ok(false);
                }
                sum = sum.plus(self.search.solve(cell, self.meter)?);
            }
            if sum == self.code {
                let found = written_ply(self.game, block.fixed.rule, &block.variables(lane))?;
                self.found.moves.push(found, self.meter.resources())?;
                self.has_met = true;
                if self.is_ray {
                    break;
                }
            }
        }
        self.found.tried(block.lanes.len() as u64);
        Ok(true)
    }
}

impl Reader for Finder<'_> {
    fn has_enough(&self) -> bool {
        !matches!(self.result, Ok(true)) || self.found.is_cut || self.is_ray && self.has_met
    }

    fn take<L: Lane>(&mut self, block: Block<L>) {
        if !self.has_enough() {
            self.result = self.try_all(&block);
        }
    }

    fn losses(&mut self, span: Range<usize>) -> Option<&[Range<usize>]> {
        let table = self.search.space.table.as_mut()?;
        (self.code == LOSS).then(|| table.losses(span, self.meter.resources()))?
    }
}
