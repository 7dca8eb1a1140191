//! Workspace tasks: `cargo xtask VERB`.

mod board;
mod c;
mod ci;
mod compare;
mod cross;
mod dist;
mod drive;
mod elf;
mod emulate;
mod export;
mod firmware;
mod flash;
mod image;
mod machine;
mod own;
mod recipe;
mod shell;
mod shipped;
mod simulate;
mod size;
mod tools;
mod web;

use clap::Parser;
use std::process::ExitCode;

/// Builds, tests and measures laststone. Each verb sets up the tools it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Verb {
    /// Run everything that CI runs
    Ci(ci::Options),
    /// Build the core and the firmware for other CPUs, and test the core and the C library on them in emulators
    Cross,
    /// Play the boards' images in emulators
    Emulate(emulate::Options),
    /// Play the toy in this terminal, with no board
    Simulate(simulate::Options),
    /// Measure each solver on a Cortex-M0 and an AVR, against its budget
    Size,
    /// Build the boards' images, the C libraries and the web page in target/dist
    Dist,
    /// Build the web page, target/dist/laststone.html
    Web(web::Options),
    /// Build the libraries for C and Arduino in target/dist
    C(c::Options),
    /// Lint, compile and run the code that `laststone export` writes
    Export,
    /// Run the manual's recipe for GNU parallel
    Recipe,
    /// Put the game on a board
    Flash(flash::Options),
    /// Time laststone beside the baselines, and print the table of ratios
    Compare(compare::Options),
}

fn main() -> ExitCode {
    let result = match Verb::parse() {
        Verb::Ci(options) => ci::run(options),
        Verb::Cross => cross::run(),
        Verb::Emulate(options) => emulate::run(options),
        Verb::Simulate(options) => simulate::run(options),
        Verb::Size => size::run(),
        Verb::Dist => dist::run(),
        Verb::Web(options) => web::run(options),
        Verb::C(options) => c::run(options),
        Verb::Export => export::run(),
        Verb::Recipe => recipe::run(),
        Verb::Flash(options) => flash::run(options),
        Verb::Compare(options) => compare::run(options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
