//! Solves the squares for flash, and takes in the person's own game, if there is one.

use laststone::{Moves, Table};
use std::{env, error::Error, fs};

const LAST: u64 = 100_000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::var("OUT_DIR")?;
    // `const_table!` gives the same bits, but adds seconds to each build.
    let mut bits = [0; Table::storage_len(LAST)];
    Table::build(Moves::Squares, LAST, &mut bits)?;
    fs::write(format!("{folder}/squares.bits"), bits)?;

    // `laststone-fit` writes the file, and names it after its contents.
    println!("cargo::rerun-if-env-changed=LASTSTONE_GAME");
    let own = env::var_os("LASTSTONE_GAME").map_or(Ok("None".into()), fs::read)?;
    Ok(fs::write(format!("{folder}/own.rs"), own)?)
}
