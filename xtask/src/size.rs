//! `size`: what each solver costs on a Cortex-M0 and an AVR, and each image on its board, against
//! budgets.

mod budgets;

use crate::board::Board;
use crate::elf::Program;
use crate::firmware;
use crate::machine::{AVR, CORTEX_M0, INSTRUCTION_NANOS, Machine};
use crate::shell::Run;
use anyhow::{Result, bail, ensure};
use std::array;

const SIZES: [&str; 4] = ["Code", "Flash", "Static RAM", "Stack"];

/// The flash and static RAM of an image. The smallest board has 128 KB and 16 KB.
const IMAGE_BUDGET: [u64; 2] = [80 << 10, 2 << 10];

pub(crate) fn run() -> Result<()> {
    let mut faults = Vec::new();
    let mut check = |name: &str, columns: &[&str], costs: &[u64], budget: &[u64]| {
        for ((column, cost), limit) in columns.iter().zip(costs).zip(budget) {
            if cost > limit {
                faults.push(format!(
                    "{name}: {column} is {cost}, over its budget of {limit}"
                ));
            }
        }
        row(name, costs.iter().map(|&cost| grouped(cost)))
    };

    let mut tables = String::new();
    for (title, machine, times, workloads) in [
        (
            "Solver",
            &CORTEX_M0,
            &["Instructions"][..],
            budgets::SOLVERS,
        ),
        (
            "`OwnedSolver`",
            &CORTEX_M0,
            &["Instructions", "Longest call"],
            budgets::OWNED,
        ),
        ("On an ATmega328P", &AVR, &["Cycles"], budgets::ON_AVR),
    ] {
        ensure!(
            panic_or_format_symbol(&build(machine, "panic")?).is_some(),
            "the symbol check misses a panic"
        );
        let (overhead, columns) = (measure(machine, "nothing")?, &[&SIZES, times].concat());
        tables += &heading(title, columns);
        for (workload, name, budget) in workloads {
            let gross = measure(machine, workload)?;
            let mut costs: [_; 6] = array::from_fn(|at| gross[at].saturating_sub(overhead[at]));
            // The stack is measured around the workload alone.
            costs[3] = gross[3];
            let budget = [&budget[..], &[budgets::LONGEST_CALL]].concat();
            tables += &check(name, columns, &costs[..columns.len()], &budget);
        }
        tables += "\n";
    }

    tables += &heading("Image", &SIZES[1..3]);
    for board in Board::all() {
        let image = Program::read(&board.build(None)?)?;
        let costs = [image.flash.len() as u64, image.static_ram.into()];
        tables += &check(board.name(), &SIZES[1..3], &costs, &IMAGE_BUDGET);
    }
    print!("{tables}");
    ensure!(faults.is_empty(), "over budget:\n{}", faults.join("\n"));
    Ok(())
}

fn build(machine: &Machine, workload: &str) -> Result<Program> {
    let mut cargo = firmware::cargo("build", firmware::CHECKS, machine.target)?;
    eprintln!("measuring {workload} on the {}", machine.cpu);
    cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "z");
    cargo
        .args(["--bin=cost", "--features=cost"])
        .env("LASTSTONE_WORKLOAD", workload)
        .read()?;
    Program::read(&firmware::output(machine.target, "cost"))
}

fn measure(machine: &Machine, workload: &str) -> Result<[u64; 6]> {
    let program = build(machine, workload)?;
    if let Some(symbol) = panic_or_format_symbol(&program) {
        bail!("the workload {workload} links panic or formatting code: {symbol}");
    }
    let report = machine.run(&firmware::output(machine.target, "cost"))?;
    let numbers: Result<Vec<_>, _> = report
        .lines()
        .map(|line| u64::from_str_radix(line, 2))
        .collect();
    let Ok(&[stack, time, longest_call]) = numbers.as_deref() else {
        bail!("the workload {workload} reported {report:?}");
    };
    // A tick of 16 MHz is the AVR's cycle. QEMU gives each instruction the same time.
    let counted = |ticks: u64| match machine.target == AVR.target {
        true => ticks,
        false => ticks * 1_000 / 16 / INSTRUCTION_NANOS,
    };
    Ok([
        program.code.into(),
        program.flash.len() as u64,
        program.static_ram.into(),
        stack,
        counted(time),
        counted(longest_call),
    ])
}

fn panic_or_format_symbol(program: &Program) -> Option<&String> {
    let marks = ["panic", "rust_begin_unwind", "4core3fmt", "core..fmt"];
    program
        .symbols
        .iter()
        .find(|symbol| marks.iter().any(|mark| symbol.contains(mark)))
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
