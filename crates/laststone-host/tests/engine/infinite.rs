//! The proved rules of infinite sets, against tables made from the definition.

use laststone::Outcome;
use laststone_host::{Engine, Error, Heap, Resources, Sequence, Span, Sum};
use proptest::prelude::*;

use crate::naive::{is_power, is_prime, is_prime_power};
use crate::{game, listed, power_of_ten, seeded, sum};

const HEAPS: usize = 3_000;

/// A union's spelling, and its moves below [`HEAPS`].
pub fn any_union() -> impl Strategy<Value = (String, Vec<usize>)> {
    let extra = prop::collection::vec(prop_oneof![4 => 1..12u64, 1 => 1..400u64], 0..3);
    (extra, prop::collection::vec(0..13u64, 1..3)).prop_map(|(extra, kinds)| {
        let name = |&kind: &u64| match kind {
            0 => "primes".into(),
            1 => "prime-powers".into(),
            base => format!("powers-of-{base}"),
        };
        let holds = |kind, t| match kind {
            0 => is_prime(t),
            1 => is_prime_power(t),
            base => is_power(t, base),
        };
        let is_move = |&t: &u64| extra.contains(&t) || kinds.iter().any(|&kind| holds(kind, t));
        let names = extra
            .iter()
            .map(u64::to_string)
            .chain(kinds.iter().map(name));
        let moves = (1..HEAPS as u64).filter(is_move).map(|t| t as usize);
        (Vec::from_iter(names).join(","), moves.collect())
    })
}

/// The nim-values of the first heaps, or for outcomes 0 for a loss and 1 for a win.
pub fn values(moves: &[usize], heaps: usize, sequence: Sequence, misere: bool) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for n in 0..heaps {
        let reached = Vec::from_iter(moves.iter().filter(|&&t| t <= n).map(|t| values[n - t]));
        let mex = (0..).find(|value| !reached.contains(value)).unwrap();
        values.push(match sequence {
            Sequence::Nimbers => mex,
            Sequence::Outcomes => (mex > 0 || (misere && reached.is_empty())).into(),
        });
    }
    values
}

pub fn quick() -> Engine {
    Engine::new(Resources::default().with_budget(5_000_000))
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_proved_rule_gives_every_value_and_move((name, moves) in any_union(), of_nimbers: bool, misere: bool, heap in 0..HEAPS) {
        let (misere, sequence) = if of_nimbers { (false, Sequence::Nimbers) } else { (misere, Sequence::Outcomes) };
        let mut engine = quick().with_misere(misere);
        let period = match engine.period(&game(&name), sequence) {
            Err(Error::Unproved { .. }) => return Ok(()),
            proved => proved?.period.unwrap(),
        };
        let values = values(&moves, HEAPS, sequence, misere);
        prop_assert!((0..HEAPS).all(|n| values[n] == values[period.first_like(n as u64) as usize]));

        // The engine answers from the rule now. Beside a heap of Nim, a move must reach its size.
        for target in 0..if of_nimbers { 4 } else { 1 } {
            let mut position = sum(&name, [heap as u64]);
            if of_nimbers {
                position = position.plus(game("nim"), [target])?;
            }
            let own = listed(&mut engine, &position, usize::MAX).1.into_iter().filter(|ply| ply.index == 0);
            let expected = moves.iter().filter(|&&t| t <= heap && values[heap - t] == target);
            prop_assert_eq!(Vec::from_iter(own.map(|ply| ply.take as usize)), Vec::from_iter(expected.copied()));
        }

        // Far out, every move that is listed wins.
        for far in [Heap::from(u64::MAX - heap as u64 % 9), power_of_ten(30).plus(heap as u64)] {
            let position = Sum::new(game(&name), [far.clone()])?;
            let (solution, moves) = if of_nimbers { break } else { listed(&mut engine, &position, 70) };
            prop_assert_eq!(solution.outcome == Outcome::Win, !moves.is_empty());
            for ply in moves {
                let left = Sum::new(game(&name), [far.minus(ply.take)])?;
                prop_assert_eq!(engine.outcome(&left)?, Outcome::Loss);
            }
        }
    }
}

#[test]
fn known_rules() {
    for (name, length) in [
        ("powers-of-2", 3),
        ("powers-of-3", 2),
        ("powers-of-4", 5),
        ("powers-of-6", 7),
        ("powers-of-7", 2),
        ("powers-of-10", 11),
        ("powers-of-1000", 1_001),
        ("powers-of-2,powers-of-3", 5),
        ("1,primes", 4),
        ("prime-powers", 6),
        ("1-100,powers-of-2", 101),
    ] {
        for sequence in [Sequence::Outcomes, Sequence::Nimbers] {
            let period = Engine::default()
                .period(&game(name), sequence)
                .unwrap()
                .period;
            let found = period.map(|period| (period.preperiod(), period.length()));
            assert_eq!(found, Some((0, length)), "{name}");
        }
    }
}

#[test]
fn a_pattern_that_breaks_late_is_no_rule() {
    let losing = |n: u64| Engine::default().outcome(&sum("factorials", [n])) == Ok(Outcome::Loss);
    let brute = values(
        &[1, 2, 6, 24, 120, 720, 5_040],
        5_100,
        Sequence::Outcomes,
        false,
    );
    assert!((5_030..5_100).all(|n| losing(n) == (brute[n as usize] == 0)));
    for name in [
        "factorials",
        "squares",
        "cubes",
        "triangular",
        "fibonacci-numbers,primes",
    ] {
        for (sequence, misere) in [(Sequence::Outcomes, true), (Sequence::Nimbers, false)] {
            let proved = quick().with_misere(misere).period(&game(name), sequence);
            assert_eq!(proved.map(|proved| proved.period), Ok(None), "{name}");
        }
    }
    // 3e18 joins two multiples of 3, far beyond any table.
    for name in ["primes", "powers-of-2,3e18", "primes,1-1e18"] {
        let proved = quick().period(&game(name), Sequence::Outcomes);
        assert!(matches!(proved, Err(Error::Unproved { .. })), "{name}");
    }
}

#[test]
fn huge_heaps() {
    let mut engine = Engine::default();
    let huge = Sum::new(game("powers-of-2"), [power_of_ten(1_000)]).unwrap();
    let (solution, moves) = listed(&mut engine, &huge, usize::MAX);
    assert!(solution.is_cut);
    assert!(
        moves
            .iter()
            .map(|ply| ply.take)
            .eq((0..32).map(|i| 1 << (2 * i)))
    );
    let (solution, moves) = listed(&mut engine, &sum("powers-of-2", [u64::MAX - 1]), usize::MAX);
    assert_eq!((solution.is_cut, moves.len()), (false, 32));

    // Only the odd powers of 2 leave 2 mod 6, so the primes need no look.
    let (solution, moves) = listed(&mut engine, &sum("prime-powers", [6_000_000_000_002]), 99);
    assert_eq!((solution.is_cut, moves.len()), (false, 21));
    assert!(
        listed(
            &mut engine,
            &sum("1,primes", [10u64.pow(18) + 1]),
            usize::MAX
        )
        .0
        .is_cut
    );

    let all = Span::new(game("powers-of-4"), 1, power_of_ten(30));
    let fifth = power_of_ten(30).to_big() / 5u8;
    assert_eq!(engine.count_losing(&all), Ok((fifth * 2u8).into()));
}
