//! The engine, against a search of the game tree and against published values.

mod conditions;
mod games;
mod infinite;
mod misere;
mod naive;
mod planner;
mod positions;
mod proofs;
mod random_games;
mod ranges;
mod reasons;
mod sets;
mod slips;
mod written;

use std::ops::ControlFlow;

use laststone_host::{Engine, Game, Heap, Ply, Solution, Sum};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1378),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn sum<const N: usize>(text: &str, heaps: [u64; N]) -> Sum {
    Sum::new(game(text), heaps).unwrap()
}

fn power_of_ten(exponent: u32) -> Heap {
    num_bigint::BigUint::from(10u8).pow(exponent).into()
}

/// The first `most` winning moves.
fn listed(engine: &mut Engine, sum: &Sum, most: usize) -> (Solution, Vec<Ply>) {
    let mut moves = Vec::new();
    let solution = engine.winning_moves(sum, |run| {
        moves.extend(run.plies().take(most - moves.len()));
        if moves.len() < most {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    (solution.unwrap(), moves)
}
