//! Every command uses the theorem for all the values of a parameter.

use crate::{answer, fed, typed};

#[track_caller]
fn says(line: &str, expected: &str) {
    let said = answer(&typed(line));
    assert!(said.contains(expected), "{line}: {said}");
}

#[test]
fn a_claim_may_divide_by_a_parameter() {
    says("prove {1..k} n%(k+1)==0", "Proved for every position");
    says("prove {1,2,k} n%3==0 --where k%3==1", "Proved");
    // Moves leave the odd heaps, so these are compared with the game's own theorem.
    says("prove {1..k} n%2==1&&n%(k+1)==0 --where n%2==1", "Proved");
    says("prove {1..k} n%(k+1)==0&&n%2==0 --where n%2==0", "Proved");
    says(
        "prove 'n,k -> n-t,k if t <= k && (k != 1000001 || t != 7)' n%(k+1)==0",
        "Refuted: the claim first fails at n = 7, k = 1000001, where the player to move loses.",
    );
}

#[test]
fn both_the_heap_and_the_parameter_may_be_huge() {
    // The period is 10^9.
    says("solve {1,2,k} 1e18 999999999", "the player to move loses");
    says(
        "solve {1,2,k} 1e18 999999999 --misere",
        "Leave (999999999000000001, 999999999)",
    );
    says(
        "solve {1,2,k} 1e18-1 999999999 --plus nim 3",
        "the player to move loses",
    );
    let batch = fed("solve {1,2,k} -", "1e18 999999999\n1e18 1000000000\n");
    assert!(batch.contains("999999999: loss\n") && batch.contains("1000000000: win"));
}

#[test]
fn losses_are_counted_for_each_value_of_the_parameter() {
    says(
        "losing {1,2,k} --to 1e18 --count --where k==999999999",
        "333333333000000001",
    );
    let multiples = (0..=1000u64).map(|k| 10u64.pow(18) / (k + 1) + 1);
    says(
        "losing {1..k} --to 1e18 --count --where k<=1000",
        &multiples.sum::<u64>().to_string(),
    );
}

#[test]
fn the_period_and_the_picture_go_by_cases() {
    says(
        "period {1,2,k} --format csv",
        "outcomes,0,k % 3 != 0 || k == 0 ? 3 : k + 1,",
    );
    says("plot {1..k} --to 20 -o -", "Proved: losing exactly when");
}
