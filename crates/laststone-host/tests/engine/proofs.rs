//! The statements in the proofs of periods, read back from their words and checked by brute force.

use std::collections::BTreeSet;

use laststone_host::Game;
use laststone_host::{Engine, Sequence};
use laststone_host::{Method, Sum};
use proptest::prelude::*;
use std::ops::ControlFlow;

use crate::infinite::{any_union, quick, values};
use crate::naive::{Rules, Tree, any_set};
use crate::{game, seeded};

const HEAPS: usize = 3_000;

fn numbers(text: &str) -> Vec<usize> {
    let words = text.split(|c: char| !c.is_ascii_digit());
    words.filter_map(|word| word.parse().ok()).collect()
}

/// The numbers of `0, 2 to 9 or 12 to 30 in steps of 3`.
fn listed(text: &str) -> BTreeSet<usize> {
    let text = text.replace(" or ", ",");
    let phrase = |phrase| match numbers(phrase)[..] {
        [only] => (only..=only).step_by(1),
        [first, last] => (first..=last).step_by(1),
        [first, last, step] => (first..=last).step_by(step),
        _ => panic!("{text}"),
    };
    text.split(',').flat_map(phrase).collect()
}

/// The list in `LEAD... mod p`, and p.
fn residues(line: &str, lead: &str) -> Option<(BTreeSet<usize>, usize)> {
    let (list, modulus) = line.split_once(lead)?.1.split_once(" mod ")?;
    Some((listed(list), numbers(modulus)[0]))
}

/// Checks every line that states a fact about `values`, and counts them.
fn check(lines: &[String], values: &[u64], moves: &[usize], of_nimbers: bool) -> usize {
    let (mut facts, mut largest, mut others) = (0, usize::MAX, BTreeSet::new());
    let same = |a: usize, b: usize| a.max(b) >= values.len() || values[a] == values[b];
    let differ = |a: usize, b: usize| a.max(b) >= values.len() || values[a] != values[b];
    for (line, next) in lines.iter().zip(lines.iter().skip(1).chain(lines)) {
        let n = numbers(line);
        let holds = if line.starts_with("  n ") {
            let cells = next.replace('L', "0").replace('W', "1");
            let shown = n.iter().zip(numbers(&cells));
            shown.len() == n.len()
                && shown
                    .into_iter()
                    .all(|(&heap, cell)| values.get(heap).is_none_or(|&value| value == cell as u64))
        } else if line.contains(" again at ") {
            let (first, last, later) = (n[0], n[n.len() / 2 - 1], n[n.len() / 2]);
            largest = last + 1 - first;
            (first..=last).all(|heap| same(heap, heap - first + later))
        } else if line.starts_with("No move takes more than") {
            n[0] == largest && moves.contains(&largest)
        } else if line.starts_with("So heap") {
            same(n[0], n[1]) && (n[2]..HEAPS).all(|heap| same(heap, heap + numbers(next)[0]))
        } else if line.contains(" differ,") || line.ends_with(" differ.") {
            differ(n[0], n[1])
        } else if let Some((left, p)) = residues(line, "Every other move is ") {
            others = left;
            moves
                .iter()
                .all(|take| *take <= largest || others.contains(&(take % p)))
        } else if let Some((gaps, p)) =
            residues(line.strip_prefix("But").unwrap_or(""), " differ by ")
        {
            let start = numbers(next).first().copied().unwrap_or(0);
            let clashes =
                |a: usize, b: usize| values[a] == values[b] && (of_nimbers || values[a] == 0);
            let pairs = (start..HEAPS.min(start + 400)).flat_map(|b| (0..b).map(move |a| (a, b)));
            let mut found = pairs
                .filter(|&(a, b)| clashes(a, b))
                .map(|(a, b)| (b - a) % p);
            gaps.is_disjoint(&others) && found.all(|gap| gaps.contains(&gap))
        } else if line.contains("has g(n + ") {
            let [end, p, first, last] = n[..] else {
                panic!("{line}")
            };
            let t = numbers(next)[1];
            end == last + p
                && last + 1 >= 2 * first + p + t
                && (first..HEAPS).all(|heap| same(heap, heap + p))
        } else if line.contains("loses exactly when r <") {
            let p = numbers(lines.iter().find(|line| line.starts_with("Let r")).unwrap())[0];
            (0..HEAPS).all(|heap| (values[heap] == 0) == (heap % p < n[0]))
        } else if line.contains("loses exactly when r =") {
            let p = numbers(&lines[0])[0];
            (0..HEAPS).all(|heap| (values[heap] == 0) == (heap % p == n[1]))
        } else if line.starts_with("So r is the least") {
            let p = numbers(&lines[0])[0];
            (0..HEAPS).all(|heap| values[heap] as usize == heap % p)
        } else if line.contains("changes v = r /") {
            let p = numbers(&lines[0])[0];
            (0..HEAPS).all(|heap| values[heap] as usize == heap % p / n[0])
        } else {
            continue;
        };
        assert!(holds, "{line}\nin\n{}", lines.join("\n"));
        facts += 1;
    }
    facts
}

/// Checks the proof for a subtraction game, and its rule in words, if there is one.
fn check_set(mut engine: Engine, name: &str, moves: &[usize], of_nimbers: bool) {
    let sequence = if of_nimbers {
        Sequence::Nimbers
    } else {
        Sequence::Outcomes
    };
    let misere = engine.is_misere() && !of_nimbers;
    let Ok(lines) = engine.explain_period(&game(name), sequence) else {
        return assert!(engine.period(&game(name), sequence).is_err());
    };
    let [normal, own] = [false, misere].map(|misere| values(moves, HEAPS, sequence, misere));
    let is_shifted = lines[0].starts_with("The smallest move");
    if is_shifted {
        let (idle, rest) = own.split_at(numbers(&lines[0])[0]);
        assert!(!idle.contains(&0) && normal.starts_with(rest));
    }
    assert!(
        check(
            &lines,
            if is_shifted { &normal } else { &own },
            moves,
            of_nimbers
        ) > 0
    );
    assert!(lines.len() <= 45, "{}", lines.join("\n"));

    let rule = engine
        .period(&game(name), sequence)
        .unwrap()
        .rule
        .unwrap_or_default();
    if let Some((p, list)) = rule
        .strip_prefix("losing exactly when n mod ")
        .and_then(|rest| rest.split_once(" is "))
    {
        let (p, losing) = (numbers(p)[0], listed(list));
        assert!(
            (0..HEAPS).all(|n| (own[n] == 0) == losing.contains(&(n % p))),
            "{name}: {rule}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn of_finite_sets(rules in any_set(), of_nimbers: bool, misere: bool) {
        let Rules::Set(moves) = &rules else { unreachable!() };
        let moves = Vec::from_iter(moves.iter().map(|&take| take as usize));
        check_set(Engine::default().with_misere(misere), &rules.game().to_string(), &moves, of_nimbers);
    }

    #[test]
    fn of_infinite_sets((name, moves) in any_union(), of_nimbers: bool, misere: bool) {
        check_set(quick().with_misere(misere), &name, &moves, of_nimbers);
    }
}

#[test]
fn of_ranges() {
    for (low, high) in [(1, 1), (1, 3), (1, 100), (2, 2), (3, 7)] {
        for (misere, of_nimbers) in [(false, false), (true, false), (false, true)] {
            let (engine, moves) = (
                Engine::default().with_misere(misere),
                Vec::from_iter(low..=high),
            );
            check_set(engine, &format!("{low}-{high}"), &moves, of_nimbers);
        }
    }
}

#[test]
fn of_octal_games() {
    for code in [
        vec![0, 7, 7],
        vec![0, 1, 3, 7],
        vec![0, 3, 3],
        vec![4, 0, 7],
    ] {
        let rules = Rules::Octal(code);
        let lines = Engine::default()
            .explain_period(&rules.game(), Sequence::Nimbers)
            .unwrap();
        let mut tree = Tree::new(vec![rules], false);
        let values = Vec::from_iter((0..300).map(|n| tree.nimber(&[(0, n, 0)])));
        assert!(check(&lines, &values, &[], true) > 1);
    }
}

#[test]
fn a_long_rule_is_put_in_steps() {
    let rule = Engine::default()
        .period(&game("1,2,99"), Sequence::Outcomes)
        .unwrap()
        .rule;
    assert_eq!(
        rule.unwrap(),
        "losing exactly when n mod 100 is 0 to 96 in steps of 3"
    );
    for last in [99, 100, 150] {
        for moves in [[1, 2, last], [2, 7, last], [3, 4, last]] {
            let name = moves.map(|take| take.to_string()).join(", ");
            check_set(Engine::default(), &name, &moves, false);
        }
    }
}

#[test]
fn a_machine_lists_the_moves_that_a_table_does() {
    for (name, heaps, is_misere) in [
        ("where t % 2 == 1", 1, true),
        ("where t % 3 != 0", 2, false),
        ("laskers-nim", 2, false),
        ("4.(3)", 1, false),
        ("empty-and-divide", 2, true),
        ("a,b -> a-t,b; a,b+x for x in -3..-1", 2, false),
    ] {
        let game: Game = name.parse().unwrap();
        let engine = || Engine::default().with_misere(is_misere);
        let (mut proved, mut tabled) = (engine(), engine().with_method(Method::Window));
        let moves = |engine: &mut Engine, heaps: Vec<u64>| {
            let (sum, mut moves) = (Sum::new(game.clone(), heaps).unwrap(), Vec::new());
            let solution = engine.winning_moves(&sum, |run| {
                moves.extend(run.plies().map(|ply| sum.describe(ply).to_string()));
                if moves.len() < 100 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            (solution.unwrap().outcome, moves)
        };
        // No table reaches this, so the machine answers from here on.
        moves(&mut proved, vec![1 << 50; heaps]);
        for small in itertools::Itertools::multi_cartesian_product((0..heaps).map(|_| 0..20)) {
            let expected = moves(&mut tabled, small.clone());
            assert_eq!(moves(&mut proved, small), expected, "{name}");
        }
    }
}
