//! Builds the example sketch with Arduino's builder, and plays it in simavr.

use super::arduino::SKETCH;
use crate::elf::Program;
use crate::paths::{c_crate, scratch};
use crate::shell::Run;
use crate::tools::require;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

pub(super) const HARDWARE: &str = "/usr/share/arduino/hardware";

/// The flash and static RAM of the sketch on a Nano, which has 30,720 and 2,048 bytes for it.
const BUDGET: (usize, u64) = (20_000, 768);

/// `libraries` holds the unpacked library.
pub(super) fn check(libraries: &Path) -> Result<()> {
    let nano = build(libraries, "nano:cpu=atmega328", "atmega328p")?;
    let mega = build(libraries, "mega:cpu=atmega2560", "atmega2560")?;
    build(libraries, "uno", "atmega328p")?;
    // Its serial port is USB, so it is not played.
    build(libraries, "leonardo", "atmega32u4")?;

    let program = Program::read(&nano)?;
    let (flash, ram) = (program.flash.len(), program.static_ram);
    println!("Nano: the sketch takes {flash} bytes of flash and {ram} of RAM");
    let fits = flash <= BUDGET.0 && ram <= BUDGET.1;
    ensure!(fits, "the sketch is over its budget of {BUDGET:?}");

    require("gcc", "gcc")?
        .arg(c_crate("tests/serial.c"))
        .words("-O2 -Wall -Wextra -Werror -lsimavr -o")
        .arg(scratch("serial"))
        .read()
        .context("the serial port needs `sudo apt install libsimavr-dev`")?;
    for (chip, sketch) in [("atmega328p", nano), ("atmega2560", mega)] {
        let mut simavr = Command::new(scratch("serial"));
        simavr.arg(chip).arg(sketch).stdin(Stdio::piped());
        let mut simavr = simavr.stdout(Stdio::piped()).start()?;
        let played = play(&mut Monitor {
            keys: simavr.stdin.take().context("no input")?,
            screen: BufReader::new(simavr.stdout.take().context("no output")?),
        });
        simavr.wait()?;
        played.with_context(|| format!("the sketch failed on the {chip}"))?;
        println!("{chip}: each game of the sketch is won and lost");
    }
    Ok(())
}

fn build(libraries: &Path, board: &str, chip: &str) -> Result<PathBuf> {
    let library = libraries.join("laststone");
    let folder = scratch(board.split(':').next().unwrap_or(board));
    fs::create_dir_all(&folder)?;
    require("arduino-builder", "arduino-builder arduino-core-avr")?
        .arg(format!("-fqbn=arduino:avr:{board}"))
        .args([HARDWARE, "/usr/share/arduino-builder"].map(|path| format!("-hardware={path}")))
        // Debian 12's Arduino core needs this name, which its own compiler hides from C++.
        .arg("-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__")
        // Its builder is older than the IDE's, which adds these flags by itself.
        .arg(format!(
            "-prefs=compiler.libraries.ldflags=\"-L{}\" -llaststone -Wl,--fatal-warnings",
            library.join("src").join(chip).display()
        ))
        .args(["-tools=/usr/bin", "-libraries"])
        .arg(libraries)
        .arg("-build-path")
        .arg(&folder)
        .arg(library.join(SKETCH))
        .run()?;
    Ok(folder.join("Stones.ino.elf"))
}

struct Monitor {
    keys: ChildStdin,
    screen: BufReader<ChildStdout>,
}

impl Monitor {
    /// What the sketch says up to its next question, which must include `expected`.
    fn read(&mut self, expected: &str) -> Result<String> {
        let mut said = Vec::new();
        self.screen.read_until(b'?', &mut said)?;
        let said = String::from_utf8(said)?;
        ensure!(said.contains(expected), "{said:?} lacks {expected:?}");
        Ok(said)
    }

    fn answer(&mut self, typed: &str, expected: &str) -> Result<String> {
        writeln!(self.keys, "{typed}")?;
        self.read(expected)
    }
}

fn play(monitor: &mut Monitor) -> Result<()> {
    monitor.read("Whoever takes the last stone wins")?;
    monitor.answer("4\r", "Which game?")?;
    // A monitor may send no line ending.
    monitor.answer("1", "Stones left")?;
    for illegal in ["13\r", "2\r", "-1\r", "1x\r", "65537\r"] {
        monitor.answer(illegal, "do not allow")?;
    }
    // A take of one is always legal, and so ends this game.
    while !monitor.answer("1\r", "You take 1\r")?.contains("win!") {}

    for game in 1..=3 {
        for (is_careful, verdict) in [(true, "You win!"), (false, "I win!")] {
            let mut said = monitor.answer(&format!("{game}\r"), "Stones left")?;
            while let Some(stones) = number_after("Stones left: ", &said) {
                let last = number_after("I take ", &said).unwrap_or(0);
                let mut known = HashMap::new();
                let mut wins = |take| loses(game, stones - take, take, &mut known);
                let take = takes(game, stones, last).find(|&take| wins(take) == is_careful);
                ensure!(take.is_some() || !is_careful, "{stones} cannot be won");
                let take = take.unwrap_or(1);
                said = monitor.answer(&format!("{take}\r"), &format!("You take {take}\r"))?;
            }
            ensure!(said.contains(verdict), "game {game} ended with {said:?}");
        }
    }
    Ok(())
}

fn number_after(words: &str, text: &str) -> Option<u32> {
    let mut numbers = text.split_once(words)?.1.split(['.', '\r']);
    numbers.next()?.parse().ok()
}

/// The legal takes in the sketch's games. The `last` take is 0 at the start.
fn takes(game: u32, stones: u32, last: u32) -> impl Iterator<Item = u32> {
    (1..=stones).filter(move |&take| match (game, last) {
        (1, _) => [1, 3, 7, 8].contains(&take),
        (2, _) => take.isqrt().pow(2) == take,
        (_, 0) => take < stones,
        _ => take <= 2 * last,
    })
}

fn loses(game: u32, stones: u32, last: u32, known: &mut HashMap<(u32, u32), bool>) -> bool {
    if !known.contains_key(&(stones, last)) {
        let wins = takes(game, stones, last).any(|take| loses(game, stones - take, take, known));
        known.insert((stones, last), !wins);
    }
    known[&(stones, last)]
}
