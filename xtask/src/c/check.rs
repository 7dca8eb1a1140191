//! Builds C programs against what `c` makes, and runs them.

use super::arduino::{SKETCH, ZIP};
use super::paths::{built, scratch, source};
use super::{archive, sketch};
use crate::machine::{ATMEGA32U4, ATMEGA2560, AVR, CORTEX_M0, CORTEX_M4, CORTEX_M7, Machine};
use crate::shell::{Run, cargo, root};
use crate::shipped;
use crate::tools::{qemu, require, targets};
use anyhow::{Result, ensure};
use object::{Object, ObjectSymbol};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

const PROGRAMS: [&[&str]; 3] = [
    &["tests/subtraction.c"],
    &["tests/multiple_and_nim.c"],
    &["tests/game_loop.c", "examples/game.c"],
];
const STRICT: [&str; 6] = [
    "-Os",
    "-Wall",
    "-Wextra",
    "-Wpedantic",
    "-Wconversion",
    "-Werror",
];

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
    let can_abort = object::File::parse(&*object)?
        .symbols()
        .any(|symbol| symbol.name() == Ok("abort"));
    ensure!(!can_abort, "the C library has code that can panic");

    let libraries = scratch("libraries");
    if libraries.exists() {
        fs::remove_dir_all(&libraries)?;
    }
    zip::ZipArchive::new(File::open(shipped::folder().join(ZIP))?)?.extract(&libraries)?;
    for sources in PROGRAMS {
        for (compiler, standard) in [("gcc", "-std=c99"), ("g++", "-std=c++11")] {
            let mut gcc = require(compiler, compiler)?;
            gcc.args([standard, "examples/platform/host.c"]);
            let program = build(&mut gcc, sources, &built(&targets::host()?))?;
            print!("{compiler}: {}", Command::new(program).read()?);
        }
        for (chip, flags, machine) in CHIPS {
            let mut gcc = compiler_for(chip)?;
            let folder = libraries.join("laststone/src").join(chip);
            let program = build(gcc.args(flags.split(' ')), sources, &folder)?;
            if let Some(machine) = machine {
                print!("{chip}: {}", machine.run(&program)?);
            }
        }
    }
    follow_the_manual()?;
    sketch::check(&libraries)
}

fn compiler_for(chip: &str) -> Result<Command> {
    let (gcc, packages, flags) = match chip.starts_with("atmega") {
        true => ("avr-gcc", "gcc-avr avr-libc", "examples/platform/avr.c"),
        false => (
            "arm-none-eabi-gcc",
            "gcc-arm-none-eabi libnewlib-arm-none-eabi",
            "-mthumb -nostartfiles --specs=nano.specs \
             examples/platform/cortex-m.c -Texamples/platform/cortex-m.ld",
        ),
    };
    let mut gcc = require(gcc, packages)?;
    gcc.args(flags.split(' '));
    Ok(gcc)
}

fn build(gcc: &mut Command, sources: &[&str], library: &Path) -> Result<PathBuf> {
    let program = scratch("test.elf");
    gcc.current_dir(source(""))
        .args(STRICT)
        .args(sources)
        .arg("-I")
        .arg(built(""))
        .arg(library.join("liblaststone.a"))
        .args(["-Wl,--gc-sections,--fatal-warnings", "-o"])
        .arg(&program)
        .read()?;
    Ok(program)
}

/// Runs its commands for C just as they are written. They may print nothing but the winner.
fn follow_the_manual() -> Result<()> {
    let manual = fs::read_to_string(root().join("docs/embedding.md"))?;
    let block = manual
        .split("```")
        .find_map(|block| block.strip_prefix("sh\ncd target/dist/c\n"));
    let mut shell = Command::new("sh");
    qemu::provide(&mut shell)?;
    let script = format!("exec 2>&1\n{}", block.unwrap_or_default());
    let said = shell.current_dir(built("")).args(["-ec", &script]).read()?;
    ensure!(
        said == "The computer wins.\n",
        "the manual's C example said {said:?}"
    );
    Ok(fs::remove_file(built("game.elf"))?)
}

/// The compilers' own warnings are errors in [`run`]. Arduino's builder hides the sketch's.
pub(crate) fn lint() -> Result<()> {
    cargo(".")
        .args([
            "clippy",
            "--package=laststone-c",
            "--profile=c",
            "--",
            "-Dwarnings",
        ])
        .run()?;
    let sketch = format!("arduino/{SKETCH}");
    for files in [&["examples", "tests"][..], &["--language=c++", &sketch]] {
        require("cppcheck", "cppcheck")?
            .current_dir(source(""))
            .args([
                "--enable=style",
                "--error-exitcode=1",
                "--quiet",
                "--inline-suppr",
                "-Iinclude",
            ])
            .args(files)
            .run()?;
    }
    let headers = ["cores/arduino", "variants/standard"];
    require("avr-g++", "gcc-avr avr-libc arduino-core-avr")?
        .current_dir(source(""))
        .args(STRICT)
        .args([
            "-mmcu=atmega328p",
            "-DF_CPU=16000000",
            "-std=gnu++11",
            "-fsyntax-only",
            "-Iinclude",
        ])
        .args(headers.map(|folder| format!("-I{}/arduino/avr/{folder}", sketch::HARDWARE)))
        .args(["-xc++", &sketch])
        .run()
}
