//! Pictures of a game on two heaps, with one heap across and the other up.

use std::collections::HashMap;

use laststone_host::Error;

use super::bins::{Bins, Parts, length};
use super::board::{self, MAX_SIDE, Square};
use super::chart::{Axis, Block, Chart, Scale};
use super::colours::LOSES;
use super::page::{Figure, Legend, Page};
use super::shading::{self, ValueScale};
use super::study::Study;
use crate::Result;
use crate::words::grouped;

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
    /// The last value of each number. A flag has its own.
    fn lasts(&self) -> Result<[u64; 2]> {
        let ranges = self.span(0)?.ranges();
        Ok([0, 1].map(|place| ranges[place].1.saturated()))
    }

    pub fn losing_pairs(&mut self) -> Result<Page> {
        let count = self.engine.count_losing(&self.span(0)?)?;
        let count = count.to_u64().unwrap_or(u64::MAX);
        self.note_losing(count, "pair");
        if self.setup.game.lists_pairs_once() && self.last > 1 - u64::from(self.setup.misere) {
            self.note("Each is drawn in both orders.");
        }
        let lasts = self.lasts()?;
        let (figure, legend) = if lasts.iter().all(|&last| last < MAX_SIDE) {
            self.losing_squares()?
        } else if self.setup.game.lists_pairs_once() {
            self.losing_rays(count)?
        } else if count <= FEW {
            let pairs = self.drawn_pairs()?;
            let chart = match self.last < CELLS {
                true => self
                    .pair_chart(lasts.map(|last| last + 1))?
                    .blocks(pairs.into_iter().map(|pair| (pair.into(), LOSES))),
                false => self.pair_chart([1; 2])?.dots(&pairs),
            };
            (chart.figure(), Legend::default())
        } else {
            self.losing_shares()?
        };
        Ok(self.page("Losing pairs", figure, legend))
    }

    fn losing_squares(&mut self) -> Result<(Figure, Legend)> {
        let pairs = self.drawn_pairs()?;
        let square = |pair @ [x, y]: [u64; 2]| Square {
            colour: shading::of_outcome(pairs.contains(&pair)),
            label: match pairs.contains(&pair) && self.last <= LABELLED {
                true => format!("{x},{y}"),
                false => String::new(),
            },
            heap: None,
        };
        let figure = self.board(square)?;
        Ok((figure, shading::outcome_legend()))
    }

    fn losing_rays(&mut self, count: u64) -> Result<(Figure, Legend)> {
        let pairs = self.spaced_pairs()?;
        let [low, high] = pairs.last().copied().unwrap_or([1; 2]);
        if (pairs.len() as u64) < count {
            self.note(format!("The dots are {} of them.", pairs.len()));
        }
        let ratio = high as f64 / low as f64;
        self.note(format!(
            "The heaps of the last one drawn are in the ratio {ratio:.4}."
        ));
        let mut chart = self.pair_chart([1; 2])?.dots(&both_orders(&pairs));
        for [x, y] in [[low, high], [high, low]] {
            chart = chart.label([x, y], format!("({x}, {y})"));
        }
        Ok((chart.figure(), Legend::default()))
    }

    fn losing_shares(&mut self) -> Result<(Figure, Legend)> {
        let [across, up] = self.lasts()?.map(|last| Parts::new(last, CELLS, 1));
        let mut bins = Bins::new(across, up);
        self.each_losing_pair(|pair| bins.add(pair, 1))?;
        let shares = bins.shares(|block, losing| losing as f64 / area(block) as f64);
        let heading = format!(
            "Share of pairs that lose, in blocks of {} by {}:",
            across.size, up.size
        );
        let (blocks, legend) = shading::of_shares(shares, heading);
        let legend = if across.size.max(up.size) == 1 {
            shading::outcome_legend()
        } else {
            legend
        };
        Ok((
            self.pair_chart([across.count, up.count])?
                .blocks(blocks)
                .figure(),
            legend,
        ))
    }

    fn each_losing_pair(&mut self, mut each: impl FnMut([u64; 2])) -> Result<()> {
        self.engine.losing_pairs(&self.span(0)?, |pair| {
            each(pair);
            Ok(())
        })
    }

    /// The losing pairs, where they are few or a sample will do.
    fn drawn_pairs(&mut self) -> Result<Vec<[u64; 2]>> {
        if self.setup.game.lists_pairs_once() {
            return Ok(both_orders(&self.spaced_pairs()?));
        }
        let mut pairs = Vec::new();
        self.each_losing_pair(|pair| pairs.push(pair))?;
        Ok(pairs)
    }

    /// The losing pairs, smaller heap first. In a long range they are an evenly spaced sample.
    fn spaced_pairs(&mut self) -> Result<Vec<[u64; 2]>> {
        let (stride, mut pairs) = (self.last.div_ceil(DOTS).max(1), Vec::new());
        let mut from = 0;
        while from <= self.last {
            // `Err(None)` stops the listing at its first pair.
            let mut first = None;
            let listed = self.engine.losing_pairs(&self.span(from)?, |pair| {
                first = Some(pair);
                Err(None::<Error>)
            });
            if let Err(Some(error)) = listed {
                return Err(error);
            }
            let Some(pair) = first else { break };
            pairs.push(pair);
            from = pair[0] + stride;
        }
        Ok(pairs)
    }

    pub fn pair_nimbers(&mut self) -> Result<Page> {
        self.check_range()?;
        let (lasts, span) = (self.lasts()?, self.span(0)?);
        let ([across, up], ranges) = (lasts.map(|last| Parts::new(last, CELLS, 1)), span.ranges());
        let [left, bottom] = [0, 1].map(|place| ranges[place].0.saturated());
        let side = lasts[1] - bottom + 1;
        let (mut bins, mut largest, mut zeros) = (Bins::new(across, up), 0, 0);
        let is_numbered = lasts.iter().all(|&last| last < MAX_SIDE);
        let mut values = HashMap::new();
        let mut progress = self.progress((lasts[0] - left + 1) * side);
        self.engine.nimbers(&span, |offset, nimber| {
            let [x, y] = [left + offset / side, bottom + offset % side];
            progress.reach(offset);
            (largest, zeros) = (largest.max(nimber), zeros + u64::from(nimber == 0));
            // One more, so that a block of zeros is drawn too.
            bins.add([x, y], nimber + 1);
            if is_numbered {
                values.insert([x, y], nimber);
            }
            Ok::<_, Error>(())
        })?;
        let marks_zeros = !is_numbered && (zeros <= FEW || self.setup.game.lists_pairs_once());

        self.note(format!("The largest is {}.", grouped(largest)));
        let scale = ValueScale::new(largest);
        let figure = if is_numbered {
            let square = |nimber: u64| Square {
                colour: scale.colour(nimber),
                label: nimber.to_string(),
                heap: None,
            };
            self.board(|pair| square(values[&pair]))?
        } else {
            let means = bins.filled().map(|(block, total)| {
                let mean = total.div_ceil(area(&block)) - 1;
                (block, scale.colour(mean))
            });
            let zeros = marks_zeros.then(|| self.drawn_pairs()).transpose()?;
            let zeros = zeros.into_iter().flatten().map(|pair| (pair.into(), LOSES));
            let chart = self.pair_chart([across.count, up.count])?;
            chart.blocks(means).blocks(zeros).figure()
        };
        let legend = scale.legend(match (across.size, up.size) {
            (1, 1) => "Nim-value:".into(),
            (wide, tall) if !marks_zeros => format!("Mean nim-value of {wide} by {tall} pairs:"),
            (wide, tall) => {
                format!("Mean nim-value of {wide} by {tall} pairs, with losing pairs on top:")
            }
        });
        Ok(self.page("Nim-values", figure, legend))
    }

    /// A square for each pair that is a position.
    fn board(&self, square: impl Fn([u64; 2]) -> Square) -> Result<Figure> {
        let (span, [across, up]) = (self.span(0)?, self.lasts()?);
        let pairs = (0..=up).flat_map(|y| (0..=across).map(move |x| [x, y]));
        let squares = pairs.map(|pair| Ok(span.includes(&pair, 0)?.then(|| square(pair))));
        Ok(board::of_pairs(
            squares.collect::<Result<_>>()?,
            across + 1,
            self.titles(),
        ))
    }

    fn pair_chart(&self, cells: [u64; 2]) -> Result<Chart> {
        let (titles, lasts) = (self.titles(), self.lasts()?);
        let axis = |place: usize| {
            Axis::new(titles[place], lasts[place], SIDE, Scale::Linear).fitted(cells[place])
        };
        Ok(Chart::new(axis(0), axis(1)))
    }

    fn titles(&self) -> [&str; 2] {
        match self.setup.game.names()[..] {
            [across, up] if self.setup.game.is_written() => [across, up],
            _ => ["first heap", "second heap"],
        }
    }
}

fn area(block: &Block) -> u64 {
    length(&block.x) * length(&block.y)
}

fn both_orders(pairs: &[[u64; 2]]) -> Vec<[u64; 2]> {
    pairs.iter().flat_map(|&[x, y]| [[x, y], [y, x]]).collect()
}
