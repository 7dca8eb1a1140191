//! Prints the table of ratios. `cargo xtask compare` builds and runs this.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Parser;
use laststone_benches::{comparisons, table};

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
    let Options {
        filter,
        long,
        ogsolve,
    } = Options::parse();
    let mut chosen = comparisons(ogsolve.as_deref());
    chosen.retain(|comparison| comparison.work.contains(&filter) && (long || !comparison.long));
    if chosen.is_empty() {
        eprintln!("error: no work contains `{filter}`; some rows need --long, --cgt or --ogsolve");
        std::process::exit(2);
    }
    writeln!(io::stdout(), "{}", table::HEADER)?;
    let mut rows = chosen.iter().flat_map(table::rows);
    rows.try_for_each(|row| writeln!(io::stdout(), "{row}"))
}
