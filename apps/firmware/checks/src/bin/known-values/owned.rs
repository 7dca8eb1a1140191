//! The owned solver, asked in slices.

use crate::game_loop::{Board, Game};
use core::hint::black_box;
use laststone::{Error, Moves, Multiplier, OwnedSolver, Period};
use laststone_checks::scaled;

const LONG_PERIOD: [u32; 5] = [1, 8, 31, 38, 39];

type Owned = OwnedSolver<[u64; 16]>;

/// It must take more than one slice.
fn best_move(solver: &mut Owned, stones: u64) -> Result<Option<u64>, Error> {
    solver.set_budget(1);
    assert_eq!(solver.best_move(stones), Err(Error::Unfinished));
    solver.set_budget(200);
    loop {
        match solver.best_move(black_box(stones)) {
            Err(Error::Unfinished) => {}
            answer => return answer,
        }
    }
}

pub fn sets() -> Result<(), Error> {
    let solver = &mut Owned::new([u64::MAX / 3; 16]);
    solver.set_takes([1, 3, 7, 8])?;
    assert_eq!(best_move(solver, u64::MAX - 5)?, Some(8));
    solver.set_takes(LONG_PERIOD)?;
    assert_eq!(best_move(solver, 100_000)?, Some(39));
    assert_eq!(solver.period().map(Period::length), Some(11_757));
    solver.set_moves(Moves::Primes)?;
    assert_eq!(best_move(solver, 1_000)?, Some(5));
    solver.set_misere(true);
    solver.set_moves(Moves::Squares)?;
    assert_eq!(best_move(solver, 18)?, None);
    let beyond = solver.best_move(1 << 32);
    assert_eq!(beyond, Err(Error::BeyondTable { last: 1_023 }));
    Ok(())
}

pub fn k_multiple() -> Result<(), Error> {
    let solver = &mut Owned::new([u64::MAX / 3; 16]);
    for (stones, k, take) in [
        (34, 2, None),
        (19, 3, Some(4)),
        (100_000_000, 100_000, Some(912)),
    ] {
        solver.set_multiplier(Multiplier::whole(black_box(k))?);
        assert_eq!(best_move(solver, stones)?, take);
    }
    Ok(())
}

/// Tries each take from 0 to 40 in turn, legal or not.
#[derive(Default)]
struct Person {
    take: u64,
    thinking_frames: u32,
    longest_thought: u32,
}

impl Board for Person {
    fn chosen_take(&mut self) -> Option<u64> {
        self.take = if self.take < 40 { self.take + 1 } else { 0 };
        Some(self.take)
    }

    fn draw(&mut self, _: u64, is_thinking: bool) {
        self.thinking_frames = u32::from(is_thinking) * (self.thinking_frames + 1);
        self.longest_thought = self.longest_thought.max(self.thinking_frames);
    }
}

/// Heap 0 loses, and so does each multiple of the period. Under misère, one stone more does.
pub fn game_loop() -> Result<(), Error> {
    for is_misere in [false, true] {
        let stones = scaled(5, 1) * 11_757 + u64::from(is_misere);
        let mut person = Person::default();
        assert!(Game::new(&LONG_PERIOD, is_misere)?.play(stones, &mut person)?);
        assert!(person.longest_thought > 100);
    }
    Ok(())
}
