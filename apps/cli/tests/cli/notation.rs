//! Each short form means what its long form means, and what could mean two things is refused.

use crate::{answer, fails_on, fed, refused, run, typed};

#[track_caller]
fn same(short: &str, long: &str) {
    let table = |game| answer(&typed(&format!("table '{game}' --to 7 --format csv")));
    assert_eq!(table(short), table(long), "{short}");
}

#[test]
fn a_set_may_have_parameters() {
    same("{1,2,k}", "n,k -> n-1,k; n-2,k; n-k,k");
    same("{1..k}", "n,k -> n-t,k if t <= k");
    same("{a..b}", "n,a,b -> n-t,a,b if a <= t <= b");
    same("{ k, K+1, 2*k+1 }", "n,k -> n-k,k; n-k-1,k; n-2*k-1,k");
    same(
        "{b,a,b-a}",
        "n,b,a -> n-t,b,a if t == a || t == b || t == b-a",
    );
    same("{k,squares}", "n,k -> n-k,k; n-t*t,k");
    assert!(
        answer("solve {1,2,k} 100 9").starts_with("{1,2,k} at (100, 9): the player to move loses")
    );
    assert_eq!(
        fed("solve @- 7 3", "# mine\n{1,2,k}\n"),
        answer("solve {1,2,k} 7 3")
    );
    for (set, cause) in [
        ("{1-k}", "1..k for a range, or (1-k)"),
        ("{1,2,n}", "another letter"),
        ("{1,sqares}", "the infinite sets are"),
        ("1,2,k", "'{1,2,k}'"),
        ("{1,2k,k}", "2*t"),
        ("{1,k", "'}'"),
    ] {
        refused(&format!("solve {set} 5 5"), 2, cause);
    }
}

#[test]
fn no_move_leaves_the_region() {
    for (short, long, position) in [
        (
            "a,b where a <= b -> a-t,b; a,b-t",
            "a,b -> a-t,b; a,b-t if a <= b-t",
            "3 7",
        ),
        (
            "(a, b)\nwhere b > a\n-> a-t,b; a,b-t",
            "a,b -> a-t,b; a,b-t if a < b-t",
            "4 9",
        ),
        (
            "n where isqrt(n) != 2 -> n-5; n-1",
            "n -> n-t if t in {1,5} && n-t not in 4..8",
            "14",
        ),
        (
            "n where n != 2 -> t plus n-t if t < n",
            "n -> t plus n-t if t < n && 2 not in {t,n-t}",
            "6",
        ),
        (
            "n where n != 2 -> n%2 of n-1",
            "n -> n%2 of n-1 if n != 3",
            "3",
        ),
    ] {
        let solved = |game| {
            answer(&typed(&format!(
                "solve '{game}' {position} --of nimbers --format json"
            )))
        };
        assert_eq!(solved(short), solved(long), "{short}");
    }
    let reason = answer(&typed("solve '(a,b) where a<=b -> (a-t,b)' 1 2 --explain"));
    assert!(reason.contains("From (a,b) where a<=b, a move leaves (a-t,b) for"));
    refused(
        &typed("solve 'n where t > 1 -> n-t' 5"),
        2,
        "'t' is not known",
    );
}

#[test]
fn positions_in_brackets_and_lists() {
    same(
        "(a,b) -> (a-t,b); 2 of (a//2,0) if a > 1",
        "a,b -> a-t,b; 2 of a//2,0 if a > 1",
    );
    same(
        "a,b -> (a-t),(b); (a,b) == (1,1) ? 0 : a,b-1",
        "a,b -> a-t,b; a == 1 && b == 1 ? 0 : a,b-1",
    );
    same(
        "a,b -> a-t,b if (a,b) not in {(2,0),(3,1..4)} && (a-t,b) != (1,5)",
        "a,b -> a-t,b if !(a == 2 && b == 0 || a == 3 && 1 <= b <= 4) && !(a-t == 1 && b == 5)",
    );
    let listed = typed("losing wythoff --to 9 --where '(a,b) in {(0,0),(1,2),(2,2)}'");
    assert_eq!(answer(&listed), "0 0\n1 2\n");
    let short = typed("losing wythoff --to 9 --where '(a,b) in {(0,0),(1)}'");
    refused(&short, 2, "a position has 2 numbers");
}

#[test]
fn other_spellings() {
    same(
        "a,b -> min(a-1,b,3),max(0,b-2,a-4,-1) if a > 0",
        "a,b -> min(a-1,min(b,3)),max(0,max(b-2,a-4)) if a > 0",
    );
    same("0.[3]", "0.(3)");
    same("Take 1, 3, 7 or 8", "1,3,7,8");
    same("take 2 to 4 stones", "2-4");
}

#[test]
fn only_a_named_set_ends_at_the_largest_number() {
    same("n -> n-1 for x in {5, squares} if x == 5", "n -> n-1");
    same(
        "n -> n-1 for x in {9..20, squares} if x == 4",
        "n -> n-1 if n >= 4",
    );
}

#[test]
fn a_comparison_that_rounding_changes_is_refused() {
    for (test, exact, rounded) in [
        ("t >= n/2", "2*t >= n", "t >= n//2"),
        ("(n+1)/3 > t-1", "(n+1) > 3*(t-1)", "(n+1)//3 > t-1"),
        ("t == 1 || t == n/2", "2*t == n", "t == n//2"),
        ("0 < t < n/2 && t <= n//3", "2*t < n", "t < n//2"),
        ("t >= n/2 + 1", "2*t >= n", "t >= n//2 + 1"),
        ("t <= n - n/3", "2*t >= n", "t <= n - n//3"),
        ("t <= n/2 + n/4", "2*t >= n", "t <= n//2 + n//4"),
        ("t in {1,n/2}", "2*t >= n", "//"),
        ("t in n/2..n", "2*t >= n", "//"),
    ] {
        for cause in [exact, rounded] {
            refused(&typed(&format!("solve 'where {test}' 3")), 2, cause);
        }
    }
    for test in [
        "t <= n/2",
        "t > n/2 - 1",
        "n - n/3 <= t",
        "t in 1..n/2",
        "n/2 % 3 == t",
        "(t <= n/2) == 1",
    ] {
        let run = run(&typed(&format!("solve 'where {test}' 9")), "");
        assert_eq!((run.status, &*run.err), (0, ""), "{test}");
    }
    fails_on("period -", "where t >= n/2", 2, "2*t >= n");
    refused("losing wythoff --to 5 --where a>=b/2", 2, "a>=b//2");
    refused("prove wythoff a>=b/2", 2, "a>=b//2");
    refused(
        &typed("solve 'a,b where a>=b/2 -> a-1,b' 1 1"),
        2,
        "2*a >= b",
    );
}

#[test]
fn an_addition_of_plain_numbers_is_refused() {
    for both in ["'5 5' for a sum of heaps", "'10' for one heap"] {
        refused("solve nim 5 + 5", 2, both);
        refused("solve nim 5+5", 2, both);
        refused("play nim 3 --plus kayles 5＋5", 2, both);
        fails_on("solve nim -", "5 + 5", 2, both);
        fails_on("solve nim -", "id,heap\n1,5+5", 2, both);
    }
    assert_eq!(answer("solve 1 10^9+7"), answer("solve 1 1000000007"));
    assert_eq!(answer("losing 1 --to 2+2"), "0\n2\n4\n");
}

#[test]
fn a_number_that_was_rounded_is_refused() {
    for cell in ["1.23457E+11", "1E+18", "1.00E+05", "1.23457e+11"] {
        fails_on("solve 1 -", cell, 2, "format the cells as text");
        fails_on("solve 1 -", format!("first,{cell}\nsecond,5"), 2, "line 1");
        fails_on("solve @- 5", format!("1\n{cell}"), 2, "every digit");
    }
    assert_eq!(
        fed("solve 1 -", "1.23457E+05\n1e+05\n1.23457e11\n"),
        "123457: win, take 1\n100000: loss\n123457000000: loss\n"
    );
}
