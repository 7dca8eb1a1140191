//! What the search proves, and what a proved rule answers.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use itertools::Itertools;
use laststone_base::{Error, Of};
use laststone_check::System;
use laststone_guess::ProvedRule;
use laststone_rules::Game;
use laststone_rules::expression::Expr;
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{big, config, linear_game, meter, naive, prove, tables};

fn rule(game: &Game, of: Of, region: Option<&Expr>) -> Result<Arc<dyn ProvedRule>, Error> {
    laststone_guess::prove(
        &game.written().unwrap(),
        of,
        region,
        &tables,
        &meter(100_000_000),
    )
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn a_rule_gives_the_values_moves_and_losses_of_the_game_tree(
        text in prop_oneof![3 => linear_game(), 1 => select(vec![
            "a,b,c -> a-t,b,c if t <= 3; a,b-t,c-t; a,b,c-1",
            "a,b -> a-t,b if t <= 4; a,b+x for x in -3..-1",
            "a,b -> a+t,b-t; a-t,b if t % 2 == 1",
            "n -> x of n-2 for x in 0..2; n",
        ]).prop_map(String::from)],
        of in select(vec![Of::Outcomes, Of::Misere, Of::Nimbers]),
    ) {
        let (game, meter): (Game, _) = (text.parse().unwrap(), &meter(u64::MAX));
        let rule = rule(&game, of, None);
        prop_assume!(rule.is_ok());
        let (rule, mut known, mut losses) = (rule.unwrap(), HashMap::new(), Vec::new());
        let exact = if game.splits() { Of::Nimbers } else { of };
        for pile in game.names().iter().map(|_| 2..=9).multi_cartesian_product() {
            let value = naive(&game, exact, &pile, &mut known);
            let most = if of == Of::Nimbers { u64::MAX } else { 1 };
            prop_assert_eq!(rule.value(&big(&pile)), value.min(most).into());
            losses.extend((value == 0).then(|| big(&pile)));

            let (mut found, mut expected) = (BTreeSet::new(), BTreeSet::new());
            let piles = |left: Vec<(Vec<BigUint>, u64)>| Vec::from_iter(left.into_iter().flat_map(|(pile, count)| vec![pile; count as usize]).sorted());
            game.ruleset().each_option(&pile, meter, &mut |_, left| {
                let odd = left.0.iter().filter(|(_, count)| count % 2 == 1);
                if odd.fold(0, |sum, (pile, _)| sum ^ naive(&game, exact, pile, &mut known)) == 0 {
                    expected.insert(piles(left.0.iter().map(|(pile, count)| (big(pile), *count)).collect()));
                }
                Ok(true)
            }).unwrap();
            for at in 0..rule.game().moves.len() {
                let mut ways = Vec::new();
                let keep = &mut |way: &[_]| { ways.push(way.to_vec()); true };
                rule.ways(at, &big(&pile), &BigUint::ZERO, meter, keep).unwrap();
                prop_assert!(ways.is_sorted());
                for way in ways {
                    let left = rule.left(at, &big(&pile), &way).unwrap().into_iter();
                    found.insert(piles(left.map(|(pile, count)| (pile, count.try_into().unwrap())).collect()));
                }
            }
            prop_assert_eq!(found, expected, "{:?}", pile);
        }
        let (ends, mut listed) = ([&2u8.into(), &9u8.into()], Vec::new());
        rule.losses(of, ends, None, meter, &mut |loss| { listed.push(loss.to_vec()); true }).unwrap();
        prop_assert_eq!(rule.count(of, ends, None, meter), Ok(losses.len().into()));
        prop_assert_eq!(listed, losses);
    }
}

#[test]
fn a_rule_for_a_region_says_what_it_covers() {
    let game: Game = "n,z -> n-s,z for s in {2,16,18}; n,0 if n >= 2 && z == 1"
        .parse()
        .unwrap();
    let (read, meter) = (
        |text| Expr::parse(text, &["n", "z"]).unwrap(),
        &meter(u64::MAX),
    );
    let rule = rule(&game, Of::Nimbers, Some(&read("z == 1"))).unwrap();
    assert_eq!(rule.region(), Some(&read("z <= 1")));
    assert!(rule.covers(&big(&[1 << 60, 0])) && !rule.covers(&big(&[0, 2])));
    let period = rule
        .period(Of::Nimbers, 0, Some(&read("z == 1")), meter)
        .unwrap()
        .unwrap();
    assert_eq!((period.preperiod(), period.length()), (58, 32));
    assert!(
        rule.count(Of::Nimbers, [&0u8.into(), &9u8.into()], None, meter)
            .is_err()
    );
}

#[test]
fn a_region_is_widened_only_as_far_as_play_goes() {
    for (game, asked, closed) in [
        ("n,k -> n-1,k; n-k,k", "k % 2 == 1", Some("k % 2 == 1")),
        (
            "n,s -> n-t,t for t in 1..5 if t != s",
            "s == 0",
            Some("s <= 5"),
        ),
        (
            "n,s -> n-1,s+1 if s < 3; n-2,0",
            "s == 0 && n > 7",
            Some("s <= 3"),
        ),
        ("n,s -> n-1,s+1", "s == 0", None),
        ("n -> n-2", "is_prime(n)", None),
    ] {
        let game: Game = game.parse().unwrap();
        let (proof, _) = prove(&game, Of::Outcomes, asked, &meter(200_000_000)).unwrap();
        let region = proof.checker().moves().region();
        assert_eq!(
            region.map(|region| region.text(&game.names())).as_deref(),
            closed
        );
    }
}

#[test]
fn play_is_shown_to_end_by_a_weighted_sum_or_by_a_flag() {
    for (game, region) in [
        ("a,b -> a-1,b+2; a+1,b-3", ""),
        ("a,b -> a-1,2*b if b < 3; a,b-1", ""),
        ("n -> n+1 if n < 20; n+3 if n < 9", ""),
        (
            "n,s -> n-t,1-s for t in {2,5} if s<2; 0,2 if n<2 && s<2 && n%2==s",
            "s < 2",
        ),
    ] {
        let proof = prove(
            &game.parse().unwrap(),
            Of::Outcomes,
            region,
            &meter(400_000_000),
        );
        assert_eq!(proof.err(), None, "{game}");
    }
}

#[test]
fn a_table_grows_only_in_the_numbers_that_need_it() {
    let game = "n,s -> n-t,1 for t in {17,23} if s == 0; n-t,0 for t in {19,41} if s == 1";
    let (_, sides) = prove(
        &game.parse().unwrap(),
        Of::Outcomes,
        "s <= 1",
        &meter(u64::MAX),
    )
    .unwrap();
    assert!(sides[0] > 343 && sides[1] <= 3, "{sides:?}");
}

#[test]
fn the_base_follows_the_divisors_of_the_game() {
    for (game, base) in [("n -> n/2; n/3", 6), ("n -> n/7", 7), ("n -> n/3; n/4", 12)] {
        let (proof, _) = prove(&game.parse().unwrap(), Of::Outcomes, "", &meter(u64::MAX)).unwrap();
        assert_eq!(proof.checker().system(), System::Base(base));
    }
}
