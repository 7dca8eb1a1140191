//! The Arduino library, laid out as <https://docs.arduino.cc/arduino-cli/library-specification> says.

use crate::paths::{c_crate, dist, root, ship};
use crate::tools::targets::{ATMEGA2560, AVR, CORTEX_M0, CORTEX_M4, RV32};
use anyhow::Result;
use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use zip::{ZipWriter, write::SimpleFileOptions};

pub(super) const ZIP: &str = "laststone-arduino.zip";
pub(super) const SKETCH: &str = "examples/Stones/Stones.ino";

/// The folders in which the IDE looks: a board's chip, and below that its floating-point ABI.
/// PlatformIO never looks below, so a chip's own archive must suit either ABI, as the Cortex-M0's does.
const ARCHIVES: [(&str, &str); 11] = [
    ("atmega328p", AVR),
    ("atmega32u4", AVR),
    ("atmega2560", ATMEGA2560),
    ("cortex-m0", CORTEX_M0),
    ("cortex-m0plus", CORTEX_M0),
    ("cortex-m3", CORTEX_M0),
    ("cortex-m4", CORTEX_M0),
    ("cortex-m4/fpv4-sp-d16-hard", CORTEX_M4),
    ("cortex-m7", CORTEX_M0),
    ("cortex-m33", CORTEX_M0),
    ("rv32imac", RV32),
];

/// Makes the ZIP file, and the same as a folder, once the header and the archives are there.
pub(super) fn pack() -> Result<PathBuf> {
    let licences = [
        fs::read(root("LICENSE-MIT"))?,
        fs::read(root("LICENSE-APACHE"))?,
    ];
    let mut files = vec![
        ("LICENSE.txt".into(), licences.join(&b'\n')),
        ("src/laststone.h".into(), fs::read(dist("c/laststone.h"))?),
    ];
    for file in ["library.properties", "README.md", SKETCH] {
        files.push((file.into(), fs::read(c_crate("arduino").join(file))?));
    }
    for (folder, target) in ARCHIVES {
        let archive = fs::read(dist(&format!("c/{target}/liblaststone.a")))?;
        files.push((format!("src/{folder}/liblaststone.a"), archive));
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (file, bytes) in files {
        ship(&format!("arduino/laststone/{file}"), &bytes)?;
        zip.start_file(format!("laststone/{file}"), SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    ship(ZIP, zip.finish()?.get_ref())
}
