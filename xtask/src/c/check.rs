//! Builds C programs and the Arduino sketch against what `c` makes, and runs them.

use super::{Options, own_object, source};
use crate::dist;
use crate::machine::{AVR, CORTEX_M0};
use crate::shell::{Run, cargo, root};
use crate::tools::{require, targets};
use anyhow::{Result, ensure};
use object::{Object, ObjectSymbol};
use std::fs;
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
const SKETCH: &str = "examples/Stones/Stones.ino";
const ARDUINO_HARDWARE: &str = "/usr/share/arduino/hardware";

pub(crate) fn run() -> Result<()> {
    super::run(Options::default())?;
    fs::create_dir_all(scratch())?;
    let object = own_object(CORTEX_M0.target)?;
    let can_abort = object::File::parse(&*object)?
        .symbols()
        .any(|symbol| symbol.name() == Ok("abort"));
    ensure!(!can_abort, "the C library has code that can panic");

    let host = targets::host()?;
    for sources in PROGRAMS {
        for (compiler, standard) in [("gcc", "-std=c99"), ("g++", "-std=c++11")] {
            let mut gcc = require(compiler, compiler)?;
            let program = build(gcc.arg(standard), sources, "host.c", &host)?;
            print!("{compiler}: {}", Command::new(program).read()?);
        }

        let mut gcc = require(
            "arm-none-eabi-gcc",
            "gcc-arm-none-eabi libnewlib-arm-none-eabi",
        )?;
        gcc.args([
            "-mcpu=cortex-m0",
            "-mthumb",
            "-nostartfiles",
            "--specs=nano.specs",
        ])
        .args(["-Ttests/platform/cortex-m0.ld", "-Wl,-z,noexecstack"]);
        let program = build(&mut gcc, sources, "cortex-m0.c", CORTEX_M0.target)?;
        print!("{}: {}", CORTEX_M0.cpu, CORTEX_M0.run(&program)?);

        let mut gcc = require("avr-gcc", "gcc-avr avr-libc")?;
        let program = build(gcc.arg("-mmcu=atmega328p"), sources, "avr.c", AVR.target)?;
        print!("{}: {}", AVR.cpu, AVR.run(&program)?);
    }
    sketch()
}

fn scratch() -> PathBuf {
    root().join("target/c/programs")
}

fn build(gcc: &mut Command, sources: &[&str], platform: &str, target: &str) -> Result<PathBuf> {
    let built = dist::folder().join("c");
    let program = scratch()
        .join(Path::new(sources[0]).file_name().unwrap_or_default())
        .with_extension(target);
    gcc.current_dir(source(""))
        .args(STRICT)
        .args(sources)
        .arg(format!("tests/platform/{platform}"))
        .arg("-I")
        .arg(&built)
        .arg(built.join(target).join("liblaststone.a"))
        .args(["-Wl,--gc-sections,--fatal-warnings", "-o"])
        .arg(&program)
        .read()?;
    Ok(program)
}

/// Builds it with Arduino's builder, and watches its first move.
fn sketch() -> Result<()> {
    let libraries = dist::folder().join("arduino");
    let archive = libraries.join("laststone/src/atmega328p/liblaststone.a");
    let mut builder = require("arduino-builder", "arduino-builder arduino-core-avr")?;
    let folder = scratch().join("arduino");
    fs::create_dir_all(&folder)?;
    builder
        .args(["-fqbn=arduino:avr:uno", "-hardware", ARDUINO_HARDWARE])
        // Debian 12's Arduino core needs this name, which its own compiler hides from C++.
        .arg("-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__")
        // Its builder is older than the IDE's 1.8.6, which finds a precompiled library by itself.
        .arg(format!(
            "-prefs=compiler.libraries.ldflags=\"{}\"",
            archive.display()
        ))
        .args([
            "-hardware=/usr/share/arduino-builder",
            "-tools=/usr/bin",
            "-libraries",
        ])
        .arg(&libraries)
        .arg("-build-path")
        .arg(&folder)
        .arg(libraries.join("laststone").join(SKETCH))
        .run()?;
    let said = AVR.run_until(&folder.join("Stones.ino.elf"), |_| true)?;
    ensure!(said == "I take 8, leaving 92\n", "the sketch said {said:?}");
    print!("Arduino Uno: {said}");
    Ok(())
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
        .args(headers.map(|folder| format!("-I{ARDUINO_HARDWARE}/arduino/avr/{folder}")))
        .args(["-xc++", &sketch])
        .run()
}
