//! A game of one's own for a board. `apps/fit` does the work.

use crate::board::Board;
use crate::shell::{Run, command};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::process::Stdio;

/// The file that builds `game` into the board's firmware.
pub(crate) fn fit(board: Board, game: &str, misere: bool, start: Option<&str>) -> Result<PathBuf> {
    let mut fit = command("cargo run -p laststone-fit --");
    fit.arg(if board.is_pico() { "oled" } else { "matrix" })
        .arg(format!("--game={game}"))
        .args(misere.then_some("--misere"))
        .args(start.map(|start| format!("--start={start}")));
    let fitted = fit.stdout(Stdio::piped()).start()?.wait_with_output()?;
    ensure!(fitted.status.success(), "no image was built");
    Ok(String::from_utf8(fitted.stdout)?.trim_end().into())
}
