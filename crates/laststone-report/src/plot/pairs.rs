//! Pictures of a game on two heaps, with one heap across and the other up.

use std::collections::HashMap;

use laststone_base::units::Grouped;
use laststone_host::Error;

use super::Study;
use super::bins::{Bins, Block, Parts};
use super::board::{self, MAX_SIDE, Square};
use super::chart::{Axis, Chart};
use super::page::Figure;
use super::shading::{LOSES, Legend, ValueScale, WHITE, of_shares, outcome_legend};
use crate::Result;

const SIDE: i64 = 560;
/// Up to this heap a losing square has room for its pair.
const LABELLED: u64 = 20;
/// Up to this heap every losing pair is drawn. Past it, the dots would touch.
const DOTS: u64 = 1_000;
/// The most losing pairs that are each drawn in a chart.
const FEW: u64 = 4_000;
/// The most cells across a map.
const CELLS: u64 = 128;

impl Study<'_> {
    pub fn losing_pairs(&mut self) -> Result<Figure> {
        let count = self.engine.count_losing(&self.span)?.saturated();
        let (lasts, is_mirrored) = (self.lasts(), self.setup.game.lists_pairs_once());
        self.note_losing(count, "pair");
        if is_mirrored && self.last > 1 - u64::from(self.setup.misere) {
            self.notes.push("Each is drawn in both orders.".into());
        }
        if count > FEW && !is_mirrored {
            return self.losing_shares();
        }
        let pairs = self.drawn_pairs()?;
        if lasts.iter().all(|&last| last < MAX_SIDE) {
            let square = |pair @ [x, y]: [u64; 2]| match pairs.contains(&pair) {
                true if self.last <= LABELLED => Square::new(LOSES, format!("{x},{y}")),
                loses => Square::new(if loses { LOSES } else { WHITE }, ""),
            };
            return self.board(square, outcome_legend());
        }
        let mut chart = match self.last < CELLS && !is_mirrored {
            true => (self.pair_chart(lasts.map(|last| last + 1)))
                .blocks(pairs.iter().map(|&it| ([it; 2], LOSES))),
            false => self.pair_chart([1; 2]).dots(&pairs),
        };
        if let (true, &[.., [low, high], _]) = (is_mirrored, &pairs[..]) {
            let (dots, ratio) = (pairs.len() as u64 / 2, high as f64 / low as f64);
            (self.notes).extend((dots < count).then(|| format!("The dots are {dots} of them.")));
            let ratio = format!("The heaps of the last one drawn are in the ratio {ratio:.4}.");
            self.notes.push(ratio);
            for [x, y] in [[low, high], [high, low]] {
                chart = chart.label([x, y], format!("({x}, {y})"));
            }
        }
        Ok(chart.figure(Legend::default()))
    }

    fn losing_shares(&mut self) -> Result<Figure> {
        let [across, up] = self.lasts().map(|last| Parts::new(last, CELLS, 1));
        let (mut bins, wide, tall) = (Bins::new(across, up), across.size, up.size);
        self.engine.losing_pairs(&self.span, |pair| {
            bins.add(pair, 1);
            Ok::<_, Error>(())
        })?;
        let shares = bins.filled(|block, losing| losing as f64 / area(block) as f64);
        let heading = format!("Share of pairs that lose, in blocks of {wide} by {tall}:");
        let (blocks, legend) = of_shares(shares, heading);
        let chart = self.pair_chart([across.count, up.count]).blocks(blocks);
        Ok(chart.figure(match (wide, tall) {
            (1, 1) => outcome_legend(),
            _ => legend,
        }))
    }

    /// The losing pairs, where they are few. Those that are listed once come in both orders, and
    /// in a long range are an evenly spaced sample.
    fn drawn_pairs(&mut self) -> Result<Vec<[u64; 2]>> {
        let (is_mirrored, mut pairs) = (self.setup.game.lists_pairs_once(), Vec::new());
        let (stride, mut next) = (self.last.div_ceil(DOTS).max(1), Some(0));
        while let Some(from) = next.take().filter(|&from| from <= self.last) {
            let span = self.span.between(from, self.last);
            let listed = self.engine.losing_pairs(&span, |[x, y]| {
                pairs.push([x, y]);
                if is_mirrored {
                    pairs.push([y, x]);
                    next = x.checked_add(stride);
                }
                // `Err(None)` stops the listing at its first pair.
                if is_mirrored { Err(None) } else { Ok(()) }
            });
            listed.or_else(|error| error.map_or(Ok(()), Err::<_, Error>))?;
        }
        Ok(pairs)
    }

    pub fn pair_nimbers(&mut self) -> Result<Figure> {
        let (lasts, ranges) = (self.lasts(), self.span.ranges());
        let [across, up] = lasts.map(|last| Parts::new(last, CELLS, 1));
        let [left, bottom] = [0, 1].map(|place| ranges[place].0.saturated());
        let (mut bins, mut largest, mut zeros) = (Bins::new(across, up), 0, 0);
        let (mut values, side) = (HashMap::new(), lasts[1] - bottom + 1);
        let is_numbered = lasts.iter().all(|&last| last < MAX_SIDE);
        let mut progress = self.progress((lasts[0] - left + 1) * side);
        self.engine.nimbers(&self.span, |offset, nimber| {
            let pair = [left + offset / side, bottom + offset % side];
            progress.reach(offset);
            (largest, zeros) = (largest.max(nimber), zeros + u64::from(nimber == 0));
            // One more, so that a block of zeros is drawn too.
            bins.add(pair, nimber + 1);
            if is_numbered {
                values.insert(pair, nimber);
            }
            Ok::<_, Error>(())
        })?;

        (self.notes).push(format!("The largest is {}.", Grouped(largest)));
        let marks_zeros = zeros <= FEW || self.setup.game.lists_pairs_once();
        let on_top = if marks_zeros {
            ", with losing pairs on top"
        } else {
            ""
        };
        let scale = ValueScale::new(largest);
        let legend = scale.legend(match (across.size, up.size) {
            (1, 1) => "Nim-value:".into(),
            (wide, tall) => format!("Mean nim-value of {wide} by {tall} pairs{on_top}:"),
        });
        if is_numbered {
            let square = |pair| Square::new(scale.colour(values[&pair]), values[&pair]);
            return self.board(square, legend);
        }
        let means = bins.filled(|block, total| scale.colour(total.div_ceil(area(block)) - 1));
        let zeros = marks_zeros.then(|| self.drawn_pairs()).transpose()?;
        let zeros = zeros.into_iter().flatten().map(|pair| ([pair; 2], LOSES));
        let chart = self.pair_chart([across.count, up.count]);
        Ok(chart.blocks(means).blocks(zeros).figure(legend))
    }

    /// The last value of each number. A flag has its own.
    fn lasts(&self) -> [u64; 2] {
        [0, 1].map(|place| self.span.ranges()[place].1.saturated())
    }

    /// A square for each pair that is a position.
    fn board(&self, square: impl Fn([u64; 2]) -> Square, legend: Legend) -> Result<Figure> {
        let [across, up] = self.lasts();
        let pairs = (0..=up).flat_map(|y| (0..=across).map(move |x| [x, y]));
        let squares = pairs.map(|pair| Ok(self.span.includes(&pair, 0)?.then(|| square(pair))));
        let squares = squares.collect::<Result<_>>()?;
        Ok(board::of_pairs(squares, across + 1, self.titles(), legend))
    }

    fn pair_chart(&self, cells: [u64; 2]) -> Chart {
        let axis = |at: usize| Axis::new(self.titles()[at], self.lasts()[at], SIDE, cells[at]);
        Chart::new(axis(0), axis(1))
    }

    fn titles(&self) -> [&str; 2] {
        match self.setup.game.names()[..] {
            [across, up] if self.setup.game.is_written() => [across, up],
            _ => ["first heap", "second heap"],
        }
    }
}

fn area([from, to]: Block) -> u64 {
    (to[0] - from[0] + 1) * (to[1] - from[1] + 1)
}
