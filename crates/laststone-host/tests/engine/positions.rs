//! One position: every game and mixture, in normal and misère play.

use laststone::Outcome;
use laststone_host::{Engine, Error, Heap, Method, Ply, Resources, Run, Shape, Sum};
use proptest::prelude::*;

use crate::naive::{Tree, any_position};
use crate::{game, listed, power_of_ten, seeded, sum};

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn answers_agree_with_the_game_tree((games, piles) in any_position(), misere: bool) {
        let mut tree = Tree::new(games, misere);
        let (sum, mut engine) = (tree.sum(&piles), Engine::default().with_misere(misere));
        let (solution, moves) = listed(&mut engine, &sum, usize::MAX);
        prop_assert_eq!((solution.outcome, &moves), (tree.outcome(&piles), &tree.winning_moves(&piles)));
        prop_assert_eq!((solution.best, solution.is_cut), (moves.first().copied(), false));
        prop_assert_eq!(solution.nimber, (piles.len() > 1 && !misere).then(|| tree.nimber(&piles)));
        prop_assert_eq!(engine.solve(&sum), Ok(solution.clone()));
        prop_assert_eq!(engine.outcome(&sum), Ok(solution.outcome));
        prop_assert_eq!(engine.nimber(&sum), Ok(tree.nimber(&piles)));
    }

    #[test]
    fn the_legal_moves_and_no_others_can_be_played((games, piles) in any_position(), take in 0..9u64, part in 0..9u64) {
        let tree = Tree::new(games, false);
        let (sum, options) = (tree.sum(&piles), tree.options(&piles));
        let legal = Vec::from_iter(sum.moves().map(Result::unwrap).flat_map(Run::plies));
        prop_assert!(legal.iter().eq(options.iter().map(|(ply, _)| ply)));
        for (ply, next) in &options {
            let mut played = sum.clone();
            played.play(*ply)?;
            prop_assert_eq!(played.heaps().to_vec(), tree.sum(next).heaps().to_vec());
            let moves = played.moves().map(Result::unwrap).flat_map(Run::plies);
            prop_assert!(moves.eq(tree.options(next).into_iter().map(|(ply, _)| ply)));
        }
        for index in 0..=sum.heaps().len() {
            for ply in [Shape::Take, Shape::Both, Shape::Split(part)].map(|shape| Ply::new(index, take, shape)) {
                prop_assert_eq!(sum.clone().play(ply).is_ok(), legal.contains(&ply), "{:?}", ply);
            }
        }
    }
}

#[test]
fn a_million_heaps() {
    let heaps = (1..=1_000_000u64).map(|heap| heap * 1_000_003);
    let nimber = heaps.clone().fold(0, |sum, heap| sum ^ heap);
    let sum = Sum::new(game("nim"), heaps).unwrap();
    assert_eq!(Engine::default().solve(&sum).unwrap().nimber, Some(nimber));
    let ones = Sum::new(game("1,3,7,8"), vec![1; 1_000_000]).unwrap();
    assert_eq!(
        Engine::default().with_misere(true).outcome(&ones),
        Ok(Outcome::Win)
    );
}

#[test]
fn a_huge_run_of_winning_takes_is_one_item() {
    let mut runs = Vec::new();
    let sum = sum("1e18-2e18", [2_500_000_000_000_000_000]);
    let solution = Engine::default().winning_moves(&sum, |run| {
        runs.push((run.first.take, run.largest_take));
        std::ops::ControlFlow::Continue(())
    });
    assert!(!solution.unwrap().is_cut);
    assert_eq!(
        runs,
        [(1_500_000_000_000_000_001, 2_000_000_000_000_000_000)]
    );
}

#[test]
fn a_period_answers_a_huge_octal_heap() {
    let mut engine = Engine::default();
    // 10^40 and 1,000 are both 4 mod 12, and the first splits are far from the middle of either.
    let huge = Sum::new(game("kayles"), [power_of_ten(40)]).unwrap();
    let (solution, moves) = listed(&mut engine, &huge, 30);
    assert_eq!(moves, listed(&mut engine, &sum("kayles", [1_000]), 30).1);
    let mut left = huge.clone();
    left.play(solution.best.unwrap()).unwrap();
    assert_eq!(engine.outcome(&left), Ok(Outcome::Loss));
    assert!(listed(&mut engine, &huge, usize::MAX).0.is_cut);
}

#[test]
fn moves_that_cannot_be_played_and_common_factors_cost_nothing() {
    let mut engine = Engine::new(Resources::default().with_memory(1_000_000));
    let mut solve = |sum: Sum| {
        engine
            .solve(&sum)
            .map(|solution| (solution.outcome, solution.nimber))
    };
    assert_eq!(
        solve(sum("1e9,2e9", [10u64.pow(18)])),
        Ok((Outcome::Win, None))
    );
    assert_eq!(
        solve(sum("4e9,7e9,12e9", [10u64.pow(18)])),
        solve(sum("4,7,12", [10u64.pow(9)]))
    );
    assert_eq!(
        solve(sum("4294967295", [1_000_000_000])),
        Ok((Outcome::Loss, None))
    );
    assert_eq!(
        solve(sum("4294967290,4294967293", [1_000_000_000])),
        Ok((Outcome::Loss, None))
    );
    assert_eq!(solve(sum("1,4,4294967296", [7])), Ok((Outcome::Loss, None)));
    assert_eq!(solve(sum("2-1000002", [7, 9])), Ok((Outcome::Win, Some(7))));
    assert_eq!(
        solve(sum("2-70000", [200_000, 9])),
        Ok((Outcome::Win, Some(29_994)))
    );
    assert_eq!(
        solve(sum("1,4,4294967296", [1 << 40])),
        Err(Error::MoveTooLarge)
    );
}

#[test]
fn a_set_of_many_moves_gets_a_table() {
    let odd = laststone_host::Game::from_moves((1..40_000).step_by(2)).unwrap();
    let solution = Engine::default().solve(&Sum::new(odd, [50_001, 50_002]).unwrap());
    assert_eq!(solution.map(|solution| solution.nimber), Ok(Some(1)));
}

/// The stream cannot keep every heap here, so it goes back to its snapshots.
#[test]
fn heaps_in_any_order_in_little_memory() {
    let tight = Resources::default().with_memory(1_500_000);
    let mut engine = Engine::new(tight).with_method(Method::Window);
    let mut by_rule = Engine::default().with_method(Method::Rule);
    for step in 0..40u64 {
        let heaps = [3_000_000 - step, step * 7_777_777 % 3_000_000];
        for sum in [
            sum("1,8,31,38,139", heaps),
            sum("1,8,31,38,139", [heaps[1] * 7]),
        ] {
            assert_eq!(
                listed(&mut engine, &sum, 99),
                listed(&mut by_rule, &sum, 99)
            );
        }
    }
}

#[test]
fn the_tables_of_earlier_questions_give_way() {
    let mut engine = Engine::new(Resources::default().with_memory(1_500_000));
    for name in [
        "squares",
        "cubes",
        "triangular",
        "squares",
        "cubes",
        "triangular",
    ] {
        let sum = sum(name, [4_000_000]);
        assert_eq!(engine.solve(&sum), Engine::default().solve(&sum));
    }
}

#[test]
fn what_cannot_be_answered_is_refused() {
    let (mut normal, beyond) = (Engine::default(), Heap::from(u64::MAX).plus(1));
    let solution = normal.solve(&Sum::new(game("nim"), [beyond.clone()]).unwrap());
    assert_eq!(
        solution.unwrap().large_move.unwrap().take.as_ref(),
        Some(&beyond)
    );
    for name in ["grundy", "1-2^64-1"] {
        let sum = Sum::new(game(name), [beyond.clone()]).unwrap();
        assert_eq!(normal.solve(&sum), Err(Error::HeapTooLarge), "{name}");
    }
    assert!(matches!(
        Sum::new(game("wythoff"), [1, 2, 3]),
        Err(Error::Inapplicable(_))
    ));
    let mut misere = Engine::new(Resources::default().with_budget(100_000)).with_misere(true);
    assert!(matches!(
        misere.solve(&sum("kayles", [200])),
        Err(Error::SearchEnded { .. })
    ));
}
