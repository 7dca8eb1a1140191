//! Prints the table of ratios. `cargo xtask compare` builds and runs this.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Parser;
use laststone_benches::{beside_ogsolve, comparisons, table};

/// Times laststone beside the usual solutions, and prints a Markdown table of ratios
#[derive(Parser)]
struct Options {
    /// Run only the rows whose work contains this text
    #[arg(default_value = "")]
    filter: String,
    /// Add the runs that take minutes
    #[arg(long)]
    long: bool,
    /// Add the rows for octal games, beside the ogsolve program at this path
    #[arg(long)]
    ogsolve: Option<PathBuf>,
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    let mut chosen = comparisons();
    chosen.extend(options.ogsolve.iter().flat_map(|path| beside_ogsolve(path)));
    chosen.retain(|comparison| {
        comparison.work.contains(&options.filter) && (options.long || !comparison.long)
    });
    if chosen.is_empty() {
        eprintln!(
            "error: no work contains `{}`; some rows need --long, --cgt or --ogsolve",
            options.filter
        );
        std::process::exit(2);
    }
    let mut out = io::stdout();
    writeln!(out, "{}", table::HEADER)?;
    chosen
        .iter()
        .flat_map(table::rows)
        .try_for_each(|row| writeln!(out, "{row}"))
}
