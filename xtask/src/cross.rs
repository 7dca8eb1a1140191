//! `cross`: the core and the firmware build for other CPUs, and the core gives right answers on them.

use crate::board::Board;
use crate::machine::{self, Machine};
use crate::shell::Run;
use crate::tools::targets::{self, CORTEX_M0, CORTEX_M4, RV32, WASM32};
use crate::{c, firmware};
use anyhow::{Result, ensure};

pub(crate) fn run() -> Result<()> {
    for target in [CORTEX_M0, CORTEX_M4, RV32, WASM32] {
        for features in ["--no-default-features", "--features=defmt"] {
            let options = format!("-p laststone -p laststone-play {features}");
            targets::cargo("build", target)?.words(&options).run()?;
            let mut clippy = targets::cargo("clippy", target)?;
            clippy.words(&options).words("-- -Dwarnings").run()?;
        }
    }
    for machine in machine::ALL {
        let passed = known_values(machine)?;
        ensure!(!passed.is_empty(), "no test ran on the {}", machine.cpu);
        print!("{}:\n{passed}", machine.cpu);
    }
    c::run(&[])?;
    c::check::run()?;
    let build = |board: Board| board.build(None).map(drop);
    Board::ALL.into_iter().try_for_each(build)
}

fn known_values(machine: Machine) -> Result<String> {
    let mut build = firmware::cargo("build -p laststone-checks", machine.target)?;
    let elf = firmware::output(machine.target, "known-values");
    if machine != machine::AVR {
        build.run()?;
        return machine.run(&elf);
    }
    // Its flash holds one case at a time. The program past the last case prints nothing.
    build.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "z");
    let mut passed = String::new();
    for case in 0.. {
        eprintln!("running case {case} on the {}", machine.cpu);
        build.env("LASTSTONE_CASE", case.to_string()).read()?;
        match machine.run(&elf)?.as_str() {
            "" => break,
            line => passed += line,
        }
    }
    Ok(passed)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_shows_the_examples_that_run_on_target() {
        let examples = [
            include_str!("../../apps/firmware/checks/src/bin/known-values/example.rs"),
            include_str!("../../apps/firmware/checks/src/bin/known-values/game_loop.rs"),
            include_str!("../../crates/laststone-c/examples/game.c"),
        ];
        let blocks = include_str!("../../docs/embedding.md").split("```");
        let code =
            blocks.filter_map(|block| block.strip_prefix("rust\n").or(block.strip_prefix("c\n")));
        let unindented = |text: &str| Vec::from_iter(text.lines().map(str::trim)).join("\n");
        let examples = unindented(&examples.concat());
        let is_run = |code| examples.contains(&unindented(code));
        assert_eq!(Vec::from_iter(code.map(is_run)), [true; 3]);
    }
}
