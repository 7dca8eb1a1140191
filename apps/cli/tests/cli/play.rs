//! Games at the prompt.

use crate::fed;

#[track_caller]
fn says(arguments: &str, typed: &str, phrases: &[&str]) {
    let transcript = fed(&format!("play {arguments}"), typed);
    let mut rest = transcript.as_str();
    for phrase in phrases {
        (_, rest) = rest
            .split_once(phrase)
            .unwrap_or_else(|| panic!("no {phrase:?} in order in:\n{transcript}"));
    }
}

#[test]
fn to_a_win_and_to_a_loss() {
    says("1,2 4", "1\n2\n", &["The computer takes 1", "You win!"]);
    says(
        "1,2 4",
        "2\n",
        &["The computer takes 2", "The computer wins."],
    );
    says(
        "1,2 2 --first computer",
        "",
        &["The computer takes 2", "The computer wins."],
    );
    says(
        "1,2 2 --misere",
        "2\n",
        &["You took the last stone.", "The computer wins."],
    );
    says("squares 0", "", &["You cannot move."]);
}

#[test]
fn mistakes_ask_again() {
    let phrases = [
        "2 is not a move",
        "only 5 left",
        "Type how many",
        "Type how many",
        "no move to undo",
        "The computer takes",
    ];
    says("squares 5", "2\n9\nfour\n-1\nundo\n４\n", &phrases);
    says(
        "k=2 10",
        "10\n1\n9\n",
        &["may not be all", "The computer takes 1", "only 8 left"],
    );
    says("k=2 10 --last-take 1", "3\n", &["take 1 or 2", "at most 2"]);
}

#[test]
fn hints_and_undo() {
    says(
        "squares 8",
        "hint\n1\nhint\nundo\nquit\n",
        &[
            "8 stones",
            "Hint: take 1.",
            "6 stones",
            "Hint: take",
            "taken back",
            "8 stones",
            "left unfinished",
        ],
    );
    says("squares 7", "hint\n", &["no move wins", "left unfinished"]);
}

#[test]
fn sums() {
    let phrases = [
        "Hint: take 1 from heap 2",
        "only 2 heaps",
        "The computer takes 1 from heap 1",
        "You win!",
    ];
    says(
        "1,2 1 2",
        "hint\n1 from 3\ntake 1 from heap 2\n2 1\n",
        &phrases,
    );
}

#[test]
fn a_move_is_read_as_it_was_meant_and_echoed() {
    for typed in [
        "take 3 heap 2",
        "heap 2 take 3",
        "3 from 2",
        "2 3",
        "heap 2: 3",
        "heap 2 leave 17",
    ] {
        says(
            "1,2,3 10 20 30",
            typed,
            &["You take 3 from heap 2, leaving 17."],
        );
    }
    for typed in ["take 1 leaving 2 and 4", "leave 4 2", "1 leave 4"] {
        says("kayles 7", typed, &["You take 1, leaving 2 and 4."]);
    }
    says(
        "grundy 8",
        "4\nleave 4 4\nleave 5 5\nsplit 8 into 3 and 5",
        &[
            "'split into 1 and 4'",
            "no such move",
            "no such move",
            "add up",
            "You split into 3 and 5.",
            "The computer splits",
        ],
    );
    says(
        "wythoff 5 6",
        "6 from both\n4 from both",
        &[
            "Not allowed",
            "You take 4 from both heaps, leaving 1 and 2.",
        ],
    );
    says(
        "nim 2 --plus wythoff 3 3",
        "both 3\n",
        &[
            "You take 3 from both of heaps 2 and 3",
            "The computer takes 2 from heap 1",
        ],
    );
}

#[test]
fn help_and_why() {
    says(
        "kayles 3",
        "help\nwhy\n",
        &[
            "Your move",
            "A move takes 1 from a heap",
            "undo",
            "To win, take 1, leaving 1 and 1.",
        ],
    );
}

#[test]
fn a_large_heap_of_primes_is_played_at_once() {
    says(
        "primes 10000003 --first computer",
        "",
        &["The computer takes"],
    );
}

#[test]
fn a_seed_repeats_a_fallible_opponent() {
    let game = |seed: u32| {
        fed(
            &format!("play 1-3 40 --opponent fallible --seed {seed}"),
            "1\n".repeat(40),
        )
    };
    assert_eq!(game(1), game(1));
    assert!((2..6).any(|seed| game(seed) != game(1)));
}
