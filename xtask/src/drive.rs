//! Finding a board's USB drive, by the file in which its boot loader describes itself.

use crate::board::Board;
use anyhow::{Result, bail};
use std::fs;
use std::path::{Path, PathBuf};

/// The mounted drives on which a board might be.
pub(crate) fn mounted() -> Vec<PathBuf> {
    if cfg!(windows) {
        ('D'..='Z')
            .map(|letter| format!("{letter}:\\").into())
            .collect()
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
    match (&wanted[..], others.first()) {
        ([], None) => Ok(None),
        ([(drive, _)], _) => Ok(Some(drive)),
        ([(one, _), (another, _), ..], _) => {
            bail!(
                "both {} and {} fit: choose with --drive",
                one.display(),
                another.display()
            )
        }
        ([], Some((drive, Ok(other)))) => {
            let (drive, other) = (drive.display(), other.name());
            bail!("{drive} is a {other}: run `cargo xtask flash {other}`")
        }
        ([], Some((drive, Err(Maintenance)))) => bail!(
            "{} is a micro:bit in MAINTENANCE mode, which takes no game: \
             plug it in again without pressing its reset button",
            drive.display()
        ),
    }
}

/// The boot loader of a micro:bit's USB chip. It reports the board's ID, but rejects its images.
#[derive(PartialEq)]
struct Maintenance;

fn identify(drive: &Path) -> Option<Result<Board, Maintenance>> {
    let field = |file, name| {
        let text = fs::read_to_string(drive.join(file)).ok()?;
        text.lines()
            .find_map(|line| Some(line.strip_prefix(name)?.trim().to_owned()))
    };
    match field("INFO_UF2.TXT", "Board-ID:").as_deref() {
        Some("RPI-RP2") => return Some(Ok(Board::Pico)),
        Some("RP2350") => return Some(Ok(Board::Pico2)),
        _ => {}
    }
    if field("DETAILS.TXT", "Daplink Mode:").as_deref() == Some("Bootloader") {
        return Some(Err(Maintenance));
    }
    match field("DETAILS.TXT", "Unique ID:")
        .as_deref()
        .and_then(|id| id.get(..4))
    {
        Some("9900" | "9901") => Some(Ok(Board::MicrobitV1)),
        Some("9903" | "9904" | "9905" | "9906") => Some(Ok(Board::MicrobitV2)),
        // The earliest boards report no ID.
        None if drive.join("MICROBIT.HTM").exists() => Some(Ok(Board::MicrobitV1)),
        _ => None,
    }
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
        let drives = [
            drive("stick", "DETAILS.TXT", "holiday photos")?,
            drive("pico2", "INFO_UF2.TXT", "Board-ID: RP2350\n")?,
            drive(
                "v2",
                "DETAILS.TXT",
                "# DAPLink\r\nUnique ID: 9904360250\r\n",
            )?,
            drive(
                "pico",
                "INFO_UF2.TXT",
                "Model: Raspberry Pi RP2\nBoard-ID: RPI-RP2\n",
            )?,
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
