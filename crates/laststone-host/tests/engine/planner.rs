//! However a game is spelt, and whichever question is asked, it gets the same method.

use itertools::Itertools;
use laststone::Outcome;
use laststone_host::{Engine, Error, ErrorKind, Game, Heap, Resources, Sequence, Span, Sum};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{game, listed, power_of_ten, seeded, sum};

/// A built-in game, and other ways to write it.
fn respelt() -> impl Strategy<Value = (String, Vec<String>)> {
    let set = prop::collection::btree_set(1..90u64, 1..5).prop_map(|set| {
        let list = set.iter().join(",");
        let spellings = vec![
            format!(
                "n -> {}",
                set.iter().map(|take| format!("n-{take}")).join("; ")
            ),
            format!("h -> h-t for t in {{{list}}} if t <= h"),
            format!("n -> x for x in 0..n if n-x in {{{list}}}"),
            format!(
                "n -> {}",
                set.iter()
                    .map(|take| format!("-{take}+n if n >= {take}"))
                    .join("; ")
            ),
        ];
        (list, spellings)
    });
    let range = (1..200u64, 0..200u64).prop_map(|(low, more)| {
        let high = low + more;
        let spellings = vec![
            format!("n -> n-t if {low} <= t <= {high}"),
            format!("n -> x for x in max(0,n-{high})..n-{low}"),
            format!("n -> n-{low}-x for x in 0..{more}"),
        ];
        (format!("{low}-{high}"), spellings)
    });
    let code = prop::collection::vec(0..8u8, 0..3).prop_map(|mut digits| {
        digits.push(7);
        let ways = |digit: u8, t: usize| {
            let all = [
                format!("0 if n == {t}"),
                format!("n-{t} if n > {t}"),
                format!("n-{t}-x plus x for x in 1..n-{t}-1"),
            ];
            (0..3)
                .zip(all)
                .filter(move |(bit, _)| digit >> bit & 1 == 1)
                .map(|way| way.1)
        };
        let moves = (1..)
            .zip(&digits)
            .flat_map(|(t, &digit)| ways(digit, t))
            .join("; ");
        (
            format!("0.{}", digits.iter().join("")),
            vec![format!("n -> {moves}")],
        )
    });
    let named = [
        (
            "nim",
            "n -> n-t|n -> x for x in 0..n-1|n -> n-x-y for x in 1..n for y in 0..1",
        ),
        (
            "squares",
            "n -> n-t*t|n -> n-x**2 for x in 1..isqrt(n)|n -> n-t if is_square(t)",
        ),
        ("triangular", "n -> n-t*(t+1)/2"),
        ("powers-of-3", "n -> n-3**x for x in 0..n"),
        ("1,primes", "n -> n-1; n-p for p in primes"),
        ("kayles", "n -> x plus n-t-x for t in 1..2 for x in 0..n-t"),
        ("grundy", "n -> t plus n-t if t < n && t != n-t"),
        (
            "wythoff",
            "x,y -> x-t,y-t; x,y-t; x-t,y|a,b -> x,b for x in 0..a; a,x for x in 0..b; x,b-a+x for x in 0..a",
        ),
    ];
    let named = select(named.to_vec()).prop_map(|(name, spellings)| {
        (
            name.into(),
            spellings.split('|').map(String::from).collect(),
        )
    });
    prop_oneof![set, range, code, named]
}

/// The outcome, and the heaps that each winning move leaves.
fn answer(game: &Game, heaps: &[u64], misere: bool) -> (Outcome, Vec<Vec<Heap>>) {
    let sum = Sum::new(game.clone(), heaps.iter().copied()).unwrap();
    let (solution, moves) = listed(&mut Engine::default().with_misere(misere), &sum, usize::MAX);
    let left = |ply| {
        let heaps = sum.after(ply).unwrap().heaps().to_vec();
        heaps
            .into_iter()
            .filter(|heap| *heap != 0.into())
            .sorted()
            .collect()
    };
    (
        solution.outcome,
        moves.into_iter().map(left).sorted().dedup().collect(),
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_respelling_gets_the_same_answers_by_the_same_plan(
        (name, spellings) in respelt(),
        heaps in prop::array::uniform2(0..300u64),
        misere: bool,
    ) {
        let known = game(&name);
        let heaps = heaps.map(|heap| if misere && known.splits() { heap % 12 } else { heap });
        for text in spellings {
            let written = game(&text);
            prop_assert_eq!(answer(&written, &heaps, misere), answer(&known, &heaps, misere), "{}", text);
            let sum = Sum::new(written, [100, 100]).unwrap();
            let reason = Engine::default().explain(&sum, Sequence::Outcomes).unwrap().join("\n");
            let is_named = reason.contains(&format!("those of {}.", known.brief()));
            prop_assert!(is_named || sum.moves().next().is_none(), "{}", reason);
        }
    }

    /// The table of all the positions, with the parameter as one of their numbers, knows nothing of this.
    #[test]
    fn a_parameter_gives_the_game_with_that_number_typed_in(
        moves in select(vec!["n-1,k; n-2,k; n-k,k", "n-t,k if t <= k", "n/2,k; n-t,k if t % 3 == k % 3", "t,k plus n-t-k,k", "k-t,k if n > k"]),
        misere: bool,
    ) {
        let game = game(&format!("n,k -> {moves}"));
        let (span, mut rows) = (Span::new(game.clone(), 1, 11), Vec::new());
        let mut engine = Engine::default().with_misere(misere);
        engine.table(&span, false, |entry| { rows.push(entry); Ok::<_, Error>(()) }).unwrap();
        for row in rows {
            let mut sum = Sum::new(game.clone(), span.position(row.offset)).unwrap();
            let solution = engine.solve(&sum).unwrap();
            prop_assert_eq!(solution.outcome, row.outcome);
            if let Some(best) = solution.best {
                sum.play(best).unwrap();
                prop_assert_eq!(engine.outcome(&sum), Ok(Outcome::Loss));
            }
        }
    }
}

#[test]
fn a_game_that_only_begins_like_another_keeps_its_own_moves() {
    let wins = |text, heaps: &[u64]| answer(&game(text), heaps, false).0 == Outcome::Win;
    assert!(!wins("n -> n-t if t <= 3 && n != 1001", &[1001]));
    assert!(!wins("n -> n-t if n != 500", &[500]));
    assert!(wins(
        "a,b -> a-t,b; a,b-t; a-t,b-t; 0,0 if a == 40",
        &[40, 65]
    ));
    // Its takes stop at half the heap.
    assert!(!wins("n -> n-t/2 if t <= 100", &[3]));
}

#[test]
fn one_solve_takes_numbers_of_any_size() {
    let huge = power_of_ten(30);
    let solve = |text, heaps: &[Heap], misere| {
        let sum = Sum::new(game(text), heaps.iter().cloned()).unwrap();
        Engine::default().with_misere(misere).solve(&sum).unwrap()
    };
    let nim = solve("nim", &[huge.clone(), 5.into()], true);
    assert_eq!(nim.large_move.unwrap().take, Some(huge.minus(5)));
    let nim = solve("nim", &[huge.clone(), 1.into()], true);
    assert_eq!(nim.large_move.unwrap().take, Some(huge.clone()));
    assert_eq!(
        solve("nim", &[huge.clone(), huge.clone()], true).outcome,
        Outcome::Loss
    );
    let given = solve("{1,2,k}", &[huge.plus(1), 9.into()], false);
    assert_eq!(
        given.large_move.unwrap().leaves,
        Some(vec![huge.clone(), 9.into()])
    );
    let kayles = solve(
        "n -> x plus n-t-x for t in 1..2 for x in 0..n-t",
        &[huge],
        false,
    );
    assert!(kayles.outcome == Outcome::Win && kayles.large_move.is_some());
}

const WITH_A_PASS: &str = "n,z -> n-s,z for s in {2,12,14}; n,0 if n>=2 && z==1";

#[test]
fn every_question_uses_a_rule_that_holds_only_where_it_asks() {
    let mut engine = Engine::default();
    assert_eq!(
        engine.nimber(&sum(WITH_A_PASS, [1_000_000_000_000_000_000, 1])),
        Ok(3)
    );

    let line = |to: u64| Span::new(game(WITH_A_PASS), 0, to).only("z == 1").unwrap();
    let (mut values, mut tabled) = (Vec::new(), Engine::default());
    tabled
        .nimbers(&line(2_000), |_, value| {
            values.push(value);
            Ok::<_, Error>(())
        })
        .unwrap();
    let period = engine
        .period_in(&line(0), Sequence::Nimbers)
        .unwrap()
        .period
        .unwrap();
    let (start, length) = (period.preperiod() as usize, period.length() as usize);
    assert_eq!(
        values[start..values.len() - length],
        values[start + length..]
    );
    assert!(start == 0 || values[start - 1] != values[start - 1 + length]);

    let losses = |heaps: &[u64]| heaps.iter().filter(|&&value| value == 0).count() as u64;
    let (repeats, cycle) = (1 << 50, &values[start..start + length]);
    let count = engine.count_losing(&line((start + repeats * length - 1) as u64));
    assert_eq!(
        count,
        Ok((losses(&values[..start]) + repeats as u64 * losses(cycle)).into())
    );
}

#[test]
fn a_periods_rule_in_words_leaves_no_heap_out() {
    let rule = |span: &Span, of| Engine::default().period_in(span, of).unwrap().rule;
    let all = |text| Span::new(game(text), 0, 0);
    for (text, of) in [
        ("{1,2,k}", Sequence::Nimbers),
        ("n,k -> n-1,k if n % k != 0; n-2,k", Sequence::Outcomes),
    ] {
        let [whole, odd] = ["k == 9", "k == 9 && n % 2 == 1"].map(|it| all(text).only(it).unwrap());
        assert!(rule(&whole, of).is_some());
        assert_eq!(rule(&odd, of), rule(&whole, of));
    }
    let flag = all("n,s where s <= 1 -> n-t,1-s for t in 1..2+s");
    for span in [
        all("n where n >= 5 -> n-1; n-2"),
        all("n where n != 3 -> n-1; n-2"),
        flag.only("s == 1 && n > 30").unwrap(),
    ] {
        assert_eq!(rule(&span, Sequence::Nimbers), None);
    }
}

#[test]
fn positions_outside_a_games_where_do_not_exist() {
    let text =
        "n,s where s <= 1 -> n-t,1-s for t in {1,2} if s == 0; n-t,1-s for t in {1,3} if s == 1";
    let refusal = Sum::new(game(text), [5, 2]).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::BadInput);

    // A flag is not sized like a heap, and the range is of the heap alone.
    let mut engine = Engine::new(Resources::default().with_memory(20_000_000));
    let (span, mut rows) = (Span::new(game(text), 100_000, 100_001), Vec::new());
    engine
        .table(&span, true, |entry| {
            rows.push(span.position(entry.offset));
            Ok::<_, Error>(())
        })
        .unwrap();
    let expected = [[100_000, 0], [100_000, 1], [100_001, 0], [100_001, 1]];
    assert_eq!(rows, expected.map(|position| position.map(Heap::from)));
    assert!(
        engine
            .period(&game(text), Sequence::Outcomes)
            .unwrap()
            .period
            .is_some()
    );

    let sorted = game("a,b,c where a <= b <= c -> a-t,b,c; a,b-t,c; a,b,c-t");
    let mut losing = Vec::new();
    engine
        .losing_positions(&Span::new(sorted.clone(), 0, 6), |it| {
            losing.push(it.to_vec());
            Ok::<_, Error>(())
        })
        .unwrap();
    let all = (0..3).map(|_| 0..=6).multi_cartesian_product();
    assert_eq!(
        losing,
        Vec::from_iter(all.filter(|it| it.is_sorted() && it[0] + it[1] == it[2]))
    );
    // Pairs a <= b with a + b <= 2m number (m + 1)^2.
    assert_eq!(
        engine.count_losing(&Span::new(sorted, 0, 2_000_000)),
        Ok((1_000_001 * 1_000_001).into())
    );
}

#[test]
fn the_k_multiple_game_is_counted_as_it_is_when_written_out() {
    let (mut engine, last) = (Engine::default(), 1_000_000_000_000_000_000);
    let span = |text| Span::new(game(text), 1, last);
    let written = span("n,m -> n-t,min(2*t,n-t) if t <= m")
        .only("m == 2000")
        .unwrap();
    let count = engine.count_losing(&written).unwrap();
    assert_eq!(
        engine
            .count_losing(&span("k=2").after_take(Some(1_000)).unwrap())
            .as_ref(),
        Ok(&count)
    );
    assert_eq!(
        engine.count_losing(&span("k=2").only("m == 2000").unwrap()),
        Ok(count)
    );
}
