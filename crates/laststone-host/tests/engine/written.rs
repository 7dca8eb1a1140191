//! Written games, against published values and the built-in games.

use laststone::Outcome::{self, Loss, Win};
use laststone_host::{Engine, Error, Game, Method, Resources, Span, Sum};

use crate::{game, sum};

fn nimbers(text: &str, last: u64) -> Vec<u64> {
    let mut values = Vec::new();
    let keep = |_, value| {
        values.push(value);
        Ok::<_, Error>(())
    };
    Engine::default()
        .nimbers(&Span::new(game(text), 0, last), keep)
        .unwrap();
    values
}

fn losing(span: &Span) -> Vec<Vec<u64>> {
    let mut positions = Vec::new();
    let keep = |position: &[u64]| {
        positions.push(position.to_vec());
        Ok::<_, Error>(())
    };
    Engine::default().losing_positions(span, keep).unwrap();
    positions
}

fn outcome<const N: usize>(text: &str, heaps: [u64; N]) -> Outcome {
    Engine::default().solve(&sum(text, heaps)).unwrap().outcome
}

/// Lasker's Nim is in Ferguson's Game Theory, and the others are in CGSuite's tests.
#[test]
fn published_nim_values() {
    assert_eq!(
        nimbers("laskers-nim", 12),
        [0, 1, 2, 4, 3, 5, 6, 8, 7, 9, 10, 12, 11]
    );
    assert_eq!(
        nimbers("0.3F", 14),
        [0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5, 6, 7, 8]
    );
    let all_but = "n -> n-t if !(t in {2,3,7})";
    assert_eq!(nimbers(all_but, 11), [0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5]);
}

#[test]
fn two_spellings_have_the_same_values() {
    for (name, written, last) in [
        ("laskers-nim", "n -> n-t; t plus n-t if t < n", 300),
        ("laskers-nim", "4.(3)", 300),
        (
            "0.3F",
            "n -> n-1; x plus y plus n-2-x-y for x in 0..n for y in 0..n",
            60,
        ),
        (
            "kayles",
            "n -> x plus n-t-x for t in {1,2} for x in 0..n",
            300,
        ),
        // Only in one spelling does the first move ignore b. The larger number still bounds t.
        ("a,b -> a-1,t-1; a,b-1", "a,b -> a-1,t-1+b-b; a,b-1", 20),
        // Likewise, with values past 63.
        ("a,b -> a-t,0; a,b-t", "a,b -> a-t,b-b; a,b-t", 80),
        ("grundy", "n -> t plus n-t if 2*t < n", 300),
        ("squares", "n -> n-t for t in squares", 3_000),
        ("1,3,7,8", "n -> n-1; n-3; n-t for t in 7..8", 300),
        (
            "wythoff",
            "a,b -> a-x,b-y for x in 0..a for y in 0..b if x == y || x*y == 0",
            30,
        ),
    ] {
        assert_eq!(nimbers(name, last), nimbers(written, last), "{written}");
    }
    let fibonacci = "n,m -> n-t,min(2*t,n-t) if t <= m";
    for n in 1..60 {
        assert_eq!(
            outcome(fibonacci, [n, n - 1]),
            outcome("fibonacci-nim", [n])
        );
    }
}

#[test]
fn published_outcomes() {
    let odd = losing(&Span::new(game("empty-and-divide"), 1, 40));
    assert!(odd.len() == 400 && odd.iter().flatten().all(|heap| heap % 2 == 1));

    let partisan = "n,s -> n-t,1 for t in {1,2} if s == 0; n-t,0 for t in {1,3} if s == 1";
    for n in 4..=40 {
        assert_eq!([0, 1].map(|side| outcome(partisan, [n, side])), [Win, Loss]);
    }

    // Project Euler 260 and 899.
    let three = "a,b,c -> a-t,b,c; a,b-t,c; a,b,c-t; a-t,b-t,c; a-t,b,c-t; a,b-t,c-t; a-t,b-t,c-t";
    let ascending = Span::new(game(three), 0, 100).only("a <= b <= c").unwrap();
    assert_eq!(losing(&ascending).iter().flatten().sum::<u64>(), 173_895);
    let distribute = "a,b -> a-x,b-min(a,b)+x for x in 0..min(a,b) if x < a && min(a,b)-x < b";
    assert_eq!(losing(&Span::new(game(distribute), 1, 7)).len(), 21);
}

#[test]
fn games_from_elsewhere() {
    // OEIS A131469, where a take may not repeat the last, and A307298.
    let no_repeat = nimbers("n,last -> n-t,t if t != last", 14);
    let openings = Vec::from_iter(no_repeat.into_iter().step_by(15));
    assert_eq!(openings, [0, 1, 1, 2, 3, 3, 2, 4, 5, 5, 6, 7, 7, 6, 4]);
    let five_rays = nimbers("a,b -> a-t,b; a,b-t; a-t,b-t; a-2*t,b-3*t; a-t,b-2*t", 9);
    assert_eq!(five_rays[20..30], [2, 0, 4, 5, 6, 7, 1, 8, 3, 11]);

    // Project Euler 665 and 325.
    for (text, condition, last, total) in [
        (
            "a,b -> a-t,b; a,b-t; a-t,b-t; a-t,b-2*t; a-2*t,b-t",
            "a <= b && a+b <= 1000",
            1_000,
            117_002,
        ),
        ("euclid", "a < b", 10, 211),
    ] {
        let span = Span::new(game(text), 1, last).only(condition).unwrap();
        assert_eq!(losing(&span).iter().flatten().sum::<u64>(), total);
    }
}

#[test]
fn bounds_divisors_and_sets_are_not_found_by_trying_every_take() {
    // Trying every take of every heap would need 10^10 steps or more.
    let mut engine = Engine::new(Resources::default().with_budget(2_000_000_000));
    for (condition, heaps, nimber) in [
        ("t == 1 || (is_prime(t) && n % t == 0)", [100_000, 0], 0),
        ("n % t == 0 && t < n", [1_000_000, 64], 0),
        ("t <= n/3", [1_000_000, 7], 222_222),
        ("t <= n/1000000000", [48_018_902, 0], 0),
        ("!(n == 6 && t == 6)", [1_000_000, 6], 999_999),
        ("t != 2", [200_001, 7], 100_001 ^ 3),
    ] {
        let position = sum(&format!("where {condition}"), heaps);
        assert_eq!(engine.nimber(&position), Ok(nimber), "{condition}");
    }
    let huge = 10u64.pow(18);
    assert_eq!(outcome("where t <= 2e6", [huge]), Win);
    assert_eq!(outcome("where t >= 2", [1_000_000_000]), Win);
    assert_eq!(
        outcome("n -> n/2; n/3", [huge]),
        outcome("n -> n/d for d in {2,3}", [huge])
    );
    let ranged = sum("where 300 <= t <= 500 || (t == n && n < 300)", [65_535]);
    assert_eq!(engine.with_misere(true).outcome(&ranged), Ok(Win));
}

/// AtCoder's Alice&Brown, where heaps that differ by at most 1 lose.
#[test]
fn stones_that_go_to_another_heap_are_tabled() {
    let mut engine =
        Engine::new(Resources::default().with_budget(200_000_000)).with_method(Method::Window);
    for (heaps, outcome) in [([300, 200], Win), ([250, 249], Loss)] {
        let position = sum("a,b -> a-2*t,b+t; a+t,b-2*t", heaps);
        assert_eq!(engine.outcome(&position), Ok(outcome));
    }
}

#[test]
fn a_narrow_pair_needs_little_memory() {
    let mut engine = Engine::new(Resources::default().with_memory(10_000_000));
    let position = sum("wythoff", [0, 100_000]).plus(game("nim"), [5]).unwrap();
    assert_eq!(engine.solve(&position).unwrap().nimber, Some(100_000 ^ 5));
}

#[test]
fn a_table_is_not_built_again_and_again_at_the_memory_limit() {
    let mut engine = Engine::new(Resources::default().with_memory(100_000));
    let position = sum("euclid", [60_000, 1]);
    assert_eq!(engine.outcome(&position), Ok(Win));
    let refusal = engine.nimber(&position);
    assert!(
        matches!(refusal, Err(Error::OverMemory { .. })),
        "{refusal:?}"
    );
}

#[test]
fn play_that_need_not_end_is_refused() {
    let mut engine = Engine::new(Resources::default().with_budget(10_000_000));
    let circle = engine.solve(&sum("a,b -> b,a; a-1,b", [1, 2])).unwrap_err();
    assert!(circle.to_string().contains(") -> ("), "{circle}");
    let growth = engine.solve(&sum("n -> n+1", [1]));
    assert!(matches!(growth, Err(Error::Growing { .. })), "{growth:?}");
}

#[test]
fn a_deep_game_needs_no_deep_stack() {
    assert_eq!(outcome("n -> n+1 if n < 300000", [1]), Win);
}

#[test]
fn theorems_agree_with_the_same_moves_written_down() {
    let staircase = "a,b,c,d -> a+t,b-t,c,d; a,b+t,c-t,d; a,b,c+t,d-t";
    let moore = "a,b,c,d -> a-w,b-x,c-y,d-z for w in 0..a for x in 0..b for y in 0..c \
        for z in 0..d if min(w,1) + min(x,1) + min(y,1) + min(z,1) <= 2";
    for (name, written) in [("staircase", staircase), ("moore-2", moore)] {
        for misere in [false, true] {
            let mut engine = Engine::default().with_misere(misere);
            for digits in 0..4u64.pow(4) {
                let heaps = [0, 2, 4, 6].map(|shift| digits >> shift & 3);
                let [mut own, written] = [name, written].map(|text| sum(text, heaps));
                let solution = engine.solve(&own).unwrap();
                assert_eq!(Ok(solution.outcome), engine.outcome(&written));
                assert_eq!(engine.nimber(&own), engine.nimber(&written));
                if let Some(best) = solution.best {
                    own.play(best).unwrap();
                    let left = Sum::new(
                        written.games().next().unwrap().0.clone(),
                        own.heaps().to_vec(),
                    );
                    assert_eq!(engine.outcome(&left.unwrap()), Ok(Loss), "{name} {heaps:?}");
                }
            }
        }
    }
}

#[test]
fn slips_and_limits_are_named() {
    let many_moves = format!("n -> {}", ["n-1"; 65].join("; "));
    let deep = format!("n -> {}n-1{}", "(".repeat(99), ")".repeat(99));
    for (text, cause) in [
        ("a,b -> a-t", "left of b"),
        ("n -> n-x", "for"),
        ("n,n -> 0,0", "another name"),
        ("n ->", "found the end"),
        ("a,b,c,d,e,f,g,h,i -> 0", "8"),
        (
            "n -> n-a-b-c-d-e for a in 0..1 for b in 0..1 for c in 0..1 for d in 0..1 for e in 0..1",
            "4",
        ),
        (&many_moves, "64"),
        (&deep, "32"),
    ] {
        let error = text.parse::<Game>().unwrap_err();
        let told = format!("{error} {}", error.advice().unwrap_or(""));
        assert!(told.contains(cause), "{text}: {told}");
    }
}
