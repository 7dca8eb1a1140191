//! `dist`: the images that people drag onto a board, the C libraries and the web page.

use crate::board::Board;
use crate::elf::Program;
use crate::{image, paths::ship};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

pub(crate) fn run() -> Result<()> {
    for board in Board::ALL {
        println!("{}", image(board, None)?.display());
    }
    crate::c::run(&[])?;
    crate::web::build()
}

/// Builds the board's image. Its ELF file, which a probe and the log decoder need, goes beside it.
pub(crate) fn image(board: Board, own: Option<&Path>) -> Result<PathBuf> {
    let elf = board.build(own)?;
    let Program { origin, flash, .. } = Program::read(&elf)?;
    let (extension, bytes) = match board {
        Board::Pico => ("uf2", image::rp2040(origin, &flash)),
        Board::Pico2 => ("uf2", image::rp2350(origin, &flash)),
        Board::MicrobitV1 | Board::MicrobitV2 => ("hex", image::hex(origin, &flash)?.into()),
    };
    let name = format!("laststone-{board}{}", own.map_or("", |_| "-own"));
    ship(&format!("{name}.elf"), &fs::read(elf)?)?;
    ship(&format!("{name}.{extension}"), &bytes)
}
