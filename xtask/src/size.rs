//! `size`: what each solver costs on a Cortex-M0 and an AVR, and each image on its board, against
//! budgets.

mod budgets;

use crate::board::Board;
use crate::elf::Program;
use crate::firmware;
use crate::machine::{AVR, CORTEX_M0, INSTRUCTION_NANOS, Machine};
use crate::shell::Run;
use anyhow::{Result, bail, ensure};
use budgets::{IMAGE, LONGEST_CALL, ON_AVR, OWNED, SOLVERS};
use std::array;

const SIZES: [&str; 4] = ["Code", "Flash", "Static RAM", "Stack"];

pub(crate) fn run() -> Result<()> {
    let mut faults = String::new();
    let mut check = |name: &str, columns: &[&str], costs: &[u64], budget: &[u64]| {
        for ((column, cost), limit) in columns.iter().zip(costs).zip(budget) {
            if cost > limit {
                faults += &format!("\n{name}: {column} is {cost}, over its budget of {limit}");
            }
        }
        row(name, costs.iter().map(|&cost| grouped(cost)))
    };

    let mut tables = String::new();
    let times = ["Instructions", "Longest call"];
    for (title, machine, times, workloads) in [
        ("Solver", CORTEX_M0, &times[..1], SOLVERS),
        ("`OwnedSolver`", CORTEX_M0, &times, OWNED),
        ("On an ATmega328P", AVR, &["Cycles"], ON_AVR),
    ] {
        let panics = panic_or_format_symbol(&build(machine, "panic")?).is_some();
        ensure!(panics, "the symbol check misses a panic");
        let (overhead, columns) = (measure(machine, "nothing")?, &[&SIZES, times].concat());
        tables += &heading(title, columns);
        for (workload, name, budget) in workloads {
            let gross = measure(machine, workload)?;
            let mut costs: [_; 6] = array::from_fn(|at| gross[at].saturating_sub(overhead[at]));
            // The stack is measured around the workload alone.
            costs[3] = gross[3];
            let budget = [&budget[..], &[LONGEST_CALL]].concat();
            tables += &check(name, columns, &costs[..columns.len()], &budget);
        }
        tables += "\n";
    }

    tables += &heading("Image", &SIZES[1..3]);
    for board in Board::ALL {
        let image = Program::read(&board.build(None)?)?;
        let costs = [image.flash.len() as u64, image.static_ram];
        tables += &check(&board.to_string(), &SIZES[1..3], &costs, &IMAGE);
    }
    print!("{tables}");
    ensure!(faults.is_empty(), "over budget:{faults}");
    Ok(())
}

fn build(machine: Machine, workload: &str) -> Result<Program> {
    eprintln!("measuring {workload} on the {}", machine.cpu);
    firmware::cargo("build -p laststone-checks", machine.target)?
        .words("--bin=cost --features=cost")
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "z")
        .env("LASTSTONE_WORKLOAD", workload)
        .read()?;
    Program::read(&firmware::output(machine.target, "cost"))
}

fn measure(machine: Machine, workload: &str) -> Result<[u64; 6]> {
    let program = build(machine, workload)?;
    if let Some(symbol) = panic_or_format_symbol(&program) {
        bail!("the workload {workload} links panic or formatting code: {symbol}");
    }
    let report = machine.run(&firmware::output(machine.target, "cost"))?;
    let numbers = report.lines().map(|line| u64::from_str_radix(line, 2));
    let [Ok(stack), Ok(time), Ok(longest_call)] = Vec::from_iter(numbers)[..] else {
        bail!("the workload {workload} reported {report:?}");
    };
    // A tick of 16 MHz is the AVR's cycle. QEMU gives each instruction the same time.
    let [time, longest_call] = [time, longest_call].map(|ticks| match machine {
        AVR => ticks,
        _ => ticks * 1_000 / 16 / INSTRUCTION_NANOS,
    });
    let (flash, ram) = (program.flash.len() as u64, program.static_ram);
    Ok([program.code, flash, ram, stack, time, longest_call])
}

fn panic_or_format_symbol(program: &Program) -> Option<&String> {
    let marks = ["panic", "rust_begin_unwind", "4core3fmt", "core..fmt"];
    let is_marked = |symbol: &&String| marks.iter().any(|mark| symbol.contains(mark));
    program.symbols.iter().find(is_marked)
}

fn heading(first: &str, columns: &[&str]) -> String {
    let names = row(first, columns.iter().map(|&column| column.into()));
    names + &row("---", columns.iter().map(|_| "---:".into()))
}

/// A row of a Markdown table, which also lines up in a terminal.
fn row(name: &str, cells: impl Iterator<Item = String>) -> String {
    let cells: String = cells.map(|cell| format!(" {cell:>12} |")).collect();
    format!("| {name:45} |{cells}\n")
}

fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
