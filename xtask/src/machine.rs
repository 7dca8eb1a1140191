//! Running a bare-metal test program in an emulator.

use crate::shell::{Run, command};
use crate::tools::{self, targets};
use anyhow::{Result, ensure};
use std::io::{BufRead, BufReader, PipeWriter, pipe};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{thread, time::Duration};

/// A program that faults spins for ever. The slowest honest run takes about ten seconds.
const PATIENCE: Duration = Duration::from_secs(180);

/// The emulated time that every instruction takes.
pub(crate) const INSTRUCTION_NANOS: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Machine {
    pub(crate) cpu: &'static str,
    pub(crate) target: &'static str,
    /// The emulator's name for it.
    model: &'static str,
}

const fn machine(cpu: &'static str, target: &'static str, model: &'static str) -> Machine {
    Machine { cpu, target, model }
}

pub(crate) const CORTEX_M0: Machine = machine("Cortex-M0", targets::CORTEX_M0, "microbit");
pub(crate) const CORTEX_M4: Machine = machine("Cortex-M4", targets::CORTEX_M4, "mps2-an386");
pub(crate) const CORTEX_M7: Machine = machine("Cortex-M7", targets::CORTEX_M4, "mps2-an500");
pub(crate) const RV32: Machine = machine("RV32", targets::RV32, "virt");
pub(crate) const AVR: Machine = machine("ATmega328P", targets::AVR, "atmega328p");
pub(crate) const ATMEGA32U4: Machine = machine("ATmega32U4", targets::AVR, "atmega32u4");
pub(crate) const ATMEGA2560: Machine = machine("ATmega2560", targets::AVR, "atmega2560");

/// One for each of Rust's targets.
pub(crate) const ALL: [Machine; 4] = [CORTEX_M0, CORTEX_M4, RV32, AVR];

impl Machine {
    /// Runs `elf` until it exits, and returns the few lines that it printed.
    pub(crate) fn run(self, elf: &Path) -> Result<String> {
        let (reader, writer) = pipe()?;
        let mut emulator = self
            .emulator(writer)?
            .arg(elf)
            .stdin(Stdio::null())
            .start()?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            // A program that has overrun its stack can print any bytes.
            let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });

        // simavr has no exit status, so programs print theirs.
        let (is_avr, mut output) = (self.target == targets::AVR, String::new());
        let ending = loop {
            match lines.recv_timeout(PATIENCE).as_deref().map(printed) {
                Ok("=0") if is_avr => break "passed",
                Ok("=1") if is_avr => break "failed",
                Ok(line) => output += &format!("{line}\n"),
                Err(RecvTimeoutError::Timeout) => break "hung",
                Err(_) if !is_avr && emulator.wait()?.success() => break "passed",
                Err(_) => break "failed",
            }
        };
        emulator.kill()?;
        emulator.wait()?;
        let (elf, cpu) = (elf.display(), self.cpu);
        ensure!(ending == "passed", "{elf} {ending} on the {cpu}\n{output}");
        Ok(output)
    }

    /// The program's output goes to `console`.
    fn emulator(self, console: PipeWriter) -> Result<Command> {
        let mut qemu = match self.target {
            targets::AVR => {
                let mut simavr = tools::require("simavr", "simavr")?;
                simavr.words("--freq 16000000 --mcu").arg(self.model);
                simavr.stdout(Stdio::null()).stderr(console);
                return Ok(simavr);
            }
            targets::RV32 => command("qemu-system-riscv32 -bios none"),
            _ => command("qemu-system-arm"),
        };
        tools::provide_qemu(&mut qemu)?;
        let (model, shift) = (self.model, INSTRUCTION_NANOS.ilog2());
        qemu.words("-display none -serial none -monitor none -chardev stdio,id=console")
            .words("-semihosting-config enable=on,target=native,chardev=console")
            .words(&format!("-M {model} -icount shift={shift} -kernel"))
            .stdout(console);
        Ok(qemu)
    }
}

/// simavr colours each line, and shows its line ending as dots.
fn printed(line: &str) -> &str {
    match line.split_once("\x1b[32m") {
        Some((_, coloured)) => coloured.trim_end_matches('.'),
        None => line,
    }
}
