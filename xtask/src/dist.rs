//! `dist`: the images that people drag onto a board, and the C libraries.

use crate::board::Board;
use crate::elf::Program;
use crate::image;
use crate::shell::root;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub(crate) fn run() -> Result<()> {
    for &board in Board::all() {
        println!("{}", image(board)?.display());
    }
    crate::c::run(Default::default())
}

pub(crate) fn folder() -> PathBuf {
    root().join("target/dist")
}

/// Builds the board's image. Its ELF file, which a probe and the log decoder need, goes beside it.
pub(crate) fn image(board: Board) -> Result<PathBuf> {
    let elf = board.build()?;
    let Program { origin, flash, .. } = Program::read(&elf)?;
    let (extension, bytes) = match board {
        Board::Pico => ("uf2", image::uf2(image::RP2040, origin, &flash)),
        Board::Pico2 => ("uf2", image::uf2(image::RP2350_ARM, origin, &flash)),
        Board::MicrobitV1 | Board::MicrobitV2 => ("hex", image::hex(origin, &flash)?.into()),
    };
    let path = folder().join(board.package()).with_extension(extension);
    write_whole(&path.with_extension("elf"), &fs::read(elf)?)?;
    write_whole(&path, &bytes)?;
    Ok(path)
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    fs::create_dir_all(folder())
        .and_then(|()| fs::write(&partial, bytes))
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
