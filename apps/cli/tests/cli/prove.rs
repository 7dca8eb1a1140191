//! `prove`, and the questions that proofs answer unasked.

use serde_json::{Value, json};

use crate::{answer, refused, run};

const EULER_899: &str = "a,b->a-x,b-min(a,b)+x·for·x·in·0..min(a,b)·if·x<a&&min(a,b)-x<b";

#[track_caller]
fn found(arguments: &str, status: &str) -> Value {
    let run = run(&format!("prove {arguments} --format json"), "");
    let row: Value = serde_json::from_str(&run.out).expect(&run.err);
    assert_eq!(row["status"], status, "{arguments}: {}", run.err);
    let is_decided = ["proved", "refuted"].contains(&status);
    assert_eq!(run.status, if is_decided { 0 } else { 3 }, "{arguments}");
    row
}

fn solved(arguments: &str) -> Value {
    serde_json::from_str(&answer(&format!("solve {arguments} --format json"))).unwrap()
}

#[test]
fn the_known_rules_are_found_from_the_moves() {
    for (arguments, rule) in [
        ("where·t<=n/2", "n is one less than a power of 2"),
        ("laskers-nim --of nimbers", "g(n+4) = g(n) + 4"),
        (
            "where·t·not·in·{2,3,7} --of nimbers",
            "g(n) = n mod 2 + n // 4 * 2",
        ),
        (
            "n,z->n-t,z;n,0·if·n>0 --of nimbers",
            "n + 1 if n is odd; else n - 1",
        ),
        ("0.3F --of nimbers", "g(n) = n - (n + 3) // 6 * 3"),
        ("empty-and-divide --where a>0&&b>0", "a and b are both odd"),
        (EULER_899, "the largest power of 2 that divides a + 1"),
        (
            "a,b,c->a-t,b,c;a,b-t,c;a,b,c-t",
            "nim-sum of a, b and c is 0",
        ),
        ("wythoff", "golden ratio"),
        (
            "a,b->a-t,b·if·a+b>2;a,b-t·if·a+b>2;a-t,b-t·if·a+b>2",
            "28 states",
        ),
        ("fibonacci-nim --where m==n-1", "n is a Fibonacci number"),
        (
            "a,b->a-t,b;a,b-t;a-t,b-t;a-t,b-t+1;a-t+1,b-t",
            "x and x + 2k",
        ),
        ("n->n/5", "base 5"),
        ("1-1000000", "n mod 1000001 is 0"),
        ("1-3 --misere", "n mod 4 is 1"),
        ("prime-powers", "n mod 6 is 0"),
        ("kayles", "n is 0"),
    ] {
        let row = found(arguments, "proved");
        assert!(row["rule"].as_str().unwrap().contains(rule), "{row}");
        // What is shown can be given back as a claim.
        if let Some(formula) = row["formula"].as_str() {
            found(
                &format!("{arguments} {}", formula.replace(' ', "·")),
                "proved",
            );
        }
    }
}

#[test]
fn the_winning_move_is_given_in_every_form() {
    let game = "a,b->a-t,b;a,b-t";
    let row = found(&format!("{game} --where b<=a+9"), "proved");
    assert_eq!(row["where"], "b<=a+9");
    assert_eq!(
        row["strategy"],
        json!([{"if": "a > b", "leaves": ["b", "b"]}, {"if": "1", "leaves": ["a", "a"]}])
    );
    assert_eq!(found("wythoff", "proved")["strategy"], Value::Null);
    let proof = answer(&format!("prove {game} --explain"));
    for part in [
        "To win:\n  if a > b, leave (b, b)\n  otherwise, leave (a, a)",
        "every move lowers a + b",
        "The move `a-t,b` keeps b, and changes a.",
        "If a > b, leave (b, b).",
    ] {
        assert!(proof.contains(part), "{proof}");
    }
}

#[test]
fn a_rule_for_one_heap_says_so_and_a_claim_is_no_formula_to_a_spreadsheet() {
    for game in ["nim", "kayles"] {
        let text = answer(&format!("prove {game}"));
        assert!(text.contains("one heap") && text.contains("nim-sum"));
    }
    let row = answer("prove nim --format csv --where=-n<=0 -- -n==0");
    assert!(row.ends_with(",(-n==0),,,(-n<=0)\n"), "{row}");
}

#[test]
fn a_false_claim_gets_its_least_counterexample() {
    for (arguments, position) in [
        ("1-3 n%4==1", json!([0])),
        ("1-3 n%4==0&&n!=4e17", json!(["400000000000000000"])),
        ("where·t<=3&&n!=1000001 n%4==0", json!([1_000_001])),
        ("where·n!=1e6 n --of nimbers", json!([1_000_000])),
        ("laskers-nim n==0||n==1e9", json!([1_000_000_000])),
        ("empty-and-divide a%2==1&&b%2==1", json!([0, 0])),
        (
            "a,b->a-t,b;a,b-t a==b&&a<5e9 --where a%2==1",
            json!([5_000_000_001u64, 5_000_000_001u64]),
        ),
        ("squares n%5==0||n%5==2", json!([25])),
    ] {
        assert_eq!(
            found(arguments, "refuted")["counterexample"],
            position,
            "{arguments}"
        );
    }
}

#[test]
fn what_is_only_observed_is_not_called_proved() {
    for (arguments, rule) in [
        (
            "where·t<=n/2 --of nimbers",
            "g(2n) = n and g(2n + 1) = g(n)",
        ),
        (
            "n->d·for·d·in·divisors(n) --of nimbers",
            "the number of prime factors",
        ),
        ("n->x·for·x·in·0..n/2 --of nimbers", "the bit length"),
        ("where·n%t==0&&t<n n==0||n%2==1", "n==0||n%2==1"),
    ] {
        let row = found(&format!("{arguments} --budget 2e8"), "observed");
        assert!(row["rule"].as_str().unwrap().contains(rule), "{row}");
        assert!(row["checked_to"].as_u64() > Some(200));
    }
    let broken = found("where·t<=3&&n!=1000001", "observed");
    assert_eq!(broken["counterexample"], json!([1_000_001]));
    found("squares", "undecided");
    found("n->n+1 n%2==0 --budget 1e7", "undecided");
    found("n->n-1;n+1·if·n==1e6 n%2==0 --budget 1e8", "observed");
    refused("prove n->n+1;n-1 n%2==0", 2, "circle");
    refused("prove nim 1/n", 2, "divides by zero at n = 0");
    refused("prove nim x==0", 2, "not known");
    refused("prove moore-2", 2, "any number of heaps");
}

#[test]
fn huge_numbers_get_a_winning_move() {
    assert_eq!(solved("where·t%2==1 1e18")["outcome"], "loss");
    assert_eq!(solved("where·t%2==1 1e18+1")["moves"][0]["take"], 1);
    assert_eq!(solved("where·t<=n/2 2^3000-1")["outcome"], "loss");
    assert_eq!(solved("where·t<=n/2 2^3000+4")["moves"][0]["take"], 5);
    assert_eq!(
        solved("laskers-nim 1e999 1e999-1")["nimber"],
        solved("nim 1e999 1e999-1")["nimber"]
    );
    // What the move leaves must lose.
    for (game, heaps) in [
        ("wythoff", "1e999 7e998"),
        ("empty-and-divide", "1e999 3"),
        ("wythoff --misere", "5 1e30"),
        (EULER_899, "2^63+2 2^64-2"),
    ] {
        let row = solved(&format!("{game} {heaps}"));
        let left = row["moves"][0]["leaves"].as_array().unwrap().iter();
        let left = Vec::from_iter(left.map(|number| number.to_string().replace('"', "")));
        assert_eq!(
            solved(&format!("{game} {}", left.join(" ")))["outcome"],
            "loss"
        );
    }
    // The 101st Fibonacci number loses, and 4 more is 3 + 1 above it.
    assert_eq!(
        solved("fibonacci-nim 573147844013817084101")["outcome"],
        "loss"
    );
    assert_eq!(
        solved("fibonacci-nim 573147844013817084105")["moves"][0]["take"],
        1
    );
    refused("solve wythoff 1e20000 1", 3, "10,000 digits");
}

#[test]
fn a_machine_gives_the_table_that_the_moves_do() {
    for game in ["laskers-nim", "where·t%3==1||t==2", "where·t%2==1 --misere"] {
        let table = |from| {
            answer(&format!(
                "table {game} --from {from} --to {from}+11 --format csv"
            ))
        };
        let values = |table: String| {
            let row = |row: &str| row.split(',').nth(1).map(String::from);
            Vec::from_iter(table.lines().map(row))
        };
        assert_eq!(values(table("120")), values(table("12e16")), "{game}");
    }
}

#[test]
fn a_condition_has_a_period_or_is_proved_to_have_none() {
    assert!(answer("period where·t%2==1").contains("period 2 and preperiod 0"));
    assert!(answer("period where·t<=3&&n!=9").contains("period 4 and preperiod 9"));
    assert!(answer("period where·t<=n/2").contains("no period"));
    assert!(answer("period laskers-nim --explain").contains("period 1 and preperiod 1"));
}

#[test]
fn huge_boxes_are_counted() {
    for (arguments, count) in [
        (&*format!("{EULER_899} --from 1 --to 7"), "21"),
        (
            &format!("{EULER_899} --from 1 --to 7^17"),
            "10784223938983273",
        ),
        (
            "empty-and-divide --from 1 --to 1e18",
            "250000000000000000000000000000000000",
        ),
        (
            "empty-and-divide --from 1 --to 1e18 --where a==b",
            "500000000000000000",
        ),
        (
            "1-3 --from 1 --to 6e18 --where n%3==0",
            "500000000000000000",
        ),
        ("where·t<=n/2 --to 2^200", "201"),
        ("squares --to 1e5 --heaps 3 --unordered", "2586528661783"),
        (
            "where·t%2==1 --from 1 --to 1e18 --heaps 2",
            "500000000000000000000000000000000000",
        ),
    ] {
        assert_eq!(
            answer(&format!("losing {arguments} --count")).trim(),
            count,
            "{arguments}"
        );
    }
    let pairs = |more| answer(&format!("losing wythoff --to 1e18 --count{more}"));
    assert_eq!(pairs(""), pairs(" --where a+b>=0"));
}

#[test]
fn losing_sums_are_counted_as_by_listing_them() {
    let table = answer("table kayles --from 3 --to 20 --format csv");
    let value = |row: &str| row.split(',').nth(2).unwrap().parse::<u64>().unwrap();
    let values = Vec::from_iter(table.lines().skip(1).map(value));
    for heaps in 0..5 {
        let (mut ordered, mut unordered) = (0, 0);
        for sum in 0..values.len().pow(heaps) {
            let heap = |at| sum / values.len().pow(at) % values.len();
            if (0..heaps).fold(0, |total, at| total ^ values[heap(at)]) == 0 {
                ordered += 1;
                unordered += u64::from((0..heaps).map(heap).is_sorted());
            }
        }
        let count = |more| {
            answer(&format!(
                "losing kayles --from 3 --to 20 --count --heaps {heaps}{more}"
            ))
        };
        assert_eq!(
            [count(""), count(" --unordered")],
            [ordered, unordered].map(|it| format!("{it}\n"))
        );
    }
    assert_eq!(
        answer("losing nim --from 1e19 --to 1e19+9 --count --heaps 2"),
        "10\n"
    );
    refused(
        "losing nim --to 9 --count --heaps 2 --misere",
        2,
        "normal play",
    );
    refused("losing nim --to 9 --count --heaps 1e15", 3, "budget");
}
