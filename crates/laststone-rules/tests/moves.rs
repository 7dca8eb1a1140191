//! The moves of written games, at heaps where only narrowing can find them.

use laststone_base::{Error, Meter, Resources, Work};
use laststone_rules::{Game, Ply, Sum};

fn meter(steps: u64) -> Meter {
    Meter::new(Work::Search, &Resources::default().with_budget(steps))
}

#[test]
fn a_long_take_of_several_unknowns_is_found_at_once() {
    let game: Game = "a -> a-2*t-x for x in {1,3,5}".parse().unwrap();
    let (heap, take) = (10u64.pow(18), 10u64.pow(17) + 1);
    let found = |take| {
        game.ruleset()
            .move_to(&[heap], &[heap - take], &meter(100_000))
    };
    assert_eq!(found(take), Ok(Some(Ply::take(take))));
    assert_eq!(found(take + 1), Ok(None));
    let sum = Sum::new(game.clone(), [heap]).unwrap();
    assert_eq!(
        sum.after(Ply::take(take)).unwrap().heaps(),
        [(heap - take).into()]
    );
}

#[test]
fn a_search_for_any_move_pays_for_factoring() {
    let game: Game = "a,b -> a-t,b if a%t == 0".parse().unwrap();
    let has_move = |steps| {
        game.ruleset()
            .has_move(&[999_999_866_000_004_473, 0], &meter(steps))
    };
    assert!(matches!(has_move(100_000), Err(Error::OverBudget { .. })));
    assert_eq!(has_move(1_000_000), Ok(true));
}
