//! Games whose every move goes any distance in one direction, as Wythoff's do.
//!
//! Such a move reaches what its line has held so far. So each line keeps a bit for "it has a loss",
//! or the set of its nim-values, and no move is ever listed. The cells of one line are a fixed
//! distance apart in the table, so a ring of that length holds all the lines that are in progress.

use std::sync::Arc;

use itertools::Itertools;
use laststone_base::memory::bytes_of;
use laststone_base::{Error, Of, Resources};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{Move, Pile, Written, variables};

use crate::grid::{Cells, Grid};

pub struct Lines {
    game: Arc<Written>,
    of: Of,
    pub grid: Grid,
    rays: Vec<Ray>,
}

struct Ray {
    rule: usize,
    /// What one step takes from each number.
    step: Pile,
    /// How many cells back that is.
    distance: usize,
}

/// What one step of `rule` takes from each number, if it is a ray whose conditions are on the
/// position alone.
fn step(rule: &Move) -> Option<Pile> {
    let take = Expr::Variable(rule.width());
    let taken = |(place, number): (usize, &Expr)| match number {
        Expr::Binary(Binary::Subtract, both) if both[0] == Expr::Variable(place) => {
            match &both[1] {
                Expr::Binary(Binary::Multiply, factors) if factors[1] == take => {
                    factors[0].constant()?.try_into().ok()
                }
                only => (*only == take).then_some(1),
            }
        }
        _ => (*number == Expr::Variable(place)).then_some(0),
    };
    let ([part], [unknown]) = (&rule.parts[..], &rule.unknowns[..]) else {
        return None;
    };
    let is_ray = unknown.is_implied
        && part.count.is_none()
        && !rule.stated().iter().any(|test| test.uses(rule.width()));
    let step: Pile = part
        .numbers
        .iter()
        .enumerate()
        .map(taken)
        .collect::<Option<_>>()?;
    (is_ray && step.iter().any(|&taken| taken > 0)).then_some(step)
}

impl Lines {
    pub fn of(game: &Arc<Written>, of: Of, sides: &Pile) -> Option<Self> {
        let steps: Vec<Pile> = game
            .moves
            .iter()
            .map(step)
            .collect::<Option<_>>()
            .filter(|_| sides.len() > 1)?;
        let places = 0..sides.len();
        let grid = match of {
            // With the longest side slowest, the fewest lines are in progress.
            Of::Nimbers => Grid::new(
                sides.clone(),
                places.sorted_by_key(|&place| !sides[place]),
                1,
            ),
            _ => Grid::new(sides.clone(), places, 64),
        };
        let ray = |(rule, step): (usize, Pile)| {
            Some(Ray {
                rule,
                distance: grid.index(&step)?,
                step,
            })
        };
        let rays = if grid.len < 1 << 48 {
            steps.into_iter().enumerate().filter_map(ray).collect()
        } else {
            Vec::new()
        };
        Some(Self {
            game: Arc::clone(game),
            of,
            grid,
            rays,
        })
    }

    /// How many words a set of nim-values takes. No value is above the number of stones.
    fn set_len(&self) -> u64 {
        self.grid.sides.iter().map(|side| side / 64 + 1).sum()
    }

    /// The bytes and the steps.
    pub fn cost(&self) -> (u64, u64) {
        let (cells, lines) = (
            self.grid.len,
            self.rays
                .iter()
                .map(|ray| ray.distance as u64 + 64)
                .sum::<u64>(),
        );
        match self.of {
            Of::Nimbers => {
                let sets = bytes_of::<u64>(lines.saturating_mul(self.set_len()));
                (
                    bytes_of::<u32>(cells).saturating_add(sets),
                    cells.saturating_mul(self.set_len() + 20),
                )
            }
            _ => (cells.saturating_add(lines) / 8, cells),
        }
    }

    /// `None` if a condition has a fault, which the search will report if play can meet it.
    pub fn solve(&self, resources: &Resources) -> Result<Option<Cells>, Error> {
        resources.count_steps(self.cost().1)?;
        match self.of {
            Of::Nimbers => self.nimbers(resources),
            _ => self.losses(resources),
        }
    }

    #[inline]
    fn is_open(&self, ray: &Ray, pile: &[u64]) -> Option<bool> {
        let (rule, fits) = (&self.game.moves[ray.rule], fits(&ray.step, pile));
        match rule.stated().len() {
            0 => Some(fits),
            tests => Some(rule.passes(&variables(pile).ok()?, (1 << tests) - 1).ok()? && fits),
        }
    }

    fn nimbers(&self, resources: &Resources) -> Result<Option<Cells>, Error> {
        let (mut values, len) = (resources.buffer(self.grid.len, 0)?, self.set_len() as usize);
        let rings = self
            .rays
            .iter()
            .map(|ray| resources.buffer((ray.distance * len) as u64, 0u64));
        let (mut rings, mut pile): (Vec<_>, _) = (rings.try_collect()?, self.grid.sides.clone());
        let (task, mut met) = (
            resources.task("solving nim-values", self.grid.len),
            vec![0; len],
        );
        for (index, value) in values.iter_mut().enumerate() {
            self.grid.locate(index, &mut pile);
            let met = &mut met[..pile.iter().sum::<u64>() as usize / 64 + 1];
            met.fill(0);
            for (ray, ring) in self.rays.iter().zip(&mut rings) {
                let line = &mut ring[index % ray.distance * len..][..len];
                match self.is_open(ray, &pile) {
                    Some(true) => met
                        .iter_mut()
                        .zip(line)
                        .for_each(|(met, word)| *met |= *word),
                    Some(false) if !fits(&ray.step, &pile) => line.fill(0),
                    Some(false) => {}
                    None => return Ok(None),
                }
            }
            let word = met.iter().position(|&word| word != u64::MAX).unwrap_or(0);
            *value = word as u32 * 64 + met[word].trailing_ones();
            for (ray, ring) in self.rays.iter().zip(&mut rings) {
                ring[index % ray.distance * len + word] |= 1 << (*value % 64);
            }
            if index % 4096 == 4095 {
                task.advance(4096);
            }
        }
        Ok(Some(Cells::Values(values)))
    }

    /// A row at a time, so that a word serves 64 lines.
    fn losses(&self, resources: &Resources) -> Result<Option<Cells>, Error> {
        let (mut losses, last) = (
            resources.buffer(self.grid.len / 64, 0u64)?,
            self.grid.sides.len() - 1,
        );
        let len = self.grid.sides[last].div_ceil(64) as usize;
        let (along, across): (Vec<_>, Vec<_>) =
            self.rays.iter().partition(|ray| ray.distance < len * 64);
        let rings = across
            .iter()
            .map(|ray| resources.buffer((ray.distance / 64 / len * len) as u64, 0u64));
        let (mut rings, mut pile): (Vec<_>, _) = (rings.try_collect()?, self.grid.sides.clone());
        let is_plain = |ray: &Ray| self.game.moves[ray.rule].stated().is_empty();
        let has_one_a_row = along.iter().any(|ray| is_plain(ray) && ray.distance == 1);
        let (task, mut wins) = (resources.task("solving", self.grid.len / 64), vec![0; len]);
        // For each ray along the rows, the last row in which each of its lines had a loss.
        let mut met: Vec<_> = along
            .iter()
            .map(|ray| resources.buffer(ray.distance as u64, usize::MAX))
            .try_collect()?;
        pile.fill(0);
        for (start, row) in (0..).step_by(len).zip(losses.chunks_mut(len)) {
            wins.fill(0);
            for (ray, ring) in across.iter().zip(&mut rings) {
                let at = start % ring.len();
                let lines = &mut ring[at..][..len];
                shift(
                    lines,
                    if fits(&ray.step[..last], &pile) {
                        ray.step[last] as usize
                    } else {
                        len * 64
                    },
                );
                if is_plain(ray) {
                    wins.iter_mut()
                        .zip(lines)
                        .for_each(|(wins, word)| *wins |= *word);
                }
            }
            let open = wins
                .iter()
                .enumerate()
                .filter(|(_, word)| **word != u64::MAX);
            let open = open.flat_map(|(at, &word)| bits(!word).map(move |bit| at * 64 + bit));
            for cell in open.take_while(|&cell| cell < self.grid.sides[last] as usize) {
                pile[last] = cell as u64;
                let across = across.iter().zip(&rings).map(|(ray, ring)| {
                    (
                        ray,
                        ring[start % ring.len() + cell / 64] >> (cell % 64) & 1 == 1,
                    )
                });
                let along_row = along
                    .iter()
                    .zip(&met)
                    .map(|(ray, met)| (ray, met[cell % ray.distance] == start));
                let (mut has_move, mut is_won) = (false, false);
                for (ray, has_loss) in along_row.chain(across) {
                    let Some(is_open) = self.is_open(ray, &pile) else {
                        return Ok(None);
                    };
                    (has_move, is_won) = (has_move | is_open, is_open && has_loss);
                    if is_won {
                        break;
                    }
                }
                if !is_won && (has_move || self.of != Of::Misere) {
                    row[cell / 64] |= 1 << (cell % 64);
                    along
                        .iter()
                        .zip(&mut met)
                        .for_each(|(ray, met)| met[cell % ray.distance] = start);
                    if has_one_a_row {
                        break;
                    }
                }
            }
            for ring in &mut rings {
                let at = start % ring.len();
                ring[at..][..len]
                    .iter_mut()
                    .zip(&*row)
                    .for_each(|(lines, word)| *lines |= word);
            }
            let place = (0..last)
                .rfind(|&place| pile[place] + 1 < self.grid.sides[place])
                .unwrap_or(0);
            pile[place] += 1;
            pile[place + 1..].fill(0);
            if start / len % 4096 == 4095 {
                task.advance(4096 * len as u64);
            }
        }
        Ok(Some(Cells::Losses(losses)))
    }
}

#[inline]
fn fits(step: &[u64], pile: &[u64]) -> bool {
    step.iter().zip(pile).all(|(taken, number)| taken <= number)
}

fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Moves every bit up by `places`.
#[inline]
fn shift(words: &mut [u64], places: usize) {
    let (whole, part) = (places / 64, places as u32 % 64);
    if whole > 0 {
        words.copy_within(..words.len() - whole, whole);
        words[..whole].fill(0);
    }
    if part > 0 {
        words.iter_mut().fold(0, |carry, word| {
            std::mem::replace(word, *word << part | carry) >> (64 - part)
        });
    }
}
