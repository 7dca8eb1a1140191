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
    Ask(Question),
}

#[derive(Arbitrary, Debug)]
struct Question {
    stones: u16,
    last_take: u8,
    above: u8,
    tries: u8,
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
            Call::Ask(question) => ask(&mut solver, question),
        }
    }
});

fn ask(solver: &mut OwnedSolver<Vec<u64>>, question: Question) {
    let (heap, above) = (u64::from(question.stones % 8_192), question.above.into());
    let position = Position::after_take(heap, question.last_take.into()).unwrap_or(heap.into());
    let tries = 0..u32::from(question.tries).pow(2);
    let mut answers = tries.map(|_| solver.winning_move_above(position, above));
    let Some(Ok(take)) = answers.find(|answer| *answer != Err(Error::Unfinished)) else {
        return;
    };
    let (is_misere, mut storage) = (solver.is_misere(), vec![0; Table::storage_len(heap)]);
    let takes = if let Some(moves) = solver.moves() {
        let table = Table::build(moves, heap, &mut storage).unwrap();
        winning_takes(&table, heap, is_misere)
    } else {
        let walk = Walk::new(solver.multiplier().unwrap());
        winning_takes(&walk, position, is_misere)
    };
    assert_eq!(take, takes.into_iter().find(|&take| take > above));
}

fn winning_takes<S: Solver>(solver: S, position: S::Position, is_misere: bool) -> Vec<u64> {
    match is_misere {
        true => solver.misere().winning_moves(position).unwrap().collect(),
        false => solver.winning_moves(position).unwrap().collect(),
    }
}
