//! Formulas and strategies against the game tree, and changed ones that the checker must refuse.

use std::collections::HashMap;

use itertools::Itertools;
use laststone_base::{Meter, Of, Work};
use laststone_check::{Logic, against_repeat, against_strategy, is_wythoff};
use laststone_guess::Read;
use laststone_host::{Engine, Finding, Game, Question, Resources, Sequence, Status};
use laststone_rules::expression::{Binary, Expr, Unary};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;

fn meter() -> Meter {
    Meter::new(Work::Proof, &Resources::default())
}

fn prove(game: &Game, of: Of, only: &str, claim: Option<&str>) -> Finding {
    let mut question = Question::new(game, of.sequence()).unwrap();
    if !only.is_empty() {
        question = question.only(only).unwrap();
    }
    if let Some(claim) = claim {
        question = question.claiming(claim).unwrap();
    }
    let mut engine = Engine::default().with_misere(of == Of::Misere);
    engine.prove(&question).unwrap()
}

/// The game tree of a game that does not split.
struct Tree(Game, Of, HashMap<Vec<i64>, bool>);

impl Tree {
    fn options(&self, position: &[i64]) -> Vec<Vec<i64>> {
        let (pile, mut options) = (position.iter().map(|&it| it as u64), Vec::new());
        let rules = self.0.ruleset();
        let each = rules.each_option(&pile.collect_vec(), &meter(), &mut |_, left| {
            let numbers = left.0.iter().flat_map(|(pile, _)| pile.iter());
            let mut numbers = numbers.map(|&it| it as i64).collect_vec();
            numbers.resize(position.len(), 0);
            options.push(numbers);
            Ok(true)
        });
        each.unwrap();
        options
    }

    fn loses(&mut self, position: &[i64]) -> bool {
        if let Some(&known) = self.2.get(position) {
            return known;
        }
        let options = self.options(position);
        let is_stuck = self.1 == Of::Misere && options.is_empty();
        let loses = !is_stuck && options.iter().all(|left| !self.loses(left));
        self.2.insert(position.into(), loses);
        loses
    }

    /// Whether to leave this is a winning move, or there is none to make and none is made.
    fn approves(&mut self, position: &[i64], left: Option<Vec<i64>>) -> bool {
        let options = self.options(position);
        left.map_or(options.is_empty(), |left| {
            options.contains(&left) && self.loses(&left)
        })
    }
}

fn any_game() -> impl Strategy<Value = String> {
    let takes = subsequence(Vec::from_iter(1..=9), 1..=4)
        .prop_map(|takes| format!("n -> n-t for t in {{{}}}", takes.iter().join(",")));
    let moves = [
        "a-t,b",
        "a-t,b if t <= 3",
        "a,b-t if t % 2 == 1",
        "a,b-t if t <= 4",
        "a-1,b-1",
        "a-2,b-1",
        "a-2,b+1",
        "a-t,b-2*t",
    ];
    let pairs = (subsequence(moves.to_vec(), 2..=3), 1..=3)
        .prop_map(|(moves, most)| format!("a,b where b <= {most} -> {}", moves.join("; ")));
    let open =
        subsequence(moves[..6].to_vec(), 2).prop_map(|it| format!("a,b -> {}", it.join("; ")));
    let sums = [0; 2]
        .map(|_| subsequence(Vec::from_iter(1..=5), 1..=3))
        .prop_map(|sets| {
            let [a, b] = sets.map(|takes| takes.iter().join(","));
            format!("a,b -> a-t,b for t in {{{a}}}; a,b-t for t in {{{b}}}")
        });
    prop_oneof![takes, pairs, open, sums]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(31),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_strategy_wins_and_a_changed_one_is_refuted(
        text in any_game(),
        of in select(&[Of::Outcomes, Of::Misere][..]),
        changed: Index,
        kind in 0..3,
    ) {
        let game: Game = text.parse().unwrap();
        let finding = prove(&game, of, "", None);
        prop_assume!(finding.strategy.as_ref().is_some_and(|cases| !cases.is_empty()));
        let (theorem, mut tree) = (finding.theorem.unwrap(), Tree(game.clone(), of, HashMap::new()));
        let (names, formula) = (&theorem.game.names, finding.formula.unwrap());
        prop_assert_eq!(prove(&game, of, "", Some(&formula)).status, Status::Proved);

        // As it is printed.
        let read = |text: &String| Expr::parse(text, names).unwrap();
        let region = theorem.region.clone().unwrap_or(Expr::Number(1));
        let positions = names.iter().map(|_| 0..25).multi_cartesian_product();
        let (formula, replies) = (read(&formula), finding.strategy.unwrap());
        for position in positions.filter(|it| region.holds(it) == Ok(true)) {
            prop_assert_eq!(formula.holds(&position), Ok(tree.loses(&position)));
            let reply = replies.iter().find(|it| read(&it.test).holds(&position) == Ok(true));
            let value = |text| read(text).value(&position).unwrap();
            let left = reply.map(|reply| reply.leaves.iter().map(value).collect());
            prop_assert!(tree.loses(&position) || tree.approves(&position, left), "{position:?}");
        }

        // One case says that it leaves more than it does, or makes another move, or is lost.
        let mut cases = theorem.strategy.unwrap();
        let at = changed.index(cases.len());
        let more = |it: &mut Expr| *it = Expr::binary(Binary::Add, it.clone(), Expr::Number(1));
        match kind {
            0 => more(&mut cases[at].leaves[0]),
            1 if theorem.game.names.len() == 1 => {
                more(&mut cases[at].unknowns[0]);
                cases[at].leaves[0] = Expr::binary(Binary::Subtract, Expr::Variable(0), cases[at].unknowns[0].clone());
            }
            _ => drop(cases.pop()),
        }
        let (meter, wins) = (meter(), Expr::unary(Unary::Not, formula));
        let (logic, from) = (Logic::binary(&meter), Expr::binary(Binary::And, region, wins.clone()));
        let wrong = against_strategy(logic, &theorem.game, [&from, &wins], &cases).unwrap();
        let wrong = logic.over((0..names.len()).collect(), &wrong).unwrap().shortest();
        let mut fails = |position: &Vec<i64>| {
            let case = cases.iter().find(|case| case.test.holds(position) == Ok(true));
            let left = case.map(|it| it.leaves.iter().map(|it| it.value(position).unwrap()).collect());
            from.holds(position) == Ok(true) && !tree.approves(position, left)
        };
        // A changed move can win too, but a move never leaves what it does not.
        match wrong {
            Some(wrong) => prop_assert!(kind == 0 || fails(&wrong.iter().map(|it| it.try_into().unwrap()).collect())),
            None => prop_assert!(kind != 0 && !names.iter().map(|_| 0..25).multi_cartesian_product().any(|it| fails(&it))),
        }
    }
}

#[test]
fn the_known_theorems_come_out_as_they_are_written() {
    for (game, of, formula, has_strategy) in [
        (
            "a,b -> a-t,b if t <= 10; a,b-t if t <= 10",
            Of::Outcomes,
            "a % 11 == b % 11",
            true,
        ),
        (
            "a,b,c where a <= b <= c -> a-t,b,c; a,b-t,c; a,b,c-t",
            Of::Outcomes,
            "a + b == c",
            true,
        ),
        (
            "a,b,c -> a-x,b-y,c-z for x in 0..1 for y in 0..1 for z in 0..1",
            Of::Outcomes,
            "a % 2 == 0 && b % 2 == 0 && c % 2 == 0",
            true,
        ),
        (
            "a,b -> a-t,b; a,b-t; a-1,b-1",
            Of::Nimbers,
            "(a + b) % 3 + 3 * ((a // 3) ^ (b // 3))",
            false,
        ),
        (
            "n -> n-t if 300 <= t <= 500 || (t == n && n < 300)",
            Of::Misere,
            "1 <= n % 800 <= 300",
            true,
        ),
        (
            "a,b where b <= 2 -> a-t,b; a,b-t; a-t,b-t",
            Of::Outcomes,
            "(a,b) in {(0,0),(1,2),(2,1)}",
            true,
        ),
        (
            "a,b where b <= 0 -> a-1,b; a,b-t",
            Of::Outcomes,
            "a % 2 == 0",
            true,
        ),
        (
            "a,b,c -> a-t,b,c if t <= 28; a,b-t,c if t <= 28; a,b,c-t if t <= 28",
            Of::Outcomes,
            "((a % 29) ^ (b % 29) ^ (c % 29)) == 0",
            true,
        ),
        (
            "a,b -> a-2*t,b+t; a+t,b-2*t",
            Of::Outcomes,
            "abs(a - b) <= 1",
            true,
        ),
        (
            "a,b -> a-t,b if t <= 3; a,b-t if t <= 6; a-1,b-1",
            Of::Outcomes,
            "(a % 4, b % 7) in {(0,0),(1,2),(2,1),(3,3)}",
            true,
        ),
        (
            "a,b -> a-3,b; a,b-2; a-3,b+1",
            Of::Misere,
            "(a + 6 * b) % 24 in {3..5,12..14,18..20}",
            true,
        ),
        (
            "a,b -> a-2,b-3; a-3,b-3",
            Of::Outcomes,
            "b % 6 <= 2 && a // 5 >= b // 6 || a % 5 <= 1 && a // 5 <= b // 6",
            true,
        ),
        (
            "n where n <= 142 -> n+t for t in {2,6,8}",
            Of::Misere,
            "n % 14 in {0,9,10,13}",
            true,
        ),
        (
            "n where n%2 == 0 -> n-2; n-4",
            Of::Outcomes,
            "n % 6 == 0",
            true,
        ),
        ("57-137", Of::Nimbers, "n % 194 // 57", true),
        ("a,b -> a,b-2; a,b-3", Of::Outcomes, "b % 5 <= 1", true),
        ("1,3,7,8", Of::Outcomes, "n % 15 in {0,2,4,6}", true),
        ("1-1000000", Of::Outcomes, "n % 1000001 == 0", false),
    ] {
        let game = game.parse().unwrap();
        let finding = prove(&game, of, "", None);
        assert_eq!(
            (finding.status, finding.formula.as_deref()),
            (Status::Proved, Some(formula))
        );
        assert!(finding.strategy.is_some() || !has_strategy, "{game}");
        assert_eq!(
            prove(&game, of, "", Some(formula)).status,
            Status::Proved,
            "{game}"
        );
    }
}

#[test]
fn each_value_of_a_flag_may_have_its_own_formula() {
    let text = "n,s where 1 <= s <= 6 -> n-t,s if t <= s; 0,1 if n == 7*s";
    let game: Game = text.parse().unwrap();
    let formula = prove(&game, Of::Outcomes, "", None).formula.unwrap();
    let formula = Expr::parse(&formula, &["n", "s"]).unwrap();
    let mut tree = Tree(game, Of::Outcomes, HashMap::new());
    for (s, n) in (1..=6).cartesian_product(0..300) {
        assert_eq!(formula.holds(&[n, s]), Ok(tree.loses(&[n, s])));
    }
}

#[test]
fn a_proof_by_cases_says_why_no_move_joins_two_losses() {
    for (game, reason) in [
        (
            "1-3",
            "changes n mod 4. But all marked positions have the same n mod 4",
        ),
        (
            "2,5,7",
            "to where n mod 22 is 2, 3, 5 to 9, 11, 12 or 15 to 21",
        ),
        (
            "a,b where b <= 2 -> a-t,b; a,b-t; a-t,b-t",
            "keeps a - b, and changes a. But marked positions with the same a - b have the same a",
        ),
        (
            "a,b,c -> a-t,b,c if t <= 28; a,b-t,c if t <= 28; a,b,c-t if t <= 28",
            "changes b mod 29 and no other part of the nim-sum",
        ),
        (
            "n,s where s <= 3 -> n-t,t for t in 1..3 if t+s != 4",
            "to where (n mod 5, s) is (1, 1), (1, 2), (2, 1), (2, 3), (3, 2), (3, 3), (4, 1)",
        ),
        (
            "n -> n-1; n-3 if n % 2 == 1",
            "cannot be made from a marked position",
        ),
    ] {
        let question = Question::new(&game.parse().unwrap(), Sequence::Outcomes).unwrap();
        let finding = Engine::default().prove(&question.by_cases(true)).unwrap();
        let proof = finding.explanation.concat();
        assert!(proof.contains(reason), "{proof}");
    }
}

#[test]
fn the_move_of_a_game_that_splits_leaves_the_nim_sum_0() {
    let game = "n -> n-2; t plus n-t if t < n && t%2 == 0".parse().unwrap();
    let replies = prove(&game, Of::Outcomes, "", None).strategy.unwrap();
    let value = |text: &str, n| Expr::parse(text, &["n"]).unwrap().value(&[n]).unwrap();
    let mut values = Vec::new();
    for n in 0..100 {
        let splits = (2..n).step_by(2).map(|t| vec![t, n - t]);
        let options = splits.chain((n >= 2).then(|| vec![n - 2])).collect_vec();
        let sum = |left: &Vec<i64>| left.iter().fold(0, |sum, &it| sum ^ values[it as usize]);
        let mex = (0..).find(|&it| options.iter().all(|left| sum(left) != it));
        if mex != Some(0) {
            let reply = replies.iter().find(|it| value(&it.test, n) != 0).unwrap();
            let left = reply.leaves.iter().map(|it| value(it, n)).collect();
            assert!(options.contains(&left) && sum(&left) == 0, "{n}");
        }
        values.push(mex.unwrap());
    }
}

#[test]
fn a_rule_with_no_formula_is_put_in_words() {
    for (game, words) in [
        ("wythoff", "golden ratio"),
        (
            "a,b -> a-t,b; a,b-t; a-t,b-t; a-t,b-t+1; a-t+1,b-t",
            "x and x + 2k",
        ),
        (
            "n -> n/2; n/3",
            "n is 0, or the first digit of n in base 6 is 3, 4 or 5",
        ),
    ] {
        let rule = prove(&game.parse().unwrap(), Of::Outcomes, "", None)
            .rule
            .unwrap();
        assert!(rule.contains(words), "{rule}");
    }
    let finding = prove(&"fibonacci-nim".parse().unwrap(), Of::Outcomes, "", None);
    assert!(finding.remarks[0].contains("n is a Fibonacci number"));
}

#[test]
fn only_the_pairs_of_wythoff_pass_for_them() {
    let mut tree = Tree("wythoff".parse().unwrap(), Of::Outcomes, HashMap::new());
    for k in 0..20 {
        let x = (k as f64 * (1.0 + 5f64.sqrt()) / 2.0) as i64;
        assert!(tree.loses(&[x, x + k]));
    }
    // It begins with the same pairs, but for (0, 0), (1, 2) and (2, 1).
    let misere = prove(&tree.0, Of::Misere, "", None);
    assert!(misere.rule.unwrap().contains("machine"));
    let meter = meter();
    for text in ["a == b", "a == 2 * b || b == 2 * a", "abs(a - b) == 1"] {
        let set = Logic::binary(&meter)
            .truth(&Expr::parse(text, &["a", "b"]).unwrap())
            .unwrap();
        assert_eq!(is_wythoff(Logic::binary(&meter), &set, 1), Ok(false));
    }
}

#[test]
fn a_formula_is_set_against_a_period_only_if_it_repeats_too() {
    let against = |text| {
        let formula = Expr::parse(text, &["n"]).unwrap();
        against_repeat(
            Of::Outcomes,
            [&Expr::Number(1), &formula],
            (&[1, 0, 1, 1], 1),
            &meter(),
        )
    };
    assert_eq!(against("n % 3 == 1"), Ok(None));
    assert_eq!(against("n % 3 == 1 && n != 100"), Ok(Some((100, 0))));
    assert_eq!(against("n % 3 == 1 || n > 100"), Ok(Some((101, 1))));
    assert!(against("n % 5 == 1").is_err() && against("n // 9 == 0 && n == 1").is_err());
}

#[test]
fn a_pattern_must_predict_ample_data() {
    let mut engine = Engine::default();
    for text in ["n -> n/3; n/4", "n -> 0 if n >= 216"] {
        assert_eq!(
            engine.observe(&text.parse().unwrap(), Sequence::Outcomes),
            Ok(None)
        );
    }
    let divisors = "where n % t == 0 && t < n".parse().unwrap();
    let finding = prove(
        &divisors,
        Of::Outcomes,
        "n < 9",
        Some("n == 0 || n % 2 == 1"),
    );
    assert_ne!(finding.status, Status::Observed);
}
