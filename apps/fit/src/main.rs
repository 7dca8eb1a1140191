//! The first step of `cargo simulate --game` and `cargo xtask flash --game`. It writes the game as
//! Rust, and prints the file's path, which `laststone-demo` takes as `LASTSTONE_GAME`.

mod player;
mod words;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use laststone_demo::{Display, Position};
use laststone_fit::{Fit, fit};
use laststone_rules::Game;
use player::Probe;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

#[derive(Parser)]
#[command(bin_name = "cargo simulate")]
struct Arguments {
    #[arg(value_parser = ["oled", "matrix"], default_value = "oled")]
    display: String,
    #[arg(long)]
    game: String,
    #[arg(long)]
    misere: bool,
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',')]
    start: Vec<u8>,
}

fn main() {
    match run(&Arguments::parse()) {
        Ok(file) => println!("{}", file.display()),
        Err(error) => {
            eprintln!("error: {error:#}");
            std::process::exit(1);
        }
    }
}

fn run(arguments: &Arguments) -> Result<PathBuf> {
    let (display, name) = match arguments.display.as_str() {
        "oled" => (Display::Oled, "the OLED"),
        _ => (Display::Matrix, "the micro:bit's LEDs"),
    };
    let refusal = || format!("the game does not fit {name}");
    let game: Game = arguments.game.parse()?;
    let letters = words::letters(&game).with_context(refusal)?;
    let start = start(&arguments.start, &letters)?;

    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = root.join("target/own");
    fs::create_dir_all(&folder)?;
    let player = player::export(&root, &arguments.game, arguments.misere, letters.len())?;
    let mut probe = Probe::start(&player, &folder)?;
    let fit = fit(display, letters.len(), start, |from| probe.ask(from)).with_context(refusal)?;

    let rule = words::rule(&game, arguments.misere);
    let source = source(&player, &rule, &letters, arguments.misere, fit);
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&source);
    let file = folder.join(format!("game-{hash:016x}.rs"));
    fs::write(&file, source)?;
    Ok(file)
}

fn start(numbers: &[u8], letters: &[String]) -> Result<Option<Position>> {
    if numbers.is_empty() {
        return Ok(None);
    }
    let wanted = letters.join(",");
    ensure!(
        numbers.len() == letters.len(),
        "a position of this game is {wanted}, so --start takes as many numbers"
    );
    let mut start = Position::default();
    start[..numbers.len()].copy_from_slice(numbers);
    Ok(Some(start))
}

/// An expression for the demo's `OWN`. No number that play can reach is too large for a byte.
fn source(player: &str, rule: &str, letters: &[String], is_misere: bool, fit: Fit) -> String {
    let (heaps, start) = (fit.heaps, fit.start);
    let goal = if is_misere { "loses" } else { "wins" };
    let byte = |bits: &[bool]| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
    let bits = Vec::from_iter(fit.can_start.chunks(8).map(byte));
    let [_, rows, columns] = fit.most.map(|most| usize::from(most) + 1);
    format!(
        r#"Some(&{{
{player}

static STARTS: &[u8] = &{bits:?};

Game {{
    name: "Your game",
    rule: {rule:?},
    goal: "The last move {goal}",
    is_misere: {is_misere},
    letters: &{letters:?},
    heaps: {heaps},
    start: {start:?},
    can_start: |start| {{
        let [a, b, c] = start.map(usize::from);
        let place = (a * {rows} + b) * {columns} + c;
        STARTS[place / 8] >> (place % 8) & 1 == 1
    }},
    any_move: |from, test| player::any_move(from, |to| test(to.map(|number| number as u8))),
    best_move: |from| player::winning_move(from).map(|to| to.map(|number| number as u8)),
}}
}})
"#
    )
}
