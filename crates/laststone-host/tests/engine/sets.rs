//! Finite sets, by each method and under tight limits.

use laststone::Outcome;
use laststone_host::{Engine, Error, Game, Heap, Method, Resources, Sequence, Span, Sum};
use proptest::prelude::*;

use crate::{game, listed, power_of_ten, seeded, sum};

fn best(engine: &mut Engine, text: &str, heap: u64) -> Result<(Outcome, Option<u64>), Error> {
    let solution = engine.solve(&sum(text, [heap]))?;
    Ok((solution.outcome, solution.best.map(|best| best.take)))
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The window never uses the period, and rolls many times over on the way.
    #[test]
    fn far_heaps_by_window_and_by_rule(
        moves in prop::collection::btree_set(1..140u64, 1..4),
        misere: bool,
        from in 500_000..700_000u64,
    ) {
        let game = Game::from_moves(moves).unwrap();
        let ask = |method, from: Heap| {
            let mut engine = Engine::default().with_misere(misere).with_method(method);
            let span = Span::new(game.clone(), from.clone(), from.plus(300));
            let sum = Sum::new(game.clone(), [from.plus(300), 5.into(), from]).unwrap();
            let (mut losing, mut rows) = (Vec::new(), Vec::new());
            engine.losing(&span, keep(&mut losing)).unwrap();
            engine.table(&span, true, keep(&mut rows)).unwrap();
            (listed(&mut engine, &sum, 1_000), losing, rows)
        };
        let rolled = ask(Method::Window, from.into());
        prop_assert_eq!(&ask(Method::Rule, from.into()), &rolled);

        let period = Engine::default().period(&game, Sequence::Nimbers).unwrap().period;
        let length = period.unwrap().length();
        let huge = power_of_ten(50).to_big() * length + from;
        prop_assert_eq!(&ask(Method::Auto, huge.into()), &rolled);
        let straddling = u64::MAX - (u64::MAX - from) % length;
        prop_assert_eq!(&ask(Method::Auto, straddling.into()), &rolled);
    }
}

fn keep<T>(kept: &mut Vec<T>) -> impl FnMut(T) -> Result<(), Error> {
    |item| {
        kept.push(item);
        Ok(())
    }
}

#[test]
fn whole_periods_are_counted_at_once() {
    let periods = power_of_ten(1_000).to_big();
    let count = Engine::default().count_losing(&Span::new(game("1,3,7,8"), 1, &periods * 15u8));
    assert_eq!(count, Ok((periods * 4u8).into()));
}

#[test]
fn a_small_heap_does_not_wait_for_a_long_period() {
    let solve = |method, heap| {
        let engine = Engine::new(Resources::default().with_budget(1_000));
        best(&mut engine.with_method(method), "3,24,91,112,115", heap)
    };
    let undecided = Err(Error::Undecided { searched: 1_000 });
    assert_eq!(solve(Method::Auto, 3), Ok((Outcome::Win, Some(3))));
    assert!(solve(Method::Auto, 1_000).is_ok());
    assert_eq!(solve(Method::Auto, 1_001), undecided);
    assert_eq!(solve(Method::Rule, 3), undecided);
    assert_eq!(
        solve(Method::Window, 1_001),
        Err(Error::OverBudget {
            needed: 1_001,
            budget: 1_000
        })
    );
}

fn window_in_a_megabyte() -> Engine {
    Engine::new(Resources::default().with_memory(1_000_000)).with_method(Method::Window)
}

#[test]
fn the_window_and_the_walk_fit_in_a_megabyte() {
    for (text, take) in [("1,3,7,8", 8), ("k=100000", 912)] {
        assert_eq!(
            best(&mut window_in_a_megabyte(), text, 100_000_000),
            Ok((Outcome::Win, Some(take)))
        );
    }
}

#[test]
fn earlier_questions_never_make_a_later_one_fail() {
    let mut engine = window_in_a_megabyte();
    for _ in 0..12 {
        assert_eq!(
            best(&mut engine, "1,3,7,8", 15_000_000),
            Ok((Outcome::Loss, None))
        );
    }
    // Room to spare for the second sum would take in more moves than nim-values allow.
    let mut engine = Engine::default();
    for heap in [50_000, 60_000] {
        let (_, moves) = listed(&mut engine, &sum("1-100000", [heap, 1]), 1);
        assert_eq!(moves[0].take, heap - 1);
    }
}

#[test]
fn rules_in_words() {
    let words = |moves: &[u64], sequence, misere| {
        let game = Game::from_moves(moves.iter().copied()).unwrap();
        Engine::default()
            .with_misere(misere)
            .period(&game, sequence)
            .unwrap()
            .rule
    };
    let outcomes = |moves, misere| words(moves, Sequence::Outcomes, misere).unwrap();
    assert_eq!(
        outcomes(&[1, 3, 7, 8], false),
        "losing exactly when n mod 15 is 0, 2, 4 or 6"
    );
    assert_eq!(
        outcomes(&[1, 3, 7, 8], true),
        "losing exactly when n mod 15 is 1, 3, 5 or 7"
    );
    assert_eq!(
        outcomes(&[50], false),
        "losing exactly when n mod 100 is 0 to 49"
    );
    assert_eq!(
        outcomes(&[2, 4, 7], false),
        "losing exactly when n is 0 or 1, or when n >= 4 and n mod 3 is 0"
    );
    assert_eq!(
        words(&[2, 4, 7], Sequence::Nimbers, false).unwrap(),
        "nim-values begin 0 0 1 1 2 2 0 3, then repeat 1 0 2"
    );
    assert_eq!(words(&[1, 8, 31, 38, 39], Sequence::Outcomes, false), None);
}
