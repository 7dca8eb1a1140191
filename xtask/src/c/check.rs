//! Builds C programs against what `c` makes, and runs them.

use super::arduino::{SKETCH, ZIP};
use super::{archive, sketch};
use crate::machine::{ATMEGA32U4, ATMEGA2560, AVR, CORTEX_M0, CORTEX_M4, CORTEX_M7, Machine};
use crate::paths::{c_crate, dist, empty, root, scratch};
use crate::shell::{Run, command};
use crate::tools::{provide_qemu, require, targets};
use anyhow::{Result, ensure};
use object::{Object, ObjectSymbol};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

const PROGRAMS: [&str; 3] = [
    "tests/subtraction.c",
    "tests/multiple_and_nim.c",
    "tests/game_loop.c examples/game.c",
];
const STRICT: &str = "-Os -Wall -Wextra -Wpedantic -Wconversion -Werror";

/// Folders of the Arduino library, each with the flags of a board that is sent there, and a machine
/// that runs its programs. The Cortex-M33's are only linked.
#[rustfmt::skip]
const CHIPS: [(&str, &str, Option<Machine>); 11] = [
    ("atmega328p", "-mmcu=atmega328p", Some(AVR)),
    ("atmega32u4", "-mmcu=atmega32u4", Some(ATMEGA32U4)),
    ("atmega2560", "-mmcu=atmega2560", Some(ATMEGA2560)),
    ("cortex-m0", "-mcpu=cortex-m0", Some(CORTEX_M0)),
    ("cortex-m0plus", "-mcpu=cortex-m0plus", Some(CORTEX_M0)),
    ("cortex-m3", "-mcpu=cortex-m3", Some(CORTEX_M4)),
    ("cortex-m4", "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=softfp", Some(CORTEX_M4)),
    ("cortex-m4", "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard", Some(CORTEX_M4)),
    ("cortex-m4/fpv4-sp-d16-hard", "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard", Some(CORTEX_M4)),
    ("cortex-m7", "-mcpu=cortex-m7 -mfpu=fpv5-d16 -mfloat-abi=hard", Some(CORTEX_M7)),
    ("cortex-m33", "-mcpu=cortex-m33 -mfloat-abi=softfp", None),
];

/// Checks what `c` has made.
pub(crate) fn run() -> Result<()> {
    let object = archive::own_object(CORTEX_M0.target)?;
    let object = object::File::parse(&*object)?;
    let can_abort = object.symbols().any(|symbol| symbol.name() == Ok("abort"));
    ensure!(!can_abort, "the C library has code that can panic");

    let libraries = scratch("libraries");
    empty(&libraries)?;
    zip::ZipArchive::new(File::open(dist(ZIP))?)?.extract(&libraries)?;
    for sources in PROGRAMS {
        for (compiler, standard) in [("gcc", "-std=c99"), ("g++", "-std=c++11")] {
            let mut gcc = require(compiler, compiler)?;
            gcc.args([standard, "examples/platform/host.c"]);
            let program = build(&mut gcc, sources, &dist("c").join(targets::host()?))?;
            print!("{compiler}: {}", Command::new(program).read()?);
        }
        for (chip, flags, machine) in CHIPS {
            let folder = libraries.join("laststone/src").join(chip);
            let program = build(compiler_for(chip)?.words(flags), sources, &folder)?;
            if let Some(machine) = machine {
                print!("{chip}: {}", machine.run(&program)?);
            }
        }
    }
    follow_the_manual()?;
    sketch::check(&libraries)
}

fn compiler_for(chip: &str) -> Result<Command> {
    let mut gcc;
    if chip.starts_with("atmega") {
        gcc = require("avr-gcc", "gcc-avr avr-libc")?;
        gcc.arg("examples/platform/avr.c");
    } else {
        gcc = require(
            "arm-none-eabi-gcc",
            "gcc-arm-none-eabi libnewlib-arm-none-eabi",
        )?;
        gcc.words("-mthumb -nostartfiles --specs=nano.specs");
        gcc.words("examples/platform/cortex-m.c -Texamples/platform/cortex-m.ld");
    }
    Ok(gcc)
}

fn build(gcc: &mut Command, sources: &str, library: &Path) -> Result<PathBuf> {
    let program = scratch("test.elf");
    gcc.current_dir(c_crate("")).words(STRICT).words(sources);
    gcc.arg(library.join("liblaststone.a"));
    gcc.words("-Wl,--gc-sections,--fatal-warnings -I../../target/dist/c");
    gcc.arg("-o").arg(&program).read()?;
    Ok(program)
}

/// Runs its commands for C just as they are written. They may print nothing but the winner.
fn follow_the_manual() -> Result<()> {
    let manual = fs::read_to_string(root("docs/embedding.md"))?;
    let mut blocks = manual
        .split("```")
        .filter_map(|block| block.strip_prefix("sh\n"));
    let script = blocks.find(|block| block.starts_with("cd target/dist/c\n"));
    let mut shell = command("sh -ec");
    provide_qemu(&mut shell)?;
    shell.arg(format!("exec 2>&1\n{}", script.unwrap_or_default()));
    let said = shell.read()?;
    ensure!(
        said == "The computer wins.\n",
        "the manual's C example said {said:?}"
    );
    Ok(fs::remove_file(dist("c/game.elf"))?)
}

/// The compilers' own warnings are errors in [`run`]. Arduino's builder hides the sketch's.
pub(crate) fn lint() -> Result<()> {
    command("cargo clippy -p laststone-c --profile=c -- -Dwarnings").run()?;
    for files in [
        "examples tests",
        &format!("--language=c++ arduino/{SKETCH}"),
    ] {
        require("cppcheck", "cppcheck")?
            .current_dir(c_crate(""))
            .words("--enable=style --error-exitcode=1 --quiet --inline-suppr -Iinclude")
            .words(files)
            .run()?;
    }
    let headers = ["cores/arduino", "variants/standard"];
    require("avr-g++", "gcc-avr avr-libc arduino-core-avr")?
        .current_dir(c_crate(""))
        .words(STRICT)
        .words("-mmcu=atmega328p -DF_CPU=16000000 -std=gnu++11 -fsyntax-only -Iinclude")
        .args(headers.map(|folder| format!("-I{}/arduino/avr/{folder}", sketch::HARDWARE)))
        .words(&format!("-xc++ arduino/{SKETCH}"))
        .run()
}
