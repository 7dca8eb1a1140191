//! Wythoff's game. The core answers one pair of any size; a sum needs a table of nim-values.

use crate::family::{Each, Family, Form, LegalMoves, Listed, Outcomes, Pile, Proof, list};
use crate::memory::Buffer;
use crate::{Error, Ply, Resources, Run, Shape};

const NO_PERIOD: Error =
    Error::Inapplicable("Wythoff's game has two heaps, and a period is for games of one");

#[derive(Default)]
pub struct Wythoff {
    is_misere: bool,
    grid: Option<Grid>,
}

impl Wythoff {
    fn core(&self) -> laststone::Wythoff {
        match self.is_misere {
            true => laststone::Wythoff::MISERE,
            false => laststone::Wythoff::NORMAL,
        }
    }

    /// A grid that holds `pile`, and so every pile that it can become.
    fn grid(&mut self, pile: Pile, resources: &Resources) -> Result<&Grid, Error> {
        let needed = ordered(pile).map(|heap| heap.saturating_add(1));
        let grid = match self.grid.take() {
            Some(grid) if needed[0] <= grid.sides[0] && needed[1] <= grid.sides[1] => grid,
            outgrown => {
                // Room to spare keeps a batch from solving it again for each new largest heap.
                let sides = outgrown.map_or([0; 2], |grid| grid.sides);
                let roomy = [0, 1].map(|side| match needed[side] > sides[side] {
                    true => needed[side].max(sides[side] + sides[side] / 2),
                    false => sides[side],
                });
                Grid::new(roomy, resources).or_else(|_| Grid::new(needed, resources))?
            }
        };
        Ok(self.grid.insert(grid))
    }
}

fn ordered(pile: Pile) -> [u64; 2] {
    [pile.stones.min(pile.second), pile.stones.max(pile.second)]
}

/// Every move, one at a time.
fn plies(Pile { stones, second }: Pile) -> impl Iterator<Item = Ply> {
    let from_first = (1..=stones).flat_map(move |take| {
        let both = (take <= second).then_some(Ply::new(0, take, Shape::Both));
        both.into_iter().chain([Ply::take(take)])
    });
    from_first.chain((1..=second).map(|take| Ply::new(1, take, Shape::Take)))
}

impl Outcomes for Wythoff {
    fn winning_moves(
        &mut self,
        pile: Pile,
        _: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        let ply = |[first, second]: [u64; 2]| match (pile.stones - first, pile.second - second) {
            (take, 0) => Ply::take(take),
            (0, take) => Ply::new(1, take, Shape::Take),
            (take, _) => Ply::new(0, take, Shape::Both),
        };
        let left = self.core().winning_moves([pile.stones, pile.second]);
        Ok(list(left.map(ply), each))
    }

    fn wins_by_default(&self, pile: Pile) -> bool {
        self.is_misere && pile == Pile::default()
    }

    fn losing_pair(&self, rank: u64) -> Option<[u64; 2]> {
        // Under misère (0, 1) comes before (2, 2).
        let difference = if self.is_misere && rank < 2 {
            1 - rank
        } else {
            rank
        };
        self.core().losing_pair(difference)
    }

    fn period(&mut self, _: &Resources) -> Result<Option<Proof>, Error> {
        Err(NO_PERIOD)
    }

    fn reason(&mut self, pile: Pile, _: &Resources) -> Result<Vec<String>, Error> {
        let spell = |[low, high]: [u64; 2]| format!("({low}, {high})");
        let first = Vec::from_iter((0..6).filter_map(|rank| self.losing_pair(rank)).map(spell));
        let heaps = [pile.stones, pile.second];
        let (subject, [one, other]) = match self.core().winning_moves(heaps).next() {
            Some(left) => ("The move leaves", left),
            None => ("This is", heaps),
        };
        let from = if self.is_misere {
            "From d = 2 on, the"
        } else {
            "The"
        };
        Ok(vec![
            format!("The losing pairs are {}, ...", first.join(", ")),
            "Each further one begins with the least number not yet used, and has the next difference.".into(),
            "No two share a heap or a difference, so no move leads from one to another; every other pair has a move to one.".into(),
            format!("{from} one with the difference d begins with d * (1 + sqrt 5) / 2, rounded down (Wythoff, 1907)."),
            format!("{subject} {}, the losing pair with d = {}.", spell([one.min(other), one.max(other)]), one.abs_diff(other)),
        ])
    }
}

impl Family for Wythoff {
    fn form(&self) -> Form {
        Form::Pair
    }

    fn rules(&self) -> Option<String> {
        Some("A move takes any number from one of two heaps, or the same number from both.".into())
    }

    fn options(&self, pile: Pile) -> LegalMoves {
        Box::new(plies(pile).map(|ply| Ok(ply.into())))
    }

    fn allows(&self, pile: Pile, Ply { index, take, shape }: Ply) -> Result<bool, Error> {
        let is_both = shape == Shape::Both && index == 0 && take <= pile.second;
        Ok(take > 0 && (shape == Shape::Take || is_both))
    }

    fn nimber(&mut self, pile: Pile, resources: &Resources) -> Result<u64, Error> {
        Ok(self.grid(pile, resources)?.nimber(pile))
    }

    fn moves_to(
        &mut self,
        pile: Pile,
        value: u64,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        let grid = self.grid(pile, resources)?;
        let wins = |ply: &Ply| grid.nimber(pile.after(*ply, Form::Pair)[0]) == value;
        Ok(list(plies(pile).filter(wins), each))
    }

    fn nimber_period(&mut self, _: &Resources) -> Result<Option<Proof>, Error> {
        Err(NO_PERIOD)
    }

    fn misere(&self) -> Option<Box<dyn Outcomes>> {
        Some(Box::new(Self {
            is_misere: true,
            grid: None,
        }))
    }
}

/// The nim-value of each pair, with a row for each size of the smaller heap. No formula is known.
struct Grid {
    sides: [u64; 2],
    values: Buffer<u32>,
}

impl Grid {
    /// Each row, column and diagonal has a bit for every value met on it so far.
    fn new(sides @ [rows, columns]: [u64; 2], resources: &Resources) -> Result<Self, Error> {
        // A value is at most the number of stones.
        let (lines, cells) = (rows.saturating_add(columns), rows.saturating_mul(columns));
        let (words, steps) = (lines / 64 + 1, cells.saturating_mul(lines / 64 + 1));
        let marks = lines.saturating_add(columns).saturating_mul(words);
        resources.admit(
            cells
                .saturating_add(marks.saturating_mul(2))
                .saturating_mul(4),
            steps,
        )?;
        resources.spend(steps)?;
        let (mut values, mut marks) = (resources.buffer(cells, 0)?, resources.buffer(marks, 0u64)?);
        let (task, words) = (resources.task("solving nim-values", rows), words as usize);
        let (in_columns, in_diagonals) = marks.split_at_mut(columns as usize * words);
        for (row, values) in values.chunks_mut(columns as usize).enumerate() {
            let mut in_row = vec![0; words];
            let diagonals = in_diagonals.chunks_mut(words).skip(rows as usize - row);
            for ((value, in_column), in_diagonal) in values
                .iter_mut()
                .zip(in_columns.chunks_mut(words))
                .zip(diagonals)
            {
                let met = |word: usize| in_row[word] | in_column[word] | in_diagonal[word];
                let word = (0..words)
                    .position(|word| met(word) != u64::MAX)
                    .unwrap_or(0);
                let bit = met(word).trailing_ones();
                for line in [&mut in_row[..], in_column, in_diagonal] {
                    line[word] |= 1 << bit;
                }
                *value = word as u32 * u64::BITS + bit;
            }
            task.advance(1);
        }
        Ok(Self { sides, values })
    }

    fn nimber(&self, pile: Pile) -> u64 {
        let [row, column] = ordered(pile);
        self.values[(row * self.sides[1] + column) as usize].into()
    }
}
