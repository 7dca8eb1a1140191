//! `c`: the header and the static libraries for C and C++, and the Arduino library.

pub(crate) mod check;

use crate::dist;
use crate::shell::{Run, cargo, root};
use crate::tools::targets::{self, AVR, CORTEX_M0, CORTEX_M4, RV32};
use anyhow::{Context, Result, anyhow};
use ar_archive_writer::{ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember};
use object::read::archive::ArchiveFile;
use std::path::{Path, PathBuf};
use std::{fs, io::Cursor};

const CRATE: &str = "crates/laststone-c";

#[derive(clap::Args, Default)]
pub(crate) struct Options {
    /// Rust's names for the CPUs [default: this machine, Cortex-M0, Cortex-M4F, RV32 and AVR]
    targets: Vec<String>,
}

pub(crate) fn run(Options { mut targets }: Options) -> Result<()> {
    if targets.is_empty() {
        let host = targets::host()?;
        targets = Vec::from([&host, CORTEX_M0, CORTEX_M4, RV32, AVR].map(str::to_owned));
    }
    println!("{}", header()?.display());
    for target in &targets {
        println!("{}", library(target)?.display());
        if target == AVR {
            println!("{}", arduino_library()?.display());
        }
    }
    Ok(())
}

fn source(path: &str) -> PathBuf {
    root().join(CRATE).join(path)
}

fn generate_header() -> Result<Vec<u8>> {
    let config =
        cbindgen::Config::from_file(source("cbindgen.toml")).map_err(|why| anyhow!(why))?;
    let builder = cbindgen::Builder::new().with_config(config);
    let mut header = Vec::new();
    builder
        .with_src(source("src/lib.rs"))
        .generate()?
        .write(&mut header);
    Ok(header)
}

fn header() -> Result<PathBuf> {
    write(dist::folder().join("c/laststone.h"), &generate_header()?)
}

/// Only the crate's own object goes in. Rust's archive also has a `memcpy` and arithmetic routines,
/// which would silently replace those of the C program.
fn library(target: &str) -> Result<PathBuf> {
    let object = own_object(target)?;
    let members = [NewArchiveMember::new(
        object,
        &DEFAULT_OBJECT_READER,
        "laststone.o".into(),
    )];
    let kind = if target.contains("apple") {
        ArchiveKind::Darwin
    } else {
        ArchiveKind::Gnu
    };
    let mut archive = Cursor::new(Vec::new());
    ar_archive_writer::write_archive_to_stream(&mut archive, &members, kind, false, None)?;
    let path = dist::folder().join("c").join(target).join("liblaststone.a");
    write(path, archive.get_ref())
}

fn own_object(target: &str) -> Result<Vec<u8>> {
    let (mut build, folder) = (cargo("."), root().join("target/c"));
    build
        .args([
            "build",
            "--package=laststone-c",
            "--profile=c",
            "--target",
            target,
        ])
        .env_remove("RUSTFLAGS")
        .env("CARGO_TARGET_DIR", &folder);
    targets::provide(&mut build, target)?;
    build.run()?;

    let name = if target.contains("msvc") {
        "laststone_c.lib"
    } else {
        "liblaststone_c.a"
    };
    let archive = fs::read(folder.join(target).join("c").join(name))?;
    let mut members = ArchiveFile::parse(&*archive)?.members().flatten();
    let own = members.find(|member| member.name().starts_with(b"laststone_c"));
    Ok(own
        .context("the crate's object is not in its archive")?
        .data(&*archive)?
        .to_vec())
}

/// A folder for Arduino's `libraries`, made once the header and the AVR's library are there.
fn arduino_library() -> Result<PathBuf> {
    let (built, folder) = (
        dist::folder().join("c"),
        dist::folder().join("arduino/laststone"),
    );
    let copy = |from: &Path, to: &str| write(folder.join(to), &fs::read(from)?);
    for file in ["library.properties", "examples/Stones/Stones.ino"] {
        copy(&source("arduino").join(file), file)?;
    }
    copy(&built.join("laststone.h"), "src/laststone.h")?;
    copy(
        &built.join(AVR).join("liblaststone.a"),
        "src/atmega328p/liblaststone.a",
    )?;
    Ok(folder)
}

fn write(path: PathBuf, bytes: &[u8]) -> Result<PathBuf> {
    fs::create_dir_all(path.parent().unwrap_or(&path))?;
    dist::write_whole(&path, bytes)?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_in_the_repository_is_current() -> Result<()> {
        let kept = fs::read_to_string(source("include/laststone.h"))?;
        assert!(
            kept.lines()
                .eq(String::from_utf8(generate_header()?)?.lines()),
            "run `cargo xtask c`, and copy target/dist/c/laststone.h to {CRATE}/include"
        );
        Ok(())
    }
}
