//! Running a bare-metal test program in an emulator.

use crate::shell::Run;
use crate::tools::{self, qemu, targets};
use anyhow::{Context, Result, bail};
use std::io::{BufRead, BufReader, pipe};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{thread, time::Duration};

/// A program that faults spins for ever. The slowest honest run takes about ten seconds.
const PATIENCE: Duration = Duration::from_secs(180);

pub(crate) struct Machine {
    pub(crate) cpu: &'static str,
    pub(crate) target: &'static str,
    program: &'static str,
    arguments: &'static [&'static str],
}

pub(crate) const CORTEX_M0: Machine = Machine {
    cpu: "Cortex-M0",
    target: targets::CORTEX_M0,
    program: qemu::ARM,
    arguments: &["-M", "microbit"],
};

pub(crate) const CORTEX_M4: Machine = Machine {
    cpu: "Cortex-M4",
    target: targets::CORTEX_M4,
    program: qemu::ARM,
    arguments: &["-M", "mps2-an386"],
};

pub(crate) const CORTEX_M7: Machine = Machine {
    cpu: "Cortex-M7",
    arguments: &["-M", "mps2-an500"],
    ..CORTEX_M4
};

pub(crate) const AVR: Machine = avr("ATmega328P", &["--mcu", "atmega328p"]);
pub(crate) const ATMEGA32U4: Machine = avr("ATmega32U4", &["--mcu", "atmega32u4"]);
pub(crate) const ATMEGA2560: Machine = avr("ATmega2560", &["--mcu", "atmega2560"]);

const fn avr(cpu: &'static str, arguments: &'static [&'static str]) -> Machine {
    Machine {
        cpu,
        target: targets::AVR,
        program: "simavr",
        arguments,
    }
}

/// One for each of Rust's targets.
pub(crate) const ALL: [Machine; 4] = [
    CORTEX_M0,
    CORTEX_M4,
    Machine {
        cpu: "RV32",
        target: targets::RV32,
        program: qemu::RISCV,
        arguments: &["-M", "virt", "-bios", "none"],
    },
    AVR,
];

/// The emulated time that every instruction takes.
pub(crate) const INSTRUCTION_NANOS: u64 = 64;

impl Machine {
    /// Runs `elf` until it exits, and returns the few lines that it printed.
    pub(crate) fn run(&self, elf: &Path) -> Result<String> {
        if self.target == targets::AVR {
            // simavr has no exit status, so programs print theirs.
            let output = self.run_until(elf, |line| line.starts_with('='))?;
            let passed = output.strip_suffix("=0\n").map(str::to_owned);
            return passed
                .with_context(|| format!("{} failed on the AVR\n{output}", elf.display()));
        }
        self.run_until(elf, |_| false)
    }

    /// The same, but it also stops `elf` once that has printed a line that `is_last`.
    pub(crate) fn run_until(&self, elf: &Path, is_last: fn(&str) -> bool) -> Result<String> {
        let (reader, writer) = pipe()?;
        let mut emulator = self
            .command(writer.into())?
            .arg(elf)
            .stdin(Stdio::null())
            .start()?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            // A program that has overrun its stack can print any bytes.
            let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });

        let mut output = String::new();
        let failure = loop {
            match lines.recv_timeout(PATIENCE) {
                Ok(line) => {
                    let line = printed(&line);
                    output += &format!("{line}\n");
                    if is_last(line) {
                        break None;
                    }
                }
                Err(RecvTimeoutError::Timeout) => break Some("hung"),
                Err(_) => break (!emulator.wait()?.success()).then_some("failed"),
            }
        };
        emulator.kill()?;
        emulator.wait()?;
        match failure {
            Some(what) => bail!("{} {what} on the {}\n{output}", elf.display(), self.cpu),
            None => Ok(output),
        }
    }

    /// The emulator, with the program's output going to `console`.
    fn command(&self, console: Stdio) -> Result<Command> {
        if self.target == targets::AVR {
            let mut simavr = tools::require(self.program, "simavr")?;
            simavr
                .args(self.arguments)
                .args(["--freq", "16000000"])
                .stdout(Stdio::null())
                .stderr(console);
            return Ok(simavr);
        }
        let mut command = Command::new(self.program);
        qemu::provide(&mut command)?;
        command
            .args(self.arguments)
            .args(["-display", "none", "-serial", "none", "-monitor", "none"])
            .args([
                "-chardev",
                "stdio,id=console",
                "-semihosting-config",
                "enable=on,target=native,chardev=console",
            ])
            .args([
                "-icount",
                &format!("shift={}", INSTRUCTION_NANOS.ilog2()),
                "-kernel",
            ])
            .stdout(console);
        Ok(command)
    }
}

/// simavr colours each line, and shows its line ending as dots.
fn printed(line: &str) -> &str {
    match line.split_once("\x1b[32m") {
        Some((_, coloured)) => coloured.trim_end_matches('.'),
        None => line,
    }
}
