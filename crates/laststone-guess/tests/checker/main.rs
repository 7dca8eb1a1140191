//! The checker against brute force, and against machines and games that it must refuse.

mod answers;
mod refusals;

use std::collections::HashMap;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use laststone_base::{Error, Meter, Of, Resources, Work};
use laststone_check::{Logic, MAY_NOT_END, Proof, System, Verdict};
use laststone_guess::{Read, Search, Table};
use laststone_rules::expression::Expr;
use laststone_rules::{Game, Kind, Written};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const SYSTEMS: [System; 4] = [
    System::BINARY,
    System::Base(3),
    System::FIBONACCI,
    System::Metallic(2),
];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn meter(steps: u64) -> Meter {
    Meter::new(Work::Proof, &Resources::default().with_budget(steps))
}

fn big(numbers: &[u64]) -> Vec<BigUint> {
    numbers.iter().map(|&number| number.into()).collect()
}

fn tables(game: &Arc<Written>, of: Of, sides: &[usize], meter: &Meter) -> Result<Table, Error> {
    let (whole, mut known) = (Game(Kind::Written(Arc::clone(game))), HashMap::new());
    Table::new(of, game.region.as_ref(), sides, meter, |pile| {
        meter.spend(100 * pile.iter().sum::<u64>())?;
        Ok(naive(&whole, of, pile, &mut known))
    })
}

/// The proof, and the sides of the last table.
fn prove(game: &Game, of: Of, region: &str, meter: &Meter) -> Result<(Proof, Vec<usize>), Error> {
    let game = game.written().unwrap();
    let region = Expr::parse(region, &game.names).ok();
    let mut search = Search::new(game, of, region.as_ref(), &tables, meter);
    search.grow()?;
    Ok((search.run()?, search.table.unwrap().sides))
}

/// The value of `pile` from the legal moves alone, as a machine gives it.
fn naive(game: &Game, goal: Of, pile: &[u64], known: &mut HashMap<Vec<u64>, u64>) -> u64 {
    if let Some(&value) = known.get(pile) {
        return value;
    }
    let mut reached = Vec::new();
    let each = game
        .ruleset()
        .each_option(pile, &meter(u64::MAX), &mut |_, left| {
            let odd = left.0.iter().filter(|(_, count)| count % 2 == 1);
            reached.push(odd.fold(0, |sum, (pile, _)| sum ^ naive(game, goal, pile, known)));
            Ok(true)
        });
    each.unwrap();
    let mex = (0..).find(|value| !reached.contains(value)).unwrap();
    let value = match goal {
        Of::Nimbers => mex,
        Of::Outcomes => mex.min(1),
        Of::Misere => mex.min(1) | u64::from(reached.is_empty()),
    };
    known.insert(pile.into(), value);
    value
}

/// An expression in a and b, with every operation that the checker knows.
fn expression() -> impl Strategy<Value = String> {
    let leaves = ["a", "b", "a", "b", "0", "1", "2", "7", "12"];
    let remainders = ["a % 5", "b % 4", "(a - 2*b + 7) % 3", "0", "2"];
    prop_oneof![3 => expression_of(&leaves), 1 => expression_of(&remainders)]
}

fn expression_of(leaves: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    let leaf = select(leaves.to_vec()).prop_map(String::from);
    leaf.prop_recursive(3, 8, 3, |inner| {
        let forms = [
            "X + Y",
            "X - Y",
            "3 * X",
            "X * -2",
            "X // 3",
            "X // -2",
            "X % 3",
            "X % -4",
            "-X",
            "~X",
            "abs(X)",
            "min(X, Y)",
            "max(X, Y)",
            "X << 1",
            "X >> 2",
            "X & Y",
            "X | Y",
            "X xor Y",
            "(X xor Y) == 0",
            "X < Y",
            "X <= Y",
            "X > Y",
            "X >= Y",
            "X == Y",
            "X != Y",
            "X && Y",
            "X || Y",
            "!X",
            "X ? Y : Z",
            "X in {2, 5..9, Y}",
            "is_power(X, 4)",
            "is_power(X, 3)",
            "X in fibonacci-numbers",
        ];
        let parts = prop::array::uniform3(inner);
        (select(forms.to_vec()), parts).prop_map(|(form, parts)| {
            let fill = |form: String, (name, part)| form.replace(name, &format!("({part})"));
            ["X", "Y", "Z"]
                .into_iter()
                .zip(parts)
                .fold(form.into(), fill)
        })
    })
}

/// A game whose moves and conditions are linear, and whose play ends.
fn linear_game() -> impl Strategy<Value = String> {
    let game = |head: &'static str, moves: &[&'static str], tests: &[&'static str]| {
        let rule = (select(moves.to_vec()), select(tests.to_vec()));
        let rule = rule.prop_map(|(left, test)| format!("{left}{test}"));
        prop::collection::vec(rule, 1..4)
            .prop_map(move |moves| format!("{head} -> {}", moves.join("; ")))
    };
    prop_oneof![
        game(
            "n",
            &[
                "n-t",
                "n-1",
                "n-3",
                "n-2*t",
                "n/2",
                "n-t for t in {2,5}",
                "t plus n-t for t in 1..n/2",
                "2 of n/3"
            ],
            &[
                "",
                " if n > 4",
                " if n % 3 == 1",
                " if n % 2 == 0",
                " if n != 9"
            ],
        ),
        game(
            "a,b",
            &[
                "a-t,b", "a,b-t", "a-1,b+1", "a-1,b-1", "a-2,b", "a/2,b", "a,b-2*t", "a-t,b-t",
                "a-1,0"
            ],
            &["", "", " if a > b", " if a + b > 3", " if b % 2 == 1"],
        ),
    ]
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn the_automaton_of_a_formula_agrees_with_its_value(text in expression()) {
        let expr = Expr::parse(&text, &["a", "b"]).unwrap();
        let mut checked = 0;
        for system in SYSTEMS {
            let logic = Logic { system, meter: &meter(20_000_000) };
            let Ok(truth) = logic.truth(&expr) else { continue };
            let truth = logic.over(vec![0, 1], &truth).unwrap();
            // For some b up to 20, and the least such b.
            let small = logic.truth(&Expr::parse("b <= 20", &["a", "b"]).unwrap()).unwrap();
            let logic = Logic { system, meter: &meter(u64::MAX) };
            let bounded = logic.and(&truth, &small).unwrap();
            let some = logic.exists(&[1], &bounded).unwrap();
            let least = logic.least(1, &bounded).unwrap();
            let holds = |a: u64, b: u64| expr.holds(&[a as i64, b as i64]).unwrap();
            for a in (0..30).chain([255, 1_000_003, 1 << 40]) {
                for b in (0..30).chain([987, 999_999]) {
                    let accepts = truth.contains(&big(&[a, b]));
                    prop_assert_eq!(accepts, holds(a, b), "{} {} {}", system, a, b);
                }
                let first = (0..=20).find(|&b| holds(a, b));
                prop_assert_eq!(some.contains(&big(&[a])), first.is_some());
                prop_assert_eq!(least.completion(&big(&[a])), first.map(|b| big(&[b])));
            }
            let count = iproduct!(3..=25, 3..=25).filter(|&(a, b)| holds(a, b)).count();
            let paths = truth.count(&3u8.into(), &25u8.into(), logic.meter).unwrap();
            prop_assert_eq!(paths, count.into());
            checked += 1;
        }
        prop_assume!(checked > 0);
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_proof_holds_well_past_the_table_that_it_was_guessed_from(
        text in linear_game(),
        of in select(vec![Of::Outcomes, Of::Misere, Of::Nimbers]),
        region in select(vec!["", "", "b <= 3", "b == 2", "a <= b", "a % 2 == 0 && b < 9", "n > 5", "n < 50"]),
    ) {
        let game: Game = text.parse().unwrap();
        let found = prove(&game, of, region, &meter(60_000_000));
        prop_assume!(found.is_ok());
        let ((proof, sides), mut known) = (found.unwrap(), HashMap::new());
        let machine = proof.machine(proof.of(), &meter(u64::MAX)).unwrap();
        let asked = Expr::parse(region, &game.names()).ok();
        for pile in sides.iter().map(|&side| 0..5 * side as u64 / 2).multi_cartesian_product() {
            let numbers = Vec::from_iter(pile.iter().map(|&number| number as i64));
            if proof.checker().moves().inside().contains(&big(&pile)) {
                let value = naive(&game, proof.of(), &pile, &mut known);
                prop_assert_eq!(machine.value(proof.of(), &big(&pile)), value.into(), "{:?}", pile);
            } else {
                prop_assert_eq!(asked.as_ref().map(|asked| asked.holds(&numbers)), Some(Ok(false)));
            }
        }
    }
}

#[test]
fn a_right_machine_with_one_state_changed_is_refuted_where_it_is_wrong() {
    for (name, of) in [
        ("wythoff", Of::Outcomes),
        ("empty-and-divide", Of::Misere),
        ("laskers-nim", Of::Nimbers),
        (
            "n,z where z <= 2 -> n-t,z if t <= 2; n,z-1 if n > 0",
            Of::Outcomes,
        ),
    ] {
        let (game, meter): (Game, _) = (name.parse().unwrap(), meter(u64::MAX));
        let (proof, _) = prove(&game, of, "", &meter).unwrap();
        let (logic, goal, right) = (
            proof.logic(&meter),
            proof.of(),
            &proof.machine(proof.of(), &meter).unwrap(),
        );
        // Either a state's verdict changes, or where one letter leads from it.
        let letters = (1..right.letters()).map(Some).chain([None]);
        let mut refuted = 0;
        for (changed, changed_letter) in iproduct!(1..right.states() as u32, letters) {
            let follow = |&[state]: &[u32; 1], letter| {
                let shift = u32::from((state, Some(letter)) == (changed, changed_letter));
                Some([(right.row(state)[letter] + shift) % right.states() as u32])
            };
            let is_flipped = |state| (state, None) == (changed, changed_letter);
            let accepts = |&[state]: &[u32; 1]| right.accepts(state) != is_flipped(state);
            let machine = logic
                .build(right.tracks().into(), [right.start()], follow, accepts)
                .unwrap();
            let differences = logic.differences(&machine, right).unwrap();
            let differences = logic
                .and(&differences, proof.checker().moves().inside())
                .unwrap();
            let short = self::meter(60_000_000);
            match proof
                .checker()
                .check(proof.logic(&short), goal, &machine)
                .unwrap()
            {
                // The letter may be one that no position has there.
                Verdict::Proved(_) => assert!(differences.is_empty() && changed_letter.is_some()),
                Verdict::Wrong(wrong) => {
                    let first = wrong.first(logic).unwrap();
                    let (place, mended) = (first.completion(&[]).unwrap(), wrong.right);
                    assert!(differences.contains(&place), "{name}");
                    assert_eq!(mended.value(goal, &place), right.value(goal, &place));
                    refuted += 1;
                }
            }
        }
        assert!(refuted > right.states(), "{name}");
    }
}

#[test]
fn play_that_may_not_end_gets_no_checker() {
    for text in [
        // "Even heaps lose" meets the equation of both.
        "n -> n+1; n-1",
        "n -> n+1",
        "n -> n-1; n+5 if n == 1000000",
        "a,b -> a-1,b+1; a+1,b-1",
        "a,b -> b,a",
        "n -> n plus 0",
        "n -> 2 of n",
    ] {
        let (game, meter) = (Arc::new(Written::parse(text).unwrap()), meter(u64::MAX));
        let mut search = Search::new(game, Of::Nimbers, None, &tables, &meter);
        assert_eq!(search.run().err(), Some(MAY_NOT_END), "{text}");
    }
}

#[test]
fn automata_count_against_both_limits() {
    let expr = Expr::parse("(a + 3*b) % 1009 == 5", &["a", "b"]).unwrap();
    let refusal = |resources: Resources| {
        let logic = Logic {
            system: System::BINARY,
            meter: &Meter::new(Work::Proof, &resources),
        };
        logic.truth(&expr).err()
    };
    let resources = Resources::default;
    assert!(matches!(
        refusal(resources().with_memory(10_000)),
        Some(Error::OverMemory { .. })
    ));
    assert!(matches!(
        refusal(resources().with_budget(10_000)),
        Some(Error::ProofEnded { .. })
    ));
    assert_eq!(refusal(resources()), None);
}
