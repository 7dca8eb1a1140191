//! Ranges of heaps, and their periods.

use laststone::Outcome;
use laststone_host::{Engine, Entry, Error, Heap, Sequence, Span};
use proptest::prelude::*;

use crate::naive::{Rules, Tree, any_rules, any_set};
use crate::{game, power_of_ten, seeded, sum};

fn keep<T>(kept: &mut Vec<T>) -> impl FnMut(T) -> Result<(), Error> {
    |item| {
        kept.push(item);
        Ok(())
    }
}

fn table(engine: &mut Engine, span: &Span) -> Vec<Entry> {
    let mut entries = Vec::new();
    engine.table(span, true, keep(&mut entries)).unwrap();
    entries
}

fn losing(engine: &mut Engine, span: &Span) -> Vec<u64> {
    let mut offsets = Vec::new();
    engine.losing(span, keep(&mut offsets)).unwrap();
    assert_eq!(engine.count_losing(span), Ok((offsets.len() as u64).into()));
    offsets
}

fn period(name: &str, sequence: Sequence) -> Option<(u64, u64)> {
    let proved = Engine::default().period(&game(name), sequence).unwrap();
    proved
        .period
        .map(|period| (period.preperiod(), period.length()))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn ranges_agree_with_the_game_tree(rules in any_rules(), misere: bool, from in 0..200u64, more in 0..200u64, last_take in 0..3u64) {
        prop_assume!(!matches!(rules, Rules::Wythoff));
        let (from, more) = match rules {
            Rules::Multiple(..) => (from % 40, more % 40),
            _ if rules.splits() => (from % 8, more % 11),
            _ => (from, more),
        };
        let second = if matches!(rules, Rules::Multiple(..)) { last_take } else { 0 };
        let span = Span::new(rules.game(), from, from + more).after_take((last_take > 0).then_some(last_take))?;
        let (mut tree, engine) = (Tree::new(vec![rules], misere), || Engine::default().with_misere(misere));
        let entries = table(&mut engine(), &span);
        prop_assert!(entries.iter().map(|entry| entry.offset).eq(0..=more));
        for entry in &entries {
            let pile = [(0, from + entry.offset, second)];
            prop_assert_eq!(entry.outcome, tree.outcome(&pile));
            prop_assert_eq!(entry.best, tree.winning_moves(&pile).first().copied());
            prop_assert_eq!(entry.nimber, (!misere).then(|| tree.nimber(&pile)));
        }
        if !misere {
            let (mut records, mut seen) = (Vec::new(), std::collections::HashSet::new());
            engine().records(&span, keep(&mut records))?;
            prop_assert!(records.iter().eq(entries.iter().filter(|entry| seen.insert(entry.nimber))));
        }
        let losses = entries.iter().filter(|entry| entry.outcome == Outcome::Loss);
        prop_assert_eq!(losing(&mut engine(), &span), Vec::from_iter(losses.map(|entry| entry.offset)));
    }

    #[test]
    fn periods_are_right_and_minimal(rules in any_set(), misere: bool, of_nimbers: bool) {
        let (game, mut engine) = (rules.game(), Engine::default().with_misere(misere && !of_nimbers));
        let sequence = if of_nimbers { Sequence::Nimbers } else { Sequence::Outcomes };
        let period = engine.period(&game, sequence)?.period.unwrap();
        let (start, length) = (period.preperiod() as usize, period.length() as usize);
        prop_assume!(start + length < 600);
        let (mut tree, last) = (Tree::new(vec![rules], engine.is_misere()), start + 2 * length + 450);
        let mut value = |n| if of_nimbers { tree.nimber(&[(0, n, 0)]) } else { tree.outcome(&[(0, n, 0)]) as u64 };
        let values = Vec::from_iter((0..=last as u64).map(&mut value));
        let repeats = |start: usize, by: usize| values[start..].iter().zip(&values[start + by..]).all(|(a, b)| a == b);
        prop_assert!(repeats(start, length) && (start == 0 || !repeats(start - 1, length)));
        prop_assert!((1..length).all(|shorter| !repeats(start, shorter)));

        // Far out, the same heaps lose and the same moves win.
        let near = 1_000 * engine.period(&game, Sequence::Nimbers)?.period.unwrap().length();
        let far = Heap::from(power_of_ten(30).to_big() * near);
        let spans = [Heap::from(near), far].map(|from| Span::new(game.clone(), from.clone(), from.plus(1_500)));
        prop_assert_eq!(table(&mut engine, &spans[0]), table(&mut engine, &spans[1]));
        let losses = table(&mut engine, &spans[0]).into_iter().filter(|entry| entry.outcome == Outcome::Loss);
        prop_assert_eq!(losing(&mut engine, &spans[1]), Vec::from_iter(losses.map(|entry| entry.offset)));
    }

    /// A range of a large k is followed by an odometer, and one heap by a walk.
    #[test]
    fn ranges_of_a_large_multiplier(k in prop_oneof![3..60u64, 1..100_000u64], from in 0..1_000_000_000u64, misere: bool) {
        let (name, mut engine) = (format!("k={k}"), Engine::default().with_misere(misere));
        let mut entries = Vec::new();
        engine.table(&Span::new(game(&name), from, from + 40), false, keep(&mut entries))?;
        let mut alone = Engine::default().with_misere(misere);
        for entry in entries {
            prop_assert_eq!(entry.best, alone.solve(&sum(&name, [from + entry.offset]))?.best);
        }
    }

    #[test]
    fn losing_pairs(misere: bool, from in 0..9u64, to in 0..25u64) {
        let (span, mut engine) = (Span::new(game("wythoff"), from, to), Engine::default().with_misere(misere));
        let (mut tree, to) = (Tree::new(vec![Rules::Wythoff], misere), to.max(from));
        let all = (from..=to).flat_map(|a| (a..=to).map(move |b| [a, b]));
        let mut pairs = Vec::new();
        engine.losing_pairs(&span, keep(&mut pairs))?;
        prop_assert_eq!(engine.count_losing(&span), Ok((pairs.len() as u64).into()));
        prop_assert_eq!(pairs, Vec::from_iter(all.filter(|&[a, b]| tree.outcome(&[(0, a, b)]) == Outcome::Loss)));
    }
}

/// From Achim Flammenkamp's table.
#[test]
fn published_octal_periods() {
    for (name, proved) in [
        ("kayles", (71, 12)),
        ("dawsons-kayles", (53, 34)),
        ("dawsons-chess", (52, 34)),
        ("0.156", (3_479, 349)),
        ("0.127", (46_578, 4)),
        ("0.16", (105_351, 149_459)),
        ("0.56", (326_640, 144)),
    ] {
        assert_eq!(period(name, Sequence::Nimbers), Some(proved), "{name}");
    }
}

#[test]
fn the_outcomes_of_an_octal_game_have_a_period_of_their_own() {
    assert_eq!(period("kayles", Sequence::Outcomes), Some((1, 1)));
    let rule = Engine::default()
        .period(&game("0.07"), Sequence::Outcomes)
        .unwrap()
        .rule;
    let expected = "or when n >= 36 and n mod 34 is 5, 9, 21, 25 or 29";
    assert!(rule.as_ref().unwrap().ends_with(expected), "{rule:?}");
    let all = Span::new(game("kayles"), 0, u64::MAX);
    assert_eq!(losing(&mut Engine::default(), &all), [0]);
}

#[test]
fn games_in_closed_form() {
    assert_eq!(period("nim", Sequence::Outcomes), Some((1, 1)));
    assert_eq!(period("nim", Sequence::Nimbers), None);
    assert_eq!(period("k=3", Sequence::Outcomes), None);
    assert_eq!(
        period("3-1e18", Sequence::Nimbers),
        Some((0, 10u64.pow(18) + 3))
    );
    let mut engine = Engine::default();
    let wide = Span::new(game("1e18-2e18"), 0, u64::MAX);
    assert_eq!(
        engine.count_losing(&wide),
        Ok((u64::MAX - 12 * 10u64.pow(18) + 1).into())
    );
    assert_eq!(
        losing(&mut engine, &Span::new(game("1-1000000"), 0, 10u64.pow(10))).len(),
        10_000
    );
    assert_eq!(
        losing(
            &mut engine,
            &Span::new(game("1-10000,20000"), 0, 10u64.pow(9))
        )
        .len(),
        99_991
    );
}

/// A range of a set with many moves finds its takes in ways of its own.
#[test]
fn the_takes_of_a_range_are_those_of_its_heaps() {
    for name in [
        "primes",
        "1-300,700",
        "200-500,650-900,901,1300",
        "3,40-400",
    ] {
        for (misere, from) in [(false, 0), (true, 0), (false, 30_000)] {
            let [mut engine, mut alone] = [(); 2].map(|()| Engine::default().with_misere(misere));
            let mut entries = Vec::new();
            let span = Span::new(game(name), from, from + 9_000);
            engine.table(&span, false, keep(&mut entries)).unwrap();
            let mut position = sum(name, [0]);
            for entry in entries {
                position.set_heaps(&[(from + entry.offset).into()]).unwrap();
                assert_eq!(entry.best, alone.solve(&position).unwrap().best, "{name}");
            }
        }
    }
}
