//! Whoever does what a hint says gets an answer. `tests/sweep` follows those of random games.

use crate::{run, typed};

/// A command that is refused; a part of its hint; and a command with that part in place of `$`.
const HINTS: [(&str, &str, &str); 24] = [
    ("solve 'where t >= n/2' 3", "2*t >= n", "solve 'where $' 3"),
    ("solve 'where t >= n/2' 3", "t >= n//2", "solve 'where $' 3"),
    ("solve 'where t|n' 3", "n % t == 0", "solve 'where $' 3"),
    ("solve 'where t^2 < n' 3", "t**2", "solve 'where $ < n' 3"),
    (
        "solve 'where t^2 < n' 3",
        "t xor 2",
        "solve 'where $ < n' 3",
    ),
    ("solve 'n -> x' 3", "'n -> x for x in 0..n/2'", "solve $ 3"),
    ("solve t<3 3", "'n -> n-t if t <= n/2'", "solve $ 3"),
    ("solve {1,n} 3", "'n -> n-t for t in {1,n//2}'", "solve $ 3"),
    ("solve 1,2,k 3 4", "'{1,2,k}'", "solve $ 3 4"),
    ("solve {1-k} 3 4", "1..k", "solve {$} 3 4"),
    ("solve {9-k} 3 4", "(9-k)", "solve {$} 3 4"),
    ("solve sqaures 3", "squares", "solve $ 3"),
    ("solve 1,2,4,... 3", "powers-of-2", "solve $ 3"),
    ("solve nim 5+5", "'5 5'", "solve nim $"),
    ("solve nim 1,234", "'1 234'", "solve nim $"),
    ("solve nim 1.23457E+11", "'1.23457e11'", "solve nim $"),
    ("solve nim 20-25", "--from 20 --to 25", "table nim $"),
    ("solve nim 3 misere", "solve nim 3 4 5 --misere", "$"),
    ("solve nim 3 kayles 4", "solve nim 3 --plus kayles 4", "$"),
    (
        "table squares --to 1e6 --max-memory 1MB",
        "--of outcomes",
        "table squares --to 1e6 --max-memory 1MB $",
    ),
    (
        "solve squares 1e7 --max-memory 1MB",
        "--max-memory",
        "solve squares 1e7 $ 9MB",
    ),
    (
        "survey --max-move 100",
        "--size",
        "survey --max-move 100 $ 2",
    ),
    (
        "export squares --lang c",
        "--to",
        "export squares --lang c $ 1000",
    ),
    ("period grundy", "table", "$ grundy --to 1000"),
];

#[test]
fn every_hint_leads_to_an_answer() {
    for (refused, part, next) in HINTS {
        let refusal = run(&typed(refused), "");
        assert!(
            refusal.status > 1 && refusal.err.contains(part),
            "{refused}: {}",
            refusal.err
        );
        let next = run(&typed(&next.replace('$', part)), "");
        assert_eq!(next.status, 0, "{refused}, and then {part}: {}", next.err);
    }
}

/// For a game that splits, and one that is too large either way.
#[test]
fn outcomes_are_not_offered_where_they_would_be_refused_too() {
    for line in [
        "squares --to 1e8 --max-memory 1MB",
        "grundy --to 1e6 --max-memory 1MB",
    ] {
        let refusal = run(&format!("table {line}"), "");
        assert!(
            refusal.status == 3 && !refusal.err.contains("--of"),
            "{line}: {}",
            refusal.err
        );
    }
}
