//! `flash`: puts an image on a board, through its USB drive or a debug probe.

use crate::board::Board;
use crate::shell::{Run, command};
use crate::{dist, drive, own, tools};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Options {
    board: Board,
    /// Add a game of your own, such as 2,5,7 or 'a,b -> a-t,b; a,b-2*t'
    #[arg(long)]
    game: Option<String>,
    /// In it, whoever cannot move wins
    #[arg(long, requires = "game")]
    misere: bool,
    /// Its first position, such as 7,10
    #[arg(long, requires = "game", value_name = "NUMBERS")]
    start: Option<String>,
    /// The folder where the board's drive is mounted, if it is not found by itself
    #[arg(long, value_name = "FOLDER")]
    drive: Option<PathBuf>,
    /// Flash with probe-rs, and show the log
    #[arg(long, conflicts_with = "drive")]
    probe: bool,
}

pub(crate) fn run(options: Options) -> Result<()> {
    let board = options.board;
    let fit = |game| own::fit(board, game, options.misere, options.start.as_deref());
    let own = options.game.as_deref().map(fit).transpose()?;
    if options.probe {
        return run_with_probe(board, own.as_deref());
    }
    let drive = find_drive(board, options.drive)?;
    copy(&dist::image(board, own.as_deref())?, &drive)
}

fn find_drive(board: Board, chosen: Option<PathBuf>) -> Result<PathBuf> {
    let (plug_in, name) = match board {
        Board::Pico => ("Hold BOOTSEL while you plug the Pico in", "RPI-RP2"),
        Board::Pico2 => ("Hold BOOTSEL while you plug the Pico 2 in", "RP2350"),
        Board::MicrobitV1 | Board::MicrobitV2 => ("Plug the micro:bit in", "MICROBIT"),
    };
    let advice = format!("{plug_in} with a USB data cable, and mount the drive {name}.");
    let (drives, complaint) = if let Some(chosen) = chosen {
        let name = chosen.display();
        fs::read_dir(&chosen).context(format!("cannot open the folder {name}"))?;
        let complaint = format!("{name} is not a {board}'s drive. {advice}");
        (vec![chosen], complaint)
    } else {
        let complaint = format!(
            "found no {board}. {advice} If it is mounted already, name the folder with --drive; \
             to use a debug probe, pass --probe."
        );
        (drive::mounted(), complaint)
    };
    Ok(drive::of(board, &drives)?.context(complaint)?.into())
}

fn copy(image: &Path, drive: &Path) -> Result<()> {
    let bytes = fs::read(image)?;
    let copy = drive.join(image.file_name().unwrap_or_default());
    let written = File::create(&copy).and_then(|mut file| file.write_all(&bytes).map(|()| file));
    let copy = copy.display();
    // A board that has its last block restarts, and may take the drive away before it answers.
    match written.context(format!("cannot write {copy}"))?.sync_all() {
        Ok(()) => println!("Wrote {copy}. The board restarts by itself."),
        Err(error) => println!(
            "Wrote {copy}, but the drive did not confirm it ({error}). \
             If the game has not started, flash again."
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
    let flashed = command("probe-rs run --chip").arg(chip).arg(&elf).run();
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
