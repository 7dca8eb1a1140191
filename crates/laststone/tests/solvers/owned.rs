//! The owned solver, in any storage, with any budget, and in any order of questions.

use laststone::{
    Error, Moves, Multiplier, Outcome, OwnedSolver, Period, Position, Rule, Solver, Table, Walk,
};
use proptest::prelude::*;

use crate::{answers, any_moves, naive, seeded, set};

type Owned = OwnedSolver<Vec<u64>>;

const LONG_PERIOD: [u32; 5] = [1, 8, 31, 38, 39];

fn dirty(words: usize, budget: u32) -> Owned {
    let mut solver = OwnedSolver::new(vec![0x5A5A_A5A5_0F0F_1378; words]);
    solver.set_budget(budget);
    solver
}

/// The answer, and the calls that it took.
fn finish<T>(mut ask: impl FnMut() -> Result<T, Error>) -> (Result<T, Error>, u32) {
    (1..10_000_000)
        .map(|calls| (ask(), calls))
        .find(|(answer, _)| !matches!(answer, Err(Error::Unfinished)))
        .unwrap()
}

fn answer(solver: &mut Owned, position: impl Into<Position> + Copy) -> naive::Answer {
    let outcome = finish(|| solver.outcome(position)).0.unwrap();
    let mut next = |above| finish(|| solver.winning_move_above(position, above)).0;
    let moves = std::iter::successors(next(0).unwrap(), |&take| next(take).unwrap());
    (outcome, moves.collect())
}

fn budgets() -> impl Strategy<Value = u32> {
    prop_oneof![0..4u32, 4..300u32, Just(u32::MAX)]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn finite_sets_match_the_rules(
        moves in prop_oneof![4 => any_moves(), 1 => Just(LONG_PERIOD.to_vec())],
        spare in prop_oneof![0..4usize, 0..40usize],
        budget in budgets(),
        misere: bool,
        questions in prop::collection::vec((0..4_000u64, 0..4_000u64, 0..400), 1..12),
    ) {
        let least = moves.len().div_ceil(2) + 3 * (*moves.last().unwrap() as usize).div_ceil(64);
        let mut solver = dirty(least + spare, budget);
        solver.set_takes(moves.iter().copied()).unwrap();
        solver.set_misere(misere);
        let known = naive::subtraction(&moves, 4_000, misere);
        for (heap, dropped, calls) in questions {
            // A question that is dropped half way must leave no trace.
            (0..calls).for_each(|_| _ = solver.best_move(dropped));
            prop_assert_eq!(&answer(&mut solver, heap), &known[heap as usize]);
            let legal = |above| solver.legal_move_above(heap % 200, above).unwrap();
            let takes = std::iter::successors(legal(0), |&take| legal(take));
            prop_assert!(takes.eq(Moves::Set(set(&moves)).up_to(heap % 200)));
        }
    }

    #[test]
    fn the_rule_is_taken_exactly_when_it_fits(moves in any_moves(), heap in 1 << 40..u64::MAX) {
        let mut storage = vec![0; 1 << 16];
        let rule = Rule::build(set(&moves), 1 << 20, &mut storage).unwrap();
        let least = 3 * (rule.set().largest() as usize).div_ceil(64);
        let fits = (rule.period().last_folded(rule.set()) as usize / 64 + 1).max(least);
        for words in [least, least.max(fits - 1), fits] {
            let mut solver = dirty(moves.len().div_ceil(2) + words, u32::MAX);
            solver.set_moves(Moves::Set(set(&moves))).unwrap();
            prop_assert_eq!(answer(&mut solver, heap), answers!(&rule, heap));
            prop_assert_eq!(solver.period().unwrap().length(), rule.period().length());
            if words == fits {
                prop_assert_eq!(solver.period(), Some(rule.period()));
                solver.set_budget(moves.len() as u32);
                for heap in [0, heap / 3, 77, u64::MAX] {
                    prop_assert_eq!(solver.best_move(heap), rule.best_move(heap));
                }
            }
        }
    }

    #[test]
    fn a_walk_in_the_least_storage_that_it_accepts_is_right(
        k in prop_oneof![6..40u64, 40..3_000u64],
        stones in (any::<u64>(), 0..64u32).prop_map(|(stones, shift)| stones >> shift),
    ) {
        let walk = Walk::new(Multiplier::new(k, 6).unwrap());
        let least = (0..=132).step_by(2).find_map(|words| {
            let mut solver = dirty(words, 1 << 24);
            solver.set_multiplier(walk.multiplier());
            let answer = solver.best_move(stones);
            (!matches!(answer, Err(Error::StorageTooSmall { .. }))).then_some(answer)
        });
        prop_assert_eq!(least, Some(walk.best_move(stones.into())));
    }

    #[test]
    fn large_k_multiple_games_match_the_walk(
        k in prop_oneof![6..40u64, 40..3_000u64],
        budget in budgets(),
        misere: bool,
        start in (any::<u64>(), 0..64u32).prop_map(|(stones, shift)| stones >> shift),
        takes in prop::collection::vec((any::<u64>(), 0..64u32), 1..8),
    ) {
        let walk = Walk::new(Multiplier::new(k, 6).unwrap());
        let mut solver = dirty(2 * (start | 1).ilog2() as usize + 6, budget);
        solver.set_multiplier(walk.multiplier());
        solver.set_misere(misere);
        let mut position = Position::opening(start);
        for (take, shift) in takes {
            let known = match misere {
                true => answers!(walk.misere(), position),
                false => answers!(&walk, position),
            };
            prop_assert_eq!(answer(&mut solver, position), known);
            _ = solver.best_move(take.min(start));
            let take = (take >> shift).min(position.stones() / 2) + 1;
            position = Position::after_take(position.stones().saturating_sub(take), take).unwrap();
        }
    }
}

#[test]
fn small_k_multiple_games_match_the_rules_in_both_directions() {
    for (p, q) in [
        (1, 1),
        (3, 2),
        (2, 1),
        (5, 2),
        (3, 1),
        (10, 3),
        (7, 1),
        (200, 1),
    ] {
        for misere in [false, true] {
            let known = naive::multiple(p, q, 90, misere);
            let mut solver = dirty(18, 20);
            solver.set_multiplier(Multiplier::new(p as u64, q as u64).unwrap());
            solver.set_misere(misere);
            for stones in (0..=90usize).chain((0..90).rev()) {
                for last in [0, 1, 2, 5, 40] {
                    let (position, limit) = match Position::after_take(stones as u64, last as u64) {
                        Ok(position) => (position, stones.min(last * p / q)),
                        Err(_) => (Position::opening(stones as u64), stones.saturating_sub(1)),
                    };
                    assert_eq!(answer(&mut solver, position), known[stones][limit]);
                    let legal = |above| solver.legal_move_above(position, above as u64);
                    assert_eq!(legal(0), Ok((limit > 0).then_some(1)));
                    assert_eq!(legal(limit), Ok(None));
                    for take in [0, 1, limit as u64, limit as u64 + 1, u64::MAX] {
                        let next = solver.multiplier().unwrap().play(position, take);
                        assert_eq!(solver.play(position, take), Ok(next.filter(|_| take > 0)));
                    }
                }
            }
        }
    }
}

#[test]
fn named_games_match_their_tables_to_the_last_bit() {
    use Moves::*;
    for moves in [
        Squares,
        Cubes,
        Triangular,
        Primes,
        PowersOfTwo,
        FibonacciNumbers,
    ] {
        let mut storage = [0; Table::storage_len(639)];
        let table = Table::build(moves, 639, &mut storage).unwrap();
        let mut solver = dirty(10, 1);
        solver.set_moves(table.moves()).unwrap();
        for heap in (0..100).chain((0..640).rev()) {
            solver.set_misere(true);
            assert_eq!(answer(&mut solver, heap), answers!(table.misere(), heap));
            solver.set_misere(false);
            assert_eq!(answer(&mut solver, heap), answers!(&table, heap));
        }
        let legal = |above| solver.legal_move_above(639, above).unwrap();
        for above in 0..=640 {
            assert_eq!(legal(above), moves.up_to(639).find(|&take| take > above));
        }
        let beyond = Err(Error::BeyondTable { last: 639 });
        assert_eq!(solver.best_move(640), beyond);
        assert_eq!(solver.legal_move_above(u64::MAX, u64::MAX - 1), beyond);
    }
}

#[test]
fn a_set_too_wide_for_pages_still_has_a_table() {
    let mut solver = dirty(4, 50);
    solver.set_takes([2, 5, 150, u32::MAX]).unwrap();
    let known = naive::subtraction(&[2, 5, 150], 127, false);
    assert_eq!(answer(&mut solver, 127), known[127]);
    assert_eq!(solver.outcome(128), Err(Error::BeyondTable { last: 127 }));
}

/// Plays perfectly from `start`, and gives the calls of the first move and of each later one.
fn calls_in_a_game(solver: &mut Owned, start: u64, moves: usize) -> (u32, Vec<u32>) {
    let mut position = Position::opening(start);
    let mut calls = (0..moves).map(|_| {
        let (best, calls) = finish(|| solver.best_move(position));
        let take = best
            .unwrap()
            .or(solver.legal_move_above(position, 0).unwrap());
        position = Position::after_take(position.stones() - take.unwrap(), take.unwrap()).unwrap();
        calls
    });
    (calls.next().unwrap(), calls.collect())
}

#[test]
fn a_shrinking_heap_does_not_start_again() {
    // The period takes 184 words, so this is the fallback.
    let mut solver = dirty(32, 200);
    solver.set_takes(LONG_PERIOD).unwrap();
    let (first, later) = calls_in_a_game(&mut solver, 20_000, 500);
    assert_eq!(solver.period(), None);
    assert!(later.iter().sum::<u32>() < 3 * first, "{first} {later:?}");

    solver.set_multiplier(Multiplier::whole(10_000).unwrap());
    let (first, later) = calls_in_a_game(&mut solver, 100_000_000, 100);
    assert!(later.iter().sum::<u32>() < first, "{first} {later:?}");
}

#[test]
fn a_period_too_long_to_store_still_folds_far_heaps() {
    let mut storage = [0; 1_500];
    let rule = Rule::build(set(&LONG_PERIOD), 50_000, &mut storage).unwrap();
    let mut solver = dirty(6, 10_000);
    solver.set_takes(LONG_PERIOD).unwrap();
    for heap in (u64::MAX - 12_000..=u64::MAX).rev().step_by(97) {
        assert_eq!(answer(&mut solver, heap), answers!(&rule, heap));
    }
    assert_eq!(solver.period().map(Period::length), Some(11_757));
}

#[test]
fn a_refused_game_leaves_none_set() {
    let too_small = |needed| Error::StorageTooSmall { needed };
    let refusals: [(&[u32], _); 6] = [
        (&[], Error::EmptySet),
        (&[0, 1], Error::ZeroMove),
        (&[2, 1], Error::UnsortedSet),
        (&[1, 2, 3], too_small(3)),
        (&[1, 2, 3, 4], too_small(3)),
        (&[1, 2, 3, 4, 5, 6, 7], too_small(5)),
    ];
    let mut solver = OwnedSolver::new([0; 2]);
    for (takes, error) in refusals {
        solver.set_moves(Moves::Squares).unwrap();
        assert_eq!(solver.set_takes(takes.iter().copied()), Err(error));
        assert_eq!(solver.moves(), None);
        assert_eq!(solver.outcome(5), Err(Error::EmptySet));
    }
    assert!(matches!(
        solver.set_takes(1..),
        Err(Error::StorageTooSmall { .. })
    ));
    assert_eq!(
        OwnedSolver::new([]).set_moves(Moves::Primes),
        Err(too_small(1))
    );
}

#[test]
fn a_walk_that_outgrows_its_storage_says_so_and_recovers() {
    for words in 0..20 {
        let mut solver = dirty(words, 7);
        solver.set_multiplier(Multiplier::whole(1).unwrap());
        let refusal = finish(|| solver.best_move(u64::MAX)).0;
        assert_eq!(refusal, Err(Error::StorageTooSmall { needed: 132 }));
        if words >= 10 {
            assert_eq!(answer(&mut solver, 6), (Outcome::Win, vec![2]));
        }
    }
}
