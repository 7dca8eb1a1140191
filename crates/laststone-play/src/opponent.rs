//! The computer's choice of move.

use crate::Game;
use core::cmp::Reverse;
use laststone::Move;

/// Apart from the winning move, the opponent looks at this many of each heap's smallest takes.
const TAKES_CONSIDERED: usize = 8;
/// A fallible opponent moves at random once in this many turns.
const TURNS_PER_SLIP: usize = 3;

/// Chooses the computer's moves.
#[derive(Clone, Debug)]
pub struct Opponent {
    /// `None` never slips.
    dice: Option<Dice>,
}

impl Opponent {
    /// Wins whenever it can.
    pub const fn perfect() -> Self {
        Self { dice: None }
    }

    /// Makes a third of its moves at random. The same `seed` gives the same moves.
    pub const fn fallible(seed: u32) -> Self {
        Self {
            dice: Some(Dice(seed)),
        }
    }

    /// A legal move, or `None` if the game is over. `winning` is a solver's move for `game`.
    ///
    /// With no winning move it makes the game last, so that the other side has more chances to go
    /// wrong: it takes the least that does not let the game be won on the next move.
    pub fn choose<const HEAPS: usize>(
        &mut self,
        game: &Game<'_, HEAPS>,
        winning: Option<Move>,
    ) -> Option<Move> {
        let candidates = || {
            game.open_heaps().flat_map(|index| {
                let takes = game.legal_takes(index).take(TAKES_CONSIDERED);
                takes.map(move |take| Move { index, take })
            })
        };
        let winning = winning.filter(|&winning| game.after(winning).is_some());
        self.choose_among(candidates, winning, |next| {
            let lasting = game.after(next).map(|game| moves_to_go(&game));
            (Reverse(lasting), next.take)
        })
    }

    /// The same choice in a game of your own: one of the `candidates` at random if it slips, or else
    /// the `winning` move, or else the first candidate of the least `rank`.
    pub fn choose_among<M: Copy, I: Iterator<Item = M>, R: Ord>(
        &mut self,
        candidates: impl Fn() -> I,
        winning: Option<M>,
        rank: impl Fn(M) -> R,
    ) -> Option<M> {
        if let Some(dice) = &mut self.dice
            && dice.roll(TURNS_PER_SLIP) == 0
        {
            return candidates().nth(dice.roll(candidates().count()));
        }
        winning.or_else(|| candidates().min_by_key(|&next| rank(next)))
    }
}

/// 0 if the game is over, 1 if the side to move can win it at once, and otherwise 2.
fn moves_to_go<const HEAPS: usize>(game: &Game<'_, HEAPS>) -> u8 {
    // One move ends the game only if a single heap is open, and then its largest take does.
    let Some(index) = game.open_heaps().next() else {
        return 0;
    };
    let greedy = game
        .largest_take(index)
        .and_then(|take| game.after(Move { index, take }));
    if greedy.and_then(|end| end.winner()) == Some(game.turn()) {
        1
    } else {
        2
    }
}

/// A counter behind a mixer, so that nearby seeds give unlike games.
#[derive(Clone, Debug)]
struct Dice(u32);

impl Dice {
    /// A number below `sides`, or 0 if there are none.
    fn roll(&mut self, sides: usize) -> usize {
        const GOLDEN_RATIO: u32 = 0x9E37_79B9;
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        let mixed = (0..3).fold(self.0, |x, _| (x ^ x >> 16).wrapping_mul(GOLDEN_RATIO));
        ((u64::from(mixed) * sides as u64) >> 32) as usize
    }
}
