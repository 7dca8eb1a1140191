//! What links of format 1 hold is still read, and means what it meant.

use laststone_rules::{Game, respell};

#[test]
fn a_quotient_still_rounds_down() {
    for (old, new) in [
        ("where t >= n/2", "where t >= n//2"),
        (
            "n -> n/3; n-t if t == n/2 || t < n//4",
            "n -> n//3; n-t if t == n//2 || t < n//4",
        ),
        ("where t <= n/2", "where t <= n/2"),
        ("k=5/2", "k=5/2"),
        ("k=1E+3/7", "k=1E3/7"),
        ("1,1.5E+3", "1,1.5E3"),
    ] {
        assert_eq!(respell::text(old), new);
        assert!(new.parse::<Game>().is_ok(), "{new}");
    }
    assert_eq!(respell::text("a1e+1 >= b／2"), "a1e+1 >= b//2");
}

#[test]
fn an_addition_is_still_one_heap() {
    for (old, new) in [
        ("5+5", "10"),
        ("3, 1 + 2 + 4, 10^9+7", "3 7 10^9+7"),
        ("1.23457E+11 2", "1.23457E11 2"),
        ("(3, 4)", "(3, 4)"),
        ("1 +2", "1 +2"),
    ] {
        assert_eq!(respell::heaps(old), new);
    }
}
