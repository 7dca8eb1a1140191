//! `flash`: puts an image on a board, through its USB drive or a debug probe.

use crate::board::Board;
use crate::own::OwnGame;
use crate::shell::Run;
use crate::{dist, drive, tools};
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(clap::Args)]
pub(crate) struct Options {
    board: Board,
    #[command(flatten)]
    own: OwnGame,
    /// The folder where the board's drive is mounted, if it is not found by itself
    #[arg(long, value_name = "FOLDER")]
    drive: Option<PathBuf>,
    /// Flash with probe-rs, and show the log
    #[arg(long, conflicts_with = "drive")]
    probe: bool,
}

pub(crate) fn run(
    Options {
        board,
        own,
        drive,
        probe,
    }: Options,
) -> Result<()> {
    let own = own.fit(board)?;
    if probe {
        return run_with_probe(board, own.as_deref());
    }
    if let Some(chosen) = &drive {
        fs::read_dir(chosen)
            .with_context(|| format!("cannot open the folder {}", chosen.display()))?;
    }
    let drives = drive
        .clone()
        .map_or_else(drive::mounted, |chosen| vec![chosen]);
    match (drive::of(board, &drives)?, drive) {
        (Some(drive), _) => copy(&dist::image(board, own.as_deref())?, drive),
        (None, Some(chosen)) => {
            bail!(
                "{} is not a {}'s drive. {}",
                chosen.display(),
                board.name(),
                advice(board)
            )
        }
        (None, None) => bail!(
            "found no {}. {} If it is mounted already, name the folder with --drive; \
             to use a debug probe, pass --probe.",
            board.name(),
            advice(board)
        ),
    }
}

fn advice(board: Board) -> &'static str {
    match board {
        Board::Pico => {
            "Hold BOOTSEL while you plug the Pico in with a USB data cable, \
             and mount the drive RPI-RP2."
        }
        Board::Pico2 => {
            "Hold BOOTSEL while you plug the Pico 2 in with a USB data cable, \
             and mount the drive RP2350."
        }
        Board::MicrobitV1 | Board::MicrobitV2 => {
            "Plug the micro:bit in with a USB data cable, and mount the drive MICROBIT."
        }
    }
}

fn copy(image: &Path, drive: &Path) -> Result<()> {
    let bytes = fs::read(image)?;
    let copy = drive.join(image.file_name().unwrap_or_default());
    let written = File::create(&copy).and_then(|mut file| file.write_all(&bytes).map(|()| file));
    let file = written.with_context(|| format!("cannot write {}", copy.display()))?;
    // A board that has its last block restarts, and may take the drive away before it answers.
    match file.sync_all() {
        Ok(()) => println!("Wrote {}. The board restarts by itself.", copy.display()),
        Err(error) => println!(
            "Wrote {}, but the drive did not confirm it ({error}). \
             If the game has not started, flash again.",
            copy.display()
        ),
    }
    Ok(())
}

fn run_with_probe(board: Board, own: Option<&Path>) -> Result<()> {
    ensure!(
        tools::is_installed("probe-rs"),
        "probe-rs is missing: run `cargo install probe-rs-tools --locked`"
    );
    let chip = match board {
        Board::Pico => "RP2040",
        Board::Pico2 => "RP235x",
        Board::MicrobitV1 => "nRF51822_xxAA",
        Board::MicrobitV2 => "nRF52833_xxAA",
    };
    let elf = dist::image(board, own)?.with_extension("elf");
    let flashed = Command::new("probe-rs")
        .args(["run", "--chip", chip])
        .arg(&elf)
        .run();
    flashed.with_context(|| match board {
        Board::Pico | Board::Pico2 => "check that a debug probe is wired to the SWD pins".into(),
        Board::MicrobitV1 => "check that the micro:bit is plugged in".into(),
        Board::MicrobitV2 => format!(
            "check that the micro:bit is plugged in. If probe-rs says that it is locked, erase \
             and flash it with `probe-rs run --chip {chip} --allow-erase-all {}`",
            elf.display()
        ),
    })
}
