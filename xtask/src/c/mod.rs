//! `c`: the header and the static libraries for C and C++, and the Arduino library.

mod archive;
mod arduino;
pub(crate) mod check;
mod large_avr;
mod sketch;

use crate::paths::{c_crate, ship};
use crate::tools::targets::{self, ATMEGA2560, AVR, CORTEX_M0, CORTEX_M4, RV32};
use anyhow::Result;
use std::fs;

const EXAMPLE: &str = "board.c game.c game.h platform/avr.c platform/cortex-m.c \
    platform/cortex-m.ld platform/host.c platform/platform.h";

/// With none `chosen`, it builds for the usual targets, and packs the Arduino library.
pub(crate) fn run(chosen: &[String]) -> Result<()> {
    let host = targets::host()?;
    let targets = match chosen {
        [] => vec![&host, CORTEX_M0, CORTEX_M4, RV32, AVR, ATMEGA2560],
        _ => chosen.iter().map(String::as_str).collect(),
    };
    let copy = |from: &str, to: &str| ship(to, &fs::read(c_crate(from))?);
    let mut made = vec![copy("include/laststone.h", "c/laststone.h")?];
    for file in EXAMPLE.split(' ') {
        copy(&format!("examples/{file}"), &format!("c/example/{file}"))?;
    }
    for target in targets {
        let archive = archive::build(target)?;
        made.push(ship(&format!("c/{target}/liblaststone.a"), &archive)?);
    }
    if chosen.is_empty() {
        made.push(arduino::pack()?);
    }
    made.iter().for_each(|path| println!("{}", path.display()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It is generated here, so that no verb has to build cbindgen.
    #[test]
    fn the_header_is_current() -> Result<()> {
        let config = cbindgen::Config::from_file(c_crate("cbindgen.toml"));
        let mut current = Vec::new();
        cbindgen::Builder::new()
            .with_config(config.map_err(anyhow::Error::msg)?)
            .with_src(c_crate("src/lib.rs"))
            .generate()?
            .write(&mut current);
        let header = c_crate("include/laststone.h");
        if std::env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
            fs::write(&header, &current)?;
        }
        let (kept, current) = (fs::read_to_string(header)?, String::from_utf8(current)?);
        assert!(
            kept.lines().eq(current.lines()),
            "renew it: TRYCMD=overwrite"
        );
        Ok(())
    }
}
