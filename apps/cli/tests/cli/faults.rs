//! Questions that once got a wrong answer, a panic or a needless refusal.

use serde_json::{Value, json};

use crate::{Run, answer, run, typed};

fn asked(line: &str) -> Run {
    run(&typed(line), "")
}

#[track_caller]
fn said(line: &str) -> String {
    answer(&typed(line))
}

#[track_caller]
fn row(line: &str) -> Value {
    let run = asked(&format!("{line} --format json"));
    serde_json::from_str(&run.out).expect(&run.err)
}

#[test]
fn a_proof_keeps_its_condition_in_every_format() {
    let line = "prove 'where t<=n-1' --of nimbers --where 'n > 2'";
    assert_eq!(row(line)["where"], "n > 2");
    for format in ["text", "csv"] {
        assert!(said(&format!("{line} --format {format}")).contains("n > 2"));
    }
}

#[test]
fn the_rule_of_one_heap_says_so_and_gives_the_rule_of_sums() {
    for game in ["nim", "kayles"] {
        let text = said(&format!("prove {game}"));
        assert!(
            text.contains("one heap") && text.contains("nim-sum"),
            "{text}"
        );
    }
}

#[test]
fn a_pattern_is_observed_only_if_it_predicts() {
    let few_points =
        "'a,b,c,d -> a-2,b+1,c,d; a-1,b-1,c+1,d; a-1,b,c-1,d+1; a,b-2,c,d+1' --where b+c+d==0";
    for game in [few_points, "'n -> n/3; n/4'"] {
        assert_ne!(
            row(&format!("prove {game} --budget 3e8"))["status"],
            "observed",
            "{game}"
        );
    }
}

#[test]
fn a_move_that_can_be_made_in_many_ways_is_listed_once() {
    let row = row("solve 'n -> n-x-y for x in 1..n for y in 0..n' 3000");
    assert_eq!(row["moves"].as_array().unwrap().len(), 1);
    assert_eq!(
        (&row["moves"][0]["take"], &row["more_moves"]),
        (&json!(3000), &Value::Null)
    );
}

#[test]
fn outcomes_that_end_in_a_long_run_make_no_panic() {
    assert_eq!(row("prove 'n -> 0 if n >= 216'")["status"], "proved");
    let game = "'n -> n/2; n/3'";
    assert_eq!(row(&format!("prove {game}"))["status"], "proved");
    // A heap loses if its first digit in base 6 is 3 or more. That of 2^63 is 1.
    assert_eq!(row(&format!("solve {game} 2^63"))["outcome"], "win");
    assert_eq!(row(&format!("solve {game} 3*6^30"))["outcome"], "loss");
    assert!(said(&format!("export {game} --lang python")).contains("def wins"));
    assert_eq!(row(&format!("period {game}"))["period"], Value::Null);
}

#[test]
fn the_moves_of_a_proved_rule_come_to_an_end() {
    // The multiples of 4 lose, so from these heaps the takes 1, 5, 9 and so on win.
    for heap in [20_001, 10u64.pow(18) + 1] {
        let row = row(&format!("solve 'n -> n-t if t%2==1; n-2' {heap}"));
        let moves = row["moves"].as_array().unwrap();
        assert!(!moves.is_empty(), "{heap}");
        for (ply, take) in moves.iter().zip((1u64..).step_by(4)) {
            assert_eq!(ply["take"], take);
        }
        let is_whole = moves.len() as u64 == heap.div_ceil(4);
        assert_eq!(row["more_moves"].is_null(), is_whole, "{heap}");
        assert_eq!(is_whole, heap == 20_001);
    }
}

#[test]
fn a_huge_take_is_described_with_no_search_for_its_move() {
    let text = said("solve 'a -> a-t-x for x in {1,3,4}' 2^63-1 --misere --budget 2e7");
    assert!(
        text.contains("Take 9223372036854775804, leaving 3."),
        "{text}"
    );
}

#[test]
fn factoring_counts_against_the_budget() {
    let game = "'a -> a-x for x in 1..4; a-x for x in divisors(a); a%2'";
    let run = asked(&format!(
        "solve {game} 999999866000004473 --of nimbers --budget 2e7"
    ));
    assert!(run.err.contains("this needs"), "{}", run.err);
}

#[test]
fn a_product_of_two_large_primes_is_factored() {
    let line = "solve 'n -> n/d for d in divisors(n) if d > 1' 999999866000004473 --budget 1e6";
    assert!(said(line).ends_with("Take 999999866000004472, leaving 1.\n"));
}

#[test]
fn any_multiplier_is_exported() {
    assert!(said("export k=100000 --lang c").contains("best_take"));
}

#[test]
fn what_is_proved_is_solved_and_exported() {
    let game = "'n,z -> n-s,z for s in {2,12,14}; n,0 if n>=2 && z==1'";
    assert_eq!(
        row(&format!("solve {game} 1e18 1 --of nimbers"))["nimber"],
        3
    );
    assert!(said(&format!("export {game} --of nimbers --lang c")).contains("grundy"));
}

#[test]
fn a_claim_about_a_parameter_is_proved() {
    let line = "prove 'n,k -> n-1,k; n-k,k' n%2==0 --where k%2==1";
    assert_eq!(row(line)["status"], "proved");
}

#[test]
fn play_need_end_only_where_it_is_asked_about() {
    let game = "'n,s -> n-t,1-s for t in {2,5} if s<2; 0,2 if n<2 && s<2 && n%2==s'";
    assert_eq!(
        row(&format!("prove {game} --where s<2"))["status"],
        "proved"
    );
}

#[test]
fn huge_heaps_of_misere_nim() {
    assert_eq!(row("solve nim 1e30 5 --misere")["outcome"], "win");
}

#[test]
fn a_condition_holds_between_63_and_64_bits() {
    let line = "losing 'a,b -> a-t,b; a,b-t' --from 1e19 --to 1e19+5 --count --where a%3!=1";
    assert_eq!(said(line), "4\n");
}

#[test]
fn losing_sums_are_counted_or_refused_at_once() {
    // Any two heaps below 2^30 have just one third that loses with them.
    let run = asked("losing nim --to 2^30-1 --count --heaps 3 --max-memory 20GB --budget 1e7");
    assert!(
        run.out == format!("{}\n", 1u64 << 60) || run.err.contains("this needs"),
        "{}",
        run.err
    );
}

#[test]
fn nim_values_with_no_period_may_grow_by_a_step() {
    let rule = row("period 0.3F --of nimbers")["rule"].clone();
    assert_eq!(rule, row("prove 0.3F --of nimbers")["rule"]);
    assert!(rule.as_str().unwrap().starts_with("g(n"), "{rule}");
}

#[test]
fn every_command_has_the_same_names() {
    let written = "'n,m -> n-t,min(2*t,n-t) if t <= m'";
    let count = |game| said(&format!("losing {game} --to 1e18 --where m==1000 --count"));
    assert_eq!(count("k=2"), count(written));
}

#[test]
fn no_cell_of_a_claim_is_a_formula_to_a_spreadsheet() {
    for claim in ["-n % 3 == 0", " -n % 3 == 1"] {
        let csv = asked(&format!(
            "prove 1,2 --format csv '--where=-n < 0' -- '{claim}'"
        ))
        .out;
        let mut reader = csv::Reader::from_reader(csv.as_bytes());
        let cells = reader.records().next().unwrap().unwrap();
        assert!(
            !cells
                .iter()
                .any(|cell| cell.trim().starts_with(['-', '+', '=', '@'])),
            "{csv}"
        );
    }
}

#[test]
fn a_region_with_gaps_or_with_nothing_asked_makes_no_panic() {
    assert_eq!(
        row("period 'n where n%3 != 0 -> n-t' --misere")["status"],
        "proved"
    );
    let nothing = asked("prove 'n where n >= 18 -> n-t' --of nimbers --where n<=1");
    assert_ne!(nothing.status, 101, "{}", nothing.err);
}

#[test]
fn a_set_may_have_a_quoted_cell_for_each_move() {
    let periods = |input| run(&typed("period - --format csv"), input).out;
    assert!(periods("2,5,7\n").contains("{2,5,7}"));
    for saved in [
        r#""2","5","7""#,
        r#""2","","5",7-7"#,
        "set\n\"2\";\"5\";\"7\"",
    ] {
        assert_eq!(periods(saved), periods("2,5,7\n"), "{saved}");
    }
}
