//! `export`: lints, compiles and runs the code that `laststone export` writes, against the solver.

use crate::shell::{Run, cargo, root};
use crate::tools::python;
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;
use std::process::Command;

/// A game, and its last heap if it has no rule. Between them they reach every form of the code.
const CASES: &[(&[&str], Option<u64>)] = &[
    (&["nim"], None),
    (&["nim", "--misere"], None),
    (&["1-3"], None),
    (&["3-14", "--misere"], None),
    (&["1e19-2^64-1"], None),
    (&["1,3,7,8"], None),
    (&["2,4,7", "--misere"], None),
    (&["1,8,31,38,39"], None),
    (&["5,300,70000", "--misere"], None),
    (&["powers-of-2,powers-of-3", "--misere"], None),
    (&["0.3122"], None),
    (&["0.0"], None),
    (&["0.123", "--misere"], Some(300)),
    (&["squares"], Some(0)),
    (&["primes", "--misere"], Some(2_000)),
    (&["k=2"], Some(1_000)),
    (&["where n % t == 0 && 1 < t < n", "--misere"], Some(700)),
];

const C_FLAGS: [&str; 6] = [
    "-Wall",
    "-Wextra",
    "-Werror",
    "-pedantic",
    "-Wconversion",
    "-O1",
];

// Each follows the exported code, and prints the outcome and the take of the heaps in a range.
const C_DRIVER: &str = r#"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    if (count != 3) return 2;
    uint64_t first = strtoull(words[1], NULL, 10), last = strtoull(words[2], NULL, 10);
    for (uint64_t offset = 0; offset <= last - first; offset++) {
        uint64_t n = first + offset;
        printf("%s %" PRIu64 "\n", wins(n) ? "win" : "loss", best_take(n));
    }
    return 0;
}
"#;
const RUST_DRIVER: &str = r#"
fn main() {
    let end = |place| std::env::args().nth(place).unwrap().parse().unwrap();
    for n in end(1)..=end(2) {
        println!("{} {}", if wins(n) { "win" } else { "loss" }, best_take(n));
    }
}
"#;
const PYTHON_DRIVER: &str = r#"
import sys
for n in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
    print("win" if wins(n) else "loss", best_take(n))
"#;

pub(crate) fn run() -> Result<()> {
    let folder = root().join("target/export");
    let build = ["build", "--package=laststone-cli", "--target-dir=target"];
    cargo(".").args(build).run()?;
    let exported = folder.join("python");
    fs::create_dir_all(&exported)?;
    for (index, &(game, last)) in CASES.iter().enumerate() {
        eprintln!("export {}", game.join(" "));
        let python = check(&folder, game, last)?;
        fs::write(exported.join(format!("game_{index}.py")), python)?;
    }
    for linter in [
        ["ruff", "check", "--isolated"],
        ["mypy", "--strict", "--no-incremental"],
    ] {
        python::with_linters()?
            .arg("-m")
            .args(linter)
            .arg(&exported)
            .current_dir(&folder)
            .run()?;
    }
    Ok(())
}

/// Returns the Python file, to be linted later: its linters are quicker over all the files at once.
fn check(folder: &Path, game: &[&str], last: Option<u64>) -> Result<String> {
    let command = |line: &str| {
        let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let mut command = match program.strip_prefix("./") {
            Some(built) => Command::new(folder.join(built)),
            None => Command::new(program),
        };
        command
            .args(arguments.split_whitespace())
            .current_dir(folder);
        command
    };
    let to = last.map_or(String::new(), |last| format!("--to {last}"));
    let export = |lang| {
        command(&format!("./../debug/laststone export --lang {lang} {to}"))
            .args(game)
            .read()
    };
    let (c, rust, python) = (export("c")?, export("rust")?, export("python")?);
    fs::write(folder.join("alone.c"), &c)?;
    fs::write(folder.join("game.c"), c + C_DRIVER)?;
    fs::write(folder.join("game.rs"), rust + RUST_DRIVER)?;
    fs::write(folder.join("game.py"), python.clone() + PYTHON_DRIVER)?;
    for compiler in [
        "gcc -std=c99 game.c -o c",
        "g++ -std=c++11 -x c++ game.c -o c++",
        "avr-gcc -std=c99 -mmcu=atmega328p -c alone.c",
    ] {
        command(compiler).args(C_FLAGS).read()?;
    }
    command("clippy-driver --edition=2024 -Dwarnings game.rs -o rust").read()?;

    let ranges = match last {
        Some(last) => vec![(0, last)],
        None => vec![(0, 3_000), (139_000, 141_000), (u64::MAX - 3_000, u64::MAX)],
    };
    let programs = ["./c", "./c++", "./rust", "python3 game.py"];
    for (from, to) in ranges {
        let table = format!("./../debug/laststone table --of outcomes --from {from} --to {to}");
        let row = |row: &str| match Vec::from_iter(row.split_whitespace())[..] {
            [_, outcome, _, take, ..] => format!("{outcome} {}", take.replace('-', "0")),
            _ => row.into(),
        };
        let expected = Vec::from_iter(command(&table).args(game).read()?.lines().skip(1).map(row));
        for program in programs {
            let printed = command(&format!("{program} {from} {to}")).read()?;
            ensure!(
                printed.lines().eq(&expected),
                "{program} differs in heaps {from} to {to}"
            );
        }
    }
    for (program, beyond) in programs
        .iter()
        .zip(last.map(|last| last + 1).iter().cycle())
    {
        let answer = command(&format!("{program} {beyond} {beyond}")).read();
        ensure!(answer.is_err(), "{program} answers beyond its table");
    }
    Ok(python)
}
