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
mod firmware;
mod flash;
mod image;
mod machine;
mod own;
mod paths;
mod shell;
mod size;
mod tools;
mod web;

use clap::Parser;

/// Builds, tests and measures laststone. Each verb sets up the tools it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Verb {
    /// Run everything that CI runs
    Ci {
        /// Leave out `cargo test --workspace`, when it has just been run
        #[arg(long)]
        skip_host_tests: bool,
    },
    /// Build the core and the firmware for other CPUs, and test the core and the C library on them in emulators
    Cross,
    /// Play the boards' images in emulators
    Emulate(emulate::Options),
    /// Measure each solver on a Cortex-M0 and an AVR, against its budget
    Size,
    /// Build the boards' images, the C libraries and the web page in target/dist
    Dist,
    /// Build the web page, target/dist/laststone.html
    Web(web::Options),
    /// Build the libraries for C and Arduino in target/dist
    C {
        /// Rust's names for the CPUs, or avr-CHIP [default: this machine, Cortex-M0, Cortex-M4F, RV32,
        /// two AVRs, and the Arduino library]
        targets: Vec<String>,
    },
    /// Lint, compile and run the code that `laststone export` writes
    Export,
    /// Run the manual's recipe for GNU parallel
    Recipe,
    /// Put the game on a board
    Flash(flash::Options),
    /// Time laststone beside the baselines, and print the table of ratios
    Compare(compare::Options),
}

fn main() {
    let result = match Verb::parse() {
        Verb::Ci { skip_host_tests } => ci::run(skip_host_tests),
        Verb::Cross => cross::run(),
        Verb::Emulate(options) => emulate::run(options),
        Verb::Size => size::run(),
        Verb::Dist => dist::run(),
        Verb::Web(options) => web::run(options),
        Verb::C { targets } => c::run(&targets),
        Verb::Export => ci::export(),
        Verb::Recipe => ci::recipe(),
        Verb::Flash(options) => flash::run(options),
        Verb::Compare(options) => compare::run(options),
    };
    if let Err(error) = result {
        eprintln!("error: {error:#}");
        std::process::exit(1);
    }
}
