//! In any order of calls, with questions left unfinished, an owned solver agrees with the plain ones.
#![no_main]

use laststone::*;
use libfuzzer_sys::arbitrary::{self, Arbitrary};

#[derive(Arbitrary, Debug)]
enum Call {
    SetTakes(Vec<u8>),
    SetSquares,
    SetPrimes,
    SetMultiplier(u16, u8),
    SetMisere(bool),
    SetBudget(u8),
    Ask {
        stones: u16,
        last_take: u8,
        above: u8,
        tries: u8,
    },
}

libfuzzer_sys::fuzz_target!(|case: (u8, u64, Vec<Call>)| {
    let (words, dirt, calls) = case;
    let mut solver = OwnedSolver::new(vec![dirt; usize::from(words % 48)]);
    for call in calls.into_iter().take(32) {
        match call {
            Call::SetTakes(gaps) => {
                let takes = gaps.iter().take(8).scan(0, |take, &gap| {
                    *take += u32::from(gap);
                    Some(*take)
                });
                _ = solver.set_takes(takes);
            }
            Call::SetSquares => _ = solver.set_moves(Moves::Squares),
            Call::SetPrimes => _ = solver.set_moves(Moves::Primes),
            Call::SetMultiplier(numerator, denominator) => {
                if let Ok(k) = Multiplier::new(numerator.into(), denominator.into()) {
                    solver.set_multiplier(k);
                }
            }
            Call::SetMisere(is_misere) => solver.set_misere(is_misere),
            Call::SetBudget(steps) => solver.set_budget(steps.into()),
            Call::Ask {
                stones,
                last_take,
                above,
                tries,
            } => {
                let (stones, above) = (u64::from(stones % 8_192), u64::from(above));
                let position = Position::after_take(stones, last_take.into())
                    .unwrap_or(Position::opening(stones));
                let mut answers = (0..u32::from(tries).pow(2))
                    .map(|_| solver.winning_move_above(position, above));
                if let Some(Ok(take)) = answers.find(|answer| *answer != Err(Error::Unfinished)) {
                    let mut takes = winning_takes(&solver, position).into_iter();
                    assert_eq!(take, takes.find(|&take| take > above));
                }
            }
        }
    }
});

fn winning_takes(solver: &OwnedSolver<Vec<u64>>, position: Position) -> Vec<u64> {
    fn all<S: Solver>(solver: S, position: S::Position) -> Vec<u64> {
        solver.winning_moves(position).unwrap().collect()
    }
    let Some(moves) = solver.moves() else {
        let walk = Walk::new(solver.multiplier().unwrap());
        return match solver.is_misere() {
            true => all(walk.misere(), position),
            false => all(&walk, position),
        };
    };
    let heap = position.stones();
    let mut storage = vec![0; Table::storage_len(heap)];
    let table = Table::build(moves, heap, &mut storage).unwrap();
    match solver.is_misere() {
        true => all(table.misere(), heap),
        false => all(&table, heap),
    }
}
