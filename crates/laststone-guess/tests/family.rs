//! Theorems for every value of a parameter, against brute force.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use laststone_base::{Error, Meter, Of, Resources, Work};
use laststone_check::family::{Change, Digits, tracks};
use laststone_check::{Logic, System};
use laststone_general::General;
use laststone_guess::{FamilyRule, FamilySearch, ProvedRule, Read, Table};
use laststone_rules::expression::Expr;
use laststone_rules::{Game, Kind, Written};
use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(32),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn meter() -> Meter {
    Meter::new(Work::Proof, &Resources::default())
}

fn big(numbers: &[i64]) -> Vec<BigUint> {
    numbers.iter().map(|&it| (it as u64).into()).collect()
}

fn written(text: &str) -> Arc<Written> {
    text.parse::<Game>().unwrap().written().unwrap()
}

fn tables(game: &Arc<Written>, of: Of, sides: &[usize], meter: &Meter) -> Result<Table, Error> {
    let mut solver = General::new(&Game(Kind::Written(Arc::clone(game))), of);
    let corner = Vec::from_iter(sides.iter().map(|&side| side as u64 - 1));
    solver.value(&corner, meter.resources())?;
    let value = |pile: &[u64]| solver.value(pile, meter.resources());
    Table::new(of, game.region.as_ref(), sides, meter, value)
}

fn search<T>(game: &str, of: Of, ask: impl FnOnce(&mut FamilySearch, &Written) -> T) -> T {
    let (game, meter) = (written(game), meter());
    ask(
        &mut FamilySearch::new(&game, of, None, &tables, &meter).unwrap(),
        &game,
    )
}

/// The theorem, with its strategy.
fn proved(game: &str, of: Of) -> FamilyRule {
    search(game, of, |search, _| {
        let mut rule = search
            .run()
            .unwrap_or_else(|error| panic!("{game} {of:?}: {error}"));
        search.add_strategy(&mut rule.theorem);
        rule
    })
}

/// The values of the heaps below `end`, straight from the definitions.
fn naive(takes: &[i64], of: Of, end: i64) -> Vec<i64> {
    let mut values = Vec::new();
    for heap in 0..end {
        let legal = takes.iter().filter(|&&take| (1..=heap).contains(&take));
        let left = Vec::from_iter(legal.map(|take| values[(heap - take) as usize]));
        values.push(match of {
            Of::Nimbers => (0..).find(|value| !left.contains(value)).unwrap(),
            Of::Outcomes => left.contains(&0).into(),
            Of::Misere => (left.contains(&0) || left.is_empty()).into(),
        });
    }
    values
}

/// The formula has every value, and the strategy wins every position that can be won by a move.
fn agrees(rule: &FamilyRule, parameters: &[i64], takes: &[i64]) {
    let (theorem, size) = (&rule.theorem, parameters.iter().sum::<i64>());
    let values = naive(takes, theorem.of, 7 * size + 20);
    for (heap, &value) in (0..).zip(&values) {
        let position = [&[heap], parameters].concat();
        assert!(
            laststone_guess::fits(theorem.of, &theorem.formula, &position, value as u32),
            "{position:?}"
        );
        if value > 0 && takes.iter().any(|take| (1..=heap).contains(take)) {
            let mut cases = theorem.strategy.as_ref().unwrap().iter();
            let case = cases
                .find(|case| case.test.holds(&position).unwrap())
                .unwrap();
            let left = case.leaves[0].value(&position).unwrap();
            assert!(
                takes.contains(&(heap - left)) && values[left as usize] == 0,
                "{position:?}"
            );
        }
    }
}

#[test]
fn each_theorem_agrees_with_brute_force_for_every_k_to_200() {
    type Takes = fn(i64) -> Vec<i64>;
    let all = [Of::Outcomes, Of::Misere, Of::Nimbers];
    let families: [(&str, &[Of], Takes); 4] = [
        ("{1..k}", &all, |k| (1..=k).collect()),
        ("{1,k}", &all, |k| vec![1, k]),
        ("{1,2,k}", &all, |k| vec![1, 2, k]),
        ("{k,k+1,2*k+1}", &all[..1], |k| vec![k, k + 1, 2 * k + 1]),
    ];
    for (game, ofs, takes) in families {
        for &of in ofs {
            let rule = proved(game, of);
            (0..=200).for_each(|k| agrees(&rule, &[k], &takes(k)));
        }
    }
}

#[test]
fn a_range_has_one_theorem_for_both_its_ends() {
    let rule = proved("{a..b}", Of::Outcomes);
    for (a, b) in iproduct!(0..=200, 0..=200).filter(|(a, b)| a * b < 600 || (a + 7 * b) % 31 == 0)
    {
        agrees(&rule, &[a, b], &Vec::from_iter(a..=b));
    }
}

#[test]
fn two_heaps_lose_when_their_remainders_are_equal() {
    let rule = proved(
        "a,b,k -> a-t,b,k if t <= k; a,b-t,k if t <= k",
        Of::Outcomes,
    );
    assert!(rule.theorem.strategy.is_some());
    for k in 0..=200 {
        let values = naive(&Vec::from_iter(1..=k), Of::Nimbers, 2 * k + 9);
        for ((a, x), (b, y)) in iproduct!((0..).zip(&values).step_by(5), (0..).zip(&values)) {
            assert_eq!(rule.theorem.formula.holds(&[a, b, k]), Ok(x == y));
        }
    }
}

#[test]
fn a_rule_that_breaks_at_one_large_k_is_refuted_there() {
    let game = "n,k -> n-t,k if t <= k && (k != 1000001 || t != 7)";
    for (of, claim) in [(Of::Outcomes, "n % (k+1) == 0"), (Of::Nimbers, "n % (k+1)")] {
        search(game, of, |search, game| {
            let wrong = search.check(&Expr::parse(claim, &game.names).unwrap());
            let wrong = wrong.unwrap().err().unwrap();
            assert_eq!(wrong.position, [7u64.into(), 1_000_001u64.into()]);
            assert_eq!(wrong.value.to_u64(), Some(0));
            assert!(search.run().is_err());
            assert_eq!(search.counterexample, Some(wrong));
        });
    }
}

#[test]
fn an_exception_beyond_the_tables_gets_a_case_of_its_own() {
    let rule = proved(
        "n,k -> n-t,k if t <= k && (k != 150 || t < 4)",
        Of::Outcomes,
    );
    agrees(&rule, &[150], &[1, 2, 3]);
    agrees(&rule, &[151], &Vec::from_iter(1..=151));
}

#[test]
fn play_that_need_not_end_and_a_unit_that_can_be_0_prove_nothing() {
    for (game, claim) in [
        ("n,k -> n+1,k; n-1,k", "n % 2 == 0"),
        ("n,k -> n-t,k if t < k", "n % k == 0"),
    ] {
        search(game, Of::Outcomes, |search, game| {
            assert!(
                search
                    .check(&Expr::parse(claim, &game.names).unwrap())
                    .is_err()
            );
        });
    }
}

#[test]
fn the_period_by_cases_is_the_least() {
    let [start, period] = search("{1,2,k}", Of::Outcomes, |search, _| {
        let rule = search.run().unwrap();
        let (period, is_proved) = search.period(&rule.theorem.formula).unwrap();
        assert!(is_proved);
        period
    });
    for k in 0..=200 {
        let least = if k % 3 == 0 && k > 0 { k + 1 } else { 3 };
        assert_eq!(
            [start.value(&[0, k]), period.value(&[0, k])],
            [Ok(0), Ok(least)]
        );
    }
    let (game, meter) = (written("{1..k}"), meter());
    let logic = Logic {
        system: System::BINARY,
        meter: &meter,
    };
    let family = laststone_check::family::Family::new(logic, &game, Of::Outcomes, None);
    let expr = |text| Expr::parse(text, &game.names).unwrap();
    let passes = |repeat: [_; 2]| {
        family
            .has_period(&expr("n % (k+1) == 0"), 0, &repeat.map(expr))
            .unwrap()
    };
    assert!(passes(["0", "k+1"]));
    for wrong in [
        ["1", "k+1"],
        ["0", "2*k+2"],
        ["0", "k+2"],
        ["0", "k == 77777 ? 1 : k+1"],
    ] {
        assert!(!passes(wrong), "{wrong:?}");
    }
}

#[test]
fn a_theorem_lists_every_move_and_counts_every_loss() {
    let (rule, meter) = (proved("{1,2,k}", Of::Nimbers), meter());
    let mut losses = Vec::new();
    for k in 0..=30 {
        let values = naive(&[1, 2, k], Of::Nimbers, 61);
        losses.extend(
            (0..=60)
                .filter(|&n| values[n as usize] == 0)
                .map(|n| [n, k]),
        );
        for (n, wanted) in iproduct!(0..=60, 0..4) {
            let reaches =
                |take: &i64| (1..=n).contains(take) && values[(n - take) as usize] == wanted;
            let takes = [1, 2, k].into_iter().filter(reaches).sorted().dedup();
            let mut ways = Vec::new();
            let each = &mut |way: &[BigInt]| {
                ways.push(way[0].clone());
                true
            };
            rule.ways(0, &big(&[n, k]), &big(&[wanted])[0], &meter, each)
                .unwrap();
            assert_eq!(ways, Vec::from_iter(takes.map(BigInt::from)));
        }
    }
    for (from, to, test) in [
        (0, 30, "1"),
        (7, 29, "n % 2 == 0"),
        (3, 60, "k == 9"),
        (4, 60, "n > k && k < 25"),
    ] {
        let (test, ends) = (Expr::parse(test, &["n", "k"]).unwrap(), big(&[from, to]));
        let is_asked = |it: &&[i64; 2]| {
            it.iter().all(|x| (from..=to).contains(x)) && test.holds(*it) == Ok(true)
        };
        let count = rule.count(Of::Outcomes, [&ends[0], &ends[1]], Some(&test), &meter);
        assert_eq!(
            count,
            Ok(losses.iter().filter(is_asked).count().into()),
            "{test:?}"
        );
    }
}

/// Tests of n, m and k that divide by `units`.
fn sentence(units: &'static [&str]) -> impl Strategy<Value = String> {
    let leaf = select(&["n", "m", "n", "k", "0", "1", "3"][..]).prop_map(String::from);
    let term = leaf.prop_recursive(3, 8, 2, move |term| {
        let one = select(
            &[
                "-X",
                "abs(X)",
                "2*X",
                "X % 3",
                "X // 2",
                "X % U",
                "X // U",
                "X % U",
                "X // U * U",
                "X % (2*U)",
                "X // (2*U)",
            ][..],
        );
        let two = select(
            &[
                "X + Y",
                "X - Y",
                "min(X, Y)",
                "max(X, Y)",
                "X < Y ? X : 2",
                "!X + Y",
                "(X % U) xor (Y % U)",
            ][..],
        );
        (prop_oneof![one, two], term.clone(), term, select(units)).prop_map(|(form, x, y, unit)| {
            format!(
                "({})",
                form.replace('X', &x).replace('Y', &y).replace('U', unit)
            )
        })
    });
    let test = (
        term.clone(),
        select(&["<", "<=", "==", "!=", ">", ">="][..]),
        term,
    )
        .prop_map(|(a, is, b)| format!("({a} {is} {b})"));
    (test.clone(), select(&["&&", "||", "&& !"][..]), test)
        .prop_map(|(a, and, b)| format!("{a} {and} {b}"))
}

#[test]
fn the_change_of_numbers_keeps_the_truth_of_every_sentence() {
    let schemes: [(&[&str], usize); 3] = [
        (&["(k+1)"], 1),
        (&["(2*k+3)", "(k+1)"], 1),
        (&["(m+k+2)", "(k+1)"], 2),
    ];
    for (units, count) in schemes {
        let expr = |text: &str| Expr::parse(text, &["n", "m", "k"]).unwrap();
        let change = |unit: &&str| Change {
            unit: expr(unit),
            split: (0..3).filter(|&at| !expr(unit).uses(at)).collect(),
        };
        let changes = Vec::from_iter(units[..count].iter().map(change));
        let decided = std::cell::Cell::new(0);
        let check = |text: String| {
            let meter = Meter::new(Work::Proof, &Resources::default().with_budget(20_000_000));
            let logic = Logic {
                system: System::BINARY,
                meter: &meter,
            };
            let (digits, test) = (
                Digits {
                    logic,
                    changes: &changes,
                },
                expr(&text),
            );
            let all = digits
                .every(&logic.constant(Vec::new(), true).unwrap(), &[0, 1, 2])
                .unwrap();
            let set = digits
                .truth(&all, &test)
                .and_then(|set| logic.over(tracks(&changes, &[0, 1, 2]), &set));
            let Ok(set) = set else { return Ok(()) };
            decided.set(decided.get() + 1);
            for (n, m, k) in iproduct!((0..30).chain([97, 1234]), 0..9, [0, 1, 2, 3, 6]) {
                let (position, mut spelt) = ([n, m, k], Vec::new());
                for (at, mut rest) in position.into_iter().enumerate() {
                    for change in changes.iter().filter(|change| change.split.contains(&at)) {
                        let unit = change.unit.value(&position).unwrap();
                        spelt.push(rest / unit);
                        rest %= unit;
                    }
                    spelt.push(rest);
                }
                prop_assert_eq!(
                    Ok(set.contains(&big(&spelt))),
                    test.holds(&position),
                    "{:?}",
                    position
                );
            }
            Ok(())
        };
        TestRunner::new(config(150))
            .run(&sentence(units), check)
            .unwrap();
        assert!(decided.get() >= 20, "only {} were decided", decided.get());
    }
}

proptest! {
    #![proptest_config(config(40))]

    /// Most of these claims are false, and some only for larger k.
    #[test]
    fn a_claim_is_proved_or_refuted_at_its_first_position(
        takes in select(&["1..k", "1,k", "1,2,k", "2..k+1", "k,k+1"][..]),
        period in select(&["k+1", "k+3", "2*k+1"][..]),
        claim in select(&["R == 0", "R < 2", "R < k", "R % 2 == 0 && R != k", "k % 2 == 1 ? n % 2 == 0 : R % 2 == 0 && R != k"][..]),
        of in select(&[Of::Outcomes, Of::Misere][..]),
    ) {
        let expr = |text: &str| Expr::parse(text, &["n", "k"]).unwrap();
        let (is_take, claim) = (expr(&format!("n in {{{takes}}}")), expr(&claim.replace('R', &format!("n % ({period})"))));
        let game = format!("n,k where k >= 2 -> n-t,k for t in {{{takes}}}");
        let verdict = search(&game, of, |search, _| search.check(&claim)).unwrap();
        let first = (2..40).find_map(|k| {
            let takes = Vec::from_iter((1..99).filter(|&t| is_take.holds(&[t, k]) == Ok(true)));
            let mut values = (0..).zip(naive(&takes, of, 400));
            let (n, value) = values.find(|&(n, value)| claim.holds(&[n, k]) != Ok(value == 0))?;
            Some([n, k, value].map(|it| Some(it as u64)).to_vec())
        });
        let found = verdict.err().map(|it| it.position.iter().chain([&it.value]).map(|it| it.to_u64()).collect());
        prop_assert_eq!(found, first);
    }
}
