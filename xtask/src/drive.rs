//! Finding a board's USB drive, by the file in which its boot loader describes itself.

use crate::board::Board;
use anyhow::{Result, bail};
use std::fs;
use std::path::{Path, PathBuf};

/// The mounted drives on which a board might be.
pub(crate) fn mounted() -> Vec<PathBuf> {
    if cfg!(windows) {
        Vec::from_iter(('D'..='Z').map(|letter| format!("{letter}:\\").into()))
    } else if cfg!(target_os = "macos") {
        let volumes = fs::read_dir("/Volumes").into_iter().flatten();
        volumes.flatten().map(|volume| volume.path()).collect()
    } else {
        fat_mounts(&fs::read_to_string("/proc/mounts").unwrap_or_default())
    }
}

fn fat_mounts(table: &str) -> Vec<PathBuf> {
    let fat = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [_, folder, "vfat" | "msdos", ..] => Some(folder.replace("\\040", " ").into()),
        _ => None,
    };
    table.lines().filter_map(fat).collect()
}

/// The one of `drives` that is `board`, if any. Another board in its place is an error.
pub(crate) fn of(board: Board, drives: &[PathBuf]) -> Result<Option<&Path>> {
    let found = drives
        .iter()
        .filter_map(|drive| Some((drive, identify(drive)?)));
    let (wanted, others): (Vec<_>, Vec<_>) = found.partition(|(_, found)| *found == Ok(board));
    let (drive, fault) = match (&wanted[..], &others[..]) {
        ([], []) => return Ok(None),
        ([(drive, _)], _) => return Ok(Some(drive)),
        ([(one, _), (another, _), ..], _) => {
            let (one, another) = (one.display(), another.display());
            bail!("both {one} and {another} fit: choose with --drive")
        }
        ([], [(drive, fault), ..]) => (drive.display(), fault),
    };
    match fault {
        Ok(other) => bail!("{drive} is a {other}: run `cargo xtask flash {other}`"),
        Err(Maintenance) => bail!(
            "{drive} is a micro:bit in MAINTENANCE mode, which takes no game: \
             plug it in again without pressing its reset button"
        ),
    }
}

/// The boot loader of a micro:bit's USB chip. It reports the board's ID, but rejects its images.
#[derive(PartialEq)]
struct Maintenance;

fn identify(drive: &Path) -> Option<Result<Board, Maintenance>> {
    let read = |file| fs::read_to_string(drive.join(file)).unwrap_or_default();
    let (uf2, details) = (read("INFO_UF2.TXT"), read("DETAILS.TXT"));
    let id = field(&details, "Unique ID:").and_then(|id| id.get(..4));
    Some(Ok(match (field(&uf2, "Board-ID:"), id) {
        (Some("RPI-RP2"), _) => Board::Pico,
        (Some("RP2350"), _) => Board::Pico2,
        _ if field(&details, "Daplink Mode:") == Some("Bootloader") => {
            return Some(Err(Maintenance));
        }
        (_, Some("9900" | "9901")) => Board::MicrobitV1,
        (_, Some("9903" | "9904" | "9905" | "9906")) => Board::MicrobitV2,
        // The earliest boards report no ID.
        (_, None) if drive.join("MICROBIT.HTM").exists() => Board::MicrobitV1,
        _ => return None,
    }))
}

fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    Some(
        text.lines()
            .find_map(|line| line.strip_prefix(name))?
            .trim(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_fat_mounts_are_candidates() {
        let table = "/dev/sda1 / ext4 rw 0 0\n/dev/sdb1 /media/a\\040b/RPI-RP2 vfat rw 0 0\n";
        assert_eq!(fat_mounts(table), [Path::new("/media/a b/RPI-RP2")]);
    }

    #[test]
    fn a_drive_is_matched_to_its_board_and_to_no_other() -> Result<()> {
        let media = tempfile::tempdir()?;
        let drive = |name: &str, file: &str, text: &str| -> Result<PathBuf> {
            let drive = media.path().join(name);
            fs::create_dir(&drive)?;
            fs::write(drive.join(file), text)?;
            Ok(drive)
        };
        let v2 = "# DAPLink\r\nUnique ID: 9904360250\r\n";
        let pico = "Model: Raspberry Pi RP2\nBoard-ID: RPI-RP2\n";
        let drives = [
            drive("stick", "DETAILS.TXT", "holiday photos")?,
            drive("pico2", "INFO_UF2.TXT", "Board-ID: RP2350\n")?,
            drive("v2", "DETAILS.TXT", v2)?,
            drive("pico", "INFO_UF2.TXT", pico)?,
            drive("twin", "INFO_UF2.TXT", "Board-ID: RPI-RP2\n")?,
        ];
        assert_eq!(of(Board::Pico, &drives[..1])?, None);
        assert_eq!(of(Board::Pico, &drives[..4])?, Some(&*drives[3]));
        assert_eq!(of(Board::MicrobitV2, &drives)?, Some(&*drives[2]));
        assert_eq!(of(Board::Pico2, &drives)?, Some(&*drives[1]));

        let refusal = |board, drives| of(board, drives).unwrap_err().to_string();
        assert!(refusal(Board::Pico, &drives[..2]).contains("flash pico2"));
        assert!(refusal(Board::Pico, &drives).contains("--drive"));
        assert!(refusal(Board::MicrobitV1, &drives[2..3]).contains("flash microbit-v2"));

        let details = "Unique ID: 9904360250\r\nDaplink Mode: Bootloader\r\n";
        let maintenance = [drive("loader", "DETAILS.TXT", details)?];
        assert!(refusal(Board::MicrobitV2, &maintenance).contains("MAINTENANCE"));
        Ok(())
    }
}
