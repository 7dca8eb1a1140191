//! Builds exported sketches with Arduino's builder, and plays them in simavr.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use laststone::Outcome;
use laststone_host::{Engine, Game, Sum};
use laststone_report::export::Language;

use crate::{Case, command, folder, run};

/// Debian's Arduino core needs the last name, which its own compiler hides from C++.
const BUILDER: &str = "arduino-builder -fqbn=arduino:avr:uno -tools=/usr/bin \
    -hardware=/usr/share/arduino/hardware -hardware=/usr/share/arduino-builder \
    -prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__";
const SERIAL_PORT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../laststone-c/tests/serial.c");

/// The numbers in the rest of the line that has these `words`.
fn numbers_after(words: &str, said: &str) -> Option<Vec<u64>> {
    let line = said.split_once(words)?.1.lines().next()?;
    Some(
        line.split_whitespace()
            .filter_map(|word| word.parse().ok())
            .collect(),
    )
}

#[test]
#[ignore = "needs Arduino's builder and simavr"]
fn a_sketch_can_be_won_and_wins_when_it_can() {
    let folder = folder("sketch");
    fs::copy(SERIAL_PORT, folder.join("serial.c")).unwrap();
    run(&folder, "gcc serial.c -O2 -lsimavr -o serial", "");
    for inner in ["built", "game"] {
        fs::create_dir(folder.join(inner)).unwrap();
    }
    // Each with a position that the player to move loses, and a move from it.
    for (case, lost, first) in [
        (Case::new("wythoff"), "12 20", "12 19"),
        (Case::new("kayles"), "9 9", "9 5 3"),
        (Case::new("k=3"), "21", "20"),
        (Case::new("squares").misere().to(3_000), "21", "20"),
    ] {
        fs::write(
            folder.join("game/game.ino"),
            case.code(Language::Arduino).unwrap(),
        )
        .unwrap();
        let mut builder = command(&folder, BUILDER);
        let built = builder
            .arg("-build-path")
            .arg(folder.join("built"))
            .arg(folder.join("game/game.ino"));
        assert!(built.status().unwrap().success(), "{case:?}");
        let mut simavr = command(&folder, "./serial atmega328p built/game.ino.elf");
        let mut simavr = simavr
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut keys, screen) = (simavr.stdin.take().unwrap(), simavr.stdout.take().unwrap());
        let mut screen = BufReader::new(screen).split(b'?');
        let mut read = || String::from_utf8(screen.next().unwrap().unwrap()).unwrap();
        let opening = numbers_after("You move first, from", &read()).unwrap();
        let mut answer = |typed: &str| {
            writeln!(keys, "{typed}\r").unwrap();
            read()
        };
        assert!(answer("99999999999999999999999").contains("That is no move"));

        // The sketch's own hints win its game, and the engine agrees with each of them.
        let (game, mut engine): (Game, _) = (
            case.game.parse().unwrap(),
            Engine::default().with_misere(case.misere),
        );
        let mut is_lost = |numbers: Vec<u64>| {
            let sum = Sum::new(game.clone(), numbers).unwrap();
            engine.solve(&sum).unwrap().outcome == Outcome::Loss
        };
        assert!(!is_lost(opening[..game.names().len()].to_vec()));
        let ending = loop {
            let hint = answer("hint");
            let said = answer(
                hint.split_once("Type")
                    .expect(&hint)
                    .1
                    .lines()
                    .next()
                    .unwrap(),
            );
            let left = numbers_after("You leave", &said).expect(&said);
            assert!(
                left.is_empty() || game.multiplier().is_some() || is_lost(left),
                "{said}"
            );
            if said.contains(" win") {
                break said;
            }
        };
        assert!(ending.contains("You win!"), "{case:?}: {ending}");

        assert!(answer(&format!("new {lost}")).contains("New game"));
        assert!(answer("hint").contains("No move wins"), "{case:?}");
        let mut said = answer(first);
        while !said.contains(" win") {
            // One stone from the last heap that has any.
            let mut left = numbers_after("I leave", &said).expect(&said);
            left.truncate(if game.splits() { 1 } else { game.names().len() });
            let before = Vec::from_iter(game.splits().then_some(left[0]));
            *left.iter_mut().rfind(|heap| **heap > 0).unwrap() -= 1;
            left.retain(|&heap| heap > 0 || !game.splits());
            said =
                answer(&Vec::from_iter(before.iter().chain(&left).map(u64::to_string)).join(" "));
        }
        assert!(said.contains("I win."), "{case:?}: {said}");
        drop(keys);
        simavr.wait().unwrap();
    }
}
